"""The training loop: seeded, and resumed from its checkpoint after any epoch with the same result."""

import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from msgspec import Struct
from torch import Tensor
from torch.nn import functional

from lambent.files import write_atomically
from lambent.training.architecture import Parser
from lambent.training.optimisers import optimisers_for
from lambent.training.pretrained import fast_precision
from lambent.training.targets import Corpus

_WORDS_A_BATCH = 600
_STEPS_AN_EPOCH, _MOST_BATCHES_A_STEP = 110, 6  # so a small bank is learnt in small steps
_TAUGHT_A_GOLD_WORD = 3  # how much of the teacher's text an epoch has, beside all of the banks


class Schedule(Struct, frozen=True):
    epochs: int = 20
    seed: int = 1
    dropout: float = 0.25
    rate: float = 4e-3


class Material(NamedTuple):
    """A corpus, and the function from places in it to word vectors."""

    corpus: Corpus
    inputs: Callable[[Tensor, Tensor | None, float], Tensor]


def fit(
    parser: Parser,
    gold: Material,
    taught: Material | None,
    dev: Material | None,
    schedule: Schedule,
    checkpoint: Path,
    device: str,
) -> dict[str, float]:
    """Train `parser`, and give its accuracies on `dev`."""
    parser.to(device)
    optimisers, done = optimisers_for(parser, _hidden_matrices(parser), schedule.rate), 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=device, weights_only=True)
        parser.load_state_dict(saved["parser"])
        for optimiser, state in zip(optimisers, saved["optimisers"], strict=True):
            optimiser.load_state_dict(state)
        print(f"resuming after epoch {(done := saved['epochs'])}", file=sys.stderr)
    for epoch in range(done, schedule.epochs):
        started = time.monotonic()
        torch.manual_seed(schedule.seed * 10_000 + epoch)
        batches = _epoch(gold, taught, epoch, schedule.seed)
        size = min(max(len(batches) // _STEPS_AN_EPOCH, 2), _MOST_BATCHES_A_STEP)
        steps = range(0, len(batches), size)
        parser.train()
        for step, start in enumerate(steps):
            progress = (epoch + (step + 0.5) / len(steps)) / schedule.epochs
            rate = schedule.rate * min(progress / 0.02, 1.0, (1 - progress) / 0.7)
            _step(parser, optimisers, batches[start : start + size], rate, schedule.dropout, device)
        with write_atomically(checkpoint) as stream:
            states = [optimiser.state_dict() for optimiser in optimisers]
            torch.save({"parser": parser.state_dict(), "optimisers": states, "epochs": epoch + 1}, stream)
        figures = "".join(f", {name} {value:.2f}" for name, value in accuracies(parser, dev, device).items())
        print(f"epoch {epoch + 1} of {schedule.epochs}: {time.monotonic() - started:.0f} s{figures}", file=sys.stderr)
    return accuracies(parser, dev, device)


def _hidden_matrices(parser: Parser) -> list[Tensor]:
    return [
        weights for name, weights in parser.encoder.named_parameters() if weights.dim() == 2 and "tags." not in name
    ]


def _epoch(gold: Material, taught: Material | None, epoch: int, seed: int) -> list[tuple[Material, np.ndarray]]:
    """Batches of all gold sentences and of the next stretch of the teacher's, shuffled."""
    random = np.random.default_rng([seed, epoch])
    batches = [(gold, rows) for rows in _batches(gold.corpus, random.permutation(len(gold.corpus.lengths)))]
    if taught:
        lengths = taught.corpus.lengths
        count = int(max(_TAUGHT_A_GOLD_WORD * gold.corpus.lengths.sum(), 200_000) / lengths.mean())
        count = min(count, len(lengths))
        stretch = (
            np.random.default_rng(seed)
            .permutation(len(lengths))
            .take(range(epoch * count, (epoch + 1) * count), mode="wrap")
        )
        batches += [(taught, rows) for rows in _batches(taught.corpus, random.permutation(stretch))]
    return [batches[place] for place in random.permutation(len(batches))]


def _batches(corpus: Corpus, rows: np.ndarray) -> Iterator[np.ndarray]:
    """Sentences of one length together, as at run time, so that there is no padding to mask."""
    rows = rows[np.argsort(corpus.lengths[rows], kind="stable")]
    for same in np.split(rows, np.flatnonzero(np.diff(corpus.lengths[rows])) + 1):
        yield from np.array_split(same, min(len(same), -(-len(same) * corpus.lengths[same[0]] // _WORDS_A_BATCH)))


def _step(
    parser: Parser,
    optimisers: Sequence[torch.optim.Optimizer],
    batches: Sequence[tuple[Material, np.ndarray]],
    rate: float,
    dropout: float,
    device: str,
) -> None:
    precision = fast_precision(device)
    places = [_places(material.corpus, rows) for material, rows in batches]
    with torch.autocast(torch.device(device).type, precision, enabled=precision != torch.float32):
        losses = [
            _loss(parser, material, where, dropout / 2, device)
            for (material, _), where in zip(batches, places, strict=True)
        ]
    (torch.stack(losses).sum() / (_WORDS_A_BATCH * len(batches))).backward()  # type: ignore[no-untyped-call]
    torch.nn.utils.clip_grad_norm_(parser.encoder.parameters(), 1.0)
    for optimiser in optimisers:
        optimiser.param_groups[0]["lr"] = rate
        optimiser.step()
        optimiser.zero_grad()


def _places(corpus: Corpus, rows: np.ndarray) -> Tensor:
    return torch.from_numpy(corpus.starts[rows][:, None] + np.arange(corpus.lengths[rows[0]]))


def _answers(corpus: Corpus, places: Tensor, device: str) -> dict[str, tuple[Tensor, Tensor]]:
    return {
        name: (torch.from_numpy(choices)[places].long().to(device), torch.from_numpy(weights)[places].to(device))
        for name, (choices, weights) in corpus.answers.items()
    }


def _scores(parser: Parser, vectors: Tensor, heads: Tensor) -> dict[str, Tensor]:
    """The encoder's outputs, and the labels of the arcs from `heads` [b, n]."""
    scores: dict[str, Tensor] = parser.encoder(vectors)
    governors = scores["governor"][torch.arange(len(heads), device=heads.device)[:, None], heads]
    return scores | {"labels": parser.labeller(scores["dependent"][:, 1:], governors)[0]}


def _loss(parser: Parser, material: Material, places: Tensor, noise: float, device: str) -> Tensor:
    """The summed cross-entropy of all decisions."""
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
def accuracies(parser: Parser, dev: Material | None, device: str) -> dict[str, float]:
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
