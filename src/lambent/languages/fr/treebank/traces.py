r"""Traces: the gaps that relative pronouns, question words and clitics leave beside the verb that they belong to.

>>> from lambent.corpora.graph import sketch
>>> print(relative_trace(sketch("Srel(OBJ:NP(que/PROREL) SUJ:il/CLS lit/V)"), 2))
Srel(HEAD:NP(que/PROREL) =s/<1>[1]np:Sint#1(SUJ:il/CLS lit/V =np:#1))
"""

from lambent.corpora.graph import Phrase
from lambent.languages.fr.treebank.tables import (
    GAPS,
    HEAD,
    PREPOSITIONS,
    VERBS,
    citation_form,
    content,
    find,
    first_word,
    is_mark,
    lowered,
)

_FRONTED = frozenset({"PROREL", "P+PRO", "PROWH", "DETWH", "ADJWH", "ADVWH"})
_CLAUSES = frozenset({"VPinf", "Ssub", "Sint"})


def relative_trace(phrase: Phrase, verb: int) -> Phrase | None:
    """A fronted relative or question phrase takes the rest of its clause, with a gap unless it is the subject."""
    daughters = phrase.daughters
    place = next((place for place in range(verb) if not is_mark(daughters[place])), None)
    if place is None or not any(word.category in _FRONTED for word in _own_words(daughters[place])):
        return None
    marks, pronoun, body = daughters[:place], daughters[place], Phrase("=s", "Sint", daughters[place + 1 :])
    following = content(body.daughters)[0]
    if pronoun.relation == "SUJ":
        return phrase.over([*marks, pronoun.as_(HEAD), body.as_(r"=np\s")]) if phrase.category == "Srel" else None
    if lowered(first_word(pronoun)) == "dont" and pronoun.relation not in GAPS and following.category == "NP":
        start = body.daughters.index(following) + 1
        subject, rest = (*body.daughters[: start - 1], following.as_("=np")), body.over(body.daughters[start:])
        return phrase.over([*marks, pronoun.as_(HEAD), *subject, rest.as_(r"=np\s")])
    if formula := GAPS.get(pronoun.relation or ("OBJ" if citation_form(first_word(pronoun)) == "que" else "")):
        index = first_word(pronoun).position + 1
        body = Phrase(f"=s/<1>[1]{formula}", "Sint", _with_gap(body, formula, index, True).daughters, index=index)
    match pronoun.daughters:
        case (preposition, word) if preposition.category in PREPOSITIONS and len(word.positions()) == 1:
            return phrase.over([*marks, preposition.as_(f"=pp_{citation_form(preposition)}/np"), word.as_(HEAD), body])
    return phrase.over([*marks, pronoun.as_(HEAD), body])


def _own_words(phrase: Phrase) -> list[Phrase]:
    """The words of a phrase, without those of the clauses in it."""
    if phrase.category in _CLAUSES | {"Srel", "VPpart"}:
        return []
    return [word for daughter in phrase.daughters for word in _own_words(daughter)] or [phrase]


def clitic_traces(phrase: Phrase, verb: int) -> Phrase:
    """Give each object clitic before the verb a gap. The verb selects a reflexive itself."""
    for place, clitic in enumerate(phrase.daughters[:verb]):
        if clitic.category == "CLO" and (formula := GAPS.get(clitic.relation)):
            index, daughters = first_word(clitic).position + 1, list(phrase.daughters)
            daughters[place] = Phrase("CLITIC", formula, clitic.daughters, clitic.position, index, clitic.form)
            phrase = _with_gap(phrase.over(daughters), formula, index, False)
    return phrase


def _with_gap(phrase: Phrase, formula: str, index: int, descends: bool) -> Phrase:
    """Put a gap after the last verb of the cluster; that of a prepositional phrase goes after the object.

    An inverted subject that is next to its only verb comes before the gap, as an inverted clitic does.
    If it `descends`, the gap of an object goes to the verb of an infinitive or clause that is the object already.
    """
    daughters = list(phrase.daughters)
    place = max(place for place, daughter in enumerate(daughters) if daughter.category in VERBS)
    is_alone = find(daughters, VERBS) == place
    for later, daughter in enumerate(daughters[place + 1 :], place + 1):
        if daughter.category == "CLS" or (daughter.relation == "SUJ" and is_alone and formula == "np"):
            place = later
        elif daughter.relation in ("OBJ", "=np"):
            if descends and daughter.category in _CLAUSES and find(daughter.daughters, VERBS) is not None:
                daughters[later] = _with_gap(daughter, formula, index, True)
                return phrase.over(daughters)
            if formula != "np" and daughter.category not in _CLAUSES:
                place = later
            break
    return phrase.over([*daughters[: place + 1], Phrase(f"={formula}", "", index=index), *daughters[place + 1 :]])
