"""Other scopes of a reading: the quantifiers and negations of each clause in another order.

An order is likelier the fewer neighbours must swap to reach it. Orders that differ only among existentials, or only
among universals, say the same and are listed once.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import groupby

from lambent.semantics.forms import QUANTIFIERS, Item, Operation, Phrase

MAX_ORDERS = 2000  # that are looked at for one reading
Order = tuple[tuple[int, ...], ...]  # of each chain
_FIXED = frozenset({"Named", "Pronoun", "Definite", "Owned", "Understood", "Relative"})


class Chain:
    """Operators of which each is all that is in the scope of the one before it. The first stands in `items`."""

    def __init__(self, items: list[Item], place: int) -> None:
        self.items, self.place, self.links = items, place, list[Phrase | Operation]()
        rest = items[place : place + 1]
        while len(rest) == 1 and (link := _as_link(rest[0])):
            self.links.append(link)
            rest = _scope(link)
        self.core = rest
        self.movable = [link for link in self.links if _force(link)]

    def reorder(self, order: Sequence[int]) -> None:
        moved = (self.movable[number] for number in order)
        inner = list(self.core)
        for link in reversed([next(moved) if _force(link) else link for link in self.links]):
            _scope(link)[:] = inner
            inner = [link]
        self.items[self.place] = inner[0]

    def meaning(self, order: Sequence[int]) -> tuple[frozenset[int], ...]:
        """What tells an order from those that are not equivalent to it."""
        runs = groupby(order, lambda n: force if (force := _force(self.movable[n])) in ("some", "every") else n)
        return tuple(frozenset(run) for _, run in runs)


def chains_of(items: list[Item]) -> Iterator[Chain]:
    for place, item in enumerate(items):
        if _as_link(item):
            yield (chain := Chain(items, place))
            parts = [*(link.restrictor for link in chain.links if type(link) is Phrase), chain.core]
        else:
            parts = item.parts if type(item) is Operation else [item.scope] if type(item) is Phrase else []
        for part in parts:
            yield from chains_of(part)


def other_orders(chains: Sequence[Chain]) -> Iterator[Order]:
    """All but the order of the words, the likeliest first."""
    first: Order = tuple(tuple(range(len(chain.movable))) for chain in chains)
    pending, seen, said = deque([first]), {first}, set()
    while pending and len(seen) < MAX_ORDERS:
        order = pending.popleft()
        if (meaning := tuple(map(Chain.meaning, chains, order))) not in said:
            said.add(meaning)
            yield from [order] * (order != first)
        for number, own in enumerate(order):
            for at in range(len(own) - 1):
                swapped = (*own[:at], own[at + 1], own[at], *own[at + 2 :])
                if (other := (*order[:number], swapped, *order[number + 1 :])) not in seen:
                    seen.add(other)
                    pending.append(other)


def reorder(items: list[Item], order: Order) -> None:
    # Inner chains go first, since an outer one copies the list that its core is.
    for chain, own in reversed(list(zip(chains_of(items), order, strict=True))):
        chain.reorder(own)


def _as_link(item: Item) -> Phrase | Operation | None:
    if type(item) is Phrase:
        return item if item.entity.sort == "x" else None
    return item if type(item) is Operation and item.operator == "not" else None


def _scope(link: Phrase | Operation) -> list[Item]:
    return link.scope if isinstance(link, Phrase) else link.parts[0]


def _force(link: Phrase | Operation) -> str:
    """Nothing for a phrase without scope, such as a name, or with only the narrowest, such as a bare plural."""
    if isinstance(link, Operation):
        return "not"
    marks = link.entity.marks
    if mark := next((mark for mark in QUANTIFIERS if mark in marks), None):
        return "no" if mark == "No" else QUANTIFIERS[mark]
    return "some" if _FIXED.isdisjoint(marks) and ("Indefinite" in marks or "Counted" in marks) else ""
