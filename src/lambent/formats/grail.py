"""Supertags as GrailLight reads them: one sentence a line, and an empty line for one that has no tags."""

from msgspec.structs import replace

from lambent.corpora.french.supertags import show_line
from lambent.formats.entries import Entry, no_reading
from lambent.logic.errors import LambentError
from lambent.record import Record
from lambent.text.cleaning import clean_word


def entry(record: Record, number: int) -> Entry:
    try:
        tokens = [replace(token, form=clean_word(token.form)) for token in record.tokens]
        line = show_line(replace(record, tokens=tokens))
    except LambentError as error:
        return Entry("\n", (error.cause,))
    return Entry(f"{line}\n", () if line else (no_reading(record).reason,))
