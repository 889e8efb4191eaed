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
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from lambent.files import FilePath
from lambent.network.scorer import Indices
from lambent.record import Record, is_word
from lambent.tagging.heads import Encoder, States, load_head
from lambent.tagging.polish import Unit, doubles, hole_changes, only_first, unpolish
from lambent.tagging.tagger import DEFAULT_BETA, Distribution, within_beta

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

NAME = "constructive"
BEAM = 12  # unfinished types a word
MAX_EFFORT = 64  # a type that has taken this much only closes its holes
_A_DOUBLING = 8  # the effort of a connective that doubles its part; that of any other symbol is 1
_WIDEST_BEAM = 0.05  # so that the best type is the same for every larger β
_WORDS_AT_ONCE = 40
_LEAST = np.finfo(np.float64).tiny  # a unit that does not fit has probability 0
_UNSEEN = 1e4  # the distance of what attention must not see


class Settings(Struct):
    """`smoothing` is the share of each target that training spread over all units."""

    units: list[Unit]
    sequential: bool
    smoothing: float


class _Prefixes(NamedTuple):
    """Unfinished types of one length, a row each: `last` is the last unit, and `sees` marks rows of the cache."""

    words: Indices
    probabilities: NDArray[np.floating]
    last: Indices
    holes: Indices
    effort: Indices
    sees: NDArray[np.bool_]
    symbols: list[Unit]


class _Finished(NamedTuple):
    word: int
    probability: float
    last: int
    sees: NDArray[np.bool_]
    symbols: Unit


class _Cache(NamedTuple):
    """The keys and values of the units decoded so far, [units, 1, layers, width], and the word of each."""

    vectors: NDArray[np.float32]
    words: Indices


def distances(words: Indices, earlier: Indices, visible: NDArray[np.bool_]) -> NDArray[np.float32]:
    """How many words lie between each unit and each that it attends to: [..., units], [..., earlier] to both."""
    return np.where(visible, np.abs(words[..., :, None] - earlier[..., None, :]), _UNSEEN).astype(np.float32)


class ConstructiveTagger:
    def __init__(self, settings: Settings, session: "InferenceSession", encode: Encoder) -> None:
        self.settings, self.session, self.encode = settings, session, encode
        self._empty = _Cache(np.zeros((0, 1, *session.get_inputs()[-1].shape[2:]), np.float32), np.zeros(0, np.int64))
        running = [list(accumulate(hole_changes(unit))) or [-1] for unit in settings.units]
        self._change = np.array([changes[-1] for changes in running])
        self._holes_needed = np.array([1 - min([0, *changes[:-1]]) for changes in running])
        self._effort = np.array([sum(_A_DOUBLING if doubles(part) else 1 for part in unit) for unit in settings.units])
        self._later = np.array([not only_first(unit) for unit in settings.units])
        self._typed = np.array([bool(unit) for unit in settings.units])

    @classmethod
    def load(cls, folder: FilePath, encode: Encoder, name: str = NAME) -> Self:
        return cls(*load_head(folder, name, Settings, encode), encode)

    def tag(self, records: Sequence[Record], beta: float = DEFAULT_BETA) -> None:
        for record in records:
            if words := record.words:
                found = self.distributions(words, self.encode(words), beta)
                for token, distribution in zip(record.tokens, found, strict=True):
                    token.supertags = within_beta(distribution.items(), beta)

    def distributions(self, words: Sequence[str], states: States, beta: float) -> list[Distribution]:
        """The types within `beta` for the words of one sentence, from the states that the encoder gave for it."""
        marks = np.array([not is_word(word) for word in words])
        states = states.astype(np.float32, copy=False)
        at_once = 1 if self.settings.sequential else _WORDS_AT_ONCE
        sums: list[Distribution] = [defaultdict(float) for _ in words]
        history, last = self._empty, len(self.settings.units)
        for first in range(0, len(words), at_once):
            starts = _starts(np.arange(first, min(first + at_once, len(words))), last, len(history.words))
            finished, cache = self._search(starts, history, states, marks, min(beta, _WIDEST_BEAM))
            for found in finished:
                sums[found.word][unpolish(found.symbols)] += found.probability
            if self.settings.sequential:
                best = max(finished, key=lambda found: found.probability)
                rows = np.flatnonzero(best.sees)
                history, last = _Cache(cache.vectors[rows], cache.words[rows]), best.last
        return sums

    def _search(
        self, prefixes: _Prefixes, cache: _Cache, states: States, marks: NDArray[np.bool_], beta: float
    ) -> tuple[list[_Finished], _Cache]:
        """A beam search from each of the `prefixes`."""
        finished: list[_Finished] = []
        best, length, spelling = np.zeros(len(marks)), 0, self.settings.units
        while size := len(prefixes.words):
            prefixes = prefixes._replace(sees=np.concatenate([prefixes.sees, np.eye(size, dtype=bool)], axis=1))
            probabilities, cache = self._step(prefixes, length, cache, states, marks)
            tops = best.copy()
            np.maximum.at(tops, prefixes.words, probabilities.max(axis=1))
            rows, units = np.nonzero(probabilities >= np.maximum(beta * tops, _LEAST)[prefixes.words, None])
            words, shares = prefixes.words[rows], probabilities[rows, units]
            holes = prefixes.holes[rows] + self._change[units]
            done = holes == 0
            np.maximum.at(best, words[done], shares[done])
            finished += [
                _Finished(word, share, unit, prefixes.sees[row], prefixes.symbols[row] + spelling[unit])
                for row, unit, word, share in zip(
                    *(c[done].tolist() for c in (rows, units, words, shares)), strict=True
                )
            ]
            kept = _beam(np.flatnonzero(~done), words, shares)
            rows, units, length = rows[kept], units[kept], length + 1
            symbols = [prefixes.symbols[r] + spelling[u] for r, u in zip(rows.tolist(), units.tolist(), strict=True)]
            effort = prefixes.effort[rows] + self._effort[units]
            prefixes = _Prefixes(words[kept], shares[kept], units, holes[kept], effort, prefixes.sees[rows], symbols)
        return finished, cache

    def _step(
        self, prefixes: _Prefixes, length: int, cache: _Cache, states: States, marks: NDArray[np.bool_]
    ) -> tuple[NDArray[np.floating], _Cache]:
        """The probability of each prefix with each unit after it, and the cache with a row for each prefix."""
        words, holes = prefixes.words, prefixes.holes
        all_words = np.concatenate([cache.words, words])
        inputs = {
            "states": states,
            "units": np.array([words, prefixes.last, [length] * len(words), holes], np.int64).T,
            "distances": distances(words, all_words, prefixes.sees),
            "past": cache.vectors,
        }
        scores, present = self.session.run(None, inputs)
        smoothed = np.exp(scores)
        shares = np.maximum(smoothed - self.settings.smoothing / smoothed.shape[1], smoothed / 50 + 1e-30)
        shares *= (holes[:, None] >= self._holes_needed) & (self._later if length else self._typed | marks[words, None])
        if (tired := prefixes.effort >= MAX_EFFORT).any():
            shares[tired] *= self._change < 0
        probabilities = shares * (prefixes.probabilities / shares.sum(axis=1))[:, None]
        return probabilities, _Cache(np.concatenate([cache.vectors, present]), all_words)


def _starts(words: Indices, last: int, known: int) -> _Prefixes:
    """An empty prefix for each word, which comes after the unit `last` and sees all `known` rows of the cache."""
    ones, sees = np.ones_like(words), np.ones((len(words), known), bool)
    return _Prefixes(words, np.ones(len(words)), last * ones, ones, 0 * ones, sees, [()] * len(words))


def _beam(candidates: Indices, words: Indices, shares: NDArray[np.floating]) -> Indices:
    """The `BEAM` likeliest of the candidates for each word."""
    ranked: Indices = candidates[np.lexsort((-shares[candidates], words[candidates]))]
    return ranked[np.arange(len(ranked)) - np.searchsorted(words[ranked], words[ranked]) < BEAM]
