"""The output formats, by name. Each is imported only when it is asked for."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import PurePath
from typing import NamedTuple

from lambent.files import FilePath
from lambent.record import Record, encode_record


class Format(NamedTuple):
    """`writer` names a function from records, and then `arguments`, to pieces of text.

    A format that is `whole` has a beginning and an end, so its writer must see all records in one call.
    """

    writer: str
    whole: bool = False
    arguments: tuple[object, ...] = ()


FORMATS = {
    "text": Format("text.write_text"),
    "json": Format(""),
    "auto": Format("auto.write_auto"),
}
for _kind in ("proof", "gentzen", "net", "arcs"):
    _prefix = "" if _kind == "proof" else f"{_kind}-"
    FORMATS[_kind] = Format("pictures.writers.write_text", False, (_kind,))
    FORMATS[f"{_prefix}svg"] = Format("pictures.writers.write_svg", True, (_kind,))
    FORMATS[f"{_prefix}latex"] = Format("pictures.writers.write_latex", True, (_kind,))
_BY_SUFFIX = {".txt": "text", ".svg": "svg", ".tex": "latex", ".auto": "auto"}


def format_for(path: FilePath) -> str:
    """The format that the name of an output file suggests."""
    return _BY_SUFFIX.get(PurePath(str(path).lower().removesuffix(".gz")).suffix, "json")


def write(records: Iterable[Record], name: str) -> Iterator[bytes]:
    """The records in the format called `name`, piece by piece."""
    if name == "json":
        return (encode_record(record) + b"\n" for record in records)
    module, _, function = FORMATS[name].writer.rpartition(".")
    writer = getattr(import_module(f"lambent.formats.{module}"), function)
    return (piece.encode() for piece in writer(records, *FORMATS[name].arguments))
