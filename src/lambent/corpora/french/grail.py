r"""Grail's syntax for formulas, in which TLGbank and GrailLight write them.

>>> que = read_formula("dr(0,dl(0,n,n),dr(0,s,dia(1,box(1,np))))")
>>> que
(n\n)/(s/<1>[1]np)
>>> show_formula(que)
'dr(0,dl(0,n,n),dr(0,s,dia(1,box(1,np))))'
"""

import re
from functools import lru_cache

from lambent.corpora.prolog import show_atom
from lambent.logic.errors import LambentError
from lambent.logic.scanner import Scanner
from lambent.logic.types import Arrow, Atom, Box, Diamond, Product, Type, over, under

SKIPPED = "let"  # the formula of punctuation that takes no part in the proof
_CONNECTIVE = re.compile(r"(dr|dl|p|dia|box)\s*\(")
_ATOM = re.compile(r"[^\W\d]\w*")
_MODE, _COMMA, _CLOSE = re.compile(r"[0-9]+"), re.compile(","), re.compile(r"\)")


@lru_cache(maxsize=1 << 14)
def read_formula(text: str) -> Type | None:
    """The type that `text` spells, or None for `let`. A mistake raises `NotationError`, with a column and a caret."""
    scanner = Scanner(text)
    formula = _scan(scanner)
    scanner.finish()
    return None if formula is Atom(SKIPPED) else formula


def _scan(scanner: Scanner) -> Type:
    if not (connective := scanner.take(_CONNECTIVE)):
        return Atom(scanner.expect(_ATOM, "a formula")[0])
    name, mode = connective[1], scanner.expect(_MODE, "a mode, such as 0")[0]
    parts = []
    with scanner.nested():
        for _ in range(1 if name in ("dia", "box") else 2):
            scanner.expect(_COMMA, "','")
            parts.append(_scan(scanner))
    scanner.expect(_CLOSE, "')'")
    return connect(name, mode, parts)


def connect(name: str, mode: str, parts: list[Type]) -> Type:
    """The formula that Grail writes `name(mode, parts...)`."""
    match name, parts:
        case "dr", [result, argument]:
            return over(result, argument, mode)
        case "dl", [argument, result]:
            return under(argument, result, mode)
        case "p", [left, right]:
            return Product(left, right, mode)
        case "dia", [body]:
            return Diamond(body, mode)
        case "box", [body]:
            return Box(body, mode)
    raise LambentError(f"Grail has no connective {name} over {len(parts)} formulas")


@lru_cache(maxsize=1 << 14)
def show_formula(type_: Type | None) -> str:
    """Spell a directional type. An atom's features are joined to its name, as in `s_inf`."""
    match type_:
        case None:
            return SKIPPED
        case Atom(name, features):
            return show_atom("_".join([name, *(f.name for f in features if isinstance(f, Atom))]).lower())
        case Arrow(argument, result, _, "/"):
            return f"dr({type_.mode},{show_formula(result)},{show_formula(argument)})"
        case Arrow(argument, result, _, "\\"):
            return f"dl({type_.mode},{show_formula(argument)},{show_formula(result)})"
        case Product(left, right, mode):
            return f"p({mode},{show_formula(left)},{show_formula(right)})"
        case Diamond(body, mode) | Box(body, mode):
            return f"{'dia' if isinstance(type_, Diamond) else 'box'}({mode},{show_formula(body)})"
    raise LambentError(f"Grail has no formula for {type_}: it writes only Lambek types, without variables")
