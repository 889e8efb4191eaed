"""Checking a stored record: its proofs go through the kernel again, and all that it says of them must be true.

>>> from lambent.record import Token
>>> check_record(Record(id="1", text="Ada", calculus="linear", status="empty", tokens=[Token("Ada", 0, 3)]))
Traceback (most recent call last):
lambent.logic.errors.ProofError: the status is empty, but there is a word
"""

from msgspec.structs import replace

from lambent.calculi import calculus_of
from lambent.certify import certify_discourse, checked_reading, claim_of, is_glued
from lambent.checking.graphs import check_graph
from lambent.checking.tokens import FILLERS, check_covered, check_offsets
from lambent.logic.errors import LimitError, ProofError
from lambent.logic.structures import Group
from lambent.logic.unification import is_instance
from lambent.prover.sequents import read_sequent
from lambent.record import FORMULA, Reading, Record, is_word


def check_record(record: Record) -> None:
    """Raise `ProofError` unless every reading is a valid proof and all that the record says of it is true."""
    if record.guessed or any(own.meaning or own.drs for own in _bearers(record)):
        from lambent.semantics.stored import check_meanings  # late, because most banks have no meanings

        check_meanings(record)
    if record.sentences:
        return _check_discourse(record, record.sentences)
    _check_status(record)
    check_offsets(record)
    try:
        for reading in record.readings:
            _check_reading(reading, record, _checked_antecedent(reading, record))
    except RecursionError:
        raise LimitError("the proof is nested too deeply") from None
    if record.graph:
        check_graph(record.graph, record)


def _bearers(record: Record) -> list[Record | Reading]:
    return [record, *record.readings]


def _check_status(record: Record) -> None:
    if (record.status in ("proved", "glued")) != bool(record.readings):
        raise ProofError(f"the status is {record.status}, but there is {'a' if record.readings else 'no'} reading")
    if record.status == "empty" and (record.tokens or is_word(record.text.translate(FILLERS))):
        raise ProofError("the status is empty, but there is a word")
    if record.status == "proved" and any(map(is_glued, record.readings)):
        raise ProofError("the rule glue is legal only under the status glued")


def _check_discourse(record: Record, sentences: list[Record]) -> None:
    if record.tokens or record.readings or any(sentence.sentences for sentence in sentences):
        raise ProofError("a discourse has sentences, and no tokens or readings of its own")
    if _letters(record.text) != "".join(_letters(sentence.text) for sentence in sentences):
        raise ProofError("the sentences are not those of the text")
    if certify_discourse(replace(record), sentences).status != record.status:
        raise ProofError(f"the status is {record.status}, but the sentences do not give that")
    for sentence in sentences:
        check_record(sentence)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.translate(FILLERS)))


def _checked_antecedent(reading: Reading, record: Record) -> Group | None:
    """Make sure that a reading is about the record's text. If that is a sequent, give its antecedent."""
    if not record.tokens or any(token.tag != FORMULA for token in record.tokens):
        check_covered(record)
        return None
    sequent, spans = read_sequent(record.text), [(token.start, token.end) for token in record.tokens]
    proved, stated = [*filter(None, reading.types), reading.goal], [*sequent.formulas, sequent.goal]
    if spans != sequent.spans or len(proved) != len(stated) or not is_instance(proved, stated):
        raise ProofError("the reading proves another sequent than the record's")
    return sequent.antecedent


def _check_reading(reading: Reading, record: Record, antecedent: Group | None) -> None:
    calculus = calculus_of(record)
    for type_ in filter(None, [*reading.types, reading.goal]):
        if not calculus.has_type(type_):
            raise ProofError(f"{type_} is not a type of the calculus {calculus.name}")
    true = checked_reading(claim_of(reading), record.tokens, calculus, antecedent)
    for what in ("goal", "types", "term"):
        if getattr(reading, what) != getattr(true, what):
            raise ProofError(f"the derivation does not give the reading's {what}")
    if sorted(reading.dependencies) != sorted(true.dependencies):
        raise ProofError("the dependencies are not those of the proof")
    if reading.confidence is not None and not 0 <= reading.confidence <= 1:
        raise ProofError("the confidence is not a probability")
