r"""The meaning side of a constructor, in the notations of the Glue Semantics Workbench or in NLTK's, as a formula.

>>> from lambent.semantics.notation import show_formula
>>> for text in ("/P./x.and(P(x),red(x))", "[/x_e.nap(x)]", "lam(S,merge(drs([X],[pred(cat,X)]),app(S,X)))"):
...     print(show_formula(read_meaning(text)))
\P x.(P(x) & red(x))
\x.nap(x)
\P.exists x.(cat(x) & P(x))
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache, reduce
from typing import NamedTuple

from lambent.logic.errors import LambentError
from lambent.logic.scanner import Scanner
from lambent.semantics.formulas import (
    ALL,
    AND,
    EQUALS,
    EXISTS,
    IMPLIES,
    NOT,
    OR,
    TRUE,
    Abstract,
    Apply,
    Bound,
    Formula,
    applied,
)
from lambent.semantics.notation import constant_for, read_formula

_TYPE = r"(?:_(?:[a-z]|<[a-z,<>]+>))"
_LAMBDA = re.compile(rf"[/\\λ]([^\W_]+){_TYPE}?\.")
_QUANTIFIER = re.compile(rf"([AE])([^\W_]+){_TYPE}(?=\[)")
_NAME = re.compile(r"\w(?:\w|-(?!>))*")
_INFIXES = {"->": "imp", "|": "or", "&": "and"}  # the loosest first
_CONNECTIVES = {("and", 2): AND, ("or", 2): OR, ("not", 1): NOT, ("eq", 2): EQUALS, ("imp", 2): IMPLIES}
_BINDERS = {"A": ALL, "E": EXISTS}
_QUANTIFIERS = {"exists": EXISTS, "forall": ALL}
_LIST = "[]"

Names = tuple[str, ...]  # of the variables in scope, the innermost first


class _Call(NamedTuple):
    """A name with its arguments, as in Prolog."""

    name: str
    arguments: Sequence["_Call"] = ()


@lru_cache(maxsize=1 << 12)
def read_meaning(text: str) -> Formula:
    """Text in no known notation is a constant."""
    with suppress(LambentError):
        call = _scan(scanner := Scanner(text))
        scanner.finish()
        return _formula(call, ())
    with suppress(LambentError):
        return read_formula(text)
    return constant_for(text or "_")


def _scan(scanner: Scanner, infixes: Sequence[str] = tuple(_INFIXES)) -> _Call:
    if not infixes:
        with scanner.nested():
            return _scan_operand(scanner)
    left = _scan(scanner, infixes[1:])
    if not scanner.take(infixes[0]):
        return left
    with scanner.nested():
        return _Call(_INFIXES[infixes[0]], (left, _scan(scanner, infixes)))


def _scan_operand(scanner: Scanner) -> _Call:
    if binder := scanner.take(_LAMBDA):
        return _Call("lam", (_Call(binder[1]), _scan(scanner)))
    if binder := scanner.take(_QUANTIFIER):
        return _Call(binder[1], (_Call("lam", (_Call(binder[2]), _scan_operand(scanner))),))
    if scanner.take("~"):
        return _Call("not", (_scan_operand(scanner),))
    for opening, closing in ("[]", "()"):
        if scanner.take(opening):
            return _Call(_LIST, _scan_list(scanner, closing))
    call = _Call(scanner.expect(_NAME, "a name")[0])
    while scanner.take("("):
        call = _Call(call.name, (*call.arguments, *_scan_list(scanner, ")")))
    return call


def _scan_list(scanner: Scanner, closing: str) -> list[_Call]:
    found = [] if scanner.peek(closing) else scanner.listed(lambda: _scan(scanner))
    scanner.expect(closing, f"'{closing}'")
    return found


def _formula(call: _Call, scope: Names) -> Formula:
    name, arguments = call
    match name, arguments:
        case _ if name in scope:
            return applied(Bound(scope.index(name)), *(_formula(own, scope) for own in arguments))
        case "lam", (variable, body):
            return Abstract(_formula(body, (variable.name, *scope)))
        case "app" | "pred" | "rel", (function, _, *_):
            return applied(_formula(function, scope), *(_formula(own, scope) for own in arguments[1:]))
        case "drs" | "merge", (_, _):
            referents, conditions = _box(call)
            return _closed(EXISTS, referents, _conjunction(conditions, (*referents[::-1], *scope)))
        case "imp", (_Call("drs" | "merge", (_, _)) as antecedent, consequent):
            referents, conditions = _box(antecedent)
            inner = (*referents[::-1], *scope)
            return _closed(
                ALL, referents, applied(IMPLIES, _conjunction(conditions, inner), _formula(consequent, inner))
            )
        case "A" | "E", (_Call("lam", (_, _)) as body,):
            return Apply(_BINDERS[name], _formula(body, scope))
        case "exists" | "forall", (body,):
            return Apply(_QUANTIFIERS[name], Abstract(Apply(_formula(body, ("", *scope)), Bound(0))))
        case "[]", _:
            return _conjunction(arguments, scope)
    functor = _CONNECTIVES.get((name, len(arguments))) or constant_for(name)
    return applied(functor, *(_formula(own, scope) for own in arguments))


def _box(call: _Call) -> tuple[list[str], list[_Call]]:
    """The referents and conditions of a discourse representation. Any other meaning is one condition."""
    match call:
        case _Call("drs", (universe, body)):
            return [referent.name for referent in universe.arguments], list(body.arguments)
        case _Call("merge", (one, other)):
            (referents, conditions), (more, others) = _box(one), _box(other)
            return referents + more, conditions + others
    return [], [call]


def _conjunction(conditions: Sequence[_Call], scope: Names) -> Formula:
    formulas = [_formula(condition, scope) for condition in conditions] or [TRUE]
    return reduce(lambda one, other: applied(AND, one, other), formulas)


def _closed(quantifier: Formula, referents: Sequence[str], body: Formula) -> Formula:
    return reduce(lambda inner, _: Apply(quantifier, Abstract(inner)), referents, body)
