"""Combinatory Categorial Grammar, with CCGbank's type-changing rules."""

from collections.abc import Mapping

from lambent.calculi.calculus import Calculus
from lambent.calculi.ccg.type_changing import type_change
from lambent.logic.ccg import change_name, check_derivation, is_valid, meaning
from lambent.logic.proofs import Proof
from lambent.logic.structures import Group
from lambent.logic.terms import Term
from lambent.logic.types import Type


class Combinatory(Calculus):
    name, combinatory, application = "ccg", True, "fa"
    chart_rules, extraction = "combinatory", "ccg"

    def check(self, piece: Proof, antecedent: Group | None = None) -> Mapping[int, Type | None]:
        return check_derivation(piece, type_change)

    def is_valid(self, step: Proof) -> bool:
        """Whether the last step of a derivation follows from its premises."""
        return is_valid(step, type_change)

    def term(self, piece: Proof) -> Term:
        return meaning(piece, type_change)

    def rule_name(self, step: Proof) -> str | None:
        return change_name(step, type_change)
