"""Entailment between NLTK's formulas, decided by Z3: either there is a proof, or there is a countermodel."""

import z3
from nltk.sem import logic

INDIVIDUAL = z3.DeclareSort("Individual")
CONNECTIVES = {
    logic.AndExpression: z3.And,
    logic.OrExpression: z3.Or,
    logic.ImpExpression: z3.Implies,
    logic.IffExpression: lambda left, right: left == right,
}
QUANTIFIERS = {logic.ExistsExpression: z3.Exists, logic.AllExpression: z3.ForAll}


def individual(term):
    assert isinstance(term, logic.AbstractVariableExpression), "the formula is not strictly first-order"
    return z3.Const(str(term), INDIVIDUAL)


def statement(formula):
    if type(formula) in CONNECTIVES:
        return CONNECTIVES[type(formula)](statement(formula.first), statement(formula.second))
    if type(formula) in QUANTIFIERS:
        return QUANTIFIERS[type(formula)]([z3.Const(str(formula.variable), INDIVIDUAL)], statement(formula.term))
    if isinstance(formula, logic.NegatedExpression):
        return z3.Not(statement(formula.term))
    if isinstance(formula, logic.EqualityExpression):
        return individual(formula.first) == individual(formula.second)
    predicate, arguments = formula.uncurry()
    return z3.Function(str(predicate), *[INDIVIDUAL] * len(arguments), z3.BoolSort())(*map(individual, arguments))


def entails(premises, conclusion):
    solver = z3.Solver()
    solver.set(rlimit=10_000_000)
    solver.add(*map(statement, premises), z3.Not(statement(conclusion)))
    verdict = solver.check()
    assert verdict != z3.unknown
    return verdict == z3.unsat
