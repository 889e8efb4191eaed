r"""A sequent without a proof may have one in a logic that bans less: that says which ban it breaks.

>>> from lambent.logic.postulates import find_logic
>>> from lambent.prover.sequents import read_sequent
>>> weakest_cures(read_sequent("a/b, b/c => a/c"), find_logic("NL"), 10_000)
['associativity']
"""

from itertools import combinations

from msgspec.structs import replace

from lambent.logic.errors import LimitError
from lambent.logic.structures import Logic
from lambent.logic.types import subformulas
from lambent.prover.budget import Budget
from lambent.prover.order import JOIN, node_of
from lambent.prover.regimes import associativity, commutativity, unit_laws
from lambent.prover.search import proofs
from lambent.prover.sequents import Sequent

FURTHER_STEPS = 500  # for another cure, once there is one
_LIBERTIES = {"associativity": associativity, "free order": commutativity, "empty antecedents": unit_laws}


def weakest_cures(sequent: Sequent, logic: Logic, steps: int) -> list[str]:
    """The smallest sets of liberties, in every mode, with which a proof is found in so many steps."""
    found = (node_of(part) for type_ in (sequent.goal, *sequent.formulas) for part in subformulas(type_))
    modes = sorted({node[0] for node in found if node and node[1] == JOIN})
    cures: list[str] = []
    for size in (1, 2, 3):
        for names in combinations(_LIBERTIES, size):
            if _is_proved(sequent, _with(logic, names, modes), min(steps, FURTHER_STEPS) if cures else steps):
                cures.append(" and ".join(names))
        if cures:
            break
    return cures


def _with(logic: Logic, names: tuple[str, ...], modes: list[str]) -> Logic:
    laws = [law for mode in modes for name in names for law in _LIBERTIES[name](mode)]
    return replace(logic, postulates=logic.postulates | {f"liberty {number}": law for number, law in enumerate(laws)})


def _is_proved(sequent: Sequent, logic: Logic, steps: int) -> bool:
    try:
        return any(proofs(sequent, logic, Budget(steps)))
    except LimitError:
        return False
