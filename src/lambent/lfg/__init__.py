"""Lexical-Functional Grammar: grammars in XLE's notation, fragment parsing, and gluing along a dependency tree.

The `notation` is compiled to a grammar. For a sentence, `words` finds the entries, `charts` packs the c-structures, and
`solving` gives them f-structures, to which `glue_semantics` gives meanings. Failing a whole parse, `diagnosis` says
why, and `gluing` joins fragments along a dependency tree.

>>> parser = LfgParser(read_grammar('''
... TOY ENGLISH CONFIG (1.0) ROOTCAT S. ----
... TOY ENGLISH RULES (1.0) S --> N: (^ SUBJ)=!; V. ----
... TOY ENGLISH LEXICON (1.0) Ada N * (^ PRED)='Ada'. sings V * (^ PRED)='sing<(^ SUBJ)>'. ----'''))
>>> parser("Ada sings").fstructure
[PRED 'sing<SUBJ>' SUBJ [PRED 'Ada']]
"""

from pathlib import Path

from lambent.bundle import language_file, language_files, model_folder
from lambent.lfg.analysis import Analysis
from lambent.lfg.notation.compiling import load_grammar, read_grammar
from lambent.lfg.parser import LfgParser
from lambent.lfg.xle import read_xle
from lambent.logic.errors import LambentError
from lambent.network.model import Model
from lambent.network.scorer import Network
from lambent.parsing.engine import Options

__all__ = ["Analysis", "LfgParser", "Options", "bundled_grammar", "load", "load_grammar", "read_grammar", "read_xle"]


def bundled_grammar(language: str) -> Path:
    """The file of a language's grammar, to be read or copied."""
    if not (folder := language_file(language, "lfg")):
        known = ", ".join(path.parent.name for path in language_files("lfg"))
        raise LambentError(f"there is no LFG grammar for {language!r}; there is one for {known}")
    return min(folder.glob("*.lfg"))


def load(language: str = "pl", options: Options | None = None) -> LfgParser:
    """The engine of `lambent.load(language, lfg=True)`: a language's grammar, with its dependency model."""
    return LfgParser(load_grammar(bundled_grammar(language)), options, Network(Model(model_folder(language))))
