"""The maximum entropy supertagger of Clark and Curran (2004), over a part-of-speech tagger of the same kind.

A tag's probability is log-linear in its contexts: the words and parts of speech in a window of five, and the two
tags before it. A tag dictionary limits a frequent word to the tags that it was seen with, and any other word to
those of its part of speech.

>>> supertag_contexts(["le", "maire"], ["DET", "NC"])[1][:6]
['bias', 'w-2 ', 'w-1 le', 'w0 maire', 'w1 ', 'w2 ']
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from lambent.logic.types import Type
from lambent.record import Record
from lambent.tagging.frequency import PartOfSpeech, shape
from lambent.tagging.lattice import Column, History, build_lattice, marginals, viterbi
from lambent.tagging.tagger import DEFAULT_BETA, within_beta

WINDOW = (-2, -1, 0, 1, 2)
ANY_CLASS = ""  # the one word class of a model whose dictionary has no parts of speech to fall back on


def _window(name: str, items: Sequence[str]) -> list[list[str]]:
    padded = ["", "", *items, "", ""]
    return [[f"{name}{offset} {padded[index + 2 + offset]}" for offset in WINDOW] for index in range(len(items))]


def part_of_speech_contexts(words: Sequence[str]) -> list[list[str]]:
    """For each word: the words around it, and its own shape and affixes."""
    lowered = [word.lower() for word in words]
    return [
        ["bias", *around, f"shape {shape(words[index])} {index == 0} {'-' in word}"]
        + [f"prefix {word[:length]}" for length in (1, 2, 3)]
        + [f"suffix {word[-length:]}" for length in (1, 2, 3, 4)]
        for index, (word, around) in enumerate(zip(lowered, _window("w", lowered), strict=True))
    ]


def supertag_contexts(words: Sequence[str], classes: Sequence[str]) -> list[list[str]]:
    """For each word: the words and parts of speech around it, and pairs of them."""
    contexts = []
    for w, p in zip(_window("w", [word.lower() for word in words]), _window("p", classes), strict=True):
        pairs = (p[0], p[1]), (p[1], p[2]), (p[1], p[3]), (p[2], p[3]), (p[3], p[4]), (p[1], w[2]), (w[2], p[3])
        contexts.append(["bias", *w, *p, *map(" ".join, pairs)])
    return contexts


def history_contexts(history: History) -> list[str]:
    return [f"t-1 {history[1]}", f"t-2 {history[0]} {history[1]}"]


def word_class(part_of_speech: PartOfSpeech) -> str:
    """The name of a part of speech: the treebank's tag, which is the finer one, if there is one."""
    return part_of_speech[1] or part_of_speech[0] or ANY_CLASS


class SequenceModel(Struct, dict=True):
    """A maximum entropy Markov model over the tags 0 to `size` - 1.

    `weights` has, for each context, the tags that it was seen with and their weights. `by_word` and `by_class` are
    the tag dictionary.
    """

    size: int
    weights: dict[str, tuple[list[int], list[float]]]
    by_word: dict[str, list[int]]
    by_class: dict[str, list[int]]

    def __post_init__(self) -> None:
        lists = [*self.by_word.values(), *self.by_class.values(), *(tags for tags, _ in self.weights.values())]
        if not all(tags and min(tags) >= 0 and max(tags) < self.size for tags in lists):
            raise ValueError("a tag is out of range")
        if any(len(tags) != len(weights) for tags, weights in self.weights.values()):
            raise ValueError("the weights do not match their tags")

    @cached_property
    def _scorer(self) -> "_Scorer":
        return _Scorer(self)

    def lattice(self, words: Sequence[str], classes: Sequence[str], contexts: Sequence[list[str]]) -> list[Column]:
        scorer = self._scorer

        def step(position: int, histories: Sequence[History]) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
            listed = self.by_word.get(words[position]) or self.by_class.get(classes[position])
            tags = np.array(listed or range(self.size))
            scores = scorer.score(contexts[position])[tags] + [scorer.after(history)[tags] for history in histories]
            odds = np.exp(scores - scores.max(axis=1, keepdims=True))
            return tags, odds / odds.sum(axis=1, keepdims=True)

        return build_lattice(len(words), step)


class _Scorer:
    def __init__(self, model: SequenceModel) -> None:
        self.size = model.size
        self.row = lru_cache(1 << 14)(lambda context: tuple(map(np.array, model.weights.get(context, ()))))
        self.after = lru_cache(1 << 11)(lambda history: self.score(history_contexts(history)))

    def score(self, contexts: list[str]) -> NDArray[np.float64]:
        scores = np.zeros(self.size)
        for tags, weights in filter(None, map(self.row, contexts)):
            scores[tags] += weights
        return scores


class MaxentTagger(Struct, tag="maxent", tag_field="kind"):
    parts_of_speech: list[PartOfSpeech]
    part_of_speech_model: SequenceModel
    types: list[Type | None]
    supertag_model: SequenceModel

    def __post_init__(self) -> None:
        if (len(self.parts_of_speech), len(self.types)) != (self.part_of_speech_model.size, self.supertag_model.size):
            raise ValueError("the models do not match their tags")

    def tag(self, records: Sequence[Record], beta: float = DEFAULT_BETA) -> None:
        """With `beta` 1 the tags are Viterbi's sequence; below it they are ranked by their marginals."""
        for record in records:
            words = record.words
            lattice = self.part_of_speech_model.lattice(words, [ANY_CLASS] * len(words), part_of_speech_contexts(words))
            parts = [self.parts_of_speech[tag] for tag in viterbi(lattice)]
            classes = [word_class(part) for part in parts]
            lattice = self.supertag_model.lattice(words, classes, supertag_contexts(words, classes))
            shares = marginals(lattice)
            if beta >= 1:
                shares = [{tag: found[tag]} for tag, found in zip(viterbi(lattice), shares, strict=True)]
            for token, part, found in zip(record.tokens, parts, shares, strict=True):
                token.pos, token.tag = part
                token.supertags = within_beta(((self.types[tag], share) for tag, share in found.items()), beta)
