"""Relevance leaves out what cannot take part in a proof: a predicate that nothing can make true may be false.

>>> from lambent.inference.statements import implies, negated
>>> cat, dog, pet = (Relation(name, ("x",)) for name in ("cat", "dog", "pet"))
>>> kept, possible = relevant([cat, implies(dog, pet), negated(pet)])
>>> kept == [cat, TRUE, TRUE], possible
(True, {'cat'})
"""

from collections.abc import Sequence

from lambent.inference.statements import (
    COMPARISONS,
    TRUE,
    Junction,
    Quantified,
    Relation,
    Statement,
    joined,
    relations,
)


def relevant(statements: Sequence[Statement]) -> tuple[list[Statement], set[str]]:
    """Simpler statements that are satisfiable just if these are, and the predicates that they can make true."""
    possible: set[str] = set(COMPARISONS)
    kept: list[Statement] = [TRUE] * len(statements)
    denied = [{relation.name for relation in relations(one) if not relation.positive} for one in statements]
    waiting = list(range(len(statements)))
    while waiting:
        found: set[str] = set()
        for index in waiting:
            whole = denied[index] <= possible
            kept[index] = statements[index] if whole else _restricted(statements[index], possible)
            found.update(relation.name for relation in relations(kept[index]) if relation.positive)
        found -= possible
        possible |= found
        waiting = [index for index, names in enumerate(denied) if not names.isdisjoint(found)]
    return kept, possible.difference(COMPARISONS)


def _restricted(statement: Statement, possible: set[str]) -> Statement:
    match statement:
        case Relation(name, _, positive):
            return statement if positive or name in possible else TRUE
        case Junction(conjunctive, parts):
            return joined(conjunctive, (_restricted(part, possible) for part in parts))
        case Quantified(universal, variables, body):
            body = _restricted(body, possible)
            return TRUE if body == TRUE else Quantified(universal, variables, body)


def is_affirmative(statement: Statement) -> bool:
    """Whether it holds where every predicate is true of everything. Such statements never contradict each other."""
    match statement:
        case Relation(name, operands, positive):
            is_lower_bound = not isinstance(operands[0], tuple)
            return positive and (name not in ("<", "<=") or is_lower_bound)
        case Junction(conjunctive, parts):
            return (all if conjunctive else any)(map(is_affirmative, parts))
        case Quantified(_, _, body):
            return is_affirmative(body)
