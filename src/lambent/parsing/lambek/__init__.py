"""The multimodal Lambek calculus as a rule set for the chart."""

from lambent.calculi.lambek import Lambek
from lambent.parsing.lambek.rules import LambekRules

__all__ = ["LambekRules", "rules_for"]


def rules_for(calculus: Lambek) -> LambekRules:
    return LambekRules(calculus.logic)
