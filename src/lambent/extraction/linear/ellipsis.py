"""Ellipsis: what conjuncts share is lifted out of them, and given once to the coordination as a whole."""

from collections import Counter

from lambent.calculi.linear.labels import DISTRIBUTED
from lambent.corpora.graph import CONJUNCT, Phrase
from lambent.extraction.linear.coindexing import gap_for, indices

SHARED = "shared"


def lift_shared(phrase: Phrase) -> Phrase:
    """Lift what is shared in every coordination of a phrase, from the outside inwards."""
    if not phrase.daughters:
        return phrase
    conjuncts = [daughter for daughter in phrase.daughters if daughter.relation == CONJUNCT]
    if len(conjuncts) > 1:
        counts = Counter(index for conjunct in conjuncts for index in sorted(indices((conjunct,))))
        for index in (index for index, count in counts.items() if count > 1):
            phrase = share_modifier(phrase, index) or share_argument_or_head(phrase, index)
    return phrase.over([lift_shared(d) if d.daughters else d for d in phrase.daughters])


def share_modifier(coordination: Phrase, index: int) -> Phrase | None:
    """Let what modifies every conjunct modify the coordination instead. None if `index` is not such a modifier.

    >>> phrase = sketch("conj(cnj:np(mod:oude#1 hd:kaas) crd:en cnj:np(mod:#1 hd:wijn))")
    >>> print(share_modifier(phrase, 1))
    conj(cnj:np(hd:kaas) crd:en cnj:np(hd:wijn) mod:oude#1)
    """
    daughters, found = [], []
    for daughter in coordination.daughters:
        if daughter.relation == CONJUNCT:
            own = [part for part in daughter.daughters if part.index == index and part.relation in DISTRIBUTED]
            if not own or len(daughter.daughters) == 1:
                return None
            found.append(own[0])
            daughter = daughter.over([part for part in daughter.daughters if part is not own[0]])
        daughters.append(daughter)
    return coordination.over([*daughters, min(found, key=lambda modifier: modifier.is_gap)])


def share_argument_or_head(coordination: Phrase, index: int) -> Phrase:
    """Leave a gap in each conjunct, and make the antecedent an argument of the coordinator.

    The gaps become hypotheses, so a shared argument, a shared head and any mixture of them are treated alike, and
    the conjuncts need not have the same gaps.

    >>> phrase = sketch("conj(cnj:smain(su:Ada#1 hd:leest) crd:en cnj:smain(su:#1 hd:lacht))")
    >>> print(share_argument_or_head(phrase, 1))
    conj(cnj:smain(su:#1 hd:leest) crd:en cnj:smain(su:#1 hd:lacht) shared:Ada#1)
    >>> phrase = sketch("conj(cnj:smain(su:Ada hd:eet#1 obj1:vis) crd:en cnj:smain(su:Bo hd:#1 obj1:ei))")
    >>> print(share_argument_or_head(phrase, 1))
    conj(cnj:smain(su:Ada hd:#1 obj1:vis) crd:en cnj:smain(su:Bo hd:#1 obj1:ei) shared:eet#1)
    """
    lifted = [Phrase(SHARED, "", (), -1, index)]

    def cut(phrase: Phrase) -> Phrase:
        if phrase.index == index and not phrase.is_gap:
            lifted[0] = phrase.as_(SHARED)
            return gap_for(phrase)
        return phrase.over([cut(daughter) for daughter in phrase.daughters]) if phrase.daughters else phrase

    daughters = [cut(daughter) if daughter.relation == CONJUNCT else daughter for daughter in coordination.daughters]
    return coordination.over([*daughters, *lifted])
