r"""Type inference holds the formula of an entry to its type, and finds the type at which it uses each definition.

>>> from lambent.logic.notation import read_type
>>> from lambent.semantics.notation import read_formula
>>> signature = Signature({"n": Arrow(E, T)}, {})
>>> definitions = {"twice": read_type("?x -> ?x")}
>>> _, uses = check_formula(read_formula(r"\P.twice(P)"), read_type("n -> n"), signature, definitions)
>>> [(use.name, use.type) for use in uses]
[('twice', n -> n)]
>>> check_formula(read_formula(r"\x y.love(x,y)"), read_type("n"), signature, {})
Traceback (most recent call last):
lambent.logic.errors.LambentError: the formula does not fit the type n, which means e -> t: it has a λ where t is needed
"""

import re
from collections.abc import Mapping
from itertools import count
from typing import NamedTuple

from lambent.logic.errors import LambentError, LimitError
from lambent.logic.notation import read_type
from lambent.logic.types import (
    Arrow,
    Atom,
    Product,
    Type,
    Variable,
    arrows,
    map_parts,
    parts,
    substituted,
    without_brackets,
)
from lambent.logic.unification import variables
from lambent.semantics import formulas
from lambent.semantics.formulas import Abstract, Bound, Constant, Formula, applied, uncurried
from lambent.semantics.notation import VARIABLE
from lambent.semantics.signature import E, Signature, T

LOGICAL_TYPES = {
    constant.name: read_type(type_)
    for type_, constants in {
        "t": [formulas.TRUE],
        "t -> t": [formulas.NOT],
        "t -> t -> t": [formulas.AND, formulas.OR, formulas.IMPLIES, formulas.IFF],
        "?a -> ?a -> t": [formulas.EQUALS],
        "(?a -> t) -> t": [formulas.EXISTS, formulas.ALL],
        "(?a -> t) -> ?a": [formulas.IOTA],
        "?a -> ?b -> ?a*?b": [formulas.PAIR],
        "?a*?b -> ?a": [formulas.FIRST],
        "?a*?b -> ?b": [formulas.SECOND],
    }.items()
    for constant in constants
}
MAX_STEPS = 100_000  # in checking one entry
_UNKNOWN = "#"  # starts the name of a variable that inference may fill in, which those of a pattern are not


class Use(NamedTuple):
    """A place in a checked formula where the definition `name` belongs, at a type that may hold pattern variables."""

    place: Constant
    name: str
    type: Type


def check_formula(
    formula: Formula, type_: Type, signature: Signature, definitions: Mapping[str, Type]
) -> tuple[Formula, list[Use]]:
    """The formula with a place for each use of a definition; `LambentError` unless it fits every instance of a type."""
    meaning = signature.semantic(type_)
    inference = _Inference(signature, definitions)
    try:
        checked = inference.check(formula, type_, ())
        return checked, inference.finish()
    except _MisfitError as error:
        raise LambentError(f"the formula does not fit the type {type_}, which means {meaning}: {error}") from None


class _MisfitError(Exception):
    pass


class _Inference:
    """Atoms are unfolded only where they have to be, so that a definition's cases still see them."""

    def __init__(self, signature: Signature, definitions: Mapping[str, Type]) -> None:
        self.signature, self.definitions = signature, definitions
        self.known: dict[Type, Type] = {}
        self.uses: list[Use] = []
        self.unapplied: list[tuple[str, Type]] = []  # each constant, with its type after the arguments that it is given
        self.fresh, self.steps = count(), count()

    def check(self, formula: Formula, wanted: Type, scope: tuple[Type, ...]) -> Formula:
        if isinstance(formula, Abstract):
            if (arrow := self.arrow(wanted)) is None:
                raise _MisfitError(f"it has a λ where {self.shown(wanted)} is needed")
            return Abstract(self.check(formula.body, arrow.result, (arrow.argument, *scope)), formula.event)
        functor, arguments = uncurried(formula)
        name = functor.name if isinstance(functor, Constant) else "a variable"
        functor, result = self.functor(functor, scope)
        slots = []
        for _ in arguments:
            if (arrow := self.arrow(result)) is None:
                raise _MisfitError(f"{name} has too many arguments")
            slots.append(arrow.argument)
            result = arrow.result
        if not self.unify(result, wanted):
            raise _MisfitError(f"{name} gives {self.shown(result)} where {self.shown(wanted)} is needed")
        if isinstance(functor, Constant) and functor.name == name and name not in LOGICAL_TYPES:
            self.unapplied.append((name, result))
        # A λ comes last, because it would settle an open type as a bare arrow.
        for place in sorted(range(len(slots)), key=lambda place: isinstance(arguments[place], Abstract)):
            arguments[place] = self.check(arguments[place], slots[place], scope)
        return applied(functor, *arguments)

    def functor(self, functor: Formula, scope: tuple[Type, ...]) -> tuple[Formula, Type]:
        if isinstance(functor, Bound):
            return functor, scope[functor.index]
        if not isinstance(functor, Constant):
            return self.check(functor, type_ := self.unknown(), scope), type_
        if VARIABLE.fullmatch(functor.name):
            raise LambentError(f"the variable {functor.name} is not bound; a constant has more than one letter")
        scheme = self.definitions.get(functor.name) or LOGICAL_TYPES.get(functor.name) or Variable("a")
        type_ = substituted(scheme, {variable: self.unknown() for variable in variables(scheme)})
        if functor.name not in self.definitions:
            return functor, type_
        self.uses.append(Use(Constant(f"{functor.name} {len(self.uses)}"), functor.name, type_))
        return self.uses[-1].place, type_

    def finish(self) -> list[Use]:
        for name, type_ in self.unapplied:
            meaning = self.signature.semantic(self.solved(type_))
            if any(isinstance(arrow.argument, Arrow) for arrow in arrows(meaning)):
                raise _MisfitError(f"{name} is not defined, and as a constant it would have the type {meaning}")
        uses = [use._replace(type=self.solved(use.type)) for use in self.uses]
        for use in uses:
            if any(map(_is_unknown, variables(use.type))):
                raise LambentError(f"the formula does not settle at which type it uses {use.name}")
        return uses

    def unknown(self) -> Type:
        return Variable(f"{_UNKNOWN}{next(self.fresh)}")

    def resolved(self, type_: Type) -> Type:
        if next(self.steps) > MAX_STEPS:
            raise LimitError(f"the entry cannot be checked within {MAX_STEPS:,} steps")
        while type_ in self.known:
            type_ = self.known[type_]
        return without_brackets(type_)

    def solved(self, type_: Type) -> Type:
        return map_parts(self.solved, self.resolved(type_))

    def shown(self, type_: Type) -> str:
        return re.sub(rf"\?{_UNKNOWN}\d+", "?", str(self.signature.semantic(self.solved(type_))))

    def arrow(self, type_: Type) -> Arrow | None:
        match type_ := self.resolved(type_):
            case Arrow():
                return type_
            case Atom() if type_ not in (E, T):
                return self.arrow(self.signature.unfolded(type_))
        if not _is_unknown(type_):
            return None
        self.known[type_] = arrow = Arrow(self.unknown(), self.unknown())
        return arrow

    def unify(self, left: Type, right: Type) -> bool:
        left, right = self.resolved(left), self.resolved(right)
        if left is right:
            return True
        for one, other in ((left, right), (right, left)):
            if _is_unknown(one):
                return not self.occurs(one, other) and self.known.setdefault(one, other) is other
        for one, other in ((left, right), (right, left)):
            if isinstance(one, Atom) and one not in (E, T):
                return self.unify(self.signature.unfolded(one), other)
        alike = type(left) is type(right) and isinstance(left, Arrow | Product)
        return alike and all(map(self.unify, parts(left), parts(right)))

    def occurs(self, unknown: Type, type_: Type) -> bool:
        return (type_ := self.resolved(type_)) is unknown or any(self.occurs(unknown, part) for part in parts(type_))


def _is_unknown(type_: Type) -> bool:
    return isinstance(type_, Variable) and type_.name.startswith(_UNKNOWN)
