"""A fingerprint is a number that two terms share just when they have the same normal form.

A term that no λ is waiting in is its number, so the fingerprint of a larger phrase costs no more than that of a small.

>>> from lambent.logic.types import Atom
>>> prints = Fingerprints()
>>> f, g, a = (prints[name] for name in "fga")
>>> compose = compiled(Lam(1, Atom("a"), App(Word(0), App(Word(1), Var(1)))))
>>> prints.applied(compose(prints, (f, g)), a) == prints.applied(f, prints.applied(g, a))
True
"""

from collections.abc import Callable, Hashable

from lambent.logic.terms import App, Lam, Term, Var, Word

Value = int | Callable[["Value"], "Value"]
Code = Callable[["Fingerprints", tuple[Value, ...]], Value]


class Fingerprints(dict[Hashable, int]):
    """Gives each key a number of its own."""

    def __missing__(self, key: Hashable) -> int:
        self[key] = number = len(self)
        return number

    def applied(self, function: Value, argument: Value) -> Value:
        if not isinstance(function, int):
            return function(argument)
        return self[function, argument if isinstance(argument, int) else self.fingerprint(argument, function)]

    def fingerprint(self, value: Value, place: int = -1) -> int:
        """A λ names its variable after the functor that takes it, which is the same wherever the two stand."""
        if isinstance(value, int):
            return value
        variable = self["variable", place]
        return self["λ", self.fingerprint(value(variable), self["body", variable])]


def compiled(term: Term, bound: tuple[int, ...] = ()) -> Code:
    """A term of applications and abstractions, as a function of the values of its words and then of its variables."""

    def place(part: Term) -> int | None:
        if isinstance(part, Var):
            return bound.index(part.index) - len(bound)
        return part.index if isinstance(part, Word) else None

    if isinstance(term, Lam):
        body = compiled(term.body, (*bound, term.index))
        return lambda prints, values: lambda given: body(prints, (*values, given))
    if not isinstance(term, App):
        only = place(term) or 0
        return lambda _, values: values[only]
    first, second = place(term.function), place(term.argument)
    if first is not None and second is not None:  # the usual case, in which the parts need no call of their own
        return lambda prints, values: prints.applied(values[first], values[second])
    function, argument = compiled(term.function, bound), compiled(term.argument, bound)
    return lambda prints, values: prints.applied(function(prints, values), argument(prints, values))
