r"""The dependencies of a directional proof: a functor heads each argument, under the number of its slot.

Slots are numbered as in CCGbank, from the result outwards, so the subject of `(np\s)/np` is 1 and its object 2.
As there, a modifier or determiner leaves the head of a phrase as it was; an auxiliary or a coordinator passes the
subject on to its verb phrases; and a gap is filled by the noun or clitic that it stands for. `coindexation` says
which slot does what.

>>> from lambent.logic.notation import read_type
>>> types = [read_type(text, "lambek") for text in ("np", r"(np\s)/(np\s_ppart)", r"np\s_ppart")]
>>> slot_dependencies(App(App(Word(1), Word(2)), Word(0)), types)
[(1, '1', 0), (2, '1', 0), (1, '2', 2)]
"""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import zip_longest
from operator import itemgetter

from lambent.calculi.coindexation import Kind, gapped_phrase, slot_kinds
from lambent.logic.categories import is_modifier
from lambent.logic.ccg import COORDINATORS
from lambent.logic.terms import App, Lam, Pair, Rule, Term, Var, Word, parts
from lambent.logic.types import Type
from lambent.record import Dependency

Waiting = tuple[tuple[int, str], ...]  # the words, each with a slot number, that a slot's filler will depend on
Heads = tuple[int, ...]  # a hypothesis with the number n is the head -1 - n
# The last two: what waits in the slots of a phrase that is modified, and what fills the argument's first open slot.
Slot = tuple[Kind, Waiting, tuple[Waiting, ...], Heads]
Value = tuple[Heads, tuple[Slot, ...]]

# Non-logical rules that make a modifier. Those marked True let the modified phrase fill the next open slot.
_MODIFYING_RULES = dict.fromkeys(("reduced", "relative", "passive", "present"), True) | dict.fromkeys(
    ("adverbial", "aside", "extraposed", "reporting"), False
)
_CONJUNCTS: tuple[Slot, ...] = (("coordinates", (), (), ()), ("joins", (), (), ()))


def slot_dependencies(
    term: Term, types: Sequence[Type | None], classes: Sequence[Collection[str]] | None = None
) -> list[Dependency]:
    """Read the dependencies off a normal term, in order of dependent. Without `classes` they are the shallow ones."""
    reader = _SlotReader(types, classes)
    reader.value(term)
    return sorted((arc for arc in reader.found if arc[0] != arc[2]), key=itemgetter(2, 0, 1))


class _SlotReader:
    """The value of a term is its heads and its open slots. Dependencies are `found` as slots are filled."""

    def __init__(self, types: Sequence[Type | None], classes: Sequence[Collection[str]] | None) -> None:
        self.types, self.classes = types, classes
        self.found: set[Dependency] = set()
        self.assumed: dict[int, Waiting] = {}
        self.given: dict[int, Value] = {}  # by the index of a variable

    def value(self, term: Term) -> Value:
        if type(term) is App:
            function, argument = term.function, term.argument
            if self.classes is not None and type(function) is not Word:
                if type(function) is Rule and function.name == "topic":
                    return self.applied(argument, self.value(function.body))
                return self.applied(function, self.value(argument))
            return self.filled(self.value(function), self.value(argument), type(function) is Word)
        if type(term) is Word:
            index = term.index
            return _word(index, self.types[index], None if self.classes is None else tuple(self.classes[index]))
        if type(term) is Var:
            return self.given.get(term.index) or ((-1 - term.index,), ())
        if type(term) is Lam:
            self.given.pop(term.index, None)
            heads, slots = self.value(term.body)
            bound = -1 - term.index
            gap: Slot = "takes", self.assumed.pop(bound, ()), (), ()
            return tuple(head for head in heads if head != bound), (gap, *slots)
        values = [self.value(piece) for piece in parts(term)]
        if type(term) is Rule and term.name in _MODIFYING_RULES:
            heads, slots = values[0]
            return heads, (("modifies", slots[0][1] if slots and _MODIFYING_RULES[term.name] else (), (), ()),)
        return (values[0][0], ()) if type(term) is Pair else values[0]

    def applied(self, function: Term, argument: Value) -> Value:
        """Conjuncts each get the argument that they share, which is the verb if they are clusters or gapped."""
        if type(function) is Lam:
            self.given[function.index] = argument
            return self.value(function.body)
        if type(function) is App and type(inner := function.function) is App:
            first, coordinator = function.argument, inner.function
            if type(coordinator) is Word and self.types[coordinator.index] in COORDINATORS:
                second = _after((coordinator.index,), _CONJUNCTS, self.applied(inner.argument, argument))
                return _once(_after(*second, self.applied(first, argument)))
            if type(coordinator) is App and (taken := self.elided(coordinator.function)):
                rest = self.value(inner.argument)
                phrase = self.filled(rest, argument) if is_modifier(taken) else self.filled(argument, rest)
                self.filled(phrase, self.value(coordinator.argument))
                return self.applied(first, argument)
        return self.filled(self.value(function), argument, type(function) is Word)

    def elided(self, term: Term) -> Type | None:
        """What follows the subject of a gapped conjunct, if the term is its coordinator."""
        return gapped_phrase(self.types[term.index]) if type(term) is Word else None

    def filled(self, functor: Value, argument: Value, is_word: bool = False) -> Value:
        heads, slots = functor
        if not slots:  # a hypothesis, or a coordinator that is an atom
            return _after(heads, _CONJUNCTS, argument) if is_word else (heads or argument[0], ())
        kind, waiting, passed, controllers = slots[0]
        self.fill(waiting, argument[0])
        if kind == "takes":
            return heads, slots[1:]
        if kind in ("fills", "fronts", "controlled") and argument[1]:
            self.fill(argument[1][0][1], controllers if kind == "controlled" else heads)
        elif kind == "controls through":
            argument = self.objects(argument[0]), ()
        elif kind == "lent through":
            self.fill(passed[0] if passed else (), self.objects(argument[0]))
        return _after(heads, slots, argument)

    def objects(self, prepositions: Heads) -> Heads:
        return tuple(dependent for head, _, dependent in self.found if head in prepositions)

    def fill(self, waiting: Waiting, heads: Heads) -> None:
        for dependent in heads:
            if dependent < 0:
                self.assumed[dependent] = self.assumed.get(dependent, ()) + waiting
            else:
                for head, slot in waiting:
                    self.found.add((head, slot, dependent))


def _after(heads: Heads, slots: tuple[Slot, ...], argument: Value) -> Value:
    """The heads and open slots of a phrase whose first slot has been filled."""
    (kind, _, passed, _), rest, (others, open_slots) = slots[0], slots[1:], argument
    waiting = tuple(slot[1] for slot in open_slots)
    match kind:
        case "modifies" | "joins":
            return (others + heads if kind == "joins" else others), _sharing(open_slots, passed)
        case "yields":
            return others, rest
        case "fills":
            return others, open_slots[1:]
        case "shares":
            return heads, _sharing(rest, waiting)
        case "relates":
            return heads, _sharing(rest, waiting[:1])
        case "coordinates" | "lends through":
            (next_kind, own, *_), *later = rest
            return (others if next_kind == "joins" else heads), ((next_kind, own, waiting, ()), *later)
        case "lends":
            return heads, (("takes", waiting[0] if waiting else (), (), ()), *rest[1:])
        case "controls" | "controls through":
            return heads, (("controlled", rest[0][1], (), others), *rest[1:])
    return heads, rest


def _once(value: Value) -> Value:
    """Conjoined modifiers both hand on what they modify, so a row of them would double it each time."""
    heads, slots = value
    return (*dict.fromkeys(heads),), tuple((one[0], (*dict.fromkeys(one[1]),), one[2], one[3]) for one in slots)


def _sharing(slots: tuple[Slot, ...], waiting: tuple[Waiting, ...]) -> tuple[Slot, ...]:
    if not waiting:
        return slots
    pairs = zip_longest(slots, waiting[: len(slots)], fillvalue=())
    return tuple((slot[0], slot[1] + more, slot[2], slot[3]) for slot, more in pairs if slot)


@lru_cache(maxsize=1 << 16)
def _word(index: int, type_: Type | None, classes: tuple[str, ...] | None) -> Value:
    kinds = slot_kinds(type_, classes) if type_ else ()
    return (index,), tuple((kind, ((index, str(len(kinds) - place)),), (), ()) for place, kind in enumerate(kinds))
