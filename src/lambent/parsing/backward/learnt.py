"""The learnt splitter: a recurrent network reads the premises, each a word's state with a type, and the goal.

It scores each premise as the outermost functor and, once that is marked, as a part of the argument.

>>> from lambent.logic.notation import read_type
>>> type_features(read_type("np -su-> smain"))
['type np -su-> smain', 'result smain', 'arity 1', 'role ', 'first su', 'first su np', 'last su np', 'arrow su np']
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Self

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from onnxruntime import InferenceSession

from lambent.files import FilePath
from lambent.logic.types import Arrow, Type, arrows
from lambent.parsing.backward.assignments import final_result
from lambent.parsing.backward.parser import SplitterFor
from lambent.parsing.backward.sequents import Premise
from lambent.tagging.heads import Encoder, States, load_head

NAME = "splitter"
FEATURES = 12  # of a type, at most
MARKS, MARK_VALUES = 4, 5


def type_features(type_: Type, role: str = "") -> list[str]:
    """What the network is told of a type. A type that it never saw still has known parts."""
    steps = list(arrows(type_))
    names = [f"{arrow.label} {_outline(arrow.argument)}" for arrow in steps]
    features = [f"type {type_}", f"result {final_result(type_)}", f"arity {len(steps)}", f"role {role}"]
    if steps:
        features += [f"first {steps[0].label}", f"first {names[0]}", f"last {names[-1]}"]
    return [*features, *(f"arrow {name}" for name in names)][:FEATURES]


def _outline(type_: Type) -> str:
    return f"{type_.label}>{final_result(type_)}" if isinstance(type_, Arrow) else str(type_)


def marks(
    premises: Sequence[Premise], types: Sequence[Type | None], goal: Type, head: int | None
) -> list[tuple[int, int, int, int]]:
    """Four facts about each premise, each a number under `MARK_VALUES`; 0 says that it does not apply.

    They are: after how many arguments it gives what is sought; its side of the head; whether a word is missing before
    it; and on which sides it has idle punctuation. Once the head is known, the goal is its arrow and the argument is
    sought.
    """
    sought = goal.argument if head is not None and isinstance(goal, Arrow) else goal
    found, previous = [], -1
    for position, premise in enumerate(premises):
        gap = punctuation = 0
        if (word := premise.word) is not None:
            gap, previous = 1 if previous < 0 else 2 + any(types[previous + 1 : word]), word
            punctuation = 1 + (None in types[max(word - 1, 0) : word]) + 2 * (None in types[word + 1 : word + 2])
        side = 0 if head is None else 1 if position == head else 2 if position < head else 3
        found.append((min(premise.arities.get(sought, -1) + 1, MARK_VALUES - 1), side, gap, punctuation))
    return found


class Settings(Struct):
    """Feature 0 is for padding and for unknown features."""

    features: list[str]


class LearntSplitter:
    def __init__(self, settings: Settings, session: InferenceSession) -> None:
        self.session = session
        numbers = {name: number for number, name in enumerate(settings.features)}
        self.numbered = lru_cache(1 << 14)(lambda type_, role: number_features(numbers, type_, role))

    @classmethod
    def load(cls, folder: FilePath, encode: Encoder, name: str = NAME) -> Self:
        return cls(*load_head(folder, name, Settings, encode))

    def over(self, states: States) -> SplitterFor:
        """What `parse_backward` takes, for the sentence with these states."""
        padded = np.concatenate([states, np.zeros_like(states[:1])], dtype=np.float32)
        return lambda types: _Sentence(self, padded, types)


def number_features(numbers: dict[str, int], type_: Type, role: str) -> list[int]:
    found = [numbers.get(feature, 0) for feature in type_features(type_, role)]
    return found + [0] * (FEATURES - len(found))


class _Sentence:
    switch, margin = 0.0, 3.0

    def __init__(self, splitter: LearntSplitter, states: States, types: Sequence[Type | None]) -> None:
        self.splitter, self.states, self.types = splitter, states, types

    def heads(self, premises: Sequence[Premise], goal: Type, candidates: Sequence[int]) -> Sequence[float]:
        scores = self._scores(premises, goal, None)[candidates, 0]
        costs: list[float] = (np.logaddexp.reduce(scores) - scores).tolist()
        return costs

    def sides(self, premises: Sequence[Premise], arrow: Arrow, head: int) -> Sequence[tuple[float, float]]:
        scores = self._scores(premises, arrow, head)[:, 1]
        costs = list(zip(np.logaddexp(0, scores).tolist(), np.logaddexp(0, -scores).tolist(), strict=True))
        costs[head] = 0.0, 0.0
        return costs

    def _scores(self, premises: Sequence[Premise], goal: Type, head: int | None) -> NDArray[np.float32]:
        numbered = self.splitter.numbered
        inputs = {
            "states": self.states[[-1 if premise.word is None else premise.word for premise in premises]],
            "features": np.array([numbered(goal, ""), *(numbered(premise.type, premise.role) for premise in premises)]),
            "marks": np.array(marks(premises, self.types, goal, head)),
        }
        scores: NDArray[np.float32] = self.splitter.session.run(None, inputs)[0]
        return scores
