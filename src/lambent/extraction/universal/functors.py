"""Function words as functors. Universal Dependencies makes them leaves; here each takes its content word's phrase.

The argument's relation is `inv` and that of the function word, from which the arc is read back.

>>> from lambent.extraction.linear.tables import tables_of
>>> tables = tables_of("ud")
>>> print(promote_function_words(sketch("NOUN(advmod:only case:in det:the amod:old hd:barn/NOUN)"), tables))
pp(advmod:only hd:in invcase:np(hd:the invdet:NOUN(amod:old hd:barn/NOUN)))
>>> print(promote_function_words(sketch("ADJ(nsubj:she aux:has/s cop:been/part advmod:very hd:ill/ADJ)"), tables))
s(hd:has/s invaux:part(nsubj:she hd:been/part invcop:ADJ(advmod:very hd:ill/ADJ)))
"""

from collections.abc import Sequence

from lambent.calculi.linear.labels import INVERSE
from lambent.corpora.graph import HEAD, Phrase
from lambent.extraction.linear.tables import Tables
from lambent.extraction.universal.relations import CLAUSAL, CLAUSE, SUBJECTS, VERBAL, base, level

_RESULTS = {"det": "np", "case": "pp", "mark": "cp", "ref": "cp"}
_DETERMINER, _COPULA = level("det"), level("cop")
# What makes a clause of a phrase that has no verb: a subject, or what is left where a verb was elided.
_PREDICATING = SUBJECTS | {"orphan"}


def promote_function_words(phrase: Phrase, tables: Tables) -> Phrase:
    """Peel off the outermost function word with what stands outside it, and go on with the rest."""
    if len(daughters := phrase.daughters) == 1:
        return phrase
    relations = [daughter.relation for daughter in daughters]
    head = relations.index(HEAD)
    place = _outermost(relations, head)
    rank = level(relations[place])
    if rank < _COPULA and phrase.category not in VERBAL and any(base(other) in _PREDICATING for other in relations):
        outside = [other for other, relation in enumerate(relations) if base(relation) in CLAUSAL]
        return _nest(phrase, CLAUSE, outside, head, HEAD, tables)
    if not rank:
        return phrase
    beyond = range(place) if place < head else range(place + 1, len(daughters))
    outside = [other for other in beyond if tables.roles[relations[other]].modifies and not daughters[other].is_gap]
    if rank == _COPULA:
        outside += [other for other, relation in enumerate(relations) if base(relation) in CLAUSAL]
    functor = daughters[place]
    category = _RESULTS.get(base(functor.relation)) or (functor.category if functor.category in VERBAL else CLAUSE)
    promoted = phrase.over([functor.as_("") if daughter is functor else daughter for daughter in daughters])
    nested = _nest(promoted, category, [place, *outside], head, INVERSE + functor.relation, tables)
    return nested.over([daughter if daughter.relation else daughter.as_(HEAD) for daughter in nested.daughters])


def _outermost(relations: Sequence[str], head: int) -> int:
    """The place of the function word with the widest scope, or else of the head. Of determiners it is the nearest."""
    places = [place for place, relation in enumerate(relations) if level(relation)]
    if len(places) < 2:
        return places[0] if places else head

    def scope(place: int) -> tuple[int, int]:
        rank, distance = level(relations[place]), abs(place - head)
        return rank, -distance if rank == _DETERMINER else distance

    return max(places, key=scope)


def _nest(phrase: Phrase, category: str, outside: list[int], head: int, relation: str, tables: Tables) -> Phrase:
    """A phrase of `category` with the daughters at the places `outside`, and the others as one daughter."""
    inside = tuple(daughter for place, daughter in enumerate(phrase.daughters) if place not in outside)
    if len(inside) == 1:
        inner = inside[0].as_(relation)
    else:
        inner = promote_function_words(Phrase(relation, phrase.category, inside), tables)
    daughters = (inner if place == head else phrase.daughters[place] for place in sorted({head, *outside}))
    return Phrase(phrase.relation, category, tuple(daughters), -1, phrase.index)
