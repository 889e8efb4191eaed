"""A figure prints in a terminal, draws itself in Jupyter, and gives SVG and LaTeX.

>>> print(TERMINAL.render(paragraph(caption("7", "Ada  sings", "failed", "no proof"), TERMINAL, 80)))
7  Ada sings
failed: no proof
"""

from collections.abc import Iterable

from msgspec import Struct

from lambent.formats.characters import shortened
from lambent.formats.pictures.drawing import Label, Mark, Medium, Span, Text, stacked, wrapped
from lambent.formats.pictures.latex import LATEX, document, fitted
from lambent.formats.pictures.svg import SVG
from lambent.formats.pictures.terminal import TERMINAL

_MAX_CAPTION, _MAX_WORD = 600, 80  # characters


class Figure(Struct, frozen=True):
    """A subclass gives `drawings` and `title`."""

    def drawings(self, medium: Medium) -> Iterable[list[Mark]]:
        """The parts of the figure, which stand below one another."""
        raise NotImplementedError

    def title(self) -> str:
        """What a screen reader says of the figure."""
        raise NotImplementedError

    def marks(self, medium: Medium) -> list[Mark]:
        return stacked(self.drawings(medium), medium)

    def text(self) -> str:
        return TERMINAL.render(self.marks(TERMINAL))

    def svg(self) -> str:
        return SVG.render(self.marks(SVG), _clipped(self.title()))

    def paragraphs(self) -> list[str]:
        """LaTeX for the body of a document that has the macros."""
        return [fitted(LATEX.render(drawing)) for drawing in self.drawings(LATEX)]

    def latex(self) -> str:
        """A whole document."""
        return "".join(document(self.paragraphs()))

    __str__ = __repr__ = text
    _repr_svg_ = svg


def caption(id_: str, text: str, status: str | None, reason: str | None) -> list[Label]:
    """The lines above a sentence's pictures: its id and text, and its status if one is given."""
    lines: list[Label] = [(Span(f"{shortened(id_, _MAX_WORD)}  ", "note"), Span(_clipped(text)))]
    if status:
        lines.append((Span(_clipped(f"{status}: {reason}" if reason else status), "note"),))
    return lines


def paragraph(labels: Iterable[Label], medium: Medium, width: float) -> list[Mark]:
    """Labels below one another, each broken into lines that fit `width`."""
    lines = (line for label in labels for line in wrapped(label, width / medium.stretch, medium))
    return [Text(0, row + 0.5, line) for row, line in enumerate(lines)]


def _clipped(text: str) -> str:
    words = text.split(maxsplit=_MAX_CAPTION)
    return shortened(" ".join(shortened(word, _MAX_WORD) for word in words), _MAX_CAPTION)
