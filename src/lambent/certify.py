"""The only way to a reading: through the checker. `check_record` holds a stored record to the same standard."""

import re
from collections.abc import Container, Sequence
from itertools import pairwise

from lambent.calculi.linear.dependencies import MODIFIERS, linear_dependencies
from lambent.calculi.slots import slot_dependencies
from lambent.logic import ccg
from lambent.logic.checker import check_proof, check_term
from lambent.logic.errors import LimitError, ProofError
from lambent.logic.notation import Calculus, belongs_to
from lambent.logic.postulates import Logic, find_logic
from lambent.logic.proofs import Proof, glued_term, term_of
from lambent.logic.reduction import normalise
from lambent.logic.structures import Group
from lambent.logic.terms import Term
from lambent.logic.types import Type
from lambent.logic.unification import is_instance
from lambent.prover.sequents import read_sequent
from lambent.record import Reading, Record, Token, is_word

PUNCTUATION = "PUNCT"
FORMULA = "formula"  # the tag of the tokens of a sequent
_LETTER = re.compile(r"[^\W_\u115f\u1160\u3164\uffa0]")  # or a digit, but not one of the invisible Hangul fillers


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


def derived_reading(
    derivation: Proof,
    length: int,
    calculus: Calculus,
    logic: Logic,
    score: float = 0.0,
    antecedent: Group | None = None,
) -> Reading:
    """Check a derivation over `length` tokens and read off its types, term and dependencies.

    The tokens are a sentence, unless they are the formulas of a sequent with this `antecedent`.
    """
    glued = derivation.rule == "glue"
    pieces = derivation.premises if glued else (derivation,)
    if glued and not any(derivation.index == i and derivation.type is piece.type for i, piece in enumerate(pieces)):
        raise ProofError("glue must have the type of the piece that it names")
    types: list[Type | None] = [None] * length
    start = 0
    for piece in pieces:
        words = ccg.check_derivation(piece) if calculus == "ccg" else check_proof(piece, logic, antecedent)
        if not words or min(words) < start or max(words) >= length:
            raise ProofError("a word is not in the sentence, or the pieces are not in order")
        start = max(words) + 1
        for index, type_ in words.items():
            types[index] = type_
    meaning = ccg.meaning if calculus == "ccg" else term_of
    term = normalise(glued_term(derivation, meaning) if glued else meaning(derivation))
    return Reading(score, derivation.type, types, term, slot_dependencies(term, types), derivation)


def check_record(record: Record) -> None:
    """Raise `ProofError` unless every reading is a valid proof and all that the record says of it is true."""
    if record.status in ("proved", "glued") and not record.readings:
        raise ProofError(f"the status is {record.status}, but there is no reading")
    if record.status not in ("proved", "glued") and record.readings:
        raise ProofError(f"the status is {record.status}, but there is a reading")
    _check_offsets(record)
    if record.graph and _has_cycle(record.graph.heads):
        raise ProofError("the heads of the graph form a cycle")
    try:
        for reading in record.readings:
            check_typed(record.tokens, reading.types)
            _check_reading(reading, record, _checked_antecedent(reading, record))
    except RecursionError:
        raise LimitError("the proof is nested too deeply") from None


def _check_offsets(record: Record) -> None:
    """Tokens follow each other in the text, but the words of one written token share its place."""
    before = 0, 0
    for index, token in enumerate(record.tokens):
        place, written = (token.start, token.end), token.surface or token.form
        if record.text[token.start : token.end] != written or token.end - token.start != len(written):
            raise ProofError(f"token {index} is not the text at its offsets")
        if token.start < before[1] and not (token.surface and place == before):
            raise ProofError(f"token {index} is out of order")
        before = place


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
        if type_ is None and is_word(tokens[index].form):
            raise ProofError(f"word {index} has no type, and is not punctuation")


def _checked_antecedent(reading: Reading, record: Record) -> Group | None:
    """Make sure that a reading is about the record's text. If that is a sequent, give its antecedent."""
    spans = [(token.start, token.end) for token in record.tokens]
    if {token.tag for token in record.tokens} == {FORMULA}:
        sequent = read_sequent(record.text)
        proved, stated = [*filter(None, reading.types), reading.goal], [*sequent.formulas, sequent.goal]
        if spans != sequent.spans or len(proved) != len(stated) or not is_instance(proved, stated):
            raise ProofError("the reading proves another sequent than the record's")
        return sequent.antecedent
    for (_, start), (end, _) in pairwise([(0, 0), *spans, (len(record.text), 0)]):
        if _LETTER.search(skipped := record.text[start:end]):
            raise ProofError(f"no token holds the text {skipped.strip()[:40]!r}")
    return None


def _check_reading(reading: Reading, record: Record, antecedent: Group | None) -> None:
    calculus, derivation = record.calculus, reading.derivation
    for type_ in filter(None, [*reading.types, reading.goal]):
        if not belongs_to(type_, calculus):
            raise ProofError(f"{type_} is not a type of the calculus {calculus}")
    if calculus == "linear":
        if derivation:
            raise ProofError("a linear reading has no derivation: its term is the proof")
        modifiers = record.modifiers or MODIFIERS
        true = linear_reading(reading.term, reading.types, reading.goal, record.tokens, modifiers=modifiers)
    elif derivation is None:
        raise ProofError(f"a {calculus} reading needs a derivation")
    elif derivation.rule == "glue" and record.status != "glued":
        raise ProofError("the rule glue is legal only under the status glued")
    else:
        logic = find_logic(record.logic or "NL")
        true = derived_reading(derivation, len(record.tokens), calculus, logic, antecedent=antecedent)
        for what in ("goal", "types", "term"):
            if getattr(reading, what) != getattr(true, what):
                raise ProofError(f"the derivation does not give the reading's {what}")
    if sorted(reading.dependencies) != sorted(true.dependencies):
        raise ProofError("the dependencies are not those of the proof")
