"""Proofs in natural deduction and in the sequent calculus, and CCG derivations, as trees of steps."""

from collections.abc import Sequence

from lambent.formats.pictures.drawing import Span
from lambent.formats.pictures.phrases import lowered, phrase, show_antecedent, show_leaf
from lambent.formats.pictures.trees import Step, Tree
from lambent.logic.checker import antecedent
from lambent.logic.gentzen import Inference, gentzen
from lambent.logic.notation import Calculus, show_type
from lambent.logic.postulates import Logic
from lambent.logic.proofs import Proof, steps
from lambent.logic.terms import Var
from lambent.logic.types import Arrow, Type

_CONNECTIVES = {"->": "→", "<>": "◇", "[]": "□", "*": "•"}
_COMBINATORS = {
    "fa": ">",
    "ba": "<",
    "fc": ">B",
    "bc": "<B",
    "fx": ">B×",
    "bx": "<B×",
    "gfc": ">B²",
    "gbc": "<B²",
    "gfx": ">B²×",
    "gbx": "<B²×",
    "fs": ">S",
    "bxs": "<S×",
}
_ROOM = 6  # words of an antecedent that are shown with all their brackets


def type_span(type_: Type, calculus: Calculus) -> Span:
    return Span(show_type(type_, calculus, unicode=True), "type")


def rule_sign(rule: str) -> str:
    """A rule of natural deduction as it is printed.

    >>> rule_sign("<>E"), rule_sign("/I")
    ('◇E', '/I')
    """
    return _CONNECTIVES.get(rule[:-1], rule[:-1]) + rule[-1:]


def deduction_tree(proof: Proof, words: Sequence[str], calculus: Calculus, logic: Logic, whole: bool = False) -> Tree:
    """A sequent for each step. Long antecedents are shortened, unless they are wanted `whole`."""

    def assumptions(part: Proof) -> str:
        if calculus != "linear" and part.rule != "glue":
            return show_antecedent(antecedent(part, logic), words, float("inf") if whole else _ROOM)
        used = _words(part, words)
        shown = [" ".join(used) if whole else phrase(used)] if used else []
        return ", ".join(shown + [show_leaf(Var(index), words) for index in _open_hypotheses(part)])

    def step(part: Proof) -> Step:
        type_ = type_span(part.type, calculus)
        if part.rule == "word":
            return _lexical(part, words, calculus)
        if part.rule == "var":
            return Step((Span(f"[{show_leaf(Var(part.index or 0), words)} ⊢ "), type_, Span("]")))
        rule = (part.name or rule_sign(part.rule)) + ",".join(map(lowered, part.binds))
        return Step((Span(f"{assumptions(part)} ⊢ "), type_), rule, tuple(map(step, part.premises)))

    return Tree(step(proof))


def gentzen_tree(proof: Proof, calculus: Calculus, logic: Logic) -> Tree:
    def step(inference: Inference) -> Step:
        return Step((Span(inference.sequent, "type"),), inference.rule, tuple(map(step, inference.premises)))

    if proof.rule == "glue":
        pieces = tuple(step(gentzen(piece, logic)) for piece in proof.premises)
        return Tree(Step((type_span(proof.type, calculus),), proof.rule, pieces))
    return Tree(step(gentzen(proof, logic)))


def derivation_tree(derivation: Proof, words: Sequence[str]) -> Tree:
    """A CCG derivation in Steedman's style: the words on top, and a bar under all that a combinator joins."""

    def step(part: Proof) -> Step:
        if part.rule == "word":
            return _lexical(part, words, "ccg")
        rule = _COMBINATORS.get(part.rule, part.rule)
        if part.rule == "tr" and isinstance(part.type, Arrow):
            rule = ">T" if part.type.direction == "/" else "<T"
        return Step((type_span(part.type, "ccg"),), rule, tuple(map(step, part.premises)), phrase(_words(part, words)))

    return Tree(step(derivation), hanging=True)


def _lexical(leaf: Proof, words: Sequence[str], calculus: Calculus) -> Step:
    form = words[leaf.index or 0]
    return Step((type_span(leaf.type, calculus),), "", (Step((Span(form, "word"),)),), form)


def _words(proof: Proof, words: Sequence[str]) -> list[str]:
    return [words[index] for index in sorted(step.index or 0 for step in steps(proof) if step.rule == "word")]


def _open_hypotheses(proof: Proof) -> list[int]:
    if proof.rule == "var":
        return [proof.index or 0]
    return [index for premise in proof.premises for index in _open_hypotheses(premise) if index not in proof.binds]
