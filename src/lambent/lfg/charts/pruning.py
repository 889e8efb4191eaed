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
from lambent.lfg.gluing.tree_scores import Floats, Positions, TreeScores

MAX_WIDTH = 80  # words in a phrase
FLOOR = 1e-3  # no probability counts as less, since the parser is sometimes sure and wrong
MAX_LOOSENESS = 3.0  # the cost of keeping the words of a phrase together
MAX_COST = 4.0  # of a phrase in one function
WHOLE_ALLOWANCE, PIECE_ALLOWANCE = 2.4, 1.0  # what any phrase and what a fragment may cost,
WORD_ALLOWANCE = 0.16  # with this much more for each word
LOOSE_PIECE = 3.0  # the weight of a fragment's looseness


def _cost(probability: Floats) -> Floats:
    return -np.log(np.minimum(np.maximum(probability, FLOOR), 1))  # `clip` is slow on small arrays


def _regret(costs: Floats) -> Floats:
    regrets: Floats = costs - costs.min(1, keepdims=True)
    return regrets


@lru_cache(maxsize=64)
def _spans(length: int) -> tuple[Positions, Positions, NDArray[np.bool_]]:
    """Their starts and ends, and [spans, words]: which words each has."""
    starts, ends = np.triu_indices(length + 1, 1)
    short = ends - starts <= MAX_WIDTH
    starts, ends, words = starts[short], ends[short], np.arange(length)
    return starts, ends, (starts[:, None] <= words) & (words < ends[:, None])


def _span_costs(guess: TreeScores, matrices: Matrices) -> tuple[Positions, Positions, Floats, Floats]:
    """The starts and ends of the spans that are tight enough, the cost of keeping the words of each together, and
    [spans, functions]: that cost with each function.
    """
    arcs, words, (starts, ends, within) = guess.heads[:, 1:], len(guess.heads), _spans(len(guess.heads))
    weights = 1 - guess.labels @ matrices.floating  # punctuation and conjunctions may stand in any phrase
    before = np.concatenate([np.zeros((1, words), np.float32), arcs.T.cumsum(0)])
    inside = before[ends] - before[starts]  # the probability that a word has its head in the span
    odds = weights * np.log(np.maximum(1 - inside, FLOOR) / np.maximum(inside, FLOOR))
    staying = np.maximum(odds, 0) * within
    looseness = staying.sum(1) - staying.max(1)
    tight = np.flatnonzero(looseness <= MAX_LOOSENESS)
    odds, within, looseness = odds[tight], within[tight], looseness[tight]
    tops, leaving = np.where(within, odds + 1e-3 * weights, -np.inf).argmax(1), np.maximum(-odds, 0)
    openness = (leaving * ~within).sum(1) + leaving[np.arange(len(tops)), tops]
    as_dependent = openness[:, None] + _regret(_cost(guess.labels @ matrices.suits))[tops]
    as_head = _cost(2 * arcs.T @ (guess.labels @ matrices.licenses)) + np.where(matrices.licenses.any(0), 0, np.inf)
    return starts[tight], ends[tight], looseness, looseness[:, None] + np.minimum(as_dependent, as_head[tops])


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
        starts, ends, looseness, costs = _span_costs(guess, matrices)
        self._functions, self._most = matrices.functions, min(MAX_COST, WHOLE_ALLOWANCE + WORD_ALLOWANCE * length)
        self._known: dict[tuple[int, int], dict[str | None, float]] = {}
        self._costs, self._rows = (
            costs,
            {span: row for row, span in enumerate(zip(starts.tolist(), ends.tolist(), strict=True))},
        )
        ceilings = np.full((length + 1, length + 1), -np.inf)
        ceilings[ends, starts] = WHOLE_ALLOWANCE + WORD_ALLOWANCE * (ends - starts) - looseness
        self.ceilings = ceilings.tolist()
        self.outlooks = np.maximum.accumulate(ceilings[::-1])[::-1].tolist()

    def costs(self, start: int, end: int) -> dict[str | None, float]:
        if (found := self._known.get((start, end))) is None:
            row = self._costs[self._rows[start, end]].tolist() if (start, end) in self._rows else ()
            pairs = zip(self._functions, row, strict=False)
            found = self._known[start, end] = {function: cost for function, cost in pairs if cost <= self._most}
            found[None] = 0.0
        return found

    def piece_ceiling(self, start: int, end: int) -> float:
        """A loose span makes a poor piece, since only one of the arcs that leave it can be glued."""
        allowed = WORD_ALLOWANCE * (end - start)
        looseness = WHOLE_ALLOWANCE + allowed - self.ceilings[end][start]
        return PIECE_ALLOWANCE + allowed - LOOSE_PIECE * looseness
