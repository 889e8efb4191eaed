"""The network: word vectors, a bidirectional LSTM, word-level classifiers and biaffine arc scorers.

In the shapes, b counts sentences and n words; position 0 of a sentence is its root.
"""

from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn import functional

_BOUND = 4.0
_REACH = 24  # arcs longer than this share one bias


class ArcScorer(nn.Module):
    """Biaffine attention (Dozat and Manning), plus a bias for each distance."""

    def __init__(self, width: int, hidden: int, prior: float = 0.0) -> None:
        super().__init__()
        self.dependent, self.governor = nn.Linear(width, hidden), nn.Linear(width, hidden)
        self.form = nn.Linear(hidden, hidden)
        self.distance = nn.Parameter(torch.zeros(2 * _REACH + 1))
        self.scale, self.prior = hidden**-0.5, prior

    def forward(self, states: Tensor) -> Tensor:
        """[b, 1 + n, width] -> [b, n, 1 + n]; no word can head itself."""
        dependents = self.form(functional.leaky_relu(self.dependent(states), 0.1)) * self.scale
        scores = (dependents @ functional.leaky_relu(self.governor(states), 0.1).transpose(1, 2)).float()
        positions = torch.arange(states.shape[1], device=states.device)
        offsets = positions[None, :] - positions[:, None]
        bias = torch.where(offsets == 0, -1e4, 4 * self.distance[offsets.clamp(-_REACH, _REACH) + _REACH] + self.prior)
        biased: Tensor = scores + bias
        return biased[:, 1:]


class Labeller(nn.Module):
    """The label of an arc, as a word's first role and as a further one, from the vectors of its two ends."""

    def __init__(self, hidden: int, labels: int) -> None:
        super().__init__()
        self.first, self.further = nn.Linear(2 * hidden, labels), nn.Linear(2 * hidden, labels)

    def forward(self, dependent: Tensor, governor: Tensor) -> tuple[Tensor, Tensor]:
        (added, multiplied), (addend, factor) = dependent.chunk(2, -1), governor.chunk(2, -1)
        pair = torch.cat([functional.relu(added + addend), multiplied * factor], -1)
        return self.first(pair).float().log_softmax(-1), self.further(pair).float().log_softmax(-1)


class Narrowing(nn.Module):
    """From a pretrained encoder's vectors, a few of whose numbers dwarf the rest, to narrower and even ones."""

    def __init__(self, sample: Tensor, width: int) -> None:
        super().__init__()
        self.mean, self.scale = nn.Buffer(sample.mean(0)), nn.Buffer(1 / (sample.std(0) + 1e-4))
        self.linear = nn.Linear(sample.shape[1] + 2, width)

    def forward(self, vectors: Tensor) -> Tensor:
        even = (vectors - self.mean) * self.scale
        narrow: Tensor = self.linear(bounded(drop(even, 0.15 * self.training), pinned=True))
        return narrow


def bounded(vectors: Tensor, pinned: bool) -> Tensor:
    """Vectors clipped to the bound, perhaps with the two extremes appended: see `training.export`."""
    vectors = vectors.clamp(-_BOUND, _BOUND)
    pins = torch.tensor([-_BOUND, _BOUND], device=vectors.device).expand(vectors.shape[0], vectors.shape[1], -1)
    return torch.cat([vectors, pins], -1) if pinned else vectors


def drop(states: Tensor, chance: float) -> Tensor:
    """Dropout with one mask along the first axis, which is far cheaper to draw than a mask for every value."""
    return states * functional.dropout(torch.ones_like(states[:1]), chance) if chance else states


class Encoder(nn.Module):
    """All that runs once a sentence. `sample` holds some input vectors, which are narrowed to `width` if they are
    wider; `pinned` is set only for export."""

    def __init__(
        self, sample: Tensor, hidden: int, layers: int, tags: Mapping[str, int], dropout: float, width: int = 0
    ) -> None:
        super().__init__()
        width = width or min(sample.shape[1], 2 * hidden)
        self.narrow = Narrowing(sample, width) if width < sample.shape[1] else nn.Identity()
        self.norm, self.root = nn.LayerNorm(width), nn.Parameter(torch.randn(width))
        self.layers = nn.ModuleList(
            nn.LSTM(2 * hidden if layer else width, hidden, bidirectional=True) for layer in range(layers)
        )
        self.tags = nn.ModuleDict({f"tag_{name}": nn.Linear(2 * hidden, size) for name, size in tags.items()})
        self.heads, self.extra = ArcScorer(2 * hidden, 192), ArcScorer(2 * hidden, 96, prior=-5.0)
        self.dependent, self.governor = nn.Linear(2 * hidden, 192), nn.Linear(2 * hidden, 192)
        self.dropout, self.pinned = dropout, False

    def forward(self, vectors: Tensor) -> dict[str, Tensor]:
        """[b, n, inputs] -> the outputs that `network.scorer.Batch` describes."""
        words, chance = self.norm(self.narrow(vectors)).transpose(0, 1), self.dropout * self.training
        states = bounded(torch.cat([self.root.expand(1, words.shape[1], -1), words]), self.pinned)
        for depth, layer in enumerate(self.layers):
            output = layer(drop(states, chance))[0]
            states = states + output if depth else output
        states = drop(states, chance).transpose(0, 1)
        return {
            **{name: tag(states)[:, 1:].float().log_softmax(-1) for name, tag in self.tags.items()},
            "heads": self.heads(states).log_softmax(-1),
            "extra": self.extra(states),
            "dependent": self.dependent(states),
            "governor": self.governor(states),
            "states": states,
        }


class ParserNetwork(nn.Module):
    """The whole network. `table` holds the rows of word vectors, unless a pretrained encoder supplies those."""

    def __init__(self, encoder: Encoder, labels: int, table: Tensor | None) -> None:
        super().__init__()
        self.encoder, self.labeller = encoder, Labeller(96, max(labels, 1))
        self.table = None if table is None else nn.Parameter(table)
