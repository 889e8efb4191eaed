"""Parsing as deduction: text or a treebank in; types, a checked proof and a λ-term out.

>>> import lambent
>>> lambent.load("nl")("Ada leest boeken.").readings[0].types
[np, np -obj1-> np -su-> smain, np, None]
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lambent.api import Parser, load
    from lambent.api.entail import entail
    from lambent.bank import read_bank
    from lambent.checking import check_record
    from lambent.formats.dispatch import draw, encode_record
    from lambent.grammars import prove
    from lambent.learning import learn
    from lambent.logic.errors import LambentError
    from lambent.logic.notation import read_type, show_type
    from lambent.logic.terms import show_term
    from lambent.record import Record
    from lambent.semantics.sentences import meaning

__all__ = [
    "LambentError",
    "Parser",
    "Record",
    "check_record",
    "draw",
    "encode_record",
    "entail",
    "learn",
    "load",
    "meaning",
    "prove",
    "read_bank",
    "read_type",
    "show_term",
    "show_type",
]
# Each name is imported when it is first used, so that no command pays for the others.
_HOMES = {
    "api": ("Parser", "load"),
    "api.entail": ("entail",),
    "checking": ("check_record",),
    "formats.dispatch": ("draw", "encode_record"),
    "grammars": ("prove",),
    "learning": ("learn",),
    "logic.errors": ("LambentError",),
    "logic.notation": ("read_type", "show_type"),
    "logic.terms": ("show_term",),
    "semantics.sentences": ("meaning",),
    "record": ("Record",),
    "bank": ("read_bank",),
}


def __dir__() -> list[str]:
    return __all__


def __getattr__(name: str) -> object:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
