r"""Tables of text: CSV and TSV as spreadsheets save them, and JSON lines.

A column is found by its header, in any letter case. Title lines above the header and empty rows are passed over.

>>> list(table_rows(["Our sample", "ID;Text", '7;"Ada sings; Bo sleeps."', ";"], "sample.csv", ["text"]))
[TableRow(line=3, id='7', cells=('Ada sings; Bo sleeps.',))]
"""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

import msgspec

from lambent.files import FilePath, suffix_of
from lambent.limits import MAX_LINE_BYTES
from lambent.logic.errors import LambentError, LimitError

ID = "id"
_SUFFIXES = (".csv", ".tsv", ".jsonl", ".ndjson")
_SEPARATORS = "\t,;|"
_FENCE = re.compile(r"```\w*")  # around a table that was copied from Markdown
_REMARK = re.compile(r"(?:#|//) [^\t,;|]*")
_TITLE_LINES = 20  # that may stand above the header
_CELL_LINES = 1000  # that a quoted cell may run over

_Line = tuple[int, str]
_Cells = tuple[int, dict[str, str]]  # a row's line, and its cells by header


class TableRow(NamedTuple):
    """The cells that were asked for. Without a column `id`, or where that is empty, the id is the row's number."""

    line: int
    id: str
    cells: tuple[str, ...]


class MissingColumnError(LambentError):
    """A table without a column that is needed."""


def is_table(path: FilePath) -> bool:
    """Whether the name of a file says that it is a table."""
    return suffix_of(path) in _SUFFIXES


def table_rows(
    lines: Iterable[str], file: str, columns: Sequence[str], optional: Sequence[str] = ()
) -> Iterator[TableRow]:
    """The rows in the lines of `file`, as a stream. An `optional` column that is missing has empty cells."""
    needed, wanted = [_key(name) for name in columns], [_key(name) for name in (*columns, *optional)]
    numbered = ((number, line) for number, line in enumerate(lines, 1) if not _FENCE.fullmatch(line))
    first = next((line for line in numbered if line[1].strip() and not _REMARK.fullmatch(line[1])), None)
    if first is None:
        raise LambentError("the table is empty", file)
    read = _objects if first[1].lstrip().startswith(("{", "[")) else _separated
    for number, (line, cells) in enumerate(read(chain([first], numbered), file, needed), 1):
        yield TableRow(line, cells.get(ID) or str(number), tuple(cells.get(name, "") for name in wanted))


def _key(header: str) -> str:
    return " ".join(header.casefold().split())


def _missing(needed: Sequence[str], headers: Iterable[str], file: str, line: int) -> LambentError:
    found = [header for header in headers if header]
    lacking = next(name for name in needed if name not in found)
    listed = ", ".join(f"`{header[:30]}`" for header in found[:12])
    return MissingColumnError(f"the table has no column `{lacking}`; it has {listed or 'none'}", file, line)


def _objects(lines: Iterator[_Line], file: str, needed: Sequence[str]) -> Iterator[_Cells]:
    for number, line in lines:
        if not line.strip():
            continue
        try:
            row = msgspec.json.decode(line, type=dict[str, msgspec.Raw])
            cells = {_key(name): _cell(bytes(value)) for name, value in row.items()}
        except (msgspec.DecodeError, RecursionError) as error:
            raise LambentError(f"expected one JSON object on each line: {error}", file, number) from None
        if not cells.keys() >= set(needed):
            raise _missing(needed, cells, file, number)
        yield number, cells


def _cell(value: bytes) -> str:
    """A string's text, and any other value as it is written, so that a long number keeps its digits."""
    if value.startswith(b'"'):
        return msgspec.json.decode(value, type=str).strip()
    return "" if value == b"null" else value.decode()


def _separated(lines: Iterator[_Line], file: str, needed: Sequence[str]) -> Iterator[_Cells]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_BYTES))
    separator, headers = _header(lines, file, needed)
    for number, cells in _records(lines, separator, len(headers), file):
        cells = [cell.strip() for cell in cells]
        if any(cells[len(headers) :]):
            cause = f"the row has {len(cells)} cells, and the header {len(headers)}"
            raise LambentError(f"{cause}; a cell with {separator!r} in it needs double quotes around it", file, number)
        if any(cells) and [_key(cell) for cell in cells] != headers:  # files that were joined repeat the header
            yield number, dict(zip(headers, cells, strict=False))


def _header(lines: Iterator[_Line], file: str, needed: Sequence[str]) -> tuple[str, list[str]]:
    """The first line that names all the columns, with the separator that makes it do so."""
    widest: tuple[int, list[str]] = (1, [])
    for number, line in islice(lines, _TITLE_LINES):
        for separator in _SEPARATORS:
            headers = [_key(cell) for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]
            if twice := [name for name in (*needed, ID) if headers.count(name) > 1]:
                raise LambentError(f"the table has two columns `{twice[0]}`", file, number)
            if set(headers) >= set(needed):
                return separator, headers
            if len(widest[1]) < 2 and len(headers) > len(widest[1]):
                widest = number, headers
    raise _missing(needed, widest[1], file, widest[0])


def _records(lines: Iterator[_Line], separator: str, width: int, file: str) -> Iterator[tuple[int, list[str]]]:
    """Each row's cells. Programs write TSV without quoting, so there a quote that does not enclose a cell is text."""
    waiting: deque[_Line] = deque()

    def from_here() -> Iterator[str]:
        size = 0
        for index in range(_CELL_LINES):
            waiting.extend(islice(lines, int(index == len(waiting))))
            if index == len(waiting):
                return
            if (size := size + len(waiting[index][1])) > MAX_LINE_BYTES:
                raise LimitError(f"the row is longer than the limit of {MAX_LINE_BYTES >> 20} MB", file, waiting[0][0])
            yield f"{waiting[index][1]}\n"

    while next(from_here(), None):
        number, line = waiting[0]
        reader = csv.reader(from_here(), delimiter=separator, strict=True, skipinitialspace=True)
        try:
            cells, used = next(reader), reader.line_num
        except csv.Error:
            if separator != "\t":
                cause = "a cell that opens with a double quote must close with one, and double those inside it"
                raise LambentError(cause, file, number) from None
            cells, used = line.split("\t"), 1
        if separator == "\t" and used > 1 and _are_whole_rows(islice(waiting, used), width):
            cells, used = line.split("\t"), 1  # one opens a quotation, and a later one closes it
        yield number, cells
        for _ in range(used):
            waiting.popleft()


def _are_whole_rows(lines: Iterable[_Line], width: int) -> bool:
    return width > 1 and all(line.count("\t") == width - 1 for _, line in lines)
