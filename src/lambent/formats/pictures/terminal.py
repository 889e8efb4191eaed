"""Drawings as text for a terminal, with box-drawing characters for lines.

>>> print(TERMINAL.render([Line(((0, 1), (0, 0), (4, 0), (4, 1)), arrow=True)]))
╭───╮
│   ▼
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from math import floor

from lambent.formats.characters import cells
from lambent.formats.pictures.drawing import Label, Line, Mark, Text

_Cell = tuple[int, int]  # row, column
_UP, _DOWN, _LEFT, _RIGHT = 1, 2, 4, 8
_STROKES = " │││─╯╮┤─╰╭├─┴┬┼"  # by the sum of the directions in which lines leave the cell


class Terminal:
    bar = 1.0
    width = 100

    def measure(self, label: Label) -> float:
        return sum(len(cells(span.text)) for span in label)

    def render(self, marks: Sequence[Mark]) -> str:
        grid = _strokes([mark for mark in marks if isinstance(mark, Line)])
        for mark in marks:
            if isinstance(mark, Text):
                shown = (cell for span in mark.label for cell in cells(span.text))
                grid.update(((floor(mark.y), column), cell) for column, cell in enumerate(shown, floor(mark.x)))
        if not grid:
            return ""
        rows: dict[int, dict[int, str]] = defaultdict(dict)
        for (row, column), cell in grid.items():
            rows[row][column] = cell
        left = min(column for _, column in grid)
        return "\n".join(_row(rows[row], left) for row in range(min(rows), max(rows) + 1))


def _row(row: dict[int, str], left: int) -> str:
    return "".join(row.get(column, " ") for column in range(left, max(row, default=left) + 1)).rstrip()


def _strokes(lines: list[Line]) -> dict[_Cell, str]:
    leaving: dict[_Cell, int] = defaultdict(int)
    arrows = {}
    for line in lines:
        corners = [(floor(y), floor(x)) for x, y in line.points]
        for (top, left), (bottom, right) in map(sorted, pairwise(corners)):
            for row in range(top, bottom):
                leaving[row, left] |= _DOWN
                leaving[row + 1, left] |= _UP
            for column in range(left, right):
                leaving[top, column] |= _RIGHT
                leaving[top, column + 1] |= _LEFT
            if (top, left) == (bottom, right):
                leaving[top, left] |= _RIGHT
        if line.arrow:
            arrows[corners[-1]] = "▼"
    return {cell: _STROKES[directions] for cell, directions in leaving.items()} | arrows


TERMINAL = Terminal()
