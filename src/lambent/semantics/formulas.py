r"""A formula is a meaning: an untyped λ-term over constants, in which a variable may occur any number of times.

Connectives and quantifiers are constants too. A bound variable is the number of binders between it and its own (de
Bruijn), so nothing can be captured, and formulas that differ only in the names of variables are equal.

>>> from lambent.logic.terms import App, Word
>>> from lambent.semantics.notation import read_formula, show_formula
>>> words = [read_formula(r"\P Q.all x.(P(x) -> Q(x))"), Constant("cat"), read_formula(r"\x.purr(x)")]
>>> print(show_formula(meaning_of(App(App(Word(0), Word(1)), Word(2)), words)))
all x.(cat(x) -> purr(x))
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import repeat

from msgspec import Struct

from lambent.logic.errors import LimitError
from lambent.logic.terms import App, Fst, Lam, Pair, Rule, Snd, Term, Var, Word

MAX_STEPS = 100_000  # in normalising one formula


class Constant(Struct, frozen=True, gc=False, cache_hash=True):
    name: str


class Bound(Struct, frozen=True, gc=False, cache_hash=True):
    index: int


class Apply(Struct, frozen=True, gc=False, cache_hash=True):
    function: "Formula"
    argument: "Formula"


class Abstract(Struct, frozen=True, gc=False, cache_hash=True):
    """A λ. `event` says that its variable is to be named `e`."""

    body: "Formula"
    event: bool = False


Formula = Constant | Bound | Apply | Abstract

NOT, AND, OR, IMPLIES, IFF, EQUALS = map(Constant, ("-", "&", "|", "->", "<->", "="))
EXISTS, ALL, IOTA = map(Constant, ("exists", "all", "iota"))  # each takes an `Abstract`
PAIR, FIRST, SECOND = map(Constant, ("pair", "fst", "snd"))
TRUE = Constant("True")
THE_WORD = Constant("@")  # in the meaning of an entry


def applied(function: Formula, *arguments: Formula) -> Formula:
    for argument in arguments:
        function = Apply(function, argument)
    return function


def uncurried(formula: Formula) -> tuple[Formula, list[Formula]]:
    """The functor of a formula and its arguments, first argument first."""
    arguments = []
    while type(formula) is Apply:
        arguments.append(formula.argument)
        formula = formula.function
    return formula, arguments[::-1]


def constants(formula: Formula) -> Iterator[Constant]:
    pending = [formula]
    while pending:
        part = pending.pop()
        if type(part) is Apply:
            pending += (part.argument, part.function)
        elif type(part) is Abstract:
            pending.append(part.body)
        elif type(part) is Constant:
            yield part


def replaced(formula: Formula, values: Mapping[Constant, Formula]) -> Formula:
    """The formula with closed formulas for some of its constants."""
    match formula:
        case Apply(function, argument):
            return Apply(replaced(function, values), replaced(argument, values))
        case Abstract(body, event):
            return Abstract(replaced(body, values), event)
        case Constant():
            return values.get(formula, formula)
    return formula


def meaning_of(term: Term, words: Sequence[Formula | None]) -> Formula:
    """The normal form of a proof's term with a formula for each word. A non-logical rule changes no meaning."""

    def convert(part: Term, scope: tuple[int, ...]) -> Formula:
        if type(part) is App:  # nearly every part is one of these two, and `match` is slow
            return Apply(convert(part.function, scope), convert(part.argument, scope))
        if type(part) is Word:
            return words[part.index] or Constant(f"w{part.index}")
        match part:
            case Var(index):
                return Bound(scope.index(index))
            case Lam(index, _, body):
                return Abstract(convert(body, (index, *scope)))
            case Pair(left, right):
                return applied(PAIR, convert(left, scope), convert(right, scope))
            case Fst(pair) | Snd(pair):
                return Apply(FIRST if isinstance(part, Fst) else SECOND, convert(pair, scope))
            case Rule(_, body):
                return convert(body, scope)
        raise TypeError(f"not a term: {part}")

    return normal_form(convert(term, ()))


class _Closure(Struct, gc=False):
    abstract: Abstract
    scope: tuple["_Value", ...]


class _Stuck(Struct, gc=False):
    function: "_Value"
    argument: "_Value"


_Value = Constant | int | _Stuck | _Closure  # a number is the depth of the binder of a variable that has no value


def normal_form(formula: Formula) -> Formula:
    """The β-normal form of a closed formula; `LimitError` if that takes too many steps, as it may without types.

    The formula is evaluated and its value read back, which substitutes nothing and so copies nothing.
    """
    allowance = repeat(None, MAX_STEPS)

    def evaluate(part: Formula, scope: tuple[_Value, ...]) -> _Value:
        if isinstance(part, Apply):
            next(allowance)
            function, argument = evaluate(part.function, scope), evaluate(part.argument, scope)
            if type(function) is _Closure:
                return evaluate(function.abstract.body, (argument, *function.scope))
            if type(argument) is _Stuck and function in (FIRST, SECOND):
                match argument:
                    case _Stuck(_Stuck(functor, first), second) if functor == PAIR:
                        return first if function == FIRST else second
            return _Stuck(function, argument)
        if isinstance(part, Bound):
            return scope[part.index]
        return _Closure(part, scope) if isinstance(part, Abstract) else part

    def read_back(value: _Value, depth: int) -> Formula:
        if isinstance(value, _Stuck):
            next(allowance)
            return Apply(read_back(value.function, depth), read_back(value.argument, depth))
        if isinstance(value, _Closure):
            body = evaluate(value.abstract.body, (depth, *value.scope))
            return Abstract(read_back(body, depth + 1), value.abstract.event)
        return Bound(depth - value - 1) if isinstance(value, int) else value

    try:
        return read_back(evaluate(formula, ()), 0)
    except StopIteration:
        raise LimitError(f"the meaning has no normal form within {MAX_STEPS:,} steps") from None
    except RecursionError:
        raise LimitError("the meaning has no normal form, or one that is nested too deeply") from None
