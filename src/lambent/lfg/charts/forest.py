"""The packed chart: every c-structure of a sentence at once, each edge with the least cost that it can have.

Nothing is unified here, but an edge has the mask of the quick check. A guide gives daughters their costs and edges
their ceilings. The chart is built from left to right, and at each position from the shortest constituent that ends
there to the longest.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import Any

from msgspec import Struct

from lambent.lfg.charts.dotted_rules import FAULT, Annotation, Dot, DottedRules, Shift
from lambent.lfg.charts.pruning import Guide
from lambent.lfg.words.lookup import Lattice, Terminal

Chain = frozenset[str]
"""The categories that may recur in a non-branching chain and are already in it. None of them may come again."""
NO_CHAIN: Chain = frozenset()

Way = tuple[float, Any, "Edge | None", Annotation | None]
"""(cost, earlier daughters, last daughter, annotation), or (cost, word, None, None). The cost is that of this step."""

Outlook = tuple[int, int]
"""The first position at which a rule can end after more daughters, or 0, and the mask that its heads to come allow."""
_NO_WAY = 0, 0


class Edge(Struct, eq=False, gc=False):
    """A constituent of a `category`, or the first daughters of one, with all the `ways` to make it.

    It costs at least its `bound`, and is of no use above its `ceiling`.
    """

    category: str | None
    start: int
    end: int
    mask: int
    bound: float
    ceiling: float
    ways: list[Way]


class Forest:
    """Some `steps` are kept for each position, so a chart that is `cut_short` still has its small constituents.

    A `lenient` one also has the trees that fail the quick check, at a cost for each fault.
    """

    def __init__(
        self, rules: DottedRules, lattice: Lattice, goal: str, guide: Guide, steps: int, lenient: bool = False
    ) -> None:
        self.rules, self.goal, self.guide, self.cut_short = rules, goal, guide, False
        self.lenient = lenient
        self.complete: dict[tuple[int, int], list[Edge]] = {}
        self.waiting: list[dict[Dot, list[Edge]]] = []  # for each position, the unfinished edges that end there
        ending: list[list[Terminal]] = [[] for _ in range(guide.length + 1)]
        starting: list[list[Terminal]] = [[] for _ in range(guide.length + 1)]
        for word in lattice.terminals:
            ending[word.end].append(word)
            starting[word.start].append(word)
        reserve = steps // (4 * len(ending))
        for end, ahead in enumerate(_words_ahead(starting)):
            column = _Column(self, end, frozenset([word.lexeme.category for word in starting[end]]), ahead)
            steps -= column.fill(ending[end], max(reserve, steps - reserve * (guide.length - end)))
            self.waiting.append(column.waiting())
        if not lattice.is_flat:
            self._count_in_tokens(lattice.boundaries)

    def _count_in_tokens(self, boundaries: Sequence[int]) -> None:
        """From now on a span is one of tokens. What begins or ends inside a token is found only as a daughter."""
        by_position, self.complete = self.complete, {}
        for (start, end), edges in by_position.items():
            span = bisect_right(boundaries, start) - 1, bisect_left(boundaries, end)
            for edge in edges:
                edge.start, edge.end = span
            if (boundaries[span[0]], boundaries[span[1]]) == (start, end):
                self.complete[span] = edges

    def edges(self, category: str, start: int, end: int) -> list[Edge]:
        """A constituent has an edge for each of its masks."""
        return [edge for edge in self.complete.get((start, end), ())[::-1] if edge.category == category]


def _words_ahead(starting: Sequence[Sequence[Terminal]]) -> list[dict[str, Outlook]]:
    """For each position and each category, what the words from there on allow."""
    found: list[dict[str, Outlook]] = [{}]
    for words in starting[::-1]:
        found.append(ahead := found[-1].copy())
        for word in words:
            category = word.lexeme.category
            ahead[category] = word.start + 1, word.lexeme.mask | ahead.get(category, _NO_WAY)[1]
    return found[:0:-1]


class _Column:
    """The edges that end at one position. Constituents leave the agenda cheapest first, so their bounds are exact."""

    def __init__(self, chart: Forest, end: int, next_categories: frozenset[str], ahead: dict[str, Outlook]) -> None:
        self.chart, self.rules, self.guide, self.end = chart, chart.rules, chart.guide, end
        self.next_categories, self.ahead, self.steps = next_categories, ahead, 0
        self.ceilings, self.anything, self.guards = (
            self.guide.outlooks[end],
            self.rules.check.anything,
            self.rules.check.guards,
        )
        self.constituents: dict[tuple[str, int, int, Chain], Edge] = {}
        self.unfinished: dict[tuple[Dot, int, int], Edge] = {}
        self.outlooks: dict[Dot, Outlook] = {}
        self.agenda: list[tuple[int, float, int, Edge, Chain]] = []
        self.order = count().__next__

    def fill(self, words: Sequence[Terminal], steps: int) -> int:
        """Find the edges, and tell how many steps that took."""
        for word in words:
            cost, lexeme = word.cost + word.lexeme.cost, word.lexeme
            self._complete(lexeme.category, word.start, lexeme.mask, NO_CHAIN, cost, (cost, word, None, None))
        while self.agenda:
            if self.steps > steps:
                self.chart.cut_short = True
                break
            _, bound, _, edge, chain = heappop(self.agenda)
            if bound == edge.bound:
                self.chart.complete.setdefault((edge.start, self.end), []).append(edge)
                self._extend(edge, chain)
        return self.steps

    def waiting(self) -> dict[Dot, list[Edge]]:
        """The unfinished edges, and one without daughters for each rule that may begin here."""
        rules, end = self.rules, self.end
        waiting: dict[Dot, list[Edge]] = {}
        for (dot, _, _), edge in self.unfinished.items():
            waiting.setdefault(dot, []).append(edge)
        nothing = Edge(None, end, end, self.anything, 0.0, 0.0, [])
        for start in rules.beginning_with(self.next_categories):
            if start.category in rules.anywhere or self._is_expected(start.category):
                waiting.setdefault(start, []).append(nothing)
                for empties, dot in start.skips:
                    waiting.setdefault(dot, []).append(_with_empties(nothing, empties))
        return waiting

    def _is_expected(self, category: str) -> bool:
        if not self.end:
            return category in self.rules.corners([self.chart.goal])
        return any(category in dot.corners for dot, _, _ in self.unfinished)

    def _extend(self, right: Edge, chain: Chain) -> None:
        """Add a constituent to each edge that waits for it."""
        waiting, costs = self.chart.waiting[right.start], self.guide.costs(right.start, self.end)
        shifts, outlooks = self.rules.shifts(right.category, right.mask, self.chart.lenient), self.outlooks
        self.steps += 1
        for place, lefts in waiting.items():
            for shift in shifts.get(place, ()):
                if (cost := costs.get(shift[0])) is not None:
                    outlook = outlooks.get(shift[1]) or self._outlook(shift[1])
                    if outlook is not _NO_WAY or shift[1].may_end:
                        self._shift(shift, outlook, lefts, right, chain, cost)

    def _shift(self, shift: Shift, outlook: Outlook, lefts: list[Edge], right: Edge, chain: Chain, cost: float) -> None:
        (_, dot, annotation, narrows, needs), (soonest, heads) = shift, outlook
        if not dot.may_end:
            needs &= heads
        self.steps += len(lefts)
        cost += annotation.cost
        ceilings, anything, guards = self.ceilings, self.anything, self.guards
        for left in lefts:
            bound, start = left.bound + cost + right.bound, left.start
            if bound <= ceilings[start] and (left.mask & needs) + anything & guards == guards:
                way, mask = (cost, left if left.ways else None, right, annotation), left.mask & narrows
                own = chain if start == right.start else NO_CHAIN
                self._arrive(dot, soonest, start, mask, own, bound, way)
                if dot.skips:
                    self._skip(dot, Edge(None, start, self.end, mask, bound, inf, [way]), own)
            elif self.chart.lenient and needs != anything:
                forgiven = shift._replace(narrows=anything, needs=anything)
                self._shift(forgiven, (soonest, anything), [left], right, chain, cost - annotation.cost + FAULT)

    def _outlook(self, dot: Dot) -> Outlook:
        soonest, mask = self.end + 1, self.rules.check.anything
        for category in dot.required:
            end, own = self.ahead.get(category, _NO_WAY)
            soonest, mask = max(soonest, end), mask & own
        goes_on = self.ahead.keys() >= dot.required and not dot.corners.isdisjoint(self.next_categories)
        self.outlooks[dot] = outlook = (soonest, mask) if goes_on else _NO_WAY
        return outlook

    def _skip(self, dot: Dot, edge: Edge, chain: Chain) -> None:
        for empties, following in dot.skips:
            longer, (soonest, _) = _with_empties(edge, empties), self._outlook(following)
            self._arrive(following, soonest, edge.start, edge.mask, chain, longer.bound, longer.ways[0])

    def _arrive(self, dot: Dot, soonest: int, start: int, mask: int, chain: Chain, bound: float, way: Way) -> None:
        if soonest and bound <= (ceiling := self.guide.outlooks[soonest][start]):
            if (edge := self.unfinished.get(key := (dot, start, mask))) is None:
                self.unfinished[key] = Edge(None, start, self.end, mask, bound, ceiling, [way])
            else:
                edge.ways.append(way)
                if bound < edge.bound:
                    edge.bound = bound
        if dot.final and bound <= self.guide.ceilings[self.end][start] and dot.category not in chain:
            longer = chain | {dot.category} if dot.category in self.rules.recurring else NO_CHAIN
            self._complete(dot.category, start, mask | self.rules.check.inward, longer, bound, way)

    def _complete(self, category: str, start: int, mask: int, chain: Chain, bound: float, way: Way) -> None:
        if (edge := self.constituents.get(key := (category, start, mask, chain))) is None:
            ceiling = self.guide.ceilings[self.end][start] if way[3] else inf
            edge = self.constituents[key] = Edge(category, start, self.end, mask, bound, ceiling, [way])
        else:
            edge.ways.append(way)
            if bound >= edge.bound:
                return
            edge.bound = bound
        heappush(self.agenda, (-start, bound, self.order(), edge, chain))


def _with_empties(edge: Edge, empties: Sequence[Annotation]) -> Edge:
    for annotation in empties:
        way = annotation.cost, edge if edge.ways else None, None, annotation
        edge = Edge(None, edge.start, edge.end, edge.mask, edge.bound + annotation.cost, inf, [way])
    return edge
