"""The scores of the backward parser on gold types: its eliminations one by one, and its whole proofs.

An elimination is scored from its gold sequent, so an earlier mistake does not count again. It is right if the best
proof of that sequent ends in the gold head and split. It is unforced if another split passes the tests of the logic.
"""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from lambent.evaluation.tagging import Share
from lambent.logic.reduction import normalise
from lambent.logic.terms import App, subterms
from lambent.parsing.backward.oracle import OutOfReachError, eliminations
from lambent.parsing.backward.parser import STEPS
from lambent.parsing.backward.search import BackwardSearch
from lambent.parsing.backward.sequents import Premises, Sequent, Split
from lambent.parsing.backward.splitter import Contiguity, Splitter
from lambent.prover.budget import Budget, BudgetError
from lambent.record import Reading


class EliminationScores(NamedTuple):
    eliminations: Share
    unforced: Share
    proved: Share
    whole_proofs: Share

    def __str__(self) -> str:
        names = "eliminations right", "unforced ones right", "sentences proved", "whole proofs right"
        return "\n".join(f"{name + ', %':<26}{share}" for name, share in zip(names, self, strict=True))


def score_eliminations(cases: Iterable[tuple[Reading, Splitter]]) -> EliminationScores:
    """Score each splitter on its sentence's gold reading. What the search cannot reach or finish counts as wrong."""
    steps: list[tuple[bool, bool]] = []
    proved, whole = [], []
    for reading, splitter in cases:
        premises, gold = Premises(reading.types), normalise(reading.term)
        try:
            wanted = eliminations(premises, gold, reading.goal)
            steps += _outcomes(premises, splitter, wanted)
        except OutOfReachError:
            steps += [(False, True) for part in subterms(gold) if isinstance(part, App)]
        proofs = []
        with suppress(BudgetError):
            proofs = BackwardSearch(premises, splitter, Budget(STEPS)).prove(reading.goal)
        proved.append(bool(proofs))
        whole.append(bool(proofs) and normalise(proofs[0].term) == gold)
    unforced = Share.of(right for right, free in steps if free)
    return EliminationScores(Share.of(right for right, _ in steps), unforced, Share.of(proved), Share.of(whole))


def _outcomes(premises: Premises, splitter: Splitter, wanted: list[tuple[Sequent, Split]]) -> list[tuple[bool, bool]]:
    """Whether each elimination is right, and whether it is unforced."""
    search, outcomes = BackwardSearch(premises, splitter, Budget(STEPS)), []
    for sequent, split in wanted:
        right, unforced = False, True
        with suppress(BudgetError):
            right = any(found.split == split for found in search.proofs(sequent))
            offers = BackwardSearch(premises, Contiguity(), Budget(STEPS // 10)).splits(sequent)
            unforced = any(other not in (None, split) for _, other in offers)
        outcomes.append((right, unforced))
    return outcomes
