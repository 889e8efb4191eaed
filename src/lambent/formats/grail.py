"""Supertags as GrailLight reads them: one sentence a line, and an empty line for one that has no tags."""

from lambent.corpora.french.supertags import show_line
from lambent.formats.entries import Entry, no_reading
from lambent.logic.errors import LambentError
from lambent.record import Record


def entry(record: Record, number: int) -> Entry:
    try:
        line = show_line(record)
    except LambentError as error:
        return Entry("\n", (error.cause,))
    return Entry(f"{line}\n", () if line else (no_reading(record).reason,))
