"""LFG analyses as pictures (text, SVG, LaTeX), as JSON, and in XLE's Prolog format."""

from lambent.formats.lfg.json import to_json
from lambent.formats.lfg.pictures import KINDS, AnalysisPicture, Shown, draw
from lambent.formats.lfg.prolog import to_prolog

__all__ = ["KINDS", "AnalysisPicture", "Shown", "draw", "to_json", "to_prolog"]
