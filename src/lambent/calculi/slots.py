r"""The dependencies of a directional proof: a functor heads each argument, under the number of its slot.

Slots are numbered as in CCGbank, from the result outwards, so the subject of `(np\s)/np` is 1 and its object 2.
As there, a modifier or determiner leaves the head of a phrase as it was; an auxiliary or a coordinator passes the
subject on to its verb phrases; and a gap is filled by the noun or clitic that it stands for.

>>> from lambent.logic.notation import read_type
>>> types = [read_type(text, "lambek") for text in ("np", r"(np\s)/(np\s_ppart)", r"np\s_ppart")]
>>> slot_dependencies(App(App(Word(1), Word(2)), Word(0)), types)
[(1, '1', 0), (2, '1', 0), (1, '2', 2)]
"""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import zip_longest
from operator import itemgetter
from typing import Literal

from lambent.logic.terms import App, Lam, Pair, Rule, Term, Var, Word, parts
from lambent.logic.types import Arrow, Atom, Type, arrows, map_parts
from lambent.record import Dependency

# What filling a slot does beyond its own dependencies:
#   takes        nothing
#   yields       the argument heads the phrase (a determiner)
#   modifies     the argument heads the phrase, and its open slots stay open
#   fills        likewise, but the functor fills the first of them (a clitic)
#   shares       the argument's open slots are filled together with the functor's own (an auxiliary)
#   relates      the argument's first open slot is filled by the noun that is modified (a relative pronoun)
#   coordinates  the argument's open slots are filled together with those of the phrase that is modified
#   joins        as modifies, but both conjuncts head the phrase (a coordinator of CCG, whose category is an atom)
Kind = Literal["takes", "yields", "modifies", "fills", "shares", "relates", "coordinates", "joins"]
Waiting = tuple[tuple[int, str], ...]  # the words, each with a slot number, that a slot's filler will depend on
Slot = tuple[Kind, Waiting, tuple[Waiting, ...]]  # the last: what waits in the slots of a modified phrase
Heads = tuple[int, ...]  # a hypothesis with the number n is the head -1 - n
Value = tuple[Heads, tuple[Slot, ...]]

_NOMINAL = frozenset({"n", "np"})
# Non-logical rules that make a modifier. Those marked True let the modified phrase fill the next open slot.
_MODIFYING_RULES = dict.fromkeys(("reduced", "relative", "passive", "present"), True) | dict.fromkeys(
    ("adverbial", "aside", "extraposed", "reporting"), False
)
_CONJUNCTS: tuple[Slot, ...] = (("coordinates", (), ()), ("joins", (), ()))


def slot_dependencies(
    term: Term, types: Sequence[Type | None], classes: Sequence[Collection[str]] | None = None
) -> list[Dependency]:
    """Read the dependencies off a normal term, in order of dependent."""
    found: set[Dependency] = set()
    assumed: dict[int, Waiting] = {}

    def fill(waiting: Waiting, heads: Heads) -> None:
        for dependent in heads:
            if dependent < 0:
                assumed[dependent] = assumed.get(dependent, ()) + waiting
            else:
                for head, slot in waiting:
                    found.add((head, slot, dependent))

    def value(part: Term) -> Value:
        if type(part) is App:
            (heads, slots), argument = value(part.function), value(part.argument)
            if not slots:  # a hypothesis, or a coordinator that is an atom
                is_coordinator = type(part.function) is Word
                return _after(heads, _CONJUNCTS, argument) if is_coordinator else (heads or argument[0], ())
            kind, waiting, _ = slots[0]
            fill(waiting, argument[0])
            if kind == "takes":
                return heads, slots[1:]
            if kind == "fills" and argument[1]:
                fill(argument[1][0][1], heads)
            return _after(heads, slots, argument)
        if type(part) is Word:
            return _word(part.index, types[part.index])
        if type(part) is Var:
            return (-1 - part.index,), ()
        if type(part) is Lam:
            heads, slots = value(part.body)
            bound = -1 - part.index
            return tuple(head for head in heads if head != bound), (("takes", assumed.pop(bound, ()), ()), *slots)
        values = [value(piece) for piece in parts(part)]
        if type(part) is Rule and part.name in _MODIFYING_RULES:
            heads, slots = values[0]
            return heads, (("modifies", slots[0][1] if slots and _MODIFYING_RULES[part.name] else (), ()),)
        return (values[0][0], ()) if type(part) is Pair else values[0]

    value(term)
    return sorted((arc for arc in found if arc[0] != arc[2]), key=itemgetter(2, 0, 1))


def _after(heads: Heads, slots: tuple[Slot, ...], argument: Value) -> Value:
    """The heads and open slots of a phrase whose first slot has been filled."""
    (kind, _, passed), rest, (others, open_slots) = slots[0], slots[1:], argument
    waiting = tuple(slot[1] for slot in open_slots)
    match kind:
        case "modifies" | "joins":
            return (others + heads if kind == "joins" else others), _sharing(open_slots, passed)
        case "fills":
            return others, open_slots[1:]
        case "shares":
            return heads, _sharing(rest, waiting)
        case "relates":
            return heads, _sharing(rest, waiting[:1])
        case "coordinates":
            (next_kind, own, _), *later = rest
            return (others if next_kind == "joins" else heads), ((next_kind, own, waiting), *later)
    return others, rest


def _sharing(slots: tuple[Slot, ...], waiting: tuple[Waiting, ...]) -> tuple[Slot, ...]:
    if not waiting:
        return slots
    pairs = zip_longest(slots, waiting[: len(slots)], fillvalue=())
    return tuple((slot[0], slot[1] + more, slot[2]) for slot, more in pairs if slot)


@lru_cache(maxsize=1 << 16)
def _word(index: int, type_: Type | None) -> Value:
    kinds = [_kind(arrow) for arrow in arrows(type_)] if type_ else []
    return (index,), tuple((kind, ((index, str(len(kinds) - place)),), ()) for place, kind in enumerate(kinds))


@lru_cache(maxsize=1 << 14)
def _kind(arrow: Arrow) -> Kind:
    if _caseless(arrow.argument) is _caseless(arrow.result):
        return "modifies"
    argument, result = _shape(arrow.argument), _shape(arrow.result)
    if not isinstance(argument, Arrow):
        return "yields" if (argument, result) == (Atom("n"), Atom("np")) or result is Atom("txt") else "takes"
    if argument is result:
        return "shares"
    if argument.result is result and argument.direction == "/":
        return "fills"
    if isinstance(result, Arrow) and result.argument is result.result:
        if result.argument is argument:
            return "coordinates"
        if isinstance(result.result, Atom) and result.result.name in _NOMINAL:
            return "relates"
    return "takes"


def _caseless(type_: Type) -> Type:
    """A type without the features of its nouns, in which a modifier's two sides may differ."""
    return Atom(type_.name) if isinstance(type_, Atom) and type_.name in _NOMINAL else map_parts(_caseless, type_)


def _shape(type_: Type) -> Type:
    """A type without features or subcategories, in the lower case of either calculus."""
    return Atom(type_.name.partition("_")[0].lower()) if isinstance(type_, Atom) else map_parts(_shape, type_)
