"""What the heads share in training: a table of frozen states, dropout over it, and the export to ONNX."""

from collections.abc import Mapping, Sequence

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

from lambent.training.export import to_onnx

_SMALL = 1024  # a tensor with fewer numbers keeps its precision when stored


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
