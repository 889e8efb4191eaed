"""A model is a folder of data: a manifest, ONNX graphs, tables and a card. Nothing in it can run code."""

import io
import re
import zipfile
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray

from lambent.calculi import CALCULI
from lambent.files import FilePath, check_packing, explained, read_bytes, write_folder
from lambent.logic.errors import LambentError
from lambent.logic.types import CalculusName

if TYPE_CHECKING:
    import onnxruntime

FORMAT = 1
MANIFEST, MULTIWORD, TAGGER = "model.json", "multiword.json", "tagger.json"
NO_LANGUAGE = "und"
MULTILINGUAL = "mul"  # the code of ISO 639 for many languages
ACCURATE = "accurate"  # the folder, inside a model's, of its accurate counterpart
_LABEL, _CATEGORY = r"[\w:-]+(?:/[\w:-]*){0,2}\*?", r"[\w:-]*"
T = TypeVar("T")


class Manifest(msgspec.Struct, kw_only=True):
    """What a model is: a parser's network, or a supertagger that needs none.

    A network's `tags` list the values of each word-level classifier, and its `labels` those of the arcs.
    The classifier `pos` gives a UPOS and the treebank's tag, with a tab between; `category` the phrase that a word
    heads; `type` a supertag, or "" for none. A model with an `encoder` reads the vectors of that pretrained encoder,
    which is a folder or `NAME@REVISION` on the hub. `multiword` holds the written tokens that the treebank splits into
    several words.
    """

    format: int = FORMAT
    kind: Literal["network", "tagger"] = "network"
    calculus: CalculusName
    language: str
    scheme: str | None = None
    logic: str | None = None
    encoder: str | None = None
    tags: dict[str, list[str]] = {}
    labels: list[str] = []
    multiword: dict[str, list[str]] = {}

    def misfit(self) -> str | None:
        """Why no parser can use this network's manifest."""
        is_linear = not CALCULI[self.calculus].directional
        for name in ("pos", "category" if is_linear else "type"):
            if not self.tags.get(name):
                return f"the manifest lists no values of the classifier `{name}`"
        if is_linear and not (self.labels and self.scheme):
            return "the manifest of a linear model needs labels and a scheme"
        if is_linear:
            for names, pattern in ((self.labels, _LABEL), (self.tags["category"], _CATEGORY)):
                if wrong := [name for name in names if not re.fullmatch(pattern, name)]:
                    return f"{wrong[0][:40]!r} cannot be a label or a category"
        return None


class _Versioned(msgspec.Struct):
    format: int


class _Header(_Versioned):
    calculus: CalculusName
    language: str | None = None


class _Wrapped(msgspec.Struct):
    """A tagger's or a head's table as lambent 0.2 stored it. A tagger's header stood for a manifest."""

    header: _Header
    content: msgspec.Raw


def _unwrapped(data: bytes) -> bytes | msgspec.Raw:
    return msgspec.json.decode(data, type=_Wrapped).content if data.startswith(b'{"header":') else data


def is_model(folder: Path) -> bool:
    return (folder / MANIFEST).is_file() or (folder / TAGGER).is_file()


def save_model(folder: FilePath, calculus: CalculusName, files: Mapping[str, object]) -> None:
    """Add files to a model's folder, all or none. What is not bytes is a table, and is stored as JSON."""
    encode = msgspec.json.Encoder(enc_hook=CALCULI[calculus].show_type).encode
    write_folder(
        Path(folder), {name: data if isinstance(data, bytes) else encode(data) for name, data in files.items()}
    )


def session_options() -> "onnxruntime.SessionOptions":
    """A graph runs on one thread: work is spread over processes."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4
    options.enable_mem_pattern = False  # it would keep a plan for every shape of batch
    return options


class Model:
    """An open model folder. Each reader names the file if it is missing or damaged.

    A model of many languages is opened for one `language`, and may have a folder with that one's lemmas and splits.
    """

    def __init__(self, folder: FilePath, language: str | None = None) -> None:
        self.folder = Path(folder)
        if not is_model(self.folder):
            raise LambentError(f"expected a model folder, with a {MANIFEST} in it", str(folder))
        self.manifest = self._manifest()
        if self.manifest.kind == "network" and (misfit := self.manifest.misfit()):
            raise LambentError(misfit, str(self.folder / MANIFEST))
        if language and self.manifest.language == MULTILINGUAL:
            self.manifest.language = language
            if (name := self.spoken(MULTIWORD)) != MULTIWORD:
                self.manifest.multiword = self.table(name, dict[str, list[str]])

    def _manifest(self) -> Manifest:
        if self.has(MANIFEST):
            self._check_format(self.table(MANIFEST, _Versioned), MANIFEST)
            return self.table(MANIFEST, Manifest)
        header = self.load(TAGGER, partial(msgspec.json.decode, type=_Wrapped)).header
        self._check_format(header, TAGGER)
        return Manifest(kind="tagger", calculus=header.calculus, language=header.language or NO_LANGUAGE)

    def _check_format(self, stored: _Versioned, name: str) -> None:
        if stored.format != FORMAT:
            cause = f"the model has format {stored.format}, and this lambent reads format {FORMAT}"
            raise LambentError(cause, str(self.folder / name))

    def has(self, name: str) -> bool:
        return (self.folder / name).is_file()

    def spoken(self, name: str) -> str:
        """The name of a table, in the language's own folder if it is there."""
        own = f"{self.manifest.language}/{name}"
        return own if self.has(own) else name

    def require_fit(self, fits: bool, one: str, other: str) -> None:
        """Refuse a folder in which two files are whole, but not of the same model."""
        if not fits:
            raise LambentError(f"{one} does not fit {other}: they are not of the same model", str(self.folder))

    def table(self, name: str, shape: type[T]) -> T:
        """A file of JSON, in which a type is written in the notation of the model's calculus."""
        decoder = msgspec.json.Decoder(shape, dec_hook=lambda _, text: CALCULI[self.manifest.calculus].read_type(text))
        return self.load(name, lambda data: decoder.decode(_unwrapped(data)))

    def arrays(self, name: str) -> dict[str, NDArray[Any]]:
        def decode(data: bytes) -> dict[str, NDArray[Any]]:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                check_packing(len(data), sum(member.file_size for member in archive.infolist()), name)
            return dict(np.load(io.BytesIO(data), allow_pickle=False))

        return self.load(name, decode)

    def session(self, name: str) -> "onnxruntime.InferenceSession":
        import onnxruntime

        options = session_options()
        return self.load(name, lambda data: onnxruntime.InferenceSession(data, options, ["CPUExecutionProvider"]))

    def load(self, name: str, decode: Callable[[bytes], T]) -> T:
        path = self.folder / name
        with explained(path):  # a tagger for a large bank may pass the limit that guards packed files
            data = read_bytes(path) if path.suffix == ".gz" else path.read_bytes()
        try:
            return decode(data)
        except Exception as error:  # the libraries that read these files share no narrower class
            detail = f": {error}" if isinstance(error, msgspec.ValidationError) else ""
            raise LambentError(f"the file is cut short, damaged or not part of a model{detail}", str(path)) from error
