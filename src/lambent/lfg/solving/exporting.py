"""From a solved graph to finished f-structures."""

from collections.abc import Iterator
from functools import lru_cache

from lambent.lfg.fstructures import FStructure, FValue, SemanticForm
from lambent.lfg.notation.schemata import MEMBER, NULL, Governed, Scope
from lambent.lfg.solving.feature_graphs import PRED, Graph, Predicate, Term
from lambent.lfg.solving.tree_facts import head_position


class Exporter:
    """Turns each node of a solved graph into one f-structure, without the attributes that have a `hidden` prefix."""

    def __init__(self, graph: Graph, hidden: tuple[str, ...] = (MEMBER, "_")) -> None:
        self.graph, self.hidden = graph, hidden
        self.done: dict[Term, FStructure | SemanticForm] = {}

    def structure(self, term: Term) -> FStructure:
        value = self.value(term)
        return value if isinstance(value, FStructure) else FStructure()

    def value(self, term: Term) -> FValue:
        graph = self.graph
        term = graph.find(term)
        if isinstance(term, str):
            return str(term)
        if term in self.done:
            return self.done[term]
        if isinstance(term, Predicate):
            return self.done.setdefault(term, self._form(term))
        if isinstance(symbols := graph.cells.get(term), frozenset):
            return "|".join(sorted(symbols))
        self.done[term] = structure = FStructure()
        attributes = graph.attributes(term)
        for name in _shown(tuple(attributes), graph.space.governable, graph.space.nondistributive, self.hidden):
            structure.attributes[name] = value if type(value := attributes[name]) is str else self.value(value)
        if MEMBER in attributes:
            structure.members = [self.value(member) for member in graph.members(term)]
        return structure

    def scopes(self) -> Iterator[tuple[FStructure, FStructure]]:
        """Each f-structure that is said to outscope another, with that one."""
        graph = self.graph
        for schema, bindings in graph.pending:
            if type(schema) is Scope:
                one, other = (graph.follow(bindings[own.base], own.attributes) for own in (schema.left, schema.right))
                if one is not None and other is not None:
                    place = schema.order * head_position(graph, one)
                    later = [own for own in graph.members(other) if schema.order * head_position(graph, own) > place]
                    yield from (
                        (self.structure(one), self.structure(own)) for own in (later if schema.order else [other])
                    )

    def _form(self, predicate: Predicate) -> SemanticForm:
        """An optional argument counts only if it is there."""
        thematic: list[str] = []
        nonthematic: list[str] = []
        absent: list[str] = []
        for argument in predicate.arguments:
            is_absent = argument.optional and self.graph.follow(predicate.start(argument), argument.attributes) is None
            names = absent if is_absent else thematic if argument.thematic else nonthematic
            names.append(self._argument(predicate, argument))
        lemma = self._lemma(self.graph.find(predicate.lemma))
        return SemanticForm(lemma, tuple(thematic), tuple(nonthematic), predicate.word, tuple(absent))

    def _argument(self, predicate: Predicate, argument: Governed) -> str:
        """An argument outside the f-structure of its semantic form is named by its own lemma."""
        if not argument.base:
            return " ".join(argument.attributes) or NULL
        graph = self.graph
        value = graph.follow(predicate.start(argument), argument.attributes)
        own = graph.attributes(graph.find(predicate.holder))
        functions = [name for name in own if name != MEMBER and graph.find(own[name]) == value]
        return functions[0] if functions else NULL if value is None else self._lemma(value)

    def _lemma(self, term: Term) -> str:
        form = term if isinstance(term, str) else self.graph.follow(term, (PRED,)) or term
        lemma = self.graph.find(form.lemma) if isinstance(form, Predicate) else form
        return str(lemma) if isinstance(lemma, str) else NULL


@lru_cache(maxsize=1 << 11)
def _shown(
    names: tuple[str, ...], governable: frozenset[str], nondistributive: frozenset[str], hidden: tuple[str, ...]
) -> list[str]:
    """PRED comes first, then the subject and the other governable functions. A set's members show what they share."""
    if all(name.startswith("_") for name in names):  # as in ParGram's CHECK, which would show as empty
        return sorted(names)
    own = [name for name in names if not name.startswith(hidden) and (MEMBER not in names or name in nondistributive)]
    return sorted(own, key=lambda name: (name != PRED, name != "SUBJ", name not in governable, name))
