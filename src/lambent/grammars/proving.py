r"""Proving a sequent: text in, a record with every reading out.

>>> record = prove(r"np, (np\s)/np => s/np", "L")
>>> record.status, record.readings[0].goal, prove(r"np, (np\s)/np => s/np", "NL").status
('proved', s/np, 'failed')
"""

import os
from collections.abc import Iterator
from itertools import chain

from lambent.calculi import LAMBEK, LINEAR, Calculus
from lambent.files import FilePath, name_of, read_text
from lambent.grammars.deduction import instances, reading_of, search_logic, type_variables
from lambent.grammars.diagnosis import imbalance
from lambent.grammars.listing import list_readings
from lambent.limits import MAX_TOKENS
from lambent.logic.errors import LambentError, located
from lambent.logic.postulates import bundled_logics, find_logic, is_bundled, read_logic
from lambent.logic.structures import Logic
from lambent.logic.terms import Term
from lambent.logic.types import MAX_TYPE_SIZE, substituted
from lambent.prover.budget import DEFAULT_BUDGET, Budget
from lambent.prover.counts import Counter
from lambent.prover.regimes import check_logic
from lambent.prover.relaxing import weakest_cures
from lambent.prover.search import proofs
from lambent.prover.sequents import Sequent, read_sequent, show_sequent
from lambent.record import FORMULA, Reading, Record, Token

CURE_SHARE = 20  # a weaker logic is searched with this part of the budget


def open_logic(source: FilePath) -> Logic:
    """A bundled logic by its name, or the logic in a file."""
    if isinstance(source, str) and is_bundled(source):
        return find_logic(source)
    if source == "-" or os.path.exists(source):  # noqa: PTH110 (Path.exists fails on a name that is too long)
        return read_logic(read_text(source), name_of(source))
    raise LambentError(f"the logic {source} is not a file, nor one of {', '.join(bundled_logics())}")


def load_logic(source: Logic | FilePath) -> Logic:
    """The logic that `open_logic` finds; `LambentError` if the prover cannot search it."""
    if isinstance(source, Logic):
        logic, name = source, None
    else:
        logic = open_logic(source)
        name = None if is_bundled(logic.source) else name_of(source)
    with located(name):
        check_logic(logic)
    return logic


def prove(
    text: str, logic: Logic | FilePath = "NL", nbest: int | None = None, budget: int = DEFAULT_BUDGET, id: str = "1"
) -> Record:
    """Each distinct reading of a sequent once, or the first `nbest`. Types with `->` are proved in linear logic."""
    logic, sequent = load_logic(logic), read_sequent(text)
    types = [sequent.goal, *sequent.formulas]
    calculus = LAMBEK.with_logic(logic) if all(map(LAMBEK.has_type, types)) else LINEAR
    if not all(map(calculus.has_type, types)):
        raise LambentError("a sequent has either linear arrows (->) alone, or slashes, products, diamonds and boxes")
    record = Record(id=id, text=text, calculus=calculus.name, status="refused")
    if len(sequent.formulas) > MAX_TOKENS or max(type_.size for type_ in types) > MAX_TYPE_SIZE:
        record.reason = f"the limits are {MAX_TOKENS} formulas, of {MAX_TYPE_SIZE} atoms and connectives each"
        return record
    record.tokens = [Token(text[start:end], start, end, tag=FORMULA) for start, end in sequent.spans]
    list_readings(
        record, _readings(sequent, record, calculus, logic, Budget(budget)), calculus, nbest, sequent.antecedent
    )
    if record.status == "failed" and type_variables(*types):
        record.status, record.reason = "undecided", "there is no proof with parts of the sequent for its variables"
    elif record.status == "failed":
        record.reason = (
            f"there is no proof; {_why_not(sequent, calculus, logic, budget)}; read as {show_sequent(sequent)}"
        )
    return record


def _why_not(sequent: Sequent, calculus: Calculus, logic: Logic, budget: int) -> str | None:
    counts = imbalance([[formula] for formula in sequent.formulas], [sequent.goal], Counter(logic.rules.values()))
    cures = weakest_cures(sequent, logic, budget // CURE_SHARE) if calculus.directional else []
    return f"the atoms balance, and there would be one with {', or with '.join(cures)}" if cures else counts


def _readings(sequent: Sequent, record: Record, calculus: Calculus, logic: Logic, budget: Budget) -> Iterator[Reading]:
    """A variable for a whole type first stands for itself, and then for each part of the sequent."""
    types = [sequent.goal, *sequent.formulas]
    unknown = type_variables(*types)
    seen: set[Term] = set()
    for values in chain([{}], instances(unknown, types, budget) if unknown else ()):
        budget.spend(len(types))
        goal, *formulas = (substituted(type_, values) for type_ in types)
        instance = Sequent(formulas, sequent.antecedent, goal)
        for proof, _ in proofs(instance, search_logic(calculus, logic), budget):
            reading = reading_of(proof, record.tokens, calculus, sequent.antecedent)
            if reading and reading.term not in seen:
                seen.add(reading.term)
                yield reading
