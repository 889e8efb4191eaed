"""Files of pictures: each record's sentence, and then a picture of each of its readings.

>>> print(*write_text([Record(id="1", text="p => q", calculus="lambek", status="failed")], "proof"), end="")
1  p => q
failed
<BLANKLINE>
"""

from collections.abc import Iterable, Iterator

from lambent.formats.pictures.drawing import Label, Mark, Medium, Span, Text, stacked, wrapped
from lambent.formats.pictures.phrases import shortened
from lambent.formats.pictures.picture import Kind, Picture
from lambent.formats.pictures.svg import SVG
from lambent.formats.pictures.terminal import TERMINAL
from lambent.record import Record

_MAX_CAPTION = 600  # characters


def write_text(records: Iterable[Record], kind: Kind, width: float | None = None) -> Iterator[str]:
    for record in records:
        yield f"{TERMINAL.render(_marks(record, kind, width, TERMINAL))}\n\n"


def write_svg(records: Iterable[Record], kind: Kind, width: float | None = None) -> Iterator[str]:
    """One image with the records below one another. Its size comes first, so nothing is written before the last."""
    marks = stacked((_marks(record, kind, width, SVG) for record in records), SVG, gap=2)
    yield f"{SVG.render(marks, kind)}\n"


def record_svg(record: Record) -> str:
    """What Jupyter shows of a record."""
    return "".join(write_svg([record], "proof"))


def _marks(record: Record, kind: Kind, width: float | None, medium: Medium) -> list[Mark]:
    drawings: list[list[Mark]] = []
    for captions, picture in contents(record, kind, width):
        lines = (line for caption in captions for line in wrapped(caption, width or medium.width, medium))
        drawings += [Text(0, row, line) for row, line in enumerate(lines)], picture.marks(medium) if picture else []
    return stacked(drawings, medium)


def contents(record: Record, kind: Kind, width: float | None) -> Iterator[tuple[list[Label], Picture | None]]:
    """Each picture with the lines that go before it; a record without readings has only the lines."""
    captions: list[Label] = [(Span(f"{record.id}  ", "note"), Span(_clipped(record.text)))]
    if record.status != "proved":
        captions.append((Span(_clipped(": ".join(filter(None, (record.status, record.reason)))), "note"),))
    if not record.readings:
        yield captions, None
    for number, reading in enumerate(record.readings, 1):
        if len(record.readings) > 1:
            captions.append((Span(f"reading {number} of {len(record.readings)}", "note"),))
        yield captions, Picture(record, reading, kind, width)
        captions = []


def _clipped(text: str) -> str:
    return shortened(" ".join(shortened(word, 80) for word in text.split()), _MAX_CAPTION)
