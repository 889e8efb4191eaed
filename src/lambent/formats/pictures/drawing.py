"""A drawing is a list of marks, texts and lines, which a medium measures and renders.

Across, the unit is the cell: the width of a character in a terminal. Down, it is the row: the height of a line of
text. A text stands with its middle on its `y`. So one layout serves the terminal, SVG and LaTeX.

>>> from lambent.formats.pictures.terminal import TERMINAL
>>> bracket = Line(((1, 0), (0, 0), (0, 2), (1, 2)))
>>> print(TERMINAL.render([bracket, Text(2, 1, (Span("NUM "), Span("sg", "label")))]))
╭─
│ NUM sg
╰─
"""

import re
from collections.abc import Iterable, Sequence
from math import floor
from typing import Literal, Protocol

from msgspec import Struct

Style = Literal["plain", "word", "type", "label", "rule", "note"]
Point = tuple[float, float]

_WORDS = re.compile(r"[^ ]+ *| +")


class Span(Struct, frozen=True):
    """A run of text in one style. It is always plain text: each medium escapes it."""

    text: str
    style: Style = "plain"


Label = tuple[Span, ...]


class Text(Struct, frozen=True):
    """A label that starts at `x`. Fonts vary, so `centred` says that its middle matters more than its start."""

    x: float
    y: float
    label: Label
    centred: bool = False


class Line(Struct, frozen=True):
    """A path of level and upright strokes. An arrow stands at its last point, and that stroke must go down."""

    points: tuple[Point, ...]
    arrow: bool = False
    style: Style = "plain"


Mark = Text | Line


class Medium(Protocol):
    """What a drawing is made in. `bar` is the height in rows that a level line needs; `width` a good one in cells.

    A text may come out `stretch` times as wide as it is measured, where the viewer chooses the font.
    """

    bar: float
    stretch: float
    width: int

    def measure(self, label: Label) -> float:
        """The width of a label, in cells."""

    def render(self, marks: Sequence[Mark]) -> str:
        """The drawing, cropped to its marks. Texts cover lines."""


def bounds(marks: Iterable[Mark], medium: Medium) -> tuple[float, float, float, float]:
    """The left, top, right and bottom of the marks; for a text, top and bottom are its middle."""
    points: list[Point] = []
    for mark in marks:
        if isinstance(mark, Text):
            points += (mark.x, mark.y), (mark.x + medium.measure(mark.label), mark.y)
        else:
            points += mark.points
    across, down = zip(*points or [(0, 0)], strict=True)
    return min(across), min(down), max(across), max(down)


def stacked(drawings: Iterable[Sequence[Mark]], medium: Medium) -> list[Mark]:
    """Drawings below one another, flush left, with an empty row between them."""
    marks: list[Mark] = []
    row = 0.0
    for drawing in filter(None, drawings):
        left, top, _, bottom = map(floor, bounds(drawing, medium))
        marks += [_moved(mark, -left, row - top) for mark in drawing]
        row += bottom - top + 2
    return marks


def _moved(mark: Mark, right: float, down: float) -> Mark:
    if isinstance(mark, Text):
        return Text(mark.x + right, mark.y + down, mark.label, mark.centred)
    return Line(tuple([(x + right, y + down) for x, y in mark.points]), mark.arrow, mark.style)


def wrapped(label: Label, width: float, medium: Medium) -> list[Label]:
    """A label broken at spaces into lines that fit `width`, as far as its words allow."""
    if medium.measure(label) <= width:
        return [label]
    lines: list[list[Span]] = [[]]
    used = 0.0
    for span in label:
        for word in _WORDS.findall(span.text):
            line, size = lines[-1], medium.measure((Span(word, span.style),))
            if line and line[-1].text.endswith(" ") and used + size > width:
                lines.append(line := [])
                used = 0
            joined = line.pop().text if line and line[-1].style == span.style else ""
            line.append(Span(joined + word, span.style))
            used += size
    return [tuple(line) for line in lines]
