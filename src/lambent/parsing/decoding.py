"""From a network's scores to the best sentence graph, or the best that has some given arcs."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from lambent.extraction.linear.arcs import PUNCT, ROOT
from lambent.extraction.linear.tables import Tables
from lambent.network.model import Manifest
from lambent.network.scorer import Batch, Floats, Indices
from lambent.network.spanning import best_trees
from lambent.record import Arcs

_NEVER = -1e4
# The log odds above which a shared word gets a further arc, and a binder, which nearly always has one, its likeliest.
_SHARED, _BOUND = 0.0, -4.0


class Guess(NamedTuple):
    """A graph, with the log probability of its heads and labels."""

    score: float
    arcs: Arcs


class Choice(NamedTuple):
    """An arc that a graph must have, as a word's first or further role; it is less likely than the best by `regret`."""

    regret: float
    word: int
    further: bool
    head: int
    label: int


_Forced = Sequence[tuple[int, Choice]]  # each with the row of its sentence


class _FurtherArcs(NamedTuple):
    """The arcs that give a word a second role, as three columns."""

    sentences: Indices
    words: Indices
    heads: Indices

    def find(self, sentence: int, word: int) -> int:
        return int(np.argmax((self.sentences == sentence) & (self.words == word)))


class Decoder:
    """Finds trees in which no head has two arguments in a role that it can fill only once."""

    def __init__(self, manifest: Manifest, tables: Tables) -> None:
        self.labels, self.categories = manifest.labels, manifest.tags["category"]
        self.unique = np.array([label in tables.unique for label in self.labels])
        self.binds = np.array([bool(tables.binders & set(label.split("/")[1:2])) for label in self.labels])
        self.marks, self.roots = (np.array([label == name for label in self.labels]) for name in (PUNCT, ROOT))
        self.phrasal = np.array([bool(category) for category in self.categories])
        self.main = np.array(["/" not in label and label != PUNCT for label in self.labels])

    def best(self, batch: Batch, wordy: Indices) -> list[Guess]:
        """The best graph of each sentence. `wordy` [b, n] says which tokens are more than punctuation."""
        return self._decode(batch, np.arange(len(batch.rows)), wordy, ())

    def with_arcs(self, batch: Batch, sentence: int, wordy: Indices, forced: Sequence[Sequence[Choice]]) -> list[Guess]:
        """For each set of arcs, the best graph of one sentence that has them."""
        within = np.full(len(forced), sentence)
        arcs = [(row, choice) for row, choices in enumerate(forced) for choice in choices]
        return self._decode(batch, within, wordy[within], arcs)

    def _decode(self, batch: Batch, within: Indices, wordy: Indices, forced: _Forced) -> list[Guess]:
        """Decode the sentences `within` the batch: first heads, then further arcs, then labels, then categories."""
        head_scores, odds = batch.heads[within], batch.extra[within]
        size, length = wordy.shape
        rows, words = np.arange(size)[:, None], np.arange(length)
        heads = _heads(head_scores, forced)
        label_scores = batch.labels(within[:, None], words, heads)
        label_scores[..., self.roots] += np.where(heads == 0, 0, _NEVER)[..., None]
        label_scores[..., self.marks] += np.where(wordy, _NEVER, 0)[..., None]
        further = _further_arcs(odds, heads, self.binds[label_scores.argmax(-1)], forced)

        # All arcs, first roles and then further ones, as rows of one table.
        firsts = size * length
        sentence = np.concatenate([np.repeat(rows, length), further.sentences])
        governor = sentence * (length + 1) + np.concatenate([heads.ravel(), further.heads])
        further_scores = batch.labels(within[further.sentences], further.words, further.heads, extra=True)
        scores = np.concatenate([label_scores.reshape(firsts, -1), further_scores])
        fixed = {
            firsts + further.find(row, choice.word) if choice.further else row * length + choice.word: choice.label
            for row, choice in forced
        }
        labels = self._unique_labels(scores, governor, fixed)

        totals = np.bincount(sentence, scores[np.arange(len(labels)), labels], size)
        totals += head_scores[rows, words, heads].sum(1, np.float64)
        totals -= np.bincount(further.sentences, np.logaddexp(0, -odds[further], dtype=np.float64), size)
        categories = self._categories(batch.tags["category"][within], heads, labels[:firsts])
        return list(map(Guess, totals.tolist(), self._graphs(heads, labels, categories, further)))

    def _graphs(self, heads: Indices, labels: Indices, categories: Indices, further: _FurtherArcs) -> list[Arcs]:
        names, length = [self.labels[label] for label in labels.tolist()], heads.shape[1]
        graphs = [
            Arcs(own, names[row * length : (row + 1) * length], [self.categories[kind] for kind in kinds], [])
            for row, (own, kinds) in enumerate(zip((heads - 1).tolist(), categories.tolist(), strict=True))
        ]
        for row, word, head, label in zip(*(part.tolist() for part in further), names[heads.size :], strict=True):
            graphs[row].extra.append((head - 1, label, word))
        return graphs

    def _unique_labels(self, scores: Floats, heads: Indices, fixed: Mapping[int, int]) -> Indices:
        """A label for each arc. Where two arcs claim one role, that with the less to lose takes its next best."""
        scores = scores.copy()
        for arc, label in fixed.items():
            scores[arc, label] -= _NEVER / 2
        labels: Indices = scores.argmax(1)
        claiming = np.flatnonzero(self.unique[labels])
        claims = np.sort(heads[claiming] * len(self.labels) + labels[claiming])
        for head in np.unique(claims[1:][claims[1:] == claims[:-1]] // len(self.labels)).tolist():
            arcs = np.flatnonzero(heads == head).tolist()
            while rivals := self._claimants(arcs, labels.take(arcs).tolist()):
                ranked = np.sort(scores[rivals], 1)
                keeper = rivals[int((ranked[:, -1] - ranked[:, -2]).argmax())]
                losers = [arc for arc in rivals if arc != keeper]
                scores[losers, labels[keeper]] = -np.inf
                labels[losers] = scores[losers].argmax(1)
        return labels

    def _claimants(self, arcs: Collection[int], labels: list[int]) -> list[int]:
        twice = next((label for label in labels if self.unique[label] and labels.count(label) > 1), None)
        return [arc for arc, label in zip(arcs, labels, strict=True) if label == twice]

    def _categories(self, scores: Floats, heads: Indices, labels: Indices) -> Indices:
        """The category of each word's phrase, which a word with dependents there must have."""
        governs = np.zeros((len(heads), heads.shape[1] + 1), bool)
        sentence, word = np.nonzero(self.main[labels].reshape(heads.shape))
        governs[sentence, heads[sentence, word]] = True
        best: Indices = np.where(governs[:, 1:, None] & ~self.phrasal, _NEVER, scores).argmax(-1)
        return best


def _heads(scores: Floats, forced: _Forced) -> Indices:
    scores = scores.copy() if forced else scores
    for row, choice in forced:
        if not choice.further:
            scores[row, choice.word, choice.head] -= _NEVER
    return best_trees(scores)


def _further_arcs(odds: Floats, heads: Indices, bodies: Indices, forced: _Forced) -> _FurtherArcs:
    """`bodies` marks the words whose head is a binder."""
    rows, words = np.arange(len(heads))[:, None], np.arange(heads.shape[1])
    odds = odds.copy()
    odds[..., 0] = odds[rows, words, heads] = _NEVER
    chosen = odds > _SHARED
    sentence, body = np.nonzero(bodies & (heads > 0))
    binder = heads[sentence, body] - 1
    likeliest = odds[sentence, binder].argmax(-1)
    chosen[sentence, binder, likeliest] = odds[sentence, binder, likeliest] > _BOUND
    for row, choice in forced:
        if choice.further:
            chosen[row, choice.word] = np.arange(odds.shape[2]) == choice.head
    return _FurtherArcs(*np.nonzero(chosen))
