"""The multimodal Lambek calculus as a rule set for the chart."""

from lambent.parsing.lambek.rules import LambekRules

__all__ = ["LambekRules"]
