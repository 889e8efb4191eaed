r"""Which arguments of a word stand for the same thing, by its type and its classes, in either directional calculus.

>>> from lambent.calculi.ccg.notation import category
>>> verb = category(r"((S[dcl]\NP)/(S[to]\NP))/NP")
>>> slot_kinds(verb, ()), slot_kinds(verb, ("subject-control",))
(('controls', 'controlled', 'takes'), ('takes', 'shares', 'takes'))
"""

import itertools
from functools import lru_cache
from typing import Literal

from lambent.logic.categories import NP, S, is_modifier
from lambent.logic.ccg import raised
from lambent.logic.types import Arrow, Atom, Type, arrows, map_parts, over, under

# What filling a slot does beyond its own dependencies. "The gap" is the argument's first open slot.
Kind = Literal[
    "takes",  # nothing
    "yields",  # the argument heads the phrase (a determiner)
    "modifies",  # the argument heads the phrase, and its open slots stay open
    "joins",  # as modifies, but both conjuncts head the phrase (a coordinator of CCG, whose category is an atom)
    "fills",  # as modifies, but the functor fills the gap (a clitic)
    "fronts",  # the functor fills the gap ("who")
    "shares",  # the argument's open slots are filled together with the functor's own (an auxiliary)
    "coordinates",  # they are filled together with those of the phrase that is modified
    "relates",  # the gap is filled together with the next slot (a relative pronoun, "easy")
    "lends",  # the gap takes the place of the next slot ("thinks" in "who Ada thinks left")
    "lends through",  # the gap is filled by the object of the next argument, a preposition ("faire lire à")
    "lent through",  # that next argument
    "controls",  # the argument fills the gap of the next one ("persuade", "which", an inverted auxiliary)
    "controls through",  # its object does ("appeal to")
    "controlled",  # that next one
]

VERB_PHRASE = under(NP, S)
ADVERBIAL = under(VERB_PHRASE, VERB_PHRASE)
_N, _NP, _PP, _S = map(Atom, ("n", "np", "pp", "s"))
_PREDICATE = under(_NP, _S)
_NOMINAL = frozenset({"n", "np"})


def gapping_category(phrase: Type) -> Type:
    r"""That of "and" in "Ada likes tea and Bo coffee": it takes a subject and a phrase, and gives them the verb.

    >>> print(gapping_category(NP))
    ((((S\NP)\((S\NP)/NP))\((S\NP)\((S\NP)/NP)))/NP)/NP
    """
    tail = phrase if is_modifier(phrase) else raised(phrase, VERB_PHRASE, "\\")
    return over(over(under(tail, tail), phrase), NP)


@lru_cache(maxsize=1 << 14)
def gapped_phrase(type_: Type | None) -> Type | None:
    """The phrase of which this is the gapping category, if it is one."""
    match type_:
        case Arrow(_, Arrow(phrase)) if type_ is gapping_category(phrase):
            return phrase
    return None


@lru_cache(maxsize=1 << 14)
def slot_kinds(type_: Type, classes: tuple[str, ...] | None) -> tuple[Kind, ...]:
    """The kind of each slot, from the first that is filled. Without classes, each slot is looked at alone."""
    slots = list(arrows(type_))
    kinds = [_kind(slot) for slot in slots]
    if classes is None:
        return tuple(kinds)
    if "wh" in classes and (clauses := [place for place, slot in enumerate(slots) if _has_gap(slot)]):
        if (place := clauses[-1]) and slots[place - 1].direction == "/":
            kinds[place - 1 : place + 1] = "controls", "controlled"
        elif kinds[place] == "takes":
            kinds[place] = "fronts"
        return tuple(kinds)
    for place, (slot, following) in enumerate(itertools.pairwise(slots)):
        if kinds[place] != "controlled" and (pair := _linked(slot, following, slots[-1].argument, classes)):
            kinds[place : place + 2] = pair
    return tuple(kinds)


def _linked(slot: Arrow, following: Arrow, subject: Type, classes: tuple[str, ...]) -> tuple[Kind, Kind] | None:
    """The kinds of two slots in a row, where the first alone does not show them."""
    own, other = _shape(slot.argument), _shape(following.argument)
    if slot.direction != "/":
        return None
    if following.direction == "\\":
        if _shape(slot.result) is not _PREDICATE:
            return None
        if _is_tough(slot, classes) or own is under(_N, _N):
            return "relates", "takes"
        return ("takes", "takes") if own is _PREDICATE and "causative" in classes else None
    if other is _PREDICATE and _has_feature(subject, "expl"):
        return "takes", "takes"
    if other is _PREDICATE and own is _NP:
        is_inverted = _shape(following.result) is _S
        return ("controls", "controlled") if is_inverted or "subject-control" not in classes else None
    if other is _PREDICATE and own is _PP and "object-control" in classes:
        return "controls through", "controlled"
    if own is _PREDICATE and other is _NP and _shape(following.result) is _PREDICATE:
        return ("lends" if _has_feature(slot.argument, "dcl") else "relates"), "takes"
    if own is _PREDICATE and other is _PP and "causative" in classes:
        return "lends through", "lent through"
    return None


def _has_gap(slot: Arrow) -> bool:
    """Whether the argument is a clause that lacks something which a wh-word can stand for."""
    clause = slot.argument
    if not isinstance(clause, Arrow) or is_modifier(slot) or slot.direction != "/":
        return False
    is_infinitive = clause.direction == "\\" and _has_feature(clause, "to")
    return _shape(clause.result) in (_S, _PREDICATE) and not is_infinitive


def _is_tough(slot: Arrow, classes: tuple[str, ...]) -> bool:
    lacks_object = isinstance(slot.argument, Arrow) and slot.argument.direction == "/"
    return lacks_object and (_has_feature(slot.result, "adj") or "tough" in classes)


def _has_feature(type_: Type, feature: str) -> bool:
    while isinstance(type_, Arrow):
        type_ = type_.result
    return isinstance(type_, Atom) and Atom(feature) in type_.features


def _kind(arrow: Arrow) -> Kind:
    if _caseless(arrow.argument) is _caseless(arrow.result):
        return "modifies"
    argument, result = _shape(arrow.argument), _shape(arrow.result)
    if not isinstance(argument, Arrow):
        return "yields" if (argument, result) == (_N, _NP) or result is Atom("txt") else "takes"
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
