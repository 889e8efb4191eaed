r"""When two CCG categories match, and what each learns from the other.

An atom without a feature matches the same atom with any. The bare `S` of a category all stand for one unknown
feature, which is how a modifier hands on the feature of what it modifies. The feature `nb` never counts.

>>> adverb, verb = category(r"(S\NP)\(S\NP)"), category(r"S[dcl]\NP")
>>> learnt, _ = match(adverb.argument, verb)
>>> specialise(adverb.result, learnt)
S[dcl]\NP
>>> match(category("S[dcl]"), category("S[q]")) is None
True
"""

from collections.abc import Mapping
from functools import lru_cache

from lambent.logic.notation import read_type
from lambent.logic.types import Arrow, Atom, Type, Variable, map_parts

Learnt = Mapping[Type, Type]
_Learning = tuple[dict[Type, Type], dict[Type, Type]]  # by the left category and by the right one

S, NP, N, PP, CONJ = map(Atom, ("S", "NP", "N", "PP", "conj"))
COMMA, SEMICOLON, COLON, PERIOD = map(Atom, ",;:.")
PUNCTUATION = frozenset({COMMA, SEMICOLON, COLON, PERIOD, *map(Atom, ("LRB", "RRB", "LQU", "RQU"))})
_NON_BARE = Atom("NP", (Atom("nb"),))
_MARKS = {
    sign: Atom(name)
    for name, signs in {
        ",": ",",
        ";": ";",
        ".": ".?!",
        "LRB": "([{",
        "RRB": ")]}",
        "LQU": "`“‘«„",
        "RQU": "'\"”’»",
    }.items()
    for sign in signs
}


def category(text: str) -> Type:
    """The category that `text` spells, result first."""
    return read_type(text, "ccg")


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

    >>> featureless(category(r"S[dcl]\NP[thr]"))
    S\NP
    """
    return Atom(type_.name) if isinstance(type_, Atom) else map_parts(featureless, type_)


def is_modifier(type_: Type) -> bool:
    r"""Whether the category is `X/X` or `X\X`."""
    return isinstance(type_, Arrow) and type_.argument is type_.result


def mark_category(form: str) -> Type:
    """The category of a punctuation mark that does no work.

    >>> [mark_category(form) for form in ("?", "(", "--")]
    [., LRB, :]
    """
    return _MARKS.get(form[:1], COLON) if form not in ("...", "…") else COLON
