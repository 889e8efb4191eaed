"""The trusted core: it decides whether a linear term, or a proof in natural deduction, is valid.

It knows nothing of what built its input. In either case every word that has a type is used exactly once, and every
hypothesis is used once and withdrawn.

>>> from lambent.logic.types import Atom
>>> np, s = Atom("np"), Atom("s")
>>> check_term(App(Word(1), Word(0)), [np, Arrow(np, s, "su")], s)
>>> check_term(App(Word(1), Word(0)), [s, Arrow(np, s, "su")], s)
Traceback (most recent call last):
lambent.logic.errors.ProofError: np is wanted, but s is given
"""

from collections.abc import Container, Sequence

from lambent.logic.errors import ProofError
from lambent.logic.proofs import Proof
from lambent.logic.structures import UNIT, Bracket, Group, Join, Logic, Structure, change_at, leaves, path_to, rewrite
from lambent.logic.terms import App, Lam, Term, Var, Word
from lambent.logic.types import Arrow, Box, Diamond, Product, Type
from lambent.logic.unification import is_instance

LINEAR = "->"  # the mode of a join in which order and bracketing do not count
_LINEAR_RULES = frozenset({"->E", "->I"})
_ORDERED_RULES = frozenset({"/E", "\\E", "/I", "\\I", "*I", "*E"})


def check_term(term: Term, types: Sequence[Type | None], goal: Type) -> None:
    """Raise `ProofError` unless `term` is a linear proof of `goal` from the words' `types`.

    Labels count: a hypothesis that is withdrawn by an arrow `-obj1->` must be the argument of an arrow `-obj1->`.
    """
    words = {index: type_ for index, type_ in enumerate(types) if type_ is not None}
    assumed: dict[int, tuple[Type, str]] = {}

    def infer(part: Term, wanted: Type | None, role: str) -> Type:
        found: Type | None
        if type(part) is App:
            functor = infer(part.function, None, "")
            if type(functor) is not Arrow or functor.direction:
                raise ProofError(f"{functor} is applied to an argument, but is not a linear functor")
            infer(part.argument, functor.argument, functor.label)
            found = functor.result
        elif type(part) is Word:
            if (found := words.pop(part.index, None)) is None:
                raise ProofError(f"word {part.index} has no type or is used twice")
        elif type(part) is Var:
            if part.index not in assumed:
                raise ProofError(f"the variable {part.index} is not bound or is used twice")
            found, label = assumed.pop(part.index)
            if label and label != role:
                raise ProofError(f"the variable {part.index} is assumed as {label} but not used as that")
        elif type(part) is Lam:
            label, result = (wanted.label, wanted.result) if type(wanted) is Arrow else ("", None)
            hidden = assumed.get(part.index)
            assumed[part.index] = part.type, label
            found = Arrow(part.type, infer(part.body, result, ""), label)
            if part.index in assumed:
                raise ProofError(f"the variable {part.index} is not used")
            if hidden:
                assumed[part.index] = hidden
        else:
            raise ProofError(f"a linear term has no {type(part).__name__.lower()}")
        if wanted is not None and found is not wanted:
            raise ProofError(f"{wanted} is wanted, but {found} is given")
        return found

    infer(term, goal, "")
    if words:
        raise ProofError(f"word {min(words)} is not used")


def check_proof(proof: Proof, logic: Logic, wanted: Group | None = None) -> dict[int, Type]:
    """The types of the words from which `proof` validly derives its type; `ProofError` if it does not.

    Unless the proof is linear, its antecedent must be the one `wanted`. By default that is a sentence: the words in
    their order, in no unary bracket, and joined in no internal mode.
    """
    walk = _Walk(logic)
    structure = walk.antecedent(proof)
    if walk.open:
        raise ProofError(f"the hypothesis {min(walk.open)} is never withdrawn")
    if walk.rules & _LINEAR_RULES:
        if walk.rules & _ORDERED_RULES:
            raise ProofError("the proof mixes linear arrows with slashes or products")
    elif not _is_allowed(
        structure if wanted else _bare(structure, logic), wanted or Group(tuple(sorted(walk.words))), logic.internal
    ):
        raise ProofError("the antecedent of the proof has the wrong order, brackets or modes")
    return walk.words


def antecedent(proof: Proof, logic: Logic) -> Structure:
    """What a valid proof, or part of one, derives its type from."""
    return _Walk(logic).antecedent(proof)


def antecedents(proof: Proof, logic: Logic) -> dict[int, Structure]:
    """The antecedent of every step of a valid proof, by the `id` of the step."""
    walk = _Walk(logic)
    walk.antecedent(proof)
    return walk.antecedents


class _Walk:
    """One pass over a proof, from the leaves to the conclusion."""

    def __init__(self, logic: Logic) -> None:
        self.logic = logic
        self.words: dict[int, Type] = {}
        self.open: dict[int, Type] = {}
        self.seen: set[int] = set()
        self.rules: set[str] = set()
        self.antecedents: dict[int, Structure] = {}

    def antecedent(self, proof: Proof) -> Structure:
        below = [self.antecedent(premise) for premise in proof.premises]
        structure = self.conclude(proof, [premise.type for premise in proof.premises], below)
        if structure is None:
            given = ", ".join(str(premise.type) for premise in proof.premises) or "nothing"
            raise ProofError(f"{proof.name or proof.rule} does not lead from {given} to {proof.type}")
        self.rules.add(proof.rule)
        self.antecedents[id(proof)] = structure
        return structure

    def conclude(self, proof: Proof, given: list[Type], below: list[Structure]) -> Structure | None:
        """The antecedent of the conclusion, or None if the step is not an instance of its rule."""
        goal = proof.type
        match proof.rule, given, goal:
            case "word", [], _ if proof.index is not None and proof.index not in self.words:
                self.words[proof.index] = goal
                return Word(proof.index)
            case "var", [], _ if proof.index is not None and proof.index not in self.seen:
                self.seen.add(proof.index)
                self.open[proof.index] = goal
                return Var(proof.index)
            case ("/E", [Arrow(direction="/") as arrow, argument], _) | (
                "\\E",
                [argument, Arrow(direction="\\") as arrow],
                _,
            ) if (arrow.argument, arrow.result) == (argument, goal):
                return Join(below[0], below[1], arrow.mode)
            case "->E", [Arrow(wanted, result, _, ""), argument], _ if (wanted, result) == (argument, goal):
                return Join(below[0], below[1], LINEAR)
            case "/I", [body], Arrow(wanted, result, _, "/") as arrow if body is result:
                (assumed,) = self.withdraw(proof, wanted)
                return rewrite(below[0], Join("rest", assumed, arrow.mode), "rest")
            case "\\I", [body], Arrow(wanted, result, _, "\\") as arrow if body is result:
                (assumed,) = self.withdraw(proof, wanted)
                return rewrite(below[0], Join(assumed, "rest", arrow.mode), "rest")
            case "->I", [body], Arrow(wanted, result, _, "") if body is result:
                (assumed,) = self.withdraw(proof, wanted)
                return _without(below[0], assumed)
            case "*I", [_, _], Product(left, right, mode) if given == [left, right]:
                return Join(below[0], below[1], mode)
            case "*E", [Product(left, right, mode), body], _ if body is goal:
                first, second = self.withdraw(proof, left, right)
                return _replace(below[1], Join(first, second, mode), below[0])
            case "<>I", [body], Diamond(inner, mode) if body is inner:
                return Bracket(below[0], mode)
            case "<>E", [Diamond(inner, mode), body], _ if body is goal:
                (assumed,) = self.withdraw(proof, inner)
                return _replace(below[1], Bracket(assumed, mode), below[0])
            case "[]I", [body], Box(inner, mode) if body is inner:
                return rewrite(below[0], Bracket("rest", mode), "rest")
            case "[]E", [Box(inner, mode)], _ if inner is goal:
                return Bracket(below[0], mode)
            case "postulate", [body], _ if body is goal and proof.name in self.logic.postulates:
                source, target = self.logic.postulates[proof.name]
                return change_at(below[0], proof.path, lambda part: rewrite(part, source, target))
            case "rule", [body], _ if proof.name in self.logic.rules:
                return below[0] if is_instance((body, goal), self.logic.rules[proof.name]) else None
        return None

    def withdraw(self, proof: Proof, *types: Type) -> list[Var]:
        if [self.open.pop(index, None) for index in proof.binds] != list(types):
            raise ProofError(f"{proof.rule} needs open hypotheses of type {', '.join(map(str, types))}")
        return [Var(index) for index in proof.binds]


def _replace(structure: Structure, part: Structure, new: Structure) -> Structure | None:
    path = path_to(structure, part)
    return None if path is None else change_at(structure, path, lambda _: new)


def _without(structure: Structure, assumed: Var) -> Structure | None:
    """Take a hypothesis out of a linear join, wherever that stands."""
    if not (path := path_to(structure, assumed)):
        return UNIT if structure == assumed else None
    pattern = Join(assumed, "rest", LINEAR) if path[-1] == "l" else Join("rest", assumed, LINEAR)
    return change_at(structure, path[:-1], lambda part: rewrite(part, pattern, "rest"))


def _bare(structure: Structure, logic: Logic) -> Structure:
    """A sentence without the brackets that the logic lets it hold."""
    if isinstance(structure, Join) and logic.external:
        return Join(_bare(structure.left, logic), _bare(structure.right, logic), structure.mode)
    is_external = isinstance(structure, Bracket) and structure.mode in logic.external
    return _bare(structure.body, logic) if isinstance(structure, Bracket) and is_external else structure


def _is_allowed(structure: Structure, group: Group, internal: Container[str]) -> bool:
    """Whether a structure is one of the bracketings that a group stands for."""
    if group.bracket is not None:
        if not isinstance(structure, Bracket) or structure.mode != group.bracket:
            return False
        structure = structure.body
    pending = [structure]
    for part in group.parts:
        if not pending:
            return False
        first = pending.pop()
        while isinstance(first, Join) and (isinstance(part, int) or len([*leaves(first)]) > len(part.numbers())):
            if first.mode != group.mode if group.mode else first.mode in internal:
                return False
            pending.append(first.right)
            first = first.left
        if not (first == Word(part) if isinstance(part, int) else _is_allowed(first, part, internal)):
            return False
    return not pending if group.parts else structure == UNIT
