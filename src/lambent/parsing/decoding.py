"""From a network's scores to the best sentence graph, or the best that has some given arcs."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from lambent.extraction.linear.arcs import ELIDED, PUNCT, ROOT
from lambent.extraction.linear.tables import Tables
from lambent.network.model import Manifest
from lambent.network.scorer import Batch, Floats, Indices
from lambent.network.spanning import best_trees
from lambent.parsing.sharing import FREE, Further, Sharing
from lambent.record import Arcs

_NEVER = -1e4
_OUSTED = 6.0  # what it costs a word whose role is taken to have that role in a conjunct without a head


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


class Decoder:
    """Finds trees in which no head has two arguments in a role that it can fill only once."""

    def __init__(self, manifest: Manifest, tables: Tables) -> None:
        self.labels, self.categories = manifest.labels, manifest.tags["category"]
        self.unique = np.array([label in tables.unique for label in self.labels])
        self.sharing = Sharing(self.labels, tables)
        self.finite = np.array([category in tables.finite for category in self.categories])
        self.elided = np.array([_OUSTED * label.endswith(ELIDED) for label in self.labels], np.float32)
        self.marks, self.roots = (np.array([label == name for label in self.labels]) for name in (PUNCT, ROOT))
        self.phrasal = np.array([bool(category) or not tables.named_phrases for category in self.categories])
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
        heads, label_scores = self._trees(batch, within, wordy, _favouring(head_scores, forced))
        finite = self.finite[batch.tags["category"][within].argmax(-1)]
        further = _with_forced(self.sharing.arcs(odds, heads, label_scores.argmax(-1), finite), forced)
        sentences, sharers, governors, given = np.array(further, int).reshape(-1, 4).T

        # All arcs, first roles and then further ones, as rows of one table.
        firsts = size * length
        sentence = np.concatenate([np.repeat(rows, length), sentences])
        governor = sentence * (length + 1) + np.concatenate([heads.ravel(), governors])
        further_scores = batch.labels(within[sentences], sharers, governors, extra=True)
        scores = np.concatenate([label_scores.reshape(firsts, -1), further_scores])
        fixed = {row * length + choice.word: choice.label for row, choice in forced if not choice.further}
        fixed |= {firsts + arc: label for arc, label in enumerate(given.tolist()) if label != FREE}
        labels = self._unique_labels(scores, governor, fixed)

        totals = np.bincount(sentence, scores[np.arange(len(labels)), labels], size)
        totals += head_scores[rows, words, heads].sum(1, np.float64)
        totals -= np.bincount(sentences, np.logaddexp(0, -odds[sentences, sharers, governors], dtype=np.float64), size)
        categories = self._categories(batch.tags["category"][within], heads, labels[:firsts])
        return list(map(Guess, totals.tolist(), self._graphs(heads, labels, categories, further)))

    def _trees(self, batch: Batch, within: Indices, wordy: Indices, scores: Floats) -> tuple[Indices, Floats]:
        """The heads, and the scores of their labels. A word whose role is taken may do better under another head."""
        heads = best_trees(scores)
        label_scores = self._label_scores(batch, within, wordy, heads)
        size, length = heads.shape
        flat = label_scores.reshape(size * length, -1)
        labels = self._unique_labels(flat, (np.arange(size)[:, None] * (length + 1) + heads).ravel(), {})
        regrets = (flat.max(1) - flat[np.arange(len(flat)), labels]).reshape(size, length)
        if len(rows := np.flatnonzero(regrets.any(1))):
            charged = scores[rows]
            charged[np.arange(len(rows))[:, None], np.arange(length), heads[rows]] -= regrets[rows]
            heads[rows] = best_trees(charged)
            label_scores[rows] = self._label_scores(batch, within[rows], wordy[rows], heads[rows])
        return heads, label_scores

    def _label_scores(self, batch: Batch, within: Indices, wordy: Indices, heads: Indices) -> Floats:
        scores = batch.labels(within[:, None], np.arange(heads.shape[1]), heads)
        scores[..., self.roots] += np.where(heads == 0, 0, _NEVER)[..., None]
        scores[..., self.marks] += np.where(wordy, _NEVER, 0)[..., None]
        return scores

    def _graphs(self, heads: Indices, labels: Indices, categories: Indices, further: list[Further]) -> list[Arcs]:
        names, length = [self.labels[label] for label in labels.tolist()], heads.shape[1]
        graphs = [
            Arcs(own, names[row * length : (row + 1) * length], [self.categories[kind] for kind in kinds], [])
            for row, (own, kinds) in enumerate(zip((heads - 1).tolist(), categories.tolist(), strict=True))
        ]
        for (row, word, head, _), label in zip(further, names[heads.size :], strict=True):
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
                scores[losers] -= self.elided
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


def _favouring(scores: Floats, forced: _Forced) -> Floats:
    scores = scores.copy() if forced else scores
    for row, choice in forced:
        if not choice.further:
            scores[row, choice.word, choice.head] -= _NEVER
    return scores


def _with_forced(further: list[Further], forced: _Forced) -> list[Further]:
    """A word that must have a further arc has no other."""
    wanted = {(row, choice.word): choice for row, choice in forced if choice.further}
    kept = [arc for arc in further if arc[:2] not in wanted]
    return kept + [Further(row, word, choice.head, choice.label) for (row, word), choice in wanted.items()]
