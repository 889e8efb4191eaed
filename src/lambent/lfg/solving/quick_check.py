"""The quick check: what a few paths of an f-structure may still lead to, as one integer, a mask, that `&` unifies.

A path is a field of bits: one for each value that the grammar names, some that all other values share, and an empty
guard bit. A governable function is a field too, which a semantic form that does not govern it leaves only "absent".
The check never rejects what unification accepts, so the chart can use it to leave out most of what would fail.

>>> case = Path(UP, ("CASE",))
>>> nominative, accusative = (Equation(case, "nom"),), (Equation(case, "acc"),)
>>> check = QuickCheck([nominative, accusative], [], frozenset())
>>> check.passes(check.mask(nominative)), check.passes(check.mask(nominative) & check.mask(accusative))
(True, False)
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any
from zlib import crc32

from lambent.lfg.notation.schemata import (
    DOWN,
    HEAD,
    UP,
    Concatenation,
    Constraint,
    Equation,
    Form,
    Governed,
    Path,
    Schemata,
    flattened,
)
from lambent.lfg.solving.feature_graphs import Bindings

_NAMED, _SHARED = 12, 16  # bits of a field
_PRESENT = "present"
_UNBOUND: Bindings = {}

_Attributes = tuple[str, ...]
Link = tuple["_Field", "_Field"]
"""A field of a daughter, and a field of her mother that has the same value."""


class _Field:
    def __init__(self, low: int, values: Sequence[str], shared: int) -> None:
        self.low, self.shared = low, shared
        self.named = {value: low << place for place, value in enumerate(values, shared)}
        self.guard = low << shared + len(values)
        self.all = self.guard - low

    def _place(self, value: str) -> int:
        return crc32(value.encode(errors="replace")) % self.shared

    def only(self, values: Iterable[str]) -> int:
        return ~self.all | sum({self.named.get(value) or self.low << self._place(value) for value in values})

    def copy_to(self, other: "_Field", mask: int) -> int:
        """What a mask leaves possible of another field that has this one's value."""
        unnamed = mask // self.low % (1 << self.shared)
        values = [value for value, bit in self.named.items() if mask & bit]
        values += [value for value in other.named if value not in self.named and unnamed >> self._place(value) & 1]
        return other.only(values) | unnamed * other.low


def _equations(schemata: Iterable[object]) -> Iterator[tuple[Path, Any, Any]]:
    """The path, the value and the schema of each equation about a part of `^` or `!`."""
    value: Any
    for schema in schemata:
        if type(schema) is Equation or (type(schema) is Constraint and schema.relation == "="):
            path, value = schema.left, schema.right
        elif type(schema) is Concatenation:
            path, value = schema.whole, schema.parts
        else:
            continue
        if type(path) is Path and path.attributes and path.base in (UP, DOWN):
            yield path, value, schema


def _symbols(value: Any, bindings: Bindings) -> Any:
    """The symbols that a value or a concatenation may be, if it is known to be a symbol."""
    if type(value) is tuple:
        parts = [_symbols(part, bindings) for part in value]
        return ["".join(min(part) for part in parts)] if all(part and len(part) == 1 for part in parts) else None
    if type(value) is Path and not value.attributes:
        value = bindings.get(value.base)
    return [value] if type(value) is str else value if type(value) is frozenset else None


class QuickCheck:
    """It has a field for each path that the `annotations` of rules speak of; the `entries` of words add values.

    `inward` are the fields that no annotation asks of a daughter. Functions have fields if coherence is `local`.
    """

    def __init__(
        self,
        annotations: Iterable[Schemata],
        entries: Iterable[Schemata],
        governable: frozenset[str],
        local: bool = True,
    ) -> None:
        in_rules = [equation for own in annotations for equation in _equations(flattened(own))]
        values: dict[str, dict[str, None]] = {}
        for path, value, _ in in_rules + [equation for own in entries for equation in _equations(flattened(own))]:
            values.setdefault(path.attributes[-1], {}).update(dict.fromkeys(sorted(_symbols(value, _UNBOUND) or ())))
        paths = [own for path, value, _ in in_rules for own in (path, value) if type(own) is Path and own.attributes]
        self._functions: dict[str, _Field] = {}
        self._features: dict[_Attributes, _Field] = {}
        self.anything = self.guards = 0
        for attributes in dict.fromkeys(path.attributes for path in paths):
            if local and attributes[0] in governable and attributes[0] not in self._functions:
                self._functions[attributes[0]] = self._field([_PRESENT], 1)
            if attributes[-1] not in governable:
                self._features[attributes] = self._field(list(values.get(attributes[-1], ()))[:_NAMED], _SHARED)
        asked = {path.attributes for path in paths if path.base == DOWN}
        self.inward = self.anything - sum(field.all for own, field in self._features.items() if own in asked)
        self._compiled = lru_cache(maxsize=1 << 12)(self._compile)
        self._only = lru_cache(maxsize=1 << 12)(_Field.only)

    def _field(self, values: Sequence[str], shared: int) -> _Field:
        field = _Field(1 << self.guards.bit_length(), values, shared)
        self.anything, self.guards = self.anything | field.all, self.guards | field.guard
        return field

    def passes(self, mask: int) -> bool:
        """Whether each path has a value left: a field that is not empty carries into its guard."""
        return (mask + self.anything) & self.guards == self.guards

    def mask(self, schemata: Schemata, base: str = UP, bindings: Bindings = _UNBOUND) -> int:
        """What the schemata leave possible of `^` or `!`, given the values of local names."""
        mask, open_ = self._compiled(schemata, base)
        for field, value in open_:
            if symbols := _symbols(value, bindings):
                mask &= self._only(field, frozenset(symbols))
        return mask

    def _compile(self, schemata: Schemata, base: str) -> tuple[int, list[tuple[_Field, Any]]]:
        """The mask as far as the schemata fix it, and the fields whose values may depend on local names."""
        mask, open_ = self.anything, []
        for path, value, schema in _equations(schemata):
            if path.base != base:
                continue
            if type(schema) is Equation and path.attributes[0] in self._functions:
                mask &= self._functions[path.attributes[0]].only([_PRESENT])
            if type(schema) is Equation and type(value) is Form and path.attributes == ("PRED",):
                mask &= self._governing(value.arguments)
            elif field := self._features.get(path.attributes):
                if type(schema) is Constraint and schema.negated:
                    mask &= ~sum(field.named.get(symbol, 0) for symbol in _symbols(value, _UNBOUND) or ())
                else:
                    open_.append((field, value))
        return mask, open_

    def _governing(self, arguments: Iterable[Governed]) -> int:
        governed = {argument.attributes[0] for argument in arguments if argument.attributes}
        return ~sum(field.named[_PRESENT] for name, field in self._functions.items() if name not in governed)

    def shared(self, annotation: Schemata) -> int:
        """The fields in which an annotation makes mother and daughter agree."""
        return self.anything if HEAD in annotation else sum({a.all for a, b in self._equal(annotation) if a is b})

    def links(self, annotation: Schemata) -> tuple[Link, ...]:
        return tuple(link for link in self._equal(annotation) if link[0] is not link[1])

    def _equal(self, annotation: Schemata) -> Iterator[Link]:
        for path, other, schema in _equations(annotation):
            if type(schema) is Equation and type(other) is Path and {path.base, other.base} == {UP, DOWN}:
                above, below = (own.attributes for own in ((path, other) if path.base == UP else (other, path)))
                for attributes, field in self._features.items():
                    is_below = attributes[: len(below)] == below
                    if is_below and (mothers := self._features.get(above + attributes[len(below) :])):
                        yield field, mothers
