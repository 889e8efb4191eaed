"""A type says what an expression is, or what it needs in order to become something else.

One family of classes serves linear logic, the Lambek calculi and CCG. Types are immutable and interned, so equal
types are the same object and compare and hash in constant time.

>>> NP, S = Atom("np"), Atom("s")
>>> Arrow(NP, S, "su") is Arrow(NP, S, "su")
True
>>> over(under(NP, S), NP)
(np\\s)/np
"""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from threading import Lock
from typing import Any, ClassVar, Literal, NoReturn, Self
from weakref import WeakValueDictionary

CalculusName = Literal["linear", "lambek", "ccg"]
Direction = Literal["", "/", "\\"]
PLAIN = "0"  # the mode of a connective that is written without one
MAX_TYPE_SIZE = 1000  # atoms and connectives, in a type that a user writes or that unification makes of such types

_interned: WeakValueDictionary[tuple[object, ...], Any] = WeakValueDictionary()
_interning = Lock()


class Type:
    """The base of all types. `size` counts atoms, variables and connectives; `str` gives the ASCII notation."""

    __slots__ = ("__weakref__", "size")
    __match_args__: ClassVar[tuple[str, ...]] = ()
    size: int

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("types are immutable")

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), tuple(getattr(self, name) for name in self.__match_args__)

    def __repr__(self) -> str:
        from lambent.logic.notation import show_type

        return show_type(self)


def _unique(cls: type[Type], *fields: object) -> Any:
    """The one type of this class with these fields."""
    if known := _interned.get((cls, *fields)):
        return known
    new = object.__new__(cls)
    for name, value in zip(cls.__match_args__, fields, strict=True):
        object.__setattr__(new, name, value)
    object.__setattr__(new, "size", 1 + sum(field.size for field in fields if isinstance(field, Type)))
    with _interning:
        return _interned.setdefault((cls, *fields), new)


_intern: Callable[..., Any] = lru_cache(1 << 16)(_unique)  # a look into the weak table is slower


class Atom(Type):
    """A complete expression, such as `np`, `np(nom,?p)` or `S[dcl]`. A feature is an atom or a variable."""

    __slots__ = __match_args__ = ("name", "features")
    name: str
    features: tuple[Type, ...]

    def __new__(cls, name: str, features: tuple[Type, ...] = ()) -> "Atom":
        atom: Atom = _intern(cls, name, features)
        return atom


class Variable(Type):
    """An unknown type or feature, `?a`."""

    __slots__ = __match_args__ = ("name",)
    name: str

    def __new__(cls, name: str) -> "Variable":
        variable: Variable = _intern(cls, name)
        return variable


class Arrow(Type):
    """A functor from `argument` to `result`.

    With the direction "/" the argument stands on the right and with "\\" on the left; `label` is then the mode, or
    empty for the plain one. Without a direction the arrow is linear and `label` names a dependency.
    """

    __slots__ = __match_args__ = ("argument", "result", "label", "direction")
    argument: Type
    result: Type
    label: str
    direction: Direction

    def __new__(cls, argument: Type, result: Type, label: str = "", direction: Direction = "") -> "Arrow":
        if direction and label == PLAIN:
            label = ""
        arrow: Arrow = _intern(cls, argument, result, label, direction)
        return arrow

    @property
    def mode(self) -> str:
        return self.label or PLAIN


class Product(Type):
    """Two expressions side by side, `np*pp`."""

    __slots__ = __match_args__ = ("left", "right", "mode")
    left: Type
    right: Type
    mode: str

    def __new__(cls, left: Type, right: Type, mode: str = PLAIN) -> "Product":
        product: Product = _intern(cls, left, right, mode)
        return product


class _Modality(Type):
    __slots__ = __match_args__ = ("body", "mode")
    body: Type
    mode: str

    def __new__(cls, body: Type, mode: str = PLAIN) -> Self:
        modality: Self = _intern(cls, body, mode)
        return modality


class Diamond(_Modality):
    """An expression in a bracket, `<1>np`."""

    __slots__ = ()


class Box(_Modality):
    """An expression that needs a bracket around it, `[1]np`."""

    __slots__ = ()


class Star(Type):
    """Two or more conjuncts of one type, `⋆np`: a shorthand of supertags that never occurs in a proof."""

    __slots__ = __match_args__ = ("body",)
    body: Type

    def __new__(cls, body: Type) -> "Star":
        star: Star = _intern(cls, body)
        return star


def over(result: Type, argument: Type, mode: str = PLAIN) -> Arrow:
    """The functor that finds its argument on the right."""
    return Arrow(argument, result, mode, "/")


def under(argument: Type, result: Type, mode: str = PLAIN) -> Arrow:
    """The functor that finds its argument on the left."""
    return Arrow(argument, result, mode, "\\")


def parts(type_: Type) -> tuple[Type, ...]:
    """The immediate parts of a type; those of an atom are its features."""
    match type_:
        case Atom(_, features):
            return features
        case Arrow(left, right) | Product(left, right):
            return left, right
        case Diamond(body) | Box(body) | Star(body):
            return (body,)
    return ()


def map_parts(change: Callable[[Type], Type], type_: Type) -> Type:
    """The same connective over changed parts."""
    match type_:
        case Atom(name, features) if features:
            return Atom(name, tuple(map(change, features)))
        case Arrow(argument, result, label, direction):
            return Arrow(change(argument), change(result), label, direction)
        case Product(left, right, mode):
            return Product(change(left), change(right), mode)
        case Diamond(body, mode) | Box(body, mode):
            return type(type_)(change(body), mode)
        case Star(body):
            return Star(change(body))
    return type_


def substituted(type_: Type, values: Mapping[Type, Type]) -> Type:
    """Replace parts of a type all at once; the values are not looked into."""
    return values.get(type_) or map_parts(lambda part: substituted(part, values), type_)


def subformulas(type_: Type) -> Iterator[Type]:
    """A type and every type in it. Features are not types."""
    pending = [type_]
    while pending:
        yield (type_ := pending.pop())
        if not isinstance(type_, Atom):
            pending.extend(reversed(parts(type_)))


def without_brackets(type_: Type) -> Type:
    """The type under any outer diamonds and boxes."""
    while isinstance(type_, Diamond | Box):
        type_ = type_.body
    return type_


def arrows(type_: Type) -> Iterator[Arrow]:
    """The arrows of a functor, in the order in which it takes its arguments."""
    while isinstance(type_, Arrow):
        yield type_
        type_ = type_.result


def order(type_: Type) -> int:
    """0 for an atom, 1 for a functor over atoms, 2 for a functor over those, and so on."""
    match type_:
        case Atom():
            return 0
        case Arrow(argument, result):
            return max(order(argument) + 1, order(result))
    return max(map(order, parts(type_)), default=0)
