r"""The ways in which NLTK's parser is stricter than CCGbank's conventions, and the way back to those.

A functor takes an argument that has at least the features it asks for, a bare `S` hands no feature on, and a comma
after a slash forbids composition.

>>> from lambent.calculi.ccg.notation import category
>>> permits("ba", category("NP"), category(r"S\NP[sg]")), permits("ba", category("NP[sg]"), category(r"S\NP"))
(False, True)
"""

from functools import lru_cache

from lambent.grammars.grammar import RULE_SETS
from lambent.logic.ccg import FORWARD, derive
from lambent.logic.errors import ProofError
from lambent.logic.proofs import Proof
from lambent.logic.types import Arrow, Atom, Type, Variable, map_parts

INERT_S = "S'"  # `S` under a name that the combinators treat like any other


def permits(rule: str, left: Type, right: Type) -> bool:
    """Whether NLTK allows a step that the combinators allow."""
    functor, other = (left, right) if rule in FORWARD else (right, left)
    assert isinstance(functor, Arrow)
    if rule in RULE_SETS["application"]:
        return satisfies(functor.argument, other)
    assert isinstance(other, Arrow)
    if "," in functor.label + other.label:
        return False
    if rule in RULE_SETS["substitution"]:
        inner, crossing = functor.result, rule == "fs" or "." not in other.label
        shared = isinstance(functor.argument, Atom) and functor.argument is other.argument
        return shared and crossing and isinstance(inner, Arrow) and inner.argument is other.result
    return satisfies(functor.argument, other.result)


def satisfies(wanted: Type, given: Type) -> bool:
    """Whether `given` has the features and the marks on its slashes that `wanted` asks for."""
    match wanted, given:
        case Atom(name, features), Atom(other, present):
            return name == other and set(features) <= set(present)
        case Arrow(), Arrow():
            marks = wanted.label == given.label or "_" in (wanted.label, given.label)
            return marks and satisfies(wanted.result, given.result) and satisfies(wanted.argument, given.argument)
    return isinstance(wanted, Variable) or (isinstance(wanted, Arrow) and isinstance(given, Variable))


def inert(type_: Type) -> Type:
    """A category from outside, such as a goal, in the terms of the lexicon."""
    if isinstance(type_, Atom):
        return Atom(INERT_S, type_.features) if type_.name == "S" else type_
    return map_parts(inert, type_)


@lru_cache(maxsize=1 << 14)
def conventional(type_: Type, s: str = "S") -> Type:
    """The category as CCGbank writes it: without marks on its slashes."""
    if isinstance(type_, Arrow):
        return Arrow(conventional(type_.argument, s), conventional(type_.result, s), "", type_.direction)
    return Atom(s, type_.features) if isinstance(type_, Atom) and type_.name == INERT_S else type_


def conventional_derivation(derivation: Proof) -> Proof:
    """The derivation in CCGbank's conventions. Where two bare `S` of a category differ in feature, `S` stays `S'`."""

    def again(step: Proof, s: str) -> Proof:
        premises = tuple(again(premise, s) for premise in step.premises)
        if len(premises) == 2:
            return derive(step.rule, *premises)
        return Proof(step.rule, conventional(step.type, s), premises, step.index)

    try:
        return again(derivation, "S")
    except ProofError:
        return again(derivation, INERT_S)
