"""Optimality marks: the order in which a grammar prefers, disprefers and forbids the marks on its analyses.

>>> ranking = Ranking(levels=(("Fragment",), ("+Argument", "Rare")))
>>> ranking.profile(["Rare", "Rare"]) < ranking.profile(["Fragment", "Argument"])
True
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from lambent.lfg.notation.schemata import OptimalityMark, Schemata
from lambent.lfg.notation.sections import XleToken

COST_OF_A_RANK = 0.25  # in the unit of the dependency parser's scores, the natural logarithm of a probability


@dataclass(frozen=True)
class Ranking:
    """`levels` of equally ranked marks, the weightiest first; a mark after `+` is preferred, any other dispreferred."""

    levels: tuple[tuple[str, ...], ...] = ()
    nogood: frozenset[str] = frozenset()

    def profile(self, marks: Iterable[str]) -> tuple[int, ...]:
        """What analyses are compared by: the one with the least profile is optimal."""
        marks = list(marks)
        return tuple(sum((mark in level) - (f"+{mark}" in level) for mark in marks) for level in self.levels)

    def cost(self, schemata: Schemata) -> float:
        """The cost of the marks that the schemata give in any case."""
        return sum([self.costs.get(schema.name, 0.0) for schema in schemata if type(schema) is OptimalityMark], 0.0)

    @cached_property
    def costs(self) -> dict[str, float]:
        """What a dispreferred mark costs where marks are weighed against a dependency tree."""
        return {mark: rank * COST_OF_A_RANK for rank, level in enumerate(self.levels[::-1], 1) for mark in level}


def read_ranking(tokens: Sequence[XleToken]) -> Ranking:
    """The value of OPTIMALITYORDER.

    Marks before STOPPOINT already outrank all after it, so a second pass would find the same analyses.
    """
    levels: list[tuple[str, ...]] = []
    nogood: set[str] = set()
    grouped = False
    for token in tokens:
        if token.kind == "mark":
            grouped = token.text == "("
            levels += [()] * grouped
        elif token.text == "NOGOOD":
            nogood.update(mark.removeprefix("+") for level in levels for mark in level)
            levels.clear()
        elif token.text == "NEUTRAL":
            token.refuse("NEUTRAL (write + before a preference mark)")
        elif token.text not in ("STOPPOINT", "CSTRUCTURE"):
            levels.append((*(levels.pop() if grouped and levels else ()), token.text.removeprefix("*")))
    return Ranking(tuple(levels), frozenset(nogood))
