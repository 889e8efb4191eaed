"""Training the backward parser's splitter, with each choice in a gold proof as an example of its own."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from lambent.logic.errors import LambentError
from lambent.logic.types import Type
from lambent.parsing.backward.learnt import (
    FEATURES,
    MARK_VALUES,
    MARKS,
    Settings,
    marks,
    number_features,
    type_features,
)
from lambent.parsing.backward.oracle import OutOfReachError, eliminations
from lambent.parsing.backward.search import head_candidates
from lambent.parsing.backward.sequents import Premises
from lambent.record import Reading, Record
from lambent.tagging.heads import States
from lambent.training.devices import fast_precision
from lambent.training.frozen import drop_channels, export, stack_states
from lambent.training.loop import Schedule, minimise, shuffled

_LEAST_COUNT = 20  # of a feature among the examples
_NO_TARGET = -1


class Recipe(Schedule, frozen=True):
    """Turning off `goal`, `types` or `words` hides that from the network, but not from the search."""

    epochs: int = 3
    width: int = 80
    layers: int = 2
    dropout: float = 0.3
    rate: float = 4e-3
    premises_a_batch: int = 2000
    goal: bool = True
    types: bool = True
    words: bool = True
    seed: int = 0


class Examples(NamedTuple):
    """The choices of heads (`False`) and of sides (`True`), by that and by their number of premises.

    Each is an array [choices, premises, 8]: a premise's row among the states, its kind, the goal's kind, its target and
    its marks. A kind is a type with a role.
    """

    kinds: list[tuple[Type, str]]
    choices: dict[tuple[bool, int], Tensor]
    states: Tensor


class _Network(nn.Module):
    def __init__(self, features: int, state_width: int, recipe: Recipe) -> None:
        super().__init__()
        self.recipe, width = recipe, recipe.width
        self.word = nn.Sequential(nn.Linear(state_width, width), nn.LayerNorm(width))
        self.feature, self.mark = (
            nn.Embedding(features, width // 2, padding_idx=0),
            nn.Embedding(MARKS * MARK_VALUES, width),
        )
        self.premise, self.goal = nn.Linear(width // 2, width), nn.Linear(width // 2, width)
        with torch.no_grad():
            self.feature.weight *= 0.3
            self.mark.weight *= 0.3
        self.reader = nn.LSTM(width, width * 3 // 4, recipe.layers, batch_first=True, bidirectional=True)
        self.output = nn.Linear(2 * self.reader.hidden_size, 2)

    def read(self, states: Tensor, premises: Tensor, goal: Tensor, marks: Tensor) -> Tensor:
        """Each premise's scores as the head and as a part of the argument, [b, premises, 2]."""
        shown = torch.tensor([self.recipe.goal and self.recipe.types, 1, 1, 1])
        facts = (marks * shown + torch.arange(MARKS) * MARK_VALUES)[..., None] == torch.arange(MARKS * MARK_VALUES)
        vectors = facts.float().sum(-2) @ self.mark.weight + float(self.recipe.words) * self.word(states)
        vectors = (
            vectors + float(self.recipe.types) * self.premise(premises) + float(self.recipe.goal) * self.goal(goal)
        )
        scores: Tensor = self.output(self.reader(vectors)[0]).float()
        return scores

    def forward(self, states: Tensor, features: Tensor, marks: Tensor) -> Tensor:
        """One sequent, with the goal's features first."""
        kinds = self.feature(features).sum(1)
        return self.read(states[None], kinds[None, 1:], kinds[None, :1], marks[None])[0]


def gather_examples(records: Sequence[Record], states: Sequence[States]) -> Examples:
    table, starts = stack_states(states)
    kinds: dict[tuple[Type, str], int] = {}
    choices: defaultdict[tuple[bool, int], list[list[Sequence[int]]]] = defaultdict(list)
    for record, start in zip(records, starts, strict=True):
        for reading in record.readings[:1]:
            for sides, columns in _choices(reading, start, kinds):
                choices[sides, len(columns[0])].append(columns)
    if not choices:
        raise LambentError("the bank has no linear proof with a choice to learn from")
    arrays = {key: torch.from_numpy(np.array(found, np.int32)).transpose(1, 2) for key, found in choices.items()}
    return Examples(list(kinds), arrays, table)


def _choices(
    reading: Reading, start: int, kinds: dict[tuple[Type, str], int]
) -> Iterator[tuple[bool, list[Sequence[int]]]]:
    premises = Premises(reading.types)
    try:
        steps = eliminations(premises, reading.term, reading.goal)
    except OutOfReachError:
        return
    for sequent, split in steps:
        members = premises.members(sequent.premises)
        head = [premise.number for premise in members].index(split.head)
        tasks: list[tuple[Type, int | None, list[int]]] = []
        if len(candidates := head_candidates(members, sequent)) > 1:
            targets = [int(index == head) if index in candidates else _NO_TARGET for index in range(len(members))]
            tasks.append((sequent.goal, None, targets))
        if members[head].arities[sequent.goal] > 1:
            targets = [_NO_TARGET if p.number == split.head else int(bool(p.bit & split.argument)) for p in members]
            tasks.append((premises.last_slot(split.head, sequent.goal).arrow, head, targets))
        for goal, marked, targets in tasks:
            rows = [0 if premise.word is None else start + premise.word for premise in members]
            own = [kinds.setdefault((premise.type, premise.role), len(kinds)) for premise in members]
            goals = [kinds.setdefault((goal, ""), len(kinds))] * len(members)
            facts = zip(*marks(members, reading.types, goal, marked), strict=True)
            yield marked is not None, [rows, own, goals, targets, *facts]


def train_splitter(examples: Examples, recipe: Recipe, checkpoint: Path | None = None) -> tuple[Settings, bytes]:
    """The settings and the network of a splitter."""
    torch.manual_seed(recipe.seed)
    names = _feature_names(examples)
    numbers = {name: number for number, name in enumerate(names)}
    features = torch.tensor([number_features(numbers, *kind) for kind in examples.kinds])
    network = _Network(len(names), examples.states.shape[1], recipe)
    batches = [
        (sides, found[chosen])
        for (sides, length), found in examples.choices.items()
        for chosen in torch.randperm(len(found)).tensor_split(-(-len(found) * length // recipe.premises_a_batch))
        if len(chosen)
    ]
    low_precision = fast_precision("cpu") is torch.bfloat16

    def loss(batch: tuple[bool, Tensor]) -> Tensor:
        sides, (rows, kinds, goals, targets), marked = batch[0], batch[1][..., :4].long().unbind(-1), batch[1][..., 4:]
        used, places = torch.unique(torch.cat([goals[:, :1], kinds], 1), return_inverse=True)
        vectors = nn.functional.embedding(places, network.feature(features[used]).sum(1))
        states = drop_channels(examples.states[rows].float(), recipe.dropout)
        with torch.autocast("cpu", enabled=low_precision):
            scores, real = network.read(states, vectors[:, 1:], vectors[:, :1], marked), targets != _NO_TARGET
        if sides:
            total = nn.functional.softplus(scores[..., 1] * (1 - 2 * targets))[real].sum()
        else:
            total = -scores[..., 0].masked_fill(~real, -torch.inf).log_softmax(1)[targets == 1].sum()
        return total * 10 / recipe.premises_a_batch

    minimise(network, loss, shuffled(batches, recipe.seed), recipe, checkpoint)
    inputs = {
        "states": torch.zeros(3, examples.states.shape[1]),
        "features": torch.zeros(4, FEATURES, dtype=torch.int64),
        "marks": torch.zeros(3, MARKS, dtype=torch.int64),
    }
    return Settings(names), export(network, inputs, ["scores"])


def _feature_names(examples: Examples) -> list[str]:
    kinds = torch.cat([found[..., 1:3].flatten() for found in examples.choices.values()])
    counts: Counter[str] = Counter()
    for kind, count in zip(examples.kinds, kinds.bincount().tolist(), strict=True):
        counts.update(dict.fromkeys(type_features(*kind), count))
    return ["", *(name for name, count in counts.most_common(2000) if count >= _LEAST_COUNT)]
