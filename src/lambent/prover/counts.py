r"""Count invariance (van Benthem): in a provable sequent each atom is offered as often as it is wanted.

The count of a type, one number for each atom, is packed into a single integer so that counts add at once.

>>> from lambent.logic.notation import read_type
>>> counter = Counter()
>>> np, verb, s = (counter.count(read_type(text, "lambek")) for text in ("np", r"(np\s)/np", "s"))
>>> counter.surplus(np + verb - s)
{'np': -1}
"""

from collections.abc import Collection, Iterable

from lambent.logic.types import Arrow, Atom, Box, Diamond, Product, Type

BITS = 24  # for each atom
MAX_SUMS = 4096  # past this many different sums, a stretch of ambiguous words is taken to fit any goal

Sums = frozenset[int] | None


class Counter:
    """Features do not count. Atoms that a non-logical rule turns into each other count as one."""

    def __init__(self, rules: Iterable[tuple[Type, Type]] = ()) -> None:
        self._same: dict[str, str] = {}
        self._units: dict[str, int] = {}
        self._counts: dict[Type, int] = {}
        for given, made in rules:
            if (old := self._name(given)) != (new := self._name(made)):
                self._same[old] = new

    def _name(self, type_: Type) -> str:
        name = type_.name if isinstance(type_, Atom) else str(type_)
        while name in self._same:
            name = self._same[name]
        return name

    def count(self, type_: Type) -> int:
        if type_ not in self._counts:
            match type_:
                case Arrow(argument, result):
                    total = self.count(result) - self.count(argument)
                case Product(left, right):
                    total = self.count(left) + self.count(right)
                case Diamond(body) | Box(body):
                    total = self.count(body)
                case _:
                    total = self._units.setdefault(self._name(type_), 1 << BITS * len(self._units))
            self._counts[type_] = total
        return self._counts[type_]

    def surplus(self, total: int) -> dict[str, int]:
        """The atoms of a count that are not zero: positive where more are offered than wanted."""
        found, half = {}, 1 << BITS - 1
        for name in self._units:
            total, digit = divmod(total + half, 1 << BITS)
            if digit != half:
                found[name] = digit - half
        return found


def add(sums: Sums, counts: Collection[int]) -> Sums:
    """Every sum of one from each side, or None for too many."""
    if sums is None:
        return None
    found: set[int] = set()
    for count in counts:
        found.update([count + total for total in sums])
        if len(found) > MAX_SUMS:
            return None
    return frozenset(found)
