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
from lambent.formats.pictures.drawing import Label, Line, Mark, Text, bounds

_Cell = tuple[int, int]  # row, column
_UP, _DOWN, _LEFT, _RIGHT = 1, 2, 4, 8
_STROKES = " │││─╯╮┤─╰╭├─┴┬┼"  # by the sum of the directions in which lines leave the cell


class Terminal:
    bar = 1.0
    stretch = 1.0
    width = 100

    def measure(self, label: Label) -> float:
        return sum(len(cells(span.text)) for span in label)

    def render(self, marks: Sequence[Mark]) -> str:
        left, top, right, bottom = map(floor, bounds(marks, self))
        lines = [mark for mark in marks if isinstance(mark, Line)]
        paths = [[(floor(y) - top, floor(x) - left) for x, y in line.points] for line in lines]
        rows = _strokes(paths, bottom - top + 1, right - left + 1)
        for line, (*_, (row, column)) in zip(lines, paths, strict=True):
            if line.arrow:
                rows[row][column] = "▼"
        for mark in marks:
            if isinstance(mark, Text):
                shown, column = [cell for span in mark.label for cell in cells(span.text)], floor(mark.x) - left
                rows[floor(mark.y) - top][column : column + len(shown)] = shown
        return "\n".join(["".join(row).rstrip() for row in rows])


def _strokes(paths: list[list[_Cell]], height: int, width: int) -> list[list[str]]:
    """Rows of cells in which each path is drawn through its corners."""
    rows = [[" "] * width for _ in range(height)]
    leaving: dict[_Cell, int] = defaultdict(int)
    for corners in paths:
        for (top, left), (bottom, right) in map(sorted, pairwise(corners)):
            for row in range(top, bottom):
                leaving[row, left] |= _DOWN
                leaving[row + 1, left] |= _UP
            if top == bottom:
                rows[top][left + 1 : right] = "─" * (right - left - 1)
                leaving[top, left] |= _RIGHT
                leaving[top, right] |= _LEFT * (left < right)
    for (row, column), directions in leaving.items():
        rows[row][column] = _STROKES[directions | (_LEFT | _RIGHT if rows[row][column] == "─" else 0)]
    return rows


TERMINAL = Terminal()
