"""The third step: the optimal unifications (Buszkowski and Penn 1990) of all general form lexicons of a problem.

A unifier is optimal if it is the most general one that makes the same types equal, and no two types that it leaves
to one word unify. Each is reached by taking the sentences in turn, choosing a proof, and giving each word either
one of the types that it has, by unification, or a further one.

A state of that search is just the lexicon so far, and states that are renamings of each other are merged. Only the
`width` best go on after each sentence. What is dropped bounds the size of what may have been missed.
"""

from collections.abc import Iterator, Mapping
from heapq import heappop, heappush
from itertools import chain, combinations, count
from math import inf
from typing import NamedTuple

from lambent.learning.lexicons import in_order, may_unify, outline
from lambent.learning.problems import Key, Option, Problem, Sentence
from lambent.logic.errors import LimitError
from lambent.logic.types import MAX_TYPE_SIZE, Type, Variable, map_parts
from lambent.logic.unification import Bindings, unify

Table = Mapping[Key, tuple[Type, ...]]


class Prices(NamedTuple):
    """What a state pays for a rise in its lower bound, for an entry, and for binding a variable that it had before."""

    bound: int
    entry: int
    to_type: int
    to_variable: int


# Unifying eagerly finds the smallest lexicons where the search is wide enough. Where it is not, it is safer to put
# off what turns a variable into a functor: that is seldom right, and the end of the search still does it if it can.
EAGER = Prices(bound=1 << 30, entry=1 << 15, to_type=100, to_variable=1)
CAUTIOUS = Prices(bound=0, entry=1000, to_type=1500, to_variable=1)


class _State(NamedTuple):
    price: int
    bound: int  # on the entries of any lexicon that the state leads to
    table: Table


class Unifier:
    """`found` holds optimal unifications, and any that it lacks has at least `floor` entries."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.found: dict[object, Table] = {}
        self.least = sum(need for key, need in problem.needs.items() if isinstance(key, str))
        self.floor: float = self.least
        self.steps = 0

    def search(self, width: int, prices: Prices) -> None:
        states, floor = [_State(0, self.least, {})], inf
        for sentence in self.problem.sentences:
            states, dropped = self._advance(states, sentence, width, prices)
            floor = min(floor, dropped)
        for state in states:
            # If nothing was dropped, whatever a state could still be unified to is among the others.
            if floor < inf or not any(any(self._unifiers(types, alike=False)) for types in state.table.values()):
                table = self._completed(state.table)
                self.found.setdefault(self._key(table), table)
        self.floor = max(self.floor, floor)

    def _advance(
        self, states: list[_State], sentence: Sentence, width: int, prices: Prices
    ) -> tuple[list[_State], float]:
        """The best states after one more sentence, and the least bound of those that were dropped."""
        own = {variable for _, type_ in sentence[0] for variable in outline(type_).variables}
        serial, length = count(), len(sentence[0])
        room = [width * (8 + 2 * len(sentence))] * (length + 1)  # for nodes with so many words to go
        agenda: list[tuple[int, int, int, int, Table, Option, Bindings, Option]] = []
        for price, bound, table in states:
            for option in sentence:
                heappush(agenda, (price, length, next(serial), bound, table, option, {}, ()))
        reached: dict[object, _State] = {}
        dropped = inf
        while agenda and len(reached) < width:
            price, rest, _, bound, table, option, bindings, added = heappop(agenda)
            room[rest] -= 1
            if room[rest] < 0:
                dropped = min(dropped, bound)
            elif not rest:
                table = self._extended(table, added, bindings, own)
                reached.setdefault(self._key(table) if width > 1 else None, _State(price, bound, table))
            else:
                key, type_ = entry = option[length - rest]
                types = (*table.get(key, ()), *(other for word, other in added if word == key))
                self.steps += 1 + len(types)
                apart = not types or isinstance(key, str)
                for other in types:
                    if may_unify(type_, other) and (more := unify(type_, other, bindings)) is not None:
                        apart &= len(more) > len(bindings)
                        cost = _cost(more, len(bindings), own, prices)
                        heappush(agenda, (price + cost, rest - 1, next(serial), bound, table, option, more, added))
                if apart:
                    rise = int(len(types) >= self.problem.needs[key])
                    price += rise * prices.bound + bool(types) * prices.entry
                    node = price, rest - 1, next(serial), bound + rise, table, option, bindings, (*added, entry)
                    heappush(agenda, node)
        return list(reached.values()), min([dropped, *(node[3] for node in agenda)])

    def _extended(self, table: Table, added: Option, bindings: Bindings, own: set[Variable]) -> Table:
        """The table with further entries, and with the bindings made. Those of `own` touch only the further entries."""
        touched = bindings.keys() - own
        if not added and not touched:
            return table
        known: dict[Type, Type] = {}

        def bound(type_: Type) -> Type:
            if bindings.keys().isdisjoint(outline(type_).variables):
                return type_
            if type_ not in known:
                known[type_] = bound(bindings[type_]) if isinstance(type_, Variable) else map_parts(bound, type_)
                if known[type_].size > MAX_TYPE_SIZE:
                    raise LimitError(f"unification makes a type of more than {MAX_TYPE_SIZE} atoms and connectives")
            return known[type_]

        new = dict(table)
        if touched:
            self.steps += len(table) // 30
            for key, types in table.items():
                for type_ in types:
                    if not touched.isdisjoint(outline(type_).variables):
                        new[key] = tuple(map(bound, types))
                        break
        for key, type_ in added:
            new[key] = (*new.get(key, ()), bound(type_))
        return new

    def _completed(self, table: Table) -> Table:
        """Unify until no word has two types that can be, those first that have the same form."""
        for alike in (True, False):
            for key in table:
                while bindings := next(self._unifiers(table[key], alike), None):
                    table = self._extended(table, (), bindings, set())
        return {key: tuple(dict.fromkeys(types)) for key, types in table.items()}

    def _unifiers(self, types: tuple[Type, ...], alike: bool) -> Iterator[Bindings]:
        for one, other in combinations(dict.fromkeys(types), 2):
            if not alike or outline(one).form is outline(other).form:
                self.steps += 1
                if bindings := unify(one, other):
                    yield bindings

    def _key(self, table: Table) -> object:
        """What a table shares with its renamings."""
        self.steps += 1 + len(table) // 8
        rows = [types if len(types) == 1 else in_order(types) for types in table.values()]
        forms, variables = zip(*map(outline, chain.from_iterable(rows)), strict=True)
        numbers: dict[Variable, int] = {}
        pattern = tuple([numbers.setdefault(variable, len(numbers)) for variable in chain.from_iterable(variables)])
        return tuple(map(len, rows)), forms, pattern


def _cost(bindings: Bindings, before: int, own: set[Variable], prices: Prices) -> int:
    older = (value for variable, value in list(bindings.items())[before:] if variable not in own)
    return sum(prices.to_variable if value.size == 1 else prices.to_type for value in older)


def size_of(table: Table) -> int:
    return sum(len(types) for key, types in table.items() if isinstance(key, str))
