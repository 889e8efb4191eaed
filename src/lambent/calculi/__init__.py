"""The three calculi. A record names its own, and other code asks the object, never the name.

>>> CALCULI["ccg"].read_type("S/NP"), CALCULI["linear"].directional
(S/NP, False)
"""

from lambent.calculi.calculus import Calculus
from lambent.calculi.ccg import Combinatory
from lambent.calculi.lambek import Lambek
from lambent.calculi.linear import Linear
from lambent.logic.types import CalculusName
from lambent.record import Record

__all__ = ["CALCULI", "CCG", "LAMBEK", "LINEAR", "Calculus", "calculus_of"]

LINEAR, LAMBEK, CCG = Linear(), Lambek(), Combinatory()
CALCULI: dict[CalculusName, Calculus] = {calculus.name: calculus for calculus in (LINEAR, LAMBEK, CCG)}


def calculus_of(record: Record) -> Calculus:
    """The calculus of a record's proofs, with the record's logic."""
    return CALCULI[record.calculus].as_signed(record)
