"""Regular expressions over annotated symbols, and their automata: the right sides of rules, and uncertain paths.

A state is a set of partial derivatives (Antimirov), so automata are deterministic and are built only as far as used.

>>> a, b = Symbol("A"), Symbol("B")
>>> start = automaton(sequence(Kleene(a), b))
>>> [(symbol.name, state is start, state.final) for symbol, state in start.arcs]
[('A', True, False), ('B', False, True)]
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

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


class Intersection(Regex, frozen=True):
    """The strings of both, with the annotations of both."""

    left: Regex
    right: Regex


class Difference(Regex, frozen=True):
    """The strings of `left` that `right` lacks."""

    left: Regex
    right: Regex


EMPTY = Sequence(())
ANY = Symbol("?")  # in an automaton, it stands for any name that the expression does not mention
ANYTHING = Kleene(ANY)


def sequence(*parts: Regex) -> Regex:
    flat = tuple(inner for part in parts for inner in (part.parts if isinstance(part, Sequence) else (part,)))
    return flat[0] if len(flat) == 1 else Sequence(flat)


def optional(body: Regex) -> Regex:
    return Union((body, EMPTY))


def ordered(early: Regex, late: Regex) -> Regex:
    """The strings in which no `early` follows a `late`."""
    return Difference(ANYTHING, sequence(ANYTHING, late, ANYTHING, early, ANYTHING))


def nullable(regex: Regex) -> bool:
    match regex:
        case Sequence(parts):
            return all(map(nullable, parts))
        case Union(parts):
            return any(map(nullable, parts))
        case Shuffle(left, right) | Intersection(left, right):
            return nullable(left) and nullable(right)
        case Difference(left, right):
            return nullable(left) and not nullable(right)
    return isinstance(regex, Kleene)


def derivatives(regex: Regex, names: Iterable[str]) -> Iterator[tuple[Symbol, Regex]]:
    """Each symbol that can come first, with what may follow it. The wildcard stands for the `names`."""
    match regex:
        case Symbol(ANY.name, schemata):
            yield from ((Symbol(name, schemata), EMPTY) for name in names)
        case Symbol():
            yield regex, EMPTY
        case Sequence(parts):
            for index, part in enumerate(parts):
                yield from ((first, sequence(rest, *parts[index + 1 :])) for first, rest in derivatives(part, names))
                if not nullable(part):
                    break
        case Union(parts):
            for part in parts:
                yield from derivatives(part, names)
        case Kleene(body):
            yield from ((first, sequence(rest, regex)) for first, rest in derivatives(body, names))
        case Shuffle(left, right):
            yield from ((first, Shuffle(rest, right)) for first, rest in derivatives(left, names))
            yield from ((first, Shuffle(left, rest)) for first, rest in derivatives(right, names))
        case Intersection(left, right):
            for first, rest in derivatives(left, names):
                for twin, other in _derivatives_by(right, first.name):
                    yield replace(first, schemata=first.schemata + twin.schemata), Intersection(rest, other)
        case Difference(left, right):
            for first, rest in derivatives(left, names):
                others = dict.fromkeys(other for _, other in _derivatives_by(right, first.name))
                if ANYTHING not in others:
                    yield first, Difference(rest, Union(tuple(others))) if others else rest


def _derivatives_by(regex: Regex, name: str) -> Iterator[tuple[Symbol, Regex]]:
    return (pair for pair in derivatives(regex, [name]) if pair[0].name == name)


def substituted(regex: Regex, change: Callable[[Symbol], Regex]) -> Regex:
    """The expression with each symbol changed that can be in one of its strings."""
    match regex:
        case Sequence(parts):
            return sequence(*(substituted(part, change) for part in parts))
        case Union(parts):
            return Union(tuple(substituted(part, change) for part in parts))
        case Kleene(body):
            return Kleene(substituted(body, change))
        case Shuffle(left, right) | Intersection(left, right):
            return type(regex)(substituted(left, change), substituted(right, change))
        case Difference(left, right):
            return Difference(substituted(left, change), right)
    assert isinstance(regex, Symbol)
    return change(regex)


def mentioned(regex: Regex) -> list[str]:
    """The names in an expression, also those that it excludes."""
    match regex:
        case Sequence(parts) | Union(parts):
            return [name for part in parts for name in mentioned(part)]
        case Kleene(body):
            return mentioned(body)
        case Shuffle(left, right) | Intersection(left, right) | Difference(left, right):
            return mentioned(left) + mentioned(right)
    assert isinstance(regex, Symbol)
    return [regex.name]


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
        case Shuffle(left, right) | Intersection(left, right) | Difference(left, right):
            return type(regex)(mirrored(left), mirrored(right))
    return regex


class RegexState:
    """A state of a deterministic automaton, whose expression mentions the `names`."""

    def __init__(
        self, futures: tuple[Regex, ...], states: dict[frozenset[Regex], "RegexState"], names: tuple[str, ...]
    ) -> None:
        self._futures, self._states, self.names = futures, states, names
        self.final = any(map(nullable, futures))

    @cached_property
    def arcs(self) -> list[tuple[Symbol, "RegexState"]]:
        following: dict[Symbol, dict[Regex, None]] = {}
        for future in self._futures:
            for symbol, rest in derivatives(future, self.names):
                following.setdefault(symbol, {})[rest] = None
        return [(symbol, self._state(tuple(rests))) for symbol, rests in following.items()]

    def _state(self, futures: tuple[Regex, ...]) -> "RegexState":
        if (key := frozenset(futures)) not in self._states:
            if len(self._states) >= MAX_STATES or len(futures) > MAX_STATES:
                raise LimitError(f"a regular expression has more than {MAX_STATES:,} states")
            self._states[key] = RegexState(futures, self._states, self.names)
        return self._states[key]


def automaton(regex: Regex) -> RegexState:
    """The start state of the automaton that accepts the strings of `regex`."""
    states: dict[frozenset[Regex], RegexState] = {}
    states[frozenset([regex])] = start = RegexState((regex,), states, tuple(dict.fromkeys(mentioned(regex))))
    return start
