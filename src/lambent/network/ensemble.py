"""An accurate network together with its student, whose errors differ: a weighted geometric mean of their scores."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from lambent.network.model import Model
from lambent.network.scorer import Batch, Embed, Floats, Indices, Network

_STUDENT_SHARE = 0.3
_HELPED = ("linear", "lambek")  # for CCG, any share costs accuracy on the English development bank


def has_vote(model: Model, teacher: Model) -> bool:
    """Whether a default model makes the same decisions as an accurate one, and helps it."""
    own, other = model.manifest, teacher.manifest
    same = (own.calculus, own.scheme, own.tags.keys()) == (other.calculus, other.scheme, other.tags.keys())
    return same and not own.encoder and own.calculus in _HELPED


class Ensemble(Network):
    """The values of each decision, and the states on which other networks build, are the teacher's alone."""

    def __init__(self, teacher: Model, embed: Embed, student: Model) -> None:
        super().__init__(teacher, embed)
        self.student, own, other = Network(student), teacher.manifest, student.manifest
        self.tag_columns = {name: _columns(values, other.tags[name]) for name, values in own.tags.items()}
        self.label_columns = _columns(own.labels or [""], other.labels or [""])

    def batches(self, sentences: Sequence[Sequence[str]]) -> Iterator[Batch]:
        return map(partial(_MixedBatch, self), super().batches(sentences), self.student.batches(sentences))


class _MixedBatch(Batch):
    def __init__(self, ensemble: Ensemble, teacher: Batch, student: Batch) -> None:
        self.teacher, self.student, self.rows, self.states = teacher, student, teacher.rows, teacher.states
        self.label_columns = ensemble.label_columns
        self.tags = {
            name: _vote(teacher.tags[name], student.tags[name], columns)
            for name, columns in ensemble.tag_columns.items()
        }
        self.heads, self.extra = _normalised(_mean(teacher.heads, student.heads)), _mean(teacher.extra, student.extra)

    def labels(self, sentences: Indices, words: Indices, heads: Indices, extra: bool = False) -> Floats:
        arcs = sentences, words, heads, extra
        return _vote(self.teacher.labels(*arcs), self.student.labels(*arcs), self.label_columns)


def _columns(values: Sequence[str], students: Sequence[str]) -> Indices:
    """Where the student has each of the teacher's values, or -1."""
    columns = {value: column for column, value in enumerate(students)}
    return np.array([columns.get(value, -1) for value in values])


def _vote(teacher: Floats, student: Floats, columns: Indices) -> Floats:
    return _normalised(_mean(teacher, np.where(columns < 0, teacher, student[..., columns])))


def _mean(teacher: Floats, student: Floats) -> Floats:
    return teacher + np.float32(_STUDENT_SHARE) * (student - teacher)


def _normalised(scores: Floats) -> Floats:
    shifted = scores - scores.max(-1, keepdims=True)
    normal: Floats = shifted - np.log(np.exp(shifted).sum(-1, keepdims=True))
    return normal
