"""Proofs in natural deduction and in the sequent calculus, and CCG derivations, as trees of steps."""

from collections.abc import Sequence
from itertools import chain

from lambent.formats.pictures.drawing import Span
from lambent.formats.pictures.phrases import Antecedents, hypothesis_name, joins, phrase
from lambent.formats.pictures.trees import UNFOLDED, ProofTree, TreeStep
from lambent.logic.checker import antecedents
from lambent.logic.gentzen import Inference, gentzen
from lambent.logic.notation import show_type, subscript
from lambent.logic.proofs import Proof, steps
from lambent.logic.structures import Logic, Structure
from lambent.logic.types import Arrow, CalculusName, Type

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


def type_span(type_: Type, calculus: CalculusName) -> Span:
    return Span(show_type(type_, calculus, unicode=True), "type")


def linear_tree(proof: Proof, words: Sequence[str], whole: bool = False) -> ProofTree:
    """Natural deduction without order: an antecedent is its words and its hypotheses.

    Unless `whole`, the words are shortened, but a single word that the step adds is kept.
    """

    def step(part: Proof) -> tuple[TreeStep, list[int], list[int]]:
        """Also the words and the open hypotheses that it rests on."""
        if not part.premises:
            leaf, index = _leaf(part, words, "linear"), part.index or 0
            return (leaf, [index], []) if part.rule == "word" else (leaf, [], [index])
        premises, used, assumed = zip(*map(step, part.premises), strict=True)
        tokens, hypotheses = sorted(chain(*used)), [index for index in chain(*assumed) if index not in part.binds]
        forms = [words[index] for index in tokens]
        added = [tokens.index(own[0]) for own in used if len(own) == 1]
        shown = [" ".join(forms) if whole else phrase(forms, added)] if forms else []
        return _sequent(", ".join([*shown, *map(hypothesis_name, hypotheses)]), part, premises), tokens, hypotheses

    return ProofTree(step(proof)[0])


def lambek_tree(proof: Proof, words: Sequence[str], logic: Logic, whole: bool = False) -> ProofTree:
    """Natural deduction over structures. Unless `whole`, they are shortened, but never where a postulate applies."""
    spelling, room = Antecedents(words), UNFOLDED if whole else _ROOM
    structures: dict[int, Structure] = {}
    for piece in proof.premises if proof.rule == "glue" else (proof,):
        structures |= antecedents(piece, logic)

    def step(part: Proof, opened: set[str]) -> TreeStep:
        if not part.premises:
            return _leaf(part, words, "lambek")
        above: set[str] = set()
        if part.rule == "postulate":
            way = {part.path[:length] for length in range(len(part.path))}
            source, target = logic.postulates[part.name]
            above, opened = way.union(joins(source, part.path)), opened.union(way, joins(target, part.path))
        if part.rule == "glue":
            shown = phrase([words[leaf.index or 0] for leaf in steps(part) if leaf.rule == "word"])
        else:
            shown = spelling.show(structures[id(part)], room, opened)
        return _sequent(shown, part, tuple(step(premise, above) for premise in part.premises), "lambek")

    return ProofTree(step(proof, set()))


def gentzen_tree(proof: Proof, calculus: CalculusName, logic: Logic) -> ProofTree:
    def step(inference: Inference) -> TreeStep:
        return TreeStep((Span(inference.sequent, "type"),), inference.rule, tuple(map(step, inference.premises)))

    if proof.rule == "glue":
        pieces = tuple(step(gentzen(piece, logic)) for piece in proof.premises)
        return ProofTree(TreeStep((type_span(proof.type, calculus),), proof.rule, pieces))
    return ProofTree(step(gentzen(proof, logic)))


def derivation_tree(derivation: Proof, words: Sequence[str]) -> ProofTree:
    """A CCG derivation in Steedman's style: the words on top, and a bar under all that a combinator joins."""

    def step(part: Proof) -> tuple[TreeStep, list[str]]:
        if part.rule == "word":
            return _leaf(part, words, "ccg"), [words[part.index or 0]]
        rule = _COMBINATORS.get(part.rule, part.rule)
        if part.rule == "tr" and isinstance(part.type, Arrow):
            rule = ">T" if part.type.direction == "/" else "<T"
        premises, covered = zip(*map(step, part.premises), strict=True)
        forms = [*chain(*covered)]
        return TreeStep((type_span(part.type, "ccg"),), rule, premises, phrase(forms)), forms

    return ProofTree(step(derivation)[0], hanging=True)


def _leaf(leaf: Proof, words: Sequence[str], calculus: CalculusName) -> TreeStep:
    index, type_ = leaf.index or 0, type_span(leaf.type, calculus)
    if leaf.rule == "var":
        return TreeStep((Span(f"[{hypothesis_name(index)} ⊢ "), type_, Span("]")))
    return TreeStep((type_,), "", (TreeStep((Span(words[index], "word"),)),), words[index])


def _sequent(
    assumptions: str, part: Proof, premises: tuple[TreeStep, ...], calculus: CalculusName = "linear"
) -> TreeStep:
    rule = (part.name or _rule_sign(part.rule)) + subscript(",".join(map(str, part.binds)))
    return TreeStep((Span(f"{assumptions} ⊢ "), type_span(part.type, calculus)), rule, premises)


def _rule_sign(rule: str) -> str:
    """`<>E` is printed as `◇E`."""
    return _CONNECTIVES.get(rule[:-1], rule[:-1]) + rule[-1:]
