"""The reason why a sentence has no whole parse, in a grammar writer's words.

>>> from lambent.lfg import LfgParser, read_grammar
>>> LfgParser(read_grammar('''A B CONFIG (1.0) ROOTCAT S. ---- A B RULES (1.0) S --> N: (^ SUBJ)=!; V. ----
... A B LEXICON (1.0) cats N * (^ PRED)='cat' (^ NUM)=pl.
... naps V * (^ PRED)='nap<(^ SUBJ)>' (^ SUBJ NUM)=sg. ----'''))("cats naps").reason
'NUM clashes: pl from `cats` (line 2) and sg from `naps` (line 3)'
"""

from collections.abc import Sequence
from contextlib import suppress
from difflib import get_close_matches

from lambent.lfg.charts.forest import Forest
from lambent.lfg.diagnosis.nearest import Conflict, Flaw, NearMiss, Premise, extended
from lambent.lfg.notation.compiling import LfgGrammar, is_sublexical
from lambent.lfg.notation.printing import show_designator, show_schema
from lambent.lfg.notation.schemata import Constraint, Equation, Form, OptimalityMark, Path
from lambent.lfg.solving.constraints import known
from lambent.lfg.solving.feature_graphs import PRED, Graph, OutOfSteps, Predicate, Term
from lambent.lfg.solving.solver import untested_solutions
from lambent.lfg.solving.well_formedness import Violation

_MAX_LISTED = 10  # words or pieces
_MAX_FLAWS = 3
_STEPS = 200_000  # for finding the few premises that make a conflict


def lexical_reason(grammar: LfgGrammar, forms: Sequence[str], unknown: Sequence[int]) -> str | None:
    """The words that have no entry, or a faulty one."""
    lacking = list(dict.fromkeys(forms[token][:40] for token in unknown))[:_MAX_LISTED]
    faulty = grammar.headwords.faulty
    broken = {form: faulty[own] for form in forms for own in (form, form.lower()) if own in faulty}
    parts = [f"the entry for {form} is faulty ({fault})" for form, fault in list(broken.items())[:_MAX_FLAWS]]
    if lacking := [form for form in lacking if form not in broken]:
        close = [] if grammar.language else get_close_matches(lacking[0], grammar.lexicon, 1, 0.8)
        parts.insert(0, f"the lexicon lacks {' '.join(lacking)}" + "".join(f" (it has {word})" for word in close))
    return "; ".join(parts) or None


def structural_reason(forest: Forest, forms: Sequence[str]) -> str:
    """The largest constituents, from left to right, of a sentence that has no tree."""
    pieces: list[str] = []
    start = 0
    while start < len(forms) and len(pieces) < _MAX_LISTED:
        end = max((span[1] for span in forest.complete if span[0] == start), default=start + 1)
        categories = dict.fromkeys(edge.category or "" for edge in forest.complete.get((start, end), ()))
        shown = [category for category in categories if not is_sublexical(category)]
        if categories and not shown:
            return f"{forms[start][:40]} is only a stem ({'|'.join(categories)}): it has no full-form entry and no tags"
        pieces.append(f"[{' '.join(forms[start:end])[:60]}] {'|'.join(shown[-3:])}".rstrip())
        start = end
    return f"the rules make no {forest.goal} of these words; largest pieces: {', '.join(pieces)}"


class Explainer:
    """Words the flaws of the nearest tree."""

    def __init__(self, miss: NearMiss, names_files: bool) -> None:
        self.miss, self.graph, self.names_files = miss, miss.graph, names_files

    def reason(self) -> str:
        self.graph.space.steps = _STEPS
        found = list(dict.fromkeys(map(self._flaw, self.miss.flaws[:_MAX_FLAWS])))
        others = len(self.miss.flaws) - _MAX_FLAWS
        return "; ".join(found + [f"and {others} more"] * (others > 0))

    def _flaw(self, flaw: Flaw) -> str:
        if isinstance(flaw, Violation):
            return self._violation(flaw)
        if isinstance(flaw, Premise):
            return f"{show_schema(flaw.schema)} of {self._origin(flaw)} does not hold{self._finding(flaw)}"
        return self._conflict(self._core(flaw))

    def _origin(self, premise: Premise) -> str:
        if not (place := premise.place):
            return premise.source
        return f"{premise.source} ({f'{place.file}, ' * self.names_files}line {place.line})"

    def _finding(self, test: Premise) -> str:
        """What is there in place of the value that a constraint asks for."""
        match test.schema:
            case Constraint("=", Path(base, (*_, name) as attributes)):
                value = known(self.graph, self.graph.follow(test.bindings.get(base, base), attributes))
                return f": {name} is {value}" if isinstance(value, str) else "" if value else f": there is no {name}"
        return ""

    def _violation(self, violation: Violation) -> str:
        kind, function, holder, predicate = violation
        if kind == "missing":
            return f"incomplete: {self._named(predicate)} lacks its {function}"
        if kind == "meaningless":
            return f"incomplete: the {function} of {self._named(predicate)} has no PRED"
        value = self.graph.follow(holder, (function, PRED))
        which = f"the {function} {self._named(value)}" if isinstance(value, Predicate) else f"a {function}"
        if predicate:
            return f"incoherent: {self._named(predicate)} does not govern {which}"
        return f"incoherent: no PRED governs {which}"

    def _named(self, predicate: Predicate | None) -> str:
        assert predicate
        form = show_designator(Form(self._lemma(predicate.lemma), predicate.arguments))
        origin = self.miss.origins.get(id(predicate.bindings))
        return f"{form} of {self._origin(origin)}" if origin else form

    def _lemma(self, term: Term) -> str:
        return lemma if isinstance(lemma := self.graph.find(term), str) else "…"

    def _conflict(self, core: Sequence[Premise]) -> str:
        values = [(premise, premise.schema) for premise in core if isinstance(premise.schema, Equation)]
        if len(core) > 1 and len(values) == len(core) and all(premise.gives_value for premise in core):
            names = dict.fromkeys(map(_attribute, (schema for _, schema in values)))
            sides = (f"{_value(schema, premise)} from {self._origin(premise)}" for premise, schema in values)
            return f"{'/'.join(names)} clashes: {' and '.join(sides)}"
        if isinstance(core[-1].schema, OptimalityMark):
            return f"the mark {core[-1].schema.name} of {self._origin(core[-1])} is NOGOOD"
        listed = " and ".join(f"{show_schema(premise.schema)} of {self._origin(premise)}" for premise in core[-3:])
        return f"{listed} cannot {'hold together' if core[1:] else 'be satisfied'}"

    def _core(self, conflict: Conflict) -> Sequence[Premise]:
        """The premises to blame: values, given all links, or else the last link without which all is well."""
        links = [premise for premise in conflict.premises if not premise.gives_value]
        values = [premise for premise in conflict.premises if premise.gives_value]
        with suppress(OutOfSteps):
            linked = extended(self.miss.bare, links)
            if linked and _is_solvable(linked):
                for premise in values[::-1]:
                    if not _is_solvable(extended(linked, rest := [own for own in values if own is not premise])):
                        values = rest
                if values[1:]:
                    return values
            for link in links[::-1]:
                if _is_solvable(extended(self.miss.bare, [own for own in conflict.premises if own is not link])):
                    return [link]
        return conflict.premises[-1:]


def _is_solvable(graph: Graph | None) -> bool:
    return graph is not None and any(untested_solutions(graph))


def _attribute(equation: Equation) -> str:
    left = equation.left
    return left.attributes[-1] if isinstance(left, Path) and left.attributes else show_designator(left)


def _value(equation: Equation, premise: Premise) -> str:
    value = equation.right
    lemma = value.lemma if isinstance(value, Form) else value
    own = premise.bindings.get(lemma.base, lemma) if isinstance(lemma, Path) else lemma
    own = own if isinstance(own, str | frozenset) else lemma
    return f"'{show_designator(own)}'" if isinstance(value, Form) else show_designator(own)
