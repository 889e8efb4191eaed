"""An entry is what one sentence becomes in a format. Every sentence has one, so nothing shifts.

A module that writes a format has `entry(record, number)`, where `number` counts the sentences from 1, and it may
have a `HEADER` and a `FOOTER`.

>>> record = Record(id="7", text="", calculus="ccg", status="refused", reason="it is too long")
>>> spell_readings(record, str)
[Omitted(reason='refused: it is too long')]
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from lambent.formats.characters import one_line
from lambent.logic.errors import LambentError
from lambent.record import Reading, Record

Spelling = TypeVar("Spelling")


class Omitted(NamedTuple):
    """Stands where a format has its empty entry."""

    reason: str


class Entry(NamedTuple):
    """`reasons` says why a reading, or the whole sentence, is not in `text`."""

    text: str
    reasons: tuple[str, ...] = ()


def spell_readings(record: Record, spell: Callable[[Reading], Spelling]) -> list[Spelling | Omitted]:
    """What `spell` makes of each reading, or the reason that it raises. The list is never empty."""
    spelt: list[Spelling | Omitted] = []
    for reading in record.readings:
        try:
            spelt.append(spell(reading))
        except LambentError as error:
            spelt.append(Omitted(error.cause))
    return spelt or [no_reading(record)]


def no_reading(record: Record) -> Omitted:
    return Omitted(one_line(f"{record.status}: {record.reason or 'the sentence has no proof'}"))


def entry_of(text: str, spelt: Iterable[object]) -> Entry:
    return Entry(text, tuple(dict.fromkeys(part.reason for part in spelt if isinstance(part, Omitted))))
