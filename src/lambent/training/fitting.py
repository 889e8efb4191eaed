"""Fitting the parser's network: its batches, its loss and its accuracy."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from lambent.training.architecture import ParserNetwork
from lambent.training.devices import fast_precision
from lambent.training.inputs import Inputs
from lambent.training.loop import Schedule, batches_by_length, minimise
from lambent.training.targets import Corpus

# Large batches are learnt faster, but a small bank needs small steps, and a step needs sentences of several lengths.
_STEPS_AN_EPOCH, _BATCHES_A_STEP = 110, 3
_SMALLEST_BATCH, _LARGEST_BATCH = 400, 1200
_TAUGHT_A_GOLD_WORD = 3  # how much of the teacher's text an epoch has, beside all of the banks


class Material(NamedTuple):
    """A corpus, and the function from places in it to word vectors."""

    corpus: Corpus
    inputs: Inputs


_Batch = tuple[Material, np.ndarray]  # some sentences of one length, by their rows


def fit(
    parser: ParserNetwork,
    gold: Material,
    taught: Material | None,
    dev: Material | None,
    schedule: Schedule,
    checkpoint: Path,
    device: str,
    continued: bool = False,
) -> dict[str, float]:
    """Train `parser`, and give its accuracies on `dev`."""
    parser.to(device)
    precision, size = fast_precision(device), _batch_size(gold, taught)

    def loss(batches: Sequence[_Batch]) -> Tensor:
        with torch.autocast(torch.device(device).type, precision, enabled=precision != torch.float32):
            losses = [_loss(parser, *batch, schedule.dropout / 2, device) for batch in batches]
        return torch.stack(losses).sum() / (size * len(batches))

    def steps_of(epoch: int) -> list[list[_Batch]]:
        batches = _epoch(gold, taught, epoch, schedule.seed)
        return [batches[start : start + _BATCHES_A_STEP] for start in range(0, len(batches), _BATCHES_A_STEP)]

    def report() -> str:
        return "".join(f", {name} {value:.2f}" for name, value in accuracies(parser, dev, device).items())

    if dev and continued:
        print(f"at the start{report()}", file=sys.stderr)
    minimise(parser, loss, steps_of, schedule, checkpoint, report)
    return accuracies(parser, dev, device)


def _taught_an_epoch(gold: Material, taught: Material | None) -> int:
    """So many of the teacher's words."""
    wanted = max(_TAUGHT_A_GOLD_WORD * int(gold.corpus.lengths.sum()), 200_000)
    return min(wanted, int(taught.corpus.lengths.sum())) if taught else 0


def _batch_size(gold: Material, taught: Material | None) -> int:
    words = int(gold.corpus.lengths.sum()) + _taught_an_epoch(gold, taught)
    return min(max(words // (_STEPS_AN_EPOCH * _BATCHES_A_STEP), _SMALLEST_BATCH), _LARGEST_BATCH)


def _epoch(gold: Material, taught: Material | None, epoch: int, seed: int) -> list[_Batch]:
    """Batches of all gold sentences and of the next stretch of the teacher's, shuffled."""
    random, size = np.random.default_rng([seed, epoch]), _batch_size(gold, taught)
    batches = [(gold, rows) for rows in _batches(gold.corpus, random.permutation(len(gold.corpus.lengths)), size)]
    if taught:
        lengths = taught.corpus.lengths
        count = round(_taught_an_epoch(gold, taught) / lengths.mean())
        stretch = (
            np.random.default_rng(seed)
            .permutation(len(lengths))
            .take(range(epoch * count, (epoch + 1) * count), mode="wrap")
        )
        batches += [(taught, rows) for rows in _batches(taught.corpus, random.permutation(stretch), size)]
    return [batches[place] for place in random.permutation(len(batches))]


def _batches(corpus: Corpus, rows: np.ndarray, size: int = _LARGEST_BATCH) -> Iterator[np.ndarray]:
    return batches_by_length(corpus.lengths, rows, size)


def _places(corpus: Corpus, rows: np.ndarray) -> Tensor:
    return torch.from_numpy(corpus.starts[rows][:, None] + np.arange(corpus.lengths[rows[0]]))


def _answers(corpus: Corpus, places: Tensor, device: str) -> dict[str, tuple[Tensor, Tensor]]:
    return {
        name: (torch.from_numpy(choices)[places].long().to(device), torch.from_numpy(weights)[places].to(device))
        for name, (choices, weights) in corpus.answers.items()
    }


def _scores(parser: ParserNetwork, vectors: Tensor, heads: Tensor) -> dict[str, Tensor]:
    """The encoder's outputs, and the labels of the arcs from `heads` [b, n]."""
    scores: dict[str, Tensor] = parser.encoder(vectors)
    governors = scores["governor"][torch.arange(len(heads), device=heads.device)[:, None], heads]
    return scores | {"labels": parser.labeller(scores["dependent"][:, 1:], governors)[0]}


def _loss(parser: ParserNetwork, material: Material, rows: np.ndarray, noise: float, device: str) -> Tensor:
    """The summed cross-entropy of all decisions."""
    places = _places(material.corpus, rows)
    answers = _answers(material.corpus, places, device)
    (further, chances), (labels, labelled) = answers.pop("extra"), answers.pop("extra_labels")
    scores = _scores(parser, material.inputs(places, parser.table, noise).to(device), answers["heads"][0][..., 0])
    losses = [-(scores[name].gather(-1, choices) * weights).sum() for name, (choices, weights) in answers.items()]
    wanted = torch.zeros_like(scores["extra"]).scatter_add_(-1, further, chances).clamp(max=1)
    losses.append(functional.binary_cross_entropy_with_logits(scores["extra"], wanted, reduction="sum"))
    sentence, word, _ = arcs = labelled.nonzero(as_tuple=True)
    ends = scores["dependent"][sentence, word + 1], scores["governor"][sentence, further[arcs]]
    losses.append(-(parser.labeller(*ends)[1].gather(-1, labels[arcs][:, None])[:, 0] * labelled[arcs]).sum())
    return torch.stack(losses).sum()


@torch.inference_mode()
def accuracies(parser: ParserNetwork, dev: Material | None, device: str) -> dict[str, float]:
    """The percentage of words, punctuation included, whose first choice is right; `labels` needs the right head too."""
    if dev is None:
        return {}
    parser.eval()
    right: Counter[str] = Counter()
    asked: Counter[str] = Counter()
    for rows in _batches(dev.corpus, np.arange(len(dev.corpus.lengths))):
        places = _places(dev.corpus, rows)
        answers = _answers(dev.corpus, places, device)
        scores = _scores(parser, dev.inputs(places, parser.table, 0.0).to(device), answers["heads"][0][..., 0])
        hits = {}
        for name, (choices, weights) in answers.items():
            if not name.startswith("extra"):
                hits[name] = (scores[name].argmax(-1) == choices[..., 0]) & (weights[..., 0] > 0)
                right[name] += int((hits[name] & hits["heads"] if name == "labels" else hits[name]).sum())
                asked[name] += places.numel() if name.startswith("tag_") else int(weights[..., 0].sum())
    return {name.removeprefix("tag_"): 100 * right[name] / count for name, count in asked.items() if count}
