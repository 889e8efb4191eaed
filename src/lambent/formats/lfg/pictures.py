"""Pictures of LFG analyses, which print in a terminal, draw themselves in Jupyter, and give SVG and LaTeX.

>>> draw(Analysis("1", "", "empty"))
1
empty
"""

from collections.abc import Iterator
from typing import Literal, get_args

from lambent.formats.lfg.cstructures import tree
from lambent.formats.lfg.matrices import matrix
from lambent.formats.pictures.drawing import Mark, Medium, Span
from lambent.formats.pictures.figure import Figure, caption, paragraph
from lambent.lfg.analysis import Analysis
from lambent.logic.errors import LambentError

Kind = Literal["both", "fstructure", "cstructure", "fragments"]
KINDS: tuple[Kind, ...] = get_args(Kind)


class Picture(Figure, frozen=True):
    """One `reading` of an analysis, or all of them under its sentence and status. Trees fold at `width`."""

    analysis: Analysis
    kind: Kind = "both"
    reading: int | None = None
    width: float | None = None

    def title(self) -> str:
        return self.analysis.text

    def drawings(self, medium: Medium) -> Iterator[list[Mark]]:
        analysis, readings, width = self.analysis, self.analysis.readings, self.width or medium.width
        if self.reading is None:
            yield paragraph(caption(analysis.id, analysis.text, analysis.status, analysis.reason), medium, width)
        for number, reading in enumerate(readings if self.reading is None else [readings[self.reading]], 1):
            if self.reading is None and len(readings) > 1:
                yield paragraph([(Span(f"reading {number} of {len(readings)}", "note"),)], medium, width)
            if self.kind in ("both", "cstructure"):
                yield tree(reading.cstructure, medium, width)
            if self.kind != "cstructure":
                yield matrix((self.kind == "fragments" and analysis.fragments) or reading.fstructure, medium)


def draw(analysis: Analysis, kind: Kind = "both", reading: int | None = None, width: float | None = None) -> Picture:
    """The picture of an analysis, or of one of its readings, counted from 0. `fragments` shows it before gluing."""
    if kind not in KINDS:
        raise LambentError(f"there is no picture {kind!r}; the kinds are {', '.join(KINDS)}")
    if reading is not None and not -len(analysis.readings) <= reading < len(analysis.readings):
        raise LambentError(f"there is no reading {reading} to draw: the analysis has {len(analysis.readings)}")
    return Picture(analysis, kind, reading, width)
