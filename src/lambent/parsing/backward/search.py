"""Backward proof search: introduce what the goal lacks, split the premises into function and argument, and repeat.

The search is focused, so each normal proof is found once: it picks the outermost functor and then splits off that
functor's arguments, the last one first. Only splits whose atoms balance are offered, and a split is given up when one
of its sides has no proof.

>>> from lambent.logic.notation import read_type
>>> from lambent.logic.terms import show_term
>>> from lambent.parsing.backward.splitter import Contiguity
>>> types = [read_type(text) for text in ("np", "np -obj1-> np -su-> smain", "np")]
>>> search = BackwardSearch(Premises(types), Contiguity(), Budget(), nbest=5)
>>> sorted(show_term(found.term, ["hond", "bijt", "man"]) for found in search.prove(read_type("smain")))
['bijt hond man', 'bijt man hond']
"""

from collections.abc import Iterator
from heapq import merge
from math import inf
from operator import itemgetter
from typing import NamedTuple

from lambent.logic.terms import App, Term
from lambent.logic.types import Arrow, Type
from lambent.parsing.backward.balancing import balanced
from lambent.parsing.backward.sequents import Premise, Premises, Sequent, Slot, Split, introduce
from lambent.parsing.backward.splitter import Splitter
from lambent.prover.budget import Budget, BudgetError

# A sequent is given up after so many splits without a proof, since its own split was probably the wrong one. If that
# leaves no proof at all, the search starts again with more patience.
PATIENCE: tuple[float, ...] = (3, 12, inf)
MAX_SPLITS = 64  # for one head in one sequent
_STEPS_A_SPLITTER_CALL = 4  # for each premise

_Offer = tuple[float, Split | None]  # None only says that no later split is cheaper


class SplitProof(NamedTuple):
    """A proof, the sum of the costs of its splits, and its last elimination."""

    cost: float
    term: Term
    split: Split | None = None


class BackwardSearch:
    """The proofs of one sentence's sequents. Raises `BudgetError` when the budget runs out.

    `complete` stays true as long as no split was passed over. In the second half of its budget the search no longer
    looks for better proofs than the first.
    """

    def __init__(self, premises: Premises, splitter: Splitter, budget: Budget, nbest: int = 1) -> None:
        self.premises, self.splitter, self.budget, self.nbest = premises, splitter, budget, nbest
        self.complete, self.patience = True, PATIENCE[0]
        self._hurry = (budget.spent + budget.steps) // 2
        self._proved: dict[Sequent, list[SplitProof]] = {}

    def prove(self, goal: Type) -> list[SplitProof]:
        """The cheapest proofs of `goal` from all the words, at most `nbest`."""
        slot, found = self.premises.slot(Arrow(goal, goal)), []
        for patience in PATIENCE:
            self.complete, self.patience = True, patience
            self._proved = {sequent: found for sequent, found in self._proved.items() if len(found) == self.nbest}
            try:
                found = self._fill(self.premises.words, slot)
            except BudgetError:
                if not found:
                    raise
            if len(found) == self.nbest or self.complete:
                break
        return found

    def proofs(self, sequent: Sequent) -> list[SplitProof]:
        if sequent not in self._proved:
            self._proved[sequent] = self._eliminate(sequent)
        return self._proved[sequent]

    def splits(self, sequent: Sequent) -> Iterator[_Offer]:
        """The splits that balance and that leave every premise within reach on its side, cheapest first."""
        members, goal = self.premises.members(sequent.premises), sequent.goal
        self.budget.spend(len(members))
        heads = head_candidates(members, sequent)
        if len(heads) > 1:
            self.budget.spend(_STEPS_A_SPLITTER_CALL * len(members))
        costs = self.splitter.heads(members, goal, heads) if len(heads) > 1 else [0.0] * len(heads)
        offers = [self._splits_at(members, sequent, *pair) for pair in zip(heads, costs, strict=True)]
        return merge(*offers, key=itemgetter(0))

    def _fill(self, premises: int, slot: Slot) -> list[SplitProof]:
        if axiom := self.premises.axiom(premises, slot):
            return [SplitProof(0.0, axiom.term)]
        return [SplitProof(cost, slot.abstract(term)) for cost, term, _ in self.proofs(introduce(premises, slot))]

    def _eliminate(self, sequent: Sequent) -> list[SplitProof]:
        premises, goal, _ = sequent
        if premises.bit_count() == 1:
            [only] = self.premises.members(premises)
            return [SplitProof(0.0, only.term)] if only.arities.get(goal) == 0 else []
        best: list[SplitProof] = []
        first, failures = inf, 0
        for cost, split in self.splits(sequent):
            hurried = best and self.budget.spent > self._hurry
            if hurried or (len(best) == self.nbest and cost >= min(best[-1].cost, first + self.splitter.margin)):
                break
            if split is None:
                continue
            slot = self.premises.last_slot(split.head, goal)
            functions = self.proofs(Sequent(premises - split.argument, slot.arrow, split.head))
            arguments = self._fill(split.argument, slot) if functions else []
            if not arguments and (failures := failures + 1) > self.patience:
                self.complete = False
                break
            for rank, function in enumerate(functions, 1):
                self.budget.spend(self.nbest // rank if len(arguments) > 1 else 1)
                for argument in arguments[: self.nbest // rank]:
                    best.append(
                        SplitProof(cost + function.cost + argument.cost, App(function.term, argument.term), split)
                    )
                    first = min(first, cost)
            best = sorted(best, key=itemgetter(0))[: self.nbest]
        return best

    def _splits_at(self, members: list[Premise], sequent: Sequent, position: int, start: float) -> Iterator[_Offer]:
        least = start + self.splitter.switch  # every split has a boundary
        yield least, None
        head, reachable = members[position], self.premises.reachable
        arity = head.arities[sequent.goal]
        slot, earlier, others = head.slots[arity - 1], head.uses[arity - 1][1], sequent.premises - head.bit

        def connected(argument: int) -> bool:
            self.budget.spend(len(members))
            inside, outside = introduce(argument, slot).premises, others - argument
            if self.premises.axiom(argument, slot):
                inside = 0
            return reachable(inside, slot.wants) == inside and reachable(outside, earlier) == outside

        if arity == 1:
            if connected(others):
                inner = 0 < position < len(members) - 1
                yield start + self.splitter.switch * (1 + inner), Split(head.number, others)
            return
        self.budget.spend((2 + _STEPS_A_SPLITTER_CALL) * len(members))
        outside, inside = reachable(others, earlier) | head.bit, reachable(others, slot.wants)
        if outside | inside != sequent.premises:
            return
        options = [
            [(stay if premise.bit & outside else inf, 0), (go if premise.bit & inside else inf, premise.atoms)]
            for premise, (stay, go) in zip(members, self.splitter.sides(members, slot.arrow, position), strict=True)
        ]
        target, tried = self.premises.counter.count(slot.arrow.argument), 0
        for cost, sides in balanced(options, target, self.budget, MAX_SPLITS, self.splitter.switch):
            argument = sum(premise.bit for premise, side in zip(members, sides or (), strict=False) if side)
            viable = argument not in (0, others) and connected(argument)
            yield max(start + cost, least), Split(head.number, argument) if viable else None
            if (tried := tried + bool(sides)) == MAX_SPLITS:
                self.complete = False
                return


def head_candidates(members: list[Premise], sequent: Sequent) -> list[int]:
    """The positions of the premises that could be the outermost functor: after some arguments, they give the goal."""
    return [
        position
        for position, premise in enumerate(members)
        if 0 < premise.arities.get(sequent.goal, 0) < len(members) and sequent.head in (None, premise.number)
    ]
