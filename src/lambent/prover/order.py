r"""The order of a logic says which branches its postulates may move. What hangs on no such branch keeps its place.

An edge is one branch of a join or a bracket. The *moving* edges are chosen so that no postulate swaps two leaves
between which there is none, nor puts one above a leaf that had none. Grail has its user declare this, as transparency.

>>> from lambent.logic.notation import read_type
>>> from lambent.logic.postulates import find_logic
>>> uses = uses_of(read_type(r"(n\n)/(s/<1>[1]np)", "lambek"), offered=True)
>>> order_of(list(find_logic("extraction").postulates.values()), uses, banned=frozenset()).moving
frozenset({('1', 'd')})
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from lambent.logic.structures import Bracket, Join, Structure
from lambent.logic.types import PLAIN, Arrow, Box, Diamond, Product, Type, parts

Postulate = tuple[Structure, Structure]
Edge = tuple[str, str]  # a mode, and `l`, `r` or `d` as in a path
Node = tuple[str, str]  # a mode, and the sides of its edges: JOIN or BRACKET
Edges = frozenset[Edge]
Use = tuple[str, tuple[str, str]]  # one of the kinds below, and its node or edge

JOIN, BRACKET = "lr", "d"
OCCURS = "occurs"  # a node that a connective stands for
SURPLUS = "surplus"  # a node that a type builds more often than it removes
OPENS = "opens"  # an edge from which an introduction frees a phrase
OWN = "own"  # an edge that an elimination puts above the functor
CARRIES = "carries"  # an edge that a rule puts above any phrase
MAX_CHOICES = 2000  # sets of moving edges that are tried


class Order(NamedTuple):
    """No word can leave a `closed` edge or stay under it, so those move only hypotheses. The others move their own
    functors, or, if phrases are `carried`, anything. No postulate brings a leaf into the node of a `sinking` edge.
    """

    moving: Edges = frozenset()
    closed: Edges = frozenset()
    carried: bool = False
    sinking: Edges = frozenset()

    def keeps(self, type_: Type) -> bool:
        """Whether a word of this type stays in its place."""
        return not self.carried and self.closed.issuperset(self.moving.intersection(spine_edges(type_)))


def join_mode(type_: Arrow | Product) -> str:
    """The mode in which a connective joins its parts. The label of a linear arrow is no mode."""
    return PLAIN if isinstance(type_, Arrow) and not type_.direction else type_.mode


def node_of(type_: Type) -> Node | None:
    if isinstance(type_, Arrow | Product):
        return join_mode(type_), JOIN
    return (type_.mode, BRACKET) if isinstance(type_, Diamond | Box) else None


def edges_of(node: Node | None) -> list[Edge]:
    return [(node[0], side) for side in node[1]] if node else []


def functor_edge(type_: Arrow | Box) -> Edge:
    return (type_.mode, "d") if isinstance(type_, Box) else (join_mode(type_), "r" if type_.direction == "\\" else "l")


def argument_edge(type_: Arrow) -> Edge:
    return join_mode(type_), "l" if type_.direction == "\\" else "r"


def spine_edges(type_: Type) -> Iterator[Edge]:
    """The edges above a functor that has been given all its arguments, from the inside."""
    while isinstance(type_, Arrow | Box):
        yield functor_edge(type_)
        type_ = parts(type_)[-1]


@lru_cache(maxsize=1 << 14)
def uses_of(type_: Type, offered: bool) -> frozenset[Use]:
    """What proofs do with the structure, given a word (`offered`) or a goal of this type."""
    uses: set[Use] = set()
    built: Counter[Node] = Counter()

    def walk(part: Type, offered: bool, alone: bool) -> None:
        if not (node := node_of(part)):
            return
        uses.add((OCCURS, node))
        built[node] += 1 if offered == isinstance(part, Arrow | Box) else -1
        if isinstance(part, Arrow | Box):
            uses.add((OPENS if not offered else OWN if alone else CARRIES, functor_edge(part)))
            walk(parts(part)[-1], offered, alone=False)
        else:
            uses.update((CARRIES, edge) for edge in edges_of(node) if not offered)
            for inner in parts(part):
                walk(inner, offered, alone=True)
        if isinstance(part, Arrow):
            uses.update([(CARRIES, argument_edge(part))] if offered else [])
            walk(part.argument, not offered, alone=True)

    walk(type_, offered, alone=True)
    return frozenset(uses.union((SURPLUS, node) for node, number in built.items() if number > 0))


def places(pattern: Structure, way: tuple[Edge, ...] = ()) -> Iterator[tuple[Structure, tuple[Edge, ...]]]:
    """The parts of a pattern from the left, each with the edges that lead to it."""
    yield pattern, way
    if isinstance(pattern, Join):
        yield from places(pattern.left, (*way, (pattern.mode, "l")))
        yield from places(pattern.right, (*way, (pattern.mode, "r")))
    elif isinstance(pattern, Bracket):
        yield from places(pattern.body, (*way, (pattern.mode, "d")))


def nodes(pattern: Structure) -> Counter[Node]:
    return Counter(_node(part) for part, _ in places(pattern) if isinstance(part, Join | Bracket))


def _node(part: Join | Bracket) -> Node:
    return part.mode, JOIN if isinstance(part, Join) else BRACKET


def _ways(pattern: Structure) -> dict[str, tuple[Edge, ...]]:
    return {part: way for part, way in places(pattern) if isinstance(part, str)}


def _between(one: tuple[Edge, ...], other: tuple[Edge, ...]) -> Edges:
    fork = next(depth for depth, edges in enumerate(zip(one, other, strict=False)) if edges[0] != edges[1])
    return frozenset(one[fork:] + other[fork:])


def _demands(postulate: Postulate) -> Iterator[tuple[Edges, Edges | None]]:
    """Pairs that say: one of the first edges must move if one of the second does, or, with None, in any case."""
    before, after = map(_ways, postulate)
    rank = {name: number for number, name in enumerate(after)}
    for name, way in before.items():
        yield frozenset(way), frozenset(after[name])
    for left, right in combinations(before, 2):
        swapped = rank[left] > rank[right]
        yield _between(before[left], before[right]), None if swapped else _between(after[left], after[right])


def _choices(postulates: Sequence[Postulate], start: Edges) -> Iterator[Edges]:
    """Sets of moving edges that meet every demand, the smaller ones first."""
    demands = [demand for postulate in postulates for demand in _demands(postulate)]
    pending, seen = [start], {start}
    for moving in pending:
        unmet = [edges for edges, cause in demands if moving.isdisjoint(edges) and (cause is None or cause & moving)]
        if not unmet:
            yield moving
        for edge in sorted(min(unmet, key=len, default=())):
            if (more := moving | {edge}) not in seen and len(seen) < MAX_CHOICES:
                seen.add(more)
                pending.append(more)


def _closed(postulates: Sequence[Postulate], moving: Edges, candidates: set[Edge]) -> Edges:
    """The largest set of the candidates from under which no postulate lets anything out."""
    closed = moving & candidates
    moves = [(way, _ways(target)[name]) for source, target in postulates for name, way in _ways(source).items()]
    while leaking := closed & {edge for before, after in moves if closed.isdisjoint(after) for edge in before}:
        closed -= leaking
    return closed


def _sinks(postulate: Postulate, edge: Edge) -> bool:
    """Whether what is under the edge stays under it, in a node that has no new leaves."""

    def holdings(pattern: Structure) -> list[tuple[set[str], set[str]]]:
        joins = (part for part, _ in places(pattern) if isinstance(part, Join) and part.mode == edge[0])
        return [({*_ways(join.left if edge[1] == "l" else join.right)}, {*_ways(join)}) for join in joins]

    before, after = map(holdings, postulate)
    return all(any(under <= still and left <= whole for still, left in after) for under, whole in before)


def order_of(
    postulates: Sequence[Postulate], uses: frozenset[Use], banned: frozenset[Node], unordered: Edges = frozenset()
) -> Order:
    """The order that frees the fewest words. No antecedent ends with a `banned` node, and `unordered` edges move."""
    occurring = {node for kind, node in uses if kind == OCCURS}.union(*(nodes(target) for _, target in postulates))
    added = {node for source, target in postulates for node in nodes(target) - nodes(source)}
    passing = [node for node in occurring if node in banned or not (node in added or (SURPLUS, node) in uses)]
    candidates = {edge for node in passing for edge in edges_of(node) if (OPENS, edge) not in uses}
    # Where a postulate builds a node, a diamond or a product may later put a whole phrase.
    built = [(_node(part), way) for _, to in postulates for part, way in places(to) if isinstance(part, Join | Bracket)]

    def order(moving: Edges) -> Order:
        closed = _closed(postulates, moving, candidates)
        free = moving - closed
        lands = any(moving.issuperset(edges_of(node)) and free.intersection(way) for node, way in built)
        sinking = frozenset(edge for edge in closed if all(_sinks(postulate, edge) for postulate in postulates))
        return Order(moving, closed, lands or any((CARRIES, edge) in uses for edge in free), sinking)

    def cost(order: Order) -> tuple[bool, int, int]:
        plain = sum(mode == PLAIN and side != "d" for mode, side in order.moving)
        return order.carried, plain, sum((OWN, edge) in uses for edge in order.moving - order.closed)

    anarchy = Order(frozenset(edge for node in occurring for edge in edges_of(node)), frozenset(), True)
    return min(map(order, _choices(postulates, unordered)), key=cost, default=anarchy)
