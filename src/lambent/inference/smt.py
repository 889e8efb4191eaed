"""Statements in SMT-LIB, and what Z3 finds of them within a budget of its own steps.

>>> from lambent.inference.statements import negated
>>> rains, snows = Relation("rain", ("e",)), Relation("snow", ("e",))
>>> Oracle(10_000).ask([rains, snows, negated(rains)]).core
[0, 2]
"""

import operator
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, NamedTuple

import z3

from lambent.inference.statements import (
    COMPARISONS,
    TRUE,
    Junction,
    Operand,
    Quantified,
    Relation,
    Statement,
    names_in,
    parts_of,
    relations,
)

WHOLE = "Size"  # the one quantity that is a whole number
_ACTUAL = "#actual"
_TESTS = {"=": operator.eq, "<": operator.lt, "<=": operator.le}


class Script:
    """The text of a question. Names are numbered, so that no word of a user's can be read as syntax."""

    def __init__(self, statements: Sequence[Statement]) -> None:
        self.symbols: dict[tuple[str, int, str], str] = {}  # by name, number of arguments and sort
        self.modal = {one.name for statement in statements for one in relations(statement) if one.world}
        self.is_guarded = True  # every universal has a trigger
        self.switches = {f"k{index}": index for index, statement in enumerate(statements) if statement != TRUE}
        asserted = [f"(assert (=> {key} {self._text(statements[index])}))" for key, index in self.switches.items()]
        declared = [f"(declare-fun {key} ({'U ' * arity}) {sort})" for (_, arity, sort), key in self.symbols.items()]
        switches = [f"(declare-const {key} Bool)" for key in self.switches]
        self.text = "\n".join(["(declare-sort U 0)", *declared, *switches, *asserted])

    def symbol(self, name: str, arity: int = 0, sort: str = "U") -> str:
        return self.symbols.setdefault((name, arity, sort), f"s{len(self.symbols)}")

    def arguments(self, relation: Relation) -> tuple[Operand, ...]:
        return (*relation.operands, relation.world or _ACTUAL) if relation.name in self.modal else relation.operands

    def _operand(self, operand: Operand) -> str:
        if isinstance(operand, str):
            return self.symbol(operand)
        if isinstance(operand, tuple):
            return f"({self.symbol(operand[0], 1, _sort(operand[0]))} {self.symbol(operand[1])})"
        number = Fraction(str(operand))
        size = f"(/ {abs(number.numerator)} {number.denominator})" if number.denominator > 1 else str(abs(number))
        return f"(- {size})" if number < 0 else size

    def _atom(self, relation: Relation) -> str:
        arguments = self.arguments(relation)
        operands = list(map(self._operand, arguments))
        if relation.name not in COMPARISONS:
            return f"({self.symbol(relation.name, len(arguments), 'Bool')} {' '.join(operands)})"
        left = f"(+ {operands[0]} {operands[2]})" if operands[2:] else operands[0]
        return f"({relation.name} {left} {operands[1]})"

    def _text(self, statement: Statement) -> str:
        match statement:
            case Relation():
                return self._atom(statement) if statement.positive else f"(not {self._atom(statement)})"
            case Junction(conjunctive, parts):
                return f"({'and true' if conjunctive else 'or false'} {' '.join(map(self._text, parts))})"
            case Quantified(universal, variables, body):
                text, bound = self._text(body), "".join(f"({self.symbol(name)} U)" for name in variables)
                trigger = _trigger(statement) if universal else []
                self.is_guarded &= bool(trigger) or not universal
                if trigger:
                    text = f"(! {text} :pattern ({' '.join(map(self._atom, trigger))}))"
                return f"({'forall' if universal else 'exists'} ({bound}) {text})"


def _sort(quantity: str) -> str:
    return "Int" if quantity == WHOLE else "Real"


def _trigger(statement: Quantified) -> list[Relation]:
    """Conditions of a universal that between them have all its variables: where they hold, it is instantiated."""
    parts = parts_of(statement.body, conjunctive=False)
    guards = [part for part in parts if type(part) is Relation and not part.positive and part.name not in COMPARISONS]
    open_, chosen = set(statement.variables), []
    for guard in sorted(guards, key=lambda guard: -len(guard.operands)):
        if not open_.isdisjoint(names := names_in(guard)):
            open_.difference_update(names)
            chosen.append(guard)
    return [] if open_ else chosen


class Interpretation:
    """A model that Z3 found. Its things are numbered."""

    def __init__(self, model: Any, script: Script) -> None:
        self._model, self._script, self._sort = model, script, z3.DeclareSort("U", model.ctx)

    @cached_property
    def things(self) -> list[Any]:
        return list(self._model.get_universe(self._sort) or [self._value("")])

    def _value(self, name: str, *arguments: Any, sort: str = "U") -> Any:
        context = self._model.ctx
        result = self._sort if sort == "U" else getattr(z3, f"{sort}Sort")(context)
        function = z3.Function(self._script.symbol(name, len(arguments), sort), *[self._sort] * len(arguments), result)
        return self._model.eval(function(*arguments), model_completion=True)

    def thing(self, name: str) -> int:
        """What a constant names."""
        value = self._value(name)
        return next((number for number, thing in enumerate(self.things) if thing.eq(value)), 0)

    def holds(self, relation: Relation, values: dict[str, int]) -> bool:
        """Whether a relation's atom is true of the things that `values` give its names."""

        def value(operand: Operand) -> Any:
            if isinstance(operand, tuple):
                return Fraction(self._value(operand[0], value(operand[1]), sort=_sort(operand[0])).as_string())
            if isinstance(operand, str):
                return self.things[values[operand] if operand in values else self.thing(operand)]
            return Fraction(str(operand))

        operands = [value(operand) for operand in self._script.arguments(relation)]
        if relation.name not in COMPARISONS:
            return bool(z3.is_true(self._value(relation.name, *operands, sort="Bool")))
        left, right, *added = operands
        return bool(_TESTS[relation.name](left + sum(added), right) if isinstance(left, Fraction) else left.eq(right))


class Finding(NamedTuple):
    """`core` numbers the statements that contradict each other."""

    outcome: Literal["unsat", "sat", "unknown"]
    core: list[int] = []  # noqa: RUF012 (a tuple's default is no class variable)
    model: Interpretation | None = None


class Oracle:
    """Z3 for one problem. With a context of its own, its steps do not depend on what other problems came before."""

    def __init__(self, budget: int) -> None:
        self._budget = budget

    @cached_property
    def _context(self) -> Any:
        return z3.Context()

    def ask(self, statements: Sequence[Statement], thorough: bool = True) -> Finding:
        """Whether statements can all hold. Only a `thorough` search builds a model, which takes much longer.

        The other instantiates each universal where its trigger holds. If all have one and that comes to an end, there
        is a model: the one in which nothing else is true.
        """
        script, solver = Script(statements), z3.SimpleSolver(ctx=self._context)
        solver.set("rlimit", self._budget, "mbqi", thorough, "auto_config", False, "ctrl_c", False)
        if not thorough:
            solver.set("qi.lazy_threshold", float(self._budget))  # or Z3 stops at a depth of 20, and does not say so
        solver.from_string(script.text)
        outcome = solver.check(*(z3.Bool(key, self._context) for key in script.switches))
        if outcome == z3.unsat:
            return Finding("unsat", sorted(script.switches[key.decl().name()] for key in solver.unsat_core()))
        if outcome == z3.sat:
            return Finding("sat", model=Interpretation(solver.model(), script) if thorough else None)
        is_saturated = not thorough and script.is_guarded and "incomplete quantifiers" in solver.reason_unknown()
        return Finding("sat" if is_saturated else "unknown")
