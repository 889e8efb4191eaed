"""Coordination and apposition. The treebank puts a `COORD` beside its first conjunct; here it comes to modify it.

>>> from lambent.corpora.graph import sketch
>>> print(pair_conjuncts(sketch("NP(pain/NC AP(blanc/ADJ) COORD(et/CC AP(frais/ADJ)))")))
NP(pain/NC AP(HEAD:AP(blanc/ADJ) COORD(et/CC AP(frais/ADJ))))
"""

from lambent.corpora.graph import Phrase
from lambent.languages.fr.treebank.tables import ADVERBS, FINITE, HEAD, PREPOSITIONS, VERBS, content, find, is_mark

LINK = "LINK"
_CLAUSAL = frozenset({"Sint", "VP", "VINF", "VPP", "VPR"})


def conjunct_of(coordination: Phrase) -> list[Phrase]:
    """What follows the coordinator."""
    place = _coordinator(coordination)
    return content(coordination.daughters[0 if place is None else place + 1 :])


def kind_of(coordination: Phrase) -> str:
    """What a `COORD` coordinates: clauses (`Sint`), finite verb phrases (`VP`), others by their verb, or a category."""
    conjunct = conjunct_of(coordination)
    if (verb := find(conjunct, VERBS)) is not None:
        if any(daughter.relation == "SUJ" for daughter in conjunct):
            return "Sint"
        return "VP" if conjunct[verb].category in FINITE else conjunct[verb].category
    phrases = [daughter for daughter in conjunct if daughter.category not in ADVERBS] or conjunct
    clause = find(phrases, {"Sint"})
    return phrases[clause or 0].category if phrases else ""


def pair_conjuncts(phrase: Phrase) -> Phrase:
    """Adjoin each `COORD` to the sister before it, unless it coordinates the phrase itself."""
    daughters: list[Phrase] = []
    for daughter in phrase.daughters:
        place = max((place for place, sister in enumerate(daughters) if not is_mark(sister)), default=None)
        if daughter.category == "COORD" and place is not None and _pairs(phrase, daughters[place], daughter):
            first, *marks = daughters[place:]
            daughters[place:] = [Phrase(first.relation, first.category, (first.as_(HEAD), *marks, daughter.as_("")))]
        else:
            daughters.append(daughter)
    return phrase.over(daughters)


def _pairs(mother: Phrase, sister: Phrase, coordination: Phrase) -> bool:
    kind = kind_of(coordination)
    if sister.category == "COORD" or sister.relation == HEAD or kind in _CLAUSAL:
        return False
    if kind == mother.category and kind in ("NP", "PP", "AP"):
        return False
    if kind == mother.category or mother.category in ("NP", "AP"):
        return sister.category == kind or (mother.category == "NP" and bool(sister.daughters) and kind != "NP")
    return sister.category not in VERBS | PREPOSITIONS


def coordinate(phrase: Phrase, nominal: str | None) -> Phrase | None:
    """Let the coordinator take its conjunct. A noun phrase is taken as the n or np that it is, given by `nominal`."""
    if (place := _coordinator(phrase)) is None or not (conjunct := conjunct_of(phrase)):
        return None
    before, coordinator, after = phrase.daughters[:place], phrase.daughters[place], phrase.daughters[place + 1 :]
    category = "Sint" if find(conjunct, VERBS) is not None else "FRAGMENT"
    return phrase.over([*before, coordinator.as_(HEAD), Phrase(f"={nominal}" if nominal else "CONJ", category, after)])


def _coordinator(coordination: Phrase) -> int | None:
    """The place of the conjunction, or of the mark that stands in for one."""
    if not (daughters := coordination.daughters):
        return None
    first = next((place for place, daughter in enumerate(daughters) if daughter.category not in ADVERBS | {"PONCT"}), 0)
    if daughters[first].category == "CC":
        return first
    return 0 if daughters[0].category == "PONCT" else None


def link_marks(phrase: Phrase) -> Phrase:
    """Join each mark that is a `LINK` to the sister after it, as a coordinator if that is a clause."""
    daughters: list[Phrase] = []
    for daughter in phrase.daughters:
        if not (daughters and daughters[-1].relation == LINK):
            daughters.append(daughter)
            continue
        mark, host = daughters.pop().as_(""), next(iter(content(daughters)[-1:]), None)
        if daughter.relation == "SUJ" and host and host.relation == "SUJ":
            daughter = daughter.as_("")
        if daughter.category == "Sint" and daughter.relation in ("", "MOD"):
            daughters.append(Phrase("", "COORD", (mark, daughter)))
        elif host and daughter.relation in ("", "MOD", "WRAP") and _takes_apposition(phrase, host, daughter):
            apposition = Phrase("", "APPOSITION", (mark.as_(HEAD), daughter.as_("ARG")))
            if phrase.category in ("NP", "PP") or find(phrase.daughters, VERBS) is None:
                daughters.append(apposition)
            else:
                place = daughters.index(host)
                daughters[place:] = [Phrase(host.relation, "NP", (host.as_(HEAD), *daughters[place + 1 :], apposition))]
        else:
            daughters += (mark, daughter)
    return phrase.over([daughter.as_("") if daughter.relation == LINK else daughter for daughter in daughters])


def _takes_apposition(mother: Phrase, host: Phrase, apposition: Phrase) -> bool:
    return find(mother.daughters, VERBS) is None or (host.category == "NP" and host.relation not in ("MOD", "WRAP"))
