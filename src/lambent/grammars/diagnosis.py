r"""A diagnosis says why there is no proof: which words are unknown, which atoms do not balance, and what does combine.

>>> from lambent.logic.notation import read_type
>>> np, verb, s = (read_type(text, "lambek") for text in ("np", r"(np\s)/np", "s"))
>>> imbalance([[np], [verb]], [s], Counter())
'the atoms do not balance: 1 np too few'
"""

from collections.abc import Callable, Collection, Sequence
from difflib import get_close_matches
from functools import reduce

from lambent.logic.types import Arrow, Type, map_parts, under
from lambent.prover.budget import BudgetError
from lambent.prover.counts import Counter, Sums, add

MAX_NAMED = 10  # unknown words for which a spelling is suggested
_OTHER_NOTATION = r" (they would with each \ turned round: Lambek's np\s is CCG's S\NP)"


def unknown_words(words: Sequence[str], lexicon: Collection[str]) -> str:
    named = []
    for number, word in enumerate(dict.fromkeys(words)):
        close = get_close_matches(word, lexicon, 1, 0.75) if number < MAX_NAMED else []
        named.append(f"{word} (perhaps {close[0]})" if close else word)
    return f"unknown words: {', '.join(named)}"


def imbalance(words: Sequence[Sequence[Type]], goals: Sequence[Type], counter: Counter) -> str | None:
    """How the counts stand under the choice of types that comes nearest; None if there are too many choices to say."""
    if not (sums := _sums(words, goals, counter)):
        return None
    surplus = min(map(counter.surplus, sorted(sums)), key=lambda atoms: sum(map(abs, atoms.values())))
    if not surplus:
        return "the atoms balance, so the fault lies in the order, the brackets or the features"
    listed = (f"{abs(number)} {name} too {'many' if number > 0 else 'few'}" for name, number in sorted(surplus.items()))
    mirrored = _sums([[*map(_mirrored, types)] for types in words], [*map(_mirrored, goals)], counter)
    return f"the atoms do not balance: {', '.join(listed)}{_OTHER_NOTATION if 0 in (mirrored or ()) else ''}"


def _sums(words: Sequence[Sequence[Type]], goals: Sequence[Type], counter: Counter) -> Sums:
    start: Sums = frozenset(-counter.count(goal) for goal in goals)
    return reduce(add, (set(map(counter.count, types)) for types in words), start)


def _mirrored(type_: Type) -> Type:
    """What someone means who writes a Lambek type as in CCG, or the other way round."""
    type_ = map_parts(_mirrored, type_)
    return under(type_.result, type_.argument) if isinstance(type_, Arrow) and type_.direction == "\\" else type_


def largest_pieces(words: Sequence[str], piece: Callable[[int, int], Type | None]) -> list[tuple[str, Type]]:
    """Stretches of words that have a type, without overlap and the longest by preference, in sentence order."""
    found: dict[int, tuple[str, Type]] = {}
    free = [True] * len(words)
    try:
        for width in range(len(words), 0, -1):
            for start in range(len(words) - width + 1):
                end = start + width
                if free[start] and free[end - 1] and all(free[start:end]) and (type_ := piece(start, end)):
                    found[start] = " ".join(words[start:end]), type_
                    free[start:end] = [False] * width
    except BudgetError:
        pass  # the verdict stands without the smaller pieces
    return [found[start] for start in sorted(found)]
