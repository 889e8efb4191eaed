r"""Grammars that people write, and sequents that they ask about. Every reading is listed, and each only once.

>>> parser = read_grammar(r'''
... Ada : np {ada}
... sings : np\s {\x.sing(x)}
... ''')
>>> parser("Ada sings").readings[0].meaning
'sing(ada)'
"""

import re
from importlib.resources import files
from io import BytesIO
from pathlib import Path

from lambent.files import FilePath, decode_lines, name_of, read_bytes
from lambent.grammars.nltk_lexicon import is_nltk_lexicon, read_nltk_lexicon
from lambent.grammars.parser import GrammarParser
from lambent.grammars.proving import load_logic, prove
from lambent.grammars.reader import read_written_grammar
from lambent.logic.errors import LambentError
from lambent.prover.budget import DEFAULT_BUDGET

__all__ = ["GrammarParser", "example_grammars", "load_grammar", "load_logic", "prove", "read_grammar"]

_GRAIL = re.compile(r"^[ \t]*lex\((?!\?)", re.MULTILINE)
_LATIN_1 = re.compile(rb"^:- *encoding\(iso_latin_1\)", re.MULTILINE)  # how a Prolog file declares it


def read_grammar(text: str, file: str | None = None, budget: int = DEFAULT_BUDGET) -> GrammarParser:
    """The parser for the text of a grammar: lambent's, Grail's or NLTK's. `file` is only for messages."""
    lines = text.removeprefix("\ufeff").splitlines()
    if _GRAIL.search(text := "\n".join(lines)) or str(file).lower().endswith(".pl"):
        from lambent.grammars.grail import read_grail

        return GrammarParser(read_grail(text, file), budget)
    return GrammarParser((read_nltk_lexicon if is_nltk_lexicon(lines) else read_written_grammar)(lines, file), budget)


def load_grammar(path: FilePath, budget: int = DEFAULT_BUDGET) -> GrammarParser:
    """The parser for a grammar file or, if there is no such file, for the shipped example of that name."""
    examples = example_grammars()
    if (name := str(path).lower()) in examples and not Path(path).is_file():
        return read_grammar(examples[name], name_of(path), budget)
    if re.fullmatch(r"\w[\w-]{,99}", name) and not Path(path).exists():
        raise LambentError(f"there is no such file, and the examples are {', '.join(examples)}", name_of(path))
    if _LATIN_1.search(data := read_bytes(path)):
        data = data.decode("latin-1").encode()
    return read_grammar("\n".join(decode_lines(BytesIO(data), name_of(path))), name_of(path), budget)


def example_grammars() -> dict[str, str]:
    """The text of each shipped example, by name."""
    entries = sorted((files(__name__) / "examples").iterdir(), key=lambda entry: entry.name)
    return {entry.name.removesuffix(".grammar"): entry.read_text("utf-8") for entry in entries}
