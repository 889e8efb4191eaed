"""A picture of one reading: its proof in natural deduction or the sequent calculus, its net, or its arcs.

Under a proof or a net stand the reading's term and its meaning.
"""

from typing import Literal, get_args

from lambent.calculi import CALCULI
from lambent.formats.characters import shortened
from lambent.formats.pictures.arcs import arc_row
from lambent.formats.pictures.deduction import derivation_tree, gentzen_tree, lambek_tree, linear_tree
from lambent.formats.pictures.drawing import Label, Mark, Medium, Span
from lambent.formats.pictures.figure import Figure, paragraph
from lambent.formats.pictures.latex import LATEX, fitted, typeset
from lambent.formats.pictures.nets import net_row
from lambent.formats.pictures.phrases import names_of
from lambent.formats.pictures.rows import Row
from lambent.formats.pictures.trees import UNFOLDED, ProofTree
from lambent.logic.errors import LambentError
from lambent.logic.postulates import find_logic
from lambent.logic.proofs import proof_of
from lambent.logic.terms import show_term
from lambent.record import Reading, Record

Kind = Literal["proof", "gentzen", "net", "arcs"]
KINDS: tuple[Kind, ...] = get_args(Kind)
MAX_LEGEND = 4000  # characters of a term or a meaning


class Picture(Figure, frozen=True):
    """`width` is the number of characters at which it folds: by default, one that suits the medium."""

    record: Record
    reading: Reading
    kind: Kind = "proof"
    width: float | None = None

    def drawings(self, medium: Medium) -> list[list[Mark]]:
        width = self.width or medium.width
        return [*self._content(medium, width).draw(medium, width), paragraph(self._legend(), medium, width)]

    def title(self) -> str:
        return f"{self.kind}: {self.record.text}"

    def paragraphs(self) -> list[str]:
        width = self.width or LATEX.width
        legend = (f"\\noindent {typeset(line)}\\par\\bigskip\n" for line in self._legend())
        return [*map(fitted, self._content(LATEX, width).typeset(width)), *legend]

    def _legend(self) -> list[Label]:
        if self.kind == "arcs":
            return []
        term = show_term(self.reading.term, [shortened(word) for word in names_of(self.record)])
        facts = {"term": term, "meaning": self.reading.meaning}
        return [(Span(f"{name}: ", "note"), Span(shortened(text, MAX_LEGEND))) for name, text in facts.items() if text]

    def _content(self, medium: Medium, width: float) -> ProofTree | Row:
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


def draw(record: Record, kind: Kind | Literal["drs"] = "proof", reading: int = 0, width: float | None = None) -> Figure:
    """The picture of one of a record's readings, counted from 0. With the `width` `UNFOLDED`, nothing is folded."""
    if kind == "drs":
        from lambent.formats.drs import draw_boxes

        return draw_boxes(record, reading, width)
    if kind not in KINDS:
        raise LambentError(f"there is no picture {kind!r}; the kinds are {', '.join(KINDS)}, drs")
    if not -len(record.readings) <= reading < len(record.readings):
        raise LambentError(f"there is no reading {reading} to draw: the record has {len(record.readings)}")
    return Picture(record, record.readings[reading], kind, width)
