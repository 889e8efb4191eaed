"""The shortcuts around the prover, against truth in every model of two things."""

import random
from itertools import product

from lambent.inference.relevance import is_affirmative, relevant
from lambent.inference.situations import situation_of
from lambent.inference.smt import Oracle
from lambent.inference.statements import Junction, Relation, exists, for_all, joined, renamed, show_statement

PREDICATES, THINGS = "PQR", "ab"
ATOMS = [f"{predicate}({thing})" for predicate in PREDICATES for thing in THINGS]
MODELS = [{atom for atom, held in zip(ATOMS, row, strict=True) if held} for row in product((0, 1), repeat=len(ATOMS))]


def random_statement(chance, names, depth):
    if not depth or chance.random() < 0.2:
        return Relation(chance.choice(PREDICATES), (chance.choice(names),), chance.random() < 0.5)
    if chance.random() < 0.3:
        return chance.choice([exists, for_all])(["x"], random_statement(chance, [*names, "x"], depth - 1))
    return joined(chance.random() < 0.5, [random_statement(chance, names, depth - 1) for _ in range(2)])


def holds(statement, model, things=THINGS):
    if isinstance(statement, Relation):
        return (f"{statement.name}({statement.operands[0]})" in model) == statement.positive
    if isinstance(statement, Junction):
        return (all if statement.conjunctive else any)(holds(part, model, things) for part in statement.parts)
    values = product(things, repeat=len(statement.variables))
    bodies = (renamed(statement.body, dict(zip(statement.variables, row, strict=True))) for row in values)
    return (all if statement.universal else any)(holds(body, model, things) for body in bodies)


def has_model(statements):
    return any(all(holds(one, model) for one in statements) for model in MODELS)


def theories(count):
    chance = random.Random(1)
    return ([random_statement(chance, list(THINGS), 3) for _ in range(4)] for _ in range(count))


def test_relevance_keeps_satisfiability():
    outcomes = set()
    for statements in theories(300):
        kept, _ = relevant(statements)
        outcomes.add(satisfiable := has_model(statements))
        assert has_model(kept) == satisfiable, list(map(show_statement, statements))
        assert satisfiable or not all(map(is_affirmative, kept))
    assert outcomes == {True, False}


def test_a_core_has_no_model_and_a_situation_is_one():
    oracle, checked = Oracle(100_000), 0
    for statements in theories(100):
        finding = oracle.ask(statements)
        assert oracle.ask(statements, thorough=False).outcome in (finding.outcome, "unknown")
        if finding.outcome == "unsat":
            assert not has_model([statements[index] for index in finding.core])
        elif len(finding.model.things) == 2 and finding.model.thing("a") != finding.model.thing("b"):
            facts, checked = set(situation_of(statements, finding.model)), checked + 1
            assert all(holds(one, facts) for one in statements) or not facts <= set(ATOMS)
    assert checked > 10
