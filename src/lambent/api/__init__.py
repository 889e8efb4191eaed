"""Parsers as Python objects."""

from lambent.api.parser import Parser, load

__all__ = ["Parser", "load"]
