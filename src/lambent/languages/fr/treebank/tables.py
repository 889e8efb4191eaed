"""The tables of the French extraction, and the few questions about phrases that all its steps ask.

Steps rewrite trees of the treebank. They mark a phrase as finished by giving one daughter the function `HEAD`, and
give an argument a formula F of their own choosing with the function `=F`.
"""

import tomllib
import unicodedata
from collections.abc import Iterable, Sequence
from importlib.resources import files

from lambent.corpora.graph import Phrase
from lambent.record import is_word

_TABLES = tomllib.loads((files(__package__) / "grammar.toml").read_text("utf-8"))
ROLES: dict[str, str] = _TABLES["roles"]
FORMULAS: dict[str, str] = _TABLES["formulas"]
INTRODUCED: dict[str, dict[str, str]] = _TABLES["introduced"]
GAPS: dict[str, str] = _TABLES["gaps"]
HEADS: dict[str, list[list[str]]] = _TABLES["heads"]
WORDS = {name: frozenset(words.split()) for name, words in _TABLES["words"].items()}
PART_TAGS: dict[str, str] = {word: tag for tag, words in _TABLES["parts"].items() for word in words.split()}

HEAD = "HEAD"
FINITE = frozenset({"V", "VS", "VIMP"})
VERBS = FINITE | {"VINF", "VPP", "VPR"}
PREPOSITIONS = frozenset({"P", "P+D"})
DETERMINERS = frozenset({"DET", "DETWH"})
ADVERBS = frozenset({"ADV", "AdP", "PREF"})


def is_mark(phrase: Phrase) -> bool:
    """Whether this is punctuation that has no work to do. Treebanks also give the tag to signs that are words."""
    is_idle = phrase.category == "PONCT" and not phrase.relation and not phrase.daughters
    return is_idle and not is_word(phrase.form)


def content(daughters: Iterable[Phrase]) -> list[Phrase]:
    return [daughter for daughter in daughters if not is_mark(daughter)]


def find(daughters: Sequence[Phrase], categories: Iterable[str], start: int = 0) -> int | None:
    """The place of the first daughter from `start` on that has one of the categories."""
    return next((place for place in range(start, len(daughters)) if daughters[place].category in categories), None)


def group(relation: str, category: str, daughters: Sequence[Phrase]) -> Phrase:
    """A phrase over the daughters; a lone one that has the category is that phrase already."""
    if len(daughters) == 1 and daughters[0].category == category:
        return daughters[0].as_(relation)
    return Phrase(relation, category, tuple(daughters))


def core(phrase: Phrase) -> Phrase:
    """A phrase without the modifiers and conjuncts that were adjoined to it."""
    while (head := phrase.daughter(HEAD)) and head.category == phrase.category:
        phrase = head
    return phrase


def first_word(phrase: Phrase) -> Phrase:
    while phrase.daughters:
        phrase = (content(phrase.daughters) or phrase.daughters)[0]
    return phrase


def lowered(word: Phrase) -> str:
    """A word as the tables spell it."""
    return unicodedata.normalize("NFC", word.form.lower()).replace("’", "'")


def citation_form(word: Phrase) -> str:
    """A preposition or conjunction as formulas name it.

    >>> [citation_form(Phrase("", "P", form=form)) for form in ("Aux", "après", "d’")]
    ['a', 'apres', 'de']
    """
    plain = unicodedata.normalize("NFD", lowered(word)).encode("ascii", "ignore").decode()
    return "".join(filter(str.isalpha, _TABLES["citation_forms"].get(plain, plain)))
