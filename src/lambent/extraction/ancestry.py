"""Heads: the daughter that heads a phrase; and, in a tree with one head a word, ancestors and the arcs that cross.

In `a talk is planned on logic`, the arc from `talk` to `logic` crosses that of `planned`:

>>> heads = [1, 3, 3, -1, 5, 1]
>>> lineage(heads, 4)
[4, 5, 1, 3]
>>> next(crossing_words(range(6), heads.__getitem__))
5
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import TypeVar

from lambent.limits import MAX_TOKENS
from lambent.logic.errors import ProofError

Word = TypeVar("Word")
HeadRules = Mapping[str, Sequence[Collection[str]]]


def head_rules(table: Mapping[str, str]) -> HeadRules:
    """Read rules such as `"S SQ" = "MD VBZ, VP"`: the categories of a phrase, and its choices of head in order."""
    return {
        category: [frozenset(choice.split()) for choice in choices.split(",")]
        for categories, choices in table.items()
        for category in categories.split()
    }


def find_head(rules: HeadRules, category: str, labels: Sequence[Collection[str]]) -> int | None:
    """The place of the first daughter that has a label of the earliest possible choice.

    >>> find_head(head_rules({"S": "VBZ, VP"}), "S", [["NP"], ["VP"]])
    1
    """
    for choice in rules.get(category, ()):
        for place, own in enumerate(labels):
            if any(label in choice for label in own):
                return place
    return None


def lineage(heads: Sequence[int], word: int) -> list[int]:
    """The word and its ancestors, from the nearest. The root has the head -1."""
    found = [word]
    while (word := heads[word]) >= 0:
        found.append(word)
    return found


def crossing_words(words: Sequence[Word], head_of: Callable[[Word], object]) -> Iterator[Word]:
    """The dependent of the shortest crossing arc, which the caller gives a higher head, until none is left.

    `words` are in sentence order, and the head of the root is not among them.
    """
    places: dict[object, int] = {word: place for place, word in enumerate(words)}
    for _ in range(MAX_TOKENS):
        if (place := _shortest_crossing([places.get(head_of(word), -1) for word in words])) < 0:
            return
        yield words[place]
    raise ProofError("too many arcs cross")


def _shortest_crossing(heads: Sequence[int]) -> int:
    """The dependent of the shortest arc that passes over a word which is not below its head, or -1."""
    dependents: list[list[int]] = [[] for _ in range(len(heads) + 1)]
    for word, head in enumerate(heads):
        dependents[head].append(word)
    downwards = dependents[-1]
    for word in downwards:
        downwards += dependents[word]
    below = [1 << word for word in range(len(heads) + 1)]  # sets of words, as bits
    for word in reversed(downwards):
        below[heads[word]] |= below[word]
    crossing = [
        (abs(word - head), word)
        for word, head in enumerate(heads)
        if head >= 0 and abs((1 << word) - (1 << head)) & ~below[head]
    ]
    return min(crossing, default=(0, -1))[1]
