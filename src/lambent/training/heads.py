"""What the heads share in training: a seeded loop over batches of frozen states, and the export to ONNX."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn
from tqdm import tqdm

from lambent.training.export import to_onnx
from lambent.training.optimisers import optimisers_for

_Batch = TypeVar("_Batch")
_WARM_UP = 0.05  # of the steps
_SMALL = 1024  # a tensor with fewer numbers keeps its precision when stored


def fit(
    model: nn.Module, batches: Sequence[_Batch], loss: Callable[[_Batch], Tensor], epochs: float, rate: float, seed: int
) -> None:
    """Minimise `loss`. The rate rises linearly, and falls linearly to nothing at the last step."""
    steps, random = max(1, round(epochs * len(batches))), np.random.default_rng(seed)
    order = np.concatenate([random.permutation(len(batches)) for _ in range(steps // len(batches) + 1)])[:steps]
    optimisers = _optimisers(model, rate)
    model.train()
    for step, index in enumerate(tqdm(order.tolist(), "training", disable=None)):
        loss(batches[index]).backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(model.parameters(), 1.0, foreach=True)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate * min((step + 1) / (_WARM_UP * steps), 1 - step / steps)
            optimiser.step()
            optimiser.zero_grad()
    model.eval()


def _optimisers(model: nn.Module, rate: float) -> list[torch.optim.Optimizer]:
    """Muon for the hidden matrices, and Adam for embeddings, biases and the narrow output layer."""
    layers = [part for part in model.modules() if isinstance(part, nn.Linear | nn.LSTM)]
    hidden = [weights for layer in layers for weights in layer.parameters() if min(weights.shape) > 2 == weights.dim()]
    return optimisers_for(model, hidden, rate)


def stack_states(states: Sequence[np.ndarray]) -> tuple[Tensor, list[int]]:
    """All sentences' states under one row of zeros, which stands for no word, and the first row of each sentence."""
    rows = np.concatenate([np.zeros_like(states[0][:1]), *states], dtype=np.float16)
    return torch.from_numpy(rows), np.cumsum([1, *map(len, states[:-1])]).tolist()


def drop_channels(states: Tensor, rate: float) -> Tensor:
    """Dropout over [batch, words, width] with one mask for all words, which is far cheaper to draw."""
    return states * nn.functional.dropout(states.new_ones(len(states), 1, states.shape[2]), rate)


def export(model: nn.Module, inputs: Mapping[str, Tensor], outputs: Sequence[str]) -> bytes:
    """The ONNX of a module, from examples of inputs whose first two axes vary. A weight is stored in 16 bits."""
    network = onnx.load_from_string(to_onnx(model, inputs, outputs, 2))
    for weight in network.graph.initializer:
        if (values := numpy_helper.to_array(weight)).dtype == np.float32 and values.size >= _SMALL:
            cast = onnx.helper.make_node("Cast", [f"{weight.name}/16"], [weight.name], to=onnx.TensorProto.FLOAT)
            network.graph.node.insert(0, cast)
            weight.CopyFrom(numpy_helper.from_array(values.astype(np.float16), cast.input[0]))
    return bytes(network.SerializeToString())
