"""Completeness and coherence: an f-structure has all the functions that its PRED governs, and no other governable one.

>>> from lambent.lfg.solving.feature_graphs import Workspace
>>> graph = Graph(Workspace(frozenset({"OBJ"})), {0: {"OBJ": "it"}})
>>> graph.space.steps = 100
>>> list(violations(graph))
[Violation(kind='ungoverned', function='OBJ', holder=0, predicate=None)]
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from lambent.lfg.notation.schemata import MEMBER, Sharing
from lambent.lfg.solving.constraints import known
from lambent.lfg.solving.feature_graphs import PRED, Graph, Predicate, Term
from lambent.lfg.solving.propagation import sides

_NOTHING: frozenset[str] = frozenset()


class Violation(NamedTuple):
    """A function of the `holder` that is not there, or is thematic but has no PRED, or that nothing governs."""

    kind: Literal["missing", "meaningless", "ungoverned"]
    function: str
    holder: Term
    predicate: Predicate | None


def missing_arguments(graph: Graph, predicate: Predicate, holder: Term | None = None) -> Iterator[Violation]:
    """The members of a set may share a PRED, and then each is a `holder` of it."""
    for argument in predicate.arguments:
        if argument.attributes or argument.base:
            start = predicate.start(argument) if holder is None or argument.base else holder
            value = known(graph, graph.follow(start, argument.attributes))
            if value is None and not argument.optional:
                yield Violation("missing", " ".join(argument.attributes) or argument.base, start, predicate)
            elif value is not None and argument.thematic and not _has_meaning(graph, value):
                yield Violation("meaningless", " ".join(argument.attributes) or argument.base, start, predicate)


def _has_meaning(graph: Graph, term: Term, above: tuple[Term, ...] = ()) -> bool:
    attributes = graph.attributes(term)
    if MEMBER in attributes:
        return term not in above and all(_has_meaning(graph, member, (*above, term)) for member in graph.members(term))
    return isinstance(graph.find(attributes.get(PRED, term)), Predicate)


def violations(graph: Graph) -> Iterator[Violation]:
    """All that keeps the f-structures of a finished graph from being complete and coherent."""
    space = graph.space
    space.spend(len(graph.cells) >> 2)
    afar = {} if space.local else _governed_from_afar(graph)
    for node, cell in graph.structures():
        if MEMBER not in cell:
            found = graph.find(cell[PRED]) if PRED in cell else None
            predicate = found if isinstance(found, Predicate) else None
            governed = predicate.governed if predicate else _NOTHING
            functions = space.governable.intersection(cell) - governed - afar.get(node, _NOTHING)
            functions = frozenset(name for name in functions if known(graph, graph.find(cell[name])) is not None)
            if functions and not _only_describes(graph, node):
                yield from (Violation("ungoverned", function, node, predicate) for function in sorted(functions))
            if predicate and predicate.arguments:
                yield from missing_arguments(graph, predicate, node if space.local else None)


def _governed_from_afar(graph: Graph) -> dict[Term, set[str]]:
    """Each step of the path to an argument is governed, and so is what is shared with a function that is."""
    found: dict[Term, set[str]] = {}
    forms = (graph.find(cell[PRED]) for _, cell in graph.structures() if PRED in cell)
    for predicate in (form for form in forms if isinstance(form, Predicate)):
        for argument in predicate.arguments:
            for length, attribute in enumerate(argument.attributes):
                if (holder := graph.follow(predicate.start(argument), argument.attributes[:length])) is not None:
                    found.setdefault(holder, set()).add(attribute)
    sharings = [(schema, bindings) for schema, bindings in graph.pending if type(schema) is Sharing]
    for sharing, bindings in sharings * len(sharings):
        one, other = (found.setdefault(side, set()) for side in sides(graph, sharing, bindings))
        both = (one | other) - sharing.without
        one |= both
        other |= both
    return found


def _only_describes(graph: Graph, node: int) -> bool:
    """Whether a node is what was said about the members of a set, such as `(^ XCOMP SUBJ)` of conjoined verbs."""
    if PRED in graph.attributes(node):
        return False
    sets = (cell for _, cell in graph.structures() if MEMBER in cell)
    distributed = (value for cell in sets for name, value in cell.items() if name != MEMBER)
    return any(graph.find(value) == node for value in distributed)
