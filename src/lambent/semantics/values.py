r"""The value of a λ-term: a Python function for a λ, a tuple for a conjunction, and a node for all else.

An entry is compiled once, so that to put the meanings of words together is to call functions.

>>> from lambent.semantics.notation import read_formula, show_formula
>>> every = compiled(read_formula(r"\P Q.all x.(P(x) -> Q(x))"), [])()
>>> word = compiled(read_formula("@"), [])()
>>> cat, purrs = (Occurrence((index,), symbol, allowance()) for index, symbol in enumerate(["cat", "purr"]))
>>> print(show_formula(read_back(every(cat)(word(cat))(word(purrs)))))
all x.(cat(x) -> purr(x))
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, repeat
from typing import Any, NoReturn

from msgspec import Struct
from msgspec.structs import replace

from lambent.logic.errors import LimitError
from lambent.logic.terms import App, Fst, Lam, Pair, Rule, Snd, Term, Var, Word
from lambent.semantics.formulas import (
    AND,
    FIRST,
    MAX_STEPS,
    PAIR,
    SECOND,
    THE_WORD,
    TRUE,
    Abstract,
    Apply,
    Bound,
    Constant,
    Formula,
    applied,
    uncurried,
)

Value = Any  # the types of entries are checked when a lexicon is read
Meaning = Callable[["Occurrence"], Value]  # of an entry


class Occurrence(Struct, gc=False):
    """A word where it stands. `symbol` is what `@` means, and `steps` counts the work of the whole sentence."""

    tokens: tuple[int, ...]
    symbol: str
    steps: Iterator[None]
    pos: str = ""
    classes: frozenset[str] = frozenset()
    number: float | None = None

    def beside(self, other: "Occurrence") -> "Occurrence":
        """This word, where it speaks for another as well."""
        return replace(self, tokens=tuple(dict.fromkeys([*self.tokens, *other.tokens])))


class Node(Struct, gc=False):
    """A constant or a variable with the arguments that it has so far, and the word whose entry it is from."""

    head: str | int
    arguments: tuple[Value, ...]
    word: Occurrence

    def __call__(self, argument: Value) -> "Node":
        return Node(self.head, (*self.arguments, argument), self.word)


def allowance() -> Iterator[None]:
    """The steps of one sentence; `LimitError` after the last."""
    return chain(repeat(None, MAX_STEPS), iter(_give_up, True))


def _give_up() -> NoReturn:
    raise LimitError(f"the meaning has no normal form within {MAX_STEPS:,} steps")


def compiled(formula: Formula, places: Sequence[Constant]) -> Callable[..., Meaning]:
    """The meaning of a formula, as a function of the meanings of the definitions that belong in its places."""
    uses = {place: f"use{number}" for number, place in enumerate(places)}
    try:
        code = compile(f"lambda {','.join(uses.values())}: lambda w: {_source(formula, (), uses)}", "<entry>", "eval")
    except (SyntaxError, MemoryError):
        raise LimitError("the entry is nested too deeply") from None
    # A lexicon's text gets into the code only as the `repr` of a string.
    function: Callable[..., Meaning] = eval(code, {"Node": Node, "part": _part, "next": next, "__builtins__": {}})
    return function


def _source(formula: Formula, scope: tuple[str, ...], uses: Mapping[Constant, str]) -> str:
    if type(formula) is Abstract:
        name = f"{'e' if formula.event else 'v'}{len(scope)}"
        body = _source(formula.body, (name, *scope), uses)
        # Only a λ that copies its argument can make the work grow faster than the sentence.
        return f"(lambda {name}: {'next(w.steps) or ' * (_count(formula.body, 0) > 1)}{body})"
    functor, arguments = uncurried(formula)
    given = [_source(argument, scope, uses) for argument in arguments]
    if type(functor) is Bound:
        head = scope[functor.index]
    elif type(functor) is not Constant:
        head = _source(functor, scope, uses)
    elif functor in uses:
        head = f"{uses[functor]}(w)"
    elif functor in (FIRST, SECOND):
        head = f"(lambda pair: part(pair, {functor.name!r}, w))"
    else:
        listed = f"({''.join(f'{argument},' for argument in given)})"
        return listed if functor in (AND, TRUE) else f"Node({functor.name!r}, {listed}, w)"
    return head + "".join(f"({argument})" for argument in given)


def _count(formula: Formula, index: int) -> int:
    if type(formula) is Apply:
        return _count(formula.function, index) + _count(formula.argument, index)
    return _count(formula.body, index + 1) if type(formula) is Abstract else formula == Bound(index)


def _part(pair: Node, projection: str, word: Occurrence) -> Value:
    return pair.arguments[projection == SECOND.name] if pair.head == PAIR.name else Node(projection, (pair,), word)


def value_of(term: Term, items: Sequence[Value], word: Occurrence, scope: Mapping[int, Value] = {}) -> Value:
    """The value of a proof's term, given one for each word. A non-logical rule changes nothing."""
    if type(term) is App:  # nearly every part is one of these two, and `match` is slow
        return value_of(term.function, items, word, scope)(value_of(term.argument, items, word, scope))
    if type(term) is Word:
        return items[term.index]
    match term:
        case Var(index):
            return scope[index]
        case Lam(index, _, body):
            return lambda given: next(word.steps) or value_of(body, items, word, {**scope, index: given})
        case Pair(left, right):
            return Node(PAIR.name, (value_of(left, items, word, scope), value_of(right, items, word, scope)), word)
        case Fst(pair) | Snd(pair):
            return _part(value_of(pair, items, word, scope), (FIRST if type(term) is Fst else SECOND).name, word)
        case Rule(_, body):
            return value_of(body, items, word, scope)
    raise TypeError(f"not a term: {term}")


def is_about_event(function: Value) -> bool:
    """Whether a λ calls its variable `e`."""
    return type(function) is not Node and function.__code__.co_varnames[0][0] == "e"


def read_back(value: Value) -> Formula:
    """The normal form that a value stands for."""
    nowhere = Occurrence((), "", allowance())

    def formula(part: Value, depth: int) -> Formula:
        next(nowhere.steps)
        if type(part) is tuple:
            return applied(AND if part else TRUE, *[formula(conjunct, depth) for conjunct in part])
        if type(part) is not Node:
            return Abstract(formula(part(Node(depth, (), nowhere)), depth + 1), is_about_event(part))
        if isinstance(part.head, int):
            functor: Formula = Bound(depth - part.head - 1)
        else:
            functor = Constant(part.word.symbol if part.head == THE_WORD.name else part.head)
        return applied(functor, *[formula(argument, depth) for argument in part.arguments])

    return formula(value, 0)
