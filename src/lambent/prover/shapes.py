"""A shape is a structure up to the associativity, commutativity and unit of its modes.

The many bracketings that such postulates make equal are one shape, so the search never walks through them.

>>> shapes = Shapes(associative={"0"})
>>> a, b, c = map(shapes.leaf, range(3))
>>> shapes.join(shapes.join(a, b, "0"), c, "0") is shapes.join(a, shapes.join(b, c, "0"), "0")
True
"""

from collections.abc import Container, Iterator
from itertools import combinations
from operator import attrgetter

from lambent.logic.structures import UNIT, Bracket, Join, StructuralConstant, Structure
from lambent.prover.order import Order

Split = tuple[int, int]  # the masks of a join and of what must become its left half
Splits = tuple[Split, ...]


class Shape:
    """A leaf has no parts, a bracket one, and a join two or more. `mask` has the bit of each leaf's number.

    `padding` counts the brackets and constants. `span` has the first and last place in the sentence of the leaves that
    hang on no moving edge. A shape is not `viable` if no postulate can bring its words into their order, or if it
    has the leaf that another `awaits`: its other half in a product, which it has sunk past and cannot return to.
    """

    __slots__ = ("awaits", "mask", "mode", "padding", "parts", "span", "viable")

    def __init__(self, mode: str, parts: tuple["Shape", ...], mask: int, padding: int) -> None:
        self.mode, self.parts, self.mask, self.padding = mode, parts, mask, padding
        self.span: tuple[int, int] | None = None
        self.viable, self.awaits = True, 0


_MASK, _PADDING = attrgetter("mask"), attrgetter("padding")


class Shapes:
    """Makes shapes and takes them apart. Equal shapes are one object. With no modes given, shapes are structures.

    `bounded` is set once a shape has been given up that might have led to a proof.
    """

    def __init__(
        self,
        associative: Container[str] = (),
        commutative: Container[str] = (),
        units: Container[str] = (),
        order: Order = Order(),  # noqa: B008 (it is immutable)
    ) -> None:
        self.associative, self.commutative, self.units = associative, commutative, units
        self.moving, self.sinking = order.moving, order.sinking
        self._partners: dict[Shape, int] = {}
        self.bounded = False
        self._made: dict[object, Shape] = {}
        self.unit = self.constant(UNIT)

    def leaf(self, number: int, place: int | None = None, partner: int | None = None) -> Shape:
        """A word or a hypothesis. It keeps the `place` and the `partner` that it is first given."""
        if number not in self._made:
            self._made[number] = shape = Shape("", (), 1 << number, 0)
            shape.span = None if place is None else (place, place)
            self._partners[shape] = 0 if partner is None else 1 << partner
        return self._made[number]

    def constant(self, constant: StructuralConstant) -> Shape:
        return self._made.setdefault(constant, Shape("", (), 0, 1))

    def bracket(self, body: Shape, mode: str) -> Shape:
        return self._make(mode, (body,))

    def join(self, left: Shape, right: Shape, mode: str) -> Shape:
        parts: tuple[Shape, ...] = (left, right)
        if mode in self.units and self.unit in parts:
            return right if left is self.unit else left
        if mode in self.associative:
            parts = (left.parts if is_join(left, mode) else (left,)) + (
                right.parts if is_join(right, mode) else (right,)
            )
        shape = self._make(mode, tuple(sorted(parts, key=_MASK)) if mode in self.commutative else parts)
        if not (left.mask and right.mask) and (mode in self.associative or mode in self.commutative):
            shape.viable, self.bounded = False, True  # `split` could not find such a part again
        return shape

    def _make(self, mode: str, parts: tuple[Shape, ...]) -> Shape:
        key = mode, parts
        if not (shape := self._made.get(key)):
            padding = sum(map(_PADDING, parts), len(parts) == 1)
            shape = self._made[key] = Shape(mode, parts, sum(map(_MASK, parts)), padding)
            if self.moving:
                self._place(shape)
        return shape

    def _place(self, shape: Shape) -> None:
        mode, parts = shape.mode, shape.parts
        steady = parts
        if len(parts) == 1:
            steady = () if (mode, "d") in self.moving else parts
        elif (mode, "l") in self.moving:
            steady = () if (mode, "r") in self.moving else parts[-1:]
        elif (mode, "r") in self.moving:
            steady = parts[:1]
        ends = [end for part in steady if part.span for end in part.span]
        shape.span = (ends[0], ends[-1]) if ends else None
        for side, part in zip("lr", parts, strict=True) if self.is_pair(shape) else ():
            if (mode, side) in self.sinking:
                shape.awaits |= self._partners.get(part, 0) & ~shape.mask
        for part in parts:
            shape.awaits |= part.awaits
        shape.viable = ends == sorted(ends) and not shape.awaits & shape.mask and all(part.viable for part in parts)

    def is_pair(self, shape: Shape) -> bool:
        """Whether a shape has halves in just one way."""
        return len(shape.parts) == 2 and shape.mode not in self.commutative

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

    def halves(self, shape: Shape) -> Iterator[tuple[Shape, Shape, Splits]]:
        """Every way to see a shape as two halves, with the split that makes them so."""
        if self.is_pair(shape):
            yield shape.parts[0], shape.parts[1], ()
            return
        for size in range(1, len(shape.parts)):
            for left in combinations(shape.parts, size) if shape.mode in self.commutative else (shape.parts[:size],):
                if found := self.split(shape, sum(map(_MASK, left))):
                    yield *found, ((shape.mask, found[0].mask),)

    def matches(self, pattern: Structure, shape: Shape) -> Iterator[tuple[dict[Structure, Shape], Splits]]:
        """Every way to give the names of a pattern values that make it the shape."""
        if isinstance(pattern, str):
            yield {pattern: shape}, ()
        elif isinstance(pattern, Join):
            for left, right, split in self.halves(shape) if shape.mode == pattern.mode else ():
                for values, splits in self.matches(pattern.left, left):
                    for more, further in self.matches(pattern.right, right):
                        yield values | more, split + splits + further
        elif isinstance(pattern, Bracket):
            if is_bracket(shape, pattern.mode):
                yield from self.matches(pattern.body, shape.parts[0])
        elif shape is self._made.get(pattern):
            yield {}, ()

    def fill(self, pattern: Structure, values: dict[Structure, Shape]) -> Shape:
        if isinstance(pattern, Join):
            return self.join(self.fill(pattern.left, values), self.fill(pattern.right, values), pattern.mode)
        if isinstance(pattern, Bracket):
            return self.bracket(self.fill(pattern.body, values), pattern.mode)
        return self.constant(pattern) if isinstance(pattern, StructuralConstant) else values[pattern]

    def replace(self, shape: Shape, old: Shape, new: Shape) -> tuple[Shape, Splits] | None:
        """The shape with `new` for its part `old`, if it has that part."""
        if shape is old:
            return new, ()
        if len(shape.parts) == 1:
            found = self.replace(shape.parts[0], old, new)
            return found and (self.bracket(found[0], shape.mode), found[1])
        if self.is_pair(shape):
            left, right = shape.parts
            if left.mask & old.mask:
                found = self.replace(left, old, new)
                return found and (self.join(found[0], right, shape.mode), found[1])
            found = self.replace(right, old, new)
            return found and (self.join(left, found[0], shape.mode), found[1])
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
