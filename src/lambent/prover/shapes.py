"""A shape is a structure up to the associativity and commutativity of its modes.

The many bracketings that such postulates make equal are one shape, so the search never walks through them.

>>> shapes = Shapes(associative={"0"})
>>> a, b, c = map(shapes.leaf, range(3))
>>> shapes.join(shapes.join(a, b, "0"), c, "0") is shapes.join(a, shapes.join(b, c, "0"), "0")
True
"""

from collections.abc import Container, Iterator
from itertools import combinations
from operator import attrgetter

from lambent.logic.structures import Bracket, Join, Structure

Split = tuple[int, int]  # the masks of a join and of what must become its left half
Splits = tuple[Split, ...]


class Shape:
    """A leaf has no parts, a bracket one, and a join two or more. `mask` has the bit of each leaf's number."""

    __slots__ = ("mask", "mode", "parts")

    def __init__(self, mode: str, parts: tuple["Shape", ...], mask: int) -> None:
        self.mode, self.parts, self.mask = mode, parts, mask


_MASK = attrgetter("mask")


class Shapes:
    """Makes shapes and takes them apart. Equal shapes are one object. With no modes given, shapes are structures."""

    def __init__(self, associative: Container[str] = (), commutative: Container[str] = ()) -> None:
        self.associative, self.commutative = associative, commutative
        self._made: dict[object, Shape] = {}

    def leaf(self, number: int) -> Shape:
        return self._made.get(number) or self._made.setdefault(number, Shape("", (), 1 << number))

    def bracket(self, body: Shape, mode: str) -> Shape:
        return self._make(mode, (body,))

    def join(self, left: Shape, right: Shape, mode: str) -> Shape:
        parts: tuple[Shape, ...] = (left, right)
        if mode in self.associative:
            parts = (left.parts if is_join(left, mode) else (left,)) + (
                right.parts if is_join(right, mode) else (right,)
            )
        return self._make(mode, tuple(sorted(parts, key=_MASK)) if mode in self.commutative else parts)

    def _make(self, mode: str, parts: tuple[Shape, ...]) -> Shape:
        key = mode, parts
        return self._made.get(key) or self._made.setdefault(key, Shape(mode, parts, sum(map(_MASK, parts))))

    def split(self, shape: Shape, mask: int) -> tuple[Shape, Shape] | None:
        """The halves of a join of which the left has just the leaves in `mask`, if the shape has such halves."""
        left = tuple(part for part in shape.parts if part.mask & mask)
        if not 0 < len(left) < len(shape.parts) or sum(map(_MASK, left)) != mask:
            return None
        if shape.mode not in self.commutative and left != shape.parts[: len(left)]:
            return None
        right = tuple(part for part in shape.parts if not part.mask & mask)
        return self._group(shape.mode, left), self._group(shape.mode, right)

    def _group(self, mode: str, parts: tuple[Shape, ...]) -> Shape:
        return parts[0] if len(parts) == 1 else self._make(mode, parts)

    def halves(self, shape: Shape) -> Iterator[tuple[Shape, Shape]]:
        """Every way to see a shape as two halves."""
        for size in range(1, len(shape.parts)):
            for left in combinations(shape.parts, size) if shape.mode in self.commutative else (shape.parts[:size],):
                if found := self.split(shape, sum(map(_MASK, left))):
                    yield found

    def matches(self, pattern: Structure, shape: Shape) -> Iterator[tuple[dict[Structure, Shape], Splits]]:
        """Every way to give the names of a pattern values that make it the shape."""
        if isinstance(pattern, Bracket):
            if is_bracket(shape, pattern.mode):
                yield from self.matches(pattern.body, shape.parts[0])
        elif not isinstance(pattern, Join):
            yield {pattern: shape}, ()
        elif is_join(shape, pattern.mode):
            for left, right in self.halves(shape):
                for values, splits in self.matches(pattern.left, left):
                    for more, further in self.matches(pattern.right, right):
                        yield values | more, ((shape.mask, left.mask), *splits, *further)

    def fill(self, pattern: Structure, values: dict[Structure, Shape]) -> Shape:
        match pattern:
            case Join(left, right, mode):
                return self.join(self.fill(left, values), self.fill(right, values), mode)
            case Bracket(body, mode):
                return self.bracket(self.fill(body, values), mode)
        return values[pattern]

    def replace(self, shape: Shape, old: Shape, new: Shape) -> tuple[Shape, Splits] | None:
        """The shape with `new` for its part `old`, if it has that part."""
        if shape is old:
            return new, ()
        if len(shape.parts) == 1:
            found = self.replace(shape.parts[0], old, new)
            return found and (self.bracket(found[0], shape.mode), found[1])
        for part in shape.parts:
            if part.mask & old.mask:
                continue
            if halves := self.split(shape, part.mask):
                found = self.replace(halves[1], old, new)
                return found and (self.join(part, found[0], shape.mode), ((shape.mask, part.mask), *found[1]))
            if halves := self.split(shape, shape.mask ^ part.mask):
                found = self.replace(halves[0], old, new)
                return found and (self.join(found[0], part, shape.mode), ((shape.mask, halves[0].mask), *found[1]))
        return None


def is_join(shape: Shape, mode: str) -> bool:
    return shape.mode == mode and len(shape.parts) > 1


def is_bracket(shape: Shape, mode: str) -> bool:
    return shape.mode == mode and len(shape.parts) == 1
