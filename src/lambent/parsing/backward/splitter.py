"""A splitter says which eliminations to try first. The logic alone decides which of them are possible."""

from collections.abc import Sequence
from typing import Protocol

from lambent.logic.types import Arrow, Type
from lambent.parsing.backward.sequents import Premise


class Splitter(Protocol):
    """The preferences for one sentence, as costs: negative log probabilities. Premises come in order of number."""

    switch: float  # the cost of two neighbouring premises on different sides
    margin: float  # a split that costs this much more than the first with a proof is not tried for a better proof

    def heads(self, premises: Sequence[Premise], goal: Type, candidates: Sequence[int]) -> Sequence[float]:
        """For each candidate, a position in `premises`, the cost of its being the outermost functor."""

    def sides(self, premises: Sequence[Premise], arrow: Arrow, head: int) -> Sequence[tuple[float, float]]:
        """For each premise, its costs with the function and with the argument, if that at `head` eliminates `arrow`."""


class Contiguity:
    """The splitter that needs no training: it takes the first split with the fewest unbroken stretches."""

    switch, margin = 1.0, 0.0

    def heads(self, premises: Sequence[Premise], goal: Type, candidates: Sequence[int]) -> Sequence[float]:
        return [0.0] * len(candidates)

    def sides(self, premises: Sequence[Premise], arrow: Arrow, head: int) -> Sequence[tuple[float, float]]:
        return [(0.0, 0.0)] * len(premises)
