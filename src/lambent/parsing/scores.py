"""The scores of a sentence, as regrets: how much less likely a supertag or a head is than the word's best one.

>>> from lambent.logic.types import Atom
>>> scores = Scores([Atom("n"), Atom("np")], np.log([[0.2, 0.8]]))
>>> scores.candidates(0.5)
([[(np, 0.0)]], {})
"""

from collections.abc import Mapping, Sequence
from itertools import chain
from math import inf, log
from operator import itemgetter
from typing import cast

import numpy as np
from numpy.typing import NDArray

from lambent.logic.types import Type

Matrix = NDArray[np.floating]
Candidate = tuple[Type, float]  # a supertag and its regret


def regret_limit(beta: float) -> float:
    """The largest regret of a choice that is at least `beta` times as probable as the best one."""
    return -log(beta) if beta > 0 else 1e30


class Scores:
    """Log probabilities of `tags` [words, types] and of `heads` [words, 1 + words], where column 0 is the root.

    The type None is that of punctuation which the proof skips.
    `pins` fix the supertags of some words. Without `heads`, all attachments are equally good. `best` is the score of
    giving each word its best supertag and head. `arcs[word, 1 + head]` is a regret, and `tree` each word's best head.
    """

    def __init__(
        self,
        types: Sequence[Type | None],
        tags: Matrix,
        heads: Matrix | None = None,
        pins: Mapping[int, Type | None] | None = None,
    ) -> None:
        self.length = length = len(tags)
        self._types, self._pins = types, pins or {}
        best_tags = tags.max(1, keepdims=True)
        self._regrets = best_tags - tags
        best_tags[list(self._pins)] = 0
        self.best = float(best_tags.sum())
        if heads is None:
            heads = np.zeros((length, length + 1))
        best_heads = heads.max(1, keepdims=True)
        self.best += float(best_heads.sum())
        self._arcs = regrets = np.ascontiguousarray(best_heads - heads)
        self.arcs = cast(Mapping[tuple[int, int], float], regrets.data)  # a view, since few are ever looked at
        self.tree: list[int] = (heads.argmax(1) - 1).tolist()
        self.second: list[float] = np.partition(regrets, 1, 1)[:, 1].tolist()  # the regret of the next best head

    @classmethod
    def given(cls, types: Sequence[Type | None], heads: Matrix | None = None) -> "Scores":
        """The scores of a sentence whose supertags are known."""
        return cls([None], np.full((len(types), 1), 0.0), heads, dict(enumerate(types)))

    def candidates(self, beta: float) -> tuple[list[list[Candidate]], dict[int, float]]:
        """For each word, the types within `beta` of its best supertag; and the words that may then be skipped."""
        typed: list[list[Candidate]] = [[] for _ in range(self.length)]
        skipped: dict[int, float] = {}
        kept = self._regrets <= regret_limit(beta)
        if self._pins:
            kept[list(self._pins)] = False
        places = np.flatnonzero(kept)
        words, columns = np.divmod(places, len(self._types))
        types = self._types
        found = zip(
            words.tolist(), [types[c] for c in columns.tolist()], self._regrets.take(places).tolist(), strict=True
        )
        for word, type_, regret in chain(found, ((word, type_, 0.0) for word, type_ in self._pins.items())):
            if type_ is None:
                skipped[word] = regret
            else:
                typed[word].append((type_, regret))
        return typed, skipped

    def neighbours(self, beta: float) -> list[bytes]:
        """For any two words, whether one of them is within `beta` of being the other's best head."""
        near = self._arcs[:, 1:] <= regret_limit(beta)
        rows = (near | near.T).tobytes()
        return [rows[start : start + self.length] for start in range(0, len(rows), self.length)]

    def outside(self, word: int, start: int, end: int) -> float:
        """The least regret of giving a word a head outside a span, or none."""
        regrets = self._arcs[word].tolist()
        return float(min(regrets[: start + 1] + regrets[end + 1 :]))

    def best_type(self, word: int) -> list[Candidate]:
        """A word's best supertag other than None, if it can have one."""
        options = zip(self._types, self._regrets[word].tolist(), strict=True)
        typed = [(type_, regret) for type_, regret in options if type_ and regret < inf and word not in self._pins]
        return sorted(typed, key=itemgetter(1))[:1]
