"""A context is a word, in square brackets, among the words that must stand around it: `ne|n' ... [plus]`.

`|` separates alternatives, `personne/PRON` asks for a UPOS tag too, `/NUM` for a tag or a class alone, and `...` stands
for any words that are neither punctuation nor conjunctions.

>>> context = scan_context(Scanner("ne ... [plus|guère]"))
>>> sentences = "il ne fume plus", "il en veut plus", "ne , fume plus"
>>> [context.fits([names_of(Token(form, 0, 0)) for form in text.split()], 3) for text in sentences]
[True, False, False]
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from lambent.logic.scanner import Scanner
from lambent.record import Token, is_word
from lambent.text.words import QUOTED, folded, scan_word

Names = frozenset[str]  # all that a token answers to, or the names that may stand in one place

_GAP: Names = frozenset()
_BOUNDARY = " "  # the name of a token that a gap does not hold
_CONJUNCTIONS = ("CCONJ", "SCONJ")
_COMMON_TAGS = ("/word", "/noun", "/propn", "/verb", "/aux", "/adj", "/adv", "/det", "/adp")
_DOTS = re.compile(r"\.\.\.|…")
_WORD = re.compile(r'[^\s,:"#|\[\]]+')


class Context(NamedTuple):
    """`before` starts at the word, and so runs backwards."""

    before: list[Names]
    word: Names
    after: list[Names]

    def fits(self, sentence: Sequence[Names], index: int) -> bool:
        """Whether the token at `index` has these surroundings."""
        return _follow(self.before, sentence, index, -1) and _follow(self.after, sentence, index, 1)

    def cue(self) -> Names:
        """Names of which a sentence that fits has one. A word that is spelt out is rarer than a tag."""
        places = [names for names in (*self.before, *self.after) if names is not _GAP] or [self.word]
        return min(places, key=lambda names: any(name in _COMMON_TAGS for name in names))

    def neighbours(self) -> Iterator["Context"]:
        """The same row of words, for each of the others that it spells out."""
        row = [*self.before[::-1], self.word, *self.after]
        for place, names in enumerate(row):
            if place != len(self.before) and any(is_word(name) and name[0] != "/" for name in names):
                yield Context(row[:place][::-1], names, row[place + 1 :])


@lru_cache(1 << 8)
def spellings(form: str, lemma: str | None) -> tuple[str, str]:
    """A form and its lemma as a lexicon spells them. Several tables ask for them, one after the other."""
    spelt = folded(form)
    return spelt, folded(lemma) if lemma and lemma != form else spelt


def names_of(token: Token, classes: Iterable[str] = ()) -> Names:
    form, pos = spellings(token.form, token.lemma)[0], (token.pos or "").lower()
    boundary = token.pos in _CONJUNCTIONS or not is_word(form)
    return frozenset(
        [form, f"{form}/{pos}", f"/{pos}", *(f"/{name}" for name in classes), _BOUNDARY if boundary else "/word"]
    )


def scan_context(scanner: Scanner) -> Context:
    before = _scan_places(scanner)
    scanner.expect("[", "the word that the entry is for, in square brackets")
    word = _scan_names(scanner)
    scanner.expect("]", "']'")
    return Context(before[::-1], word, _scan_places(scanner))


def _scan_places(scanner: Scanner) -> list[Names]:
    places = []
    while scanner.peek(_WORD) or scanner.peek(QUOTED):
        places.append(_GAP if scanner.take(_DOTS) else _scan_names(scanner))
    return places


def _scan_names(scanner: Scanner) -> Names:
    return frozenset(scanner.listed(lambda: folded(scan_word(scanner, _WORD)), "|"))


def _follow(places: Sequence[Names], sentence: Sequence[Names], index: int, step: int) -> bool:
    """Whether the tokens next to `index`, in the direction of `step`, fill the places."""
    for number, names in enumerate(places):
        if names is _GAP:
            return _follow_gap(places[number + 1 :], sentence, index, step)
        index += step
        if not 0 <= index < len(sentence) or names.isdisjoint(sentence[index]):
            return False
    return True


def _follow_gap(places: Sequence[Names], sentence: Sequence[Names], index: int, step: int) -> bool:
    while not _follow(places, sentence, index, step):
        index += step
        if not 0 <= index < len(sentence) or _BOUNDARY in sentence[index]:
            return False
    return True
