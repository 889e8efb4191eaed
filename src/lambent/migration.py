"""Bringing a stored record up to today's format. Its proofs are respelled, and never mended: `check` still judges them.

Format 1 has one mode for what is attached and what has moved in the French logic, and raised CCG categories without
their argument's features. Its dependencies stay as they are, and the record says that they are `shallow`.
"""

from contextlib import suppress

from lambent.calculi import Calculus, calculus_of
from lambent.calculi.ccg.derivations import keep_features
from lambent.calculi.lambek import Lambek
from lambent.calculi.lambek.multimodal import with_moved_mode
from lambent.logic.errors import LambentError
from lambent.logic.proofs import Proof, steps
from lambent.record import FORMAT, Record


def migrate(record: Record) -> None:
    record.format, record.shallow = FORMAT, True
    with suppress(LambentError):
        for reading in record.readings:
            if reading.derivation:
                reading.derivation = _respelled(reading.derivation, calculus_of(record))


def _respelled(derivation: Proof, calculus: Calculus) -> Proof:
    if isinstance(calculus, Lambek):
        return with_moved_mode(derivation, calculus.logic)
    return keep_features(derivation) if any(step.rule == "tr" for step in steps(derivation)) else derivation
