r"""A Lambek proof as a CCG derivation of the same term, where there is one.

Neighbours are joined when the term applies one to the other: by application if the argument is complete, by
composition if it still lacks something, and after type raising if a gap keeps the functor from reaching it.
Modes, diamonds and boxes are dropped.

>>> from lambent.logic.notation import read_type
>>> from lambent.logic.terms import App
>>> types = [read_type(text, "lambek") for text in (r"(n\n)/(s/<1>[1]np)", "np", r"(np\s)/np")]
>>> clause = Lam(1, Atom("np"), App(App(Word(2), Var(1)), Word(1)))
>>> derivation = combinatory(App(Word(0), clause), types)
>>> derivation.type, derivation.premises[1].rule, derivation.premises[1].premises[0].type
(N\N, 'fc', S/(S\NP))
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from lambent.logic.ccg import BACKWARD, FORWARD, combine, raised
from lambent.logic.errors import LambentError
from lambent.logic.proofs import Proof, word
from lambent.logic.terms import Lam, Term, Var, Word, spine
from lambent.logic.types import Arrow, Atom, Box, Diamond, Type, arrows


class _Phrase(NamedTuple):
    """A derivation of the subterm `whole` but for some arguments, `missing` in the order that it takes them."""

    derivation: Proof
    whole: Term
    missing: tuple[Term, ...]


@lru_cache(maxsize=1 << 14)
def category_of(type_: Type) -> Type:
    r"""The CCG category of a Lambek type: `np\s_inf` gives `S[inf]\NP`."""
    match type_:
        case Atom(name, features):
            name, *more = name.split("_")
            more += [feature.name for feature in features if isinstance(feature, Atom)]
            return Atom(name.upper(), (Atom("_".join(more)),) if more else ())
        case Arrow(argument, result, _, "/" | "\\" as direction):
            return Arrow(category_of(argument), category_of(result), "", direction)
        case Diamond(body) | Box(body):
            return category_of(body)
    raise LambentError(f"CCG has no category for the type {type_}")


def combinatory(term: Term, types: Sequence[Type | None]) -> Proof:
    """A derivation of a normal term over the words that it holds; `LambentError` if the combinators give none."""
    phrases = sorted(_words(term, types), key=lambda phrase: phrase.derivation.index or 0)
    joins = [_join(left, right) for left, right in pairwise(phrases)]
    while possible := [(join[0], place, join[1]) for place, join in enumerate(joins) if join]:
        _, place, joined = min(possible)
        phrases[place : place + 2] = [joined]
        start = max(place - 1, 0)
        joins[start : place + 2] = [_join(left, right) for left, right in pairwise(phrases[start : place + 2])]
    if len(phrases) != 1 or not _fills(phrases[0], term, exactly=True):
        raise LambentError("this Lambek proof has no derivation by CCG's combinators")
    return phrases[0].derivation


def _words(term: Term, types: Sequence[Type | None]) -> Iterator[_Phrase]:
    body, _ = _opened(term)
    functor, arguments = spine(body)
    if isinstance(functor, Word) and (type_ := types[functor.index]):
        yield _Phrase(word(functor.index, category_of(type_)), body, tuple(arguments))
    elif not isinstance(functor, Var) or arguments:
        raise LambentError("this Lambek proof has a product, a non-logical rule or a missing functor, which CCG lacks")
    for argument in arguments:
        yield from _words(argument, types)


def _opened(term: Term) -> tuple[Term, tuple[Term, ...]]:
    """The body of an abstraction, and its variables."""
    variables = []
    while isinstance(term, Lam):
        variables.append(Var(term.index))
        term = term.body
    return term, tuple(variables)


def _fills(phrase: _Phrase, argument: Term, exactly: bool) -> bool:
    """Whether a phrase is the argument, or unless `exactly` will be once it has taken more arguments of its own."""
    body, gaps = _opened(argument)
    if phrase.whole is not body:
        return False
    return phrase.missing == gaps if exactly else phrase.missing[len(phrase.missing) - len(gaps) :] == gaps


def _join(left: _Phrase, right: _Phrase) -> tuple[tuple[bool, int], _Phrase] | None:
    """The simplest way to join two neighbours, with its cost: whether it raises a type, and its degree."""
    for functor, other, forward in ((left, right, True), (right, left, False)):
        for depth, argument in enumerate(functor.missing):
            if not _fills(other, argument, exactly=depth > 0):
                continue
            passed = other.missing[: len(other.missing) - len(_opened(argument)[1])]
            if depth:
                step = _compose(
                    _raised(other.derivation, functor.derivation.type, depth), functor.derivation, not forward, depth
                )
            else:
                step = _compose(functor.derivation, other.derivation, forward, len(passed))
            if step:
                missing = passed + functor.missing[:depth] + functor.missing[depth + 1 :]
                return (depth > 0, depth + len(passed)), _Phrase(step, functor.whole, missing)
    return None


def _raised(argument: Proof, functor: Type, depth: int) -> Proof:
    wanted = next(islice(arrows(functor), depth, None))
    return Proof("tr", raised(wanted.argument, wanted.result, "/" if wanted.direction == "\\" else "\\"), (argument,))


def _compose(functor: Proof, secondary: Proof, forward: bool, degree: int) -> Proof | None:
    premises = (functor, secondary) if forward else (secondary, functor)
    arity = len([*arrows(functor.type)]) - 1 + degree
    for rule, result in combine(premises[0].type, premises[1].type):
        if rule in (FORWARD if forward else BACKWARD) - {"fs", "bxs"} and len([*arrows(result)]) == arity:
            return Proof(rule, result, premises)
    return None
