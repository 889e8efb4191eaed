r"""Tables for spreadsheets, in which a word such as `=A1` or `"` stays text.

>>> b"".join(write_table([("=A1", 2), ('a "b" c', "d\ne")], ",")).decode().splitlines()
["'=A1,2", '"a ""b"" c",d e']
"""

import csv
from collections.abc import Iterable, Iterator
from io import StringIO

from lambent.files import FilePath, suffix_of
from lambent.formats.characters import one_line, printable

_SEPARATORS = {".csv": ",", ".tsv": "\t"}
_FORMULA_SIGNS = ("=", "+", "-", "@")


def separator_for(path: FilePath | None) -> str | None:
    """That between the cells of a file, if its name is that of a table."""
    return _SEPARATORS.get(suffix_of(path))


def write_table(rows: Iterable[Iterable[object]], separator: str) -> Iterator[bytes]:
    for row in rows:
        csv.writer(line := StringIO(), delimiter=separator, lineterminator="\n").writerow(map(_cell, row))
        yield line.getvalue().encode()


def _cell(value: object) -> str:
    """An apostrophe tells a spreadsheet that what follows is no formula."""
    text = one_line(printable(str(value)))
    return f"'{text}" if text.startswith(_FORMULA_SIGNS) and len(text) > 1 else text
