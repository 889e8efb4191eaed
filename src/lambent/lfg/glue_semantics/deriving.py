"""The meanings of an f-structure: the prover finds each way to use all its constructors, and `certify` checks it.

>>> clause = FStructure()
>>> clause.attributes["GLUE"] = FStructure(members=[FStructure({"MEANING": "rain", "RESOURCE": clause, "TYPE": "t"})])
>>> [reading.meaning for reading in derive_meanings(clause, 1000).readings]
['rain']
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from operator import attrgetter

from lambent.calculi import LINEAR
from lambent.certify import Claim, TypedTerm, certify
from lambent.grammars import prove
from lambent.lfg.fstructures import FStructure
from lambent.lfg.glue_semantics.constructors import Constructor, Constructors
from lambent.lfg.glue_semantics.meaning_sides import read_meaning
from lambent.logic.errors import LambentError
from lambent.logic.types import Arrow, Atom, Type
from lambent.record import Record, Token
from lambent.semantics.formulas import Abstract, Apply, Bound, Formula, constants, meaning_of
from lambent.semantics.notation import show_formula


def derive_meanings(root: FStructure, budget: int) -> Record | None:
    """The record whose tokens are the constructors and whose readings are their meanings; None if there are none."""
    record = Record(id="glue", text="", calculus=LINEAR.name, status="failed")
    try:
        constructors = Constructors(root)
        if not constructors.all:
            return None
        formulas = [read_meaning(constructor.meaning) for constructor in constructors.all]
        _name_premises(record, formulas)
        expanded = [
            Apply(_expansion(own.type), formula) for own, formula in zip(constructors.all, formulas, strict=True)
        ]
        premises = ", ".join(LINEAR.show_type(constructor.type) for constructor in constructors.all)
        for goal in _goals(constructors.all, constructors.goal):
            if (proved := prove(f"{premises} => {LINEAR.show_type(goal)}", budget=budget)).readings:
                break
        certify(record, _claims(proved, expanded), LINEAR, identity=attrgetter("meaning"))
    except LambentError as error:
        record.reason = error.cause
        return record
    record.reason = proved.reason
    record.status = record.status if record.readings else proved.status
    return record


def _name_premises(record: Record, formulas: Sequence[Formula]) -> None:
    """A premise is called by the first word in its meaning."""
    words = ([own.name.strip("_") for own in constants(formula) if own.name[-1].isalnum()] for formula in formulas)
    names = [own[0] if own else "glue" for own in words]
    starts = accumulate((len(name) + 1 for name in names), initial=0)
    record.text = " ".join(names)
    record.tokens = [Token(name, start, start + len(name)) for name, start in zip(names, starts, strict=False)]


def _goals(constructors: Sequence[Constructor], label: Type) -> list[Type]:
    """A clause has the type `t`. A phrase has the type that its premises leave over, or quantifies over that."""
    counts: Counter[str] = Counter()
    pending = [(constructor.type, 1) for constructor in constructors]
    for type_, sign in pending:
        if isinstance(type_, Arrow):
            pending += (type_.argument, -sign), (type_.result, sign)
        elif isinstance(type_, Atom):
            counts[type_.name] += sign
    left_over = [name for name, count in counts.items() if count]
    if len(left_over) != 1 or counts[left_over[0]] != 1 or left_over == ["t"]:
        return [Atom("t", (label,))]
    own, scope = Atom(left_over[0], (label,)), Atom("t", (Atom("scope"),))
    return [own, Arrow(Arrow(own, scope), scope)]


def _expansion(type_: Type) -> Formula:
    """The η-expansion at a type, so that a formula shows every predicate with all its arguments."""
    if not isinstance(type_, Arrow):
        return Abstract(Bound(0))
    return Abstract(
        Abstract(Apply(_expansion(type_.result), Apply(Bound(1), Apply(_expansion(type_.argument), Bound(0)))))
    )


def _claims(proved: Record, formulas: Sequence[Formula]) -> Iterator[Claim]:
    for reading in proved.readings:
        proof = TypedTerm(reading.term, reading.types, reading.goal)
        yield Claim(proof, meaning=show_formula(meaning_of(reading.term, formulas)))
