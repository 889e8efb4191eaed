"""A situation is the few facts of a model that make some statements true, when all else is false.

>>> from lambent.inference.smt import Oracle
>>> from lambent.inference.statements import either, negated
>>> cat, dog = Relation("cat", ("x1",)), Relation("dog", ("x1",))
>>> statements = [either([cat, dog]), negated(cat)]
>>> situation_of(statements, Oracle(10_000).ask(statements).model)
['dog(x1)']
"""

from collections.abc import Iterator, Sequence

from lambent.inference.smt import Interpretation
from lambent.inference.statements import (
    COMPARISONS,
    Junction,
    Quantified,
    Relation,
    Statement,
    both,
    for_all,
    free_names,
    implies,
    names_in,
    negated,
    relations,
    renamed,
    show_statement,
)
from lambent.logic.errors import LimitError

MAX_STEPS = 20_000
Values = dict[str, int]


def sensible(statements: Sequence[Statement], count: int) -> Statement:
    """That nothing is related to itself, and unrelated words name different things. Axioms follow `count` texts."""
    said = [one for statement in statements[:count] for one in relations(statement)]
    links = dict.fromkeys(one.name for one in said if len(one.operands) == 2 and one.name not in COMPARISONS)
    kinds = dict.fromkeys(one.name for one in said if one.name.endswith(("/n", "/v")) and len(one.operands) == 1)
    related = {one.name for statement in statements[count:] for one in relations(statement)}
    is_equated = any(one.name == "=" and not isinstance(one.operands[0], tuple) for one in said)
    apart = [name for name in kinds if name not in related and not (is_equated and name.endswith("/n"))]
    rules: list[Statement] = [Relation(name, ("x", "x"), positive=False) for name in links]
    for name in kinds:
        number = apart.index(name) + 1 if name in apart else 0
        rules.append(implies(Relation(name, ("x",)), Relation("=", (("Kind", "x"), number))))
    roles = [Relation("Subject", ("e", "x")), Relation("Object", ("e", "x"))]
    return both([*(for_all("x", rule) for rule in rules), for_all("ex", negated(both(roles)))])


def outright(statements: Sequence[Statement]) -> list[str] | None:
    """The facts of satisfiable statements that leave no choice, and so need no model. None for other statements."""
    pending, facts = list(statements)[::-1], []
    same: dict[str, str] = {}
    while pending:
        match statement := pending.pop():
            case Junction(True, parts):
                pending += parts[::-1]
            case Quantified(False, _, body):
                pending.append(body)
            case Relation("=", (str(one), str(other)), True):
                one, other = sorted((same.get(one, one), same.get(other, other)), key=_is_numbered)
                same = {name: one if value == other else value for name, value in same.items()} | {other: one}
            case Relation(_, _, True):
                facts.append(statement)
            case _ if _affirms(statement):
                return None
    return list(dict.fromkeys(show_statement(renamed(fact, same)) for fact in facts))


def _is_numbered(name: str) -> tuple[bool, str]:
    """Sorts names before variables."""
    return name[1:].isdigit(), name


def situation_of(statements: Sequence[Statement], model: Interpretation) -> list[str] | None:
    """The facts, or None if it takes too long to single them out."""
    witness = _Witness(model, statements)
    try:
        return list(dict.fromkeys(fact for one in statements for fact in witness.facts(one, witness.constants)))
    except LimitError:
        return None


class _Witness:
    def __init__(self, model: Interpretation, statements: Sequence[Statement]) -> None:
        names = sorted(set().union(*map(free_names, statements)), key=_is_numbered)
        self.model, self.steps, self.constants = model, 0, {name: model.thing(name) for name in names}
        self.names = {thing: name for name, thing in reversed(self.constants.items())}
        self.known: dict[tuple[object, ...], bool] = {}

    def truth(self, statement: Statement, values: Values) -> bool | None:
        """None as long as that depends on a variable without a value."""
        self.steps += 1
        if self.steps > MAX_STEPS:
            raise LimitError("the situation is too large")
        match statement:
            case Relation():
                if None in (things := [values.get(name) for name in names_in(statement)]):
                    return None
                if (key := (statement, *things)) not in self.known:
                    self.known[key] = self.model.holds(statement, values) == statement.positive
                return self.known[key]
            case Junction(conjunctive, parts):
                settled = True
                for part in parts:
                    if (truth := self.truth(part, values)) == (not conjunctive):
                        return truth
                    settled &= truth is not None
                return conjunctive if settled else None
            case Quantified(universal):
                if not free_names(statement) <= values.keys():
                    return None
                return universal == (
                    next(self.instances(statement, statement.body, not universal, values), None) is None
                )

    def instances(self, statement: Quantified, test: Statement, wanted: bool, values: Values) -> Iterator[Values]:
        """The values of a quantifier's variables for which a test comes out as wanted."""

        def extended(values: Values, variables: Sequence[str]) -> Iterator[Values]:
            if self.truth(test, values) == (not wanted):
                return
            if not variables:
                yield values
                return
            for thing in range(len(self.model.things)):
                yield from extended({**values, variables[0]: thing}, variables[1:])

        outer = {name: thing for name, thing in values.items() if name not in statement.variables}
        return extended(outer, statement.variables)

    def facts(self, statement: Statement, values: Values) -> Iterator[str]:
        """What makes a true statement true."""
        match statement:
            case Relation(name, operands, True) if name not in COMPARISONS or not isinstance(operands[1], str):
                names = {one: self.names.setdefault(values[one], f"y{len(self.names)}") for one in names_in(statement)}
                yield show_statement(renamed(statement, names))
            case Junction(True, parts):
                for part in parts:
                    yield from self.facts(part, values)
            case Junction(False, parts) if _affirms(statement):
                true = (part for part in sorted(parts, key=_affirms) if self.truth(part, values))
                yield from self.facts(next(true, Junction(True, ())), values)
            case Quantified(False, _, body):
                found = next(self.instances(statement, body, True, values), None)
                yield from self.facts(body, found) if found else ()
            case Quantified(True, _, body) if _affirms(body):
                parts = body.parts if type(body) is Junction and not body.conjunctive else ()
                excuses = Junction(False, tuple(part for part in parts if not _affirms(part)))
                for found in self.instances(statement, excuses, False, values):
                    yield from self.facts(body, found)


def _affirms(statement: Statement) -> bool:
    return any(relation.positive for relation in relations(statement))
