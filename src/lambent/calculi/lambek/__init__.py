"""The multimodal Lambek calculus: NL, with the postulates of a logic."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from lambent.calculi.calculus import Calculus
from lambent.logic.checker import check_proof
from lambent.logic.postulates import find_logic
from lambent.logic.proofs import Proof
from lambent.logic.structures import Group, Logic
from lambent.logic.types import Type
from lambent.record import Record


@dataclass(frozen=True)
class Lambek(Calculus):
    name, modal, application = "lambek", True, "/E"
    chart_rules, extraction = "lambek", "lambek.universal"
    logic: Logic = Logic("NL", {}, {})  # noqa: RUF009 (it is frozen)

    def check(self, piece: Proof, antecedent: Group | None = None) -> Mapping[int, Type | None]:
        return check_proof(piece, self.logic, antecedent)

    def with_logic(self, logic: Logic) -> Self:
        return replace(self, logic=logic)

    def sign(self, record: Record) -> None:
        super().sign(record)
        record.logic = self.logic.source

    def as_signed(self, record: Record) -> Self:
        return super().as_signed(record).with_logic(find_logic(record.logic or "NL"))
