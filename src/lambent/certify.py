"""The only way to a reading: through the checker. `check_record` holds a stored record to the same standard."""

from collections.abc import Callable, Container, Mapping, Sequence

from lambent.logic import ccg
from lambent.logic.checker import check_proof, check_term
from lambent.logic.dependencies import MODIFIERS, linear_dependencies
from lambent.logic.errors import LimitError, ProofError
from lambent.logic.notation import Calculus
from lambent.logic.postulates import Logic, find_logic
from lambent.logic.proofs import Proof, glued_term, term_of
from lambent.logic.reduction import normalise
from lambent.logic.slots import slot_dependencies
from lambent.logic.terms import Term
from lambent.logic.types import Type
from lambent.record import Reading, Record, Token

PUNCTUATION = "PUNCT"


def linear_reading(
    term: Term,
    types: list[Type | None],
    goal: Type,
    tokens: Sequence[Token],
    score: float = 0.0,
    modifiers: Container[str] = MODIFIERS,
) -> Reading:
    """Check a linear term and read off its dependencies; `ProofError` if it is no proof."""
    check_term(term, types, goal)
    commas = [index for index, token in enumerate(tokens) if token.pos == PUNCTUATION]
    return Reading(score, goal, types, term, linear_dependencies(term, types, commas, modifiers))


def derived_reading(derivation: Proof, length: int, calculus: Calculus, logic: Logic, score: float = 0.0) -> Reading:
    """Check a derivation over a sentence of `length` tokens and read off its types, term and dependencies."""
    check, meaning = _kernel(calculus)
    glued = derivation.rule == "glue"
    pieces = derivation.premises if glued else (derivation,)
    if glued and not any(derivation.index == i and derivation.type is piece.type for i, piece in enumerate(pieces)):
        raise ProofError("glue must have the type of the piece that it names")
    types: list[Type | None] = [None] * length
    for piece in pieces:
        for index, type_ in check(piece, logic).items():
            if not 0 <= index < length or types[index] is not None:
                raise ProofError(f"word {index} is not in the sentence or is used twice")
            types[index] = type_
    term = normalise(glued_term(derivation, meaning) if glued else meaning(derivation))
    return Reading(score, derivation.type, types, term, slot_dependencies(term, types), derivation)


def _kernel(calculus: Calculus) -> tuple[Callable[[Proof, Logic], Mapping[int, Type | None]], Callable[[Proof], Term]]:
    """The checker of a calculus's derivations, and what gives their terms."""
    if calculus == "ccg":
        return lambda derivation, _: ccg.check_derivation(derivation), ccg.meaning
    return check_proof, term_of


def check_record(record: Record) -> None:
    """Raise `ProofError` unless every reading is a valid proof and all that the record says of it is true."""
    if record.status in ("proved", "glued") and not record.readings:
        raise ProofError(f"the status is {record.status}, but there is no reading")
    if record.status not in ("proved", "glued") and record.readings:
        raise ProofError(f"the status is {record.status}, but there is a reading")
    for index, token in enumerate(record.tokens):
        if record.text[token.start : token.end] != (token.surface or token.form):
            raise ProofError(f"token {index} is not the text at its offsets")
    if record.graph and _has_cycle(record.graph.heads):
        raise ProofError("the heads of the graph form a cycle")
    try:
        for reading in record.readings:
            _check_reading(reading, record)
    except RecursionError:
        raise LimitError("the proof is nested too deeply") from None


def _has_cycle(heads: Sequence[int]) -> bool:
    above = [*heads, -1]  # so the root's head, -1, is its own
    for _ in range(len(heads).bit_length()):
        above = [above[head] for head in above]
    return max(above) >= 0


def check_typed(tokens: Sequence[Token], types: Sequence[Type | None]) -> None:
    """Raise `ProofError` unless every token but punctuation has a type."""
    if len(types) != len(tokens):
        raise ProofError(f"there are {len(types)} types for {len(tokens)} tokens")
    for index, type_ in enumerate(types):
        if type_ is None and any(map(str.isalnum, tokens[index].form)):
            raise ProofError(f"word {index} has no type, and is not punctuation")


def _check_reading(reading: Reading, record: Record) -> None:
    check_typed(record.tokens, reading.types)
    if record.calculus == "linear":
        modifiers = record.modifiers or MODIFIERS
        true = linear_reading(reading.term, reading.types, reading.goal, record.tokens, modifiers=modifiers)
    elif reading.derivation is None:
        raise ProofError(f"a {record.calculus} reading needs a derivation")
    elif reading.derivation.rule == "glue" and record.status != "glued":
        raise ProofError("the rule glue is legal only under the status glued")
    else:
        logic = find_logic(record.logic or "NL")
        true = derived_reading(reading.derivation, len(record.tokens), record.calculus, logic)
        for what in ("goal", "types", "term"):
            if getattr(reading, what) != getattr(true, what):
                raise ProofError(f"the derivation does not give the reading's {what}")
    if sorted(reading.dependencies) != sorted(true.dependencies):
        raise ProofError("the dependencies are not those of the proof")
