"""Resources and goals are the occurrences of formulas on the left and on the right of a sequent.

A proof uses each occurrence once, so an occurrence can name its hypothesis, and equal subproblems are equal tuples.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from lambent.logic.types import Arrow, Atom, Box, Diamond, Product, Type, parts
from lambent.prover.counts import Counter
from lambent.prover.order import Edge, Order, argument_edge, edges_of, node_of, spine_edges

POSITIVE = ""  # the key of the types that end in a diamond or a product, which may serve any goal


class Resource:
    """A word or a hypothesis, with the types that it may have, by the name of the atom in which they end.

    It is `fixed` if no postulate moves it. `place` is that of the word that it is, or is a part of. The two
    parts of a product have each other's number as `partner`.
    """

    __slots__ = ("counts", "fixed", "heads", "number", "packed", "partner", "place", "rule")

    def __init__(
        self, rule: str, number: int, types: Sequence[Type], counter: Counter, fixed: bool, place: int | None
    ) -> None:
        self.rule, self.number, self.fixed, self.place = rule, number, fixed, place
        self.partner: int | None = None
        self.counts = frozenset(map(counter.count, types))
        self.packed = len(types) == 1 and isinstance(types[0], Diamond | Product)
        self.heads: dict[str, list[Type]] = {}
        for type_ in types:
            self.heads.setdefault(head_name(head_of(type_)), []).append(type_)


class Subgoal:
    """A type to prove. `parts` are the goals of its premises and `assumed` is the hypothesis of an arrow."""

    __slots__ = ("assumed", "count", "parts", "type")

    def __init__(self, type_: Type, count: int, parts: tuple["Subgoal", ...], assumed: Resource | None) -> None:
        self.type, self.count, self.parts, self.assumed = type_, count, parts, assumed


class Focus(NamedTuple):
    """One type of a resource, taken apart: the direction and goal of each argument, and what then remains."""

    arguments: tuple[tuple[str, Subgoal], ...]
    head: Type
    released: tuple[Resource, ...]


def head_of(type_: Type) -> Type:
    """What remains of a type when all its slashes and boxes are eliminated."""
    while isinstance(type_, Arrow | Box):
        type_ = type_.result if isinstance(type_, Arrow) else type_.body
    return type_


def head_name(head: Type) -> str:
    return head.name if isinstance(head, Atom) else POSITIVE if isinstance(head, Diamond | Product) else str(head)


class Occurrences:
    """Makes the resources and goals of one sequent, as the search reaches them. Words have the lowest numbers."""

    def __init__(self, words: Sequence[Sequence[Type]], counter: Counter, order: Order) -> None:
        self.counter, self.order = counter, order
        self.words = tuple(
            Resource("word", number, types, counter, all(map(order.keeps, types)), number)
            for number, types in enumerate(words)
        )
        self._numbers: Iterator[int] = count(len(words))
        self._atoms: dict[Type, Subgoal] = {}
        self._foci: dict[tuple[Resource, Type], Focus] = {}

    def hypothesis(self, type_: Type, edge: Edge, place: int | None = None) -> Resource:
        """A hypothesis that is withdrawn from under `edge`."""
        fixed = edge not in self.order.moving and self.order.keeps(type_)
        return Resource("var", next(self._numbers), (type_,), self.counter, fixed, place)

    def direction(self, edge: Edge) -> str:
        """The side on which the phrase under an edge finds its fixed resources."""
        return "" if edge in self.order.closed else "\\" if edge[1] == "l" else "/"

    def goal(self, type_: Type) -> Subgoal:
        if type_ in self._atoms:
            return self._atoms[type_]
        total = self.counter.count(type_)
        if isinstance(type_, Arrow):
            return Subgoal(
                type_, total, (self.goal(type_.result),), self.hypothesis(type_.argument, argument_edge(type_))
            )
        if isinstance(type_, Box | Diamond | Product):
            return Subgoal(type_, total, tuple(map(self.goal, parts(type_))), None)
        return self._atoms.setdefault(type_, Subgoal(type_, total, (), None))

    def focus(self, resource: Resource, type_: Type) -> Focus:
        key = resource, type_
        if key not in self._foci:
            arguments = []
            place = resource.place if self.order.moving.isdisjoint(spine_edges(type_)) else None
            while isinstance(type_, Arrow | Box):
                if isinstance(type_, Arrow):
                    arguments.append((self.direction(argument_edge(type_)), self.goal(type_.argument)))
                type_ = parts(type_)[-1]
            inside = zip(parts(type_), edges_of(node_of(type_)), strict=False)
            released = tuple(self.hypothesis(part, edge, place) for part, edge in inside)
            if len(released) == 2:
                released[0].partner, released[1].partner = released[1].number, released[0].number
            self._foci[key] = Focus(tuple(arguments), type_, released)
        return self._foci[key]
