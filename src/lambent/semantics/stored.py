"""Checking a stored meaning: it is a formula, and the very one that its structure stands for, if it has one.

>>> check_meaning("dog(fido", None, 2)
Traceback (most recent call last):
lambent.logic.errors.ProofError: the meaning is no formula: expected ',' or ')'
"""

from collections.abc import Iterable

from lambent.logic.errors import LambentError, LimitError, ProofError
from lambent.record import Record
from lambent.semantics.drs import Complex, Drs, boxes, read_drs
from lambent.semantics.first_order import formula_text
from lambent.semantics.notation import VARIABLE, read_formula

# The numbers of boxes and of arguments; a disjunction may have more boxes.
_SHAPES = {"not": (1, 0), "or": (2, 0), "if": (2, 0), "iff": (2, 0), "content": (1, 1)}
_SHAPES |= dict.fromkeys(("every", "most", "few"), (2, 1)) | dict.fromkeys(("at_most", "fewer_than", "exactly"), (2, 2))
_PARALLEL = ("or", "iff")  # whose second box does not see the referents of the first


def check_meanings(record: Record) -> None:
    """`ProofError` unless the meanings of a record, and its list of guessed words, can be what they say."""
    length = sum(len(sentence.tokens) for sentence in record.sentences or [record])
    _check_tokens(record.guessed or (), length)
    try:
        check_meaning(record.meaning or None, record.drs or None, length)
        for reading in record.readings:
            check_meaning(reading.meaning, reading.drs, length)
            for formula in reading.scopes:
                check_meaning(formula, None, length)
    except RecursionError:
        raise LimitError("the meaning is nested too deeply") from None


def check_meaning(formula: str | None, data: object, length: int) -> None:
    if data is None:
        try:
            if formula is not None:
                read_formula(formula, strict=False)
        except LambentError as error:
            raise ProofError(f"the meaning is no formula: {error.cause}") from None
        return
    try:
        drs = read_drs(data)
    except LambentError as error:
        raise ProofError(error.cause) from None
    names = [referent.name for box in boxes(drs) for referent in box.referents]
    if len(set(names)) < len(names) or not all(map(VARIABLE.fullmatch, names)):
        raise ProofError("the referents of the drs are not different variables")
    _check_box(drs, set(), length)
    if formula != formula_text(drs):
        raise ProofError("the meaning is not the formula of the drs")


def _check_box(drs: Drs, accessible: set[str], length: int, following: Iterable[Drs] = ()) -> None:
    """`following` are the boxes that see this one's referents."""
    own = {referent.name for referent in drs.referents}
    accessible |= own
    _check_tokens((token for part in (*drs.referents, *drs.conditions) for token in part.tokens), length)
    for condition in drs.conditions:
        arguments = condition.arguments
        if isinstance(condition, Complex):
            _check_complex(condition, accessible, length)
            arguments = arguments if condition.operator == "content" else ()
        elif not condition.predicate or (condition.predicate == "=" and len(arguments) != 2):
            raise ProofError("a condition of the drs lacks its predicate or an argument")
        for name in (*arguments, getattr(condition, "state", "")):
            if isinstance(name, str) and VARIABLE.fullmatch(name) and name not in accessible:
                raise ProofError(f"the referent {name} is used where it is not accessible")
    for box in following:
        _check_box(box, accessible, length)
    accessible -= own


def _check_complex(condition: Complex, accessible: set[str], length: int) -> None:
    operator, inner = condition.operator, condition.boxes
    if (min(len(inner), 2) if operator == "or" else len(inner), len(condition.arguments)) != _SHAPES[operator]:
        raise ProofError(f"the operator {operator} of the drs has the wrong number of boxes or arguments")
    quantified = condition.arguments[:1] if operator != "content" else ()
    if not {referent.name for referent in inner[0].referents}.issuperset(quantified):
        raise ProofError(f"the quantifier {operator} of the drs does not declare its referent")
    for box in inner if operator in _PARALLEL else inner[:1]:
        _check_box(box, accessible, length, () if operator in _PARALLEL else inner[1:])


def _check_tokens(tokens: Iterable[int], length: int) -> None:
    if not all(0 <= token < length for token in tokens):
        raise ProofError("a meaning names a token that is not there")
