"""All readings of a sentence under a written CCG.

A CKY chart packs the derivations by category. They are unpacked from the top, and derivations of one constituent that
have the same term are merged there and then, so the many that differ only by composition never multiply.
"""

from collections.abc import Iterator, Sequence
from copy import copy
from functools import lru_cache
from itertools import tee
from typing import NamedTuple

from lambent.grammars.fingerprints import Code, Fingerprints, Value, compiled
from lambent.grammars.grammar import RAISING, Grammar
from lambent.grammars.nltk_lexicon import conventional_derivation, permits, satisfies
from lambent.logic.categories import matches
from lambent.logic.ccg import combine, meaning
from lambent.logic.proofs import Proof, steps, word
from lambent.logic.prover.budget import Budget
from lambent.logic.prover.spelling import Found
from lambent.logic.types import Arrow, Atom, Type, arrows, over, under

MAX_PAIRS = 200_000  # pairs of categories whose results are kept between sentences


class _Item:
    """A category over a span, with every way to make it: a rule and its premises."""

    __slots__ = ("derivations", "start", "type", "ways")

    def __init__(self, type_: Type, start: int) -> None:
        self.type, self.start = type_, start
        self.ways: list[tuple[str, tuple[_Item, ...]]] = []
        self.derivations: Iterator[tuple[Value, Proof]] | None = None


class _Cell:
    __slots__ = ("by_type", "items", "start")

    def __init__(self, start: int) -> None:
        self.start = start
        self.items: list[_Item] = []
        self.by_type: dict[Type, _Item] = {}

    def item(self, type_: Type) -> _Item:
        if type_ not in self.by_type:
            self.by_type[type_] = item = _Item(type_, self.start)
            self.items.append(item)
        return self.by_type[type_]

    def lift(self, item: _Item, raised: Type) -> None:
        if (way := ("tr", (item,))) not in (ways := self.item(raised).ways):
            ways.append(way)


class Meeting(NamedTuple):
    """What two neighbours can become, and what each may be raised to for the sake of the other."""

    results: tuple[tuple[str, Type], ...]
    left: Type | None
    right: Type | None


class Combinators(dict[tuple[Type, Type], Meeting | None]):
    """The rules of one grammar, as a table that fills itself."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar

    def __missing__(self, pair: tuple[Type, Type]) -> Meeting | None:
        rules, nltk = self.grammar.rules, self.grammar.nltk
        results = tuple(step for step in combine(*pair) if step[0] in rules and (not nltk or permits(step[0], *pair)))
        raised = (self.raised(*pair), self.raised(*pair[::-1])) if RAISING in rules else (None, None)
        if len(self) >= MAX_PAIRS:
            self.clear()
        return self.setdefault(pair, Meeting(results, *raised) if results or any(raised) else None)

    def raised(self, atom: Type, functor: Type) -> Type | None:
        """An atom is raised over the last argument of a neighbour that takes more than one, as in NLTK."""
        slots = list(arrows(functor))
        if not isinstance(atom, Atom) or len(slots) < 2 or not isinstance((last := slots[-1]).argument, Atom):
            return None
        if not (satisfies if self.grammar.nltk else matches)(atom, last.argument):
            return None
        inner = Arrow(atom, last.result, last.label, last.direction)
        return Arrow(inner, last.result, last.label, "/" if last.direction == "\\" else "\\")


class CombinatoryChart:
    """`words` has the categories of each token; those at the positions `live` are parsed."""

    def __init__(
        self, words: Sequence[Sequence[Type]], live: Sequence[int], rules: Combinators, budget: Budget
    ) -> None:
        self.rules, self.budget, self.grammar = rules, budget, rules.grammar
        self.prints = Fingerprints()
        self.cells: dict[tuple[int, int], _Cell] = {}
        for start, position in enumerate(live):
            cell = _Cell(position)
            for type_ in words[position]:
                cell.item(type_).ways.append(("word", ()))
            self._close(start, start + 1, cell)
        for width in range(2, len(live) + 1):
            for start in range(len(live) - width + 1):
                self._fill(start, start + width, _Cell(live[start]))

    def _fill(self, start: int, end: int, cell: _Cell) -> None:
        cells, rules = self.cells, self.rules
        for middle in range(start + 1, end):
            if (lefts := cells.get((start, middle))) is None or (rights := cells.get((middle, end))) is None:
                continue
            # Raising appends to the two lists, and the loops then reach the new items too.
            for left in lefts.items:
                for right in rights.items:
                    if meeting := rules[left.type, right.type]:
                        for rule, result in meeting.results:
                            cell.item(result).ways.append((rule, (left, right)))
                        if meeting.left:
                            lefts.lift(left, meeting.left)
                        if meeting.right:
                            rights.lift(right, meeting.right)
            self.budget.spend(1 + len(lefts.items) * len(rights.items) // 4)
        self._close(start, end, cell)

    def _close(self, start: int, end: int, cell: _Cell) -> None:
        for item in list(cell.items):
            for raised in self.grammar.raised:
                if lifted := _raised_as(item.type, raised):
                    cell.lift(item, lifted)
        if cell.items:
            self.cells[start, end] = cell

    def proofs(self, start: int, end: int, goal: Type) -> Iterator[Found]:
        """One derivation for each term that the live words from `start` to `end` have as `goal`."""
        cell = self.cells.get((start, end))
        for item in cell.items if cell else ():
            if item.type is goal or (not self.grammar.nltk and matches(goal, item.type)):
                for _, proof in self._derivations(item):
                    chosen = {step.index or 0: step.type for step in steps(proof) if not step.premises}
                    yield Found(conventional_derivation(proof) if self.grammar.nltk else proof, chosen)

    def piece(self, start: int, end: int) -> Type | None:
        cell = self.cells.get((start, end))
        return min(cell.by_type, key=lambda type_: type_.size) if cell else None

    def _derivations(self, item: _Item) -> Iterator[tuple[Value, Proof]]:
        if item.derivations is None:
            (item.derivations,) = tee(self._unpack(item), 1)
        return copy(item.derivations)

    def _unpack(self, item: _Item) -> Iterator[tuple[Value, Proof]]:
        prints, seen = self.prints, set()
        for rule, premises in item.ways:
            if not premises:
                yield prints[item], word(item.start, item.type)
                continue
            code = _code_of_rule(rule, item.type, *[premise.type for premise in premises])
            for first in self._derivations(premises[0]):
                for second in self._derivations(premises[1]) if len(premises) == 2 else (first,):
                    self.budget.spend(2)
                    value = code(prints, (first[0], second[0]))
                    if (fingerprint := prints.fingerprint(value)) not in seen:
                        seen.add(fingerprint)
                        yield value, Proof(rule, item.type, (first[1], second[1])[: len(premises)])


@lru_cache(maxsize=1 << 14)
def _code_of_rule(rule: str, result: Type, *premises: Type) -> Code:
    return compiled(meaning(Proof(rule, result, tuple(word(*premise) for premise in enumerate(premises)))))


@lru_cache(maxsize=1 << 14)
def _raised_as(type_: Type, pattern: Type) -> Type | None:
    r"""`T/(T\X)` or `T\(T/X)` with the category for `X`, so that its features are kept, if it matches the `X` there."""
    match pattern:
        case Arrow(Arrow(wanted), result, _, direction) if matches(wanted, type_):
            return over(result, under(type_, result)) if direction == "/" else under(over(result, type_), result)
    return None
