"""The graphs of a sentence in order of probability: a best-first search over sets of less likely arcs.

The arcs are sorted by regret. A set has two successors, one with its last arc replaced by the next and one with the
next added, so the search meets each set once.
"""

from collections.abc import Iterator
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

import numpy as np

from lambent.network.scorer import Batch, Indices
from lambent.parsing.decoding import Choice, Decoder, Guess
from lambent.record import Arcs

_HEADS_A_WORD, _CHOICES = 3, 60
_MOST_REGRET = 20.0
_AT_ONCE = 8  # sets of arcs that are decoded together, which costs little more than one


class _Candidate(NamedTuple):
    """The arcs of a decoded graph, and the number of one more. `cost` estimates minus the log probability."""

    cost: float
    base_cost: float
    base: tuple[Choice, ...]
    added: int


def ranked_graphs(
    decoder: Decoder, batch: Batch, sentence: int, wordy: Indices, best: Guess, tries: int, margin: float = inf
) -> Iterator[Guess]:
    """The best graph, and then those of at most `tries` sets of arcs whose log probability is within the `margin`."""
    yield best
    choices = _choices(decoder, batch, sentence, wordy[sentence], best.arcs, min(margin, _MOST_REGRET))
    candidates: list[_Candidate] = []
    decoded: list[tuple[float, int, Guess]] = []
    seen, ceiling = [best.arcs], margin - best.score

    def offer(cost: float, base: tuple[Choice, ...], start: int) -> None:
        roles = {(choice.word, choice.further) for choice in base}
        added = next((i for i in range(start, len(choices)) if (choices[i].word, choices[i].further) not in roles), -1)
        if added >= 0 and cost + choices[added].regret <= ceiling:
            heappush(candidates, _Candidate(cost + choices[added].regret, cost, base, added))

    offer(-best.score, (), 0)
    while decoded or (candidates and tries):
        if decoded and not (candidates and tries and candidates[0].cost < decoded[0][0]):
            yield heappop(decoded)[-1]
            continue
        chosen: list[_Candidate] = []
        while candidates and len(chosen) < min(tries, _AT_ONCE):
            chosen.append(candidate := heappop(candidates))
            offer(candidate.base_cost, candidate.base, candidate.added + 1)
        tries -= len(chosen)
        forced = [(*candidate.base, choices[candidate.added]) for candidate in chosen]
        guesses = decoder.with_arcs(batch, sentence, wordy, forced)
        for candidate, arcs, guess in zip(chosen, forced, guesses, strict=True):
            if -guess.score <= ceiling and guess.arcs not in seen:
                seen.append(guess.arcs)
                heappush(decoded, (-guess.score, len(seen), guess))
                offer(-guess.score, arcs, candidate.added + 1)


def _choices(decoder: Decoder, batch: Batch, sentence: int, wordy: Indices, best: Arcs, margin: float) -> list[Choice]:
    """The arcs that come nearest to each word's best one, the least regret first."""
    sharing = np.array(sorted({word for _, _, word in best.extra}), int)
    choices: list[Choice] = []
    for further, table, words in (False, batch.heads, np.flatnonzero(wordy)), (True, batch.extra, sharing):
        if not len(words):
            continue
        scores = table[sentence, words]
        heads = np.argsort(-scores, 1, kind="stable")[:, :_HEADS_A_WORD]
        joint = batch.labels(np.array(sentence), words[:, None], heads, further)
        joint = joint + np.take_along_axis(scores, heads, 1)[..., None]
        regrets = joint.max((1, 2), keepdims=True) - joint
        regrets[..., decoder.marks] = regrets[heads == 0] = 0
        rows, ranks, labels = np.nonzero((regrets > 0) & (regrets < margin))
        columns = regrets[rows, ranks, labels], words[rows], np.full(len(rows), further), heads[rows, ranks], labels
        nearest = np.argsort(columns[0], kind="stable")[:_CHOICES]
        choices += map(Choice, *(column[nearest].tolist() for column in columns))
    return sorted(choices)[:_CHOICES]
