"""What a network learns from: for each word and decision, a few likely answers with their probabilities.

A bank gives one answer with probability 1 and a teacher several, so both are learnt in the same way.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lambent.calculi import CALCULI
from lambent.logic.errors import LambentError
from lambent.logic.notation import show_type
from lambent.network.model import Manifest
from lambent.network.scorer import Floats, Network
from lambent.record import Record
from lambent.tagging.tagger import best_types
from lambent.text.cleaning import clean_words

ANSWERS = 4


class Answers(NamedTuple):
    """[words, ANSWERS] each. A word whose weights are all 0 teaches nothing about this decision."""

    choices: NDArray[np.int32]
    weights: Floats


class Corpus:
    """Sentences, and the answers for all their words end to end; `starts` says where each sentence begins.

    The decisions are `tag_NAME`, `heads`, `labels` (of the likeliest head), `extra` (further heads, each with its
    own probability) and `extra_labels` (one for each of those).
    """

    def __init__(self, sentences: Sequence[Sequence[str]], manifest: Manifest) -> None:
        self.sentences = list(map(clean_words, sentences))
        self.lengths = np.array([len(words) for words in sentences], np.int64)
        self.starts = np.cumsum(self.lengths) - self.lengths
        shape = int(self.lengths.sum()), ANSWERS
        names = [*(f"tag_{name}" for name in manifest.tags), "heads", "labels", "extra", "extra_labels"]
        self.answers = {name: Answers(np.zeros(shape, np.int32), np.zeros(shape, np.float32)) for name in names}


def word_tags(record: Record) -> dict[str, list[str]]:
    """The word-level decisions that a record shows."""
    tags = {"pos": [f"{token.pos or ''}\t{token.tag or ''}" for token in record.tokens]}
    if not CALCULI[record.calculus].directional:
        tags["category"] = (record.graph and record.graph.categories) or [""] * len(record.tokens)
    elif types := best_types(record):
        tags["type"] = [show_type(type_, record.calculus) if type_ else "" for type_ in types]
    return tags


def manifest_for(records: Sequence[Record], language: str, encoder: str | None) -> Manifest:
    """The values of each decision. In a large bank, a supertag that occurs only once is left out."""
    if len({record.calculus for record in records}) > 1:
        raise LambentError("the banks are of different calculi")
    first = records[0]
    if not CALCULI[first.calculus].directional and not all(
        record.graph and record.scheme == first.scheme for record in records
    ):
        raise LambentError("a linear model learns from the graphs in banks that `lambent extract` made of one scheme")
    counts: dict[str, Counter[str]] = {}
    labels: Counter[str] = Counter()
    for record in records:
        for name, values in word_tags(record).items():
            counts.setdefault(name, Counter()).update(values)
        if record.graph:
            labels.update([*record.graph.labels, *(label for _, label, _ in record.graph.extra)])
    # A token without the treebank's tag, among others of its UPOS that have one, teaches nothing about either.
    for untagged in {f"{pos}\t" for pos, _, tag in (both.partition("\t") for both in counts["pos"]) if tag}:
        counts["pos"].pop(untagged, None)
    least = {"type": 2 if counts["pos"].total() > 100_000 else 1}
    return Manifest(
        calculus=first.calculus,
        language=language,
        scheme=first.scheme or None,
        logic=next((record.logic for record in records if record.logic), None),
        encoder=encoder,
        tags={name: [v for v, n in seen.most_common() if n >= least.get(name, 1)] for name, seen in counts.items()},
        labels=[label for label, _ in labels.most_common()],
    )


def from_bank(records: Sequence[Record], manifest: Manifest) -> Corpus:
    corpus = Corpus([record.words for record in records], manifest)
    numbers = {name: {value: i for i, value in enumerate(values)} for name, values in manifest.tags.items()}
    labels = {label: i for i, label in enumerate(manifest.labels)}

    def teach(name: str, start: int, choices: list[int], place: int = 0) -> None:
        answers, found = corpus.answers[name], np.array(choices)
        answers.choices[start : start + len(found), place] = np.maximum(found, 0)
        answers.weights[start : start + len(found), place] = found >= 0

    for start, record in zip(corpus.starts.tolist(), records, strict=True):
        for name, values in word_tags(record).items():
            teach(f"tag_{name}", start, [numbers[name].get(value, -1) for value in values])
        if graph := record.graph:
            teach("heads", start, [head + 1 for head in graph.heads])
            teach("labels", start, [labels.get(label, -1) for label in graph.labels])
            taken: Counter[int] = Counter()
            for head, label, word in graph.extra:
                if taken[word] < ANSWERS and head != word:
                    teach("extra", start + word, [head + 1], taken[word])
                    teach("extra_labels", start + word, [labels.get(label, -1)], taken[word])
                    taken[word] += 1
    return corpus


def from_teacher(sentences: Sequence[Sequence[str]], teacher: Network) -> Corpus:
    """The teacher's view of unannotated sentences."""
    corpus = Corpus(sentences, teacher.model.manifest)
    for batch in teacher.batches(sentences):
        count, length, _ = batch.heads.shape
        within, words = np.arange(count)[:, None], np.arange(length)
        found = {f"tag_{name}": _likeliest(np.exp(scores)) for name, scores in batch.tags.items()}
        found["heads"] = _likeliest(np.exp(batch.heads))
        found["extra"] = extra = _likeliest(1 / (1 + np.exp(-batch.extra.clip(-30, 30))))
        if teacher.model.manifest.labels:
            found["labels"] = _likeliest(np.exp(batch.labels(within, words, found["heads"].choices[..., 0])))
            further = batch.labels(within[..., None], words[:, None], extra.choices, extra=True)
            found["extra_labels"] = Answers(further.argmax(-1), extra.weights * (extra.weights > 0.2))
        places = corpus.starts[batch.rows][:, None] + words
        for name, (choices, weights) in found.items():
            corpus.answers[name].choices[places], corpus.answers[name].weights[places] = choices, weights
    return corpus


def _likeliest(probabilities: Floats) -> Answers:
    choices = np.zeros((*probabilities.shape[:-1], ANSWERS), np.int32)
    weights = np.zeros(choices.shape, np.float32)
    for place in range(ANSWERS):
        best = probabilities.argmax(-1, keepdims=True)
        choices[..., place], weights[..., place] = best[..., 0], np.take_along_axis(probabilities, best, -1)[..., 0]
        np.put_along_axis(probabilities, best, 0, -1)
    return Answers(choices, weights)
