"""The nearest tree: of the c-structures of a sentence, that whose description has the fewest schemata to give up.

The search allows one fault at first, then two, and so on. It solves as the parser does, but skips what clashes.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import reduce
from itertools import islice
from typing import Any, NamedTuple

from lambent.lfg.charts.dotted_rules import FAULT, Annotation
from lambent.lfg.charts.forest import Edge, Way
from lambent.lfg.charts.unpacking import daughter_bindings, word_bindings
from lambent.lfg.fstructures import Constituent
from lambent.lfg.notation.compiling import LfgGrammar, is_sublexical
from lambent.lfg.notation.schemata import Constraint, Disjunction, Equation, Form, Path, Schema, Sharing, Uncertain
from lambent.lfg.notation.sections import XleToken
from lambent.lfg.solving.constraints import holds
from lambent.lfg.solving.feature_graphs import Bindings, Clash, Graph, OutOfSteps, Workspace
from lambent.lfg.solving.solver import describe, untested_solutions
from lambent.lfg.solving.tree_facts import add_constituent
from lambent.lfg.solving.well_formedness import Violation, violations
from lambent.lfg.words.lookup import Terminal

MAX_TREES = 300  # that are looked at
_MORE_FAULTS = 2  # of the quick check, than the tree has that has the fewest
_MAX_SOLUTIONS = 16  # of the uncertain paths of one description
_GRAVE = 3  # faults that a grave one counts for
_ALLOWANCES = (1, 2, 3, 1000)  # of faults


class Premise(NamedTuple):
    """A schema of one word or daughter. `source` names the word or the rule, and `place` is in the grammar."""

    schema: Schema
    bindings: Bindings
    source: str = ""
    place: XleToken | None = None

    @property
    def gives_value(self) -> bool:
        if not isinstance(self.schema, Equation):
            return False
        right = self.schema.right
        is_symbol = isinstance(right, Path) and not isinstance(self.bindings.get(right.base, 0), int)
        return is_symbol or not isinstance(right, Path | Uncertain)

    @property
    def feature(self) -> tuple[object, object] | None:
        """The attribute and the value of an equation."""
        match self.schema:
            case Equation(Path(_, (*_, name)), value):
                return name, value
        return None


class Conflict(NamedTuple):
    """Definitions that have no solution together. Unless a set or an uncertain path is to blame, the last clashed.

    A clash of PREDs, or a path that leads nowhere, mostly shows a wrong tree: it `is_grave`.
    """

    premises: tuple[Premise, ...]
    is_grave: bool


Flaw = Conflict | Premise | Violation  # a premise is a test that fails


class NearMiss(NamedTuple):
    """`graph` has all that could be said of the `tree`, and `bare` only the facts of its c-structure.

    `origins` has a premise for the `id` of each set of bindings.
    """

    tree: Constituent
    flaws: list[Flaw]
    graph: Graph
    bare: Graph
    origins: dict[int, Premise]


class _Derivation(NamedTuple):
    edge: Edge
    word: Terminal | None
    daughters: tuple[tuple[Annotation, "_Derivation | None"], ...]


def nearest(grammar: LfgGrammar, roots: Sequence[Edge], forms: Sequence[str], steps: int) -> NearMiss | None:
    """None if the steps are too few for any tree."""
    space = Workspace(grammar.governable, grammar.nondistributive, grammar.ranking, local=False)
    described: list[tuple[Constituent, list[Premise], Graph]] = []
    for allowance in _ALLOWANCES:
        space.steps = steps // len(_ALLOWANCES)
        with suppress(OutOfSteps):
            for number, derivation in enumerate(islice(_likeliest(roots), MAX_TREES)):
                if number == len(described):
                    describer = _Describer(grammar, Graph(space), forms)
                    tree = describer.constituent(derivation, space.node())
                    described.append((tree, _in_order(describer.premises), describer.graph))
                tree, premises, bare = described[number]
                for flaws, graph in _Attempt(bare, allowance, bare).outcomes(premises):
                    return NearMiss(tree, flaws, graph, bare, {id(premise.bindings): premise for premise in premises})
    return None


def _likeliest(roots: Sequence[Edge]) -> Iterator[_Derivation]:
    """The trees, those first that fail the quick check least often."""
    least = min((root.bound // FAULT for root in roots), default=0)
    for faults in range(int(least), int(least) + _MORE_FAULTS + 1):
        for root in roots:
            yield from (own for cost, own in _trees(root, (faults + 1) * FAULT) if cost // FAULT == faults)


def _trees(edge: Edge, ceiling: float) -> Iterator[tuple[float, _Derivation]]:
    """The trees of an edge that cost less than a ceiling, with their costs."""
    for way in edge.ways:
        if type(way[1]) is not Terminal:
            yield from ((cost, _Derivation(edge, None, daughters)) for cost, daughters in _daughters(way, ceiling))
        elif way[0] < ceiling:
            yield way[0], _Derivation(edge, way[1], ())


def _daughters(way: Way, ceiling: float) -> Iterator[tuple[float, tuple[Any, ...]]]:
    own, left, right, annotation = way
    rest = ceiling - own - (right.bound if right else 0)
    if (left.bound if left else 0) < rest:
        for before, earlier in (row for way in left.ways for row in _daughters(way, rest)) if left else [(0.0, ())]:
            for cost, last in _trees(right, ceiling - own - before) if right else [(0.0, None)]:
                yield own + before + cost, (*earlier, (annotation, last))


class _Describer:
    """Gathers the premises of a tree, and puts the facts of its c-structure in the graph."""

    def __init__(self, grammar: LfgGrammar, graph: Graph, forms: Sequence[str]) -> None:
        self.grammar, self.graph, self.forms = grammar, graph, forms
        self.premises: list[Premise] = []

    def constituent(self, derivation: _Derivation, node: int) -> Constituent:
        (edge, word, below), space = derivation, self.graph.space
        category, form = edge.category or "", " ".join(self.forms[edge.start : edge.end])
        space.spend(1)
        if word:
            self._add_word(word, word_bindings(space, node, word, edge.start), word.form or form)
        daughters, nodes = [], []
        for annotation, daughter in below:
            bindings = daughter_bindings(space, node, own := space.node(), annotation)
            places = self.grammar.places[category]
            for schema in annotation.schemata:
                source = f"the rule for {category}"
                self.premises.append(Premise(schema, bindings, source, places.get(schema, places[None])))
            if daughter:
                daughters.append(self.constituent(daughter, own))
                nodes.append(own)
        add_constituent(self.graph, node, category, nodes)
        if word or any(is_sublexical(daughter.category) for daughter in daughters):
            return Constituent(category, edge.start, edge.end, (), word.form or form if word else daughters[0].form)
        return Constituent(category, edge.start, edge.end, tuple(daughters))

    def _add_word(self, word: Terminal, bindings: Bindings, form: str) -> None:
        lexeme = word.lexeme
        self.premises += [Premise(schema, bindings, f"`{form}`", lexeme.place) for schema in lexeme.schemata]


def _in_order(premises: Sequence[Premise]) -> list[Premise]:
    """What links f-structures comes before what gives them values, so that it is a value that clashes."""
    return sorted(premises, key=lambda premise: (isinstance(premise.schema, Disjunction), premise.gives_value))


class _Attempt(NamedTuple):
    """A description in the making, which may have flaws that weigh at `most` so much. It began as `bare`."""

    bare: Graph
    most: int
    graph: Graph
    taken: tuple[Premise, ...] = ()
    tests: tuple[Premise, ...] = ()
    flaws: tuple[Flaw, ...] = ()

    def outcomes(self, due: Sequence[Premise]) -> Iterator[tuple[list[Flaw], Graph]]:
        """Each way through the disjunctions among the premises that are `due`."""
        attempt = self
        for index, premise in enumerate(due):
            if isinstance(premise.schema, Disjunction) and premise.schema.alternatives:
                for alternative in premise.schema.alternatives:
                    own = _in_order([premise._replace(schema=part) for part in alternative])
                    yield from attempt.outcomes([*own, *due[index + 1 :]])
                return
            attempt = attempt._with(premise)
            if _weight(attempt.flaws) > self.most:
                return
        yield from attempt._finished()

    def _with(self, premise: Premise) -> "_Attempt":
        schema = premise.schema
        if isinstance(schema, Constraint):
            return self._replace(tests=(*self.tests, premise))
        if isinstance(schema, Disjunction):
            return self._replace(flaws=(*self.flaws, premise))
        if larger := extended(self.graph, [premise]):
            return self._replace(graph=larger, taken=(*self.taken, premise))
        if not premise.gives_value and _weight(self.flaws) < self.most and any(own.gives_value for own in self.taken):
            # It is better to give up a value than a link, without which much else would fail.
            return reduce(_Attempt._with, _in_order([*self.taken, premise]), self._replace(graph=self.bare, taken=()))
        is_grave = isinstance(schema, Equation) and isinstance(schema.right, Form)
        clashed = (flaw.premises[-1] for flaw in self.flaws if isinstance(flaw, Conflict))
        if not is_grave and premise.gives_value and premise.feature in (own.feature for own in clashed):
            return self  # one wrong word may disagree with several others
        return self._replace(flaws=(*self.flaws, Conflict((*self.taken, premise), is_grave)))

    def _finished(self) -> Iterator[tuple[list[Flaw], Graph]]:
        is_uncertain = any(isinstance(schema, Equation) for schema, _ in self.graph.pending)
        finishes = list(islice(_finishes(self.graph, self.tests), _MAX_SOLUTIONS))
        for own, graph in finishes or [([Conflict(self.taken, is_uncertain)], self.graph)]:
            if _weight(flaws := [*self.flaws, *own]) <= self.most:
                yield flaws, graph


def _weight(flaws: Sequence[Flaw]) -> int:
    return sum(_GRAVE if isinstance(flaw, Conflict) and flaw.is_grave else 1 for flaw in flaws)


def extended(graph: Graph, premises: Sequence[Premise]) -> Graph | None:
    """A copy of a graph with more premises, if they do not clash."""
    larger = graph.copy()
    try:
        for premise in premises:
            describe(larger, (premise.schema,), premise.bindings)
    except Clash:
        return None
    return larger


def _finishes(graph: Graph, tests: Sequence[Premise]) -> Iterator[tuple[list[Flaw], Graph]]:
    for finished, pending in untested_solutions(graph):
        off_path = [Premise(schema, own, "an uncertain path") for schema, own in pending if type(schema) is Constraint]
        finished.pending = tuple(item for item in pending if type(item[0]) is Sharing)
        finished.space.spend(len(tests))
        failing = [
            test
            for test in (*tests, *off_path)
            if isinstance(test.schema, Constraint) and not holds(finished, test.schema, test.bindings)
        ]
        yield [*failing, *violations(finished)], finished
