"""The sequents of one sentence: sets of premises, which are its words and the hypotheses that their types call for.

A set of premises is an integer with one bit for each. Every hypothesis has a fixed number, so a sequent is the same
value wherever the search meets it.

>>> from lambent.logic.notation import read_type
>>> premises = Premises([read_type("(np -obj1-> ssub) -> np"), read_type("np -obj1-> ssub")])
>>> [(premise.type, premise.role) for premise in premises.members(0b111)]
[(np, 'obj1'), ((np -obj1-> ssub) -> np, ''), (np -obj1-> ssub, '')]
"""

from collections.abc import Sequence
from typing import NamedTuple

from lambent.calculi.linear.labels import INVERSE, MODIFIERS
from lambent.logic.terms import Lam, Term, Var, Word
from lambent.logic.types import Arrow, Type, arrows
from lambent.prover.counts import Counter


class Slot(NamedTuple):
    """An argument that a premise wants. Introductions turn its type into `hypotheses` and the `goal` that remains.

    `wants` has a bit for each kind of premise that could fill it, or could be an argument of its hypotheses.
    """

    arrow: Arrow
    hypotheses: tuple["Premise", ...]
    goal: Type
    wants: int

    def abstract(self, body: Term) -> Term:
        for hypothesis in reversed(self.hypotheses):
            body = Lam(hypothesis.number, hypothesis.type, body)
        return body


class Premise(NamedTuple):
    """A word or a hypothesis. One with a `role` can only be, on its own, the argument of an arrow with that label.

    `arities` says after how many arguments it has which type. `uses` has the same in bits: the kind of premise that
    it then is, and the kinds that those arguments want.
    """

    number: int
    word: int | None
    type: Type
    role: str
    atoms: int
    slots: tuple[Slot, ...]
    arities: dict[Type, int]
    uses: tuple[tuple[int, int], ...]

    @property
    def bit(self) -> int:
        return 1 << self.number

    @property
    def term(self) -> Term:
        return Var(self.number) if self.word is None else Word(self.word)


class Sequent(NamedTuple):
    """Premises that should give `goal`. On the function's side of an elimination the `head` is already known."""

    premises: int
    goal: Type
    head: int | None = None


class Split(NamedTuple):
    """An elimination: the premise whose arrow is eliminated, and the premises that make up its argument."""

    head: int
    argument: int


def can_introduce(type_: Arrow) -> bool:
    """A modifier or a function word is wanted as a whole, and not as a phrase that lacks something."""
    modifies = type_.argument is type_.result and type_.label.partition(":")[0] in MODIFIERS
    return not (type_.label and (modifies or type_.label.startswith(INVERSE)))


class Premises:
    """The premises that a type for each token gives, by number: a word comes after its own hypotheses."""

    def __init__(self, types: Sequence[Type | None]) -> None:
        self.all: list[Premise] = []
        self.counter = Counter()
        self._kinds: dict[tuple[str, Type], int] = {}
        self.words = sum(self._add(type_, "", word).bit for word, type_ in enumerate(types) if type_)

    def members(self, premises: int) -> list[Premise]:
        found = []
        while premises:
            lowest = premises & -premises
            found.append(self.all[lowest.bit_length() - 1])
            premises ^= lowest
        return found

    def slot(self, arrow: Arrow) -> Slot:
        """Apply all introductions to the argument of `arrow`."""
        goal, hypotheses = arrow.argument, []
        wants = self._kind("", goal) | self._kind(arrow.label, goal)
        while isinstance(goal, Arrow) and can_introduce(goal):
            hypotheses.append(hypothesis := self._add(goal.argument, goal.label, None))
            wants |= hypothesis.uses[-1][1]
            goal = goal.result
        return Slot(arrow, tuple(hypotheses), goal, wants | self._kind("", goal))

    def last_slot(self, head: int, goal: Type) -> Slot:
        """The argument that `head` takes last on its way to `goal`."""
        premise = self.all[head]
        return premise.slots[premise.arities[goal] - 1]

    def axiom(self, premises: int, slot: Slot) -> Premise | None:
        """The premise that fills a slot as it is, if `premises` are just that one."""
        last = self.all[premises.bit_length() - 1]
        fits = premises == last.bit and last.type is slot.arrow.argument and last.role in ("", slot.arrow.label)
        return last if fits else None

    def reachable(self, premises: int, wants: int) -> int:
        """The premises that could fill something that is wanted, or something that one of those wants, and so on.

        Without hypotheses, a sequent is provable exactly when its atoms balance and all its premises are reachable.
        """
        members, reached, before = self.members(premises), 0, -1
        while wants != before:
            before = wants
            for premise in members:
                for kind, further in premise.uses:
                    if kind & wants:
                        reached |= 1 << premise.number
                        wants |= further
        return reached

    def _add(self, type_: Type, role: str, word: int | None) -> Premise:
        slots = () if role else tuple(map(self.slot, arrows(type_)))
        results = [type_, *(slot.arrow.result for slot in slots)]
        uses = [(self._kind(role, type_), 0)]
        for slot in slots:
            uses.append((self._kind("", slot.arrow.result), uses[-1][1] | slot.wants))
        arities = {} if role else {result: arity for arity, result in enumerate(results)}
        premise = Premise(len(self.all), word, type_, role, self.counter.count(type_), slots, arities, tuple(uses))
        self.all.append(premise)
        return premise

    def _kind(self, role: str, type_: Type) -> int:
        return self._kinds.setdefault((role, type_), 1 << len(self._kinds))


def introduce(premises: int, slot: Slot) -> Sequent:
    """The sequent that remains of filling `slot` with `premises`, after the introductions."""
    return Sequent(premises + sum(hypothesis.bit for hypothesis in slot.hypotheses), slot.goal)
