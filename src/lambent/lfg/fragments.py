"""Fragment parsing: the fewest well-formed pieces that cover a sentence, with a TOKEN for each word that is left.

>>> print(chained([token(0, "eh"), token(1, "?")]).fstructure)
[FIRST [TOKEN eh] REST [FIRST [TOKEN ?]]]
"""

from collections.abc import Sequence
from contextlib import suppress

from lambent.lfg.analysis import Reading
from lambent.lfg.chart import Chart, Edge
from lambent.lfg.rules import Annotation
from lambent.lfg.search import Search, Solution, reading_of
from lambent.lfg.structures import FIRST, FRAGMENTS, REST, TOKEN, Constituent, FStructure
from lambent.lfg.unification import OutOfSteps

_Span = tuple[int, int]


def token(position: int, form: str) -> Reading:
    structure = FStructure({TOKEN: form}, words=[position])
    return Reading(Constituent(TOKEN, position, position + 1, (), form, structure), structure)


def chained(pieces: Sequence[Reading]) -> Reading:
    """Pieces as XLE gives them: each is the FIRST of an f-structure whose REST holds those after it."""
    chain = FStructure({FIRST: pieces[-1].fstructure})
    for piece in pieces[-2::-1]:
        chain = FStructure({FIRST: piece.fstructure, REST: chain})
    daughters = tuple(piece.cstructure for piece in pieces)
    tree = Constituent(FRAGMENTS, daughters[0].start, daughters[-1].end, daughters, "", chain)
    return Reading(tree, chain, tuple(mark for piece in pieces for mark in piece.marks))


class Fragmenter:
    """Takes the best cover that the chart allows, unifies its pieces, strikes out those that fail, and tries again.

    Each piece may spend a share of the steps that are left, so one hopeless piece does not starve the others.
    """

    def __init__(self, chart: Chart, search: Search) -> None:
        self.chart, self.search, self.out_of_steps = chart, search, False
        self.solved: dict[_Span, Solution] = {}
        self.candidates: dict[_Span, list[tuple[Edge, Annotation]]] = {}
        for span, edges in chart.complete.items():
            if found := [
                (edge, own)
                for category, own in chart.rules.pieces
                for edge in edges[::-1]
                if edge.category == category and chart.rules.check.passes(edge.mask & own.daughter)
            ]:
                self.candidates[span] = found
        bounds = ((span, min(edge.bound for edge, _ in found)) for span, found in self.candidates.items())
        self.costs = {span: bound for span, bound in bounds if bound <= self._ceiling(span)}

    def pieces(self, forms: Sequence[str]) -> list[Reading]:
        while untried := [span for span in self._cover(len(forms)) if span in self.costs and span not in self.solved]:
            for span in untried:
                self._solve(span)
        return [self._reading(span, forms) for span in self._cover(len(forms))]

    def _ceiling(self, span: _Span) -> float:
        return self.chart.guide.piece_ceiling(*span)

    def _cover(self, length: int) -> list[_Span]:
        """The fewest spans; of such covers, one with the fewest TOKENs; of those, the cheapest."""
        self.search.space.steps -= len(self.costs) >> 3
        if self.search.space.steps <= 0:
            self.out_of_steps, self.costs = True, {span: self.costs[span] for span in self.solved}
        best: list[tuple[int, int, float, int]] = [(0, 0, 0.0, 0)]
        starts: dict[int, list[int]] = {}
        for start, end in self.costs:
            starts.setdefault(end, []).append(start)
        for end in range(1, length + 1):
            options = [(best[-1][0] + 1, best[-1][1] + 1, best[-1][2], end - 1)]
            options += [(best[s][0] + 1, best[s][1], best[s][2] + self.costs[s, end], s) for s in starts.get(end, ())]
            best.append(min(options))
        spans = []
        while length:
            spans.append((best[length][3], length))
            length = best[length][3]
        return spans[::-1]

    def _solve(self, span: _Span) -> None:
        space = self.search.space
        kept = space.steps * 3 // 4
        space.steps -= kept
        with suppress(OutOfSteps):
            if solution := next(self.search.solutions(self.candidates[span], self._ceiling(span)), None):
                self.solved[span], self.costs[span] = solution, solution.cost
        self.out_of_steps |= space.steps < 0
        space.steps += kept
        if span not in self.solved:
            del self.costs[span]

    def _reading(self, span: _Span, forms: Sequence[str]) -> Reading:
        if span not in self.solved:
            return token(span[0], forms[span[0]])
        holder = reading_of(self.solved[span], forms)
        (tree,) = holder.cstructure.daughters
        return Reading(tree, tree.fstructure or FStructure(), holder.marks)
