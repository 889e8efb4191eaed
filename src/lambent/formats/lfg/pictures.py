"""Pictures of LFG analyses, which print in a terminal, draw themselves in Jupyter, and give SVG and LaTeX.

>>> draw(Analysis(id="1", text="", status="empty"))
1
empty
"""

from collections.abc import Iterator
from typing import Literal, get_args

from lambent.formats.lfg.cstructures import tree
from lambent.formats.lfg.matrices import matrix
from lambent.formats.pictures.drawing import Label, Mark, Medium, Span
from lambent.formats.pictures.figure import Figure, caption, paragraph
from lambent.formats.pictures.writers import Sheet
from lambent.lfg.analysis import Analysis, Structures
from lambent.lfg.fstructures import Constituent, FStructure
from lambent.logic.errors import LambentError

Shown = Literal["both", "fstructure", "cstructure", "fragments", "meanings", "glue"]
KINDS: tuple[Shown, ...] = get_args(Shown)


class AnalysisPicture(Figure, frozen=True):
    """One `reading` of an analysis, or all of them under its sentence and status. Trees fold at `width`."""

    analysis: Analysis
    kind: Shown = "both"
    reading: int | None = None
    width: float | None = None

    def title(self) -> str:
        return self.analysis.text

    def drawings(self, medium: Medium) -> Iterator[list[Mark]]:
        analysis, readings, width = self.analysis, self.analysis.readings, self.width or medium.width
        if self.reading is None:
            yield paragraph(caption(analysis.id, analysis.text, analysis.status, analysis.reason), medium, width)
        if analysis.nearest and not readings:
            yield paragraph([_note("the nearest tree")], medium, width)
            yield tree(analysis.nearest, medium, width)
        for number, reading in enumerate(readings if self.reading is None else [readings[self.reading]], 1):
            if self.reading is None and len(readings) > 1:
                yield paragraph([_note(f"reading {number} of {len(readings)}")], medium, width)
            yield from self._structures(reading, medium, width)

    def _structures(self, reading: Structures, medium: Medium, width: float) -> Iterator[list[Mark]]:
        if self.kind in ("both", "cstructure"):
            yield tree(reading.cstructure, medium, width)
        if self.kind in ("both", "fstructure", "fragments"):
            yield matrix((self.kind == "fragments" and self.analysis.fragments) or reading.fstructure, medium)
        if self.kind == "glue" and reading.glue:
            yield from Sheet(reading.glue, "proof", self.width).drawings(medium)
        elif self.kind in ("meanings", "glue") or (self.kind == "both" and reading.glue):
            yield paragraph(_meanings(reading), medium, width)


def _note(text: str) -> Label:
    return (Span(text, "note"),)


def _meanings(reading: Structures) -> list[Label]:
    lines: list[Label] = [(Span("meaning: ", "note"), Span(meaning)) for meaning in reading.meanings]
    if not reading.glue:
        return [_note("there are no meaning constructors")]
    return lines + [_note(f"Glue: {reading.glue.reason}")] * bool(reading.glue.reason)


class _Part(Figure, frozen=True):
    """A c-structure, an f-structure or both, without their sentence."""

    cstructure: Constituent | None
    fstructure: FStructure | None

    def title(self) -> str:
        return str(self.cstructure or "f-structure")

    def drawings(self, medium: Medium) -> Iterator[list[Mark]]:
        if self.cstructure:
            yield tree(self.cstructure, medium, medium.width)
        if self.fstructure:
            yield matrix(self.fstructure, medium)


def draw(
    analysis: Analysis, kind: Shown = "both", reading: int | None = None, width: float | None = None
) -> AnalysisPicture:
    """The picture of an analysis, or of one of its readings, counted from 0.

    `fragments` shows it before gluing, and `glue` the proofs of its meanings.
    """
    if kind not in KINDS:
        raise LambentError(f"there is no picture {kind!r}; the kinds are {', '.join(KINDS)}")
    if reading is not None and not -len(analysis.readings) <= reading < len(analysis.readings):
        raise LambentError(f"there is no reading {reading} to draw: the analysis has {len(analysis.readings)}")
    return AnalysisPicture(analysis, kind, reading, width)


def figure_of(thing: Analysis | Structures | Constituent | FStructure) -> Figure:
    """What Jupyter shows of an analysis or of a part of one."""
    if isinstance(thing, Analysis):
        return draw(thing)
    if isinstance(thing, Structures):
        return _Part(thing.cstructure, thing.fstructure)
    return _Part(thing, None) if isinstance(thing, Constituent) else _Part(None, thing)
