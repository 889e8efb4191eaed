"""The only way to a reading, and to the status `proved` or `glued`: through the checker.

>>> from lambent.calculi import LINEAR
>>> from lambent.logic.terms import Word
>>> from lambent.logic.types import Atom
>>> record = Record(id="1", text="Ada", calculus="linear", status="empty", tokens=[Token("Ada", 0, 3)])
>>> certify(record, [Claim(TypedTerm(Word(0), [Atom("np")], Atom("s")))], LINEAR).reason
's is wanted, but np is given'
>>> certify(record, [Claim(TypedTerm(Word(0), [Atom("np")], Atom("np")))], LINEAR).status
'proved'
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple, Protocol

from lambent.logic.checker import check_term
from lambent.logic.errors import ProofError
from lambent.logic.proofs import Proof, glued_term
from lambent.logic.reduction import normalise
from lambent.logic.structures import Group
from lambent.logic.terms import Term
from lambent.logic.types import Type
from lambent.record import Dependency, Reading, Record, Token, is_word


class TypedTerm(NamedTuple):
    """A linear proof: a term, the types of its words, and its own."""

    term: Term
    types: list[Type | None]
    goal: Type


class Claim(NamedTuple):
    """A proof that an engine hands over. `caveat` says what was imposed or dropped to get it."""

    proof: Proof | TypedTerm
    score: float = 0.0
    caveat: str | None = None
    meaning: str | None = None


class Checker(Hashable, Protocol):
    """What the kernel needs of a calculus; see `lambent.calculi`."""

    def check(self, piece: Proof, antecedent: Group | None = None) -> Mapping[int, Type | None]: ...
    def term(self, piece: Proof) -> Term: ...
    def dependencies(self, proved: TypedTerm, tokens: Sequence[Token]) -> list[Dependency]: ...
    def sign(self, record: Record) -> None: ...
    @property
    def directional(self) -> bool: ...


def certify(
    record: Record,
    claims: Iterable[Claim],
    calculus: Checker,
    limit: int | None = None,
    identity: Callable[[Reading], Hashable] = attrgetter("term"),
    antecedent: Group | None = None,
) -> Record:
    """Add the readings of the claims that hold, each `identity` once, until the record has `limit` of them.

    The first reading decides the status. Without one it is `failed`, and the engine may give its own reason.
    """
    calculus.sign(record)
    if not record.readings:
        record.status, record.reason = "failed", None
    known = set(map(identity, record.readings))
    for claim in claims:
        try:
            reading = checked_reading(claim, record.tokens, calculus, antecedent)
        except ProofError as error:
            record.rejected = (record.rejected or 0) + 1
            record.reason = record.reason if record.readings else error.cause
            continue
        caveat = claim.caveat or ("the pieces are glued" if is_glued(reading) else None)
        if not record.readings:
            record.status, record.reason = "glued" if caveat else "proved", caveat
        elif (caveat and record.status == "proved") or identity(reading) in known:
            continue
        record.readings.append(reading)
        if len(record.readings) == limit:
            break
        known.add(identity(reading))
    return record


def certify_discourse(record: Record, sentences: list[Record]) -> Record:
    """Make a record that of a discourse, which is `proved` only if each of its sentences is."""
    record.sentences = sentences
    if short := [sentence for sentence in sentences if sentence.status != "proved"]:
        record.status = "glued" if any(sentence.readings for sentence in sentences) else short[0].status
        record.reason = f"sentence {short[0].id} is {short[0].status}: {short[0].reason}"
    else:
        record.status = "proved" if sentences else "empty"
    return record


def checked_reading(
    claim: Claim, tokens: Sequence[Token], calculus: Checker, antecedent: Group | None = None
) -> Reading:
    """The reading of a proof that uses every word; `ProofError` for any other.

    The tokens are a sentence, unless they are the formulas of a sequent with this `antecedent`.
    """
    if isinstance(claim.proof, Proof):
        derivation, proved = claim.proof, _derived(claim.proof, len(tokens), calculus, antecedent)
    elif calculus.directional:
        raise ProofError("where the order of words counts, a reading needs a derivation")
    else:
        derivation, proved = None, claim.proof
        check_term(*proved)
    term, types, goal = proved
    if len(types) != len(tokens):
        raise ProofError(f"there are {len(types)} types for {len(tokens)} tokens")
    for index, type_ in enumerate(types):
        if type_ is None and is_word(tokens[index].form):
            raise ProofError(f"word {index} has no type, and is not punctuation")
    dependencies = calculus.dependencies(proved, tokens)
    return Reading(claim.score, goal, list(types), term, dependencies, derivation, meaning=claim.meaning)


def claim_of(reading: Reading) -> Claim:
    """What a reading claims."""
    proof = reading.derivation or TypedTerm(reading.term, reading.types, reading.goal)
    return Claim(proof, reading.score, meaning=reading.meaning)


def is_glued(reading: Reading) -> bool:
    return reading.derivation is not None and reading.derivation.rule == "glue"


@lru_cache(maxsize=512)  # a written grammar proves many sentences by one derivation
def _derived(derivation: Proof, length: int, calculus: Checker, antecedent: Group | None) -> TypedTerm:
    glued = derivation.rule == "glue"
    pieces = derivation.premises if glued else (derivation,)
    if glued and not any(derivation.index == i and derivation.type is piece.type for i, piece in enumerate(pieces)):
        raise ProofError("glue must have the type of the piece that it names")
    types: list[Type | None] = [None] * length
    start = 0
    for piece in pieces:
        words = calculus.check(piece, antecedent)
        if (glued and not words) or min(words, default=start) < start or max(words, default=0) >= length:
            raise ProofError("a word is not in the sentence, or the pieces are not in order")
        start = max(words, default=0) + 1
        for index, type_ in words.items():
            types[index] = type_
    term = glued_term(derivation, calculus.term) if glued else calculus.term(derivation)
    return TypedTerm(normalise(term), types, derivation.type)
