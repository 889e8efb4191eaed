r"""The category of a phrase as an argument, or as a whole sentence.

>>> category_of(Word(0, "sung", Kind.VERB, feature="pss"))
S[pss]\NP
"""

from lambent.calculi.ccg.notation import category
from lambent.extraction.ccg.lexicon import WORDS
from lambent.extraction.ccg.words import NOMINAL, Kind, Role, Word
from lambent.logic.categories import NP, PP
from lambent.logic.types import Atom, Type, under

ADJECTIVAL = category(r"S[adj]\NP")


def category_of(word: Word) -> Type:
    subject = word.first(Role.SUBJECT)
    if word.category:
        return word.category
    if word.is_verbal:
        is_subordinate = word.head is not None and word.head.kind in (Kind.MARKER, Kind.PREPOSITION)
        clause = _sentence(("inv" if is_subordinate and not word.binds else "q") if is_inverted(word) else word.feature)
        return clause if subject else under(NP, clause)
    if subject:
        return _sentence("dcl")
    if word.kind is Kind.MARKER:
        return _sentence("em" if word.feature == "dcl" else word.feature)
    if word.kind in NOMINAL:
        return NP
    return {Kind.PREPOSITION: PP, Kind.OTHER: _sentence("intj")}.get(word.kind, ADJECTIVAL)


def is_auxiliary(word: Word) -> bool:
    """Whether a word is an English modal, or a form of "be", "have" or "do"."""
    is_listed = word.form in WORDS["be"] or word.form in WORDS["have"] or word.form in WORDS["do"]
    return word.tag == "MD" or (word.tag.startswith("VB") and is_listed)


def is_inverted(word: Word) -> bool:
    """Whether an English auxiliary stands before its subject, as in a question."""
    subject = word.first(Role.SUBJECT)
    if not subject or subject.position < word.position or word.feature != "dcl":
        return False
    return is_auxiliary(word) and not any(other.role is Role.COMPLEMENT for other in word.left)


def _sentence(feature: str) -> Atom:
    return Atom("S", (Atom(feature),))
