"""A rule set tells the chart what neighbours make, in terms of states of its own choosing.

A state is any hashable value: a type, or a type with whatever else the rules must remember of a phrase. Rules are
plain functions of states. `Table` asks each question once and keeps the answer, so they need not be fast.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from importlib import import_module
from typing import Any, NamedTuple, Protocol

from msgspec import Struct

from lambent.calculi import Calculus
from lambent.logic.proofs import Proof
from lambent.logic.types import Type


class Step(Struct, frozen=True, gc=False):
    """One use of a rule, which gives `state`.

    `rule` is whatever `Rules.prove` needs to know about it. `head` is the daughter that gives the phrase its head
    word: 0 for the left or only one, 1 for the right. `cost` is taken from the log probability, and is not negative.
    """

    state: Any
    rule: Any = None
    head: int = 0
    cost: float = 0.0


# A unary rule that holds only where some word asks for its result, as a gap does. Equal licences must hash alike.
Licence = Callable[[Any], Iterable[Step]]
Contacts = tuple[frozenset[Hashable], frozenset[Hashable]]


class Node(Struct, frozen=True, gc=False):
    """A derivation in the chart: a step over its daughters. `head` is a token number. A word has a supertag instead."""

    step: Step
    daughters: tuple["Node", ...]
    head: int
    supertag: Type | None = None


class Level(NamedTuple):
    """One attempt: supertags within `beta` of the best, and so many `steps` a word.

    A head must be within `arc_beta` of the best, even after the cost of the rule that attaches a word to it.
    `greed` is a bonus for each word that an item covers. At 0 the first derivation is the best one; above that the
    search presses on with long phrases instead of first trying every variant of the short ones. A span keeps only its
    first `beam` phrases.
    """

    beta: float
    arc_beta: float
    steps: int
    greed: float = 0.0
    beam: int = 10_000


class Rules(Protocol):
    """The grammar of a directional calculus, as the chart sees it. `levels` are the attempts that suit it."""

    levels: tuple[Level, ...]

    def lexical(self, type_: Type) -> Iterable[Step]:
        """The states of a word with this supertag."""

    def offers(self, type_: Type) -> tuple[Iterable[Licence], Iterable[Licence]]:
        """The licences that a word with this supertag gives to phrases on its left, and to those on its right."""

    def unary(self, state: Any) -> Iterable[Step]:
        """What a phrase can become by itself. Chains of such steps must end."""

    def contacts(self, state: Any) -> Contacts:
        """What a phrase shows to its left neighbour and to its right one. Only if they share something can two join."""

    def combine(self, left: Any, right: Any) -> Iterable[Step]:
        """What two neighbours make."""

    def finish(self, state: Any, goal: Type | None) -> float | None:
        """The cost of taking a phrase for the whole sentence, or None if it is no `goal`. No goal: any usual one."""

    def piece(self, state: Any) -> float | None:
        """The cost of gluing a phrase to others, or None if it has no proof by itself. A word always has one."""

    def complete(self, proof: Proof, words: Sequence[str]) -> Proof:
        """A proof of a whole sentence as its record holds it, which may be with the marks that the chart skipped."""

    def prove(self, node: Node, goal: Type | None) -> Proof:
        """The proof of a phrase that `finish` accepted for `goal`, or that `piece` accepted (there is no goal then)."""


def rules_of(calculus: Calculus) -> Rules:
    """Only the rule set that is needed is imported, which keeps the start quick."""
    rules: Rules = import_module(f"{__package__}.{calculus.chart_rules}").rules_for(calculus)
    return rules


Move = tuple[
    "InternedState", int, float, Step
]  # the result, head and cost of a step, unpacked for the chart's inner loop


class InternedState(dict[Any, tuple[Move, ...]]):
    """An interned state. As a dictionary it leads from a right neighbour, or from a licence, to the moves."""

    __slots__ = ("_table", "leftwards", "rightwards", "state", "unary")
    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__

    def __init__(self, state: Hashable, table: "Table") -> None:
        self.state, self._table = state, table
        self.leftwards, self.rightwards = map(table.mask, table.rules.contacts(state))
        self.unary: tuple[Move, ...] | None = None

    def __missing__(self, key: "InternedState | Licence") -> tuple[Move, ...]:
        table = self._table
        table.size += 1
        steps = table.rules.combine(self.state, key.state) if isinstance(key, InternedState) else key(self.state)
        self[key] = moves = table.moves(steps) if steps else ()
        return moves


class Table:
    """The answers of a rule set so far. `size` counts them, so that an owner can start afresh when it has grown."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.size = rules, 0
        self._entries: dict[Hashable, InternedState] = {}
        self._bits: dict[Hashable, int] = {}
        self._masks: dict[frozenset[Hashable], int] = {}
        self._words: dict[Type, tuple[tuple[Move, ...], tuple[tuple[Licence, bool], ...]]] = {}

    def clear(self) -> None:
        """Free the answers at once. Entries lead to each other, so they would wait for the cycle collector."""
        for entry in self._entries.values():
            entry.clear()
            entry.unary = None
        self._entries.clear()
        self._words.clear()

    def moves(self, steps: Iterable[Step]) -> tuple[Move, ...]:
        return tuple([(self._entry(step.state), step.head, step.cost, step) for step in steps])

    def _entry(self, state: Hashable) -> InternedState:
        if (entry := self._entries.get(state)) is None:
            entry = self._entries[state] = InternedState(state, self)
        return entry

    def mask(self, shown: frozenset[Hashable]) -> int:
        """The contacts of one side as bits, so that the chart compares them in one step."""
        if shown not in self._masks:
            self._masks[shown] = sum(self._bits.setdefault(contact, 1 << len(self._bits)) for contact in shown)
        return self._masks[shown]

    def word(self, type_: Type) -> tuple[tuple[Move, ...], tuple[tuple[Licence, bool], ...]]:
        """The states of a supertag, and the licences that it offers, each with whether that is to its right."""
        if (known := self._words.get(type_)) is None:
            sides = zip(self.rules.offers(type_), (False, True), strict=True)
            offers = tuple((licence, rightwards) for licences, rightwards in sides for licence in licences)
            self.size += 1
            known = self._words[type_] = self.moves(self.rules.lexical(type_)), offers
        return known

    def unary(self, entry: InternedState) -> tuple[Move, ...]:
        entry.unary = self.moves(self.rules.unary(entry.state))
        return entry.unary
