"""Substitution, and the βη-normal form in which two terms are equal just when they mean the same.

>>> from lambent.logic.terms import show_term
>>> from lambent.logic.types import Atom
>>> np = Atom("np")
>>> show_term(normalise(Lam(5, np, App(Lam(7, np, App(Word(0), Var(7))), Var(5)))))
'w0'
"""

from collections.abc import Iterator, Mapping
from itertools import count

from lambent.logic.errors import LimitError
from lambent.logic.terms import App, Fst, Lam, Pair, Snd, Term, Var, Word, free_variables, map_parts, parts, subterms

MAX_TERM_SIZE = 100_000  # each product that is taken apart can double a term, since `fst` and `snd` both hold the pair


def substitute(term: Term, values: Mapping[int, Term]) -> Term:
    """Replace free variables, all at once. A binder that would capture a variable of a value is renamed."""
    exposed: set[int] = set().union(*map(free_variables, values.values()))
    taken = exposed | {part.index for part in subterms(term) if isinstance(part, Var | Lam)}
    fresh = count(max(taken, default=0) + 1)

    def walk(part: Term, values: Mapping[int, Term]) -> Term:
        if type(part) is App:
            return App(walk(part.function, values), walk(part.argument, values))
        match part:
            case Var(index):
                return values.get(index, part)
            case Lam(index, type_, body) if index in exposed or index in values:
                new = next(fresh) if index in exposed else index
                return Lam(new, type_, walk(body, {**values, index: Var(new)}))
        return map_parts(lambda inner: walk(inner, values), part)

    return walk(term, values)


def normalise(term: Term) -> Term:
    """The βη-normal form of a typable term, its bound variables numbered from the left."""
    return term if _is_applicative(term) else renumber(_reduce(term))


def _is_applicative(term: Term) -> bool:
    """Whether a term has no abstraction and no pair; `LimitError` if it is too large to be written out."""
    found, is_applicative = [term], True
    for part in found:
        if type(part) is App:
            found += part.function, part.argument
        elif type(part) is not Word:
            found += parts(part)
            is_applicative = is_applicative and type(part) not in (Lam, Pair)
        if len(found) > MAX_TERM_SIZE:
            raise LimitError(f"the term has more than the limit of {MAX_TERM_SIZE:,} parts")
    return is_applicative


def _reduce(term: Term) -> Term:
    term = map_parts(_reduce, term)
    if type(term) is Word or (type(term) is App and type(term.function) is not Lam):
        return term
    match term:
        case App(Lam(index, _, body), argument):
            result = substitute(body, {index: argument})
            return result if _is_applicative(result) else _reduce(result)
        case Fst(Pair(part, _)) | Snd(Pair(_, part)):
            return part
        case Lam(index, _, App(function, Var(used))) if used == index and index not in free_variables(function):
            return function
        case Pair(Fst(left), Snd(right)) if renumber(left) == renumber(right):
            return left
    return term


def renumber(term: Term) -> Term:
    """The same term with its binders numbered 1, 2, ... from the left, skipping the numbers of free variables."""
    free = free_variables(term)
    numbers: Iterator[int] = (number for number in count(1) if number not in free)

    def walk(part: Term, names: Mapping[int, int]) -> Term:
        if type(part) is App:
            return App(walk(part.function, names), walk(part.argument, names))
        match part:
            case Word():
                return part
            case Var(index):
                return Var(names.get(index, index))
            case Lam(index, type_, body):
                new = next(numbers)
                return Lam(new, type_, walk(body, {**names, index: new}))
        return map_parts(lambda inner: walk(inner, names), part)

    return walk(term, {})
