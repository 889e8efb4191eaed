"""Crossing arcs: a modifier that stands apart from its head goes to a higher one, as it does in CCGbank."""

from bisect import bisect_left

from lambent.extraction.ccg.words import ARGUMENTS, Role, Word
from lambent.logic.errors import ProofError


def lift_crossing_arcs(root: Word) -> None:
    """Make every phrase a span. An argument may only go up a chain of verbs; else `ProofError`."""
    while word := _crossing(root):
        head = word.head
        assert head and head.head
        if word.role in ARGUMENTS and not (head.role is Role.COMPLEMENT and head.head.is_verbal):
            raise ProofError("an argument's arc crosses another")
        if word.role is Role.SUBJECT and head.head.first(Role.SUBJECT):
            word.role = Role.COMPLEMENT
        head.head.adopt(word, Role.MODIFIER if word.role is Role.DETERMINER else None)


def _crossing(root: Word) -> Word | None:
    """The dependent of the shortest arc that passes over a word which is not below its head."""
    words = root.walk()
    positions = sorted(word.position for word in words if not word.is_gap)
    below: dict[Word, int] = {}
    found: list[tuple[int, float, Word]] = []
    for word in reversed(words):
        place = bisect_left(positions, word.position)
        below[word] = 0 if word.is_gap else 1 << place
        for dependent in word.dependents:
            below[word] |= below[dependent]
        for dependent in word.dependents:
            start, end = sorted((place, bisect_left(positions, dependent.position)))
            if ((1 << end) - (1 << start)) & ~below[word] and not dependent.is_gap:
                found.append((end - start, dependent.position, dependent))
    return min(found, key=lambda arc: arc[:2])[2] if found else None
