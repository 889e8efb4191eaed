"""The corrections of the cleaned grammar: rules, kept in `corrections.toml`, that give a daughter another function.

>>> from lambent.corpora.graph import sketch
>>> print(correct(sketch("SENT(SUJ:il/CLS dort/V bien/ADV)")))
SENT(SUJ:il/CLS dort/V WRAP:bien/ADV)
"""

import tomllib
from importlib.resources import files
from typing import Literal

import msgspec

from lambent.corpora.graph import Phrase
from lambent.languages.fr.treebank.tables import VERBS, find, first_word, lowered


class Correction(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A rule; the file explains its fields. A condition that is left out always holds."""

    why: str
    becomes: str
    within: frozenset[str] | None = None
    category: frozenset[str] | None = None
    function: frozenset[str] | None = None
    word: frozenset[str] | None = None
    second: frozenset[str] | None = None
    after: frozenset[str] | None = None
    before: frozenset[str] | None = None
    verb: Literal["before", "after"] | None = None


CORRECTIONS = msgspec.convert(
    tomllib.loads((files(__package__) / "corrections.toml").read_text("utf-8"))["correction"], list[Correction]
)


def correct(phrase: Phrase) -> Phrase:
    """Correct the functions of a phrase's daughters. Its verb cluster has been dissolved."""
    daughters, verb = phrase.daughters, find(phrase.daughters, VERBS)
    categories = ["", *(daughter.category for daughter in daughters), ""]

    def corrected(place: int, daughter: Phrase) -> Phrase:
        side = None if verb is None else "before" if place < verb else "after"
        for rule in CORRECTIONS:
            if (
                (rule.category is None or daughter.category in rule.category)
                and (rule.within is None or phrase.category in rule.within)
                and (rule.function is None or daughter.relation in rule.function)
                and (rule.verb is None or rule.verb == side)
                and (rule.after is None or categories[place] in rule.after)
                and (rule.before is None or categories[place + 2] in rule.before)
                and (rule.second is None or find(daughter.daughters[1:2], rule.second) is not None)
                and (rule.word is None or lowered(first_word(daughter)) in rule.word)
            ):
                return daughter.as_(rule.becomes)
        return daughter

    return phrase.over([corrected(place, daughter) for place, daughter in enumerate(daughters)])
