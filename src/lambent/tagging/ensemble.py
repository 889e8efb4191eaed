"""Supertags from two sources: a tagger's distribution, and the types in a parser's readings.

A parser's types fit together, and a tagger knows the alternatives, so their mixture is better than either.

>>> from lambent.logic.types import Atom
>>> mix([(Atom("n"), 0.6), (Atom("np"), 0.4)], [(Atom("np"), 1.0)], share=0.5, beta=0.1)
[(np, 0.7), (n, 0.3)]
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import exp

from lambent.logic.types import Type
from lambent.record import Reading
from lambent.tagging.coordinators import abbreviate
from lambent.tagging.tagger import Supertags, within_beta

PARSER_SHARE = 0.6


def derived_supertags(readings: Sequence[Reading], beta: float) -> list[Supertags]:
    """For each token, its types in the readings, each with those readings' share of the probability."""
    best = max(reading.score for reading in readings)
    odds = [exp(reading.score - best) for reading in readings]
    shares = [weight / sum(odds) for weight in odds]
    return [
        _summed(((type_ and abbreviate(type_), share) for type_, share in zip(types, shares, strict=True)), beta)
        for types in zip(*(reading.types for reading in readings), strict=True)
    ]


def mix(tagged: Supertags, derived: Supertags, share: float, beta: float) -> Supertags:
    """The mixture in which `derived` has the given share."""
    parts = (tagged, 1 - share), (derived, share)
    return _summed(((type_, weight * chance) for found, weight in parts for type_, chance in found), beta)


def _summed(supertags: Iterable[tuple[Type | None, float]], beta: float) -> Supertags:
    sums: defaultdict[Type | None, float] = defaultdict(float)
    for type_, probability in supertags:
        sums[type_] += probability
    return within_beta(sums.items(), beta)
