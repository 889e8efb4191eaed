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

S, NP, N, PP, CONJ = map(Atom, ("S", "NP", "N", "PP", "conj"))
COMMA, SEMICOLON, COLON, PERIOD = map(Atom, ",;:.")
PUNCTUATION = frozenset({COMMA, SEMICOLON, COLON, PERIOD, *map(Atom, ("LRB", "RRB", "LQU", "RQU"))})
_NON_BARE = Atom("NP", (Atom("nb"),))


def category(text: str) -> Type:
    """The category that `text` spells, result first."""
    return read_type(text, "ccg")


@lru_cache(maxsize=1 << 17)
def match(left: Type, right: Type) -> tuple[Learnt, Learnt] | None:
    """What the variables and the bare `S` of each side stand for if the two match, or None if they do not."""
    learnt: tuple[dict[Type, Type], dict[Type, Type]] = {}, {}

    def learn(side: int, unknown: Type, value: Type) -> bool:
        known = learnt[side].setdefault(unknown, value)
        return known is value or matches(known, value)

    def walk(one: Type, other: Type) -> bool:
        match one, other:
            case Variable(), _:
                return learn(0, one, other)
            case _, Variable():
                return learn(1, other, one)
            case Arrow(), Arrow():
                return (
                    one.direction == other.direction
                    and walk(one.result, other.result)
                    and walk(one.argument, other.argument)
                )
            case Atom(name, features), Atom(other_name, other_features) if name == other_name:
                if one is other or _NON_BARE in (one, other):
                    return True
                if S in (one, other):
                    return learn(0, S, other) if one is S else learn(1, S, one)
                if any(isinstance(feature, Variable) for feature in features + other_features):
                    return all(map(walk, features, other_features))
                return set(features) <= set(other_features) or set(other_features) <= set(features)
        return False

    return learnt if walk(left, right) else None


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
