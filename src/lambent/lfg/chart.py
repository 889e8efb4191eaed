"""The packed chart: every c-structure of a sentence at once, each edge with the least cost that it can have.

Nothing is unified here. A guide from a dependency parser gives daughters their costs, and prunes spans and functions.
"""

from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import Any, NamedTuple, Protocol

from lambent.lfg import regular, schemata
from lambent.lfg.grammar import Grammar
from lambent.lfg.lexicon import Word
from lambent.lfg.regular import State, Symbol
from lambent.lfg.schemata import Complete, Mark, Schemata
from lambent.lfg.solver import local_names
from lambent.lfg.unification import OutOfSteps
from lambent.logic.errors import LimitError

MAX_DISJUNCTS = 32  # into which an annotation is spelled out; a larger one is solved with the whole f-structure

Chain = frozenset[str]
"""The categories that may recur in a non-branching chain and are already in it. None of them may come again."""
NO_CHAIN: Chain = frozenset()


class Guide(Protocol):
    """What a dependency parser thinks of spans."""

    def costs(self, start: int, end: int) -> dict[str | None, float] | None:
        """The cost of each function that the span may have, a head's being None. None if it is no phrase."""

    def reach(self, start: int) -> int:
        """The end of the longest phrase that may begin here."""

    def allowance(self, width: int, whole: bool) -> float:
        """The most that a whole parse, or a fragment, of so many words may cost."""


class Annotation(NamedTuple):
    """The alternative annotations of a daughter that give it one `function`. `cost` is that of their cheapest marks."""

    function: str | None
    alternatives: tuple[Schemata, ...]
    local_names: tuple[str, ...]
    settles: bool
    cost: float


class Dot:
    """A place in a rule for `category`: a state of its automaton, with the daughters that may follow, by category."""

    __slots__ = ("arcs", "category", "empty", "final")

    def __init__(self, category: str, final: bool) -> None:
        self.category, self.final = category, final
        self.arcs: dict[str, list[tuple[Annotation, Dot]]] = {}
        self.empty: list[tuple[Annotation, Dot]] = []


class Edge:
    """A constituent of a `category`, or the first daughters of one, with all the `ways` to make it.

    A way is (cost, earlier daughters, daughter, annotation), or (cost, all daughters or a word, None, None).
    The search keeps its own state in `search`.
    """

    __slots__ = ("bound", "category", "end", "search", "start", "ways")

    def __init__(self, category: str | None, start: int, end: int, bound: float) -> None:
        self.category, self.start, self.end, self.bound = category, start, end, bound
        self.ways: list[tuple[float, Any, Edge | None, Annotation | None]] = []
        self.search: Any = None


def annotations(symbol: Symbol, grammar: Grammar) -> list[Annotation]:
    own = symbol.schemata
    groups: dict[tuple[str | None, bool, float], list[Schemata]] = {}
    for disjunct in schemata.disjuncts(own) if schemata.count_disjuncts(own) <= MAX_DISJUNCTS else [own]:
        cost = sum(grammar.ranking.costs.get(mark.name, 0) for mark in disjunct if isinstance(mark, Mark))
        key = schemata.function_of(disjunct), Complete() in disjunct, cost
        groups.setdefault(key, []).append(tuple(schema for schema in disjunct if schema != Complete()))
    names = local_names(own)
    return [
        Annotation(function, tuple(group), names, settles, cost) for (function, settles, cost), group in groups.items()
    ]


class Rules:
    """The rules of a grammar, indexed for the chart."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self._dots: dict[State, Dot] = {}
        self._annotations: dict[Symbol, list[Annotation]] = {}
        self.starts = [self._start(category) for category in grammar.rules]
        self.first: dict[str, list[tuple[tuple[Annotation, ...], Annotation, Dot]]] = {}
        below: dict[str, set[str]] = {}
        for start in self.starts:
            for before, dot in _after_empty(start, ()):
                for category, arcs in dot.arcs.items():
                    self.first.setdefault(category, []).extend((before, *arc) for arc in arcs)
                    if any(end.final for _, following in arcs for _, end in _after_empty(following, ())):
                        below.setdefault(start.category, set()).add(category)
        own = (annotation.function for each in self._annotations.values() for annotation in each)
        self.functions = tuple(sorted({function for function in own if function}))
        self.recurring = frozenset(category for category in below if _leads_to(category, category, below, set()))

    def _start(self, category: str) -> Dot:
        try:
            return self._dot(category, regular.automaton(self.grammar.rules[category]))
        except LimitError as error:
            raise LimitError(f"in the rule for {category}, {error.cause}") from None

    def _dot(self, category: str, state: State) -> Dot:
        if state not in self._dots:
            self._dots[state] = dot = Dot(category, state.final)
            for symbol, following in state.arcs:
                if symbol not in self._annotations:
                    self._annotations[symbol] = annotations(symbol, self.grammar)
                arcs = dot.empty if symbol.name == self.grammar.epsilon else dot.arcs.setdefault(symbol.name, [])
                arcs += [(annotation, self._dot(category, following)) for annotation in self._annotations[symbol]]
        return self._dots[state]


def _after_empty(dot: Dot, seen: tuple[Dot, ...]) -> list[tuple[tuple[Annotation, ...], Dot]]:
    """The places that empty daughters lead to, each with their annotations. No loop of them is taken."""
    found: list[tuple[tuple[Annotation, ...], Dot]] = [((), dot)]
    for annotation, following in dot.empty:
        if following is not dot and following not in seen:
            found += [((annotation, *rest), end) for rest, end in _after_empty(following, (*seen, dot))]
    return found


def _leads_to(category: str, goal: str, below: dict[str, set[str]], seen: set[str]) -> bool:
    seen.add(category)
    daughters = below.get(category, set())
    return goal in daughters or any(_leads_to(other, goal, below, seen) for other in daughters if other not in seen)


class Chart:
    """Built bottom-up, short spans first, so a chart that its budget has `cut_short` has its small edges."""

    def __init__(self, rules: Rules, words: Sequence[Word], length: int, guide: Guide | None, steps: int) -> None:
        self.rules, self.guide, self.steps, self.cut_short = rules, guide, steps, False
        self.complete: dict[tuple[int, int], dict[str, list[Edge]]] = {}
        self._partial: dict[tuple[int, int], list[tuple[Dot, Edge]]] = {}
        self._starts: list[list[int]] = [[] for _ in range(length + 1)]  # of the constituents that end here
        lexical: dict[tuple[int, int], list[Word]] = {}
        for word in words:
            lexical.setdefault((word.start, word.end), []).append(word)
        reach = [guide.reach(start) if guide else length for start in range(length)]
        try:
            for width in range(1, length + 1):
                for start in range(length - width + 1):
                    if start + width <= reach[start] or (start, start + width) in lexical:
                        self._fill(start, start + width, lexical.get((start, start + width), ()))
        except OutOfSteps:
            self.cut_short = True

    def edges(self, category: str, start: int, end: int) -> list[Edge]:
        return self.complete.get((start, end), {}).get(category, [])

    def allowance(self, width: int, whole: bool = True) -> float:
        return self.guide.allowance(width, whole) if self.guide else inf

    def _fill(self, start: int, end: int, words: Sequence[Word]) -> None:
        span = _Span(start, end)
        for word in words:
            span.add(word.category, NO_CHAIN, word.cost, (word.cost, word, None, None))
        for middle in self._starts[end]:
            if partial := self._partial.get((start, middle)):
                self._extend(span, partial, middle)
        costs = self.guide.costs(start, end) if self.guide else _FREE
        complete: dict[str, list[Edge]] = {}
        partial = []
        while span.agenda:
            bound, _, label, chain, edge = heappop(span.agenda)
            if bound > edge.bound:
                continue
            self.steps -= 1
            if isinstance(label, str):
                complete.setdefault(label, []).append(edge)
                self._begin(span, edge, label, chain, costs or _HEAD_ONLY)
                continue
            if label.arcs:
                partial.append((label, edge))
            if label.final and costs is not None and label.category not in chain:
                longer = chain | {label.category} if label.category in self.rules.recurring else NO_CHAIN
                span.add(label.category, longer, bound, (0.0, edge, None, None))
        self.steps -= span.ways
        if self.steps < 0:
            raise OutOfSteps
        self._partial[start, end] = partial
        if complete:
            self.complete[start, end] = complete
            self._starts[end].append(start)

    def _extend(self, span: "_Span", partial: list[tuple[Dot, Edge]], middle: int) -> None:
        complete = self.complete[middle, span.end]
        costs = (self.guide.costs(middle, span.end) or _HEAD_ONLY) if self.guide else _FREE
        self.steps -= len(partial)
        for dot, left in partial:
            for category in complete:
                if arcs := dot.arcs.get(category):
                    for annotation, following in arcs:
                        if (cost := costs.get(annotation.function)) is not None:
                            for right in complete[category]:
                                span.advance(following, NO_CHAIN, cost, left, right, annotation)

    def _begin(self, span: "_Span", edge: Edge, category: str, chain: Chain, costs: dict[str | None, float]) -> None:
        for before, annotation, following in self.rules.first.get(category, ()):
            if (cost := costs.get(annotation.function)) is not None:
                left = None
                for empty in before:
                    left = _with_empty(left, empty, span.start, span.start)
                span.advance(following, chain, cost, left, edge, annotation)


class _Free(dict[str | None, float]):
    """Without a guide, every function costs nothing."""

    def get(self, function: str | None, default: object = None) -> float:
        return 0.0


_HEAD_ONLY: dict[str | None, float] = {None: 0.0}
_FREE = _Free(_HEAD_ONLY)


def _with_empty(left: Edge | None, annotation: Annotation, start: int, end: int) -> Edge:
    edge = Edge(None, start, end, (left.bound if left else 0) + annotation.cost)
    edge.ways.append((annotation.cost, left, None, annotation))
    return edge


class _Span:
    """The edges over one span while they are found. They leave the agenda cheapest first, so their bounds are exact."""

    def __init__(self, start: int, end: int) -> None:
        self.start, self.end, self.ways = start, end, 0
        self.edges: dict[tuple[str | Dot, Chain], Edge] = {}
        self.agenda: list[tuple[float, int, str | Dot, Chain, Edge]] = []
        self.order = count().__next__

    def advance(
        self, dot: Dot, chain: Chain, cost: float, left: Edge | None, right: Edge, annotation: Annotation
    ) -> None:
        cost += annotation.cost
        bound = cost + right.bound + (left.bound if left else 0)
        self.add(dot, chain, bound, (cost, left, right, annotation))
        for empties, following in _after_empty(dot, ())[1:] if dot.empty else ():
            edge = Edge(None, self.start, self.end, bound)
            edge.ways.append((cost, left, right, annotation))
            for empty in empties:
                edge = _with_empty(edge, empty, self.start, self.end)
            self.add(following, chain, edge.bound, edge.ways[0])

    def add(self, label: str | Dot, chain: Chain, bound: float, way: tuple[float, Any, Any, Any]) -> None:
        self.ways += 1
        edge = self.edges.get((label, chain))
        if edge is None:
            edge = self.edges[label, chain] = Edge(
                label if isinstance(label, str) else None, self.start, self.end, bound
            )
        elif bound >= edge.bound:
            edge.ways.append(way)
            return
        edge.bound = bound
        edge.ways.append(way)
        heappush(self.agenda, (bound, self.order(), label, chain, edge))
