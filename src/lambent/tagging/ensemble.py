"""Supertags from two sources: a tagger's distribution, and the types in a parser's readings.

A parser's types fit together, and a tagger knows the alternatives, so their mixture is better than either.

>>> from lambent.logic.types import Atom
>>> mix({Atom("n"): 0.6, Atom("np"): 0.4}, [(Atom("np"), 1.0)], share=0.5, beta=0.1)
[(np, 0.7), (n, 0.3)]
"""

from collections import defaultdict
from collections.abc import Sequence
from math import exp

from lambent.logic.types import Type
from lambent.record import Reading
from lambent.tagging.coordinators import abbreviate
from lambent.tagging.tagger import Distribution, Supertags, within_beta


def derived_supertags(readings: Sequence[Reading], beta: float) -> list[Supertags]:
    """For each token, its types in the readings, each with those readings' share of the probability."""
    best = max(reading.score for reading in readings)
    odds = [exp(reading.score - best) for reading in readings]
    shares = [weight / sum(odds) for weight in odds]
    return [
        [(types[0] and abbreviate(types[0]), 1.0)] if len(set(types)) == 1 else _summed(types, shares, beta)
        for types in zip(*(reading.types for reading in readings), strict=True)
    ]


def _summed(types: Sequence[Type | None], shares: Sequence[float], beta: float) -> Supertags:
    sums: defaultdict[Type | None, float] = defaultdict(float)
    for type_, share in zip(types, shares, strict=True):
        sums[type_ and abbreviate(type_)] += share
    return within_beta(sums.items(), beta)


def mix(tagged: Distribution, derived: Supertags, share: float, beta: float) -> Supertags:
    """The mixture in which `derived` has the given share."""
    sums = {type_: (1 - share) * probability for type_, probability in tagged.items()}
    for type_, probability in derived:
        sums[type_] = sums.get(type_, 0.0) + share * probability
    return within_beta(sums.items(), beta)
