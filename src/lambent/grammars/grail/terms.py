r"""Grail's Prolog terms as lambent's types, structures and meanings.

>>> from lambent.corpora.prolog import read_term
>>> from lambent.semantics.notation import show_formula
>>> type_of(read_term("dr(a, dl(0, lit(np(nom)), s), dia(1, box(1, np)))"))
(np(nom)\s)/{a}<1>[1]np
>>> print(show_formula(formula_of(read_term("lambda(P, quant(forall, X, bool(appl(man,X), ->, appl(P,X))))"))))
\P.all x.(man(x) -> P(x))
"""

import re
import unicodedata

from lambent.corpora.prolog import Compound, PrologTerm, Variable, show_term
from lambent.grammars.grail.clauses import NIL, items
from lambent.grammars.referents import LIST, referent
from lambent.logic import types
from lambent.logic.errors import LambentError
from lambent.logic.structures import Bracket, Join, StructuralConstant, Structure
from lambent.logic.types import Atom, Box, Diamond, Product, Type, over, under
from lambent.semantics import formulas
from lambent.semantics.formulas import Abstract, Apply, Bound, Constant, Formula, applied
from lambent.semantics.notation import constant_for

CONNECTIVES = {("dr", 3), ("dl", 3), ("p", 3), ("dia", 2), ("box", 2)}
_SIGNS = {"<": "lt", ">": "gt", "-": "minus", "+": "plus", "*": "star"}
_QUANTIFIERS = {"forall": formulas.ALL, "exists": formulas.EXISTS, "iota": formulas.IOTA}
_CONSTANTS = {
    "&": formulas.AND,
    "\\/": formulas.OR,
    "->": formulas.IMPLIES,
    "<->": formulas.IFF,
    "=": formulas.EQUALS,
    "not": formulas.NOT,
    "true": formulas.TRUE,
}
_ARITIES = {"&": 2, "\\/": 2, "->": 2, "<->": 2, "=": 2, "not": 1, "true": 0}


def name_of(term: PrologTerm) -> str:
    """A name, of letters, digits and `_`, for an atom or a mode."""
    if isinstance(term, Variable):
        raise LambentError("a mode is a variable")
    if isinstance(term, Compound):
        return "_".join(map(name_of, (term.name, *term.args)))
    text = unicodedata.normalize("NFC", str(term))
    return _SIGNS.get(text) or re.sub(r"\W", lambda sign: f"_{ord(sign[0]):x}", text) or "_"


def type_of(term: PrologTerm) -> Type:
    """The type for a formula whose macros are written out."""
    match term:
        case Compound("dr", (mode, result, argument)):
            return over(type_of(result), type_of(argument), name_of(mode))
        case Compound("dl", (mode, argument, result)):
            return under(type_of(argument), type_of(result), name_of(mode))
        case Compound("p", (mode, left, right)):
            return Product(type_of(left), type_of(right), name_of(mode))
        case Compound("dia" | "box" as name, (mode, body)):
            return (Diamond if name == "dia" else Box)(type_of(body), name_of(mode))
        case Compound("lit", (atom,)):
            term = atom
    type_ = _feature(term)
    return Atom(f"_{type_.name}", type_.features) if isinstance(type_, Atom) and type_.name[0].isdigit() else type_


def _feature(term: PrologTerm) -> Type:
    if isinstance(term, Variable):
        return types.Variable(term.name)
    if isinstance(term, Compound):
        return Atom(name_of(term.name), tuple(map(_feature, term.args)))
    return Atom(name_of(term))


def structure_of(term: PrologTerm) -> Structure:
    """One side of a postulate. A constant is an atom, or `x-` and an atom."""
    match term:
        case Variable(name):
            return f"X{name}"
        case Compound("p", (mode, left, right)):
            return Join(structure_of(left), structure_of(right), name_of(mode))
        case Compound("zip" | "dia", (mode, body)):
            return Bracket(structure_of(body), name_of(mode))
        case Compound("-", ("x", str(name))) | str(name):
            return StructuralConstant(name_of(name))
    raise LambentError(f"{show_term(term)[:60]} is no structure: a postulate is made of p/3, zip/2 and constants")


def formula_of(meaning: PrologTerm) -> Formula:
    """A variable that nothing binds is a discourse referent. What Grail gives no sense is a predicate."""
    referents: dict[PrologTerm, Formula] = {}

    def convert(term: PrologTerm, scope: tuple[PrologTerm, ...]) -> Formula:
        if term in scope:
            return Bound(scope.index(term))
        match term:
            case Variable() | Compound("$VAR", (_,)):
                return referents.setdefault(term, referent(len(referents)))
            case Compound("lambda", (variable, body)):
                return Abstract(convert(body, (variable, *scope)))
            case Compound("appl", (function, argument)):
                return Apply(convert(function, scope), convert(argument, scope))
            case Compound("quant", (quantifier, variable, body)):
                binder = _QUANTIFIERS.get(str(quantifier)) or convert(quantifier, scope)
                return Apply(binder, Abstract(convert(body, (variable, *scope))))
            case Compound("bool", (left, str(sign), right)):
                return convert(Compound(sign, (left, right)), scope)
            case Compound("condia" | "dedia" | "conbox" | "debox", (body,)):
                return convert(body, scope)
            case Compound(name, arguments):
                members = items(term)
                functor = _constant(name, len(arguments)) if members is None else LIST
                return applied(functor, *(convert(part, scope) for part in members or arguments))
        return LIST if term == NIL else _constant(str(term), 0)

    return convert(meaning, ())


def _constant(name: str, arity: int) -> Constant:
    return _CONSTANTS[name] if _ARITIES.get(name) == arity else constant_for(_SIGNS.get(name, name) or "_")
