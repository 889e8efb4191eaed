"""A head is a small network over a frozen encoder. It is stored as NAME.onnx, with its settings in NAME.json."""

from collections.abc import Callable, Sequence
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from lambent.files import FilePath
from lambent.logic.errors import LambentError
from lambent.network.model import Model, save_model
from lambent.network.scorer import Network

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

States = NDArray[np.floating]
Encoder = Callable[[Sequence[str]], States]
"""A frozen encoder: from the tokens of a sentence to their states, [tokens, width]."""

PROBE = ("lambent", "1", ".")
_Settings = TypeVar("_Settings")


class Head(Struct, Generic[_Settings]):
    """`digest` ties the settings to their network, and `probe`, the states of a fixed input, to their encoder."""

    digest: str
    probe: list[float]
    settings: _Settings


def has_head(folder: FilePath, name: str) -> bool:
    return (Path(folder) / f"{name}.json").exists()


def save_head(folder: FilePath, name: str, settings: object, network: bytes, encode: Encoder) -> None:
    head = Head(sha256(network).hexdigest(), _probe(encode).round(2).tolist(), settings)
    save_model(folder, Model(folder).manifest.calculus, {f"{name}.json": head, f"{name}.onnx": network})


def read_head(folder: FilePath, name: str, schema: Any) -> tuple[Head[Any], bytes]:
    """A head whose settings are an instance of `schema`, and the ONNX of its network."""
    model = Model(folder)
    head, network = model.table(f"{name}.json", Head[schema]), model.load(f"{name}.onnx", bytes)
    if sha256(network).hexdigest() != head.digest:
        raise LambentError(f"the file is damaged, or does not belong with {name}.json", f"{model.folder / name}.onnx")
    return head, network


def load_head(folder: FilePath, name: str, schema: Any, encode: Encoder) -> tuple[Any, "InferenceSession"]:
    """The settings and the running network of a head, which must have been trained over this encoder."""
    head, path = read_head(folder, name, schema)[0], Path(folder) / f"{name}.onnx"
    now, then = _probe(encode), np.array(head.probe)
    # Machines round differently, so the same encoder gives close states and not equal ones.
    if now.shape != then.shape or np.linalg.norm(now - then) > 0.3 * np.linalg.norm(then):
        raise LambentError("this was trained over another encoder: train it again with `lambent train`", str(path))
    return head.settings, Model(folder).session(path.name)


def encoder_of(network: Network) -> Encoder:
    return lambda words: next(network.batches([words])).states[0]


def _probe(encode: Encoder) -> NDArray[np.float64]:
    return encode(PROBE)[:, ::4].ravel().astype(np.float64)
