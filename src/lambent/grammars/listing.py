"""Listing puts the readings of an exhaustive search into a record, and keeps `failed` apart from `undecided`."""

from collections.abc import Iterator

from lambent.limits import MAX_READINGS
from lambent.logic.errors import LimitError
from lambent.record import Reading, Record


def list_readings(record: Record, readings: Iterator[Reading], limit: int | None) -> None:
    """Fill in the readings and the status. Only a search that has run to its end can fail."""
    record.readings, record.reason = [], None
    try:
        for reading in readings:
            record.readings.append(reading)
            if len(record.readings) == limit:
                if limit == MAX_READINGS:
                    record.reason = f"the list stops at {limit:,} readings, so there may be more"
                break
    except LimitError as error:
        record.status = "proved" if record.readings else "undecided"
        record.reason = f"{error.cause}, so there may be {'more readings' if record.readings else 'a proof'}"
    else:
        record.status = "proved" if record.readings else "failed"
