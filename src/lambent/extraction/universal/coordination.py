"""Coordination. Universal Dependencies hangs all on the first conjunct; here the conjuncts become sisters.

>>> print(coordinate(sketch("NOUN(case:in hd:Paris/NOUN conj:NOUN(cc:and hd:Rome/NOUN))")))
NOUN(case:in hd:conj(cnj:NOUN(hd:Paris/NOUN) crd:and cnj:NOUN(hd:Rome/NOUN)))
"""

from collections.abc import Sequence

from lambent.corpora.graph import CONJUNCT, COORDINATION, COORDINATOR, HEAD, Phrase
from lambent.extraction.universal.relations import CLAUSAL, SHAREABLE, SUBJECTS, VERBAL, base, level

_COPULA = level("cop")


def coordinate(phrase: Phrase) -> Phrase:
    """Give every coordination in a phrase the category `conj`, below the words that have scope over all of it."""
    daughters = [coordinate(daughter) if daughter.daughters else daughter for daughter in phrase.daughters]
    later = [daughter for daughter in daughters if daughter.relation == "conj"]
    if not later:
        return phrase.over(daughters)
    own = [daughter for daughter in daughters if daughter.relation != "conj"]
    outer = wide_function_words(own, later, phrase.category) + shared_modifiers(own, later)
    if any(level(daughter.relation) == _COPULA for daughter in outer):
        outer += [daughter for daughter in own if base(daughter.relation) in CLAUSAL and daughter not in outer]
    given = {daughter.index for daughter in outer if not level(daughter.relation)}
    first = Phrase(CONJUNCT, phrase.category, tuple(daughter for daughter in own if daughter not in outer))
    *middle, last = (_without_gaps(conjunct, given).as_(CONJUNCT) for conjunct in later)
    parts = (first, *middle, *release_coordinator(last))
    if not outer:
        return Phrase(phrase.relation, COORDINATION, parts, -1, phrase.index)
    inner = Phrase(HEAD, COORDINATION, parts)
    return phrase.over([inner if d.relation == HEAD else d for d in own if d in outer or d.relation == HEAD])


def wide_function_words(own: Sequence[Phrase], later: Sequence[Phrase], category: str) -> list[Phrase]:
    """The outermost function words of the first conjunct, as far as the later ones could use them and have none."""
    wide = []
    for word in sorted((word for word in own if level(word.relation)), key=lambda word: -level(word.relation)):
        if not all(_lacks(conjunct, base(word.relation), category) for conjunct in later):
            break
        wide.append(word)
    return wide


def _lacks(conjunct: Phrase, functor: str, category: str) -> bool:
    has = {base(daughter.relation) for daughter in conjunct.daughters if not daughter.is_gap}
    is_clause = not has.isdisjoint(("cop", "aux", "mark", *SUBJECTS))
    match functor:
        case "ref" | "mark":
            return functor not in has
        case "aux":
            return not is_clause and conjunct.category == category
        case "cop" | "case":
            return not is_clause and functor not in has and conjunct.category not in VERBAL
    return False


def shared_modifiers(own: Sequence[Phrase], later: Sequence[Phrase]) -> list[Phrase]:
    """The modifiers of the first conjunct for which every later one has a gap.

    >>> own, later = sketch("N(amod:old#1 hd:cheese)").daughters, [sketch("N(hd:wine amod:#1)")]
    >>> print(*shared_modifiers(own, later))
    old#1
    """
    return [
        daughter
        for daughter in own
        if daughter.index
        and daughter.relation != HEAD
        and not (level(daughter.relation) or base(daughter.relation) in SHAREABLE)
        and all(any(gap.is_gap and gap.index == daughter.index for gap in other.daughters) for other in later)
    ]


def _without_gaps(conjunct: Phrase, indices: set[int]) -> Phrase:
    if not conjunct.daughters:
        return conjunct
    return conjunct.over(
        [d for d in conjunct.daughters if not (d.is_gap and d.index in indices and d.relation != HEAD)]
    )


def release_coordinator(conjunct: Phrase) -> tuple[Phrase, ...]:
    """The coordinator of the last conjunct and the rest of it, in word order. Other coordinators only modify."""
    relations = [daughter.relation for daughter in conjunct.daughters]
    if "cc" not in relations or (word := conjunct.daughters[place := relations.index("cc")]).category == COORDINATION:
        return (conjunct,)
    rest = conjunct.over([daughter for daughter in conjunct.daughters if daughter is not word])
    return (rest, word.as_(COORDINATOR)) if HEAD in relations[:place] else (word.as_(COORDINATOR), rest)
