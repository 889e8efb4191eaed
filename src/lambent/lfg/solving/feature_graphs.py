"""Feature graphs and their unification, which enforces uniqueness and, as soon as it can, coherence.

A graph is a table from nodes to cells. Cells are never changed, only replaced, so a copy of the table is a copy of the
graph, and two graphs over different words join by joining their tables.

>>> graph = Graph(Workspace())
>>> one, other = graph.space.node(), graph.space.node()
>>> graph.assign(one, "CASE", graph.stored(frozenset({"nom", "acc"})))
>>> graph.assign(other, "CASE", "acc")
>>> graph.unify(one, other)
>>> graph.follow(one, ("CASE",))
'acc'
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import count
from typing import Any, TypeAlias

from lambent.lfg.notation.marks import Ranking
from lambent.lfg.notation.schemata import MEMBER, NULL, Governed

PRED = "PRED"
_ARGUMENT = re.compile(r"(NOT)?ARG([1-9]\d?)")
_NO_FUNCTIONS: frozenset[str] = frozenset()


class Clash(Exception):
    """The description has no solution."""


class OutOfSteps(Exception):
    """The budget of a sentence is spent."""


class Predicate:
    """One instance of a semantic form, equal to no other. `word` is the position of the word that brought it.

    It has no attributes but its parts, FN and ARG1 and so on, and projections as in `s::(^ PRED)`, which its `node`
    holds. Its arguments are paths from its `holder`, or from the value of their base in the `bindings`.
    """

    __slots__ = ("arguments", "bindings", "governed", "holder", "lemma", "node", "word")

    def __init__(self, lemma: "Term", word: int, arguments: tuple[Governed, ...], node: int) -> None:
        self.lemma, self.word, self.arguments, self.node = lemma, word, arguments, node
        self.governed = _governed(arguments) if arguments else _NO_FUNCTIONS
        self.holder: Term = node
        self.bindings: Bindings = _NOTHING

    def start(self, argument: Governed) -> "Term":
        start: Term = self.bindings[argument.base] if argument.base else self.holder
        return start

    def part(self, name: str) -> "tuple[Term, tuple[str, ...]] | None":
        """Where the path to a part begins, and that path."""
        if name == "FN":
            return self.lemma, ()
        if not (match := _ARGUMENT.fullmatch(name)):
            return None
        for argument in [own for own in self.arguments if own.thematic != bool(match[1])][int(match[2]) - 1 :]:
            return (self.start(argument), argument.attributes) if argument.base or argument.attributes else (NULL, ())
        return None


@lru_cache(maxsize=1 << 10)
def _governed(arguments: tuple[Governed, ...]) -> frozenset[str]:
    return frozenset([argument.attributes[0] for argument in arguments if argument.attributes and not argument.base])


class Once(str):
    """An instantiated symbol, which does not unify with another instance."""

    __slots__ = ()


Term: TypeAlias = int | str | Predicate
"""A node, a symbol or a semantic form."""
Cell: TypeAlias = Term | frozenset[str] | dict[str, Any]
"""What a node has become, the symbols that it may still become, or its attributes (with members under `$`)."""
Bindings: TypeAlias = Mapping[Any, Any]
"""The values of metavariables and local names."""

_NOTHING: dict[str, Any] = {}


class Workspace:
    """What all graphs of one sentence share: the grammar's declarations, a supply of nodes and a budget of steps.

    Where coherence is `local`, an `eager` function that its own PRED does not govern is a clash at once.
    """

    def __init__(
        self,
        governable: frozenset[str] = frozenset(),
        nondistributive: frozenset[str] = frozenset(),
        ranking: Ranking = Ranking(),  # noqa: B008 (it is frozen)
        local: bool = True,
    ) -> None:
        self.governable, self.nondistributive, self.ranking = governable, nondistributive, ranking
        self.local, self.eager = local, governable if local else _NO_FUNCTIONS
        # The odd number after a constituent's node stands for the constituent itself, as `*` names it.
        self.node = count(0, 2).__next__
        self.steps = 0

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise OutOfSteps


class Graph:
    """A partial solution: `cells`, the schemata that are `pending` with their bindings, and optimality `marks`."""

    __slots__ = ("cells", "marks", "pending", "space")

    def __init__(
        self,
        space: Workspace,
        cells: dict[int, Cell] | None = None,
        pending: tuple[tuple[Any, Bindings], ...] = (),
        marks: tuple[str, ...] = (),
    ) -> None:
        self.space, self.cells, self.pending, self.marks = space, cells or {}, pending, marks

    def copy(self) -> "Graph":
        self.space.spend(2 + (len(self.cells) >> 6))
        return Graph(self.space, self.cells.copy(), self.pending, self.marks)

    def joined(self, other: "Graph") -> "Graph":
        self.space.spend(2 + (len(self.cells) + len(other.cells) >> 6))
        return Graph(self.space, self.cells | other.cells, self.pending + other.pending, self.marks + other.marks)

    def stored(self, symbols: frozenset[str]) -> int:
        """A new node that must become one of `symbols`."""
        self.cells[node := self.space.node()] = symbols
        return node

    def find(self, term: Term) -> Term:
        """What a term has become."""
        cells = self.cells
        while type(term) is int:
            cell = cells.get(term)
            if cell is None or type(cell) is dict or type(cell) is frozenset:
                break
            term = cell  # type: ignore[assignment]
        return term

    def attributes(self, term: Term | None) -> dict[str, Any]:
        """The attributes of a term that has been found; none unless it is an f-structure."""
        cell = self.cells.get(self.find(term.node) if type(term) is Predicate else term)  # type: ignore[arg-type]
        return cell if type(cell) is dict else _NOTHING

    def members(self, term: Term | None) -> list[Term]:
        return list(dict.fromkeys(map(self.find, self.attributes(term).get(MEMBER, ()))))

    def structures(self) -> list[tuple[int, dict[str, Any]]]:
        return [(node, cell) for node, cell in self.cells.items() if type(cell) is dict]

    def follow(self, term: Term, path: tuple[str, ...]) -> Term | None:
        """The value at the end of a path, if there is one."""
        term = self.find(term)
        for attribute in path:
            value = self.attributes(term).get(attribute)
            if value is None and type(term) is Predicate and (part := term.part(attribute)):
                value = self.follow(*part)
            if value is None:
                return None
            term = self.find(value)
        return term

    def reach(self, term: Term, path: tuple[str, ...]) -> Term:
        """The value at the end of a path, which is made if it is not there."""
        for attribute in path:
            if (value := self.attributes(term := self.find(term)).get(attribute)) is None:
                self.assign(term, attribute, value := self.space.node())
            term = value
        return term

    def assign(self, term: Term, attribute: str, value: Term) -> None:
        if type(term := self.find(term)) is Predicate:
            self._assign_to_form(term, {attribute: value})
            return
        node, cell = self._structure(term)
        old = cell.get(attribute)
        if old is None:
            self.cells[node] = cell = {**cell, attribute: value}
            if attribute in self.space.eager or attribute == PRED:
                self._check_coherence(cell)
        else:
            self.unify(old, value)

    def update(self, term: Term, features: dict[str, Any]) -> None:
        """Assign several attributes, none of them a projection."""
        if type(term := self.find(term)) is Predicate:
            self._assign_to_form(term, features)
        else:
            self._merge(*self._structure(term), features)

    def _assign_to_form(self, form: Predicate, features: dict[str, Any]) -> None:
        for name, value in features.items():
            if name[-1] == ":":
                self.assign(form.node, name, value)
            elif part := form.part(name):
                self.unify(self.reach(*part), value)
            else:
                raise Clash

    def include(self, term: Term, member: Term) -> None:
        node, cell = self._structure(self.find(term))
        self.cells[node] = {**cell, MEMBER: (*cell.get(MEMBER, ()), member)}

    def unify(self, one: Term, other: Term) -> None:
        one, other = self.find(one), self.find(other)
        if not isinstance(one, int):
            one, other = other, one
        if not isinstance(one, int):
            if one is not other and (one != other or (type(one) is Once and type(other) is Once)):
                raise Clash
        elif one != other:
            cells = self.cells
            mine, theirs = cells.get(one), cells.get(other) if isinstance(other, int) else other
            if mine is None:
                cells[one] = other
            elif not isinstance(other, int):
                cells[one] = other
                if isinstance(other, Predicate) and isinstance(mine, dict):
                    self._assign_to_form(other, mine)
                elif not (isinstance(mine, frozenset) and other in mine):
                    raise Clash
            elif theirs is None:
                cells[other] = one
            elif isinstance(mine, dict) and isinstance(theirs, dict):
                cells[other] = one
                self._merge(one, mine, theirs)
            elif isinstance(mine, frozenset) and isinstance(theirs, frozenset):
                cells[other] = one
                self.narrow(one, mine & theirs)
            else:
                raise Clash

    def narrow(self, node: int, symbols: frozenset[str]) -> None:
        if not symbols:
            raise Clash
        self.cells[node] = symbols if len(symbols) > 1 else next(iter(symbols))

    def _structure(self, node: Term) -> tuple[int, dict[str, Any]]:
        if type(node) is not int or type(cell := self.cells.get(node, _NOTHING)) is not dict:
            raise Clash
        return node, cell

    def _merge(self, node: int, mine: dict[str, Any], theirs: dict[str, Any]) -> None:
        self.cells[node] = merged = theirs | mine
        if MEMBER in mine and MEMBER in theirs:
            merged[MEMBER] = mine[MEMBER] + theirs[MEMBER]
        self._check_coherence(merged)
        if len(merged) < len(mine) + len(theirs):
            for attribute, value in theirs.items():
                if attribute in mine and attribute != MEMBER:
                    self.unify(mine[attribute], value)

    def _check_coherence(self, cell: dict[str, Any]) -> None:
        predicate = cell.get(PRED)
        if type(predicate) is Predicate and not predicate.governed.issuperset(self.space.eager.intersection(cell)):
            raise Clash
