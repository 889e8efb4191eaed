r"""Files of pictures: each record's sentence, and then a picture of each of its readings.

>>> sheet = Sheet(Record(id="1", text="p => q", calculus="lambek", status="failed"))
>>> sheet
1  p => q
failed
>>> print(*sheet.paragraphs(), sep="", end="")
\noindent {\small 1  }p =\ensuremath{>} q\par\nobreak\smallskip
\noindent {\small failed}\par\nobreak\smallskip
\bigskip
"""

from collections.abc import Iterator

from lambent.formats.characters import shortened
from lambent.formats.pictures.deduction import type_span
from lambent.formats.pictures.drawing import Label, Mark, Medium, Span
from lambent.formats.pictures.figure import Figure, caption, paragraph
from lambent.formats.pictures.latex import typeset
from lambent.formats.pictures.picture import Kind, Picture, draw
from lambent.formats.pictures.svg import SVG, spooled
from lambent.record import Record


class Sheet(Figure, frozen=True):
    """All pictures of one kind of a record, under their captions."""

    record: Record
    kind: Kind = "proof"
    width: float | None = None

    def drawings(self, medium: Medium) -> Iterator[list[Mark]]:
        for lines, picture in self._contents():
            yield paragraph(lines, medium, self.width or medium.width)
            yield from picture.drawings(medium) if picture else ()

    def title(self) -> str:
        return f"{self.kind}: {self.record.text}"

    def paragraphs(self) -> list[str]:
        paragraphs: list[str] = []
        for lines, picture in self._contents():
            paragraphs += (f"\\noindent {typeset(line)}\\par\\nobreak\\smallskip\n" for line in lines)
            paragraphs += picture.paragraphs() if picture else ("\\bigskip\n",)
        return paragraphs

    def _contents(self) -> Iterator[tuple[list[Label], Picture | None]]:
        """Each picture with the lines that go before it; a record without readings has only lines."""
        record = self.record
        lines = caption(record.id, record.text, None if record.status == "proved" else record.status, record.reason)
        if not record.readings:
            yield [*lines, *_supertags(record)], None
        for number, reading in enumerate(record.readings, 1):
            if len(record.readings) > 1:
                lines.append((Span(f"reading {number} of {len(record.readings)}", "note"),))
            yield lines, Picture(record, reading, self.kind, self.width)
            lines = []


def _supertags(record: Record) -> Iterator[Label]:
    for token in record.tokens:
        if token.supertags and (best := token.supertags[0][0]):
            yield Span(shortened(token.form), "word"), Span("  "), type_span(best, record.calculus)


def entry(record: Record, kind: Kind, medium: str, width: float | None = None) -> str:
    """A record's sheet as terminal text, as a line for `svg.assemble`, or as part of a LaTeX document."""
    sheet = Sheet(record, kind, width)
    if medium == "svg":
        return spooled(sheet.marks(SVG))
    return "".join(sheet.paragraphs()) if medium == "latex" else f"{sheet.text()}\n\n"


def record_svg(record: Record) -> str:
    """What Jupyter shows of a record."""
    return draw(record, "drs").svg() if record.drs else Sheet(record).svg()
