"""Dealing shares the resources of a sequent out among the arguments of a functor, so that every count balances.

Fixed resources stand in word order and go out in unbroken stretches. Loose ones may go to any argument.
An argument takes its stretch from the right (`/`), from the left (`\\`), or has none (no direction).
"""

from collections.abc import Iterator, Sequence

from lambent.prover.budget import Budget
from lambent.prover.counts import Sums, add
from lambent.prover.resources import Resource, Subgoal

Row = tuple[Resource, ...]
Context = tuple[Row, Row]  # the fixed resources and the loose ones
Rest = tuple[Row, Row, Row]  # what is left before the functor, after it, and loose


class Dealer:
    """Only with `empty` may an argument get nothing."""

    def __init__(self, budget: Budget, empty: bool) -> None:
        self.budget, self.empty = budget, empty
        self._sums: dict[Row, Sums] = {(): frozenset({0})}
        self._partial_sums: dict[Row, Sums] = {(): frozenset({0})}

    def sums(self, row: Row) -> Sums:
        """The counts that a row can have, over the types that its resources may take."""
        if row not in self._sums:
            self._sums[row] = found = add(self.sums(row[:-1]), row[-1].counts)
            self.budget.spend(1 + len(found or ()) // 16)
        return self._sums[row]

    def partial_sums(self, row: Row) -> Sums:
        """The counts that any selection from a row can have."""
        if row not in self._partial_sums:
            self._partial_sums[row] = found = add(self.partial_sums(row[1:]), row[0].counts | {0})
            self.budget.spend(1 + len(found or ()) // 16)
        return self._partial_sums[row]

    def balances(self, row: Row, count: int) -> bool:
        sums = self.sums(row)
        return (self.empty or bool(row)) and (sums is None or count in sums)

    def deal(
        self, arguments: Sequence[tuple[str, Subgoal]], left: Row, right: Row, loose: Row, whole: bool
    ) -> Iterator[tuple[tuple[Context, ...], Rest]]:
        """A context for each argument, and what is left over. With `whole`, nothing may be."""
        directions = [direction for direction, _ in arguments]
        if whole and ((left and "\\" not in directions) or (right and "/" not in directions)):
            return
        if not arguments:
            if not (whole and loose):
                yield (), (left, right, loose)
            return
        (direction, goal), later = arguments[0], arguments[1:]
        side = right if direction == "/" else left if direction else ()
        least = len(side) if whole and direction not in directions[1:] else 0
        self.budget.spend(1 + (len(side) - least) // 4)
        for size in range(least, len(side) + 1):
            stretch = side[:size] if direction == "/" else side[len(side) - size :]
            for taken, kept in self._portions(stretch, loose, goal.count, whole and not later):
                rest = (left, right[size:]) if direction == "/" else (left[: len(left) - size], right)
                for contexts, over in self.deal(later, *rest, kept, whole):
                    yield ((stretch, taken), *contexts), over

    def _portions(self, stretch: Row, loose: Row, count: int, whole: bool) -> Iterator[tuple[Row, Row]]:
        """The selections of loose resources that bring a stretch to `count`, each with the ones not selected."""
        if whole or not loose:
            if self.balances(stretch + loose, count):
                yield loose, ()
            return
        sums = self.sums(stretch)
        wanted = None if sums is None else frozenset(count - total for total in sums)
        yield from ((taken, kept) for taken, kept in self._selections(loose, wanted) if stretch or taken or self.empty)

    def _selections(self, row: Row, wanted: Sums) -> Iterator[tuple[Row, Row]]:
        self.budget.spend(1 + len(wanted or ()) // 16)
        possible = self.partial_sums(row)
        if wanted is not None and possible is not None and wanted.isdisjoint(possible):
            return
        if not row:
            yield (), ()
            return
        for taken, kept in self._selections(row[1:], wanted):
            yield taken, (row[0], *kept)
        for taken, kept in self._selections(row[1:], add(wanted, [-count for count in row[0].counts])):
            yield (row[0], *taken), kept
