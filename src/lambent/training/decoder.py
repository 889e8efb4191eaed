"""The Transformer decoder of the constructive supertagger.

Each position predicts the next unit of a word's type, from the unit before it and that word's state. It attends to
earlier units and to the whole sentence, and each attention head prefers near words to its own degree.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

HEADS = 4
_PLACES, _HOLES = 24, 8  # larger numbers share an embedding


class Decoder(nn.Module):
    """Its output layer is the transpose of its embedding, followed by a sigsoftmax. Unit `units` starts a type."""

    def __init__(self, units: int, state_width: int, width: int, layers: int) -> None:
        super().__init__()
        self.project = nn.Sequential(nn.Linear(state_width, width), nn.LayerNorm(width))
        self.unit, self.place, self.holes = (nn.Embedding(size, width) for size in (units + 1, _PLACES, _HOLES))
        for table in self.unit, self.place, self.holes:
            nn.init.normal_(table.weight, std=0.3)
        self.layers = nn.ModuleList(_Layer(width) for _ in range(layers))
        self.norm, self.bias = nn.LayerNorm(width), nn.Parameter(torch.zeros(units))
        self.scale = 3 / width**0.5

    def forward(
        self, states: Tensor, units: Tensor, distances: Tensor, past: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        """The vector [b, u, width] of each position, and the keys and values [layers, b, u, 2·width] to add to `past`.

        `states` is [b, words, state width]. `units` is [b, u, 4]: a position's word, the unit before it, its place in
        the type, and the open holes. `distances` is [b, u, past + u].
        """
        words, last, place, holes = units.unbind(-1)
        memory = self.project(states)
        slopes = torch.tensor([4.0**-head for head in range(HEADS)])[:, None, None]
        to_words = -slopes * (words[:, None, :, None] - torch.arange(states.shape[1])).abs()
        to_units = -slopes * distances[:, None]
        vectors = memory.gather(1, words[..., None].expand(-1, -1, memory.shape[2])) + self.unit(last)
        vectors = vectors + self.place(place.clamp(max=_PLACES - 1)) + self.holes(holes.clamp(max=_HOLES - 1))
        present = []
        for index, layer in enumerate(self.layers):
            vectors, new = layer(vectors, memory, to_units, to_words, None if past is None else past[index])
            present.append(new)
        return self.norm(vectors), torch.stack(present)

    def scores(self, vectors: Tensor) -> Tensor:
        """The log probability of each unit."""
        logits = functional.linear(vectors * self.scale, self.unit.weight[:-1], self.bias).float()
        return (logits + logits.sigmoid().clamp(min=1e-20).log()).log_softmax(-1)


class _Layer(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.norms = nn.ModuleList(nn.LayerNorm(width) for _ in range(3))
        self.to_units, self.to_words = _Attention(width), _Attention(width)
        self.feed_forward = nn.Sequential(nn.Linear(width, 2 * width), nn.GELU(), nn.Linear(2 * width, width))

    def forward(
        self, vectors: Tensor, memory: Tensor, to_units: Tensor, to_words: Tensor, past: Tensor | None
    ) -> tuple[Tensor, Tensor]:
        normed = self.norms[0](vectors)
        new = self.to_units.keys_and_values(normed)
        vectors = vectors + self.to_units(normed, new if past is None else torch.cat([past, new], 1), to_units)
        vectors = vectors + self.to_words(self.norms[1](vectors), self.to_words.keys_and_values(memory), to_words)
        return vectors + self.feed_forward(self.norms[2](vectors)), new


class _Attention(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.width = width
        self.queries, self.keys_and_values, self.output = (nn.Linear(width, n * width) for n in (1, 2, 1))

    def forward(self, vectors: Tensor, keys_and_values: Tensor, bias: Tensor) -> Tensor:
        inputs = self.queries(vectors), keys_and_values[..., : self.width], keys_and_values[..., self.width :]
        queries, keys, values = (
            part.reshape(part.shape[0], -1, HEADS, self.width // HEADS).transpose(1, 2) for part in inputs
        )
        mixed = functional.scaled_dot_product_attention(queries, keys, values, bias)
        output: Tensor = self.output(mixed.transpose(1, 2).reshape(vectors.shape))
        return output


class DecoderStep(nn.Module):
    """The decoder as the tagger calls it: one sentence, and scores for output."""

    def __init__(self, decoder: Decoder) -> None:
        super().__init__()
        self.decoder = decoder

    def forward(self, states: Tensor, units: Tensor, distances: Tensor, past: Tensor) -> tuple[Tensor, Tensor]:
        vectors, present = self.decoder(states[None], units[None], distances[None], past.permute(2, 1, 0, 3))
        return self.decoder.scores(vectors[0]), present.permute(2, 1, 0, 3)
