"""Drawings as SVG, which needs no style sheet, script or font file.

>>> from lambent.formats.pictures.drawing import Span
>>> "&lt;b&gt;" in SVG.render([Text(0, 0, (Span("<b>", "word"),))])
True
"""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import ceil, dist
from typing import IO

from lambent.formats.characters import cells
from lambent.formats.elements import escape
from lambent.formats.pictures.drawing import Label, Line, Mark, Point, Span, Style, Text, bounds

_CELL, _ROW, _MARGIN, _RADIUS = 8, 20, 18, 6  # pixels
_FONTS = "Helvetica,Arial,'Liberation Sans',sans-serif"
_LOOKS: dict[Style, tuple[str, int]] = {  # colour and font size
    "plain": ("#22262e", 14),
    "word": ("#22262e", 14),
    "type": ("#1d4f91", 14),
    "label": ("#a8430a", 12),
    "rule": ("#5c6470", 11),
    "note": ("#5c6470", 13),
}
# An SVG file cannot ask how wide its text is, so widths in ems are estimated, for Helvetica and its stand-ins.
_EMS = {
    character: ems
    for characters, ems in (
        ("ijl'|", 0.23),
        (" ft.,:;!/\\[]I", 0.29),
        ("r()-{}₀₁₂₃₄₅₆₇₈₉", 0.34),
        ("ABEFKPSTVXYZ&", 0.67),
        ("wCDGHNOQRU─□", 0.74),
        ("mM◇⊢%", 0.85),
        ("W@→…⇒⊸", 1.0),
    )
    for character in characters
}
_USUAL_EMS, _BOLD, _SLACK = 0.56, 1.08, 1.04


@lru_cache(maxsize=1 << 12)
def _ems(cell: str) -> float:
    return _EMS.get(unicodedata.normalize("NFD", cell)[:1], _USUAL_EMS)


@lru_cache(maxsize=1 << 14)
def _width(span: Span) -> float:
    ems = sum(map(_ems, cells(span.text)))
    return ems * _LOOKS[span.style][1] * _SLACK * (_BOLD if span.style == "word" else 1) / _CELL


class Svg:
    bar = 0.3
    stretch = 1.2  # DejaVu Sans, which many systems fall back on
    width = 120

    def measure(self, label: Label) -> float:
        return sum(map(_width, label))

    def render(self, marks: Sequence[Mark], title: str = "") -> str:
        """`title` is what a screen reader says of the picture."""
        width, height, group = _group(marks)
        return f"{_opening(width, height, title)}{group}\n</svg>"


def spooled(marks: Sequence[Mark]) -> str:
    """A drawing with its size, as one line for `assemble`."""
    width, height, group = _group(marks)
    return f"{width} {height} {group}".replace("\n", "\t") + "\n"


def assemble(spool: IO[bytes], title: str) -> Iterator[bytes]:
    """One image of `spooled` drawings, below one another. It starts with its size, so the spool is read twice."""

    def drawings() -> Iterator[tuple[int, int, bytes]]:
        spool.seek(0)
        for line in spool:
            width, height, group = line.split(b" ", 2)
            yield int(width), int(height), group

    widest = total = top = 0
    for width, height, _ in drawings():
        widest, total = max(widest, width), total + height
    yield _opening(widest, total, title).encode()
    for _, height, group in drawings():
        yield b'<g transform="translate(0 %d)">%s</g>\n' % (top, group.replace(b"\t", b"\n"))
        top += height
    yield b"</svg>\n"


def _opening(width: int, height: int, title: str) -> str:
    size = f'width="{width}" height="{height}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" {size} viewBox="0 0 {width} {height}" '
        f'font-family="{_FONTS}">\n<title>{escape(title)}</title>\n<rect class="paper" {size} rx="6" fill="#fff"/>\n'
    )


def _group(marks: Sequence[Mark]) -> tuple[int, int, str]:
    """The width and height of a drawing with its margins, and its elements, each on a line."""
    left, top, right, bottom = bounds(marks, SVG)
    elements = [
        f'<g transform="translate({_MARGIN - round(left * _CELL)} {_MARGIN - round(top * _ROW)})">',
        *[_line(mark) for mark in marks if isinstance(mark, Line)],
        *[_text(mark) for mark in marks if isinstance(mark, Text)],
        "</g>",
    ]
    ends = (
        mark.x + SVG.stretch * SVG.measure(mark.label) for mark in marks if isinstance(mark, Text) and not mark.centred
    )
    right = max(right, max(ends, default=right) - _MARGIN / _CELL)  # a wider font may fill the margin, but no more
    return ceil((right - left) * _CELL) + 2 * _MARGIN, ceil((bottom - top) * _ROW) + 2 * _MARGIN, "\n".join(elements)


def _text(text: Text) -> str:
    spans, width, covers = _content(text.label)
    x, y = text.x * _CELL, round(text.y * _ROW)
    place = f'x="{x + width / 2:.1f}" text-anchor="middle"' if text.centred else f'x="{x:.1f}"'
    cover = (
        f'<rect class="paper" x="{x:.1f}" y="{y - 6}" width="{width:.1f}" height="12" fill="#fff"/>' if covers else ""
    )
    return f'{cover}<text {place} y="{y + 4.5}" xml:space="preserve">{spans}</text>'


@lru_cache(maxsize=1 << 14)
def _content(label: Label) -> tuple[str, float, bool]:
    """The markup of a label, its width in pixels, and whether it may stand on a line, which it then covers."""
    return "".join(map(_span, label)), SVG.measure(label) * _CELL, all(span.style == "label" for span in label)


def _span(span: Span) -> str:
    colour, size = _LOOKS[span.style]
    weight = ' font-weight="bold"' if span.style == "word" else ""
    return f'<tspan class="{span.style}" fill="{colour}" font-size="{size}"{weight}>{escape(span.text)}</tspan>'


def _line(line: Line) -> str:
    points = [(round(x * _CELL) + 0.5, round(y * _ROW) + 0.5) for x, y in line.points]
    path = f"M{_point(points[0])}"
    for before, corner, after in zip(points, points[1:], points[2:], strict=False):
        path += f"L{_point(_towards(corner, before))}Q{_point(corner)} {_point(_towards(corner, after))}"
    path += f"L{_point(points[-1])}{'m-3 -6l3 6l3 -6' if line.arrow else ''}"
    return f'<path class="{line.style}" d="{path}" fill="none" stroke="{_LOOKS[line.style][0]}"/>'


def _towards(corner: Point, other: Point) -> Point:
    """Where the rounding of a corner ends."""
    share = min(0.5, _RADIUS / (dist(corner, other) or 1))
    return corner[0] + (other[0] - corner[0]) * share, corner[1] + (other[1] - corner[1]) * share


def _point(point: Point) -> str:
    return f"{point[0]:.1f} {point[1]:.1f}"


SVG = Svg()
