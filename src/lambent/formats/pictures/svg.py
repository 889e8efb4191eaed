"""Drawings as SVG, which needs no style sheet, script or font file.

>>> from lambent.formats.pictures.drawing import Span
>>> "&lt;b&gt;" in SVG.render([Text(0, 0, (Span("<b>", "word"),))])
True
"""

import html
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from math import ceil, dist

from lambent.formats.pictures.drawing import Label, Line, Mark, Point, Span, Style, Text, bounds, printable
from lambent.formats.pictures.terminal import cells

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
        ("r()-{}", 0.34),
        ("ABEFKPSTVXYZ&", 0.67),
        ("wCDGHNOQRU─□", 0.74),
        ("mM◇⊢%", 0.85),
        ("W@→…⇒⊸", 1.0),
    )
    for character in characters
}
_USUAL_EMS, _BOLD, _SLACK = 0.56, 1.08, 1.04


def escape(text: str) -> str:
    """Any text as the content or an attribute of an XML or HTML element."""
    return html.escape(printable(text))


@lru_cache(maxsize=1 << 14)
def _width(span: Span) -> float:
    ems = sum(_EMS.get(unicodedata.normalize("NFD", cell)[:1], _USUAL_EMS) for cell in cells(span.text))
    return ems * _LOOKS[span.style][1] * _SLACK * (_BOLD if span.style == "word" else 1) / _CELL


class Svg:
    bar = 0.3
    width = 120

    def measure(self, label: Label) -> float:
        return sum(map(_width, label))

    def render(self, marks: Sequence[Mark], title: str = "") -> str:
        """`title` is what a screen reader says of the picture."""
        left, top, right, bottom = bounds(marks, self)
        x, y = round(left * _CELL) - _MARGIN, round(top * _ROW) - _MARGIN
        width, height = ceil((right - left) * _CELL) + 2 * _MARGIN, ceil((bottom - top) * _ROW) + 2 * _MARGIN
        size = f'width="{width}" height="{height}"'
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" role="img" {size} viewBox="{x} {y} {width} {height}" '
                f'font-family="{_FONTS}">',
                f"<title>{escape(title)}</title>",
                f'<rect class="paper" x="{x}" y="{y}" {size} rx="6" fill="#fff"/>',
                *(_line(mark) for mark in marks if isinstance(mark, Line)),
                *(self._text(mark) for mark in marks if isinstance(mark, Text)),
                "</svg>",
            ]
        )

    def _text(self, text: Text) -> str:
        x, y, width = text.x * _CELL, text.y * _ROW, self.measure(text.label) * _CELL
        place = f'x="{x + width / 2:.1f}" text-anchor="middle"' if text.centred else f'x="{x:.1f}"'
        shown = f'<text {place} y="{y + 4.5:.1f}" xml:space="preserve">{"".join(map(_span, text.label))}</text>'
        if all(span.style == "label" for span in text.label):  # it may stand on a line
            return (
                f'<rect class="paper" x="{x:.1f}" y="{y - 6:.1f}" width="{width:.1f}" height="12" fill="#fff"/>{shown}'
            )
        return shown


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
