"""Pruning by a dependency parser: what each span costs as a phrase with each function.

A phrase is a subtree. So its words but one have their heads inside it, no word outside has its head inside, and the
arc of that one word has a label that suits the function. Each of these costs the logarithm of the odds against it, if
there are any, so the parser's own tree costs nothing.

>>> from lambent.lfg.conversion import polish_conversion
>>> from lambent.lfg.trees import given_tree
>>> tree = given_tree([1, 2, -1], ["amod", "nsubj", "root"])
>>> guide = TreeGuide(tree, polish_conversion().matrices(tree.names))
>>> round(guide.costs(0, 2)["SUBJ"], 1), guide.costs(0, 3) is None, "OBJ" in guide.costs(1, 2)
(0.0, False, False)
"""

from functools import lru_cache

import numpy as np

from lambent.lfg.conversion import Matrices
from lambent.lfg.trees import Floats, Guess

MAX_WIDTH = 80  # words in a phrase
FLOOR = 1e-3  # no probability counts as less, since the parser is sometimes sure and wrong
MAX_LOOSENESS = 3.0  # the cost of keeping the words of a phrase together
MAX_COST = 6.0  # of a phrase in one function
WHOLE_ALLOWANCE, PIECE_ALLOWANCE = 2.4, 1.0  # what a whole parse and a fragment may cost,
WORD_ALLOWANCE = 0.16  # with this much more for each word


def _cost(probability: Floats) -> Floats:
    return -np.log(np.clip(probability, FLOOR, 1))


def _regret(costs: Floats) -> Floats:
    regrets: Floats = costs - costs.min(1, keepdims=True)
    return regrets


@lru_cache(maxsize=256)
def _spans(length: int) -> tuple[np.ndarray, np.ndarray]:
    starts, ends = np.triu_indices(length + 1, 1)
    short = ends - starts <= MAX_WIDTH
    return starts[short], ends[short]


class TreeGuide:
    """Takes O(n³) time in NumPy, for n words."""

    def __init__(self, guess: Guess, matrices: Matrices) -> None:
        length, arcs = len(guess.heads), guess.heads[:, 1:]
        functions, suits, licenses, floating = matrices
        weights = 1 - guess.labels @ floating  # punctuation and conjunctions may stand in any phrase
        starts, ends = _spans(length)
        within = (starts[:, None] <= np.arange(length)) & (np.arange(length) < ends[:, None])  # [spans, words]
        before = np.concatenate([np.zeros((1, length), np.float32), arcs.T.cumsum(0)])
        inside = before[ends] - before[starts]  # the probability that a word has its head in the span
        odds = weights * (_cost(inside) - _cost(1 - inside))
        staying, leaving = np.maximum(odds, 0), np.maximum(-odds, 0)
        tops = np.where(within, odds + 1e-3 * weights, -np.inf).argmax(1)
        rows = np.arange(len(tops))
        looseness = (staying * within).sum(1) - staying[rows, tops]
        openness = (leaving * ~within).sum(1) + leaving[rows, tops]
        as_dependent = openness[:, None] + _regret(_cost(guess.labels @ suits))[tops]
        as_head = _cost(2 * arcs.T @ (guess.labels @ licenses))[tops] + np.where(licenses.any(0), 0, np.inf)
        costs = looseness[:, None] + np.minimum(as_dependent, as_head)

        self._costs: dict[tuple[int, int], dict[str | None, float]] = {}
        self._reach = list(range(1, length + 1))
        kept = np.flatnonzero(looseness <= MAX_LOOSENESS)
        for start, end, row in zip(starts[kept].tolist(), ends[kept].tolist(), costs[kept].tolist(), strict=True):
            own: dict[str | None, float] = {f: cost for f, cost in zip(functions, row, strict=True) if cost <= MAX_COST}
            self._costs[start, end] = own | {None: 0.0}
            self._reach[start] = end

    def costs(self, start: int, end: int) -> dict[str | None, float] | None:
        return self._costs.get((start, end))

    def reach(self, start: int) -> int:
        return self._reach[start]

    def allowance(self, width: int, whole: bool) -> float:
        return (WHOLE_ALLOWANCE if whole else PIECE_ALLOWANCE) + WORD_ALLOWANCE * width
