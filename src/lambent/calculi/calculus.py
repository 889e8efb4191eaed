"""A calculus is one object, which names its notation, check, dependencies, chart rules and extraction."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from msgspec import UNSET

from lambent.calculi.slots import slot_dependencies
from lambent.certify import Claim, TypedTerm
from lambent.logic.notation import belongs_to, read_type, show_type
from lambent.logic.proofs import Proof, term_of
from lambent.logic.structures import Group, Logic
from lambent.logic.terms import Term
from lambent.logic.types import CalculusName, Type
from lambent.record import Dependency, Record, Token


@dataclass(frozen=True)
class Calculus(ABC):
    """In a `directional` calculus word order counts: a reading has a derivation, and a chart finds it.

    A `combinatory` one has a fixed set of combinators where the others have hypotheses, and so no sequents.
    `chart_rules` and `extraction` name its modules in `lambent.parsing` and `lambent.extraction`.
    """

    name: ClassVar[CalculusName]
    directional: ClassVar[bool] = True
    combinatory: ClassVar[bool] = False
    modal: ClassVar[bool] = False  # whether it has brackets, modes and the postulates of a logic
    application: ClassVar[str]  # the rule by which a functor takes the argument after it
    chart_rules: ClassVar[str]
    extraction: ClassVar[str]
    shallow: bool = False

    def read_type(self, text: str) -> Type:
        return read_type(text, self.name)

    def show_type(self, type_: Type) -> str:
        return show_type(type_, self.name)

    def has_type(self, type_: Type) -> bool:
        """Whether a type has only this calculus's connectives."""
        return belongs_to(type_, self.name)

    @abstractmethod
    def check(self, piece: Proof, antecedent: Group | None = None) -> Mapping[int, Type | None]:
        """The types of the words of a valid derivation; `ProofError` for any other."""

    def term(self, piece: Proof) -> Term:
        """The term of a checked derivation, before reduction."""
        return term_of(piece)

    def rule_name(self, step: Proof) -> str | None:
        """The non-logical rule that a step uses, if it uses one."""
        return step.name if step.rule == "rule" else None

    def dependencies(self, proved: TypedTerm, tokens: Sequence[Token]) -> list[Dependency]:
        return slot_dependencies(proved.term, proved.types, self._classes(tokens))

    def _classes(self, tokens: Sequence[Token]) -> list[tuple[str, ...]] | None:
        return None if self.shallow else [token.classes for token in tokens]

    def claim(self, proof: Proof, tokens: Sequence[Token]) -> Claim:
        """A proof that a search has found, as a record holds it."""
        return Claim(proof)

    def with_logic(self, logic: Logic) -> Self:
        """This calculus under the postulates of a logic, if it takes any."""
        return self

    def sign(self, record: Record) -> None:
        """Write into a record what is needed to check it again."""
        record.shallow = self.shallow or UNSET

    def as_signed(self, record: Record) -> Self:
        """This calculus as it was when it signed the record."""
        return replace(self, shallow=True) if record.shallow else self
