"""The search for f-structures in a packed chart: lazily and cheapest first, so only promising edges are ever unified.

This is the lazy k-best algorithm of Huang and Chiang, in which a candidate counts only if its unification succeeds.
"""

from collections.abc import Iterator, Sequence
from heapq import heapify, heappop, heappush
from itertools import count
from math import inf
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from lambent.lfg.analysis import Structures
from lambent.lfg.charts.dotted_rules import Annotation
from lambent.lfg.charts.forest import Edge, Way
from lambent.lfg.fstructures import Constituent
from lambent.lfg.notation.compiling import is_sublexical
from lambent.lfg.notation.schemata import DOWN, MEMBER, UP, asks_about_tree
from lambent.lfg.solving.exporting import Exporter
from lambent.lfg.solving.feature_graphs import Clash, Graph, OutOfSteps, Predicate, Workspace
from lambent.lfg.solving.solver import WORD, describe, local_names, solutions
from lambent.lfg.solving.tree_facts import add_constituent
from lambent.lfg.words.lookup import Terminal

BEAM = 6  # the solutions of one edge that a pruned search keeps, for each reading asked for
_ROUNDING = 1e-6


class Solution(Struct, eq=False, gc=False):
    """One way to read an edge: the f-structure at `node` in `graph`, and the c-structure of the `daughters`."""

    cost: float
    graph: Graph
    node: int
    daughters: tuple["Solution", ...]
    edge: Edge
    form: str = ""


class _Progress(Struct, gc=False):
    """What is known of an edge: the solutions `found` so far, and the `queue` of candidates for further ones."""

    queue: list[tuple[Any, ...]]
    found: list[Solution] = []
    outlines: dict[Any, int] = {}


_SETTLE, _FINISH = (Annotation(None, (), (), settles) for settles in (True, False))


class Unpacker:
    """With `alike`, an edge keeps that many solutions that look the same from outside, and a beam of them in all.

    A whole solution gets the facts of its c-structure if the grammar `sees_tree` or a constraint asks for them.
    """

    def __init__(self, space: Workspace, alike: int | None, sees_tree: bool) -> None:
        self.space, self.alike, self.sees_tree = space, alike, sees_tree
        self._order = count(0, -1).__next__
        self._known: dict[Edge, _Progress] = {}
        self._settled: dict[Edge, Edge] = {}

    def solutions(self, candidates: Sequence[tuple[Edge, Annotation | None]], ceiling: float) -> Iterator[Solution]:
        """The well-formed solutions of edges over one span, or of mothers that so annotate them, cheapest first."""
        if not candidates:
            return
        held = [_over(edge, (own.cost, None, edge, own)) if own else edge for edge, own in candidates[::-1]]
        ways: list[Way] = [(0.0, edge, None, _FINISH) for edge in held]
        goal = Edge(None, held[0].start, held[0].end, 0, min(edge.bound for edge in held), ceiling, ways)
        for rank in count():
            # A low ceiling first, so that a candidate that fails does not send its daughters through all they have.
            slack = 1.0
            while (solution := self._nth(goal, rank, min(ceiling, goal.bound + slack))) is None:
                if goal.bound + slack >= ceiling or not self._known[goal].queue:
                    return
                slack *= 2
            yield solution

    def _open(self, edge: Edge) -> _Progress:
        self.space.spend(1 + (len(edge.ways) >> 2))
        queue = []
        for way in edge.ways:
            cost, left, right, _ = way
            bound = cost + (left.bound if type(left) is Edge else 0) + (right.bound if right else 0)
            queue.append((bound, self._order(), way, 0, 0))
        heapify(queue)
        self._known[edge] = progress = _Progress(queue)
        return progress

    def _nth(self, edge: Edge, rank: int, ceiling: float) -> Solution | None:
        progress = self._known.get(edge) or self._open(edge)
        found, queue = progress.found, progress.queue
        while len(found) <= rank:
            if queue and queue[0][0] > edge.ceiling + _ROUNDING:
                queue.clear()
            if not queue or queue[0][0] > ceiling + _ROUNDING:
                return None
            self.space.spend(1)
            bound, _, way, i, j = candidate = heappop(queue)
            try:
                if type(way) is Solution:
                    self._keep(progress, way)
                else:
                    self._try(edge, queue, way, i, j, bound, min(ceiling, edge.ceiling))
            except OutOfSteps:
                heappush(queue, candidate)  # a later search, for fragments, goes on from here
                raise
        solution: Solution = found[rank]
        return solution

    def _least(self, edge: Edge | None, rank: int) -> float:
        """A lower bound on the cost of a solution."""
        if edge is None:
            return 0.0
        if (progress := self._known.get(edge)) is None:
            return edge.bound
        least: float = progress.found[rank].cost if rank < len(progress.found) else (progress.queue or [(inf,)])[0][0]
        return least

    def _try(self, edge: Edge, queue: list[Any], way: Any, i: int, j: int, bound: float, ceiling: float) -> None:
        """Try the i-th solution of the way's earlier daughters with the j-th of its last."""
        cost, left, right, annotation = way
        if type(left) is Terminal:
            self._offer(queue, self._lexical(left, edge))
            return
        if right and annotation.settles:
            if right not in self._settled:
                self._settled[right] = _over(right, (0.0, right, None, _SETTLE))
            right = self._settled[right]
        earlier = self._nth(left, i, ceiling - cost - self._least(right, j)) if left else None
        last = self._nth(right, j, ceiling - cost - self._least(left, i)) if right and (earlier or not left) else None
        total = cost + self._least(left, i) + self._least(right, j)
        if (left and not earlier) or (right and not last) or total > bound + _ROUNDING:
            if total < inf:
                heappush(queue, (max(total, bound + 2 * _ROUNDING), self._order(), way, i, j))
            return
        if annotation is _SETTLE or annotation is _FINISH:
            assert earlier
            found = self._solved(earlier, whole=annotation is _FINISH)
        else:
            found = self._combined(total - annotation.cost, earlier, last, annotation, edge)
        if right:
            heappush(queue, (total, self._order(), way, i, j + 1))
        if left and not j:
            heappush(queue, (total, self._order(), way, i + 1, 0))
        self._offer(queue, found)

    def _offer(self, queue: list[Any], found: Sequence[Solution]) -> None:
        for solution in found[::-1]:
            heappush(queue, (solution.cost, self._order(), solution, 0, 0))

    def _keep(self, progress: _Progress, solution: Solution) -> None:
        if self.alike and progress.found:
            self.space.spend(3)
            if not progress.outlines:
                progress.outlines[_outline(progress.found[0])] = 1
            outline = _outline(solution)
            progress.outlines[outline] = seen = progress.outlines.get(outline, 0) + 1
            if seen > self.alike:
                return
            if len(progress.found) + 1 >= BEAM * self.alike:
                progress.queue.clear()
        progress.found.append(solution)

    def _cost_of_marks(self, graph: Graph, known: int) -> float:
        costs = self.space.ranking.costs
        return sum([costs.get(mark, 0.0) for mark in graph.marks[known:]]) if len(graph.marks) > known else 0.0

    def _lexical(self, word: Terminal, edge: Edge) -> list[Solution]:
        graph, node, lexeme = Graph(self.space), self.space.node(), word.lexeme
        try:
            describe(graph, lexeme.schemata, word_bindings(self.space, node, word, edge.start))
        except Clash:
            return []
        return [Solution(word.cost + lexeme.cost, graph, node, (), edge, word.form)]

    def _combined(
        self, cost: float, earlier: Solution | None, last: Solution | None, annotation: Annotation, edge: Edge
    ) -> list[Solution]:
        fresh = self.space.node
        mother, daughter = earlier.node if earlier else fresh(), last.node if last else fresh()
        daughters = (earlier.daughters if earlier else ()) + ((last,) if last else ())
        bindings = daughter_bindings(self.space, mother, daughter, annotation)
        if earlier and last:
            graph = earlier.graph.joined(last.graph)
        else:
            graph = only.graph.copy() if (only := earlier or last) else Graph(self.space)
        try:
            describe(graph, annotation.schemata, bindings)
        except Clash:
            return []
        return [Solution(cost + annotation.cost, graph, mother, daughters, edge)]

    def _solved(self, solution: Solution, whole: bool) -> list[Solution]:
        if not (whole or solution.graph.pending):
            return [solution]
        known = len(solution.graph.marks)
        if whole and (self.sees_tree or any(asks_about_tree(schema) for schema, _ in solution.graph.pending)):
            solution = replace(solution, graph=solution.graph.copy())
            try:
                _add_tree(solution.graph, solution)
            except Clash:
                return []
        return [
            replace(solution, cost=solution.cost + self._cost_of_marks(graph, known), graph=graph)
            for graph in solutions(solution.graph, whole)
        ]


def _add_tree(graph: Graph, solution: Solution) -> None:
    graph.space.spend(2)
    if solution.edge.category:
        add_constituent(graph, solution.node, solution.edge.category, [own.node for own in solution.daughters])
    for daughter in solution.daughters:
        _add_tree(graph, daughter)


def word_bindings(space: Workspace, node: int, word: Terminal, position: int) -> dict[str, Any]:
    """What the metavariables and local names of a word's schemata stand for."""
    fresh, lexeme = space.node, word.lexeme
    bindings = {UP: node, DOWN: node, "M*": node + 1, "*": node + 1, WORD: position, **lexeme.bindings}
    for name in local_names(lexeme.schemata):
        if name not in bindings:
            bindings[name] = fresh()
    return bindings


def daughter_bindings(space: Workspace, mother: int, daughter: int, annotation: Annotation) -> dict[str, Any]:
    """What the metavariables and local names of an annotation stand for."""
    bindings = {UP: mother, DOWN: daughter, "M*": mother + 1, "*": daughter + 1}
    for name in annotation.local_names:
        bindings[name] = space.node()
    return bindings


def _over(edge: Edge, way: Way) -> Edge:
    return Edge(None, edge.start, edge.end, edge.mask, edge.bound + way[0], inf, [way])


def _outline(solution: Solution) -> Any:
    """What the rest of the sentence is likely to see of a solution: its features, those of its functions, its needs."""
    graph = solution.graph
    return _seen(graph, solution.node, 2), frozenset([id(schema) for schema, _ in graph.pending])


def _seen(graph: Graph, term: Any, depth: int) -> Any:
    while type(term) is int:
        term = graph.cells.get(term)
    if type(term) is Predicate:
        return term.arguments
    if type(term) is not dict:
        return term
    if not depth:
        return True
    return frozenset([(n, v if type(v) is str else n == MEMBER or _seen(graph, v, depth - 1)) for n, v in term.items()])


def reading_of(solution: Solution, forms: Sequence[str]) -> Structures:
    """The structures of a finished solution."""
    exporter, graph = Exporter(solution.graph), solution.graph
    tree = _constituent(solution, exporter, forms)
    return Structures(tree, exporter.structure(solution.node), graph.marks, tuple(exporter.scopes()))


def _constituent(solution: Solution, exporter: Exporter, forms: Sequence[str]) -> Constituent:
    """The tree of stem and tags below a word is left out."""
    category, start, end = solution.edge.category or "", solution.edge.start, solution.edge.end
    structure, below = exporter.structure(solution.node), solution.daughters
    if below and not any(is_sublexical(daughter.edge.category) for daughter in below):
        daughters = tuple([_constituent(daughter, exporter, forms) for daughter in below])
        return Constituent(category, start, end, daughters, "", structure)
    structure.words += [word for word in range(start, end) if word not in structure.words]
    return Constituent(category, start, end, (), (below or [solution])[0].form or " ".join(forms[start:end]), structure)
