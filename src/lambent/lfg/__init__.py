"""Lexical-Functional Grammar: grammars in XLE's notation, fragment parsing, and gluing along a dependency tree.

A grammar goes from `source` through `cursor` and `notation` to `grammar`, and `rules` indexes it. For a sentence,
`lexicon` finds the words, `guide` prices the spans, `chart` packs the c-structures, and `search` unifies the cheapest
with `solver`. Failing a whole parse, `fragments` finds pieces, `heads` their arcs, and `gluing` joins them.

>>> parser = LfgParser(read_grammar('''
... TOY ENGLISH CONFIG (1.0) ROOTCAT S. ----
... TOY ENGLISH RULES (1.0) S --> N: (^ SUBJ)=!; V. ----
... TOY ENGLISH LEXICON (1.0) Ada N * (^ PRED)='Ada'. sings V * (^ PRED)='sing<(^ SUBJ)>'. ----'''))
>>> parser("Ada sings").fstructure
[PRED 'sing<SUBJ>' SUBJ [PRED 'Ada']]
"""

from pathlib import Path

from lambent.bundle import model_folder
from lambent.lfg.analysis import Analysis
from lambent.lfg.grammar import load_grammar, read_grammar
from lambent.lfg.parser import LfgParser, Options
from lambent.logic.errors import LambentError
from lambent.network.model import Model
from lambent.network.scorer import Network

__all__ = ["Analysis", "LfgParser", "Options", "bundled_grammar", "load", "load_grammar", "read_grammar"]

_GRAMMARS = {"pl": Path(__file__).parent / "polish" / "polish.lfg"}
PRUNED = Options(nbest=1, prune=True)


def bundled_grammar(language: str) -> Path:
    """The file of a language's grammar, to be read or copied."""
    if language not in _GRAMMARS:
        raise LambentError(f"there is no LFG grammar for {language!r}; there is one for {', '.join(_GRAMMARS)}")
    return _GRAMMARS[language]


def load(language: str = "pl", options: Options = PRUNED) -> LfgParser:
    """The parser with the bundled grammar and dependency model of a language."""
    return LfgParser(load_grammar(bundled_grammar(language)), options, Network(Model(model_folder(language))))
