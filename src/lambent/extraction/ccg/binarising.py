"""From the tree of words to a binary plan, which says of each branch what is argument, modifier or conjunct.

A head takes what follows it before what precedes it, and the nearest first.
"""

from collections.abc import Sequence

from lambent.calculi.ccg.notation import mark_category
from lambent.extraction.ccg.nodes import ARGUMENTS, NOMINAL, Kind, Node, Role
from lambent.extraction.ccg.plans import (
    Argument,
    Change,
    Coordination,
    Displaced,
    Gap,
    Gapping,
    Leaf,
    Modification,
    Plan,
    Remnants,
)
from lambent.logic.categories import COLON, COMMA, NP, SEMICOLON, N, featureless
from lambent.logic.errors import ProofError
from lambent.logic.types import Atom, Type

_OPENING = Atom("LRB")
_REMNANTS = (Role.GAPPED, Role.CLUSTERED)
_LOOSE = (Role.MODIFIER, Role.ASIDE)


def binarise(word: Node, forms: Sequence[str], idle: set[int]) -> Plan:
    """The plan of a phrase. `idle` are the positions of the punctuation, some of which it may put to work."""
    return _Binariser(forms, idle).phrase(word)


class _Binariser:
    def __init__(self, forms: Sequence[str], idle: set[int]) -> None:
        self._forms, self._idle = forms, idle

    def phrase(self, word: Node) -> Plan:
        if word.is_gap:
            return Gap()
        plan: Plan = Leaf(int(word.position))
        if not word.dependents:
            return Change(plan, N) if word.kind is Kind.NOUN else plan
        left, right = word.left[::-1], word.right
        if word.kind in NOMINAL:
            plan = self._noun_phrase(plan, word, left, right)
        last = next((index for index, other in enumerate(right) if self._is_outside(word, other)), len(right))
        pied_piped = [left.pop(0)] if left and left[0].binds else []
        for dependents in filter(None, (pied_piped, right[:last], left, right[last:])):
            plan = self._attach(plan, word, dependents)
        return plan

    def _noun_phrase(self, plan: Plan, word: Node, left: list[Node], right: list[Node]) -> Plan:
        """The noun with its determiner and all between them, which are taken off `left` and `right`."""
        is_noun = word.kind is Kind.NOUN
        inner = next((index for index, other in enumerate(left) if other.role not in _LOOSE), len(left))
        determiner = left[inner] if inner < len(left) and left[inner].role is Role.DETERMINER else None
        if not (is_noun or determiner):
            return plan
        while right and right[0].role is Role.COMPLEMENT:
            plan = self._attach(plan, word, [right.pop(0)])
        plan = self._attach(plan, word, left[:inner])
        del left[: inner + bool(determiner)]
        if not determiner:
            return Change(plan, N)
        shared = 0
        while shared < len(right) and right[shared].role is Role.CONJUNCT and _is_bare_noun(right[shared]):
            shared += 1
        plan = self._attach(plan, word, right[:shared])
        del right[:shared]
        return Argument(self.phrase(determiner), plan, N, "/", is_determiner=True)

    def _is_outside(self, word: Node, dependent: Node) -> bool:
        """Whether a dependent on the right joins the whole clause, subject and all."""
        if dependent.role not in (Role.CONJUNCT, Role.ASIDE) or not word.first(Role.SUBJECT):
            return False
        if dependent.first(*_REMNANTS):
            return False
        if any(other.role in ARGUMENTS and other.position > dependent.position for other in word.dependents):
            return False
        if dependent.role is Role.ASIDE:
            return _is_sentence(dependent) and not self._mark(dependent, _OPENING)
        is_alike = dependent.is_verbal and (dependent.feature == word.feature or dependent.feature != "b")
        return _is_sentence(dependent) or not is_alike

    def _attach(self, plan: Plan, word: Node, dependents: list[Node]) -> Plan:
        index = 0
        while index < len(dependents):
            dependent, run = dependents[index], 1
            is_after = dependent.position > word.position
            if is_after and word.is_verbal and (parallel := _parallel(dependents[index:])):
                answered, conjuncts = parallel
                plan, run = self._elide(plan, word, answered, conjuncts), len(answered) + len(conjuncts)
            elif dependent.role in (Role.SHARED, Role.TOPIC):
                plan = Displaced(plan, self._changing(dependent, word), dependent.phrase_category, is_after)
            elif dependent.role in ARGUMENTS:
                category = dependent.phrase_category
                argument = self._changing(dependent, word)
                if dependent.role is Role.SUBJECT and featureless(category) is not NP and not is_after:
                    category = NP if dependent.feature == "ng" or dependent.kind is Kind.ADJECTIVE else category
                plan = Argument(plan, argument, category, "/" if is_after else "\\", dependent.binds)
            elif is_after and self._coordinator(word, dependent):
                while index + run < len(dependents) and self._continues(word, dependent, dependents[index + run]):
                    run += 1
                plan = self._coordinate(plan, word, word, dependents[index : index + run])
            else:
                is_flat = word.kind is Kind.NOUN and "number" not in word.classes and dependent.kind is not Kind.ADVERB
                plan = Modification(plan, self._modifier(word, dependent), is_after, is_flat)
            index += run
        return plan

    def _elide(self, plan: Plan, word: Node, answered: list[Node], conjuncts: list[Node]) -> Plan:
        categories = [one.phrase_category if one.role in ARGUMENTS else None for one in answered]
        later = []
        for conjunct in conjuncts:
            first, coordinator = conjunct.first(*_REMNANTS), self._coordinator(word, conjunct)
            if not (first and coordinator):
                raise ProofError("a conjunct without a verb has no coordinator")
            later.append(Remnants(*coordinator, self.phrase(first), self.phrase(_uncoordinated(conjunct).minus(first))))
        return Gapping(plan, [*map(self.phrase, answered)], categories, later)

    def _continues(self, word: Node, conjunct: Node, later: Node) -> bool:
        return conjunct.role is later.role is Role.CONJUNCT and self._coordinator(word, later) is not None

    def _coordinate(self, plan: Plan, word: Node, first: Node, conjuncts: list[Node]) -> Plan:
        """A list branches to the right."""
        second, *rest = conjuncts
        coordinator = self._coordinator(word, second)
        assert coordinator
        right = self._changing(_uncoordinated(second), word)
        if rest:
            right = self._coordinate(right, word, second, rest)
        return Coordination(plan, *coordinator, right, second.phrase_category)

    def _coordinator(self, word: Node, dependent: Node) -> tuple[Plan, Type] | None:
        """The word or mark that coordinates a conjunct, an apposition, or a sentence in parataxis."""
        if word.role is Role.COORDINATOR:  # in "and / or" the later words modify the first
            return None
        if _uncoordinated(dependent) is not dependent:
            return self.phrase(dependent.dependents[0]), Atom("conj")
        if dependent.role is Role.CONJUNCT:
            return self._mark(dependent, COMMA, SEMICOLON, COLON)
        is_place = dependent.role is Role.MODIFIER and "name" in dependent.classes
        if not (dependent.role is Role.ASIDE or is_place) or self._mark(dependent, _OPENING):
            return None
        if word.kind in NOMINAL and dependent.phrase_category is NP:
            return self._mark(dependent, COMMA, SEMICOLON)
        if _is_sentence(word) and self._is_outside(word, dependent):
            return self._mark(dependent, COMMA, SEMICOLON)
        return None

    def _modifier(self, word: Node, dependent: Node) -> Plan:
        """An opening bracket, a colon or a dash is the functor of a noun phrase or sentence that follows it."""
        plan, category = self._changing(dependent, word), dependent.phrase_category
        is_loose = dependent.role in (Role.ASIDE, Role.CONJUNCT) and dependent.kind is not Kind.MARKER
        is_clause = dependent.is_verbal or _is_sentence(dependent)
        if dependent.position < word.position:
            comma = self._mark_at(int(dependent.end) + 1, 1, (COMMA,))
            if comma and category is NP and is_loose and word.is_verbal:
                return Change(plan, NP, mark=comma[0], rule="rtc")
        elif (mark := self._mark(dependent, _OPENING)) and (category is NP or (is_loose and is_clause)):
            return Argument(mark[0], plan, category, "/")
        elif is_loose and (category is NP or _is_sentence(dependent)):
            if mark := self._mark(dependent, COLON):
                return Argument(mark[0], plan, category, "/")
            if category is NP and (mark := self._mark(dependent, COMMA, SEMICOLON)):
                return Change(plan, NP, mark=mark[0], rule="ltc")
        return plan

    def _changing(self, word: Node, head: Node) -> Plan:
        """A phrase that may change its type to fit its place."""
        is_attributive = word.role is Role.MODIFIER and word.position < head.position
        is_predicate = word.is_verbal or word.kind is Kind.ADJECTIVE
        if is_attributive and (not head.is_verbal or not (word.is_verbal or word.right)):
            is_predicate = word.feature == "to"
        plan = self.phrase(word)
        if word.is_gap or (word.role in ARGUMENTS and word.binds):
            return plan
        return Change(plan, word.phrase_category, word.binds) if is_predicate else plan

    def _mark(self, word: Node, *kinds: Type) -> tuple[Leaf, Type] | None:
        """The nearest mark of one of these kinds in the punctuation before a phrase."""
        return self._mark_at(int(word.start + 0.5) - 1, -1, kinds)

    def _mark_at(self, position: int, step: int, kinds: Sequence[Type]) -> tuple[Leaf, Type] | None:
        while position in self._idle:
            if (kind := mark_category(self._forms[position])) in kinds:
                return Leaf(position), kind
            position += step
        return None


def _parallel(dependents: list[Node]) -> tuple[list[Node], list[Node]] | None:
    """The one or two phrases at the start of a row that verbless conjuncts answer to, and those conjuncts."""
    for count, role in enumerate(_REMNANTS[: len(dependents) - 1], 1):
        if dependents[count].first(role) and not dependents[count - 1].first(role):
            return dependents[:count], [other for other in dependents if other.first(role)]
    return None


def _uncoordinated(word: Node) -> Node:
    """A later conjunct without the coordinator that opens it."""
    opening = word.left[:1] if word.role is Role.CONJUNCT else []
    return word.minus(*opening) if opening and opening[0].role is Role.COORDINATOR else word


def _is_bare_noun(word: Node) -> bool:
    return word.kind is Kind.NOUN and not word.first(Role.DETERMINER, Role.SUBJECT)


def _is_sentence(word: Node) -> bool:
    category = word.phrase_category
    return isinstance(category, Atom) and category.name == "S"
