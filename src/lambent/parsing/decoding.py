"""From a network's scores to sentence graphs: the best one, and its rivals in order of probability."""

import heapq
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import count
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
_RIVAL_HEADS, _RIVAL_CHOICES = 3, 60


class Guess(NamedTuple):
    """A graph, with the log probability of its heads and labels."""

    score: float
    arcs: Arcs


class _Choice(NamedTuple):
    """An arc that a rival must have, as a word's first or further role; it is less likely than the best by `regret`."""

    regret: float
    word: int
    further: bool
    head: int
    label: int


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

    def ranked(self, batch: Batch, sentence: int, wordy: Indices, best: Guess, tries: int) -> Iterator[Guess]:
        """The best graph of a sentence, and then those that some less likely arcs force, as a best-first search."""
        choices, order = self._choices(batch, sentence, wordy[sentence], best.arcs), count()
        agenda: list[tuple[float, int, tuple[_Choice, ...], Guess | None]] = [(-best.score, -1, (), best)]
        seen = [best.arcs]
        while agenda and tries:
            _, _, forced, guess = heapq.heappop(agenda)
            if guess is None:
                tries -= 1
                (guess,) = self._decode(batch, np.array([sentence]), wordy[[sentence]], forced)
                if guess.arcs not in seen:
                    seen.append(guess.arcs)
                    heapq.heappush(agenda, (-guess.score, next(order), forced, guess))
                continue
            yield guess
            for choice in choices:
                if all(choice[1:3] != other[1:3] for other in forced):
                    heapq.heappush(agenda, (choice.regret - guess.score, next(order), (*forced, choice), None))

    def _choices(self, batch: Batch, sentence: int, wordy: Indices, best: Arcs) -> list[_Choice]:
        words, sharing = np.flatnonzero(wordy), np.unique([word for _, _, word in best.extra]).astype(int)
        choices: list[_Choice] = []
        for further, table, rows in (False, batch.heads[sentence], words), (True, batch.extra[sentence], sharing):
            heads = np.argsort(-table[rows], 1, kind="stable")[:, :_RIVAL_HEADS]
            joint = batch.labels(np.array(sentence), rows[:, None], heads, further)
            joint = joint + np.take_along_axis(table[rows], heads, 1)[..., None]
            regrets = joint.max((1, 2), keepdims=True, initial=_NEVER) - joint
            regrets[..., self.marks] = regrets[heads == 0] = 0
            for row, rank, label in np.argwhere((regrets > 0) & (regrets < 20)).tolist():
                choices.append(
                    _Choice(float(regrets[row, rank, label]), int(rows[row]), further, int(heads[row, rank]), label)
                )
        return sorted(choices)[:_RIVAL_CHOICES]

    def _decode(self, batch: Batch, within: Indices, wordy: Indices, forced: Sequence[_Choice]) -> list[Guess]:
        """Decode the sentences `within` the batch; `forced` is for a single sentence."""
        head_scores, further = batch.heads[within], batch.extra[within]
        size, length = wordy.shape
        rows, words = np.arange(size)[:, None], np.arange(length)
        allowed = head_scores.copy() if forced else head_scores
        for choice in forced:
            if not choice.further:
                allowed[0, choice.word, choice.head] -= _NEVER
        heads = best_trees(allowed)
        label_scores = batch.labels(within[:, None], words, heads)
        label_scores[..., self.roots] += np.where(heads == 0, 0, _NEVER)[..., None]
        label_scores[..., self.marks] += np.where(wordy, _NEVER, 0)[..., None]
        first = label_scores.argmax(-1)
        extra = self._further_arcs(further, heads, self.binds[first], forced)
        # All arcs, first roles and then further ones, as rows of one table.
        sentence = np.concatenate([np.repeat(rows, length), extra[0]])
        head = np.concatenate([heads.ravel(), extra[2]])
        scores = np.concatenate(
            [label_scores.reshape(size * length, -1), batch.labels(within[extra[0]], extra[1], extra[2], True)]
        )
        places = {c: size * length + int(np.argmax(extra[1] == c.word)) if c.further else c.word for c in forced}
        labels = self._unique_labels(scores, sentence * (length + 1) + head, {places[c]: c.label for c in forced})
        totals = np.bincount(sentence, scores[np.arange(len(labels)), labels], size)
        totals += head_scores[rows, words, heads].sum(1, np.float64)
        totals -= np.bincount(extra[0], np.logaddexp(0, -further[extra], dtype=np.float64), size)
        categories = self._categories(batch.tags["category"][within], heads, labels[: size * length])
        named = [self.labels[label] for label in labels.tolist()]
        guesses = [
            Guess(total, Arcs(own, named[row * length : (row + 1) * length], [self.categories[c] for c in kinds], []))
            for row, (total, own, kinds) in enumerate(
                zip(totals.tolist(), (heads - 1).tolist(), categories.tolist(), strict=True)
            )
        ]
        for row, word, governor, label in zip(*(part.tolist() for part in extra), named[size * length :], strict=True):
            guesses[row].arcs.extra.append((governor - 1, label, word))
        return guesses

    def _further_arcs(
        self, odds: Floats, heads: Indices, bodies: Indices, forced: Sequence[_Choice]
    ) -> tuple[Indices, ...]:
        """The sentence, word and head of each further arc. `bodies` marks the words whose head is a binder."""
        rows, words = np.arange(len(heads))[:, None], np.arange(heads.shape[1])
        odds = odds.copy()
        odds[..., 0] = odds[rows, words, heads] = _NEVER
        chosen = odds > _SHARED
        sentence, body = np.nonzero(bodies & (heads > 0))
        binder = heads[sentence, body] - 1
        likeliest = odds[sentence, binder].argmax(-1)
        chosen[sentence, binder, likeliest] = odds[sentence, binder, likeliest] > _BOUND
        for choice in forced:
            if choice.further:
                chosen[0, choice.word] = np.arange(odds.shape[2]) == choice.head
        return np.nonzero(chosen)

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
            while rivals := self._rivals(arcs, labels.take(arcs).tolist()):
                ranked = np.sort(scores[rivals], 1)
                keeper = rivals[int((ranked[:, -1] - ranked[:, -2]).argmax())]
                losers = [arc for arc in rivals if arc != keeper]
                scores[losers, labels[keeper]] = -np.inf
                labels[losers] = scores[losers].argmax(1)
        return labels

    def _rivals(self, arcs: Collection[int], labels: list[int]) -> list[int]:
        twice = next((label for label in labels if self.unique[label] and labels.count(label) > 1), None)
        return [arc for arc, label in zip(arcs, labels, strict=True) if label == twice]

    def _categories(self, scores: Floats, heads: Indices, labels: Indices) -> Indices:
        """The category of each word's phrase, which a word with dependents there must have."""
        governs = np.zeros((len(heads), heads.shape[1] + 1), bool)
        sentence, word = np.nonzero(self.main[labels].reshape(heads.shape))
        governs[sentence, heads[sentence, word]] = True
        best: Indices = np.where(governs[:, 1:, None] & ~self.phrasal, _NEVER, scores).argmax(-1)
        return best
