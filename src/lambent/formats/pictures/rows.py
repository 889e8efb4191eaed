"""A row of words with links above them, broken into lines. A link to another line runs out to the margin.

>>> from lambent.formats.pictures.terminal import TERMINAL
>>> row = Row([Column((Span("Ada"),)), Column((Span("zingt"),))], [Link(End(1, 2), End(0, 1), "su", arrow=True)])
>>> (marks,) = row.draw(TERMINAL, 80)
>>> print(TERMINAL.render(marks))
 ╭─su──╮
 ▼     │
Ada  zingt
"""

from collections.abc import Iterator
from itertools import accumulate
from math import floor
from typing import NamedTuple

from msgspec import Struct

from lambent.formats.pictures.drawing import Label, Line, Mark, Medium, Span, Text
from lambent.formats.pictures.latex import LATEX

_GAP = 2  # cells between columns
_AROUND_LABEL = 3  # cells of a link that its label leaves free
_FOOT = -0.5  # the row at which a link ends


class Column(Struct, frozen=True):
    """Two labels above each other, in a column of at least `width` cells."""

    top: Label
    bottom: Label = ()
    width: float = 0


class End(NamedTuple):
    """Where a link meets a column: `offset` cells from the start of its top label. `name` tells other lines of it."""

    column: int
    offset: float
    name: str = ""


class Link(Struct, frozen=True):
    source: End
    target: End
    label: str = ""
    arrow: bool = False


class Row(Struct, frozen=True):
    columns: list[Column]
    links: list[Link]

    def draw(self, medium: Medium, width: float) -> list[list[Mark]]:
        """The marks of each line."""
        lines = self._lines(medium, width)
        if len(lines) > 1:
            names = (_margin_note(link, end) for link in self.links for end in (link.source, link.target))
            lines = self._lines(medium, width - 2 * min(width / 4, max(map(medium.measure, names), default=0) + 2))
        return [[*self._words(line, medium), *self._links(line, medium)] for line in lines]

    def typeset(self, width: float) -> list[str]:
        return [LATEX.render(marks) for marks in self.draw(LATEX, width)]

    def _lines(self, medium: Medium, width: float) -> list[dict[int, float]]:
        """For each line, where its columns' top labels start: far enough apart for the labels of the links."""
        closing: dict[int, list[tuple[End, End, float]]] = {}
        for link in self.links:
            first, last = sorted((link.source, link.target))
            closing.setdefault(last.column, []).append((first, last, medium.measure((Span(link.label, "label"),))))
        lines: list[dict[int, float]] = [{}]
        free = 0.0
        for number, column in enumerate(self.columns):
            size, inset = _extent(column, medium)
            line, start = lines[-1], free + inset
            for first, last, room in closing.get(number, ()):
                if first.column in line and room:
                    spare = last.offset - line[first.column] - first.offset - room - _AROUND_LABEL  # if it began at 0
                    start = max(start, -floor(spare))
            if line and start - inset + size > width:
                lines.append(line := {})
                start = inset
            line[number] = start
            free = start - inset + size + _GAP
        return lines

    def _words(self, line: dict[int, float], medium: Medium) -> Iterator[Mark]:
        for number, start in line.items():
            column = self.columns[number]
            for offset, span in zip(offsets(column.top, medium), column.top, strict=False):
                yield Text(start + offset, 0, (span,), centred=True)
            if column.bottom:
                indent = (medium.measure(column.top) - medium.measure(column.bottom)) / 2
                yield Text(start + -(-indent // medium.bar) * medium.bar, 1, column.bottom, centred=True)

    def _links(self, line: dict[int, float], medium: Medium) -> Iterator[Mark]:
        """Each link goes above all shorter ones that it overlaps."""
        last = max(line, default=0)
        size, inset = _extent(self.columns[last], medium) if line else (0, 0)
        edge = line.get(last, 0) - inset + size + 1

        def across(end: End) -> float:
            return line[end.column] + end.offset if end.column in line else edge if end.column > last else -2

        shown = [link for link in self.links if link.source.column in line or link.target.column in line]
        step = 1 if any(link.label for link in shown) else max(0.6, medium.bar)
        placed: list[tuple[float, float, int]] = []
        for link in sorted(shown, key=lambda link: abs(across(link.source) - across(link.target))):
            start, end = across(link.source), across(link.target)
            left, right = sorted((start, end))
            level = 1 + max((lower for a, b, lower in placed if a <= right and left <= b), default=0)
            placed.append((left, right, level))
            y = _FOOT - level * step
            leaves, arrives = link.source.column in line, link.target.column in line
            points = [(start, _FOOT)] * leaves + [(start, y), (end, y)] + [(end, _FOOT)] * arrives
            yield Line(tuple(points), link.arrow and arrives, "note")
            if not (leaves and arrives):
                away = link.target if leaves else link.source
                note = _margin_note(link, away)
                yield Text(edge + 1 if away.column > last else -2 - medium.measure(note), y, note)
            elif link.label:
                label = (Span(link.label, "label"),)
                yield Text((left + right - medium.measure(label)) / 2 + medium.bar / 2, y, label, centred=True)


def offsets(label: Label, medium: Medium) -> list[float]:
    """Where each span of a top label starts, and last where it ends. Spans stay there whatever the font."""
    return list(accumulate((medium.measure((span,)) for span in label), initial=0))


def _extent(column: Column, medium: Medium) -> tuple[float, float]:
    """The width of a column, and how far in its top label starts."""
    top = medium.measure(column.top)
    size = max(top, medium.measure(column.bottom), column.width)
    return size, (size - top) / 2 // medium.bar * medium.bar


def _margin_note(link: Link, away: End) -> Label:
    return Span(f" {link.label} " if link.label else " ", "label"), Span(f"{away.name} ", "rule")
