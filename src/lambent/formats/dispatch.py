"""`lambent.draw` and `lambent.encode_record`, for the record of any system: an LFG analysis has writers of its own."""

from importlib import import_module
from typing import TYPE_CHECKING

from lambent.formats.registry import entry
from lambent.record import Record

if TYPE_CHECKING:
    from lambent.formats.pictures.figure import Figure


def encode_record(record: Record) -> bytes:
    """The record's JSON, without a line end."""
    return entry(record, 1, "json")[0][:-1]


def draw(record: Record, kind: str | None = None, reading: int | None = None, width: float | None = None) -> "Figure":
    """A picture of one of a record's readings, counted from 0. The default `kind` is the proof, or LFG's structures."""
    pictures = import_module(f"{__package__}.{'pictures.picture' if type(record) is Record else 'lfg'}")
    asked = {"kind": kind, "reading": reading, "width": width}
    figure: Figure = pictures.draw(record, **{name: value for name, value in asked.items() if value is not None})
    return figure
