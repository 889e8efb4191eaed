"""Solving functional descriptions: definitions at once, and whatever needs the whole f-structure when that is there.

>>> from lambent.lfg.notation.schemata import Path
>>> from lambent.lfg.solving.feature_graphs import Workspace
>>> graph, case = Graph(Workspace()), Path("^", ("CASE",))
>>> graph.space.steps = 100
>>> options = Disjunction(((Equation(case, "nom"),), (Equation(case, "acc"),)))
>>> describe(graph, (Constraint("=", case, "nom", negated=True), options), {"^": 0})
>>> [solution.follow(0, ("CASE",)) for solution in solutions(graph)]
['acc']
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from lambent.lfg.notation.schemata import (
    Concatenation,
    Constraint,
    Designator,
    Disjunction,
    Equation,
    Form,
    Instantiated,
    Membership,
    OptimalityMark,
    Path,
    Schema,
    Schemata,
    Scope,
    Sharing,
    Uncertain,
    asks_about_tree,
    designators,
)
from lambent.lfg.solving import constraints
from lambent.lfg.solving.feature_graphs import PRED, Bindings, Clash, Graph, Once, Predicate, Term
from lambent.lfg.solving.propagation import propagate
from lambent.lfg.solving.uncertainty import resolutions
from lambent.lfg.solving.well_formedness import missing_arguments, violations

WORD = "word"  # in bindings, the position of the word whose schemata they are
COMPLETENESS = "completeness"  # pending, it asks that the arguments of a new semantic form be there

_NO_DEFINITIONS = (Constraint, Scope, Sharing, type(COMPLETENESS))
_Pending = tuple[tuple[Any, Bindings], ...]


@lru_cache(maxsize=1 << 14)
def local_names(schemata: Schemata) -> tuple[str, ...]:
    bases = (designator.base for designator in designators(schemata) if isinstance(designator, Path))
    return tuple(dict.fromkeys(base for base in bases if isinstance(base, str) and base.startswith("%")))


class _Features(NamedTuple):
    """Equations that give one f-structure symbols: the `fixed` ones, and those that local names or sets stand for."""

    holder: Path
    fixed: dict[str, Term]
    others: list[tuple[str, Designator]]


@lru_cache(maxsize=1 << 12)
def _sorted(schemata: Schemata) -> tuple[list[_Features], list[Schema]]:
    """Most equations are plain features, and an f-structure takes all of its own in one step."""
    groups: dict[Path, _Features] = {}
    rest: list[Schema] = []
    for schema in schemata:
        match schema:
            case Equation(Path(base, (*above, name)), str() | frozenset() | Path(_, ()) as value) if name[-1] != ":":
                holder = Path(base, tuple(above))
                _, fixed, others = groups.setdefault(holder, _Features(holder, {}, []))
                if name in fixed or name in dict(others):
                    rest.append(schema)
                elif type(value) is str:
                    fixed[name] = value
                else:
                    others.append((name, value))
            case _:
                rest.append(schema)
    return list(groups.values()), rest


def describe(graph: Graph, schemata: Schemata, bindings: Bindings) -> None:
    """Add schemata to a graph. Disjunctions, uncertain paths and constraints that cannot be decided stay pending."""
    graph.space.spend(len(schemata))
    groups, rest = _sorted(schemata)
    for holder, features, others in groups:
        features = features.copy()
        for name, value in others:
            features[name] = _term(graph, value, bindings)
        graph.update(_term(graph, holder, bindings), features)
    for schema in rest:
        if type(schema) is Equation and type(schema.left) is not Uncertain and type(schema.right) is not Uncertain:
            _equate(graph, schema.left, schema.right, bindings)
        elif type(schema) is Membership and type(schema.left) is not Uncertain and type(schema.right) is not Uncertain:
            graph.include(_term(graph, schema.right, bindings), _term(graph, schema.left, bindings))
        elif type(schema) is OptimalityMark:
            if schema.name in graph.space.ranking.nogood:
                raise Clash
            graph.marks += (schema.name,)
        elif not (
            (type(schema) is Constraint and constraints.decide_early(graph, schema, bindings))
            or (type(schema) is Concatenation and _concatenate(graph, schema, bindings))
        ):
            graph.pending += ((schema, bindings),)


def _equate(graph: Graph, left: Designator, right: Designator, bindings: Bindings) -> None:
    value = _term(graph, right, bindings)
    if type(left) is Path and left.attributes:
        holder = graph.reach(bindings.get(left.base, left.base), left.attributes[:-1])
        if type(right) is Form and type(value) is Predicate:
            value.holder = holder
            if right.arguments and not all(argument.optional for argument in right.arguments):
                graph.pending += ((COMPLETENESS, {PRED: value}),)
        graph.assign(holder, left.attributes[-1], value)
    else:
        graph.unify(_term(graph, left, bindings), value)


def _term(graph: Graph, designator: Designator, bindings: Bindings) -> Term:
    if type(designator) is Path:
        base: Any = bindings.get(designator.base, designator.base)
        if type(base) is frozenset:
            return graph.stored(base)
        return graph.reach(base, designator.attributes) if designator.attributes else base
    if type(designator) is str:
        return designator
    if type(designator) is Form:
        lemma = graph.find(_term(graph, designator.lemma, bindings))
        predicate = Predicate(lemma, bindings.get(WORD, -1), designator.arguments, graph.space.node())
        predicate.holder, predicate.bindings = bindings.get("^", predicate.node), bindings
        return predicate
    if type(designator) is Instantiated:
        return Once(designator.symbol)
    if type(designator) is frozenset:
        return graph.stored(designator)
    raise Clash


def _concatenate(graph: Graph, schema: Concatenation, bindings: Bindings) -> bool:
    """Whether all parts are known, and so the whole is defined."""
    parts = [graph.find(_term(graph, part, bindings)) for part in schema.parts]
    parts = [graph.find(part.lemma) if type(part) is Predicate else part for part in parts]
    symbols = [part for part in parts if isinstance(part, str)]
    if known := len(symbols) == len(parts):
        _equate(graph, schema.whole, "".join(symbols), bindings)
    return known


def solutions(graph: Graph, whole: bool = True) -> Iterator[Graph]:
    """The well-formed solutions of a graph. Unless it is `whole`, inside-out paths may still lead out of it.

    Scopes and sharings stay pending in them.
    """
    return (own for own, tests in _solve(graph.copy(), (), (), (), whole) if _passes(own, tests, whole))


def untested_solutions(graph: Graph) -> Iterator[tuple[Graph, _Pending]]:
    """The solutions of all that defines, each with what is left to test."""
    return _solve(graph.copy(), (), (), (), True)


def _solve(
    graph: Graph, choices: _Pending, waiting: _Pending, tests: _Pending, whole: bool
) -> Iterator[tuple[Graph, _Pending]]:
    """Try each alternative of the `choices`, then each way to satisfy what is `waiting`, and gather the `tests`.

    Uncertain paths and concatenations wait because they may depend on any other definition.
    """
    for item in graph.pending[::-1]:
        if type(schema := item[0]) is Disjunction:
            choices = (item, *choices)
        elif type(schema) in _NO_DEFINITIONS or (not whole and _leads_out(schema)):
            tests = (item, *tests)
        else:
            waiting = (item, *waiting)
    graph.pending = ()
    if choices:
        (choice, bindings), choices = choices[0], choices[1:]
        ways = [[(alternative, bindings)] for alternative in choice.alternatives]
    else:
        try:
            propagate(graph, [item for item in tests if type(item[0]) is Sharing])
        except Clash:
            return
        if not waiting:
            yield graph, tests
            return
        each = ((index, _ways(graph, *item)) for index, item in enumerate(waiting))
        index, ways = next((pair for pair in each if pair[1]), (0, []))
        waiting = waiting[:index] + waiting[index + 1 :]
    for way in ways:
        branch = graph.copy()
        try:
            for schemata, own in way:
                describe(branch, schemata, own)
        except Clash:
            continue
        yield from _solve(branch, choices, waiting, tests, whole)


def _ways(graph: Graph, schema: Schema, bindings: Bindings) -> list[list[tuple[Schemata, Bindings]]]:
    """The ways to satisfy a schema, each as simpler schemata with their bindings."""
    if isinstance(schema, Equation | Membership):
        return [
            [((replace(schema, left=left, right=right),), bindings), *off_left, *off_right]
            for left, off_left in resolutions(graph, schema.left, bindings, constructive=True)
            for right, off_right in resolutions(graph, schema.right, bindings, constructive=True)
        ]
    assert isinstance(schema, Concatenation)
    return [[((schema,), bindings)]] if _can_concatenate(graph, schema, bindings) else []


def _can_concatenate(graph: Graph, schema: Concatenation, bindings: Bindings) -> bool:
    try:
        return _concatenate(graph.copy(), schema, bindings)
    except Clash:
        return False


@lru_cache(maxsize=1 << 12)
def _leads_out(schema: Schema) -> bool:
    """Whether a schema may be about more than the constituent that has it."""
    is_outward = any(isinstance(designator, Uncertain) and designator.outward for designator in designators((schema,)))
    return is_outward or asks_about_tree(schema)


def _passes(graph: Graph, tests: _Pending, whole: bool) -> bool:
    graph.space.spend(len(tests))
    for schema, bindings in tests:
        if schema is COMPLETENESS:
            if any(missing_arguments(graph, bindings[PRED])):
                return False
        elif type(schema) in (Scope, Sharing) or (not whole and _leads_out(schema)):
            graph.pending += ((schema, bindings),)
        elif not constraints.holds(graph, schema, bindings):
            return False
    return not whole or not any(violations(graph))
