"""An accurate network together with its student, whose errors differ: a weighted geometric mean of their scores."""

import copy
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from lambent.calculi import CALCULI
from lambent.network.model import Model
from lambent.network.scorer import Batch, Embed, Floats, Indices, Network

_STUDENT_SHARE = 0.3


def has_vote(model: Model, teacher: Model) -> bool:
    """Whether a default model makes the same decisions as an accurate one, and helps it.

    In CCG, any share costs accuracy on the English development bank.
    """
    own, other = model.manifest, teacher.manifest
    same = (own.calculus, own.scheme, own.tags.keys()) == (other.calculus, other.scheme, other.tags.keys())
    return same and not own.encoder and not CALCULI[own.calculus].combinatory


class Ballot(NamedTuple):
    """The values of one decision, the teacher's first, and the student's column for each, or -1.

    A value that only one of the two knows gets that one's score.

    >>> ballot = Ballot.of(["a", "b"], ["c", "a"])
    >>> ballot.values, np.exp(ballot.vote(np.log([0.5, 0.5]), np.log([0.5, 0.5]))).round(2).tolist()
    (['a', 'b', 'c'], [0.33, 0.33, 0.33])
    """

    values: list[str]
    columns: Indices

    @classmethod
    def of(cls, teachers: list[str], students: list[str]) -> "Ballot":
        values, columns = list(dict.fromkeys(teachers + students)), {value: n for n, value in enumerate(students)}
        return cls(values, np.array([columns.get(value, -1) for value in values] or [0]))

    def vote(self, teacher: Floats, student: Floats) -> Floats:
        scores, known = student.take(self.columns, -1), teacher.shape[-1]
        scores[..., :known] = np.where(self.columns[:known] < 0, teacher, _mean(teacher, scores[..., :known]))
        return _normalised(scores)


class Ensemble(Network):
    """Its manifest has the values of both. The states, on which other networks build, are the teacher's alone."""

    def __init__(self, teacher: Model, embed: Embed, student: Model) -> None:
        super().__init__(teacher, embed)
        self.student, own, other = Network(student), teacher.manifest, student.manifest
        self.tag_ballots = {name: Ballot.of(values, other.tags[name]) for name, values in own.tags.items()}
        self.label_ballot = Ballot.of(own.labels, other.labels)
        tags = {name: ballot.values for name, ballot in self.tag_ballots.items()}
        self.model = copy.copy(teacher)
        self.model.manifest = replace(own, tags=tags, labels=self.label_ballot.values)

    def batches(self, sentences: Sequence[Sequence[str]]) -> Iterator[Batch]:
        return map(partial(_MixedBatch, self), super().batches(sentences), self.student.batches(sentences))


class _MixedBatch(Batch):
    def __init__(self, ensemble: Ensemble, teacher: Batch, student: Batch) -> None:
        self.teacher, self.student, self.rows, self.states = teacher, student, teacher.rows, teacher.states
        ballots, self.label_ballot = ensemble.tag_ballots, ensemble.label_ballot
        self.tags = {name: ballot.vote(teacher.tags[name], student.tags[name]) for name, ballot in ballots.items()}
        self.heads, self.extra = _normalised(_mean(teacher.heads, student.heads)), _mean(teacher.extra, student.extra)

    def labels(self, sentences: Indices, words: Indices, heads: Indices, extra: bool = False) -> Floats:
        arcs = sentences, words, heads, extra
        return self.label_ballot.vote(self.teacher.labels(*arcs), self.student.labels(*arcs))


def _mean(teacher: Floats, student: Floats) -> Floats:
    return teacher + np.float32(_STUDENT_SHARE) * (student - teacher)


def _normalised(scores: Floats) -> Floats:
    shifted = scores - scores.max(-1, keepdims=True)
    normal: Floats = shifted - np.log(np.exp(shifted).sum(-1, keepdims=True))
    return normal
