"""A model is a folder of data: a manifest, ONNX graphs, tables and a card. Nothing in it can run code."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray

from lambent.files import FilePath, explained
from lambent.logic.errors import LambentError
from lambent.logic.notation import Calculus

if TYPE_CHECKING:
    import onnxruntime

FORMAT = 1
MANIFEST = "model.json"
ACCURATE = "accurate"  # the folder, inside a model's, of its accurate counterpart
DEFAULT_ENCODER = "FacebookAI/xlm-roberta-large"
BUNDLED = Path(__file__).parent.parent / "models"
T = TypeVar("T")


class Manifest(msgspec.Struct, kw_only=True):
    """`tags` lists the values of each word-level classifier, and `labels` those of the arcs.

    The classifier `pos` gives a UPOS and the treebank's tag, with a tab between; `category` the phrase that a word
    heads; `type` a supertag, or "" for none. A model with an `encoder` reads the vectors of that pretrained encoder.
    `multiword` holds the written tokens that the treebank splits into several words.
    """

    format: int = FORMAT
    calculus: Calculus
    language: str
    scheme: str | None = None
    logic: str | None = None
    encoder: str | None = None
    tags: dict[str, list[str]]
    labels: list[str]
    multiword: dict[str, list[str]] = {}


class _Versioned(msgspec.Struct):
    format: int


def bundled_languages() -> list[str]:
    return sorted(path.parent.name for path in BUNDLED.glob(f"*/{MANIFEST}"))


class Model:
    """An open model folder. Each reader names the file if it is missing or damaged."""

    def __init__(self, folder: FilePath) -> None:
        self.folder = Path(folder)
        if not (self.folder / MANIFEST).is_file():
            raise LambentError(f"expected a model folder, with a {MANIFEST} in it", str(folder))
        if (found := self.table(MANIFEST, _Versioned).format) != FORMAT:
            raise LambentError(f"the model has format {found}, and this lambent reads format {FORMAT}", str(folder))
        self.manifest = self.table(MANIFEST, Manifest)

    def table(self, name: str, shape: type[T]) -> T:
        return self.load(name, lambda data: msgspec.json.decode(data, type=shape))

    def arrays(self, name: str) -> dict[str, NDArray[Any]]:
        return self.load(name, lambda data: dict(np.load(io.BytesIO(data), allow_pickle=False)))

    def session(self, name: str) -> "onnxruntime.InferenceSession":
        """An ONNX graph on one thread: work is spread over processes."""
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 4
        return self.load(name, lambda data: onnxruntime.InferenceSession(data, options, ["CPUExecutionProvider"]))

    def load(self, name: str, decode: Callable[[bytes], T]) -> T:
        path = self.folder / name
        with explained(path):
            data = path.read_bytes()
        try:
            return decode(data)
        except Exception as error:  # the libraries that read these files share no narrower class
            raise LambentError("the file is cut short, damaged or not part of a model", str(path)) from error
