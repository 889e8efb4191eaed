"""Co-indexed nodes, made fit for a logic in which every word is used once.

Afterwards an antecedent stands in its highest place, and a gap is either in the body of the word that binds it or in
a conjunct that shares it with another.
"""

from collections.abc import Container

from lambent.corpora.graph import CONJUNCT, Phrase

BODY = "body"


def resolve_coindexing(root: Phrase, binders: Container[str]) -> Phrase:
    """Decide, for each index, where its antecedent stands and which of its gaps remain.

    >>> print(resolve_coindexing(sketch("smain(su:#1 hd:wil vc:inf(su:Ada#1 hd:lezen))"), ()))
    smain(su:Ada#1 hd:wil vc:inf(hd:lezen))
    """
    antecedents: dict[int, Phrase] = {}
    root = _cut_out(root, antecedents)
    inside = {index: indices(phrase.daughters) for index, phrase in antecedents.items()}
    placed: set[int] = set()
    while inside:
        # An antecedent is placed once all its gaps are in the tree, so after those that contain one.
        waiting: set[int] = set().union(*inside.values())
        index = next((index for index in inside if index not in waiting), next(reversed(inside)))
        placed.add(index)
        circular = inside.pop(index) & placed
        if antecedent := erase(antecedents[index], circular) if circular else antecedents[index]:
            root = _place(root, antecedent, _holders(root, index), binders)
    return root


def indices(phrases: tuple[Phrase, ...]) -> set[int]:
    """The indices that occur in the phrases."""
    found, pending = set(), list(phrases)
    for phrase in pending:
        pending += phrase.daughters
        if phrase.index:
            found.add(phrase.index)
    return found


def gap_for(phrase: Phrase) -> Phrase:
    return Phrase(phrase.relation, "", (), -1, phrase.index)


def erase(phrase: Phrase, gaps: Container[int]) -> Phrase | None:
    """The phrase without its gaps of these indices, or None if nothing is left of it."""
    if not phrase.daughters:
        return None if phrase.index in gaps and phrase.is_gap else phrase
    daughters = [kept for daughter in phrase.daughters if (kept := erase(daughter, gaps))]
    return phrase.over(daughters) if daughters else None


def drop_understood(phrase: Phrase, index: int, kept: dict[int, Phrase]) -> Phrase:
    """Give a phrase the daughters `kept`, by place, and take the gaps of `index` out of the others.

    What a participle or infinitive understands as its argument is already the argument of a verb above it.

    >>> phrase = sketch("smain(su:het#1 hd:wordt vc:ppart(obj1:#1 hd:verstopt))")
    >>> print(drop_understood(phrase, 1, {0: phrase.daughters[0]}))
    smain(su:het#1 hd:wordt vc:ppart(hd:verstopt))
    """
    daughters = (kept.get(place) or erase(daughter, (index,)) for place, daughter in enumerate(phrase.daughters))
    return phrase.over([daughter for daughter in daughters if daughter])


def _cut_out(phrase: Phrase, antecedents: dict[int, Phrase]) -> Phrase:
    """The phrase with a gap for every antecedent in it."""
    daughters = []
    for daughter in phrase.daughters:
        if daughter.daughters:
            daughter = _cut_out(daughter, antecedents)
        if daughter.index and not daughter.is_gap:
            antecedents[daughter.index] = daughter
            daughter = gap_for(daughter)
        daughters.append(daughter)
    return phrase.over(daughters)


def _holders(root: Phrase, index: int) -> set[int]:
    """The identities of the gaps of an index, and of the phrases that contain one."""
    found: set[int] = set()

    def visit(phrase: Phrase) -> None:
        before = len(found)
        for daughter in phrase.daughters:
            if daughter.daughters:
                visit(daughter)
            elif daughter.index == index:
                found.add(id(daughter))
        if len(found) > before:
            found.add(id(phrase))

    visit(root)
    return found


def _place(phrase: Phrase, filler: Phrase, holders: set[int], binders: Container[str]) -> Phrase:
    """Put `filler`, an antecedent or a gap, in the highest of its places in `phrase`."""
    if not phrase.daughters:
        return filler.as_(phrase.relation)
    holding = {place: daughter for place, daughter in enumerate(phrase.daughters) if id(daughter) in holders}
    if len(holding) == 1:
        ((place, daughter),) = holding.items()
        daughters = list(phrase.daughters)
        daughters[place] = _place(daughter, filler, holders, binders)
        return phrase.over(daughters)
    direct = [place for place, daughter in holding.items() if not daughter.daughters]
    conjuncts = [place for place, daughter in holding.items() if daughter.relation == CONJUNCT]
    if binder := [place for place in direct if holding[place].relation in binders]:
        host, others = binder[0], [place for place, daughter in holding.items() if daughter.relation == BODY][:1]
    elif direct:
        host, others = direct[0], []
    elif holding:
        host = min(conjuncts or holding, key=lambda place: _distance(holding[place], filler))
        others = conjuncts
    else:
        return phrase
    kept = {place: _place(holding[place], gap_for(filler), holders, binders) for place in others if place != host}
    return drop_understood(phrase, filler.index, kept | {host: _place(holding[host], filler, holders, binders)})


def _distance(phrase: Phrase, filler: Phrase) -> int:
    """How many words lie between a phrase and an antecedent."""
    own, other = phrase.positions(), filler.positions()
    return max(0, own[0] - other[-1], other[0] - own[-1]) if own and other else 0
