"""A statement is a first-order formula in negation normal form, as the prover gets it.

>>> dog, barks = Relation("dog", ("x",)), Relation("bark", ("x",))
>>> print(show_statement(negated(exists(["x"], both([dog, barks])))))
-exists x.(dog(x) & bark(x))
>>> print(show_statement(exists(["x"], both([Relation("=", ("x", "fido")), dog]))))
dog(fido)
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

Quantity = tuple[str, str]  # a function from things to numbers, and its argument
Operand = str | int | float | Quantity
COMPARISONS = ("=", "<", "<=")
ACTUAL = ""


class Relation(NamedTuple):
    """An atomic formula or its negation. The name of a word's predicate ends in `/` and its part of speech.

    A comparison of quantities may have a third operand, which is added to the first.
    What a word says holds in a `world`: the actual one, or the content of a belief, a wish or a modal.
    """

    name: str
    operands: tuple[Operand, ...]
    positive: bool = True
    world: str = ACTUAL


class Junction(NamedTuple):
    conjunctive: bool
    parts: tuple["Statement", ...]


class Quantified(NamedTuple):
    universal: bool
    variables: tuple[str, ...]
    body: "Statement"


Statement = Relation | Junction | Quantified
TRUE, FALSE = Junction(True, ()), Junction(False, ())


def joined(conjunctive: bool, statements: Iterable[Statement]) -> Statement:
    """A conjunction or a disjunction, flat and without repeats."""
    parts: dict[Statement, None] = {}
    for statement in statements:
        if type(statement) is not Junction:
            parts[statement] = None
        elif statement.conjunctive == conjunctive:
            parts.update(dict.fromkeys(statement.parts))
        elif statement.parts:
            parts[statement] = None
        else:
            return statement
    return next(iter(parts)) if len(parts) == 1 else Junction(conjunctive, tuple(parts))


def both(statements: Iterable[Statement]) -> Statement:
    return joined(True, statements)


def either(statements: Iterable[Statement]) -> Statement:
    return joined(False, statements)


def implies(antecedent: Statement, consequent: Statement) -> Statement:
    return either([negated(antecedent), consequent])


def negated(statement: Statement) -> Statement:
    match statement:
        case Relation(name, operands, positive, world):
            return Relation(name, operands, not positive, world)
        case Junction(conjunctive, parts):
            return Junction(not conjunctive, tuple(map(negated, parts)))
        case Quantified(universal, variables, body):
            return Quantified(not universal, variables, negated(body))


def parts_of(statement: Statement, conjunctive: bool) -> tuple[Statement, ...]:
    """The conjuncts or the disjuncts of a statement."""
    return statement.parts if type(statement) is Junction and statement.conjunctive == conjunctive else (statement,)


def exists(variables: Iterable[str], body: Statement) -> Statement:
    return _bound(False, list(variables), body)


def for_all(variables: Iterable[str], body: Statement) -> Statement:
    return _bound(True, list(variables), body)


def _bound(universal: bool, variables: list[str], body: Statement) -> Statement:
    """A variable that is said to equal something gives way to it, so that the prover need not guess its value."""
    parts = parts_of(body, not universal)
    for part in parts:
        if type(part) is Relation and part.name == "=" and part.positive != universal:
            for one, other in (part.operands, part.operands[::-1]):
                if one in variables and isinstance(other, str):
                    rest = joined(not universal, (kept for kept in parts if kept is not part))
                    left = [name for name in variables if name != one or one == other]
                    return _bound(universal, left, renamed(rest, {str(one): other}))
    free = free_names(body) if variables else set()
    used = tuple(name for name in variables if name in free)
    if type(body) is Quantified and body.universal == universal:
        used, body = used + body.variables, body.body
    return Quantified(universal, used, body) if used else body


def names_in(relation: Relation) -> list[str]:
    names = [operand[1] if isinstance(operand, tuple) else operand for operand in relation.operands]
    return [name for name in (*names, relation.world) if name and isinstance(name, str)]


def free_names(statement: Statement) -> set[str]:
    match statement:
        case Relation():
            return set(names_in(statement))
        case Junction(_, parts):
            return set().union(*map(free_names, parts))
        case Quantified(_, variables, body):
            return free_names(body).difference(variables)


def renamed(statement: Statement, names: Mapping[str, str]) -> Statement:
    """The statement with other free names. A bound name that is in the way gets a prime."""
    match statement:
        case Relation(name, operands, positive, world):
            changed = tuple(_renamed_operand(operand, names) for operand in operands)
            return Relation(name, changed, positive, names.get(world, world))
        case Junction(conjunctive, parts):
            return Junction(conjunctive, tuple(renamed(part, names) for part in parts))
        case Quantified(universal, variables, body):
            bound = {name: name + "'" * (name in names.values()) for name in variables}
            return Quantified(universal, tuple(bound.values()), renamed(body, {**names, **bound}))


def _renamed_operand(operand: Operand, names: Mapping[str, str]) -> Operand:
    if isinstance(operand, tuple):
        return operand[0], names.get(operand[1], operand[1])
    return names.get(operand, operand) if isinstance(operand, str) else operand


def relations(statement: Statement) -> Iterator[Relation]:
    pending = [statement]
    while pending:
        match pending.pop():
            case Relation() as relation:
                yield relation
            case Junction(_, parts):
                pending += reversed(parts)
            case Quantified(_, _, body):
                pending.append(body)


def word_of(name: str) -> str:
    """The lemma in the name of a predicate."""
    return name.rpartition("/")[0] or name


def show_statement(statement: Statement) -> str:
    """The statement for people. `smoke(e1)@p1` holds in the content `p1`."""
    match statement:
        case Relation():
            return _show_relation(statement)
        case Junction(conjunctive, ()):
            return str(conjunctive).lower()
        case Junction(True, parts):
            return f"({' & '.join(map(show_statement, parts))})"
        case Junction(_, parts):
            return _show_disjunction(parts)
        case Quantified(universal, variables, body):
            if universal and not any(relation.positive for relation in relations(body)):
                return "-" + show_statement(negated(statement))
            return f"{'all' if universal else 'exists'} {' '.join(variables)}.{show_statement(body)}"


def _show_disjunction(parts: tuple[Statement, ...]) -> str:
    guards = [part for part in parts if type(part) is Relation and not part.positive]
    rest = [part for part in parts if part not in guards]
    if guards and rest:
        return f"({show_statement(both(map(negated, guards)))} -> {show_statement(either(rest))})"
    return f"({' | '.join(map(show_statement, parts))})"


def _show_relation(relation: Relation) -> str:
    operands = [f"{one[0]}({one[1]})" if isinstance(one, tuple) else str(one) for one in relation.operands]
    if relation.name in COMPARISONS:
        sign = relation.name if relation.positive else {"=": "!=", "<": ">=", "<=": ">"}[relation.name]
        return f"({' + '.join(operands[::2])} {sign} {operands[1]})"
    atom = f"{'' if relation.positive else '-'}{word_of(relation.name)}({','.join(operands)})"
    return f"{atom}@{relation.world}" if relation.world else atom
