"""The facts about English and about treebank labels that extraction needs, from `lexicon.toml`.

>>> selects("depended", "on"), selects("slept", "on")
(True, False)
"""

import re
import tomllib
from collections.abc import Iterable
from functools import lru_cache
from importlib.resources import files

from lambent.extraction.ccg.words import Kind, Role

_TABLES = tomllib.loads(files(__package__).joinpath("lexicon.toml").read_text("utf-8"))


def _inverted(table: str) -> dict[str, str]:
    return {member: key for key, members in _TABLES[table].items() for member in members.split()}


@lru_cache(maxsize=1 << 14)
def _stem(verb: str) -> str:
    """What the regular forms of a verb have in common."""
    stem = re.sub(r"(?<=..)(ing|(?<!e)ed|es|(?<!s)s)$", "", verb).rstrip("e")
    return re.sub(r"(.)\1$", r"\1", re.sub(r"y$", "i", stem))


def _stems(verbs: Iterable[str]) -> set[str]:
    return {_stem(form) for verb in verbs for form in (verb, f"{verb.removesuffix('e')}ed")}


WORDS: dict[str, frozenset[str]] = {name: frozenset(words.split()) for name, words in _TABLES["words"].items()}
EXPRESSIONS = {tuple(words.split()): shape for shape, listed in _TABLES["expressions"].items() for words in listed}
FEATURE_OF_TAG = _inverted("feature_of_tag")
FEATURE_OF_MARKER = _inverted("feature_of_marker")
FEATURE_OF_VERB_FORM = _inverted("feature_of_verb_form")
KIND_OF_UPOS = {upos: Kind(kind) for upos, kind in _inverted("kind_of_upos").items()}
ROLE_OF_RELATION = {relation: Role(role) for relation, role in _inverted("role_of_relation").items()}
HEADS: dict[str, list[list[str]]] = {
    category: [choice.split() for choice in choices.split(",")]
    for categories, choices in _TABLES["heads"].items()
    for category in categories.split()
}
_SELECTED = {preposition: _stems(verbs.split()) for preposition, verbs in _TABLES["selected"].items()}
_ASKING = _stems(WORDS["asking"])


def asks(word: str) -> bool:
    """Whether a word takes an embedded question."""
    return _stem(word) in _ASKING


def selects(verb: str, preposition: str) -> bool:
    """Whether a phrase with this preposition is an argument of the verb, as `PP-CLR` is in the Penn Treebank."""
    return preposition in WORDS["argument_prepositions"] or _stem(verb) in _SELECTED.get(preposition, ())
