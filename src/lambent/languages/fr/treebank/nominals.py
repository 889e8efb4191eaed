"""Phrases without a verb. A determiner takes its noun with all that restricts it; appositions modify the whole.

>>> from lambent.corpora.graph import sketch
>>> print(noun_phrase(sketch("NP(le/DET petit/ADJ chat/NC AP(noir/ADJ))")))
NP(HEAD:le/DET =n:N(petit/ADJ chat/NC AP(noir/ADJ)))
"""

from collections.abc import Sequence

from lambent.corpora.graph import Phrase
from lambent.extraction.ancestry import find_head
from lambent.languages.fr.treebank.coordination import conjunct_of, kind_of
from lambent.languages.fr.treebank.tables import (
    ADVERBS,
    DETERMINERS,
    HEAD,
    HEADS,
    PREPOSITIONS,
    WORDS,
    citation_form,
    content,
    core,
    find,
    first_word,
    group,
    is_mark,
    lowered,
)

_NAMES = frozenset({"NPP", "ET"})
_NEVER_NOUNS = frozenset({"SUJ", "OBJ", "ATS", "MOD", "WRAP"})
_QUOTES = frozenset('"«»“”')


def head_place(phrase: Phrase) -> int:
    """The place of the head, by the table. In a name of several words it is the last; in an adverb phrase too."""
    daughters = phrase.daughters
    labels = [[daughter.category] for daughter in daughters]
    if (place := find_head(HEADS, "NP" if phrase.category == "N" else phrase.category, labels)) is None:
        return min(range(len(daughters)), key=lambda place: _unfitness(daughters[place]))
    while place + 1 < len(daughters) and _continues(daughters[place], daughters[place + 1]):
        place += 1
    return place


def _unfitness(daughter: Phrase) -> tuple[bool, ...]:
    is_adjunct = daughter.category in ADVERBS | {"CC", "COORD", "APPOSITION"}
    return is_mark(daughter), is_adjunct, daughter.relation == "MOD"


def _continues(word: Phrase, following: Phrase) -> bool:
    if word.category == following.category == "ADV":
        return True
    return following.category in _NAMES and (word.category in _NAMES or lowered(word) in WORDS["titles"])


def by_table(phrase: Phrase) -> Phrase:
    """Mark the head. What stands before it is closer to it than what follows."""
    place, daughters = head_place(phrase), phrase.daughters
    before, head, after = daughters[:place], daughters[place].as_(HEAD), _name_shorthand(daughters[place + 1 :])
    if content(before) and content(after) and not any(daughter.relation == "ARG" for daughter in after):
        return phrase.over([Phrase(HEAD, phrase.category, (*before, head)), *after])
    return phrase.over([*before, head, *after])


def _name_shorthand(daughters: Sequence[Phrase]) -> list[Phrase]:
    """Mark the first, middle and last words of a name that follows a noun, which the bank spells apart."""
    is_name = [False, *(daughter.category == "NPP" and not daughter.daughters for daughter in daughters), False]
    shorthand = {(False, True): "appb", (True, True): "appm", (True, False): "appe"}
    return [
        daughter.of(shorthand.get((is_name[place], is_name[place + 2]), "NPP")) if is_name[place + 1] else daughter
        for place, daughter in enumerate(daughters)
    ]


def is_bare(phrase: Phrase) -> bool:
    """Whether a noun phrase is a common noun without a determiner, and so an n."""
    if (phrase := core(phrase)).category != "NP" or not phrase.daughters:
        return phrase.category == "NC"
    head = phrase.daughters[place := head_place(phrase)]
    if _determiner(phrase, place) is not None or _quantifier(phrase) is not None:
        return False
    if head.category == "NP":
        return is_bare(head)
    return head.category in ("NC", "ADJ", "AP", "ADV") and not head.form[:1].isdigit()


def noun_phrase(phrase: Phrase) -> Phrase:
    daughters, head = phrase.daughters, head_place(phrase)
    if (place := _quantifier(phrase)) is not None:
        rest = daughters[place + 1 :]
        if not rest[0].daughters:
            rest = (Phrase("", "PP", (rest[0], Phrase("", "NP", rest[1:]))),)
        return phrase.over([*daughters[:place], daughters[place].as_(HEAD), rest[0].as_("ARG"), *rest[1:]])
    if (determiner := _determiner(phrase, head)) is None:
        return by_table(phrase)
    head = max(head, determiner + 1)
    end = next((place for place in range(head + 1, len(daughters)) if _is_loose(daughters, place)), len(daughters))
    noun = Phrase("=n", "N", daughters[determiner + 1 : end])
    return phrase.over([*daughters[:determiner], daughters[determiner].as_(HEAD), noun, *daughters[end:]])


def _determiner(phrase: Phrase, head: int) -> int | None:
    """The place of the determiner. Where an np or an adverbial lacks one, as a date does, its first word serves."""
    daughters = phrase.daughters
    if (place := find(daughters[:head], DETERMINERS)) is not None or phrase.relation == "=n":
        return place
    first, *others = daughters
    if head and first.category == "ADJ" and (phrase.relation in _NEVER_NOUNS or first.form[:1].isdigit()):
        return 0
    is_adverbial = phrase.relation in ("MOD", "WRAP") and first.category == "NC"
    return 0 if is_adverbial and others and others[0].category in ("NC", "ADJ", "NPP") else None


def _quantifier(phrase: Phrase) -> int | None:
    """The place of an adverb that takes the rest with de, as in `plus de dix mètres` and `beaucoup de chance`."""
    daughters = phrase.daughters
    place = next((place for place, daughter in enumerate(daughters) if daughter.category != "ADV"), 0)
    if place and citation_form(first_word(daughters[place])) == "de":
        following = daughters[place]
        is_whole = following.category == "PP" or (
            following.category in PREPOSITIONS and content(daughters[place + 1 :])
        )
        return place - 1 if is_whole else None
    return None


def _is_loose(daughters: Sequence[Phrase], place: int) -> bool:
    """Whether a daughter modifies the whole noun phrase rather than the noun."""
    daughter, before = daughters[place], daughters[place - 1]
    if daughter.category == "COORD":
        return kind_of(daughter) == "NP" and not is_bare(conjunct_of(daughter)[-1])
    if lowered(before) in WORDS["quantities"] and daughter.category == "PP":
        return True
    set_off = is_mark(before) and before.form not in _QUOTES and not is_mark(daughter)
    return daughter.category == "APPOSITION" or set_off


def prepositional_phrase(phrase: Phrase, wants_noun: bool) -> Phrase:
    """The preposition takes the phrase after it. With `wants_noun`, a noun without a determiner is taken as an n."""
    daughters = phrase.daughters
    if (place := find(daughters, PREPOSITIONS | {"CS"})) is None:
        return by_table(phrase)
    end = find(daughters, {"COORD"}, place + 1) or len(daughters)
    if not (inside := content(daughters[place + 1 : end])):
        return by_table(phrase)
    main = inside[head_place(Phrase("", "", tuple(inside)))]
    is_noun = main.category == "NP" and _takes_noun(daughters[place], main, wants_noun)
    rest = [daughter.as_(HEAD) if daughter is main else daughter for daughter in daughters[place + 1 : end]]
    complement = group("=n" if is_noun else "ARG", main.category, rest)
    return phrase.over([*daughters[:place], daughters[place].as_(HEAD), complement, *daughters[end:]])


def _takes_noun(preposition: Phrase, complement: Phrase, wants_noun: bool) -> bool:
    if preposition.category == "P+D":
        return True
    word, name = first_word(complement), citation_form(preposition)
    is_region = word.category == "NPP" and (name == "en" or (name == "de" and lowered(word) in WORDS["regions"]))
    return wants_noun and (is_region or is_bare(complement))
