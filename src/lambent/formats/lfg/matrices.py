"""An f-structure as an attribute-value matrix. As in XLE's own display, the plain features share the last rows.

>>> from lambent.lfg.fstructures import SemanticForm
>>> ada = FStructure({"PRED": SemanticForm("Ada"), "CASE": "nom", "NUM": "sg"})
>>> clause = FStructure({"PRED": SemanticForm("sing", ("SUBJ",)), "SUBJ": ada, "TOPIC": ada})
>>> print(TERMINAL.render(matrix(clause, TERMINAL)))
┌ PRED  'sing<SUBJ>'            ┐
│ SUBJ  #1 ┌ PRED 'Ada'       ┐ │
│          └ CASE nom, NUM sg ┘ │
└ TOPIC #1                      ┘
"""

from math import ceil

from lambent.formats.characters import shortened
from lambent.formats.pictures.drawing import Label, Line, Mark, Medium, Span, Style, Text
from lambent.formats.pictures.terminal import TERMINAL
from lambent.lfg.fstructures import NEW, FStructure, FValue

_FEATURES_WIDTH = 44  # cells in a row of plain features
_PARTS = {"[": "┌││└", "]": "┐││┘", "{": "⎧⎪⎨⎩", "}": "⎫⎪⎬⎭"}  # of a tall bracket in a terminal
_LONGEST_VALUE = 200  # characters


def matrix(structure: FStructure, medium: Medium) -> list[Mark]:
    layout = _Layout(medium, structure.shared())
    layout.value(structure, 0, 0)
    return layout.marks


def _attribute(name: str) -> Span:
    return Span(name, "rule" if name.startswith(NEW) else "label")


class _Layout:
    """Each method draws at a column and a row, and returns the column and the row after what it drew."""

    def __init__(self, medium: Medium, numbers: dict[FStructure, int]) -> None:
        self.medium, self.numbers = medium, numbers
        self.marks: list[Mark] = []
        self.drawn: set[FStructure] = set()

    def text(self, label: Label, x: int, row: int) -> tuple[int, int]:
        self.marks.append(Text(x, row + 0.5, label))
        return x + ceil(self.medium.measure(label)), row + 1

    def value(self, value: FValue, x: int, row: int) -> tuple[int, int]:
        if not isinstance(value, FStructure):
            style: Style = "plain" if isinstance(value, str) else "word"
            return self.text((Span(shortened(str(value), _LONGEST_VALUE), style),), x, row)
        if value in self.numbers:
            x = self.text((Span(f"#{self.numbers[value]}", "note"),), x, row)[0] + 1
        if value in self.drawn:
            return x - 1, row + 1
        self.drawn.add(value)
        if value.members and not value.attributes:
            return self.members(value, x, row)
        return self.bracketed("[]", x, row, *self.attributes(value, x + 2, row))

    def attributes(self, structure: FStructure, x: int, row: int) -> tuple[int, int]:
        complex_ = {name: value for name, value in structure.attributes.items() if not isinstance(value, str)}
        column = x + 1 + ceil(max((self.medium.measure((_attribute(name),)) for name in complex_), default=0))
        right = x
        for name, value in complex_.items():
            self.text((_attribute(name),), x, row)
            end, row = self.value(value, column, row)
            right = max(right, end)
        if structure.members:
            end, row = self.members(structure, x, row)
            right = max(right, end)
        for line in self.features(structure):
            end, row = self.text(line, x, row)
            right = max(right, end)
        return right, row

    def features(self, structure: FStructure) -> list[Label]:
        lines: list[Label] = []
        for name, value in structure.attributes.items():
            if isinstance(value, str):
                feature = _attribute(name), Span(f" {shortened(value, _LONGEST_VALUE)}")
                if lines and self.medium.measure(lines[-1] + feature) <= _FEATURES_WIDTH:
                    lines[-1] += Span(", "), *feature
                else:
                    lines.append(feature)
        return lines

    def members(self, structure: FStructure, x: int, top: int) -> tuple[int, int]:
        right, row = x, top
        for member in structure.members:
            end, row = self.value(member, x + 2, row)
            right = max(right, end)
        return self.bracketed("{}", x, top, right, row)

    def bracketed(self, brackets: str, x: int, top: int, right: int, bottom: int) -> tuple[int, int]:
        right += 1
        if bottom - top <= 1:
            self.text((Span(brackets[0]),), x, top)
            return self.text((Span(brackets[1]),), right, top)
        for edge, inwards, bracket in ((x + 0.5, 1, brackets[0]), (right + 0.5, -1, brackets[1])):
            self.marks += (_typed if self.medium is TERMINAL else _drawn)(bracket, edge, inwards, top, bottom)
        return right + 1, bottom


def _typed(bracket: str, edge: float, inwards: int, top: int, bottom: int) -> list[Mark]:
    first, other, middle, last = tuple(_PARTS[bracket])
    parts = {(top + bottom) // 2: middle, top: first, bottom - 1: last}
    return [Text(edge, row + 0.5, (Span(parts.get(row, other)),)) for row in range(top, bottom)]


def _drawn(bracket: str, edge: float, inwards: int, top: int, bottom: int) -> list[Mark]:
    stub, high, middle, low = edge + 0.6 * inwards, top + 0.1, (top + bottom) / 2, bottom - 0.1
    tip = [Line(((edge, middle), (edge - 0.5 * inwards, middle)))] if bracket in "{}" else []
    return [Line(((stub, high), (edge, high), (edge, low), (stub, low))), *tip]
