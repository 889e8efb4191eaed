"""All readings of a sentence under a written CCG.

A CKY chart packs the derivations by category. They are unpacked from the top, and derivations of one constituent that
have the same term are merged there and then, so the many that differ only by composition never multiply.

The combinators are those of `logic.ccg`. The chart is not that of `parsing.chart`, which wants the best few
derivations, and so keeps an item for each head word and prunes by score. This one has neither heads nor scores, and
must keep every way to make an item.
"""

from collections.abc import Iterator, Sequence
from copy import copy
from functools import lru_cache
from itertools import product, tee
from typing import NamedTuple

from lambent.calculi import CCG
from lambent.grammars.fingerprints import Code, Fingerprints, Value, compiled
from lambent.grammars.grammar import RAISING, Grammar
from lambent.grammars.nltk_rules import conventional_derivation, permits, satisfies
from lambent.logic.categories import matches
from lambent.logic.ccg import combine, raised
from lambent.logic.proofs import Proof, steps, word
from lambent.logic.types import Arrow, Atom, Type, arrows
from lambent.prover.budget import Budget
from lambent.prover.spelling import UncheckedProof

MAX_PAIRS = 200_000  # pairs of categories whose results are kept between sentences


class _Item:
    """A category over a span, with every way to make it: a rule and its premises."""

    __slots__ = ("derivations", "start", "type", "ways")

    def __init__(self, type_: Type, start: int) -> None:
        self.type, self.start = type_, start
        self.ways: list[tuple[str, tuple[_Item, ...]]] = []
        self.derivations: Iterator[tuple[Value, Proof]] | None = None


class _Cell(dict[Type, _Item]):
    """The items of one span, which begins at the token `start`. `listed` can grow while it is gone through."""

    __slots__ = ("listed", "start")

    def __init__(self, start: int) -> None:
        self.start = start
        self.listed: list[_Item] = []

    def __missing__(self, type_: Type) -> _Item:
        self[type_] = item = _Item(type_, self.start)
        self.listed.append(item)
        return item

    def lift(self, item: _Item, type_: Type) -> None:
        """Raise an item to a type."""
        if (way := ("tr", (item,))) not in (ways := self[type_].ways):
            ways.append(way)


class _Meeting(NamedTuple):
    """What two neighbours can become, and what each may be raised to for the sake of the other."""

    results: tuple[tuple[str, Type], ...]
    left: Type | None
    right: Type | None


class Combinators(dict[tuple[Type, Type], _Meeting | None]):
    """The rules of one grammar, as a table that fills itself."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar

    def __missing__(self, pair: tuple[Type, Type]) -> _Meeting | None:
        rules, nltk = self.grammar.rules, self.grammar.nltk
        results = tuple(step for step in combine(*pair) if step[0] in rules and (not nltk or permits(step[0], *pair)))
        lifted = (self.raised(*pair), self.raised(*pair[::-1])) if RAISING in rules else (None, None)
        if len(self) >= MAX_PAIRS:
            self.clear()
        return self.setdefault(pair, _Meeting(results, *lifted) if results or any(lifted) else None)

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
        # The cells that have items, by their start and then their end.
        self.cells: list[dict[int, _Cell]] = [{} for _ in range(len(live) + 1)]
        for start, position in enumerate(live):
            cell = _Cell(position)
            for type_ in words[position]:
                cell[type_].ways.append(("word", ()))
            self._close(start, start + 1, cell)
        for width in range(2, len(live) + 1):
            for start in range(len(live) - width + 1):
                if cell := self._filled(start, start + width, _Cell(live[start])):
                    self._close(start, start + width, cell)

    def _filled(self, start: int, end: int, cell: _Cell) -> _Cell:
        cells, rules = self.cells, self.rules
        for middle, lefts in cells[start].items():
            if not (rights := cells[middle].get(end)):
                continue
            # Raising appends to the two lists, and the loops then reach the new items too.
            for left in lefts.listed:
                for right in rights.listed:
                    if meeting := rules[left.type, right.type]:
                        for rule, result in meeting.results:
                            cell[result].ways.append((rule, (left, right)))
                        if meeting.left:
                            lefts.lift(left, meeting.left)
                        if meeting.right:
                            rights.lift(right, meeting.right)
            self.budget.spend(1 + len(lefts) * len(rights) // 4)
        return cell

    def _close(self, start: int, end: int, cell: _Cell) -> None:
        for item, pattern in product(cell.listed, self.grammar.raised):
            if lifted := _raised_as(item.type, pattern):
                cell.lift(item, lifted)
        self.cells[start][end] = cell

    def proofs(self, start: int, end: int, goal: Type) -> Iterator[UncheckedProof]:
        """One derivation for each term that the live words from `start` to `end` have as `goal`."""
        for type_, item in self.cells[start].get(end, {}).items():
            if type_ is goal or (not self.grammar.nltk and matches(goal, type_)):
                for _, proof in self._derivations(item):
                    chosen = {step.index or 0: step.type for step in steps(proof) if not step.premises}
                    yield UncheckedProof(conventional_derivation(proof) if self.grammar.nltk else proof, chosen)

    def piece(self, start: int, end: int) -> Type | None:
        return min(self.cells[start].get(end, ()), key=lambda type_: type_.size, default=None)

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
                    if len(item.ways) > 1:
                        if (fingerprint := prints.fingerprint(value)) in seen:
                            continue
                        seen.add(fingerprint)
                    yield value, Proof(rule, item.type, (first[1], second[1])[: len(premises)])


@lru_cache(maxsize=1 << 14)
def _code_of_rule(rule: str, result: Type, *premises: Type) -> Code:
    return compiled(CCG.term(Proof(rule, result, tuple(word(*premise) for premise in enumerate(premises)))))


@lru_cache(maxsize=1 << 14)
def _raised_as(type_: Type, pattern: Type) -> Type | None:
    r"""`T/(T\X)` or `T\(T/X)` with the category for `X`, so that its features are kept, if it matches the `X` there."""
    match pattern:
        case Arrow(Arrow(wanted), result, _, direction) if matches(wanted, type_):
            return raised(type_, result, direction)
    return None
