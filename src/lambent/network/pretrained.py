"""Word vectors from a frozen pretrained encoder: the input of the accurate models, and of every teacher.

A word's vector is the mean over its pieces of two bands of layers, a middle one and the top one.
"""

import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from lambent.extras import require
from lambent.files import explained
from lambent.logic.errors import LambentError
from lambent.network.embedding import OVERFLOW, Embedding, Window
from lambent.network.hub import cache_folder, cache_name, pinned
from lambent.network.model import session_options
from lambent.network.scorer import Floats, in_stretches

_PIECES_A_RUN = 256  # so few that the layers' outputs stay in the processor's cache
_CUDA = "CUDAExecutionProvider"


def has_cuda() -> bool:
    return _CUDA in onnxruntime.get_available_providers()


class Pretrained:
    """An encoder from the Hugging Face hub or a folder, on one thread or on a graphics card."""

    def __init__(self, encoder: str, device: str = "cpu") -> None:
        require("accurate", "huggingface_hub", "filelock", "onnx", "platformdirs", "safetensors", "tokenizers")
        if device != "cpu" and not has_cuda():
            raise LambentError(f"--device {device} needs a graphics card, and onnxruntime-gpu in place of onnxruntime")
        folder, options = _converted(pinned(encoder)), session_options()
        graph, providers = ("cpu.onnx", []) if device == "cpu" else ("cuda.onnx", [_CUDA])
        try:
            options.add_session_config_entry("session.x64quantprecision", str(int(_overflows(folder))))
            self.embedding = Embedding(folder)
            self.session = onnxruntime.InferenceSession(folder / graph, options, [*providers, "CPUExecutionProvider"])
        except Exception as error:  # the libraries that read these files share no narrower class
            raise LambentError("the prepared encoder is damaged: delete this folder", str(folder)) from error

    def __call__(self, sentences: Sequence[Sequence[str]]) -> NDArray[np.float16]:
        """[words, width] for sentences end to end. No sentence's vectors depend on the others."""
        windows = (window for words in sentences for window in self.embedding.windows(words))
        runs = in_stretches(windows, lambda window: sum(map(len, window)), _PIECES_A_RUN)
        return np.concatenate([vectors for run in runs for vectors in self._encode(run)], dtype=np.float16)

    def _encode(self, windows: Sequence[Window]) -> Iterator[Floats]:
        embedded = list(map(self.embedding, windows))
        lengths = np.array(list(map(len, embedded)), np.int64)
        (states,) = self.session.run(None, {"embedded": np.concatenate(embedded), "lengths": lengths})
        for window, rows in zip(windows, np.split(states, lengths.cumsum()[:-1]), strict=True):
            sizes = np.array(list(map(len, window)))
            means: Floats = np.add.reduceat(rows[1:-1], sizes.cumsum() - sizes)
            means /= sizes[:, None].astype(np.float32)
            yield means


def _overflows(folder: Path) -> bool:
    """Whether this processor's sums of 8-bit products overflow, as they do without VNNI.

    Unsigned weights then give the right sums, at half the speed.
    """
    session = onnxruntime.InferenceSession(folder / OVERFLOW, session_options(), ["CPUExecutionProvider"])
    (sums,) = session.run(None, {"bytes": np.full((16, 16), 255, np.uint8), "levels": np.full((16, 16), 127, np.int8)})
    return bool((sums != 16 * 255 * 127).any())


def _converted(encoder: str) -> Path:
    """The encoder's folder in the cache. The first process that needs it makes it, and any others wait."""
    folder = cache_folder() / "encoders" / cache_name(encoder)
    if folder.is_dir():
        return folder
    from filelock import FileLock

    from lambent.network.conversion import convert  # late, because `onnx` is slow to import

    with explained(folder):
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not folder.is_dir():
                (partial := Path(f"{folder}.partial")).mkdir(exist_ok=True)
                try:
                    convert(encoder, partial)
                    partial.rename(folder)
                finally:
                    shutil.rmtree(partial, ignore_errors=True)
    return folder
