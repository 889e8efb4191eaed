"""A picture of one reading: its proof in natural deduction or the sequent calculus, its net, or its arcs."""

from typing import Literal, get_args

from lambent.calculi import CALCULI
from lambent.formats.characters import shortened
from lambent.formats.pictures.arcs import arc_row
from lambent.formats.pictures.deduction import derivation_tree, gentzen_tree, lambek_tree, linear_tree
from lambent.formats.pictures.drawing import Mark, Medium
from lambent.formats.pictures.figure import Figure
from lambent.formats.pictures.latex import LATEX, fitted
from lambent.formats.pictures.nets import net_row
from lambent.formats.pictures.phrases import names_of
from lambent.formats.pictures.rows import Row
from lambent.formats.pictures.trees import UNFOLDED, Tree
from lambent.logic.errors import LambentError
from lambent.logic.postulates import find_logic
from lambent.logic.proofs import proof_of
from lambent.record import Reading, Record

Kind = Literal["proof", "gentzen", "net", "arcs"]
KINDS: tuple[Kind, ...] = get_args(Kind)


class Picture(Figure, frozen=True):
    """`width` is the number of characters at which it folds: by default, one that suits the medium."""

    record: Record
    reading: Reading
    kind: Kind = "proof"
    width: float | None = None

    def drawings(self, medium: Medium) -> list[list[Mark]]:
        width = self.width or medium.width
        return self._content(medium, width).draw(medium, width)

    def title(self) -> str:
        return f"{self.kind}: {self.record.text}"

    def paragraphs(self) -> list[str]:
        width = self.width or LATEX.width
        return [fitted(part) for part in self._content(LATEX, width).typeset(width)]

    def _content(self, medium: Medium, width: float) -> Tree | Row:
        record, reading = self.record, self.reading
        words = [shortened(word) for word in names_of(record)]
        if self.kind == "arcs":
            return arc_row(reading.dependencies, words, medium)
        if self.kind == "net":
            return net_row(reading, words, record.calculus, medium, width)
        proof = reading.derivation or proof_of(reading.term, reading.types, reading.goal)
        if CALCULI[record.calculus].combinatory:  # it has no sequent calculus
            return derivation_tree(proof, words)
        logic = find_logic(record.logic or "NL")
        if self.kind == "gentzen":
            return gentzen_tree(proof, record.calculus, logic)
        if not reading.derivation:
            return linear_tree(proof, words, whole=width == UNFOLDED)
        return lambek_tree(proof, words, logic, whole=width == UNFOLDED)


def draw(record: Record, kind: Kind = "proof", reading: int = 0, width: float | None = None) -> Picture:
    """The picture of one of a record's readings, counted from 0. With the `width` `UNFOLDED`, nothing is folded."""
    if kind not in KINDS:
        raise LambentError(f"there is no picture {kind!r}; the kinds are {', '.join(KINDS)}")
    if not -len(record.readings) <= reading < len(record.readings):
        raise LambentError(f"there is no reading {reading} to draw: the record has {len(record.readings)}")
    return Picture(record, record.readings[reading], kind, width)
