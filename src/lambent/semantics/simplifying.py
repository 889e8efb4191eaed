r"""A formula without the scaffolding that entries leave in it. The result is equivalent, and easier on a prover.

`True` and double negations go, conjunctions and disjunctions are flattened, and `exists x.(x = a & P(x))` becomes
`P(a)`, or `P(a) | P(b)` if there are two such names. So does `all x.(x = a -> P(x))`.

>>> from lambent.semantics.notation import read_formula, show_formula
>>> print(show_formula(simplified(read_formula("True & exists x.(dog(x) & (fido = x & --True))"))))
dog(fido)
"""

from collections.abc import Iterator
from functools import partial, reduce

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
    Constant,
    Formula,
    applied,
    constants,
    replaced,
    uncurried,
)

_OWN = Bound(0)
_LARGEST_COPIED = 100  # constants in a body that is written out once for each of several witnesses
_TAUTOLOGY = Apply(ALL, Abstract(applied(EQUALS, _OWN, _OWN)))  # NLTK has no constant for truth


def simplified(formula: Formula) -> Formula:
    return replaced(_simplified(formula), {TRUE: _TAUTOLOGY})


def _simplified(formula: Formula) -> Formula:
    if type(formula) is Abstract:
        return Abstract(_simplified(formula.body), formula.event)
    if type(formula) is not Apply:
        return formula
    functor, arguments = uncurried(formula)
    match arguments := [*map(_simplified, arguments)]:
        case [left, right] if functor == AND:
            return _conjunction([*_operands(AND, left), *_operands(AND, right)])
        case [left, right] if functor == IMPLIES and TRUE in (left, right):
            return right
        case [left, right] if (functor == OR and TRUE in (left, right)) or (functor == EQUALS and left == right):
            return TRUE
        case [left, right] if functor == OR:
            return reduce(partial(applied, OR), dict.fromkeys([*_operands(OR, left), *_operands(OR, right)]))
        case [Apply(inner, body)] if functor == inner == NOT:
            return body
        case [Abstract(body)] if functor in (EXISTS, ALL) and body == TRUE:
            return TRUE
        case [Abstract(body)] if functor == EXISTS and (witnesses := _witnesses(body)):
            return _simplified(reduce(partial(applied, OR), (_instance(body, one, 0) for one in witnesses)))
        case [Abstract(Apply(Apply(inner, given), _) as body)] if (functor, inner) == (ALL, IMPLIES):
            if len(witnesses := _witnesses(given)) == 1:
                return _simplified(_instance(body, witnesses[0], 0))
    return applied(functor, *arguments)


def _operands(connective: Constant, formula: Formula) -> Iterator[Formula]:
    match formula:
        case Apply(Apply(functor, left), right) if functor == connective:
            yield from _operands(connective, left)
            yield from _operands(connective, right)
        case _:
            yield formula


def _conjunction(conjuncts: list[Formula]) -> Formula:
    kept = [conjunct for conjunct in dict.fromkeys(conjuncts) if conjunct != TRUE]
    return reduce(partial(applied, AND), kept) if kept else TRUE


def _witnesses(body: Formula) -> list[Constant | Bound]:
    """The constants or other variables, one of which the body of a quantifier says that its own variable is."""
    for conjunct in _operands(AND, body):
        sides = [_other_side(disjunct) for disjunct in _operands(OR, conjunct)]
        if all(sides) and (len(sides) == 1 or len([*constants(body)]) <= _LARGEST_COPIED):
            return [side for side in sides if side]
    return []


def _other_side(formula: Formula) -> Constant | Bound | None:
    match formula:
        case Apply(Apply(functor, left), right) if functor == EQUALS and _OWN in (left, right):
            other = right if left == _OWN else left
            return other if isinstance(other, Constant | Bound) else None
    return None


def _instance(body: Formula, witness: Constant | Bound, depth: int) -> Formula:
    """The body without its binder, under `depth` further binders."""
    match body:
        case Apply(function, argument):
            return Apply(_instance(function, witness, depth), _instance(argument, witness, depth))
        case Abstract(inner, event):
            return Abstract(_instance(inner, witness, depth + 1), event)
        case Bound(index) if index == depth:
            return Bound(witness.index + depth - 1) if isinstance(witness, Bound) else witness
        case Bound(index) if index > depth:
            return Bound(index - 1)
    return body
