"""Listing puts the readings of an exhaustive search into a record, and keeps `failed` apart from `undecided`."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from lambent.calculi import Calculus
from lambent.certify import certify, claim_of
from lambent.limits import MAX_READINGS
from lambent.logic.errors import LimitError
from lambent.logic.structures import Group
from lambent.record import Reading, Record

_COUNTED = re.compile(r"^the first [\d,]+ (?=of )")


def list_readings(
    record: Record, readings: Iterator[Reading], calculus: Calculus, limit: int | None, antecedent: Group | None = None
) -> None:
    """Fill in the readings and the status. Only a search that has run to its end can fail."""
    record.readings = []
    try:
        certify(record, map(claim_of, readings), calculus, limit, id, antecedent)
    except LimitError as error:
        record.status = record.status if record.readings else "undecided"
        record.reason = f"{error.cause}, so there may be {'more readings' if record.readings else 'a proof'}"
    if len(record.readings) == limit == MAX_READINGS:
        record.reason = _of_how_many(readings)


def first_readings(record: Record, limit: int) -> Record:
    """A record that was listed in full, cut to its first readings. Its reason says how many there are."""
    if len(record.readings) <= limit:
        return record
    first, reason = f"the first {limit:,} ", record.reason or ""
    if _COUNTED.match(reason):
        reason = _COUNTED.sub(first, reason)
    else:
        reason = f"{first}of {len(record.readings):,} readings" + f"; {reason}" * bool(reason)
    return replace(record, readings=record.readings[:limit], reason=reason)


def _of_how_many(rest: Iterator[Reading]) -> str | None:
    total, about = MAX_READINGS, ""
    try:
        for _ in rest:
            total += 1
    except LimitError:
        about = "at least "
    return f"the first {MAX_READINGS:,} of {about}{total:,} readings" if about or total > MAX_READINGS else None
