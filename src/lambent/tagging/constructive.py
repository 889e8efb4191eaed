"""The constructive supertagger of Kogkalidis (2019, chapter 4): it builds each type symbol by symbol.

So it can give a type that it never saw. It counts the open holes of a type, and offers only the units that fit, so
every type is well-formed. A sequential decoder sees the best types of the earlier words; a parallel one sees only
the sentence, and builds all types at once.

>>> distances(np.array([0, 2]), np.array([0, 1, 2]), np.array([[True, False, False], [True, True, True]])).tolist()
[[0.0, 10000.0, 10000.0], [2.0, 1.0, 0.0]]
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple, Self

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from onnxruntime import InferenceSession

from lambent.files import FilePath
from lambent.logic.types import Type
from lambent.record import Record
from lambent.tagging.heads import Encoder, States, load_head
from lambent.tagging.polish import Unit, doubles, hole_changes, only_first, unpolish
from lambent.tagging.tagger import DEFAULT_BETA, Supertags, within_beta

NAME = "constructive"
BEAM = 12  # unfinished types a word
MAX_EFFORT = 64  # a type that has taken this much only closes its holes
_A_DOUBLING = 8  # the effort of a connective that doubles its part; that of any other symbol is 1
_WIDEST_BEAM = 0.05  # so that the best type is the same for every larger β
_WORDS_AT_ONCE = 40
_UNSEEN = 1e4  # the distance of what attention must not see


class Settings(Struct):
    """`smoothing` is the share of each target that training spread over all units."""

    units: list[Unit]
    sequential: bool
    smoothing: float


class _Prefix(NamedTuple):
    """The start of a word's type. `rows` are its places in the decoder's cache, and `last` is its last unit."""

    word: int
    probability: float
    last: int
    holes: int = 1
    effort: int = 0
    symbols: Unit = ()
    rows: tuple[int, ...] = ()


class _Cache(NamedTuple):
    """The keys and values of the units decoded so far, [units, 1, layers, width], and the word of each."""

    vectors: NDArray[np.float32]
    words: NDArray[np.int64]


def distances(words: NDArray[np.int64], earlier: NDArray[np.int64], visible: NDArray[np.bool_]) -> NDArray[np.float32]:
    """How many words lie between each unit and each that it attends to: [..., units], [..., earlier] to both."""
    return np.where(visible, np.abs(words[..., :, None] - earlier[..., None, :]), _UNSEEN).astype(np.float32)


class ConstructiveTagger:
    def __init__(self, settings: Settings, session: InferenceSession, encode: Encoder) -> None:
        self.settings, self.session, self.encode = settings, session, encode
        self._empty = _Cache(np.zeros((0, 1, *session.get_inputs()[-1].shape[2:]), np.float32), np.zeros(0, np.int64))
        running = [list(accumulate(hole_changes(unit))) or [-1] for unit in settings.units]
        self._change = np.array([changes[-1] for changes in running])
        self._holes_needed = np.array([1 - min([0, *changes[:-1]]) for changes in running])
        self._effort = [sum(_A_DOUBLING if doubles(part) else 1 for part in unit) for unit in settings.units]
        self._later = np.array([not only_first(unit) for unit in settings.units])
        self._typed = np.array([bool(unit) for unit in settings.units])

    @classmethod
    def load(cls, folder: FilePath, encode: Encoder, name: str = NAME) -> Self:
        return cls(*load_head(folder, name, Settings, encode), encode)

    def tag(self, records: Sequence[Record], beta: float = DEFAULT_BETA) -> None:
        for record in records:
            if words := record.words:
                for token, found in zip(record.tokens, self.supertags(words, self.encode(words), beta), strict=True):
                    token.supertags = found

    def supertags(self, words: Sequence[str], states: States, beta: float = DEFAULT_BETA) -> list[Supertags]:
        """The supertags of one sentence, from the states that the encoder gave for it."""
        marks = np.array([not any(map(str.isalnum, word)) for word in words])
        states, start = states.astype(np.float32, copy=False), len(self.settings.units)
        at_once = 1 if self.settings.sequential else _WORDS_AT_ONCE
        sums: list[defaultdict[Type | None, float]] = [defaultdict(float) for _ in words]
        history, last = self._empty, start
        for first in range(0, len(words), at_once):
            prefixes = [_Prefix(word, 1.0, last) for word in range(first, min(first + at_once, len(words)))]
            finished, cache = self._search(prefixes, history, states, marks, min(beta, _WIDEST_BEAM))
            for prefix in finished:
                sums[prefix.word][unpolish(prefix.symbols)] += prefix.probability
            if self.settings.sequential:
                best = max(finished, key=lambda prefix: prefix.probability)
                rows = [*range(len(history.words)), *best.rows]
                history, last = _Cache(cache.vectors[rows], cache.words[rows]), best.last
        return [within_beta(found.items(), beta) for found in sums]

    def _search(
        self, prefixes: list[_Prefix], cache: _Cache, states: States, marks: NDArray[np.bool_], beta: float
    ) -> tuple[list[_Prefix], _Cache]:
        """A beam search from each of `prefixes`, all of which see the whole of `cache`."""
        finished: list[_Prefix] = []
        shared, best = len(cache.words), np.zeros(len(marks))
        while prefixes:
            first_row = len(cache.words)
            probabilities, cache = self._step(prefixes, cache, shared, states, marks)
            words, tops = cache.words[first_row:], best.copy()
            np.maximum.at(tops, words, probabilities.max(axis=1))
            rows, units = np.nonzero((probabilities >= beta * tops[words, None]) & (probabilities > 0))
            shares = probabilities[rows, units]
            ranked = np.argsort(-shares, kind="stable")
            parents, prefixes, taken = prefixes, [], [0] * len(marks)
            for row, unit, share in zip(*(column[ranked].tolist() for column in (rows, units, shares)), strict=True):
                word, _, _, holes, effort, symbols, path = parents[row]
                holes, symbols = holes + int(self._change[unit]), symbols + self.settings.units[unit]
                prefix = _Prefix(
                    word, share, unit, holes, effort + self._effort[unit], symbols, (*path, first_row + row)
                )
                if not holes:
                    finished.append(prefix)
                    best[word] = max(best[word], share)
                elif taken[word] < BEAM:
                    prefixes.append(prefix)
                    taken[word] += 1
        return finished, cache

    def _step(
        self, prefixes: list[_Prefix], cache: _Cache, shared: int, states: States, marks: NDArray[np.bool_]
    ) -> tuple[NDArray[np.float64], _Cache]:
        """The probability of each prefix with each unit after it, and the cache with a row for each prefix."""
        words, before, last, holes, effort = map(np.array, zip(*(prefix[:5] for prefix in prefixes), strict=True))
        rows = np.array([prefix.rows for prefix in prefixes], np.intp)
        size, length, known = len(prefixes), rows.shape[1], len(cache.words)
        visible = np.zeros((size, known + size), bool)
        visible[:, :shared] = True
        np.put_along_axis(visible, np.column_stack([rows, known + np.arange(size)]), True, axis=1)
        all_words = np.concatenate([cache.words, words])
        inputs = {
            "states": states,
            "units": np.stack([words, last, np.full(size, length), holes], axis=1),
            "distances": distances(words, all_words, visible),
            "past": cache.vectors,
        }
        scores, present = self.session.run(None, inputs)
        smoothed = np.exp(scores.astype(np.float64))
        shares = np.maximum(smoothed - self.settings.smoothing / smoothed.shape[1], smoothed / 50 + 1e-30)
        shares *= holes[:, None] >= self._holes_needed
        shares *= self._later if length else self._typed | marks[words, None]
        shares[effort >= MAX_EFFORT] *= self._change < 0
        shares *= (before / shares.sum(axis=1))[:, None]
        return shares, _Cache(np.concatenate([cache.vectors, present]), all_words)
