"""The facts about English and about Penn's labels that extraction needs, from `tables.toml`.

>>> selects("depended", "on"), selects("slept", "on"), sorted(classes_of("is", "VBZ"))
(True, False, ['auxiliary', 'copula'])
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from lambent.bundle import language_table
from lambent.extraction.ancestry import head_rules

_TABLES = language_table("en", "treebank/tables.toml")


def _sets(table: str) -> dict[str, frozenset[str]]:
    return {name: frozenset(members.split()) for name, members in _TABLES[table].items()}


def _inverted(table: str) -> dict[str, str]:
    return {member: name for name, members in _sets(table).items() for member in members}


@lru_cache(maxsize=1 << 14)
def _stem(verb: str) -> str:
    """What the regular forms of a verb have in common."""
    stem = re.sub(r"(?<=..)(ing|(?<!e)ed|es|(?<!s)s)$", "", verb).rstrip("e")
    return re.sub(r"(.)\1$", r"\1", re.sub(r"y$", "i", stem))


def _stems(verbs: Iterable[str]) -> set[str]:
    return {_stem(form) for verb in verbs for form in (verb, f"{verb.removesuffix('e')}ed")}


FUNCTIONS, TAGS = _sets("functions"), _sets("tags")
EXPRESSIONS = {tuple(words.split()): shape for shape, listed in _TABLES["expressions"].items() for words in listed}
FEATURE_OF_TAG, FEATURE_OF_MARKER = _inverted("feature_of_tag"), _inverted("feature_of_marker")
HEADS = head_rules(_TABLES["heads"])
_FORMS = _sets("forms") | {"tough": frozenset(language_table("en", "classes.toml")["tough"])}
_SELECTED = {preposition: _stems(verbs) for preposition, verbs in _sets("selected").items()}
_ASKING = _stems(_FORMS["asking"])
_LISTED, _OPENINGS = frozenset().union(*_FORMS.values()), {form[:3] for form in _FORMS["asking"]}


@lru_cache(maxsize=1 << 16)
def classes_of(form: str, tag: str) -> frozenset[str]:
    """The classes of a word in lower case."""
    classes = {name for name, forms in _FORMS.items() if form in forms} if form in _LISTED else set()
    classes |= {name for name, tags in TAGS.items() if tag in tags}
    if form[:3] in _OPENINGS and _stem(form) in _ASKING:
        classes.add("asking")
    if tag == "MD" or (tag.startswith("VB") and not classes.isdisjoint(("copula", "have", "do"))):
        classes.add("auxiliary")
    return frozenset(classes)


def selects(verb: str, preposition: str) -> bool:
    """Whether a phrase with this preposition is an argument of the verb, as `PP-CLR` is in the Penn Treebank."""
    return preposition in _FORMS["argument-preposition"] or _stem(verb) in _SELECTED.get(preposition, ())
