r"""A bank is a sample whose proofs are known: the learner keeps the steps of each proof, and forgets its types.

>>> from lambent.grammars import read_grammar
>>> from lambent.logic.proofs import steps
>>> record = read_grammar("Ada : np\nsings : np\\s")("Ada sings .")
>>> example = example_of(record, 1, LAMBEK)
>>> example.words, [step.type for step in steps(example.pattern.proof)]
(('Ada', 'sings'), [s, ?a, ?a\s])
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from msgspec.structs import replace

from lambent.bank import decode_record
from lambent.calculi import LAMBEK, LINEAR, Calculus, calculus_of
from lambent.certify import Claim, checked_reading
from lambent.learning.lexicons import variable_names
from lambent.learning.samples import (
    UNKNOWN,
    Example,
    Pattern,
    as_given,
    read_example,
    renamed,
    sample_word,
    show_example,
)
from lambent.logic import types
from lambent.logic.errors import LambentError, ProofError
from lambent.logic.proofs import Proof, eliminate, hypothesis, introduce, proof_of, word
from lambent.logic.reduction import normalise
from lambent.logic.terms import App, Lam, Rule, Term, Var, Word, map_parts
from lambent.logic.types import Arrow, Atom, Box, Diamond, Product, Type, Variable
from lambent.logic.unification import Bindings, instantiate, unify
from lambent.record import Reading, Record


def own_calculus(lines: Iterable[str]) -> Calculus:
    """That of the first record with a proof. CCG has no hypotheses to type, so only its terms count: as linear."""
    for line in lines:
        with suppress(LambentError):
            if (record := decode_record(line)).readings:
                return calculus if (calculus := calculus_of(record)).modal else LINEAR
    return LAMBEK


def example_of(record: Record, line: int, calculus: Calculus) -> Example:
    """The first reading of a record: with its own proof if that holds in the calculus, and else with just its term."""
    if record.status != "proved" or not record.readings:
        raise LambentError(f"the record is {record.status}, not proved")
    reading = record.readings[0]
    typed = [position for position, type_ in enumerate(reading.types) if type_]
    if not (proof := _own_proof(record, reading, calculus)):
        return read_example(show_example(reading.term, record.words, reading.goal), line)
    numbers = {position: number for number, position in enumerate(typed)}
    words = tuple(sample_word(record.words[position]) for position in typed)
    goal = as_given(reading.goal if calculus.has_type(reading.goal) else _undirected(reading.goal))
    proof = _Forgetting(numbers).principal(proof, goal)
    term = renamed(normalise(calculus.term(proof)), range(len(typed)))
    return Example(words, words, Pattern(term, tuple((number,) for number in numbers.values()), (), goal, proof), line)


def _own_proof(record: Record, reading: Reading, calculus: Calculus) -> Proof | None:
    own = calculus_of(record)
    if not calculus.directional:
        return _skeleton(normalise(_without_rules(reading.term))) if own.directional else _linear_proof(reading)
    with suppress(ProofError):
        if own.modal and reading.derivation:
            return checked_reading(Claim(reading.derivation), record.tokens, calculus).derivation
    return None


def _linear_proof(reading: Reading) -> Proof:
    return proof_of(reading.term, reading.types, reading.goal)


def _without_rules(term: Term) -> Term:
    return _without_rules(term.body) if isinstance(term, Rule) else map_parts(_without_rules, term)


def _undirected(type_: Type) -> Type:
    if isinstance(type_, Arrow):
        return Arrow(_undirected(type_.argument), _undirected(type_.result))
    return Atom("_".join([type_.name, *map(str, type_.features)])) if isinstance(type_, Atom) else type_


def _skeleton(term: Term) -> Proof:
    """The steps of the linear proof of a term."""
    arrow = Arrow(UNKNOWN, UNKNOWN)
    match term:
        case Word(index):
            return word(index, UNKNOWN)
        case Var(index):
            return hypothesis(index, UNKNOWN)
        case App(function, argument):
            return eliminate(replace(_skeleton(function), type=arrow), _skeleton(argument))
        case Lam(index, _, body):
            return introduce(arrow, index, _skeleton(body))
    raise LambentError("a linear term has only application and abstraction")


class _Forgetting:
    """Gives each step a new variable for its type, and unifies what the rules ask to be equal."""

    def __init__(self, numbers: Mapping[int, int]) -> None:
        self.numbers = numbers
        self.fresh: Iterator[Type] = map(Variable, variable_names())
        self.assumed: dict[int, Type] = {}
        self.bindings: Bindings = {}

    def principal(self, proof: Proof, goal: Type) -> Proof:
        """The most general proof of `goal` with the same steps."""
        general = self.step(proof)
        self.equate(general.type, goal)
        return self.filled(general)

    def filled(self, step: Proof) -> Proof:
        return replace(
            step, type=instantiate(step.type, self.bindings), premises=tuple(map(self.filled, step.premises))
        )

    def equate(self, one: Type, other: Type) -> None:
        if (bindings := unify(one, other, self.bindings)) is None:
            raise ProofError("the proof is ill-typed")
        self.bindings = bindings

    def step(self, old: Proof) -> Proof:
        premises, type_ = tuple(map(self.step, old.premises)), next(self.fresh)
        if old.rule == "word":
            return word(self.numbers[old.index or 0], type_)
        if old.rule == "var":
            if self.assumed.setdefault(old.index or 0, type_) is not type_:
                raise ProofError("the term is not linear")
            return replace(old, type=type_)
        given = [premise.type for premise in premises]
        bound = [self.assumed.pop(index, UNKNOWN) for index in old.binds]
        functor = old.rule == "\\E"
        match old.rule[-1], old.premises[functor].type, old.type:
            case "E", Arrow(_, _, label, direction), _:
                self.equate(given[functor], Arrow(given[not functor], type_, label, direction))
            case "E", Box(mode=mode), _:
                self.equate(given[0], Box(type_, mode))
            case "E", Diamond() | Product() as packed, _:
                self.equate(given[0], _over(packed, bound))
                type_ = given[1]
            case "I", _, made:
                type_ = _over(made, [*bound, *given])
            case _ if old.rule == "rule":
                self.equate(given[0], old.premises[0].type)
                type_ = old.type
            case _:
                type_ = given[0]
        return replace(old, type=type_, premises=premises)


def _over(type_: Type, new: list[Type]) -> Type:
    """The connective of a type over other parts."""
    others = iter(new)
    return types.map_parts(lambda _: next(others), type_)
