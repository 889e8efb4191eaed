"""An accurate network together with its student, whose errors differ: a weighted geometric mean of their scores."""

from collections.abc import Iterator, Sequence

import numpy as np

from lambent.network.model import Model
from lambent.network.scorer import Batch, Embed, Floats, Indices, Network

_STUDENT_SHARE = 0.3
_HELPED = ("linear", "lambek")  # for CCG, any share costs accuracy on the English development bank


def has_vote(model: Model, teacher: Model) -> bool:
    """Whether a default model makes the same decisions as an accurate one, over the same values, and helps it."""
    own, other = model.manifest, teacher.manifest
    same = (own.calculus, own.tags, own.labels) == (other.calculus, other.tags, other.labels)
    return same and not own.encoder and own.calculus in _HELPED


class Ensemble(Network):
    """The states, on which other networks build, are the teacher's alone."""

    def __init__(self, teacher: Model, embed: Embed, student: Model) -> None:
        super().__init__(teacher, embed)
        self.student = Network(student)

    def batches(self, sentences: Sequence[Sequence[str]]) -> Iterator[Batch]:
        return map(_MixedBatch, super().batches(sentences), self.student.batches(sentences))


class _MixedBatch(Batch):
    def __init__(self, teacher: Batch, student: Batch) -> None:
        self.teacher, self.student, self.rows, self.states = teacher, student, teacher.rows, teacher.states
        self.tags = {name: _normalised(_mean(scores, student.tags[name])) for name, scores in teacher.tags.items()}
        self.heads, self.extra = _normalised(_mean(teacher.heads, student.heads)), _mean(teacher.extra, student.extra)

    def labels(self, sentences: Indices, words: Indices, heads: Indices, extra: bool = False) -> Floats:
        arcs = sentences, words, heads, extra
        return _normalised(_mean(self.teacher.labels(*arcs), self.student.labels(*arcs)))


def _mean(teacher: Floats, student: Floats) -> Floats:
    return teacher + np.float32(_STUDENT_SHARE) * (student - teacher)


def _normalised(scores: Floats) -> Floats:
    normal: Floats = scores - np.logaddexp.reduce(scores, -1, keepdims=True)
    return normal
