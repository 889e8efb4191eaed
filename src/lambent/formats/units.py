"""A linear reading over lexical phrases, as aethel and LangPro want it: a multi-word unit is one constant.

>>> from lambent.logic.notation import read_type
>>> types = [read_type(text) for text in ("mwp -mwp-> np", "mwp", "np -su-> smain")]
>>> merged = merge_units(App(Word(2), App(Word(0), Word(1))), [*types, None])
>>> merged.phrases, merged.types, merged.term == App(Word(1), Word(0))
([range(0, 2), range(2, 3), range(3, 4)], [np, np -su-> smain, None], True)
"""

from collections.abc import Sequence
from typing import NamedTuple

from lambent.logic.terms import App, Term, Word, map_parts, parts
from lambent.logic.types import Arrow, Type

_PART = "mwp"


class Phrased(NamedTuple):
    """The tokens and the type of each phrase. The words of `term` are numbers of phrases."""

    phrases: list[range]
    types: list[Type | None]
    term: Term


def merge_units(term: Term, types: Sequence[Type | None]) -> Phrased:
    """Every token is in one phrase. A unit stays in parts if another word stands between them."""
    units: dict[int, tuple[range, Type, Term]] = {}

    def collect(part: Term) -> None:
        if found := _unit(part, types):
            span = range(min(found[0]), max(found[0]) + 1)
            if all(index in found[0] or types[index] is None for index in span):
                units[span.start] = span, found[1], part
                return
        for inner in parts(part):
            collect(inner)

    collect(term)
    phrases: list[range] = []
    phrase_types: list[Type | None] = []
    numbers: dict[Term, Term] = {}
    while (start := phrases[-1].stop if phrases else 0) < len(types):
        span, own, constant = units.get(start) or (range(start, start + 1), None, Word(start))
        numbers[constant] = Word(len(phrases))
        phrases.append(span)
        phrase_types.append(own)

    def renamed(part: Term) -> Term:
        return numbers[part] if _unit(part, types) and part in numbers else map_parts(renamed, part)

    return Phrased(phrases, phrase_types, renamed(term))


def _unit(term: Term, types: Sequence[Type | None]) -> tuple[list[int], Type] | None:
    """The words and the type of a term that only applies a word to parts of its name."""
    match term:
        case Word(index) if type_ := types[index]:
            return [index], type_
        case App(function, Word(index)) if found := _unit(function, types):
            words, functor = found
            return ([*words, index], functor.result) if isinstance(functor, Arrow) and functor.label == _PART else None
    return None
