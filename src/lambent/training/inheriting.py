"""A network that starts where a stored model ended, though it may be wider or deeper and have other tags and labels.

The weights are read back from the model's ONNX graphs, which undoes `training.export` but for its rounding.
"""

from collections.abc import Sequence
from typing import NamedTuple

import onnx
import torch
from torch import Tensor

from lambent.network.model import MANIFEST, Manifest, Model
from lambent.network.scorer import ENCODER, LABELLER
from lambent.training.architecture import ParserNetwork

_PINS = 2
_GATES = [0, 2, 3, 1]  # where ONNX has PyTorch's input, forget, cell and output gates


class Inheritance(NamedTuple):
    """A stored model's weights, by the names that they have in a `ParserNetwork`."""

    manifest: Manifest
    weights: dict[str, Tensor]

    @property
    def hidden(self) -> int:
        return self.weights["encoder.layers.0.weight_hh_l0"].shape[1]

    @property
    def layers(self) -> int:
        return sum(name.endswith("weight_hh_l0") for name in self.weights)

    @property
    def width(self) -> int:
        return len(self.weights["encoder.root"])


def inheritance(model: Model) -> Inheritance:
    weights = model.load(ENCODER, _encoder_weights)
    weights |= {f"labeller.{name}": values for name, values in model.load(LABELLER, _labeller_weights).items()}
    sizes = {name: len(weights.get(f"encoder.tags.tag_{name}.bias", ())) for name in model.manifest.tags}
    model.require_fit(sizes == {name: len(values) for name, values in model.manifest.tags.items()}, ENCODER, MANIFEST)
    return Inheritance(model.manifest, weights)


def _tensors(graph: onnx.GraphProto) -> dict[str, Tensor]:
    """The graph's weights. Equal ones are stored once, and copied under their other names."""
    tensors = {stored.name: torch.tensor(onnx.numpy_helper.to_array(stored)) for stored in graph.initializer}
    copies = (node for node in graph.node if node.op_type == "Identity" and node.input[0] in tensors)
    return tensors | {node.output[0]: tensors[node.input[0]] for node in copies}


def _labeller_weights(data: bytes) -> dict[str, Tensor]:
    return _tensors(onnx.load_from_string(data).graph)


def _encoder_weights(data: bytes) -> dict[str, Tensor]:
    graph = onnx.load_from_string(data).graph
    tensors = _tensors(graph)

    def matrix(name: str) -> Tensor:
        """[..., outputs, inputs]"""
        scales = tensors[name.replace("_quantized", "_scale")] if name.endswith("_quantized") else torch.ones(1)
        return tensors[name].mT * scales[..., None]

    weights = {name: values for name, values in tensors.items() if name.startswith("encoder.")}
    for node in graph.node:
        layer = ".".join(node.name.split("/")[1:-1]).replace(".tag_", ".tags.tag_")
        if node.op_type == "DynamicQuantizeLSTM":
            weights |= _lstm_weights(layer, matrix(node.input[1]), matrix(node.input[2]), tensors[node.input[3]])
        elif node.op_type in ("MatMul", "MatMulInteger") and node.input[1] in tensors:
            blocks = 1 if layer.endswith("narrow.linear") else 2
            pinned = blocks == 2 and not layer.endswith("form")
            weights[f"{layer}.weight"] = _unpinned(matrix(node.input[1]), blocks) if pinned else matrix(node.input[1])
    return weights


def _lstm_weights(layer: str, inputs: Tensor, recurrent: Tensor, biases: Tensor) -> dict[str, Tensor]:
    weights = {}
    for side, suffix in enumerate(("l0", "l0_reverse")):
        parts = {
            "weight_ih": _unpinned(inputs[side], 1 if layer.endswith(".0") else 2),
            "weight_hh": _unpinned(recurrent[side], 1),
            **dict(zip(("bias_ih", "bias_hh"), biases[side].chunk(2), strict=True)),
        }
        for name, values in parts.items():
            weights[f"{layer}.{name}_{suffix}"] = torch.unflatten(values, 0, (4, -1))[_GATES, :-_PINS].flatten(0, 1)
    return weights


def _unpinned(weights: Tensor, blocks: int) -> Tensor:
    return torch.unflatten(weights, -1, (blocks, -1))[..., :-_PINS].flatten(-2)


@torch.no_grad()
def inherit(parser: ParserNetwork, manifest: Manifest, stored: Inheritance) -> None:
    """Give `parser` the stored model's scores: no old unit reads a new one, and a new layer adds nothing at first."""
    for name, own in parser.state_dict().items():
        part, old = name.split(".")[-2:][0], stored.weights.get(name)
        if old is None:
            if ".layers." in name:
                own.chunk(4)[2].zero_()
        elif part.startswith("tag_"):
            tag = part.removeprefix("tag_")
            _copy_values(own, old, manifest.tags[tag], stored.manifest.tags[tag])
        elif name.startswith("labeller."):
            _copy_values(own, old, manifest.labels, stored.manifest.labels)
        else:
            gates = 4 if ".layers." in name else 1
            known = torch.unflatten(own, 0, (gates, -1))[:, : len(old) // gates]
            known.copy_(_spread(old, own, 1 if "_hh_" in name else 2).view_as(known))


def _copy_values(own: Tensor, old: Tensor, values: Sequence[str], old_values: Sequence[str]) -> None:
    """A classifier's rows. A new value starts as an average one, with the bias of the least likely."""
    rows, old = {value: row for row, value in enumerate(old_values)}, _spread(old, own, 2)
    fresh = old.mean(0) if old.dim() == 2 else old.min()
    own.copy_(torch.stack([old[rows[value]] if value in rows else fresh for value in values] or [fresh]))


def _spread(old: Tensor, own: Tensor, blocks: int) -> Tensor:
    """An old matrix with as many columns as its successor has: each of its blocks is followed by zeros."""
    if old.dim() < 2 or old.shape[1] == own.shape[1]:
        return old
    added = (own.shape[1] - old.shape[1]) // blocks
    return torch.nn.functional.pad(torch.unflatten(old, 1, (blocks, -1)), (0, added)).flatten(1)
