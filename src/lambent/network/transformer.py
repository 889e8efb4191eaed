"""An encoder of BERT's kind as an ONNX graph with 8-bit weights, built from its safetensors.

The graph takes the pieces of many sentences end to end. Each piece is scaled to 8 bits by its own extreme, and
attention runs on one sentence at a time, so no sentence can change another's rounding. After a normalisation a
few of a piece's numbers dwarf the rest and would leave them no bits, so each number is first centred and scaled, and
the weights make up for that (SmoothQuant; Xiao and others, 2023).
"""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import IO, Any

import numpy as np
import onnx
import onnxruntime
from numpy.typing import NDArray

from lambent.logic.errors import LambentError
from lambent.network.embedding import OVERFLOW
from lambent.network.model import session_options

Array = NDArray[Any]
Tensors = Mapping[str, Array]
_ALIGNED = 4096  # ONNX Runtime maps a tensor into memory only from the start of a page
_MATRICES = {
    "mixed": ("attention.self.query", "attention.self.key", "attention.self.value"),
    "attended": ("attention.output.dense",),
    "raised": ("intermediate.dense",),
    "lowered": ("output.dense",),
}
_UNEVEN = ("mixed", "raised")
_NORMS = {"middle": "attention.output.LayerNorm", "output": "output.LayerNorm"}

# In these texts `$` is the layer's prefix, and `#` the name of a product with a matrix.
_LAYER = """
    {mixed}
    $sentences = SplitToSequence <axis = 0> ($mixed, lengths)
    $contexts = SequenceMap ($sentences) <body = attention (float[n, w] $sentence) => (float[n, v] $context) {{
        $one = Unsqueeze ($sentence, first)
        $queries, $keys, $values = Split <axis = 2> ($one)
        $weighted = com.microsoft.MultiHeadAttention <num_heads = {heads}> ($queries, $keys, $values)
        $context = Squeeze ($weighted, first)
    }}>
    $attended_input = ConcatFromSequence <axis = 0> ($contexts)
    {attended}
    $with_attention = Add ($attended, $mixed_input)
    $raised_input = LayerNormalization <epsilon = {epsilon:e}> ($with_attention, $middle_gain, $middle_shift)
    {raised}
    $lowered_input = com.microsoft.Gelu ($raised)
    {lowered}
    $with_feed = Add ($lowered, $raised_input)
    {output} = LayerNormalization <epsilon = {epsilon:e}> ($with_feed, $output_gain, $output_shift)
"""
_EVEN = """
    #_centred = Sub (#_input, #_centre)
    #_even = Mul (#_centred, #_evening)
"""
_ALREADY_EVEN = "#_even = Identity (#_input)"
_IN_BYTES = """
    #_sizes = Abs (#_even)
    #_extreme = ReduceMax <axes = [1]> (#_sizes)
    #_step = Div (#_extreme, levels)
    #_steps = Squeeze (#_step, second)
    #_rows = Shape (#_steps)
    #_middles = Expand (middle, #_rows)
    #_bytes = QuantizeLinear <axis = 0> (#_even, #_steps, #_middles)
    #_sums = com.microsoft.MatMulIntegerToFloat (#_bytes, #_matrix, one, #_scales, middle)
    #_product = Mul (#_sums, #_step)
    # = Add (#_product, #_bias)
"""
_IN_FLOATS = """
    #_levels = Cast <to = 1> (#_matrix)
    #_floats = Mul (#_levels, #_scales)
    #_product = MatMul (#_even, #_floats)
    # = Add (#_product, #_bias)
"""
_PRODUCTS = {"cpu": _IN_BYTES, "cuda": _IN_FLOATS}
_CONSTANTS = "int64[1] first = {0}, int64[1] second = {1}, float one = {1}, float levels = {127}, uint8 middle = {128}"
_OVERFLOW = """
    <ir_version: 9, opset_import: ["": 17]>
    overflow (uint8[16, 16] bytes, int8[16, 16] levels) => (int32[16, 16] sums) { sums = MatMulInteger (bytes, levels) }
"""


class Transformer:
    """The layers of an encoder whose `tensor`s have the names that BERT's have."""

    def __init__(self, tensor: Callable[[str], Array], heads: int, epsilon: float) -> None:
        self.tensor, self.heads, self.epsilon = tensor, heads, epsilon

    def write(self, folder: Path, bands: Sequence[range], sample: Array, progress: Callable[[], object]) -> None:
        """Write `DEVICE.onnx` for each device: from `embedded` pieces and the `lengths` of their sentences to the mean
        of each band of layers. The embedded pieces of a `sample` text show which numbers are the large ones."""
        depth, entry = bands[-1][-1], self._norm("embeddings.LayerNorm", "entry")
        start = f"l0_mixed_input = LayerNormalization <epsilon = {self.epsilon:e}> (embedded, entry_gain, entry_shift)"
        (states,) = _run(start, entry, sample, ["l0_mixed_input"])
        with (folder / "weights").open("wb") as stream:
            stored = _stored(entry, stream)
            for layer in range(depth):
                states, tensors = self._quantised_layer(layer, states)
                stored += _stored(tensors, stream)
                progress()
        means = [f"band{n} = Mean ({', '.join(f'l{layer}_mixed_input' for layer in b)})" for n, b in enumerate(bands)]
        joined = f"vectors = Concat <axis = 1> ({', '.join(f'band{n}' for n in range(len(bands)))})"
        for device, product in _PRODUCTS.items():
            nodes = [start, *(self._layer(layer, product) for layer in range(depth)), *means, joined]
            (folder / f"{device}.onnx").write_bytes(_graph("\n".join(nodes), stored, ["vectors"]))
        (folder / OVERFLOW).write_bytes(bytes(onnx.parser.parse_model(_OVERFLOW).SerializeToString()))

    def _layer(self, layer: int, product: str) -> str:
        products = {
            name: ((_EVEN if name in _UNEVEN else _ALREADY_EVEN) + product).replace("#", f"${name}")
            for name in _MATRICES
        }
        text = _LAYER.format(**products, heads=self.heads, epsilon=self.epsilon, output=f"l{layer + 1}_mixed_input")
        return text.replace("$", f"l{layer}_")

    def _norm(self, source: str, name: str) -> dict[str, Array]:
        return {f"{name}_gain": self.tensor(f"{source}.weight"), f"{name}_shift": self.tensor(f"{source}.bias")}

    def _quantised_layer(self, layer: int, states: Array) -> tuple[Array, Tensors]:
        """The exact output of a layer for the sample's `states`, and the layer's tensors in 8 bits."""
        source, prefix = f"encoder.layer.{layer}", f"l{layer}_"
        tensors: dict[str, Array] = {}
        for name, norm in _NORMS.items():
            tensors |= self._norm(f"{source}.{norm}", prefix + name)
        for name, parts in _MATRICES.items():
            matrix, bias = (
                np.concatenate([self.tensor(f"{source}.{part}.{kind}") for part in parts])
                for kind in ("weight", "bias")
            )
            tensors |= _named(prefix + name, matrix=matrix.T, scales=np.ones(1, np.float32), bias=bias)
        for name in _UNEVEN:
            tensors |= _named(prefix + name, centre=np.zeros(1, np.float32), evening=np.ones(1, np.float32))
        nodes = f"{prefix}mixed_input = Identity (embedded)" + self._layer(layer, _PRODUCTS["cuda"])
        wanted = [f"l{layer + 1}_mixed_input", *(f"{prefix}{name}_input" for name in _UNEVEN)]
        output, *inputs = _run(nodes, tensors, states, wanted)
        for name, seen in zip((prefix + name for name in _UNEVEN), inputs, strict=True):
            tensors |= _evened(name, tensors[f"{name}_matrix"], tensors[f"{name}_bias"], seen)
        for name in (prefix + name for name in _MATRICES):
            scales = np.maximum(np.abs(tensors[f"{name}_matrix"]).max(0), 1e-12) / 127
            tensors |= _named(name, matrix=np.rint(tensors[f"{name}_matrix"] / scales).astype(np.int8), scales=scales)
        return output, tensors


def _named(product: str, **tensors: Array) -> dict[str, Array]:
    return {f"{product}_{part}": tensor for part, tensor in tensors.items()}


def _evened(product: str, matrix: Array, bias: Array, seen: Array) -> dict[str, Array]:
    """The tensors that give `x @ matrix + bias` as `(x - centre) * evening @ …`, for an `x` like those `seen`."""
    # Both are rounded coarsely, so that a machine's last digits seldom change the weights that it builds.
    centre = np.round(np.median(seen, 0) * 8) / 8
    reach = np.abs(seen - centre).max(0)
    ratio = (np.abs(matrix).max(1) + 1e-6) / (np.maximum(reach, reach.mean()) + 1e-6)
    evening = np.exp2(np.round(np.log2(ratio)) / 2)
    shifted = (bias + centre.astype(np.float64) @ matrix).astype(np.float32)
    return _named(product, centre=centre, evening=evening, matrix=matrix / evening[:, None], bias=shifted)


def _stored(tensors: Tensors, stream: IO[bytes]) -> list[onnx.TensorProto]:
    """Append tensors to the file of weights, and give the references to them."""
    references = []
    for name, values in tensors.items():
        if not np.isfinite(values).all():
            raise LambentError("the encoder's weights are damaged: they give numbers that are not finite")
        stream.write(bytes(-stream.tell() % _ALIGNED))
        place = {"location": Path(stream.name).name, "offset": stream.tell(), "length": stream.write(values.tobytes())}
        references.append(
            onnx.TensorProto(
                name=name,
                data_type=onnx.helper.np_dtype_to_tensor_dtype(values.dtype),
                dims=values.shape,
                data_location=onnx.TensorProto.EXTERNAL,
                external_data=[onnx.StringStringEntryProto(key=key, value=str(value)) for key, value in place.items()],
            )
        )
    return references


def _graph(nodes: str, tensors: Sequence[onnx.TensorProto], outputs: Sequence[str]) -> bytes:
    results = ", ".join(f"float[pieces, ?] {name}" for name in outputs)
    model = onnx.parser.parse_model(
        '<ir_version: 9, opset_import: ["": 17, "com.microsoft": 1]> '
        f"encoder (float[pieces, ?] embedded, int64[sentences] lengths) => ({results}) <{_CONSTANTS}> {{ {nodes} }}"
    )
    model.graph.initializer.extend(tensors)
    return bytes(model.SerializeToString())


def _run(nodes: str, tensors: Tensors, embedded: Array, outputs: Sequence[str]) -> list[Array]:
    """The outputs of some nodes for one sentence."""
    graph = _graph(nodes, [onnx.numpy_helper.from_array(values, name) for name, values in tensors.items()], outputs)
    session = onnxruntime.InferenceSession(graph, session_options(), ["CPUExecutionProvider"])
    return list(session.run(outputs, {"embedded": embedded, "lengths": np.array([len(embedded)], np.int64)}))
