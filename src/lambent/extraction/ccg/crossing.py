"""Crossing arcs: a modifier that stands apart from its head goes to a higher one, as it does in CCGbank."""

from operator import attrgetter

from lambent.extraction.ccg.words import ARGUMENTS, Role, Word
from lambent.extraction.heads import crossing_words
from lambent.logic.errors import ProofError


def lift_crossing_arcs(root: Word) -> None:
    """Make every phrase a span. An argument may only go up a chain of verbs; else `ProofError`."""
    words = sorted((word for word in root.walk() if not word.is_gap), key=attrgetter("position"))
    for word in crossing_words(words, attrgetter("head")):
        head = word.head
        assert head and head.head
        if word.role in ARGUMENTS and not (head.role is Role.COMPLEMENT and head.head.is_verbal):
            raise ProofError("an argument's arc crosses another")
        if word.role is Role.SUBJECT and head.head.first(Role.SUBJECT):
            word.role = Role.COMPLEMENT
        head.head.adopt(word, Role.MODIFIER if word.role is Role.DETERMINER else None)
