"""A λ-term is the recipe by which a proof puts the meanings of words together.

Terms are immutable, and their JSON is that of the record: `["app", ["word", 1], ["word", 0]]`.

>>> from lambent.logic.types import Atom
>>> show_term(Lam(1, Atom("np"), App(App(Word(1), Var(1)), Word(0))), ["kippen", "leggen"])
'λx1.leggen x1 kippen'
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, cast

from msgspec import Struct

from lambent.logic.types import Type


class _Term(
    Struct, frozen=True, array_like=True, gc=False, forbid_unknown_fields=True, tag=str.lower, tag_field="constructor"
):
    def _repr_pretty_(self, printer: Any, _: bool) -> None:
        printer.text(show_term(cast("Term", self)))  # for Jupyter


class Word(_Term, frozen=True):
    """The meaning of the token with this number."""

    index: int


class Var(_Term, frozen=True):
    """A hypothesis."""

    index: int


class App(_Term, frozen=True):
    function: "Term"
    argument: "Term"


class Lam(_Term, frozen=True):
    """Abstraction over the variable `index`, which has the given type."""

    index: int
    type: Type
    body: "Term"


class Pair(_Term, frozen=True):
    left: "Term"
    right: "Term"


class Fst(_Term, frozen=True):
    pair: "Term"


class Snd(_Term, frozen=True):
    pair: "Term"


class Rule(_Term, frozen=True):
    """The use of a non-logical rule, such as the one from noun to noun phrase."""

    name: str
    body: "Term"


Term = Word | Var | App | Lam | Pair | Fst | Snd | Rule


def apply(function: Term, *arguments: Term) -> Term:
    for argument in arguments:
        function = App(function, argument)
    return function


def spine(term: Term) -> tuple[Term, list[Term]]:
    """The functor of a term and its arguments, first argument first."""
    arguments = []
    while isinstance(term, App):
        arguments.append(term.argument)
        term = term.function
    arguments.reverse()
    return term, arguments


def parts(term: Term) -> tuple[Term, ...]:
    if type(term) is App:  # nearly every term is one of these, and `match` is several times as slow
        return term.function, term.argument
    if type(term) is Word:
        return ()
    match term:
        case Pair(left, right):
            return left, right
        case Lam(_, _, body) | Rule(_, body) | Fst(body) | Snd(body):
            return (body,)
    return ()


def map_parts(change: Callable[[Term], Term], term: Term) -> Term:
    """The same constructor over changed parts."""
    if type(term) is App:
        return App(change(term.function), change(term.argument))
    if type(term) is Word:
        return term
    match term:
        case Lam(index, type_, body):
            return Lam(index, type_, change(body))
        case Pair(left, right):
            return Pair(change(left), change(right))
        case Fst(pair):
            return Fst(change(pair))
        case Snd(pair):
            return Snd(change(pair))
        case Rule(name, body):
            return Rule(name, change(body))
    return term


def subterms(term: Term) -> Iterator[Term]:
    """The term and everything in it, outermost and leftmost first."""
    pending = [term]
    while pending:
        yield (term := pending.pop())
        pending.extend(reversed(parts(term)))


def free_variables(term: Term) -> set[int]:
    if type(term) is App:
        return free_variables(term.function) | free_variables(term.argument)
    if type(term) is Lam:
        return free_variables(term.body) - {term.index}
    return {term.index} if type(term) is Var else set().union(*map(free_variables, parts(term)))


def show_term(term: Term, words: Sequence[str] | None = None) -> str:
    """Spell a term, with application to the left. Without `words`, token 3 is shown as `w3`."""

    def operand(part: Term) -> str:
        return f"({show(part)})" if type(part) in (App, Lam) else show(part)

    def show(part: Term) -> str:
        if isinstance(part, App):
            return f"{(show if type(part.function) is App else operand)(part.function)} {operand(part.argument)}"
        if isinstance(part, Word):
            return words[part.index] if words else f"w{part.index}"
        match part:
            case Var(index):
                return f"x{index}"
            case Lam(index, _, body):
                return f"λx{index}.{show(body)}"
            case Pair(left, right):
                return f"⟨{show(left)}, {show(right)}⟩"
            case Fst(pair):
                return f"π₁({show(pair)})"
            case Snd(pair):
                return f"π₂({show(pair)})"
            case Rule(name, body):
                return f"{name}[{show(body)}]"

    return show(term)
