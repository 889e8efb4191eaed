"""The items of the chart, and those that it starts with: one for each likely supertag of each word."""

from collections.abc import Sequence
from math import inf

from msgspec import Struct

from lambent.logic.types import Type
from lambent.parsing.rules import InternedState, Licence, Node, Step, Table
from lambent.parsing.scores import Candidate, Scores

Span = tuple[int, int, float]  # start, end, and the regret of skipping the marks in it
_ROW_ENDS = 4  # in a row of marks, only so many at either end may have a type; the others are skipped


class Item(Struct, order=True, gc=False):
    """A phrase with one derivation: `step` over the items `first` and `second`, or over a word's `supertag`.

    Items are ordered by `priority`, and then by `serial` number. `owing` is a set of bits, two for each word outside
    the phrase. One says that the word's best head is inside and can take no more dependents, and the other that the
    phrase relies on a licence from that word.
    """

    priority: float
    serial: int
    start: int
    end: int
    entry: InternedState
    head: int
    regret: float
    owing: int
    step: Step
    first: "Item | None" = None
    second: "Item | None" = None
    supertag: Type | None = None

    def node(self) -> Node:
        if self.first is None:
            return Node(self.step, (), self.head, self.supertag)
        first = self.first.node()
        return Node(self.step, (first,) if self.second is None else (first, self.second.node()), self.head)


class Words:
    """The `items` of a sentence's words. Skipped punctuation goes with the word before it, or else with the first.

    `offers` says who offers each licence, and `dependents` holds the bits of each word's dependents in the best tree.
    """

    def __init__(self, table: Table, scores: Scores, beta: float, greed: float) -> None:
        typed, skips = _sorted_out(scores, beta)
        self.items: list[Item] = []
        self.dependents = [0] * (scores.length + 1)
        offers: dict[Licence, Licensors] = {}
        items, opening = self.items, 0.0  # the regret of skipping all that comes before a word
        for word, options in enumerate(typed):
            spans = (
                [(word, word + 1, 0.0), (0, word + 1, opening)] if word and opening < inf else [(word, word + 1, 0.0)]
            )
            if options and skips[word + 1] < inf:
                spans = _over_marks(spans, typed, skips)
            if skips[word] == inf:
                self.dependents[scores.tree[word]] |= 1 << 2 * word
            opening += skips[word]
            for type_, regret in options:
                moves, offered = table.word(type_)
                for licence, rightwards in offered:
                    offers.setdefault(licence, Licensors()).append((regret, word, rightwards))
                for entry, _, cost, step in moves:
                    for start, end, skipped in spans:
                        total = regret + cost + skipped
                        rank = total - greed * (end - start)
                        items.append(Item(rank, len(items), start, end, entry, word, total, 0, step, None, None, type_))
        self.offers = list(offers.items())
        least = [inf] * scores.length
        for licensors in offers.values():
            licensors.sort()
            for regret, word, _ in licensors:
                least[word] = min(least[word], regret)
        self.losses = Losses(scores.second, least)


def _sorted_out(scores: Scores, beta: float) -> tuple[list[list[Candidate]], list[float]]:
    """Each word's likely types, and the regret of skipping it; the end of the sentence cannot be skipped."""
    typed, marks = scores.candidates(beta)
    skips = [inf] * (scores.length + 1)
    for word, regret in marks.items():
        skips[word] = regret
    if len(marks) > 2 * _ROW_ENDS:
        for word in marks:
            if all(near in marks for near in range(word - _ROW_ENDS, word + _ROW_ENDS + 1)):
                typed[word] = []
    if not any(typed):
        typed[0] = scores.best_type(0)
    return typed, skips


def _over_marks(spans: list[Span], typed: Sequence[Sequence[Candidate]], skips: Sequence[float]) -> list[Span]:
    """Stretch spans over the marks after them, up to each place where something else can start."""
    stretched = []
    for start, end, regret in spans:
        while regret < inf:
            if end == len(typed) or typed[end]:
                stretched.append((start, end, regret))
            end, regret = end + 1, regret + skips[end]
    return stretched


class Licensors(list[tuple[float, int, bool]]):
    """The words that may offer one licence: their regret, their place, and whether they offer it rightwards."""

    def best(self, start: int, end: int) -> int:
        """The bit of the likeliest word that offers the licence to a span, or 0."""
        for _, word, rightwards in self:
            if word < start if rightwards else word >= end:
                return 2 << 2 * word
        return 0


class Losses(dict[int, float]):
    """The least that the words in a set of bits lose: by not getting their best heads, and by offering licences."""

    def __init__(self, heads: Sequence[float], licences: Sequence[float]) -> None:
        self[0], self._by_bit = 0.0, (heads, licences)

    def __missing__(self, bits: int) -> float:
        last = bits.bit_length() - 1
        self[bits] = loss = self._by_bit[last & 1][last >> 1] + self[bits ^ (1 << last)]
        return loss
