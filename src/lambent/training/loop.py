"""The training loop of every network: seeded, and resumed from its checkpoint after any epoch with the same result."""

import hashlib
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch
from msgspec import Struct
from torch import Tensor, nn

from lambent.files import explained, write_atomically
from lambent.training.devices import keep_freed_memory

_Step = TypeVar("_Step")
_WARM_UP, _DECAY = 0.02, 0.7  # the shares of all steps in which the rate rises, and in which it falls to nothing


class Schedule(Struct, frozen=True):
    epochs: int = 20
    seed: int = 1
    dropout: float = 0.25
    rate: float = 4e-3


def checkpoint_for(cache: Path, *inputs: bytes) -> Path:
    """The file in `cache` for the run with these settings and data."""
    with explained(cache):
        cache.mkdir(parents=True, exist_ok=True)
    return cache / f"{hashlib.sha256(b''.join(inputs)).hexdigest()[:16]}.checkpoint"


def minimise(
    model: nn.Module,
    loss: Callable[[_Step], Tensor],
    steps_of: Callable[[int], Sequence[_Step]],
    schedule: Schedule,
    checkpoint: Path | None = None,
    report: Callable[[], str] = str,
) -> None:
    """Minimise the `loss` of the steps of each epoch. After an epoch, `report` gives figures to print."""
    optimisers = _optimisers(model)
    layers = [weights for name, weights in model.named_parameters() if name != "table"]
    for weights in model.parameters():
        weights.grad = torch.zeros_like(weights)  # so that a table's sparse gradients are added in place
    keep_freed_memory()
    done = _resume(model, optimisers, checkpoint) if checkpoint and checkpoint.exists() else 0
    for epoch in range(done, schedule.epochs):
        started, steps = time.monotonic(), steps_of(epoch)
        torch.manual_seed(schedule.seed * 10_000 + epoch)
        model.train()
        for number, step in enumerate(steps):
            loss(step).backward()  # type: ignore[no-untyped-call]
            nn.utils.clip_grad_norm_(layers, 1.0, foreach=True)
            progress = (epoch + (number + 0.5) / len(steps)) / schedule.epochs
            for optimiser in optimisers:
                optimiser.param_groups[0]["lr"] = schedule.rate * min(progress / _WARM_UP, 1, (1 - progress) / _DECAY)
                optimiser.step()
                optimiser.zero_grad(set_to_none=False)
        if checkpoint:
            with write_atomically(checkpoint) as stream:
                states = [optimiser.state_dict() for optimiser in optimisers]
                torch.save({"model": model.state_dict(), "optimisers": states, "epochs": epoch + 1}, stream)
        model.eval()
        print(f"epoch {epoch + 1} of {schedule.epochs}: {time.monotonic() - started:.0f} s{report()}", file=sys.stderr)
    model.eval()


def batches_by_length(lengths: np.ndarray, rows: np.ndarray, size: int) -> Iterator[np.ndarray]:
    """The `rows`, in batches of about `size` words and of one length, as at run time: there is no padding to mask."""
    rows = rows[np.argsort(lengths[rows], kind="stable")]
    for same in np.split(rows, np.flatnonzero(np.diff(lengths[rows])) + 1):
        yield from np.array_split(same, min(len(same), -(-len(same) * lengths[same[0]] // size)))


def shuffled(steps: Sequence[_Step], seed: int) -> Callable[[int], list[_Step]]:
    """The same steps in each epoch, in a new order."""
    return lambda epoch: [steps[place] for place in np.random.default_rng([seed, epoch]).permutation(len(steps))]


def _optimisers(model: nn.Module) -> list[torch.optim.Optimizer]:
    """Muon for the hidden matrices, where it needs fewer steps, and Adam for tables, biases and classifiers."""
    hidden = [
        weights
        for name, layer in model.named_modules()
        if isinstance(layer, nn.Linear | nn.LSTM) and not {"tags", "labeller"} & set(name.split("."))
        for weights in layer.parameters()
        if weights.dim() == 2 and min(weights.shape) > 2
    ]
    rest = [weights for weights in model.parameters() if not any(weights is matrix for matrix in hidden)]
    return [
        torch.optim.Muon(hidden, weight_decay=0.05, momentum=0.9, ns_steps=4, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=0.0, fused=True),
    ]


def _resume(model: nn.Module, optimisers: Sequence[torch.optim.Optimizer], checkpoint: Path) -> int:
    """Take up a checkpoint, and give the number of epochs that it has done."""
    saved = torch.load(checkpoint, map_location=next(model.parameters()).device, weights_only=True)
    model.load_state_dict(saved["model"])
    for optimiser, state in zip(optimisers, saved["optimisers"], strict=True):
        optimiser.load_state_dict(state)
    print(f"resuming after epoch {saved['epochs']}", file=sys.stderr)
    return int(saved["epochs"])
