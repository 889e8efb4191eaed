"""Pictures of LFG analyses, which print in a terminal, draw themselves in Jupyter, and give SVG and LaTeX.

>>> draw(Analysis("1", "", "empty"))
1
empty
"""

from collections.abc import Iterable, Iterator
from typing import Literal, get_args

from msgspec import Struct

from lambent.formats.lfg.matrices import matrix
from lambent.formats.lfg.trees import tree
from lambent.formats.pictures.drawing import Mark, Medium, Span, Text, stacked, wrapped
from lambent.formats.pictures.latex import LATEX, document, fitted
from lambent.formats.pictures.phrases import shortened
from lambent.formats.pictures.svg import SVG
from lambent.formats.pictures.terminal import TERMINAL
from lambent.lfg.analysis import Analysis
from lambent.logic.errors import LambentError

Kind = Literal["both", "fstructure", "cstructure", "fragments"]
KINDS: tuple[Kind, ...] = get_args(Kind)
_MAX_CAPTION = 600  # characters


class Picture(Struct, frozen=True):
    """One `reading` of an analysis, or all of them under its sentence and status. Trees fold at `width`."""

    analysis: Analysis
    kind: Kind = "both"
    reading: int | None = None
    width: float | None = None

    def marks(self, medium: Medium) -> list[Mark]:
        return stacked(self._drawings(medium), medium)

    def text(self) -> str:
        return TERMINAL.render(self.marks(TERMINAL))

    def svg(self) -> str:
        return SVG.render(self.marks(SVG), shortened(self.analysis.text, _MAX_CAPTION))

    def paragraphs(self) -> list[str]:
        return [fitted(LATEX.render(drawing)) for drawing in self._drawings(LATEX)]

    def latex(self) -> str:
        """A whole document."""
        return "".join(document(self.paragraphs()))

    __str__ = __repr__ = text
    _repr_svg_ = svg

    def _drawings(self, medium: Medium) -> Iterator[list[Mark]]:
        analysis, readings = self.analysis, self.analysis.readings
        if self.reading is None:
            status = ": ".join(filter(None, (analysis.status, analysis.reason)))
            text = " ".join(shortened(word, 80) for word in analysis.text[: 2 * _MAX_CAPTION].split())
            yield self._caption(medium, Span(shortened(f"{analysis.id}  {text}", _MAX_CAPTION)), Span(status, "note"))
        for number, reading in enumerate(readings if self.reading is None else [readings[self.reading]], 1):
            if self.reading is None and len(readings) > 1:
                yield self._caption(medium, Span(f"reading {number} of {len(readings)}", "note"))
            if self.kind in ("both", "cstructure"):
                yield tree(reading.cstructure, medium, self.width or medium.width)
            if self.kind != "cstructure":
                yield matrix((self.kind == "fragments" and analysis.fragments) or reading.fstructure, medium)

    def _caption(self, medium: Medium, *spans: Span) -> list[Mark]:
        lines = (line for span in spans for line in wrapped((span,), self.width or medium.width, medium))
        return [Text(0, row + 0.5, line) for row, line in enumerate(lines)]


def draw(analysis: Analysis, kind: Kind = "both", reading: int | None = None, width: float | None = None) -> Picture:
    """The picture of an analysis, or of one of its readings, counted from 0. `fragments` shows it before gluing."""
    if kind not in KINDS:
        raise LambentError(f"there is no picture {kind!r}; the kinds are {', '.join(KINDS)}")
    if reading is not None and not -len(analysis.readings) <= reading < len(analysis.readings):
        raise LambentError(f"there is no reading {reading} to draw: the analysis has {len(analysis.readings)}")
    return Picture(analysis, kind, reading, width)


def write_svg(pictures: Iterable[list[Mark]]) -> str:
    """One image, from the marks of pictures."""
    return f"{SVG.render(stacked(pictures, SVG, gap=2), 'LFG analyses')}\n"


def write_latex(pictures: Iterable[list[str]]) -> Iterator[str]:
    """One document, from the paragraphs of pictures."""
    return document(paragraph for paragraphs in pictures for paragraph in paragraphs)
