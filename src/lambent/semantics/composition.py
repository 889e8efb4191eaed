r"""A composition is a reading as a pure λ-term over typed items: its words, and then each use of a non-logical rule.

A reading's own term does not say at which type a rule is used, nor what CCG's `conj` joins. Its derivation does.
It also shows which feature the bare `S` of a modifier has, so that an entry can tell the `by` of a passive.

>>> from lambent.calculi.ccg.notation import category
>>> from lambent.logic.terms import show_term
>>> from lambent.calculi import CCG
>>> noun = category("N")
>>> derivation = Proof("lex", category("NP"), (word(0, noun),))
>>> composition = composition_of(Reading(0, derivation.type, [noun], CCG.term(derivation), [], derivation), "ccg")
>>> show_term(composition.pieces[0][0]), composition.types, composition.rules
('w1 w0', [N, N -> NP], [Change(name='bare', type=N -> NP, word=0)])
"""

from typing import NamedTuple

from msgspec.structs import replace

from lambent.calculi import CALCULI
from lambent.logic import ccg
from lambent.logic.categories import match, specialise
from lambent.logic.proofs import Proof, steps, word
from lambent.logic.terms import App, Rule, Term, Word, parts
from lambent.logic.types import Arrow, CalculusName, Type, arrows, map_parts
from lambent.record import Reading


class Change(NamedTuple):
    """A use of a non-logical rule. `word` is its premise, if that is one word."""

    name: str
    type: Arrow
    word: int | None


class Composition(NamedTuple):
    """`pieces` are terms with their types; there are several only in a glued reading. `rules` are the last items."""

    pieces: list[tuple[Term, Type]]
    types: list[Type | None]
    rules: list[Change]


def composition_of(reading: Reading, calculus: CalculusName) -> Composition:
    types, rules = list(reading.types), list[Change]()
    if reading.derivation is None or not (CALCULI[calculus].combinatory or _has_rule(reading.term)):
        return Composition([(reading.term, reading.goal)], types, rules)

    rule_name = CALCULI[calculus].rule_name

    def changed(name: str, premise: Proof, target: Type) -> Proof:
        types.append(type_ := Arrow(premise.type, target))
        rules.append(Change(name, type_, premise.index if premise.rule == "word" else None))
        return Proof(CALCULI[calculus].application, target, (word(len(types) - 1, type_), premise))

    def pure(step: Proof) -> Proof:
        premises = tuple([pure(premise) if premise.premises else premise for premise in step.premises])
        name = rule_name(step) if step.rule != "fa" else None
        if step.rule == "ba" and (index := _functor_word(premises[1])) is not None and (own := types[index]):
            learnt = match(next(arrows(premises[1].type)).argument, premises[0].type)
            types[index] = specialise(own, learnt[0]) if learnt else own
        if step.rule != "conj":
            return changed(name, premises[step.rule == "ltc"], step.type) if name else replace(step, premises=premises)
        (mark, conjunct), joined = premises, next(arrows(step.type)).argument
        for index in (leaf.index for leaf in steps(mark) if leaf.index is not None):
            if own := types[index]:
                types[index] = _with_coordinator(own, Arrow(joined, step.type))
        return Proof("fa", step.type, (mark, changed(name, conjunct, joined) if name else conjunct))

    pieces = reading.derivation.premises if reading.derivation.rule == "glue" else (reading.derivation,)
    return Composition([(CALCULI[calculus].term(pure(piece)), piece.type) for piece in pieces], types, rules)


def _has_rule(term: Term) -> bool:
    if type(term) is App:
        return _has_rule(term.function) or _has_rule(term.argument)
    return type(term) is not Word and (type(term) is Rule or any(map(_has_rule, parts(term))))


def _functor_word(step: Proof) -> int | None:
    """The word of a phrase that is a word with its arguments after it."""
    return _functor_word(step.premises[0]) if step.rule == "fa" else step.index


def _with_coordinator(type_: Type, coordinator: Type) -> Type:
    return (
        coordinator
        if type_ in ccg.COORDINATORS
        else map_parts(lambda part: _with_coordinator(part, coordinator), type_)
    )
