"""Discourse representations as boxes, for the terminal, SVG, LaTeX and Jupyter.

>>> from lambent.formats.pictures.terminal import TERMINAL
>>> from lambent.semantics.drs import Complex, Referent
>>> barks = Drs([Referent("x1")], [Predication("dog", ("x1",), "noun"), Predication("bark", ("x1",), "verb")])
>>> print(TERMINAL.render(_box(Drs([], [Complex("not", (barks,))]), TERMINAL, 80).marks(0, 0)))
╭────────────────╮
├────────────────┤
│   ╭──────────╮ │
│ ¬ │ x1       │ │
│   ├──────────┤ │
│   │ dog(x1)  │ │
│   │ bark(x1) │ │
│   ╰──────────╯ │
╰────────────────╯
"""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from lambent.formats.characters import shortened
from lambent.formats.pictures.drawing import Label, Line, Mark, Medium, Span, Text, wrapped
from lambent.formats.pictures.figure import Figure, caption, paragraph
from lambent.formats.pictures.svg import SVG, spooled
from lambent.logic.errors import LambentError
from lambent.record import Record
from lambent.semantics.drs import Condition, Drs, Predication, read_drs
from lambent.semantics.first_order import predicate_text

_SIGNS = {"not": "¬", "or": "or", "if": "⇒", "iff": "iff"}
_NONE = "there is no discourse representation: parse with --meanings and a bundled lexicon"
_INDENT = 2  # cells between a frame and what is in it


class _Block(NamedTuple):
    """A rectangle of rows, with the lines and texts of its own and the blocks in it, each at its offset."""

    width: int
    height: int
    own: Sequence[Mark] = ()
    parts: Sequence[tuple[int, int, "_Block"]] = ()

    def marks(self, x: int, y: int) -> list[Mark]:
        marks: list[Mark] = [
            Text(mark.x + x, mark.y + y, mark.label)
            if isinstance(mark, Text)
            else Line(tuple((across + x, down + y) for across, down in mark.points))
            for mark in self.own
        ]
        for across, down, part in self.parts:
            marks += part.marks(x + across, y + down)
        return marks


class Boxes(Figure, frozen=True):
    """The structure of a discourse, or of each reading of a sentence, under its text."""

    record: Record
    width: float | None = None

    def drawings(self, medium: Medium) -> Iterator[list[Mark]]:
        record, width = self.record, self.width or medium.width
        readings = [reading.drs for reading in record.readings if reading.drs]
        structures = [record.drs] if record.drs else readings
        problem = record.reason or (_NONE if not structures and (record.readings or record.sentences) else None)
        yield paragraph(
            caption(record.id, record.text, record.status if problem or not structures else None, problem),
            medium,
            width,
        )
        for structure in structures:
            yield _box(read_drs(structure), medium, width).marks(0, 0)

    def title(self) -> str:
        return f"discourse representation: {self.record.text}"


def draw_boxes(record: Record, reading: int = 0, width: float | None = None) -> Boxes:
    """The picture of a discourse, or of one reading of a sentence."""
    if not record.drs and not (
        -len(record.readings) <= reading < len(record.readings) and record.readings[reading].drs
    ):
        raise LambentError(record.reason or _NONE)
    return Boxes(replace(record, readings=[] if record.drs else [record.readings[reading]]), width)


def entry(record: Record, medium: str, width: float | None = None) -> str:
    """A record's boxes as terminal text, as a line for `svg.assemble`, or as part of a LaTeX document."""
    boxes = Boxes(record, width)
    if medium == "svg":
        return spooled(boxes.marks(SVG))
    return "".join(boxes.paragraphs()) if medium == "latex" else f"{boxes.text()}\n\n"


def _text(label: Label, medium: Medium, width: float) -> _Block:
    lines = wrapped(label, width, medium)
    marks = [Text(0, row + 0.5, line) for row, line in enumerate(lines)]
    return _Block(ceil(max(map(medium.measure, lines))), len(lines), marks)


def _column(blocks: Sequence[_Block]) -> _Block:
    parts, row = [], 0
    for block in blocks:
        parts.append((0, row, block))
        row += block.height
    return _Block(max((block.width for block in blocks), default=0), row, parts=parts)


def _row(blocks: Sequence[_Block], width: float) -> _Block:
    """Blocks side by side, or below one another if they do not fit. A sign stands level with the referents."""
    if sum(block.width + 1 for block in blocks) > width and len(blocks) > 2:
        return _column(blocks)
    parts, column = [], 0
    for block in blocks:
        parts.append((column, int(block.height == 1), block))
        column += block.width + 1
    return _Block(column - 1, max(block.height for block in blocks), parts=parts)


def _box(drs: Drs, medium: Medium, width: float) -> _Block:
    inner = max(width - 2 * _INDENT, 20)
    names = (Span(" ".join(shortened(referent.name) for referent in drs.referents), "type"),)
    universe = _text(names, medium, inner) if drs.referents else _Block(0, 0)
    conditions = _column([_condition(condition, medium, inner) for condition in drs.conditions])
    right = max(universe.width, conditions.width) + 2 * _INDENT - 1
    bar, bottom = universe.height + 1.5, universe.height + conditions.height + 2.5
    frame = Line(((0, bar), (0, 0.5), (right, 0.5), (right, bottom), (0, bottom), (0, bar)))
    parts = [(_INDENT, 1, universe), (_INDENT, universe.height + 2, conditions)]
    return _Block(right + 1, ceil(bottom), [frame, Line(((0, bar), (right, bar)))], parts)


def _condition(condition: Condition, medium: Medium, width: float) -> _Block:
    arguments = [shortened(str(argument)) for argument in condition.arguments]
    if isinstance(condition, Predication):
        name = Span(shortened(predicate_text(condition)), "plain" if condition.kind == "logic" else "word")
        label = name, Span(f"({','.join(arguments)})" if arguments else "")
        return _text((Span(" = ".join(arguments)),) if condition.predicate == "=" else label, medium, width)
    operator = condition.operator
    quantifier = " ".join([operator.replace("_", " "), *reversed(arguments)])
    sign = f"{''.join(arguments)}:" if operator == "content" else _SIGNS.get(operator, quantifier)
    between = _text((Span(sign, "label"),), medium, width)
    boxes = [_box(box, medium, width - between.width - 1) for box in condition.boxes]
    blocks = [block for box in boxes for block in (between, box)]
    return _row(blocks[len(boxes) > 1 :], width)
