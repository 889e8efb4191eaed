"""Functional uncertainty: the plain paths that a regular path may stand for in a graph, outside-in or inside-out.

>>> from lambent.lfg.notation.regular import Kleene, sequence
>>> from lambent.lfg.solving.feature_graphs import Workspace
>>> graph = Graph(Workspace(), {0: {"COMP": 2}, 2: {"OBJ": 4}})
>>> graph.space.steps = 100
>>> gap = Uncertain(Path("^"), sequence(Kleene(Symbol("COMP")), Symbol("OBJ")))
>>> [path for path, _ in resolutions(graph, gap, {"^": 0}, constructive=True)]
[Path(base=4, attributes=()), Path(base=0, attributes=('OBJ',))]
"""

from collections.abc import Iterator
from functools import lru_cache

from lambent.lfg.notation.regular import ANY, Regex, RegexState, Symbol, automaton
from lambent.lfg.notation.schemata import MEMBER, Computed, Designator, Equation, Path, Schemata, Uncertain
from lambent.lfg.solving.feature_graphs import Bindings, Graph, Term

OffPath = tuple[tuple[Schemata, Bindings], ...]
"""The off-path constraints met on the way, each with `<-` and `->` bound."""


@lru_cache(maxsize=1 << 10)
def _automaton(path: Regex) -> RegexState:
    return automaton(path)


def resolutions(
    graph: Graph, designator: Designator, bindings: Bindings, constructive: bool = False
) -> Iterator[tuple[Designator, OffPath]]:
    """What a designator may stand for. A `constructive` one may end in attributes that are not there yet."""
    if not isinstance(designator, Uncertain):
        yield designator, ()
        return
    for base, off_path in resolutions(graph, designator.base, bindings):
        if isinstance(base, Path):
            start = graph.follow(bindings.get(base.base, base.base), base.attributes)
            if start is not None:
                walk = _Walk(graph, bindings, designator.outward, constructive and not designator.outward)
                yield from walk.from_(start, _automaton(designator.path), off_path, ())


class _Walk:
    def __init__(self, graph: Graph, bindings: Bindings, outward: bool, constructive: bool) -> None:
        self.graph, self.bindings, self.outward, self.constructive = graph, bindings, outward, constructive

    def from_(
        self, term: Term, state: RegexState, off_path: OffPath, seen: tuple[tuple[Term, RegexState], ...]
    ) -> Iterator[tuple[Designator, OffPath]]:
        if (term, state) in seen:
            return
        self.graph.space.spend(1)
        if state.final:
            yield Path(term if isinstance(term, int) else self._name(term)), off_path
        for symbol, following in self._arcs(term, state):
            neighbours = self._holders(term, symbol.name) if self.outward else self._values(term, symbol.name)
            for neighbour in neighbours:
                holder, value = (neighbour, term) if self.outward else (term, neighbour)
                met: OffPath = (
                    ((symbol.schemata, {**self.bindings, "<-": holder, "->": value}),) if symbol.schemata else ()
                )
                yield from self.from_(neighbour, following, off_path + met, (*seen, (term, state)))
            if self.constructive and not neighbours and isinstance(term, int):
                for names, later in self._new_paths(term, (), symbol, following, (state,)):
                    yield Path(term, names), off_path + later

    def _arcs(self, term: Term | None, state: RegexState) -> Iterator[tuple[Symbol, RegexState]]:
        """The arcs, with the attributes that are there for the wildcard, and the value of a computed one if known."""
        for symbol, following in state.arcs:
            if type(symbol) is Computed:
                base = self.bindings.get(symbol.source.base, symbol.source.base)
                if isinstance(name := self.graph.follow(base, symbol.source.attributes), str):
                    yield Symbol(str(name), symbol.schemata), following
            elif symbol.name != ANY.name:
                yield symbol, following
            elif term is not None:
                cells = [cell for _, cell in self.graph.structures()] if self.outward else [self.graph.attributes(term)]
                names = dict.fromkeys(name for cell in cells for name in cell if name[-1] != ":")
                yield from ((Symbol(name, symbol.schemata), following) for name in names if name not in state.names)

    def _name(self, term: Term) -> int:
        """A node that stands for a value which has none."""
        self.graph.cells[node := self.graph.space.node()] = term
        return node

    def _values(self, term: Term, attribute: str) -> list[Term]:
        if attribute == MEMBER:
            return self.graph.members(term)
        return [] if (value := self.graph.follow(term, (attribute,))) is None else [value]

    def _holders(self, term: Term, attribute: str) -> list[Term]:
        self.graph.space.spend(len(self.graph.cells) >> 4)
        structures = self.graph.structures()
        return [node for node, cell in structures if attribute in cell and term in self._values(node, attribute)]

    def _new_paths(
        self, node: int, names: tuple[str, ...], symbol: Symbol, state: RegexState, seen: tuple[RegexState, ...]
    ) -> Iterator[tuple[tuple[str, ...], OffPath]]:
        """Paths of new attributes. They go round no loop, since nothing would govern what a loop made."""
        if symbol.name == MEMBER or state in seen:
            return
        self.graph.space.spend(1)
        holder, names = Path(node, names), (*names, symbol.name)
        met: OffPath = ()
        if symbol.schemata:
            ends = {"<-": self.graph.space.node(), "->": self.graph.space.node()}
            naming = (Equation(holder, Path("<-")), Equation(Path(node, names), Path("->")))
            met = ((naming + symbol.schemata, {**self.bindings, **ends}),)
        if state.final:
            yield names, met
        for next_symbol, following in self._arcs(None, state):
            for longer, later in self._new_paths(node, names, next_symbol, following, (*seen, state)):
                yield longer, met + later
