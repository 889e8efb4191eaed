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

_NO_MARKS = ("NOGOOD", "STOPPOINT", "CSTRUCTURE")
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
    """The value of OPTIMALITYORDER. Marks beside or after NEUTRAL count for nothing.

    Marks before STOPPOINT already outrank all after it, so a second pass would find the same analyses.
    """
    levels: list[tuple[str, ...]] = []
    nogood: set[str] = set()
    for level in _levels(tokens):
        if "NEUTRAL" in level:
            break
        levels.append(tuple(mark.removeprefix("*") for mark in level if mark not in _NO_MARKS))
        if "NOGOOD" in level:
            nogood.update(mark.removeprefix("+") for own in levels for mark in own)
            levels.clear()
    return Ranking(tuple(filter(None, levels)), frozenset(nogood))


def read_older_ranking(tokens: Sequence[XleToken]) -> Ranking:
    """The value of OPTIMALITYRANKING: from the most preferred mark, through NEUTRAL, to those after NOGOOD."""
    levels = list(_levels(tokens))
    neutral = next((place for place, level in enumerate(levels) if "NEUTRAL" in level), -1)
    end = next((place for place, level in enumerate(levels) if "NOGOOD" in level), len(levels))
    preferred = [tuple(f"+{mark}" for mark in level) for level in levels[: max(neutral, 0)]]
    return Ranking((*levels[neutral + 1 : end][::-1], *preferred), frozenset().union(*levels[end + 1 :]))


def _levels(tokens: Sequence[XleToken]) -> list[tuple[str, ...]]:
    """Marks in brackets rank equally."""
    levels: list[tuple[str, ...]] = []
    grouped = False
    for token in tokens:
        if token.kind == "mark":
            grouped = token.text == "("
            levels += [()] * grouped
        else:
            levels.append((*(levels.pop() if grouped else ()), token.text))
    return levels
