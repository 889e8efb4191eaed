r"""A formula without the scaffolding that entries leave in it. The result is equivalent, and easier on a prover.

`True` and double negations go, conjunctions are flattened, and `exists x.(x = a & P(x))` becomes `P(a)`.

>>> from lambent.semantics.notation import read_formula, show_formula
>>> print(show_formula(simplified(read_formula("True & exists x.(dog(x) & (fido = x & --True))"))))
dog(fido)
"""

from collections.abc import Iterator
from functools import reduce

from lambent.semantics.formulas import (
    ALL,
    AND,
    EQUALS,
    EXISTS,
    IMPLIES,
    NOT,
    OR,
    Abstract,
    Apply,
    Bound,
    Constant,
    Formula,
    applied,
    replaced,
    uncurried,
)
from lambent.semantics.inference import TRUE

_OWN = Bound(0)
_TAUTOLOGY = Apply(ALL, Abstract(applied(EQUALS, _OWN, _OWN)))  # NLTK has no constant for truth


def simplified(formula: Formula) -> Formula:
    return replaced(_simplified(formula), {TRUE: _TAUTOLOGY})


def _simplified(formula: Formula) -> Formula:
    if type(formula) is Abstract:
        return Abstract(_simplified(formula.body), formula.event)
    if type(formula) is not Apply:
        return formula
    functor, arguments = uncurried(formula)
    match [*map(_simplified, arguments)]:
        case [left, right] if functor == AND:
            return _conjunction([*_conjuncts(left), *_conjuncts(right)])
        case [left, right] if functor == IMPLIES and TRUE in (left, right):
            return right
        case [left, right] if (functor == OR and TRUE in (left, right)) or (functor == EQUALS and left == right):
            return TRUE
        case [Apply(inner, body)] if functor == inner == NOT:
            return body
        case [Abstract(body)] if functor in (EXISTS, ALL) and body == TRUE:
            return TRUE
        case [Abstract(body)] if functor == EXISTS and (witness := _witness(body)):
            return _simplified(_instance(body, witness, 0))
        case arguments:
            return applied(functor, *arguments)


def _conjuncts(formula: Formula) -> Iterator[Formula]:
    match formula:
        case Apply(Apply(functor, left), right) if functor == AND:
            yield from _conjuncts(left)
            yield right
        case _:
            yield formula


def _conjunction(conjuncts: list[Formula]) -> Formula:
    kept = [conjunct for conjunct in dict.fromkeys(conjuncts) if conjunct != TRUE]
    return reduce(lambda left, right: applied(AND, left, right), kept) if kept else TRUE


def _witness(body: Formula) -> Constant | Bound | None:
    """The constant or other variable that the body of a quantifier says its own variable is."""
    for conjunct in _conjuncts(body):
        match conjunct:
            case Apply(Apply(functor, left), right) if functor == EQUALS and _OWN in (left, right):
                if isinstance(other := right if left == _OWN else left, Constant | Bound):
                    return other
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
