"""Supertags from two sources: a tagger's distribution, and the types in a parser's readings.

A parser's types fit together, and a tagger knows the alternatives, so their mixture is better than either.

>>> from lambent.logic.types import Atom
>>> mix([(Atom("n"), 0.6), (Atom("np"), 0.4)], [(Atom("np"), 1.0)], share=0.5, beta=0.1)
[(np, 0.7), (n, 0.3)]
"""

from collections import defaultdict
from collections.abc import Sequence
from math import exp

from lambent.logic.types import Type
from lambent.record import Reading
from lambent.tagging.coordinators import abbreviate
from lambent.tagging.tagger import Supertags, within_beta

PARSER_SHARE = 0.35


def derived_supertags(readings: Sequence[Reading]) -> list[Supertags]:
    """For each token, its type in each reading, with that reading's share of the probability."""
    odds = [exp(reading.score - max(other.score for other in readings)) for reading in readings]
    return [
        [(type_ and abbreviate(type_), weight / sum(odds)) for type_, weight in zip(types, odds, strict=True)]
        for types in zip(*(reading.types for reading in readings), strict=True)
    ]


def mix(tagged: Supertags, derived: Supertags, share: float, beta: float) -> Supertags:
    """The mixture in which `derived` has the given share."""
    sums: defaultdict[Type | None, float] = defaultdict(float)
    for supertags, weight in (tagged, 1 - share), (derived, share):
        for type_, probability in supertags:
            sums[type_] += weight * probability
    return within_beta(sums.items(), beta)
