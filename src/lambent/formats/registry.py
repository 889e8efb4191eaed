"""The output formats, by name. Each is imported only when it is asked for.

>>> record = Record(id="1", text="", calculus="ccg", status="empty")
>>> b"".join(write([record], format_for("trees.lambeq.jsonl.gz")))
b'null\\n'
"""

from collections.abc import Iterable, Iterator
from importlib import import_module
from logging import getLogger
from types import ModuleType
from typing import NamedTuple

from lambent.files import FilePath
from lambent.formats.entries import Entry
from lambent.logic.errors import LambentError
from lambent.record import Record, encode_record


class Format(NamedTuple):
    """A format for tools is a `module` as `lambent.formats.entries` describes it.

    A format for people has a `writer` there, from records to pieces of text. That of a picture also takes its `kind`
    and a width. One that is `whole` must see all records in one call.
    """

    module: str
    writer: str = ""
    kind: str = ""
    whole: bool = False


FORMATS = {
    "text": Format("text", "write_text"),
    "json": Format(""),
    **{name: Format(name) for name in ("conllu", "auto", "lambeq", "jigg", "candc", "prolog")},
    "prolog-tokens": Format("prolog_tokens"),
    **{name: Format(name) for name in ("aethel", "grail")},
}
for _kind in ("proof", "gentzen", "net", "arcs"):
    _prefix = "" if _kind == "proof" else f"{_kind}-"
    FORMATS[_kind] = Format("pictures.writers", "write_text", _kind)
    FORMATS[f"{_prefix}svg"] = Format("pictures.writers", "write_svg", _kind, whole=True)
    FORMATS[f"{_prefix}latex"] = Format("pictures.documents", "write_paragraphs", _kind)

_SUFFIXES = {
    "conllu": ".conllu",
    "auto": ".auto",
    "lambeq": ".lambeq.jsonl",
    "jigg": ".jigg.xml",
    "candc": ".candc.xml",
    "prolog": ".pl",
    "prolog-tokens": ".tokens.json",
    "aethel": ".aethel.jsonl",
    "grail": ".grail",
    "text": ".txt",
    "svg": ".svg",
    "latex": ".tex",
    "json": ".jsonl",
}


def format_for(path: FilePath) -> str:
    """The format that the name of an output file suggests."""
    name = str(path).lower().removesuffix(".gz")
    if name.endswith(".xml") and not name.endswith((_SUFFIXES["jigg"], _SUFFIXES["candc"])):
        raise LambentError("two formats are XML: add --format jigg or --format candc", str(path))
    return next((format_ for format_, suffix in _SUFFIXES.items() if name.endswith(suffix)), "json")


def suffix_of(name: str) -> str:
    return _SUFFIXES.get(name) or _SUFFIXES.get(name.rpartition("-")[2], _SUFFIXES["text"])


def write(records: Iterable[Record], name: str, width: float | None = None) -> Iterator[bytes]:
    """A whole file in the format called `name`, piece by piece. Pictures are folded to `width` characters.

    What is left out is a warning of the logger `lambent`, which goes to standard error unless logging is set up.
    """
    if name not in FORMATS:
        raise LambentError(f"there is no format {name!r}, only {', '.join(FORMATS)}")
    if FORMATS[name].whole:
        return (piece.encode() for piece in _pieces(records, FORMATS[name], width))
    return _framed(records, name, width)


def frame(name: str) -> tuple[bytes, bytes]:
    """What stands before the first entry of a file, and after the last."""
    module = _module(FORMATS[name]) if name != "json" else None
    return getattr(module, "HEADER", "").encode(), getattr(module, "FOOTER", "").encode()


def entry(record: Record, number: int, name: str, width: float | None = None) -> tuple[bytes, tuple[str, ...]]:
    """The entry of the sentence with this number, and the reasons why any of it is left out."""
    if name == "json":
        return encode_record(record) + b"\n", ()
    format_ = FORMATS[name]
    text, reasons = (
        Entry("".join(_pieces([record], format_, width))) if format_.writer else _module(format_).entry(record, number)
    )
    return text.encode(), reasons


def omissions(record: Record, number: int, name: str, reasons: Iterable[str]) -> list[str]:
    """What to tell the user of an entry that is not whole. A blank line needs no telling."""
    return [f"sentence {number} is left out of {name}: {reason}" for reason in reasons if record.status != "empty"]


def _framed(records: Iterable[Record], name: str, width: float | None) -> Iterator[bytes]:
    header, footer = frame(name)
    yield header
    for number, record in enumerate(records, 1):
        data, reasons = entry(record, number, name, width)
        for message in omissions(record, number, name, reasons):
            getLogger("lambent").warning(message)
        yield data
    yield footer


def _pieces(records: Iterable[Record], format_: Format, width: float | None) -> Iterator[str]:
    writer = getattr(_module(format_), format_.writer)
    yield from writer(records, format_.kind, width) if format_.kind else writer(records)


def _module(format_: Format) -> ModuleType:
    return import_module(f"lambent.formats.{format_.module}")
