"""The tests on an f-structure: constraining, negative and existential equations, head precedence and CAT.

A test on a distributive attribute of a set must hold of every member, and a negative one of none.

>>> from lambent.lfg.solving.feature_graphs import Workspace
>>> graph = Graph(Workspace(), {0: {"$": (2, 4)}, 2: {"CASE": "nom"}, 4: {"CASE": "acc"}})
>>> graph.space.steps = 100
>>> case = Path("^", ("CASE",))
>>> holds(graph, Constraint("exists", case), {"^": 0}), holds(graph, Constraint("=", case, "nom"), {"^": 0})
(True, False)
"""

from typing import Any

from lambent.lfg.notation.schemata import (
    MEMBER,
    Constraint,
    Designator,
    Disjunction,
    Equation,
    Form,
    Instantiated,
    Membership,
    Path,
    Schemata,
    Uncertain,
)
from lambent.lfg.solving.feature_graphs import Bindings, Clash, Graph, Predicate, Term
from lambent.lfg.solving.tree_facts import categories_of, head_position
from lambent.lfg.solving.uncertainty import resolutions


def decide_early(graph: Graph, constraint: Constraint, bindings: Bindings) -> bool:
    """Whether a constraint holds whatever is added to the graph later. Raises `Clash` if it never can."""
    left, right = constraint.left, constraint.right
    if type(left) is not Path or constraint.relation not in ("=", "exists") or not isinstance(right, (str, frozenset)):
        return False
    value = known(graph, graph.follow(bindings.get(left.base, left.base), left.attributes))
    if value is None:
        return False
    if _compare(graph, constraint, value, right) == constraint.negated:
        raise Clash
    return True


def holds(graph: Graph, constraint: Constraint, bindings: Bindings) -> bool:
    """Whether a constraint holds of the finished graph."""
    for left, off_left in resolutions(graph, constraint.left, bindings):
        for right, off_right in resolutions(graph, constraint.right, bindings):
            if all(_all_hold(graph, *off_path) for off_path in off_left + off_right):
                others = _values(graph, right, bindings)
                outcomes = (_compare(graph, constraint, a, b) for a in _values(graph, left, bindings) for b in others)
                if any(outcomes) if constraint.negated else all(outcomes):
                    return not constraint.negated
    return constraint.negated


def _all_hold(graph: Graph, schemata: Schemata, bindings: Bindings) -> bool:
    """Inside a test, even defining equations only test."""
    for schema in schemata:
        if isinstance(schema, Equation | Membership):
            schema = Constraint("=" if isinstance(schema, Equation) else "$", schema.left, schema.right)
        if isinstance(schema, Constraint) and not holds(graph, schema, bindings):
            return False
        if isinstance(schema, Disjunction) and not any(_all_hold(graph, own, bindings) for own in schema.alternatives):
            return False
    return True


def known(graph: Graph, term: Term | None) -> Term | None:
    """None for a node about which nothing has been said."""
    return None if type(term) is int and term not in graph.cells else term


def _values(graph: Graph, designator: Designator, bindings: Bindings) -> list[Any]:
    """The value of a designator, or through a set that of each member; None stands for a missing one."""
    assert not isinstance(designator, Uncertain)
    if isinstance(designator, Path):
        return _through_sets(graph, graph.find(bindings.get(designator.base, designator.base)), designator.attributes)
    return [designator.symbol if isinstance(designator, Instantiated) else designator]


def _through_sets(
    graph: Graph, term: Term | None, path: tuple[str, ...], above: tuple[Term, ...] = ()
) -> list[Term | None]:
    if term is None or not path:
        return [known(graph, term)]
    if MEMBER in graph.attributes(term) and path[0] not in graph.space.nondistributive:
        graph.space.spend(1)
        members = [] if term in above else graph.members(term)
        return [value for member in members for value in _through_sets(graph, member, path, (*above, term))]
    return _through_sets(graph, graph.follow(term, path[:1]), path[1:])


def _compare(graph: Graph, constraint: Constraint, left: Any, right: Any) -> bool:
    """Whether the relation holds. A value that is still open is narrowed so as to satisfy the constraint, if it can."""
    if left is None or right is None or constraint.relation == "exists":
        return left is not None and right is not None
    if constraint.relation == "$":
        return left in graph.members(right)
    if constraint.relation == "CAT":
        return not right.isdisjoint(categories_of(graph, left))
    if constraint.relation == "<h":
        return 0 <= head_position(graph, left) < head_position(graph, right)
    if isinstance(right, Form):
        return isinstance(left, Predicate) and graph.find(left.lemma) == right.lemma
    wanted = frozenset([right]) if isinstance(right, str) else graph.cells.get(right, right)
    if not isinstance(wanted, frozenset):
        return bool(left == right)
    if not isinstance(possible := graph.cells.get(left), frozenset):
        return graph.find(left) in wanted
    left_over = possible - wanted if constraint.negated else possible & wanted
    if left_over:
        graph.narrow(left, left_over)
    return bool(left_over) != constraint.negated
