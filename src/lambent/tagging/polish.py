"""Polish notation: a type as a sequence of symbols without brackets, each connective before its parts.

A symbol is an atom or a connective with holes. Where both parts are the same, as in a modifier or a coordinator,
the connective has one hole, and the part is spelled once. Digram encoding merges frequent neighbours into one unit.

>>> from lambent.logic.notation import read_type
>>> polish(read_type("np -obj1-> smain -mod-> smain"))
(?1 -obj1-> ?2, np, ?1 -mod-> ?1, smain)
>>> unpolish(_)
np -obj1-> smain -mod-> smain
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from lambent.logic.types import Arrow, Atom, Star, Type, Variable, map_parts, parts

Unit = tuple[Type, ...]  # one symbol, several merged ones, or none for the type None

_HOLES = (Variable("1"), Variable("2"))


def _operands(type_: Type) -> tuple[Type, ...]:
    match type_:
        case Atom():
            return ()
        case Arrow(Star(conjunct), result):
            return conjunct, result
    return parts(type_)


def _replace(type_: Type, operands: Mapping[Type, Type]) -> Type:
    match type_:
        case Atom():
            return type_
        case Arrow(Star(conjunct), result, label, direction):
            return Arrow(Star(operands[conjunct]), operands[result], label, direction)
    return map_parts(operands.__getitem__, type_)


def _distinct(type_: Type) -> list[Type]:
    return list(dict.fromkeys(_operands(type_)))


@lru_cache(maxsize=1 << 16)
def polish(type_: Type | None) -> Unit:
    if type_ is None:
        return ()
    operands = _distinct(type_)
    symbol = _replace(type_, dict(zip(operands, _HOLES, strict=False)))
    return symbol, *(inner for operand in operands for inner in polish(operand))


@lru_cache(maxsize=1 << 16)
def unpolish(symbols: Unit) -> Type | None:
    """The type that a complete sequence spells."""
    stack: list[Type] = []
    for symbol in reversed(symbols):
        stack.append(_replace(symbol, {hole: stack.pop() for hole in _distinct(symbol)}))
    return stack.pop() if stack else None


def hole_changes(unit: Unit) -> Iterator[int]:
    """By how much each symbol changes the number of open holes. A type starts with one, and ends with none."""
    return (len(_distinct(symbol)) - 1 for symbol in unit)


def doubles(symbol: Type) -> bool:
    return len(_distinct(symbol)) < len(_operands(symbol))


def only_first(unit: Unit) -> bool:
    """Whether a unit can only start a type: None is a whole type, and only a whole type is a `⋆` coordinator."""
    return not unit or isinstance(next(iter(parts(unit[0])), None), Star)


def merge_digrams(counts: Mapping[Type | None, int], merges: int | None) -> dict[Type | None, list[Unit]]:
    """Spell each type in units, after merging the most frequent pair of neighbours so many times; None is all.

    >>> from lambent.logic.notation import read_type
    >>> merge_digrams({read_type("np -su-> s"): 5, read_type("np -su-> sv1"): 1}, 1)
    {np -su-> s: [(?1 -su-> ?2, np), (s,)], np -su-> sv1: [(?1 -su-> ?2, np), (sv1,)]}
    """
    if merges is None:
        return {type_: [polish(type_)] for type_ in counts}
    spelled: dict[Type | None, list[Unit]] = {type_: [(part,) for part in polish(type_)] or [()] for type_ in counts}
    digrams: Counter[tuple[Unit, Unit]] = Counter()

    def tally(type_: Type | None, sign: int) -> None:
        for pair in pairwise(spelled[type_]):
            digrams[pair] += sign * counts[type_]

    for type_ in spelled:
        tally(type_, 1)
    for _ in range(merges):
        if not (best := digrams.most_common(1)) or not best[0][1]:
            break
        pair = best[0][0]
        for type_ in [type_ for type_, units in spelled.items() if pair[0] in units]:
            tally(type_, -1)
            spelled[type_] = _merged(spelled[type_], pair)
            tally(type_, 1)
    return spelled


def _merged(units: Sequence[Unit], pair: tuple[Unit, Unit]) -> list[Unit]:
    found: list[Unit] = []
    for unit in units:
        if found and (found[-1], unit) == pair:
            found[-1] += unit
        else:
            found.append(unit)
    return found
