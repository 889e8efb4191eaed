"""Parsing as deduction: text or a treebank in; types, a checked proof, a λ-term and a meaning out.

>>> import lambent
>>> lambent.load("nl")("Ada leest boeken.").readings[0].types
[np, np -obj1-> np -su-> smain, np, None]
"""

from importlib import import_module
from typing import TYPE_CHECKING

# Each name is imported when it is first used, so that no command pays for the others.
_HOMES = {
    "api": ("Parser", "load"),
    "api.entail": ("entail",),
    "bank": ("read_bank",),
    "checking": ("check_record",),
    "corpora.sources": ("read_trees",),
    "extraction.extractors": ("extract_tree",),
    "extraction.settings": ("Settings",),
    "formats.dispatch": ("draw", "encode_record"),
    "formats.registry": ("write",),
    "grammars": ("prove", "read_grammar"),
    "learning": ("learn",),
    "logic.errors": ("LambentError",),
    "logic.notation": ("read_type", "show_type"),
    "logic.terms": ("show_term",),
    "parsing.engine": ("Options",),
    "record": ("Record",),
    "semantics.sentences": ("add_meanings", "meaning"),
}

if TYPE_CHECKING:
    from lambent.api import Parser, load
    from lambent.api.entail import entail
    from lambent.bank import read_bank
    from lambent.checking import check_record
    from lambent.corpora.sources import read_trees
    from lambent.extraction.extractors import extract_tree
    from lambent.extraction.settings import Settings
    from lambent.formats.dispatch import draw, encode_record
    from lambent.formats.registry import write
    from lambent.grammars import prove, read_grammar
    from lambent.learning import learn
    from lambent.logic.errors import LambentError
    from lambent.logic.notation import read_type, show_type
    from lambent.logic.terms import show_term
    from lambent.parsing.engine import Options
    from lambent.record import Record
    from lambent.semantics.sentences import add_meanings, meaning

__all__ = [
    "LambentError",
    "Options",
    "Parser",
    "Record",
    "Settings",
    "add_meanings",
    "check_record",
    "draw",
    "encode_record",
    "entail",
    "extract_tree",
    "learn",
    "load",
    "meaning",
    "prove",
    "read_bank",
    "read_grammar",
    "read_trees",
    "read_type",
    "show_term",
    "show_type",
    "write",
]


def __dir__() -> list[str]:
    return __all__


def __getattr__(name: str) -> object:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
