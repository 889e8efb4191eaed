"""The output formats, by name. Each is imported only when it is asked for.

>>> record = Record(id="1", text="", calculus="ccg", status="empty")
>>> b"".join(write([record], format_for("trees.lambeq.jsonl.gz")))
b'null\\n'
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from importlib import import_module
from io import BytesIO
from logging import getLogger
from types import ModuleType
from typing import IO, NamedTuple

from lambent.bank import encode_record
from lambent.files import STANDARD_STREAM, FilePath
from lambent.logic.errors import LambentError
from lambent.record import Record


class Format(NamedTuple):
    """`module` writes entries, as `lambent.formats.entries` describes; for a `kind` of picture, it is the medium.

    A `semantic` format shows meanings, and so has one entry for a whole discourse.
    """

    suffix: str
    module: str
    kind: str = ""
    semantic: bool = False


FORMATS = {
    "text": Format(".txt", "text"),
    "json": Format(".jsonl", ""),
    "conllu": Format(".conllu", "conllu"),
    "auto": Format(".auto", "auto"),
    "lambeq": Format(".lambeq.jsonl", "lambeq"),
    "jigg": Format(".jigg.xml", "jigg"),
    "candc": Format(".candc.xml", "candc"),
    "prolog": Format(".pl", "prolog"),
    "prolog-tokens": Format(".tokens.json", "prolog_tokens"),
    "aethel": Format(".aethel.jsonl", "aethel"),
    "grail": Format(".grail", "grail"),
    "grail-prolog": Format(".grail.pl", "grail_prolog"),
    "xle": Format(".pl", "lfg.prolog"),
    "tptp": Format(".p", "tptp", semantic=True),
    "sbn": Format(".sbn", "sbn", semantic=True),
}
_OF_LFG = ("fstructure", "cstructure", "fragments", "meanings", "glue")
for _kind in ("proof", "gentzen", "net", "arcs", "drs", *_OF_LFG):
    _prefix, _picture = "" if _kind == "proof" else f"{_kind}-", partial(Format, kind=_kind, semantic=_kind == "drs")
    FORMATS[_kind] = _picture(".txt", "pictures.terminal")
    FORMATS[f"{_prefix}svg"] = _picture(".svg", "pictures.svg")
    FORMATS[f"{_prefix}latex"] = _picture(".tex", "pictures.latex")

_NO_FORMAT = (".png", ".jpg", ".jpeg", ".pdf")


def format_for(path: FilePath | None, chosen: str | None = None, default: str = "json") -> str:
    """The format in which to write a file: the `chosen` one, or else that of its suffix.

    Standard output gets the `default`, and any other suffix JSON. A kind of picture is drawn in the suffix's medium.

    >>> format_for("a.tex"), format_for("a.tex", "net"), format_for("a.tex", "text"), format_for("-", None, "text")
    ('latex', 'net-latex', 'text', 'text')
    """
    if path is None or path == STANDARD_STREAM:
        return chosen or default
    file = str(path).lower().removesuffix(".gz")
    if file.endswith(_NO_FORMAT):
        raise LambentError("pictures are written as SVG or LaTeX: name the file .svg or .tex", str(path))
    fitting = [name for name, format_ in FORMATS.items() if file.endswith(format_.suffix)]
    if chosen in FORMATS:
        return next((name for name in fitting if FORMATS[name].kind == chosen), chosen)
    if file.endswith(".xml") and not fitting:
        raise LambentError("two formats are XML: add --format jigg or --format candc", str(path))
    return max(fitting, key=lambda name: len(FORMATS[name].suffix), default="json")


def write(records: Iterable[Record], name: str, width: float | None = None) -> Iterator[bytes]:
    """A whole file in the format called `name`, piece by piece. Pictures are folded to `width` characters.

    What is left out is a warning of the logger `lambent`, which goes to standard error unless logging is set up.
    """
    if name not in FORMATS:
        raise LambentError(f"there is no format {name!r}, only {', '.join(FORMATS)}")
    entries, assemble = _entries(records, name, width), assembler(name)
    return assemble(BytesIO(b"".join(entries))) if assemble else entries


def frame(name: str) -> tuple[bytes, bytes]:
    """What stands before the first entry of a file, and after the last."""
    module = _module(FORMATS[name].module) if name != "json" else None
    return getattr(module, "HEADER", "").encode(), getattr(module, "FOOTER", "").encode()


def assembler(name: str) -> Callable[[IO[bytes]], Iterator[bytes]] | None:
    """What makes a file of all entries, if they cannot just follow one another: an image starts with its size."""
    format_ = FORMATS[name]
    return partial(_module(format_.module).assemble, title=format_.kind) if format_.suffix == ".svg" else None


def entry(record: Record, number: int, name: str, width: float | None = None) -> tuple[bytes, tuple[str, ...]]:
    """The entry of the sentence with this number, and the reasons why any of it is left out."""
    format_ = FORMATS[name]
    if type(record) is not Record or name == "xle" or format_.kind in _OF_LFG:
        return _module("lfg.writing").entry(record, name, format_.kind, format_.suffix, width), ()
    if name == "json":
        return encode_record(record) + b"\n", ()
    if record.sentences and name != "text" and not format_.semantic:
        if not format_.kind and name != "conllu":
            raise LambentError(f"the format {name} numbers sentences, and cannot hold a discourse")
        parts = [entry(sentence, number, name, width) for sentence in record.sentences]
        return b"".join(data for data, _ in parts), tuple(reason for _, reasons in parts for reason in reasons)
    if format_.kind:
        medium = format_.module.removeprefix("pictures.")
        if format_.semantic:
            return _module("drs").entry(record, medium, width).encode(), ()
        return _module("pictures.writers").entry(record, format_.kind, medium, width).encode(), ()
    text, reasons = _module(format_.module).entry(record, number)
    return text.encode(), reasons


def omissions(record: Record, number: int, name: str, reasons: Iterable[str]) -> list[str]:
    """What to tell the user of an entry that is not whole. A blank line needs no telling."""
    return [f"sentence {number} is left out of {name}: {reason}" for reason in reasons if record.status != "empty"]


def _entries(records: Iterable[Record], name: str, width: float | None) -> Iterator[bytes]:
    header, footer = frame(name)
    yield header
    for number, record in enumerate(records, 1):
        data, reasons = entry(record, number, name, width)
        for message in omissions(record, number, name, reasons):
            getLogger("lambent").warning(message)
        yield data
    yield footer


def _module(name: str) -> ModuleType:
    return import_module(f"lambent.formats.{name}")
