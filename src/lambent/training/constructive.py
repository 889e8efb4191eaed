"""Training the constructive supertagger: teacher forcing on the gold units, with label smoothing."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from lambent.logic.errors import LambentError
from lambent.logic.types import Type
from lambent.record import Record
from lambent.tagging.constructive import Settings, distances
from lambent.tagging.heads import States
from lambent.tagging.polish import Unit, hole_changes, merge_digrams
from lambent.tagging.tagger import best_types
from lambent.training.decoder import HEADS, Decoder, DecoderStep
from lambent.training.frozen import drop_channels, export, stack_states
from lambent.training.loop import Schedule, batches_by_length, minimise, shuffled

_PADDING = -1


class Recipe(Schedule, frozen=True):
    """`merges` None merges every type into one unit, which makes the tagger a classifier."""

    merges: int | None = 0
    sequential: bool = False
    epochs: int = 3
    width: int = 128
    layers: int = 2
    smoothing: float = 0.1
    dropout: float = 0.2
    rate: float = 3e-3
    words_a_batch: int = 400
    seed: int = 0


class _Batch(NamedTuple):
    """Sentences of one length: their rows among the states [b, words], and their units with the targets [b, u, 5]."""

    rows: Tensor
    units: NDArray[np.int64]


def train_constructive(
    records: Sequence[Record], states: Sequence[States], recipe: Recipe, checkpoint: Path | None = None
) -> tuple[Settings, bytes]:
    """The settings and the network of a tagger, from records that have types and the states of each."""
    if recipe.width % HEADS:
        raise LambentError(f"the width must be a multiple of {HEADS}, the number of attention heads")
    torch.manual_seed(recipe.seed)
    types = [best_types(record) for record in records]
    counts = Counter(type_ for sentence in types for type_ in sentence)
    spelled = merge_digrams(counts, recipe.merges)
    units = _units([unit for type_, count in counts.items() for unit in spelled[type_] * count], recipe.merges)
    table, starts = stack_states(states)
    batches = list(_batches(_sequences(types, spelled, units, recipe.sequential), starts, recipe.words_a_batch))
    decoder = Decoder(len(units), table.shape[1], recipe.width, recipe.layers)

    def loss(batch: _Batch) -> Tensor:
        words, targets = batch.units[..., 0], torch.from_numpy(batch.units[..., 4])
        visible = np.tri(words.shape[1], dtype=bool) & (recipe.sequential | (words[:, :, None] == words[:, None]))
        inputs = drop_channels(table[batch.rows].float(), recipe.dropout), torch.from_numpy(batch.units[..., :4])
        vectors, _ = decoder(*inputs, torch.from_numpy(distances(words, words, visible)))
        real = targets != _PADDING
        scores = decoder.scores(vectors[real])
        total = torch.nn.functional.cross_entropy(
            scores, targets[real], reduction="sum", label_smoothing=recipe.smoothing
        )
        return total / recipe.words_a_batch

    minimise(decoder, loss, shuffled(batches, recipe.seed), recipe, checkpoint)
    inputs = {
        "states": torch.zeros(5, table.shape[1]),
        "units": torch.zeros(3, 4, dtype=torch.int64),
        "distances": torch.zeros(3, 9),
        "past": torch.zeros(6, 1, recipe.layers, 2 * recipe.width),
    }
    return Settings(units, recipe.sequential, recipe.smoothing), export(
        DecoderStep(decoder), inputs, ["scores", "present"]
    )


def _units(used: list[Unit], merges: int | None) -> list[Unit]:
    """The units by frequency and, unless all types are merged, every single symbol, so that any hole can be closed."""
    used = [unit for unit, _ in Counter(used).most_common()]
    singles = [] if merges is None else [(symbol,) for unit in used for symbol in unit]
    return list(dict.fromkeys(used + singles))


def _sequences(
    types: list[list[Type | None]], spelled: Mapping[Type | None, list[Unit]], units: list[Unit], sequential: bool
) -> list[NDArray[np.int64]]:
    """For each sentence, a row for each unit: its word, the unit before it, its place, the open holes, and itself."""
    numbers, start = {unit: number for number, unit in enumerate(units)}, len(units)
    rows: dict[Type | None, list[tuple[int, int, int, int]]] = {}
    for type_, sequence in spelled.items():
        rows[type_], last, holes = [], start, 1
        for place, unit in enumerate(sequence):
            rows[type_].append((last, place, holes, numbers[unit]))
            last, holes = numbers[unit], holes + sum(hole_changes(unit))
    found = [np.array([(word, *row) for word, type_ in enumerate(line) for row in rows[type_]]) for line in types]
    if sequential:
        for sequence_rows in found:
            sequence_rows[1:, 1] = sequence_rows[:-1, 4]
    return found


def _batches(sequences: list[NDArray[np.int64]], starts: list[int], size: int) -> Iterator[_Batch]:
    lengths = np.array([sequence[-1, 0] + 1 for sequence in sequences])
    for chosen in batches_by_length(lengths, np.argsort(list(map(len, sequences)), kind="stable"), size):
        units = np.zeros((len(chosen), len(sequences[chosen[-1]]), 5), np.int64)
        units[..., 4] = _PADDING
        for padded, index in zip(units, chosen, strict=True):
            padded[: len(sequences[index])] = sequences[index]
        firsts = torch.tensor([starts[index] for index in chosen])
        yield _Batch(firsts[:, None] + torch.arange(lengths[chosen[0]]), units)
