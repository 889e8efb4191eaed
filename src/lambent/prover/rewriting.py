"""Rewriting finds the postulates that bring an antecedent into the form that a rule, or the sequent, asks for.

Postulates may add brackets and constants only up to a bound, so a shape reaches finitely many others.
"""

from collections import deque
from collections.abc import Container, Iterator
from typing import NamedTuple

from lambent.logic.structures import Group
from lambent.logic.types import Arrow, Box, Diamond, Product, Type
from lambent.prover.budget import Budget
from lambent.prover.order import join_mode
from lambent.prover.regimes import Regime
from lambent.prover.shapes import Shape, Shapes, Splits, is_bracket, is_join

SLACK = 2  # brackets and constants that may be added for each leaf, or in all if nothing else would stop them


class Move(NamedTuple):
    """Make the `splits`, and then apply the postulate `name`, if there is one, at `path`."""

    splits: Splits
    name: str = ""
    path: str = ""


class Rewriter:
    def __init__(self, regime: Regime, budget: Budget) -> None:
        self.regime, self.budget = regime, budget
        self.shapes = Shapes(regime.associative, regime.commutative, regime.units, regime.order)
        self.shapes.bounded = bool(regime.units and regime.postulates)  # no name of a postulate is tried as the unit
        self._next: dict[Shape, dict[Shape, Move]] = {}

    def successors(self, shape: Shape) -> dict[Shape, Move]:
        """The shapes that are one postulate away."""
        if not self.regime.postulates:
            return {}
        if shape not in self._next:
            found: dict[Shape, Move] = {}
            for successor, move in self._moves(shape):
                self.budget.spend()
                if successor.viable:
                    found.setdefault(successor, move)
            self._next[shape] = found
        return self._next[shape]

    def _moves(self, shape: Shape) -> Iterator[tuple[Shape, Move]]:
        shapes, mode = self.shapes, shape.mode
        for name, (source, target) in self.regime.postulates.items():
            for values, splits in shapes.matches(source, shape):
                yield shapes.fill(target, values), Move(splits, name)
        if len(shape.parts) == 1:
            for new, (splits, name, path) in self.successors(shape.parts[0]).items():
                yield shapes.bracket(new, mode), Move(splits, name, "d" + path)
        for left, right, split in shapes.halves(shape):
            self.budget.spend(len(shape.parts))
            for new, (splits, name, path) in self.successors(left).items():
                yield shapes.join(new, right, mode), Move(split + splits, name, "l" + path)
            for new, (splits, name, path) in self.successors(right).items():
                yield shapes.join(left, new, mode), Move(split + splits, name, "r" + path)

    def reachable(self, shape: Shape) -> Iterator[tuple[Shape, tuple[Move, ...]]]:
        """Every shape that postulates lead to, nearest first, with the way there."""
        yield shape, ()
        routes: dict[Shape, tuple[Move, ...]] = {shape: ()}
        pending = deque(routes)
        most = shape.padding + SLACK * (1 if self.regime.endless else shape.mask.bit_count())
        while pending:
            successors = self.successors(shape := pending.popleft())
            self.budget.spend(1 + len(successors) // 8)
            for successor, move in successors.items():
                if successor.padding > most:
                    self.shapes.bounded = True
                elif successor not in routes:
                    routes[successor] = (*routes[shape], move)
                    pending.append(successor)
                    yield successor, routes[successor]

    def fit(self, shape: Shape, antecedent: Group, external: Container[str]) -> tuple[Move, ...] | None:
        """The moves that make a shape one of the structures that an antecedent allows, but for `external` brackets."""
        for reached, moves in self.reachable(shape):
            if (splits := self._fit(reached, antecedent, external)) is not None:
                return (*moves, Move(splits))
        return None

    def _fit(self, shape: Shape, group: Group | int, external: Container[str]) -> Splits | None:
        while len(shape.parts) == 1 and shape.mode in external:
            shape = shape.parts[0]
        if isinstance(group, int):
            return None if shape.parts else ()
        if group.bracket is not None:
            inside = is_bracket(shape, group.bracket)
            return self._fit(shape.parts[0], Group(group.parts), external) if inside else None
        if not group.parts:
            return () if shape is self.shapes.unit else None
        if len(group.parts) == 1:
            return self._fit(shape, group.parts[0], external)
        mode_fits = shape.mode not in self.regime.logic.internal if group.mode is None else shape.mode == group.mode
        if not mode_fits:
            return None
        mask = 0
        for size, part in enumerate(group.parts[:-1], 1):
            mask |= _mask(part)
            if halves := self.shapes.split(shape, mask):
                left = self._fit(halves[0], Group(group.parts[:size]), external)
                right = self._fit(halves[1], Group(group.parts[size:]), external)
                if left is None or right is None:
                    return None
                as_it_is = shape.mode not in self.regime.commutative and all(type(one) is int for one in group.parts)
                return left + right if as_it_is else ((shape.mask, mask), *left, *right)
        return None


def _mask(group: Group | int) -> int:
    return 1 << group if isinstance(group, int) else sum(map(_mask, group.parts))


def introduced(shapes: Shapes, goal: Type, body: Shape, binds: tuple[int, ...]) -> tuple[Shape, Splits] | None:
    """The antecedent after the introduction of a slash or a box, if `body` is in the form for it."""
    if isinstance(goal, Box):
        return (body.parts[0], ()) if is_bracket(body, goal.mode) else None
    assert isinstance(goal, Arrow)
    on_left, assumed = goal.direction == "\\", shapes.leaf(binds[0])
    if not is_join(body, join_mode(goal)):
        return (shapes.unit, ()) if body is assumed and join_mode(goal) in shapes.units else None
    if shapes.is_pair(body):
        return (body.parts[on_left], ()) if body.parts[not on_left] is assumed else None
    mask = assumed.mask if on_left else body.mask ^ assumed.mask
    halves = shapes.split(body, mask)
    return (halves[on_left], ((body.mask, mask),)) if halves and halves[not on_left] is assumed else None


def unpacked(
    shapes: Shapes, packed: Type, given: Shape, body: Shape, binds: tuple[int, ...]
) -> tuple[Shape, Splits] | None:
    """The antecedent after the elimination of a diamond or a product, if `body` holds its parts together."""
    first = shapes.leaf(binds[0])
    if isinstance(packed, Diamond):
        return shapes.replace(body, shapes.bracket(first, packed.mode), given)
    assert isinstance(packed, Product)
    pair = shapes.join(first, shapes.leaf(binds[1]), packed.mode)
    found = shapes.replace(body, pair, given)
    return found and (found[0], (*found[1], (pair.mask, first.mask)))


def applied(shapes: Shapes, functor: Arrow, shape: Shape, argument: Shape) -> Shape:
    """The antecedent after the elimination of a slash."""
    left, right = (argument, shape) if functor.direction == "\\" else (shape, argument)
    return shapes.join(left, right, join_mode(functor))
