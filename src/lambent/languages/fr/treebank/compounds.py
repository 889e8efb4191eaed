"""Compounds as the phrases that they once were, since TLGbank gives each of their words a formula of its own.

>>> from lambent.corpora.graph import sketch
>>> print(open_compounds(sketch("PP(P(part:en part:cas part:de) NP(pluie/NC))")))
PP(en/P NP(cas/NC PP(de/P NP(pluie/NC))))
"""

from collections.abc import Sequence

from lambent.corpora.french.treebank import PART
from lambent.corpora.graph import Phrase
from lambent.languages.fr.treebank.tables import HEAD, PART_TAGS, PREPOSITIONS, VERBS, find, lowered

_GOVERNORS = PREPOSITIONS | {"CS"}
_NOMINAL = frozenset({"DET", "ADJ", "NC", "NPP", "PRO"})


def open_compounds(phrase: Phrase) -> Phrase:
    """Replace each compound daughter. One that governs the rest of its phrase takes that rest inside."""
    daughters: list[Phrase] = []
    for place, daughter in enumerate(phrase.daughters):
        if not daughter.daughter(PART):
            daughters.append(daughter)
        elif daughter.category in _GOVERNORS and phrase.category in ("PP", "Ssub", "VPinf", "VPpart"):
            opened = _chain(_tagged(daughter), phrase.daughters[place + 1 :], phrase.category)
            keeps = phrase.relation == "MOD" and phrase.category == "VPinf"
            return phrase.over([*daughters, *opened.daughters]).of(phrase.category if keeps else opened.category)
        else:
            daughters += _spliced(daughter)
    return phrase.over(daughters)


def _spliced(compound: Phrase) -> Sequence[Phrase]:
    """What stands for a compound among its sisters."""
    parts, relation = _tagged(compound), compound.relation
    if compound.category in VERBS and [lowered(part) for part in parts] == ["il", "y", "a"]:
        return [parts[0].as_("SUJ"), parts[1], parts[2].of("V")]
    match compound.category:
        case "P" if len(parts) == 2 and lowered(parts[1]) in ("de", "d'"):
            return [parts[0].of("ADV"), parts[1]]
        case "DET" if parts[-1].category == "ADJ":
            return [parts[0].of("DET"), *parts[1:]]
        case "DET" if parts[-1].category == "DET":
            return [*(part.of("ADV") for part in parts[:-1]), parts[-1]]
        case "ADV" | "ADVWH" if parts[0].category in PREPOSITIONS:
            return [_chain(parts, (), "PP").as_(relation)]
        case "NC" | "NPP" | "PRO":
            first = parts[0].of("DET") if lowered(parts[0]) == "d'" else parts[0]
            return [_nominal([first, *parts[1:]], (), "PP").as_(relation)]
        case "CC":
            return [parts[0].of("CC"), *(part.of("ADV") for part in parts[1:])]
    head = 0 if compound.category in VERBS | _GOVERNORS else len(parts) - 1
    return [compound.over([part.as_(HEAD if place == head else "") for place, part in enumerate(parts)])]


def _tagged(compound: Phrase) -> list[Phrase]:
    """The parts, with the treebank's tags or else with likely ones."""
    parts: list[Phrase] = []
    for part in compound.daughters:
        governs = not parts and compound.category in _GOVERNORS
        is_noun = compound.category in _NOMINAL or any(before.category in PART_TAGS.values() for before in parts)
        tag = part.category or PART_TAGS.get(lowered(part)) or ("NC" if is_noun else "ADV")
        parts.append(part.as_("").of("P" if governs and tag not in _GOVERNORS else tag))
    return parts


def _chain(parts: Sequence[Phrase], rest: Sequence[Phrase], category: str) -> Phrase:
    """The phrase that the first part governs, where the last part governs `rest` in a phrase of the category."""
    first, *others = parts
    if not others:
        return Phrase("", category if rest else "NP", (first, *rest))
    if others[0].category in _GOVERNORS:
        return Phrase("", "PP", (first.of("P"), _chain(others, rest, category)))
    if others[0].category == "VINF":
        complement = [_chain(others[1:], rest, category).as_("ARG")] if others[1:] else rest
        return Phrase("", "VPinf", (first, others[0], *complement))
    return Phrase("", "PP", (first, _nominal(others, rest, category)))


def _nominal(parts: Sequence[Phrase], rest: Sequence[Phrase], category: str) -> Phrase:
    """A noun phrase, with a dependent from its first preposition or conjunction on."""
    if (place := find(parts, _GOVERNORS, 1)) is not None:
        return Phrase("", "NP", (*parts[:place], _chain(parts[place:], rest, category)))
    if (place := find(parts, {"PROREL"}, 1)) is not None:
        clause = (parts[place].as_("SUJ"), *parts[place + 1 :], *(phrase.as_("OBJ") for phrase in rest))
        return Phrase("", "NP", (*(part.of("PRO") for part in parts[:place]), Phrase("", "Srel", clause)))
    if rest:
        return Phrase("", "NP", (*(part.as_("") for part in parts), *(phrase.as_("ARG") for phrase in rest)))
    return Phrase("", "NP", tuple(parts))
