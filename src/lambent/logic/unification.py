r"""Unification finds the least that must be assumed of variables to make two types equal.

>>> from lambent.logic.notation import read_type
>>> bindings = unify(read_type(r"np(?c)\?a", "lambek"), read_type(r"np(nom)\s", "lambek"))
>>> instantiate(read_type("?a/np(?c)", "lambek"), bindings)
s/np(nom)
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from lambent.logic.types import Arrow, Atom, Box, Diamond, Product, Type, Variable, map_parts, parts

Bindings = Mapping[Variable, Type]


def unify(left: Type, right: Type, bindings: Bindings | None = None) -> dict[Variable, Type] | None:
    """The most general extension of `bindings` that makes the types equal, or None. `bindings` is not changed."""
    found = dict(bindings or {})
    pending = [(left, right)]
    while pending:
        left, right = (_resolve(side, found) for side in pending.pop())
        if left is right:
            continue
        if isinstance(right, Variable) and not isinstance(left, Variable):
            left, right = right, left
        if isinstance(left, Variable):
            if left in variables(instantiate(right, found)):
                return None
            found[left] = right
        elif connective(left) == connective(right):
            pending.extend(zip(parts(left), parts(right), strict=True))
        else:
            return None
    return found


def instantiate(type_: Type, bindings: Bindings) -> Type:
    """The type with every bound variable replaced."""
    return map_parts(lambda part: instantiate(part, bindings), _resolve(type_, bindings))


def is_instance(types: Sequence[Type], schemes: Sequence[Type]) -> bool:
    """Whether one substitution for the variables of the schemes makes them the types."""
    constants = {variable: Atom(f"?{variable.name}") for type_ in types for variable in variables(type_)}
    bindings: Bindings | None = {}
    for type_, scheme in zip(types, schemes, strict=True):
        if (bindings := unify(scheme, instantiate(type_, constants), bindings)) is None:
            return False
    return True


@lru_cache(maxsize=1 << 14)
def renamed_apart(type_: Type, mark: int) -> Type:
    """The type with its variables marked, so that it shares none with a type that has another mark."""
    if isinstance(type_, Variable):
        return Variable(f"{type_.name}_{mark}")
    return map_parts(lambda part: renamed_apart(part, mark), type_)


def variables(type_: Type) -> list[Variable]:
    """The variables of a type, each once, in order of appearance."""
    if isinstance(type_, Variable):
        return [type_]
    return list(dict.fromkeys(variable for part in parts(type_) for variable in variables(part)))


def _resolve(type_: Type, bindings: Bindings) -> Type:
    while isinstance(type_, Variable) and type_ in bindings:
        type_ = bindings[type_]
    return type_


def connective(type_: Type) -> tuple[object, ...]:
    """What two types must agree on before their parts are compared."""
    match type_:
        case Atom(name, features):
            return Atom, name, len(features)
        case Arrow(_, _, label, direction):
            return Arrow, label, direction
        case Product(mode=mode) | Diamond(mode=mode) | Box(mode=mode):
            return type(type_), mode
    return (type(type_),)
