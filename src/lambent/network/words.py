"""The default models' word vectors: a sum over the word's pieces, its endings and its shape.

>>> spelling_features("Kippen")
['shape Xx', 'word kippen', 'end n', 'end en', 'end pen', 'end ppen', 'start ki']
"""

import re
from collections.abc import Container, Sequence
from threading import Lock

import numpy as np
from numpy.typing import NDArray
from sentencepiece import SentencePieceProcessor

from lambent.network.model import Model

PIECES, FEATURES, VECTORS = "pieces.model", "features.json", "vectors.npz"
_PLAIN_MARKS = str.maketrans({"“": '"', "”": '"', "„": '"', "–": "-", "—": "-"})
_RUNS = re.compile(r"(.)\1+")
_LONGEST = 40
_CACHED = 20_000


def plain(word: str) -> str:
    """A clean word as treebanks spell it: with straight quotes, short dashes, and only both ends of a huge one."""
    if not word.isascii():
        word = word.translate(_PLAIN_MARKS)
    return word if len(word) <= _LONGEST else word[: _LONGEST // 2] + word[-_LONGEST // 2 :]


def without_headline_case(words: Sequence[str], known: Container[str]) -> Sequence[str]:
    """A sentence in capitals, or With Every Word Capitalised, as it would stand in running text.

    >>> without_headline_case(["KAT", "BIJT", "ADA"], {"word kat", "word bijt"})
    ['Kat', 'bijt', 'Ada']
    """
    if any(word[0].islower() for word in words) or sum(word[0].isupper() for word in words) < 3:
        return words
    recased = [word.lower() if f"word {word.lower()}" in known else word.capitalize() for word in words]
    return [recased[0].capitalize(), *recased[1:]]


def spelling_features(word: str) -> list[str]:
    lower = word.lower()
    shape = "".join("X" if c.isupper() else "x" if c.isalpha() else "9" if c.isdigit() else c for c in word)
    ends = [f"end {lower[-length:]}" for length in range(1, min(len(lower), 5))]
    return ["shape " + _RUNS.sub(r"\1", shape), f"word {lower}", *ends, f"start {lower[:2]}"]


class Vocabulary:
    """Which rows of the table make up a word, with what weights. The pieces' rows come first."""

    def __init__(self, pieces: SentencePieceProcessor, features: Sequence[str]) -> None:
        self.pieces = pieces
        self.features = {feature: row for row, feature in enumerate(features, pieces.get_piece_size())}

    def __len__(self) -> int:
        return int(self.pieces.get_piece_size()) + len(self.features)

    def bags(self, words: Sequence[str]) -> tuple[NDArray[np.int64], NDArray[np.float32], NDArray[np.int64]]:
        """The rows and weights of all words end to end, and where each word starts."""
        rows: list[int] = []
        weights: list[float] = []
        starts = []
        for word in map(plain, words):
            pieces = self.pieces.encode(word.capitalize() if len(word) > 4 and word.isupper() else word) or [0]
            features = [row for feature in spelling_features(word) if (row := self.features.get(feature))]
            starts.append(len(rows))
            rows += pieces + features
            weights += [len(pieces) ** -0.5] * len(pieces) + [0.5] * len(features)
        return np.array(rows), np.array(weights, np.float32), np.array(starts)


class WordVectors:
    """A model's table, with the vectors of recent words kept ready."""

    def __init__(self, model: Model) -> None:
        pieces = model.load(PIECES, lambda data: SentencePieceProcessor(model_proto=data))
        self.vocabulary = Vocabulary(pieces, features := model.table(FEATURES, list[str]))
        arrays = model.arrays(VECTORS)
        self.table, self.scales = (arrays.get(name, np.empty(0)) for name in ("table", "scales"))
        shapes = self.table.shape[:-1], self.scales.shape
        rows = pieces.get_piece_size() + len(features)
        model.require_fit(shapes == ((rows,), (rows,)), VECTORS, f"{PIECES} and {FEATURES}")
        self._slots: dict[str, int] = {}
        self._ready = np.empty((_CACHED, self.table.shape[1]), np.float32)
        self._lock = Lock()

    def __call__(self, sentences: Sequence[Sequence[str]]) -> NDArray[np.float32]:
        """[words, width] for sentences end to end."""
        words = [word for words in sentences for word in without_headline_case(words, self.vocabulary.features)]
        with self._lock:
            if len(self._slots) + len(words) > _CACHED:
                self._slots.clear()
            if new := list(set(words).difference(self._slots)):
                rows, weights, starts = self.vocabulary.bags(new)
                used = len(self._slots)
                weighted = self.table[rows] * (weights * self.scales[rows])[:, None]
                self._ready[used : used + len(new)] = np.add.reduceat(weighted, starts)
                self._slots.update(zip(new, range(used, used + len(new)), strict=True))
            return self._ready[[self._slots[word] for word in words]]
