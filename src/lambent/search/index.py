"""The index of a bank, kept in a file beside it and made again whenever the bank has changed."""

import hashlib
import json
import os
import sqlite3
import stat
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from lambent.bank import decode_record
from lambent.files import STANDARD_STREAM, FilePath, explained, name_of, read_lines, write_atomically
from lambent.logic.errors import LambentError
from lambent.logic.types import CalculusName, Type
from lambent.record import Record
from lambent.search.indexing import APPLICATION, NUMBER, VERSION, fill_index
from lambent.search.patterns import Node, instances, misfit
from lambent.search.query import Between, Condition, Field, Fits, Glob

Numbers = NDArray[np.integer[Any]]
Progress = Callable[[Iterable[str]], Iterable[str]]


class Index:
    """Sentences are numbered from 0 in the order of the bank, and so are words; `starts` has each one's first."""

    def __init__(self, database: sqlite3.Connection, name: str) -> None:
        self._database, self.name = database, name
        self.calculus: CalculusName
        with self.reading():
            ((self.calculus, lengths),) = database.execute("SELECT calculus, lengths FROM bank")
            self.lengths = np.frombuffer(lengths, NUMBER).astype(np.intp)
        self.starts = np.cumsum(self.lengths) - self.lengths
        self.words = int(self.lengths.sum())

    def __len__(self) -> int:
        return len(self.lengths)

    def close(self) -> None:
        self._database.close()

    def places(self, condition: Condition) -> Numbers:
        """The words, or for a field of sentences the sentences, that meet a condition."""
        values: tuple[object, ...]
        match condition:
            case Glob(_, pattern):
                test, values = "GLOB ?", (pattern,)
            case Between(_, low, high):
                test, values = "BETWEEN ? AND ?", (low, high)
            case Fits(_, type_):
                test, values = "IN (SELECT value FROM json_each(?))", (json.dumps(instances(type_, self._types)),)
        statement = f"SELECT places FROM postings WHERE field = ? AND key {test}"
        rows = self._database.execute(statement, (condition.field, *values))
        return np.frombuffer(b"".join(places for (places,) in rows), NUMBER)

    def misfit(self, pattern: Type) -> str | None:
        """Why a pattern cannot be in the notation of this bank."""
        return misfit(pattern, self._types)

    def postings(self, field: Field) -> tuple[list[str], Numbers, Numbers]:
        """Every value of a field, how many places each has, and all those places in turn."""
        rows = self._database.execute("SELECT shown, places FROM postings WHERE field = ?", (field,)).fetchall()
        sizes = np.array([len(places) for _, places in rows], np.intp) // NUMBER.itemsize
        return [shown for shown, _ in rows], sizes, np.frombuffer(b"".join(places for _, places in rows), NUMBER)

    def record(self, number: int) -> Record:
        with self.reading():
            ((packed,),) = self._database.execute("SELECT packed FROM records WHERE number = ?", (number,))
            return decode_record(zlib.decompress(packed))

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Turn what a damaged index causes into a `LambentError`."""
        try:
            yield
        except (sqlite3.Error, zlib.error, ValueError, IndexError, TypeError) as error:
            raise LambentError(f"the index is damaged ({error}); delete it, and it is made again", self.name) from None

    @cached_property
    def _types(self) -> list[Node]:
        ((nodes,),) = self._database.execute("SELECT types FROM bank")
        return msgspec.json.decode(nodes, type=list[Node])


def open_index(bank: FilePath, path: FilePath | None = None, progress: Progress = iter) -> Index:
    """The index of a bank, at `path` or in its usual place. Failing that, and for a pipe, a temporary one."""
    stamp = _stamp(bank)
    target = None if not stamp else Path(path) if path else usual_place(bank)
    if target and _stored_stamp(target) == stamp:
        return read_index(target)
    lines = progress(read_lines(bank))
    try:
        if not target:
            database = sqlite3.connect("")  # SQLite's own temporary file
            fill_index(database, lines, name_of(bank), stamp)
            return Index(database, name_of(bank))
        with write_atomically(target, like=bank) as stream, closing(sqlite3.connect(stream.name)) as database:
            fill_index(database, lines, name_of(bank), stamp)
    except sqlite3.Error as error:
        raise LambentError(f"the index cannot be written: {error}", name_of(target or bank)) from None
    return read_index(target)


def usual_place(bank: FilePath) -> Path | None:
    """The bank's name plus `.index`, unless there is no good index there and none can be written."""
    path = Path(f"{bank}.index")
    return path if os.access(path.parent, os.W_OK) or _stored_stamp(path) == _stamp(bank) else None


def _stamp(bank: FilePath) -> str:
    """What changes when a bank does; empty for a pipe.

    A program can set back the time of modification, but not that of the last change of status. Windows lacks that.
    """
    with explained(bank):
        if bank == STANDARD_STREAM or not stat.S_ISREG((status := Path(bank).stat()).st_mode):
            return ""
        if sys.platform == "win32":
            with Path(bank).open("rb") as stream:
                return hashlib.file_digest(stream, "sha256").hexdigest()
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"


def read_index(path: Path) -> Index:
    """An index that has been made, whatever has since become of its bank."""
    try:
        return Index(_connect(path), str(path))
    except sqlite3.Error as error:
        raise LambentError(str(error), str(path)) from None


def _connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


def _stored_stamp(path: Path) -> str | None:
    """The stamp of an index that this lambent can read. A file that is no index at all must not be overwritten."""
    if not path.exists():
        return None
    with explained(path), path.open("rb") as stream:
        header = stream.read(72)
    if header[68:] != APPLICATION.to_bytes(4):  # where SQLite keeps the application's number
        raise LambentError("this is not an index of lambent's; move it, or name another file with --index", str(path))
    try:
        with closing(_connect(path)) as database:
            ((stamp, version),) = database.execute("SELECT stamp, user_version FROM bank, pragma_user_version")
    except (sqlite3.Error, ValueError):
        return None
    return str(stamp) if version == VERSION else None
