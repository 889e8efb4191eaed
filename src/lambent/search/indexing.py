"""An index is an SQLite database that lists, for each value of each field, the words or sentences that have it.

Words are numbered through the whole bank. Only a record's first reading counts.
"""

import json
import sqlite3
import zlib
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import partial
from typing import Any

import numpy as np

from lambent.bank import decode_record
from lambent.logic.errors import located
from lambent.logic.notation import show_type
from lambent.logic.proofs import steps
from lambent.logic.terms import App, Lam, subterms
from lambent.logic.types import CalculusName, Type, order
from lambent.record import Reading, Record
from lambent.search.patterns import TypeTable
from lambent.search.query import FIELDS, Field, key_of
from lambent.text.cleaning import clean_words

APPLICATION = int.from_bytes(b"lamb")  # tells an index from other databases
VERSION = 2
NUMBER = np.dtype("<u4")

_SCHEMA = f"""
PRAGMA journal_mode = OFF;
PRAGMA page_size = 16384;
PRAGMA application_id = {APPLICATION};
PRAGMA user_version = {VERSION};
CREATE TABLE bank (stamp TEXT, calculus TEXT, lengths BLOB, types TEXT);
CREATE TABLE records (number INTEGER PRIMARY KEY, packed BLOB);
CREATE TABLE postings (field TEXT, key, shown TEXT, places BLOB);
CREATE INDEX lookup ON postings (field, key);
"""


def fill_index(database: sqlite3.Connection, lines: Iterable[str], name: str, stamp: str) -> None:
    """Index the lines of the bank `name` in an empty database. `stamp` tells later whether the bank has changed."""
    postings = _Postings()

    def packed_records() -> Iterator[tuple[int, bytes]]:
        for number, line in enumerate(lines, 1):
            if line.strip():
                with located(name, number):
                    postings.add(decode_record(line), line)
                yield len(postings.lengths) - 1, zlib.compress(line.encode(), 1)

    database.executescript(_SCHEMA)
    with database:
        database.executemany("INSERT INTO records VALUES (?, ?)", packed_records())
        calculus: CalculusName = postings.calculi.most_common(1)[0][0] if postings.calculi else "linear"
        table = TypeTable()
        database.executemany("INSERT INTO postings VALUES (?, ?, ?, ?)", postings.rows(calculus, table))
        summary = stamp, calculus, _packed(postings.lengths), json.dumps(table.nodes)
        database.execute("INSERT INTO bank VALUES (?, ?, ?, ?)", summary)


def types_of(record: Record) -> list[Type | None]:
    """The types that are searched: those of the first reading, or else the best supertags."""
    if record.readings:
        return record.readings[0].types
    return [token.supertags[0][0] if token.supertags else None for token in record.tokens]


class _Postings:
    def __init__(self) -> None:
        empty: Callable[[], array[int]] = partial(array, "I")
        self.places: dict[Field, dict[Any, array[int]]] = {field: defaultdict(empty) for field in FIELDS}
        self.lengths: list[int] = []
        self.calculi: Counter[CalculusName] = Counter()
        self.words = 0

    def add(self, record: Record, line: str) -> None:
        tokens, first = record.tokens, self.words
        self.add_words("word", clean_words(token.form for token in tokens))
        self.add_words("lemma", (token.lemma for token in tokens))
        self.add_words("pos", (token.pos for token in tokens))
        self.add_words("type", types_of(record))
        facts: list[tuple[Field, Hashable]] = [("length", len(tokens)), ("status", record.status), ("id", record.id)]
        if record.readings:
            reading = record.readings[0]
            for label, dependent in {arc[1:] for arc in reading.dependencies}:
                self.places["label"][label].append(first + dependent)
            facts.append(("goal", reading.goal))
            if reading.confidence is not None:
                facts.append(("confidence", reading.confidence))
            facts += (("rule", rule) for rule in _rules(reading, line))
        for field, value in facts:
            self.places[field][value].append(len(self.lengths))
        self.lengths.append(len(tokens))
        self.calculi[record.calculus] += 1
        self.words += len(tokens)

    def add_words(self, field: Field, values: Iterable[Hashable]) -> None:
        places = self.places[field]
        for word, value in enumerate(values, self.words):
            if value is not None:
                places[value].append(word)

    def rows(self, calculus: CalculusName, table: TypeTable) -> Iterator[tuple[Field, str | float, str, bytes]]:
        for type_, places in self.places["type"].items():
            self.places["order"][order(type_)] += places
        for field, values in self.places.items():
            for value, places in values.items():
                if isinstance(value, Type):
                    yield field, table.number(value), show_type(value, calculus), _packed(places)
                else:
                    yield field, key_of(value) if isinstance(value, str) else value, str(value), _packed(places)


def _packed(numbers: "list[int] | array[int]") -> bytes:
    return np.asarray(numbers, NUMBER).tobytes()


def _rules(reading: Reading, line: str) -> set[str]:
    """The rules that a proof uses; a postulate or non-logical rule counts under its own name too."""
    if reading.derivation:
        return {name for step in steps(reading.derivation) if step.premises for name in (step.rule, step.name) if name}
    # Most terms have no abstraction, and looking at the line is much faster than walking the whole term.
    kinds = (("->E", App), ("->I", Lam)) if '"lam"' in line else (("->E", App),)
    return {rule for rule, kind in kinds if any(type(part) is kind for part in subterms(reading.term))}
