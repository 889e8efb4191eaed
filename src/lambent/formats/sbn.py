"""Meanings in the notation of the Parallel Meaning Bank, one well-formed line for each record."""

from lambent.formats.entries import Entry, Omitted, entry_of, no_reading
from lambent.record import Record
from lambent.sbn.texts import has_meaning, sequence_of


def entry(record: Record, _: int) -> Entry:
    lacking = [sentence for sentence in record.sentences or [record] if not has_meaning(sentence)]
    return entry_of(f"{sequence_of(record)}\n", map(_omitted, lacking))


def _omitted(sentence: Record) -> Omitted:
    cause = (
        (sentence.reason or "it has no meaning: add --meanings") if sentence.readings else no_reading(sentence).reason
    )
    return Omitted(f"{cause}; its line has only the concepts of its words")
