"""Regular expressions over annotated symbols, and their automata: the right sides of rules, and uncertain paths.

A state is a set of partial derivatives (Antimirov), so automata are deterministic and are built only as far as used.

>>> a, b = Symbol("A"), Symbol("B")
>>> start = automaton(sequence(Kleene(a), b))
>>> [(symbol.name, state is start, state.final) for symbol, state in start.arcs]
[('A', True, False), ('B', False, True)]
"""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

from msgspec import Struct

from lambent.logic.errors import LimitError

MAX_STATES = 2000


class Regex(Struct, frozen=True, cache_hash=True):
    """A regular expression."""


class Symbol(Regex, frozen=True):
    """A category with its annotation, or an attribute with its off-path constraints."""

    name: str
    schemata: tuple[Any, ...] = ()


class Sequence(Regex, frozen=True):
    parts: tuple[Regex, ...]


class Union(Regex, frozen=True):
    parts: tuple[Regex, ...]


class Kleene(Regex, frozen=True):
    body: Regex


class Shuffle(Regex, frozen=True):
    """Every way to interleave a string of `left` with one of `right`."""

    left: Regex
    right: Regex


class Ordered(Regex, frozen=True):
    """The strings of `body` in which no `early` follows a `late`; `passed` once a `late` has gone by."""

    body: Regex
    early: str
    late: str
    passed: bool = False


EMPTY = Sequence(())


def sequence(*parts: Regex) -> Regex:
    flat = tuple(inner for part in parts for inner in (part.parts if isinstance(part, Sequence) else (part,)))
    return flat[0] if len(flat) == 1 else Sequence(flat)


def optional(body: Regex) -> Regex:
    return Union((body, EMPTY))


def nullable(regex: Regex) -> bool:
    match regex:
        case Sequence(parts):
            return all(map(nullable, parts))
        case Union(parts):
            return any(map(nullable, parts))
        case Shuffle(left, right):
            return nullable(left) and nullable(right)
        case Ordered(body):
            return nullable(body)
    return isinstance(regex, Kleene)


def derivatives(regex: Regex) -> Iterator[tuple[Symbol, Regex]]:
    """Each symbol that can come first, with what may follow it."""
    match regex:
        case Symbol():
            yield regex, EMPTY
        case Sequence(parts):
            for index, part in enumerate(parts):
                yield from ((symbol, sequence(rest, *parts[index + 1 :])) for symbol, rest in derivatives(part))
                if not nullable(part):
                    break
        case Union(parts):
            for part in parts:
                yield from derivatives(part)
        case Kleene(body):
            yield from ((symbol, sequence(rest, regex)) for symbol, rest in derivatives(body))
        case Shuffle(left, right):
            yield from ((symbol, Shuffle(rest, right)) for symbol, rest in derivatives(left))
            yield from ((symbol, Shuffle(left, rest)) for symbol, rest in derivatives(right))
        case Ordered(body, early, late, passed):
            for symbol, rest in derivatives(body):
                if not (passed and symbol.name == early):
                    yield symbol, Ordered(rest, early, late, passed or symbol.name == late)


def substituted(regex: Regex, change: Callable[[Symbol], Regex]) -> Regex:
    """The expression with each symbol changed."""
    match regex:
        case Sequence(parts):
            return sequence(*(substituted(part, change) for part in parts))
        case Union(parts):
            return Union(tuple(substituted(part, change) for part in parts))
        case Kleene(body):
            return Kleene(substituted(body, change))
        case Shuffle(left, right):
            return Shuffle(substituted(left, change), substituted(right, change))
        case Ordered(body, early, late):
            return Ordered(substituted(body, change), early, late)
    assert isinstance(regex, Symbol)
    return change(regex)


def symbols(regex: Regex) -> list[Symbol]:
    """The symbols of an expression, from left to right."""
    found: list[Symbol] = []

    def note(symbol: Symbol) -> Regex:
        found.append(symbol)
        return symbol

    substituted(regex, note)
    return found


def mirrored(regex: Regex) -> Regex:
    """The expression for the same strings, read backwards."""
    match regex:
        case Sequence(parts):
            return Sequence(tuple(map(mirrored, parts[::-1])))
        case Union(parts):
            return Union(tuple(map(mirrored, parts)))
        case Kleene(body):
            return Kleene(mirrored(body))
        case Shuffle(left, right):
            return Shuffle(mirrored(left), mirrored(right))
        case Ordered(body, early, late):
            return Ordered(mirrored(body), late, early)
    return regex


class RegexState:
    """A state of a deterministic automaton."""

    def __init__(self, futures: tuple[Regex, ...], states: dict[frozenset[Regex], "RegexState"]) -> None:
        self._futures, self._states = futures, states
        self.final = any(map(nullable, futures))

    @cached_property
    def arcs(self) -> list[tuple[Symbol, "RegexState"]]:
        following: dict[Symbol, dict[Regex, None]] = {}
        for future in self._futures:
            for symbol, rest in derivatives(future):
                following.setdefault(symbol, {})[rest] = None
        return [(symbol, self._state(tuple(rests))) for symbol, rests in following.items()]

    def _state(self, futures: tuple[Regex, ...]) -> "RegexState":
        if (key := frozenset(futures)) not in self._states:
            if len(self._states) >= MAX_STATES or len(futures) > MAX_STATES:
                raise LimitError(f"a regular expression has more than {MAX_STATES:,} states")
            self._states[key] = RegexState(futures, self._states)
        return self._states[key]


def automaton(regex: Regex) -> RegexState:
    """The start state of the automaton that accepts the strings of `regex`."""
    states: dict[frozenset[Regex], RegexState] = {}
    states[frozenset([regex])] = start = RegexState((regex,), states)
    return start
