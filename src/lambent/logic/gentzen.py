r"""Gentzen's sequent calculus shows a proof with a left and a right rule for each connective.

An introduction is a right rule. A chain of eliminations is a chain of left rules, read in the other direction.

>>> from lambent.logic.postulates import find_logic
>>> from lambent.logic.proofs import eliminate, word
>>> from lambent.logic.types import Atom, under
>>> np, s = Atom("np"), Atom("s")
>>> last = gentzen(eliminate(word(1, under(np, s)), word(0, np)), find_logic("NL"))
>>> print(last.rule, last.sequent, *(premise.sequent for premise in last.premises), sep="  |  ")
\L  |  np, np\s ⇒ s  |  np ⇒ np  |  s ⇒ s
"""

from typing import NamedTuple

from lambent.logic.checker import LINEAR, antecedents
from lambent.logic.notation import show_type, subscript
from lambent.logic.proofs import Proof, steps
from lambent.logic.structures import Bracket, Join, Leaf, Logic, StructuralConstant, Structure, change_at, path_to
from lambent.logic.terms import Var, Word
from lambent.logic.types import PLAIN, Type

AXIOM, CUT = "Ax", "Cut"
_RIGHT = {"/I": "/R", "\\I": "\\R", "->I": "→R", "<>I": "◇R", "[]I": "□R", "*I": "•R"}
_LEFT = {"/E": "/L", "\\E": "\\L", "->E": "→L", "<>E": "◇L", "[]E": "□L", "*E": "•L"}


class Inference(NamedTuple):
    """A step of a sequent proof. Only a proof with a detour, an introduction that is eliminated again, has a cut."""

    rule: str
    sequent: str
    premises: tuple["Inference", ...] = ()


def gentzen(proof: Proof, logic: Logic) -> Inference:
    """The sequent proof for a checked proof in natural deduction."""
    return _Translator(proof, logic).prove(proof).inference


class _Proved(NamedTuple):
    structure: Structure
    goal: Type
    inference: Inference


class _Translator:
    """Leaves are words and hypotheses, or the names that it makes up for the formula that a left rule is at."""

    def __init__(self, proof: Proof, logic: Logic) -> None:
        self.antecedents = antecedents(proof, logic)
        self.types: dict[Leaf, Type] = {_leaf(step): step.type for step in steps(proof) if not step.premises}

    def infer(self, rule: str, structure: Structure, goal: Type, *premises: _Proved) -> _Proved:
        sequent = f"{self.show(structure)} ⇒ {show_type(goal, 'lambek', True)}"
        return _Proved(structure, goal, Inference(rule, sequent, tuple(premise.inference for premise in premises)))

    def show(self, structure: Structure, within: str | None = None) -> str:
        """Formulas and commas. A join has brackets `within` one of any mode, unless both are linear."""
        match structure:
            case Join(left, right, mode):
                shown = f"{self.show(left, mode)},{mode_sign(mode)} {self.show(right, mode)}"
                return shown if within is None or within == mode == LINEAR else f"({shown})"
            case Bracket(body, mode):
                return f"⟨{self.show(body)}⟩{mode_sign(mode)}"
            case StructuralConstant():
                return str(structure)
        return show_type(self.types[structure], "lambek", True)

    def active(self, proof: Proof) -> Leaf:
        leaf = f"formula {len(self.types)}"
        self.types[leaf] = proof.type
        return leaf

    def prove(self, proof: Proof) -> _Proved:
        if proof.rule in _RIGHT or proof.rule in ("postulate", "rule"):
            rule = proof.name or _RIGHT[proof.rule]
            return self.infer(rule, self.antecedents[id(proof)], proof.type, *map(self.prove, proof.premises))
        if proof.rule in ("<>E", "*E"):
            return self.unpack(proof, self.prove(proof.premises[1]))
        leaf = self.active(proof)
        return self.use(proof, leaf, self.infer(AXIOM, leaf, proof.type))

    def unpack(self, proof: Proof, body: _Proved) -> _Proved:
        packed, assumed = proof.premises[0], [Var(index) for index in proof.binds]
        mode = getattr(packed.type, "mode", "")
        parts = Bracket(assumed[0], mode) if proof.rule == "<>E" else Join(assumed[0], assumed[1], mode)
        leaf = self.active(packed)
        structure = _put(body.structure, parts, leaf)
        return self.use(packed, leaf, self.infer(_LEFT[proof.rule], structure, body.goal, body))

    def use(self, proof: Proof, leaf: Leaf, rest: _Proved) -> _Proved:
        """Go on from `rest`, which assumes the conclusion of `proof` as `leaf`, to what `proof` assumes instead."""
        if not proof.premises:
            return rest._replace(structure=_put(rest.structure, leaf, _leaf(proof)))
        if proof.rule in ("/E", "\\E", "->E", "[]E"):
            functor = proof.premises[proof.rule == "\\E"]
            sides = [self.prove(premise) for premise in proof.premises if premise is not functor]
            inner, whole = self.active(functor), self.antecedents[id(proof)]
            if isinstance(whole, Join):
                halves = (sides[0].structure, inner) if proof.rule == "\\E" else (inner, sides[0].structure)
                whole = Join(halves[0], halves[1], whole.mode)
            elif isinstance(whole, Bracket):
                whole = Bracket(inner, whole.mode)
            step = self.infer(_LEFT[proof.rule], _put(rest.structure, leaf, whole), rest.goal, *sides, rest)
            return self.use(functor, inner, step)
        structure = _put(rest.structure, leaf, self.antecedents[id(proof)])
        if proof.rule == "postulate":
            return self.infer(proof.name, structure, rest.goal, self.use(proof.premises[0], leaf, rest))
        if proof.rule in ("<>E", "*E"):
            return self.unpack(proof, self.use(proof.premises[1], leaf, rest))
        if proof.rule == "rule":
            inner = self.active(proof.premises[0])
            step = self.infer(proof.name, _put(rest.structure, leaf, inner), rest.goal, rest)
            return self.use(proof.premises[0], inner, step)
        return self.infer(CUT, structure, rest.goal, self.prove(proof), rest)


def mode_sign(mode: str) -> str:
    """What follows a comma, `∘` or bracket of this mode in print."""
    return "" if mode in (PLAIN, LINEAR) else subscript(mode) if mode.isdigit() else mode


def _leaf(proof: Proof) -> Leaf:
    return Word(proof.index or 0) if proof.rule == "word" else Var(proof.index or 0)


def _put(structure: Structure, old: Structure, new: Structure) -> Structure:
    changed = change_at(structure, path_to(structure, old) or "", lambda _: new)
    assert changed is not None
    return changed
