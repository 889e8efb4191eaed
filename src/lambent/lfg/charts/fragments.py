"""Fragment parsing: the fewest well-formed pieces that cover a sentence, with a TOKEN for each word that is left.

>>> print(chained([token(0, "eh"), token(1, "?")]).fstructure)
[FIRST [TOKEN eh] REST [FIRST [TOKEN ?]]]
"""

from collections.abc import Sequence
from contextlib import suppress

from lambent.lfg.analysis import Structures
from lambent.lfg.charts.forest import Forest
from lambent.lfg.charts.unpacking import Solution, Unpacker, reading_of
from lambent.lfg.fstructures import FIRST, FRAGMENTS, REST, TOKEN, Constituent, FStructure
from lambent.lfg.solving.feature_graphs import OutOfSteps

_SHORT = 3  # words in a piece
_FEW_STEPS = 500  # that a piece gets at least

_Span = tuple[int, int]


def token(position: int, form: str) -> Structures:
    structure = FStructure({TOKEN: form}, words=[position])
    return Structures(Constituent(TOKEN, position, position + 1, (), form, structure), structure)


def chained(pieces: Sequence[Structures]) -> Structures:
    """Pieces as XLE gives them: each is the FIRST of an f-structure whose REST holds those after it."""
    chain = FStructure({FIRST: pieces[-1].fstructure})
    for piece in pieces[-2::-1]:
        chain = FStructure({FIRST: piece.fstructure, REST: chain})
    daughters = tuple(piece.cstructure for piece in pieces)
    tree = Constituent(FRAGMENTS, daughters[0].start, daughters[-1].end, daughters, "", chain)
    return Structures(tree, chain, tuple(mark for piece in pieces for mark in piece.marks))


class Fragmenter:
    """Takes the best cover that the chart allows, unifies its pieces, strikes out those that fail, and tries again.

    Each piece may spend a share of the steps that are left, so one hopeless piece does not starve the others. When
    the steps are gone, a reserve still finds the short pieces.
    """

    def __init__(self, chart: Forest, search: Unpacker) -> None:
        self.chart, self.search, self.out_of_steps = chart, search, False
        self.solved: dict[_Span, Solution] = {}
        self.costs: dict[_Span, float] = {}  # of the spans that are pieces, or may yet be
        categories = {category for category, _ in chart.rules.pieces}
        for span, edges in chart.complete.items():
            bounds = [edge.bound for edge in edges if edge.category in categories]
            if bounds and min(bounds) <= chart.guide.piece_ceiling(*span):
                self.costs[span] = min(bounds)

    def pieces(self, forms: Sequence[str], steps: int) -> list[Structures]:
        reserve = steps // 5
        for widest, share in ((_SHORT, steps - reserve), (0, reserve)):
            if not self._find_cover(len(forms), share):
                kept = (span for span in self.costs if span in self.solved or span[1] - span[0] <= widest)
                self.out_of_steps, self.costs = True, {span: self.costs[span] for span in kept}
        return [self._reading(span, forms) for span in self._cover(len(forms))]

    def _find_cover(self, length: int, steps: int) -> bool:
        """Whether the steps were enough."""
        while untried := [span for span in self._cover(length) if span in self.costs and span not in self.solved]:
            steps -= len(self.costs) >> 3
            for span in untried:
                if steps < _FEW_STEPS:
                    return False
                steps -= self._solve(span, max(steps // 4, _FEW_STEPS))
        return True

    def _cover(self, length: int) -> list[_Span]:
        """The fewest spans; of such covers, one with the fewest TOKENs; of those, the cheapest."""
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

    def _solve(self, span: _Span, steps: int) -> int:
        """Find the best piece over a span or strike the span out, and tell how many steps that took."""
        rules, space = self.chart.rules, self.search.space
        candidates = [
            (edge, annotation)
            for category, annotation in rules.pieces
            for edge in self.chart.edges(category, *span)
            if rules.check.passes(edge.mask & annotation.daughter)
        ]
        space.steps = steps
        del self.costs[span]
        with suppress(OutOfSteps):
            if solution := next(self.search.solutions(candidates, self.chart.guide.piece_ceiling(*span)), None):
                self.solved[span], self.costs[span] = solution, solution.cost
        self.out_of_steps |= space.steps < 0
        return steps - space.steps

    def _reading(self, span: _Span, forms: Sequence[str]) -> Structures:
        if span not in self.solved:
            return token(span[0], forms[span[0]])
        holder = reading_of(self.solved[span], forms)
        (tree,) = holder.cstructure.daughters
        return Structures(tree, tree.fstructure or FStructure(), holder.marks)
