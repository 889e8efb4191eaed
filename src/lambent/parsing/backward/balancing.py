"""Choosing one option at each position so that the counts of atoms add up to a target, cheapest choice first.

It is a uniform-cost search over the positions. A partial choice is dropped as soon as the positions that remain
cannot make up what is missing of some atom.

>>> options = [[(0.0, 0), (1.0, 1)], [(0.0, 0), (0.5, 1)], [(2.0, 0), (0.0, 1)]]
>>> [found for found in balanced(options, 2, Budget(), limit=9) if found[1]]
[(0.5, [0, 1, 1]), (1.0, [1, 0, 1]), (3.5, [1, 1, 0])]
"""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import count
from math import inf

from lambent.prover.budget import Budget
from lambent.prover.counts import BITS

Option = tuple[float, int]  # a cost, infinite for an option that is closed, and a packed count
_Path = tuple[int, "_Path"] | None  # the last choice, and those before it


def balanced(
    options: Sequence[Sequence[Option]], target: int, budget: Budget, limit: int, switch: float = 0.0
) -> Iterator[tuple[float, list[int] | None]]:
    """Yield the cost and the chosen options of each solution: at least the `limit` cheapest, if there are so many.

    `switch` is the cost of choosing otherwise than at the position before. Now and then it yields None with a cost
    that no later solution is under, so that a caller can merge several searches or stop one that finds nothing.
    """
    guard, bounds = _bounds(options, target)
    floors = [min(cost for cost, _ in row) for row in options]
    announced = sum(floors)
    agenda: list[tuple[float, int, int, int, _Path]] = [(announced, 0, 0, target, None)]
    ties = count(-1, -1)  # the newest of equals comes first, so the search goes deep
    visits: dict[tuple[int, int, int], int] = {}
    while agenda:
        cost, _, position, missing, path = heappop(agenda)
        if cost > announced + 0.5:
            yield (announced := cost), None
        if position == len(options):
            yield cost, _choices(path)
            continue
        last = path[0] if path and switch else -1
        state = position, missing, last
        visits[state] = seen = visits.get(state, 0) + 1
        if seen > limit:
            continue
        budget.spend(len(options[position]))
        low, high = bounds[position + 1]
        for choice, (price, counted) in enumerate(options[position]):
            rest = missing - counted
            if price < inf and (rest + low) & (high - rest) & guard == guard:
                extra = price - floors[position] + (switch if last not in (-1, choice) else 0)
                heappush(agenda, (cost + extra, next(ties), position + 1, rest, (choice, path)))


def _bounds(options: Sequence[Sequence[Option]], target: int) -> tuple[int, list[tuple[int, int]]]:
    """The top bit of every atom's field, and the least and the most of each atom that each suffix can give.

    The bounds are stored as `guard - least` and `guard + most`: a field's top bit then survives a subtraction exactly
    when that atom is within its bound, and one bitwise test compares all atoms.
    """
    widest = max([target.bit_length(), *(counted.bit_length() for row in options for _, counted in row)])
    guard = sum(1 << field * BITS + BITS - 1 for field in range(widest // BITS + 2))

    def positive(counted: int) -> int:
        tops = (counted + guard) & guard
        return (counted + guard) & (tops - (tops >> BITS - 1))

    bounds = [(guard, guard)]
    for row in reversed(options):
        counts = [counted for price, counted in row if price < inf]
        least = most = counts[0]
        for counted in counts[1:]:
            least -= positive(least - counted)
            most += positive(counted - most)
        bounds.append((bounds[-1][0] - least, bounds[-1][1] + most))
    return guard, bounds[::-1]


def _choices(path: _Path) -> list[int]:
    choices = []
    while path:
        choice, path = path
        choices.append(choice)
    return choices[::-1]
