r"""The second step: all proofs that fit a term and the word order.

A term shows neither direction nor modes, so each word is offered every way to write its arrows in the forms that the
logic lists, and the prover finds the ways that work. The typing leaves it no proof with another term.

>>> from lambent.learning.samples import read_example
>>> pattern = read_example(r"who(\x.sings(x)) : who sings").pattern
>>> [fit.types for fit in Fitter(LAMBEK).fits(pattern)]
[(s/(?b/?c), ?b/?c), (s/(?c\?b), ?c\?b)]
"""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from lambent.calculi import LAMBEK, Calculus
from lambent.calculi.lambek import Lambek
from lambent.certify import checked_reading
from lambent.learning.principal import most_general_typing
from lambent.learning.samples import Pattern, renamed
from lambent.logic.errors import LambentError, LimitError, ProofError
from lambent.logic.proofs import Proof, steps
from lambent.logic.reduction import normalise
from lambent.logic.structures import Group
from lambent.logic.types import Arrow, Type, Variable, over, substituted, under, without_brackets
from lambent.prover.budget import Budget
from lambent.prover.search import ProofSearch
from lambent.record import Reading, Token

MAX_VARIANTS = 20_000  # ways to write the type of one word
_PLAIN_FORMS = over(Variable("a"), Variable("b")), under(Variable("b"), Variable("a"))


class Fit(NamedTuple):
    """A proof, with the type and the position that it gives each word of the term. `values` is that of the typing."""

    types: tuple[Type, ...]
    positions: tuple[int, ...]
    proof: Proof
    values: Mapping[Type, Type]


class Fitter:
    """Finds the proofs of each pattern once. A term shows no non-logical rule, so none is used."""

    def __init__(self, calculus: Calculus) -> None:
        self.calculus = calculus
        self.logic = logic = calculus.logic if isinstance(calculus, Lambek) else LAMBEK.logic
        forms = dict.fromkeys([*_PLAIN_FORMS, *logic.forms])
        self._searched = replace(logic, rules={})
        self.slashes = [form for form in forms if isinstance(form, Arrow)]
        self.prefixes = [form for form in forms if not isinstance(form, Arrow)]
        self.fits, self.variants = cache(self._fits), cache(self._variants)

    def _variants(self, type_: Type) -> list[Type]:
        if not isinstance(type_, Arrow):
            return [type_]
        arguments, results = self.variants(type_.argument), self.variants(type_.result)
        if len(self.slashes) * len(arguments) * len(results) > MAX_VARIANTS:
            raise LimitError(f"the type of one word can be written in more than the limit of {MAX_VARIANTS:,} ways")
        return [
            Arrow(_like(form.argument, argument), _like(form.result, result), form.label, form.direction)
            for form in self.slashes
            for argument in arguments
            for result in results
        ]

    def _fits(self, pattern: Pattern) -> list[Fit]:
        if pattern.proof:
            own = {step.index: step.type for step in steps(pattern.proof) if step.rule == "word"}
            return [Fit(tuple(own[index] for index in range(len(own))), tuple(range(len(own))), pattern.proof, {})]
        if not self.calculus.directional:
            raise LambentError("a line of a sample needs a logic with slashes, and the bank has none")
        typing = most_general_typing(pattern)
        offers: list[dict[Type, int]] = [{} for _ in pattern.places]  # for each position: a type and its word
        for index, (type_, places) in enumerate(zip(typing.linked, pattern.places, strict=True)):
            variants = self.variants(type_)
            variants = variants + [_like(form, variant) for form in self.prefixes for variant in variants]
            for position in places:
                offers[position].update(dict.fromkeys(variants, index))
        search = ProofSearch([list(types) for types in offers], [typing.goal], self._searched, Budget(), sentence=True)
        found: dict[tuple[Type, ...], Fit] = {}
        for proof, chosen in search.proofs(Group(tuple(range(len(offers)))), typing.goal):
            positions = tuple(sorted(chosen, key=lambda position: offers[position][chosen[position]]))
            types = tuple(substituted(chosen[position], typing.values) for position in positions)
            found.setdefault(types, Fit(types, positions, proof, typing.values))
        if not found:
            raise LambentError("no proof in this logic has both the term and the order of the words")
        return list(found.values())

    def reading(self, pattern: Pattern, fit: Fit, values: Mapping[Type, Type]) -> Reading:
        """The checked reading of a fit with `values` for its variables; `ProofError` unless it has the term."""
        values = {**values, **{label: substituted(type_, values) for label, type_ in fit.values.items()}}

        def filled(step: Proof) -> Proof:
            return replace(step, type=substituted(step.type, values), premises=tuple(map(filled, step.premises)))

        tokens = [Token("word", 0, 0)] * len(fit.positions)
        reading = checked_reading(self.calculus.claim(filled(fit.proof), tokens), tokens, self.calculus)
        found = renamed(normalise(reading.term), {position: index for index, position in enumerate(fit.positions)})
        if reading.goal is not pattern.goal or (found != pattern.term and found != normalise(pattern.term)):
            raise ProofError("the proof does not have the term of the sample")
        return reading


def _like(form: Type, type_: Type) -> Type:
    """The type under the diamonds and boxes of a form."""
    return type_ if isinstance(form, Variable) else substituted(form, {without_brackets(form): type_})
