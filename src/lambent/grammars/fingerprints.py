"""A fingerprint is a number that two terms share just when they have the same normal form.

A term that no λ is waiting in is its number, so the fingerprint of a larger phrase costs no more than that of a small.

>>> from lambent.logic.types import Atom
>>> prints = Fingerprints()
>>> f, g, a = (prints.number(name) for name in "fga")
>>> composed = prints.value(Lam(1, Atom("a"), App(Word(0), App(Word(1), Var(1)))), (f, g))
>>> prints.applied(composed, a) == prints.applied(f, prints.applied(g, a))
True
"""

from collections.abc import Callable, Hashable, Sequence

from lambent.logic.terms import App, Lam, Term, Var, Word

Value = int | Callable[["Value"], "Value"]


class Fingerprints:
    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}

    def number(self, key: Hashable) -> int:
        return self._numbers.setdefault(key, len(self._numbers))

    def value(self, term: Term, words: Sequence[Value], scope: dict[int, Value] | None = None) -> Value:
        """The value of a term of words, variables, applications and abstractions."""
        if isinstance(term, Word):
            return words[term.index]
        if isinstance(term, App):
            return self.applied(self.value(term.function, words, scope), self.value(term.argument, words, scope))
        if isinstance(term, Lam):
            return lambda given: self.value(term.body, words, {**(scope or {}), term.index: given})
        assert isinstance(term, Var) and scope
        return scope[term.index]

    def applied(self, function: Value, argument: Value) -> Value:
        if not isinstance(function, int):
            return function(argument)
        return self.number((function, argument if isinstance(argument, int) else self.fingerprint(argument, function)))

    def fingerprint(self, value: Value, place: int = -1) -> int:
        """A λ names its variable after the functor that takes it, which is the same wherever the two stand."""
        if isinstance(value, int):
            return value
        variable = self.number(("variable", place))
        return self.number(("λ", self.fingerprint(value(variable), self.number(("body", variable)))))
