r"""When two CCG categories match, and what each learns from the other.

An atom without a feature matches the same atom with any. The bare `S` of a category all stand for one unknown
feature, which is how a modifier hands on the feature of what it modifies. The feature `nb` never counts.

>>> from lambent.calculi.ccg.notation import category
>>> adverb, verb = category(r"(S\NP)\(S\NP)"), category(r"S[dcl]\NP")
>>> learnt, _ = match(adverb.argument, verb)
>>> specialise(adverb.result, learnt)
S[dcl]\NP
>>> match(category("S[dcl]"), category("S[q]")) is None
True
"""

from collections.abc import Mapping
from functools import lru_cache

from lambent.logic.types import Arrow, Atom, Type, Variable, map_parts

Learnt = Mapping[Type, Type]
_Learning = tuple[dict[Type, Type], dict[Type, Type]]  # by the left category and by the right one

S, NP, N, PP, CONJ = map(Atom, ("S", "NP", "N", "PP", "conj"))
COMMA, SEMICOLON, COLON, PERIOD = map(Atom, ",;:.")
PUNCTUATION = frozenset({COMMA, SEMICOLON, COLON, PERIOD, *map(Atom, ("LRB", "RRB", "LQU", "RQU"))})
_NON_BARE = Atom("NP", (Atom("nb"),))


@lru_cache(maxsize=1 << 17)
def match(left: Type, right: Type) -> tuple[Learnt, Learnt] | None:
    """What the variables and the bare `S` of each side stand for if the two match, or None if they do not."""
    learnt: _Learning = {}, {}
    return learnt if _match(left, right, learnt) else None


def _match(left: Type, right: Type, learnt: _Learning) -> bool:
    if isinstance(left, Variable):
        return _learn(left, right, learnt[0])
    if isinstance(right, Variable):
        return _learn(right, left, learnt[1])
    if isinstance(left, Arrow) and isinstance(right, Arrow):
        return (
            left.direction == right.direction
            and _match(left.result, right.result, learnt)
            and _match(left.argument, right.argument, learnt)
        )
    if not (isinstance(left, Atom) and isinstance(right, Atom) and left.name == right.name):
        return False
    if left is right or _NON_BARE in (left, right):
        return True
    if S in (left, right):
        return _learn(S, right, learnt[0]) if left is S else _learn(S, left, learnt[1])
    if any(isinstance(feature, Variable) for feature in left.features + right.features):
        return all(_match(one, other, learnt) for one, other in zip(left.features, right.features, strict=False))
    return set(left.features) <= set(right.features) or set(right.features) <= set(left.features)


def _learn(unknown: Type, value: Type, learnt: dict[Type, Type]) -> bool:
    known = learnt.setdefault(unknown, value)
    return known is value or matches(known, value)


def matches(left: Type, right: Type) -> bool:
    return match(left, right) is not None


def specialise(type_: Type, learnt: Learnt) -> Type:
    """The category with what a match has learnt filled in, and without `nb`."""
    if not learnt:
        return _without_nb(type_)
    return learnt.get(type_) or (NP if type_ is _NON_BARE else map_parts(lambda part: specialise(part, learnt), type_))


@lru_cache(maxsize=1 << 14)
def _without_nb(type_: Type) -> Type:
    return NP if type_ is _NON_BARE else map_parts(_without_nb, type_)


@lru_cache(maxsize=1 << 14)
def featureless(type_: Type) -> Type:
    r"""The category without features.

    >>> from lambent.calculi.ccg.notation import category
    >>> featureless(category(r"S[dcl]\NP[thr]"))
    S\NP
    """
    return Atom(type_.name) if isinstance(type_, Atom) else map_parts(featureless, type_)


def with_features(type_: Type, other: Type) -> Type:
    """The category with the features that only the `other`, of the same shape, has."""
    if isinstance(type_, Arrow) and isinstance(other, Arrow):
        argument, result = with_features(type_.argument, other.argument), with_features(type_.result, other.result)
        return Arrow(argument, result, type_.label, type_.direction)
    if isinstance(type_, Atom) and isinstance(other, Atom) and other is not _NON_BARE:
        lost = any(isinstance(feature, Atom) and feature not in type_.features for feature in other.features)
        return other if lost else type_
    return type_


def is_modifier(type_: Type) -> bool:
    r"""Whether the category is `X/X` or `X\X`."""
    return isinstance(type_, Arrow) and type_.argument is type_.result
