"""Supertags as GrailLight reads them: one sentence a line, and an empty line for one that has no tags."""

from collections.abc import Iterable, Iterator

from lambent.corpora.french.supertags import show_line
from lambent.record import Record


def write_grail(records: Iterable[Record]) -> Iterator[str]:
    return (f"{show_line(record)}\n" for record in records)
