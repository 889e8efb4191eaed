"""The clauses of a Prolog file as data: queries are answered by resolution over them, and nothing else is ever run.

>>> from lambent.corpora.prolog import read_term, show_term
>>> clauses = Clauses()
>>> for text in ("lex(W, np) :- name(W)", "name(ada)", "name(bob)"):
...     clauses.add(read_term(text), 1)
>>> [show_term(fact) for fact in clauses.answers(clauses.of("lex", 2)[0])]
['lex(ada,np)', 'lex(bob,np)']
"""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from lambent.corpora.prolog import CONS, Compound, PrologTerm, Variable, read_clauses
from lambent.logic.errors import LambentError, LimitError
from lambent.prover.budget import Budget

MAX_STEPS = 20_000  # for one query
NIL = "[]"
Values = dict[Variable, PrologTerm]

_LIBRARY = r"""
member(X, [X|_]).  member(X, [_|T]) :- member(X, T).
append([], L, L).  append([H|T], L, [H|R]) :- append(T, L, R).
X = X.  X \= Y :- \+ X = Y.  X \== Y :- \+ X == Y.  fail :- \+ true.  nonvar(X) :- \+ var(X).
"""


class Clause(NamedTuple):
    head: PrologTerm
    body: PrologTerm
    line: int


class _Cut(Exception):
    """Backtracking has come to a `!`, and leaves the clause that holds it."""


def signature(term: PrologTerm) -> tuple[str, int]:
    return (term.name, len(term.args)) if isinstance(term, Compound) else (str(term), 0)


def items(term: PrologTerm) -> list[PrologTerm] | None:
    """The members of a term that is a list."""
    found = []
    while isinstance(term, Compound) and signature(term) == (CONS, 2):
        found.append(term.args[0])
        term = term.args[1]
    return found if term == NIL else None


class Clauses:
    """In its terms a list is a chain of pairs, so they can be hashed, and every `_` is a variable of its own."""

    def __init__(self) -> None:
        self._clauses: dict[tuple[str, int], list[Clause]] = {}
        self._fresh = count()
        self._library: dict[tuple[str, int], list[Clause]] = {}
        for _, term in read_clauses(_LIBRARY):
            assert not isinstance(term, LambentError)
            clause = self._clause(term, 0)
            self._library.setdefault(signature(clause.head), []).append(clause)

    def add(self, term: PrologTerm, line: int) -> None:
        clause = self._clause(term, line)
        self._clauses.setdefault(signature(clause.head), []).append(clause)

    def _clause(self, term: PrologTerm, line: int) -> Clause:
        term = self.renamed(term, {})
        if isinstance(term, Compound) and signature(term) == (":-", 2):
            return Clause(term.args[0], term.args[1], line)
        return Clause(term, "true", line)

    def of(self, name: str, arity: int) -> list[Clause]:
        return self._clauses.get((name, arity), [])

    def renamed(self, term: PrologTerm, names: Values) -> PrologTerm:
        """A copy of a term, with new variables."""
        if isinstance(term, Compound):
            return Compound(term.name, tuple([self.renamed(part, names) for part in term.args]))
        if isinstance(term, Variable):
            if term not in names or term.name == "_":
                names[term] = Variable(f"_{next(self._fresh)}")
            return names[term]
        if isinstance(term, list):
            chain: PrologTerm = NIL
            for item in reversed(term):
                chain = Compound(CONS, (self.renamed(item, names), chain))
            return chain
        return term

    def answers(self, clause: Clause) -> list[PrologTerm]:
        """The facts that a clause states; `LambentError` if it needs a predicate that is not there, or does not end."""
        if clause.body == "true":
            return [clause.head]
        found = []
        try:
            for values in self._solve(clause.body, {}, Budget(MAX_STEPS)):
                found.append(resolved(clause.head, values))
        except _Cut:
            pass
        except RecursionError:
            raise LimitError("the clause calls itself too deeply") from None
        return found

    def rewritten(self, name: str, term: PrologTerm) -> "PrologTerm | None":
        """What the first clause of `name/2` that takes the term makes of it."""
        for clause in self.of(name, 2):
            assert isinstance(clause.head, Compound)
            if unified(clause.head.args[0], term, {}) is not None:
                head, body = self._copy(clause)
                assert isinstance(head, Compound)
                goal = Compound(",", (Compound("=", (head.args[0], term)), body))
                if found := self.answers(Clause(head.args[1], goal, clause.line)):
                    return found[0]
        return None

    def _copy(self, clause: Clause) -> tuple[PrologTerm, PrologTerm]:
        names: Values = {}
        return self.renamed(clause.head, names), self.renamed(clause.body, names)

    def _solve(self, goal: PrologTerm, values: Values, budget: Budget) -> Iterator[Values]:
        budget.spend()
        match goal := _walked(goal, values):
            case Compound(",", (first, second)):
                for more in self._solve(first, values, budget):
                    yield from self._solve(second, more, budget)
            case Compound(";", (Compound("->", (test, then)), otherwise)):
                passed = self._once(test, values, budget)
                yield from self._solve(*((otherwise, values) if passed is None else (then, passed)), budget)
            case Compound(";", (first, second)):
                yield from self._solve(first, values, budget)
                yield from self._solve(second, values, budget)
            case Compound("->", (_, _)):
                yield from self._solve(Compound(";", (goal, "fail")), values, budget)
            case Compound("\\+", (test,)):
                yield from [values] if self._once(test, values, budget) is None else []
            case Compound("==", (left, right)):
                yield from [values] if resolved(left, values) == resolved(right, values) else []
            case Compound("var" | "atom" | "atomic" as test, (term,)):
                kinds = {"var": Variable, "atom": str, "atomic": str | int | float}
                yield from [values] if isinstance(_walked(term, values), kinds[test]) else []
            case "true" | "!":
                yield values
                if goal == "!":
                    raise _Cut
            case _:
                yield from self._call(goal, values, budget)

    def _once(self, goal: PrologTerm, values: Values, budget: Budget) -> Values | None:
        try:
            return next(self._solve(goal, values, budget), None)
        except _Cut:
            return None

    def _call(self, goal: PrologTerm, values: Values, budget: Budget) -> Iterator[Values]:
        name, arity = signature(goal)
        if not (clauses := self.of(name, arity) or self._library.get((name, arity))):
            raise LambentError(f"the clause needs {name}/{arity}, which the file does not define")
        try:
            for clause in clauses:
                budget.spend()
                head, body = self._copy(clause)
                if (more := unified(head, goal, values)) is not None:
                    yield from self._solve(body, more, budget)
        except _Cut:
            return


def _walked(term: PrologTerm, values: Values) -> PrologTerm:
    while isinstance(term, Variable) and term in values:
        term = values[term]
    return term


def resolved(term: PrologTerm, values: Values) -> PrologTerm:
    """The term with every bound variable replaced; `LimitError` if bindings that share their parts make it huge."""
    allowance = Budget(MAX_STEPS)

    def walk(part: PrologTerm) -> PrologTerm:
        allowance.spend()
        part = _walked(part, values)
        return Compound(part.name, tuple(map(walk, part.args))) if isinstance(part, Compound) else part

    return walk(term)


def unified(left: PrologTerm, right: PrologTerm, values: Values) -> Values | None:
    """`values`, extended to make the terms equal. As in Prolog, a variable may come to hold itself."""
    values, pending = dict(values), [(left, right)]
    for _ in range(MAX_STEPS):
        if not pending:
            return values
        left, right = pending.pop()
        left, right = _walked(left, values), _walked(right, values)
        if isinstance(left, Compound) and isinstance(right, Compound):
            if left.name != right.name or len(left.args) != len(right.args):
                return None
            pending += zip(left.args, right.args, strict=True)
        elif left != right:
            if isinstance(left, Variable):
                values[left] = right
            elif isinstance(right, Variable):
                values[right] = left
            else:
                return None
    raise LimitError("the terms of the clause are too large to unify")
