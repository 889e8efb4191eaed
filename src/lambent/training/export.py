"""A trained network as ONNX graphs with 8-bit weights, whose scores do not depend on the batch.

ONNX Runtime scales each tensor to 8 bits by the extremes of the whole batch. So the network is given *pins*: units
that nothing reads, and that in every sentence sit at the least and the greatest value that any unit can have there.
"""

import copy
import io
import logging
import tempfile
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn
from torch.nn import functional

from lambent.training.architecture import Encoder, Labeller

_SATURATED = 30.0
_LEVELS = 15  # either side of zero in a word vector, which then packs to under five bits a number


def to_onnx(module: nn.Module, inputs: Mapping[str, Tensor], outputs: Sequence[str], varying: int) -> bytes:
    """Trace a module in which the first `varying` axes of each input and output may have any length."""
    graph = io.BytesIO()
    axes = {name: {axis: f"{name}_{axis}" for axis in range(varying)} for name in (*inputs, *outputs)}
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            module.cpu().eval(),
            tuple(inputs.values()),
            graph,  # type: ignore[arg-type]
            input_names=list(inputs),
            output_names=list(outputs),
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
    return graph.getvalue()


def quantised(graph: bytes, floating: Sequence[str] = ()) -> bytes:
    """The graph with 8-bit weights, except in nodes whose name holds one of `floating`."""
    model = onnx.load_from_string(graph)
    spared = [node.name for node in model.graph.node if any(part in node.name for part in floating)]
    with tempfile.TemporaryDirectory() as folder:
        logging.disable(logging.WARNING)
        try:
            # Seven bits of range, since processors without VNNI overflow on eight.
            quantize_dynamic(
                model,
                path := Path(folder, "graph.onnx"),
                ["MatMul", "LSTM"],
                per_channel=True,
                reduce_range=True,
                nodes_to_exclude=spared,
            )
        finally:
            logging.disable(logging.NOTSET)
        return path.read_bytes()


def export_encoder(encoder: Encoder, inputs: int) -> bytes:
    pinned = _Outputs(_pinned(encoder))
    example = torch.zeros(2, 3, inputs)
    return quantised(to_onnx(pinned, {"vectors": example}, list(pinned.encoder(example)), 2), ["/form/"])


def export_labeller(labeller: Labeller) -> bytes:
    ends = {name: torch.zeros(2, labeller.first.in_features) for name in ("dependent", "governor")}
    return to_onnx(labeller, ends, ["labels", "extra"], 1)


def export_table(table: Tensor) -> bytes:
    vectors = table.detach().cpu().numpy()
    scales = np.maximum(np.abs(vectors).max(1), 1e-6) / _LEVELS
    packed = io.BytesIO()
    np.savez_compressed(packed, table=np.rint(vectors / scales[:, None]).astype(np.int8), scales=scales)
    return packed.getvalue()


class _Outputs(nn.Module):
    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        self.encoder = encoder

    def forward(self, vectors: Tensor) -> tuple[Tensor, ...]:
        return tuple(self.encoder(vectors).values())


@torch.no_grad()
def _pinned(trained: Encoder) -> Encoder:
    """The same function with two more inputs, and two more units in each direction of each layer."""
    encoder = copy.deepcopy(trained).cpu().eval()
    encoder.pinned = True
    for depth, layer in enumerate(encoder.layers):
        assert isinstance(layer, nn.LSTM)
        wider = nn.LSTM(layer.input_size + (4 if depth else 2), layer.hidden_size + 2, bidirectional=True)
        for name, weights in layer.named_parameters():
            if weights.dim() == 2:
                weights = _widened(weights, 2 if depth and "_ih_" in name else 1)  # type: ignore[assignment]
            gates = _widened(weights.transpose(0, -1), 4).transpose(0, -1).contiguous()
            if name.startswith("bias_ih"):
                # With every gate open, the cell of a pin goes up or down by 1 a word, as fast as any cell can.
                gates.view(4, -1)[:, -2:] = _SATURATED
                gates.view(4, -1)[2, -1] = -_SATURATED
            wider.get_parameter(name).copy_(gates)
        encoder.layers[depth] = wider
    scorers = [
        side for scorer in (encoder, encoder.heads, encoder.extra) for side in (scorer.dependent, scorer.governor)
    ]
    for reader in (*encoder.tags.values(), *scorers):
        reader.weight = nn.Parameter(_widened(reader.get_parameter("weight"), 2))
    return encoder


def _widened(weights: Tensor, blocks: int) -> Tensor:
    """Two zeros after each of the equal blocks of the last axis."""
    return functional.pad(torch.unflatten(weights, -1, (blocks, -1)), (0, 2)).flatten(-2)
