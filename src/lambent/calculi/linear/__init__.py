"""Linear logic with dependency labels on its arrows. A term is all the proof that it needs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from msgspec import UNSET

from lambent.calculi.calculus import Calculus
from lambent.calculi.linear.dependencies import linear_dependencies
from lambent.calculi.linear.labels import MODIFIERS
from lambent.certify import Claim, TypedTerm
from lambent.logic.errors import ProofError
from lambent.logic.proofs import Proof, steps, term_of
from lambent.logic.reduction import renumber
from lambent.logic.structures import Group
from lambent.logic.types import Arrow, Atom, Type, parts
from lambent.record import PUNCTUATION, Dependency, Record, Token


@dataclass(frozen=True)
class Linear(Calculus):
    """`modifiers` are the labels of modifier arrows."""

    name, directional, application, extraction = "linear", False, "->E", "linear.universal"
    modifiers: frozenset[str] = MODIFIERS

    def check(self, piece: Proof, antecedent: Group | None = None) -> Mapping[int, Type | None]:
        raise ProofError("a linear reading has no derivation: its term is the proof")

    def dependencies(self, proved: TypedTerm, tokens: Sequence[Token]) -> list[Dependency]:
        commas = [index for index, token in enumerate(tokens) if token.pos == PUNCTUATION]
        return linear_dependencies(proved.term, proved.types, commas, self.modifiers, self._classes(tokens))

    def claim(self, proof: Proof, tokens: Sequence[Token]) -> Claim:
        words = {step.index: step.type for step in steps(proof) if step.rule == "word"}
        return Claim(TypedTerm(renumber(term_of(proof)), list(map(words.get, range(len(tokens)))), proof.type))

    def sign(self, record: Record) -> None:
        super().sign(record)
        record.modifiers = UNSET if self.modifiers is MODIFIERS else sorted(self.modifiers)

    def as_signed(self, record: Record) -> Self:
        signed = super().as_signed(record)
        return replace(signed, modifiers=frozenset(record.modifiers)) if record.modifiers else signed


def is_linear(type_: Type) -> bool:
    """Whether a type is made of nothing but atoms and arrows without a direction."""
    if isinstance(type_, Arrow):
        return not type_.direction and all(map(is_linear, parts(type_)))
    return isinstance(type_, Atom)
