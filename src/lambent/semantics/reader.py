r"""The reader of lexicons of meanings: one declaration a line, in any order.

>>> [(line.kind, line.names, line.type) for line in read_declarations(r"every, each : NP/N {universal}")]
[('word', ['every', 'each'], NP/N)]
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lambent.calculi import CALCULI
from lambent.logic.errors import LambentError, located
from lambent.logic.notation import scan_type
from lambent.logic.scanner import Scanner
from lambent.logic.types import CalculusName, Type
from lambent.semantics.contexts import Context, scan_context
from lambent.semantics.formulas import Formula
from lambent.semantics.notation import scan_formula
from lambent.text.words import BARE_WORD, scan_word, uncommented

FORMAT = 1
SETTINGS = ("format", "calculus", "include", "decimal")
ATOMS = ("type", "atom")
TABLES = ("words", "lemmas", "tags", "value")
ENTRIES = ("context", "phrase", "word", "lemma", "class", "pos", "rule", "default", "guess")
_KEYWORDS = "|".join((*SETTINGS, *ATOMS, *TABLES, *ENTRIES, "define", "case"))
_KEYWORD = re.compile(rf"(?:default|guess)(?=\s*:)|(?:{_KEYWORDS})(?=\s+[^\s:,])", re.IGNORECASE)
_ATOM, _SETTING = re.compile(r'[^\s,="#]+'), re.compile(r"\S+")
_CAPITAL_FIRST = re.compile(r"(?:[\s(]|\?\w+|[/\\)])*[A-Z]")


class Declaration(NamedTuple):
    """`kind` is the keyword. Only a `define` whose cases follow, and what is not an entry, have no formula."""

    kind: str
    file: str | None
    line: int
    names: Sequence[str] = ()
    contexts: Sequence[Context] = ()
    type: Type | None = None
    formula: Formula | None = None
    members: Sequence[str] = ()


def read_declarations(text: str, file: str | None = None) -> Iterator[Declaration]:
    for number, line in enumerate(text.splitlines(), 1):
        if (content := uncommented(line)).strip():
            with located(file, number):
                scanner = Scanner(content)
                kind = keyword[0].lower() if (keyword := scanner.take(_KEYWORD)) else "word"
                declaration = _completed(Declaration(kind, file, number), scanner)
                scanner.finish()
            yield declaration


def _completed(line: Declaration, scanner: Scanner) -> Declaration:
    """The declaration with all that follows its keyword."""
    if line.kind in SETTINGS:
        return line._replace(names=[_setting(line.kind, scanner)])
    if line.kind in ATOMS + TABLES:
        names = scanner.listed(lambda: scan_word(scanner, _ATOM))
        scanner.expect("=", "'=' and a type" if line.kind in ATOMS else "'=' and a list")
        if line.kind in TABLES:
            return line._replace(names=names, members=scanner.listed(lambda: scan_word(scanner, BARE_WORD)))
        return line._replace(names=names, type=_type(scanner))
    if line.kind in ("context", "phrase"):
        line = line._replace(contexts=scanner.listed(lambda: scan_context(scanner)))
    elif line.kind in ("default", "guess"):
        line = line._replace(names=[""])
    else:
        line = line._replace(names=scanner.listed(lambda: scan_word(scanner, BARE_WORD)))
    scanner.expect(":", r"':', as in  dog : n {\x.dog(x)}")
    line = line._replace(type=_type(scanner))
    if line.kind == "define" and not scanner.peek("{"):
        return line
    scanner.expect("{", "a formula in braces")
    formula = scan_formula(scanner)
    scanner.expect("}", "'}'")
    return line._replace(formula=formula)


def _setting(kind: str, scanner: Scanner) -> str:
    value = scanner.expect(_SETTING, "a name")[0].lower()
    if kind == "format" and value != str(FORMAT):
        raise LambentError(f"the lexicon has format {value}, and this lambent reads format {FORMAT}")
    if kind == "decimal" and value not in ("point", "comma"):
        raise LambentError(f"the decimal sign is `point` or `comma`, not {value}")
    if kind == "calculus" and value not in CALCULI:
        raise LambentError(f"expected one of the calculi {', '.join(CALCULI)}, not {value}")
    return value


def _type(scanner: Scanner) -> Type:
    """A type whose first atom has a capital is read as in CCG, result first."""
    calculus: CalculusName = "ccg" if _CAPITAL_FIRST.match(scanner.text, scanner.position) else "lambek"
    return scan_type(scanner, calculus)
