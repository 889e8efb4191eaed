"""A supertagger gives each word the types that it may have, with their probabilities.

A multitagger keeps every type whose probability is at least β times that of the best. The type None marks
punctuation that takes no part in the proof.

>>> from lambent.logic.types import Atom
>>> within_beta([(Atom("n"), 0.3), (Atom("np"), 0.69), (Atom("s"), 0.01)], beta=0.1)
[(np, 0.69), (n, 0.3)]
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from lambent.logic.types import Type
from lambent.record import Record
from lambent.tagging.coordinators import abbreviate

Supertags = list[tuple[Type | None, float]]
Distribution = dict[Type | None, float]

DEFAULT_BETA = 0.01
_ROUNDED = "%.4g"  # a probability keeps four significant digits


class Tagger(Protocol):
    """What all supertaggers have in common."""

    def tag(self, records: Sequence[Record], beta: float = DEFAULT_BETA) -> None:
        """Fill in each token's supertags, best first, and its part of speech if the tagger predicts one."""


def within_beta(supertags: Iterable[tuple[Type | None, float]], beta: float) -> Supertags:
    """The supertags whose probability is at least `beta` times the best one's, best first; for 1, the best alone."""
    ranked = sorted(supertags, key=itemgetter(1), reverse=True)[: None if beta < 1 else 1]
    floor = beta * ranked[0][1] if ranked else 0.0
    return [(type_, float(_ROUNDED % probability)) for type_, probability in ranked if probability >= floor]


def select(probabilities: NDArray[np.floating], types: Sequence[Type | None], beta: float) -> list[Supertags]:
    """`within_beta` for each row of a classifier's probabilities, [words, types]."""
    floors = beta * probabilities.max(axis=1, keepdims=True, initial=0)
    rows, columns = np.nonzero((probabilities >= floors) & (probabilities > 0))
    found: list[Supertags] = [[] for _ in probabilities]
    for row, column, share in zip(rows.tolist(), columns.tolist(), probabilities[rows, columns].tolist(), strict=True):
        found[row].append((types[column], share))
    return [within_beta(supertags, beta) for supertags in found]


def best_types(record: Record) -> list[Type | None]:
    """One supertag a token: its best one, or else its type in the first reading. Empty if there are neither."""
    if record.readings and not all(token.supertags for token in record.tokens):
        types = record.readings[0].types
    elif any(token.supertags for token in record.tokens):
        types = [token.supertags[0][0] if token.supertags else None for token in record.tokens]
    else:
        return []
    return [type_ and abbreviate(type_) for type_ in types]


def type_counts(bank: Iterable[Record]) -> Counter[Type]:
    """How often each supertag occurs."""
    return Counter(type_ for record in bank for type_ in best_types(record) if type_)
