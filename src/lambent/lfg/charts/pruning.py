"""Pruning by a dependency parser: what each span costs as a phrase with each function.

A phrase is a subtree. So its words but one have their heads inside it, no word outside has its head inside, and the
arc of that one word has a label that suits the function. Each of these costs the logarithm of the odds against it, if
there are any, so the parser's own tree costs nothing.

>>> from lambent.lfg.gluing.conversion import universal_conversion
>>> from lambent.lfg.gluing.tree_scores import given_tree
>>> tree = given_tree([1, 2, -1], ["amod", "nsubj", "root"])
>>> guide = TreeGuide(tree, universal_conversion().matrices(tree.names))
>>> round(guide.costs(0, 2)["SUBJ"], 1), "OBJ" in guide.costs(1, 2)
(0.0, False)
"""

from functools import lru_cache
from math import inf

import numpy as np
from numpy.typing import NDArray

from lambent.lfg.gluing.conversion import Matrices
from lambent.lfg.gluing.tree_scores import Floats, TreeScores

MAX_WIDTH = 80  # words in a phrase
FLOOR = 1e-3  # no probability counts as less, since the parser is sometimes sure and wrong
MAX_LOOSENESS = 3.0  # the cost of keeping the words of a phrase together
MAX_COST = 6.0  # of a phrase in one function
WHOLE_ALLOWANCE, PIECE_ALLOWANCE = 2.4, 1.0  # what any phrase and what a fragment may cost,
WORD_ALLOWANCE = 0.16  # with this much more for each word

Positions = NDArray[np.intp]


def _cost(probability: Floats) -> Floats:
    return -np.log(np.minimum(np.maximum(probability, FLOOR), 1))  # `clip` is slow on small arrays


def _regret(costs: Floats) -> Floats:
    regrets: Floats = costs - costs.min(1, keepdims=True)
    return regrets


@lru_cache(maxsize=256)
def _spans(length: int) -> tuple[Positions, Positions]:
    starts, ends = np.triu_indices(length + 1, 1)
    short = ends - starts <= MAX_WIDTH
    return starts[short], ends[short]


def _span_costs(guess: TreeScores, matrices: Matrices, starts: Positions, ends: Positions) -> tuple[Floats, Floats]:
    """[spans] and [spans, functions]: the cost of keeping the words of a span together, and that with each function."""
    arcs, words = guess.heads[:, 1:], np.arange(len(guess.heads))
    weights = 1 - guess.labels @ matrices.floating  # punctuation and conjunctions may stand in any phrase
    within = (starts[:, None] <= words) & (words < ends[:, None])  # [spans, words]
    before = np.concatenate([np.zeros((1, len(words)), np.float32), arcs.T.cumsum(0)])
    inside = before[ends] - before[starts]  # the probability that a word has its head in the span
    odds = weights * (_cost(inside) - _cost(1 - inside))
    staying, leaving = np.maximum(odds, 0), np.maximum(-odds, 0)
    tops = np.where(within, odds + 1e-3 * weights, -np.inf).argmax(1)
    rows = np.arange(len(tops))
    looseness = (staying * within).sum(1) - staying[rows, tops]
    openness = (leaving * ~within).sum(1) + leaving[rows, tops]
    as_dependent = openness[:, None] + _regret(_cost(guess.labels @ matrices.suits))[tops]
    as_head = _cost(2 * arcs.T @ (guess.labels @ matrices.licenses)) + np.where(matrices.licenses.any(0), 0, np.inf)
    return looseness, looseness[:, None] + np.minimum(as_dependent, as_head[tops])


class _Free(dict[str | None, float]):
    def get(self, function: str | None, default: object = None) -> float:
        return 0.0


class Guide:
    """No opinion on a sentence of `length` words: any span may be a phrase with any function, at no cost.

    `ceilings[end][start]` is the most that a phrase may cost, and `outlooks[end][start]` is the highest ceiling of a
    phrase from `start` that is at least so long.
    """

    def __init__(self, length: int) -> None:
        self.length = length
        self.ceilings = self.outlooks = [[inf] * (length + 1)] * (length + 1)

    def costs(self, start: int, end: int) -> dict[str | None, float]:
        """The cost of each function that the span may have, a head's being None."""
        return _Free()

    def piece_ceiling(self, start: int, end: int) -> float:
        return inf


class TreeGuide(Guide):
    """Takes O(n³) time in NumPy, for n words."""

    def __init__(self, guess: TreeScores, matrices: Matrices) -> None:
        self.length = length = len(guess.heads)
        starts, ends = _spans(length)
        looseness, costs = _span_costs(guess, matrices, starts, ends)
        self._functions, self._most = matrices.functions, min(MAX_COST, WHOLE_ALLOWANCE + WORD_ALLOWANCE * length)
        self._known: dict[tuple[int, int], dict[str | None, float]] = {}
        self._costs = np.full((length + 1, length + 1, len(self._functions)), np.inf, np.float32)
        self._costs[starts, ends] = costs
        ceilings = np.full((length + 1, length + 1), -np.inf)
        allowed = WHOLE_ALLOWANCE + WORD_ALLOWANCE * (ends - starts) - looseness
        ceilings[ends, starts] = np.where(looseness <= MAX_LOOSENESS, allowed, -np.inf)
        self.ceilings = ceilings.tolist()
        self.outlooks = np.maximum.accumulate(ceilings[::-1])[::-1].tolist()

    def costs(self, start: int, end: int) -> dict[str | None, float]:
        if (found := self._known.get((start, end))) is None:
            row = zip(self._functions, self._costs[start, end].tolist(), strict=True)
            found = self._known[start, end] = {function: cost for function, cost in row if cost <= self._most}
            found[None] = 0.0
        return found

    def piece_ceiling(self, start: int, end: int) -> float:
        return PIECE_ALLOWANCE + WORD_ALLOWANCE * (end - start)
