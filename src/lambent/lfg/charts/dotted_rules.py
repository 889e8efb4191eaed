"""The rules of a grammar as the chart needs them: for a constituent, every place in a rule where it may stand.

>>> from lambent.lfg.notation.compiling import read_grammar
>>> rules = DottedRules(read_grammar("A B CONFIG (1.0) ROOTCAT S. ---- A B RULES (1.0) S --> N: (^ SUBJ)=!; V. ----"))
>>> ((place, (shift,)),) = rules.shifts("N", rules.check.anything).items()
>>> place.category, shift.function, shift.following.required
('S', 'SUBJ', frozenset({'V'}))
"""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from lambent.lfg.notation import regular, schemata
from lambent.lfg.notation.compiling import LfgGrammar
from lambent.lfg.notation.regular import ANY, RegexState, Symbol
from lambent.lfg.notation.schemata import DOWN, HEAD, Complete, Schemata
from lambent.lfg.solving.quick_check import Link, QuickCheck
from lambent.lfg.solving.solver import local_names
from lambent.logic.errors import LimitError

FAULT = 100.0  # the cost of failing the quick check, in a lenient chart
MAX_DISJUNCTS = 32  # into which an annotation is spelled out; a larger one is solved with the whole f-structure


class Annotation(NamedTuple):
    """One disjunct of what a rule says of a daughter. It `settles` her if it has COMPLETE; `cost` is that of its marks.

    The rest is for the quick check: what it asks of `mother` and `daughter`, and the fields in which they agree.
    """

    function: str | None
    schemata: Schemata
    local_names: tuple[str, ...]
    settles: bool
    cost: float = 0.0
    mother: int = 0
    daughter: int = 0
    shared: int = 0
    links: tuple[Link, ...] = ()


class Dot:
    """A place in a rule for `category`: a state of its automaton.

    `skips` are the places that empty daughters lead to, each with their annotations; with them a rule `may_end` here.
    `corners` are the categories that
    may begin here, and `required` the lexical heads that every way to the end of the rule has.
    """

    __slots__ = ("arcs", "category", "corners", "final", "may_end", "required", "skips")

    def __init__(self, category: str, final: bool) -> None:
        self.category, self.final, self.may_end = category, final, final
        self.arcs: list[tuple[str, Annotation, Dot]] = []
        self.skips: list[tuple[tuple[Annotation, ...], Dot]] = []
        self.corners: frozenset[str] = frozenset()
        self.required: frozenset[str] = frozenset()

    def places(self) -> list["Dot"]:
        return [self, *(dot for _, dot in self.skips)]


class Shift(NamedTuple):
    """A daughter's way to the `following` place. She `narrows` her mother's mask, which must suit her `needs`."""

    function: str | None
    following: Dot
    annotation: Annotation
    narrows: int
    needs: int


class DottedRules:
    """`recurring` categories can dominate themselves without branching; those of `anywhere` may begin a fragment."""

    def __init__(self, grammar: LfgGrammar) -> None:
        self.grammar = grammar
        daughters = (symbol for rule in grammar.rules.values() for symbol in regular.symbols(rule))
        annotations = dict.fromkeys(map(self._annotation, [*daughters, *grammar.pieces]))
        entries = dict.fromkeys(entry.schemata for entries in grammar.lexicon.values() for entry in entries)
        self.check = QuickCheck(annotations, entries, grammar.governable, grammar.local)
        self._annotations = cache(self._spelled_out)
        self.pieces = [(piece.name, annotation) for piece in grammar.pieces for annotation in self._annotations(piece)]

        self._dots: dict[RegexState, Dot] = {}
        self.starts = {category: self._start(category) for category in grammar.rules}
        self._arcs: dict[str, dict[Annotation, list[tuple[Dot, Dot]]]] = {}
        for dot in self._dots.values():
            dot.skips = self._skips(dot, (dot,))
            dot.may_end |= bool(dot.skips)
            for category, annotation, following in dot.arcs:
                self._arcs.setdefault(category, {}).setdefault(annotation, []).append((dot, following))
        self.functions = tuple(sorted({own.function or "" for arcs in self._arcs.values() for own in arcs} - {""}))
        self.beginning_with = lru_cache(maxsize=1 << 10)(self._beginning_with)
        self.shifts = lru_cache(maxsize=1 << 13)(self._shifts)

        alone = self._first_daughters(lambda following: any(dot.final for dot in following.places()))
        self.recurring = frozenset(category for category, own in alone.items() if category in _closure(own, alone))
        self._first = self._first_daughters(lambda _: True)
        self.anywhere = self.corners(piece.name for piece in grammar.pieces)
        for dot in self._dots.values():
            dot.corners = self.corners(category for category, _, _ in dot.arcs)
        self._find_required()

    def corners(self, categories: Iterable[str]) -> frozenset[str]:
        """The categories, and all that may stand at the left edge of one."""
        return _closure(categories, self._first)

    def _beginning_with(self, lexical: frozenset[str]) -> list[Dot]:
        """The starts of the rules whose first word may be of one of these categories."""
        return [start for start in self.starts.values() if any(dot.corners & lexical for dot in start.places())]

    def _shifts(self, category: str, mask: int, lenient: bool = False) -> dict[Dot, list[Shift]]:
        """The shifts of a constituent, by her place. If `lenient`, one that fails the quick check only costs more."""
        found: dict[Dot, list[Shift]] = {}
        for annotation, places in self._arcs.get(category, {}).items():
            if self.check.passes(own := mask & annotation.daughter):
                # Only what she shares with her mother goes into the mother's mask, or there would be too many masks.
                narrows = needs = annotation.mother & (own | ~annotation.shared)
                narrows |= self.check.anything & ~annotation.shared
                for field, mothers in annotation.links:
                    needs &= field.copy_to(mothers, own)
                for place, following in places:
                    found.setdefault(place, []).append(
                        Shift(annotation.function, following, annotation, narrows, needs)
                    )
            elif lenient:
                dear, anything = annotation._replace(cost=annotation.cost + FAULT), self.check.anything
                for place, following in places:
                    found.setdefault(place, []).append(Shift(annotation.function, following, dear, anything, anything))
        return found

    def _annotation(self, symbol: Symbol) -> Schemata:
        return symbol.schemata if symbol.name == self.grammar.epsilon else schemata.headed(symbol.schemata)

    def _spelled_out(self, symbol: Symbol) -> list[Annotation]:
        found, check, own = [], self.check, self._annotation(symbol)
        for disjunct in schemata.disjuncts(own) if schemata.count_disjuncts(own) <= MAX_DISJUNCTS else [own]:
            rest = tuple(schema for schema in disjunct if type(schema) is not Complete)
            function, cost = schemata.function_of(rest), self.grammar.ranking.cost(rest)
            masks = check.mask(rest), check.mask(rest, DOWN), check.shared(rest), check.links(rest)
            found.append(Annotation(function, rest, local_names(rest), rest != disjunct, cost, *masks))
        return found

    def _start(self, category: str) -> Dot:
        try:
            return self._dot(category, regular.automaton(self.grammar.rules[category]))
        except LimitError as error:
            place = self.grammar.places[category][None]
            raise LimitError(f"in the rule for {category}, {error.cause}", place.file, place.line) from None

    def _dot(self, category: str, state: RegexState) -> Dot:
        if state not in self._dots:
            self._dots[state] = dot = Dot(category, state.final)
            for symbol, following in state.arcs:
                others = (name for name in self.grammar.categories if name not in state.names)
                for name in others if symbol.name == ANY.name else [symbol.name]:
                    dot.arcs += [(name, own, self._dot(category, following)) for own in self._annotations(symbol)]
        return self._dots[state]

    def _skips(self, dot: Dot, seen: tuple[Dot, ...]) -> list[tuple[tuple[Annotation, ...], Dot]]:
        """No loop of empty daughters is taken."""
        found: list[tuple[tuple[Annotation, ...], Dot]] = []
        for category, annotation, following in dot.arcs:
            if category == self.grammar.epsilon and following not in seen:
                found.append(((annotation,), following))
                found += [((annotation, *rest), end) for rest, end in self._skips(following, (*seen, following))]
        return found

    def _first_daughters(self, may_follow: Callable[[Dot], bool]) -> dict[str, set[str]]:
        return {
            mother: {category for dot in start.places() for category, _, after in dot.arcs if may_follow(after)}
            for mother, start in self.starts.items()
        }

    def _find_required(self) -> None:
        """The greatest fixed point: a place requires at first everything, and then only what all its arcs require."""
        lexical = frozenset(self._arcs.keys() - self.starts.keys() - {self.grammar.epsilon})
        unfinished = [dot for dot in reversed(self._dots.values()) if not dot.final]
        for dot in unfinished:
            dot.required = lexical
        changed = True
        while changed:
            changed = False
            for dot in unfinished:
                own = (after.required | ({name} if HEAD in a.schemata else set()) for name, a, after in dot.arcs)
                required = dot.required.intersection(*own)
                changed, dot.required = changed or required != dot.required, required


def _closure(categories: Iterable[str], below: Mapping[str, set[str]]) -> frozenset[str]:
    found = set(categories)
    pending = list(found)
    while pending:
        pending += (new := below.get(pending.pop(), set()) - found)
        found |= new
    return frozenset(found)
