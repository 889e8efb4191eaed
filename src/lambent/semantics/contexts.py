"""A context is a word, in square brackets, among the words that must stand around it: `ne|n' ... [plus]`.

`|` separates alternatives, `personne/PRON` asks for a UPOS tag too, and `...` stands for any words that are neither
punctuation nor conjunctions.

>>> context = scan_context(Scanner("ne ... [plus|guère]"))
>>> sentences = "il ne fume plus", "il en veut plus", "ne , fume plus"
>>> [context.fits([Token(form, 0, 0) for form in text.split()], 3) for text in sentences]
[True, False, False]
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from lambent.logic.scanner import Scanner
from lambent.record import Token, is_word
from lambent.text.words import QUOTED, folded, scan_word

Choice = frozenset[str]  # the words that may stand in one place

_GAP: Choice = frozenset()
_CONJUNCTIONS = ("CCONJ", "SCONJ")
_DOTS = re.compile(r"\.\.\.|…")
_WORD = re.compile(r'[^\s,:"#|\[\]]+')


class Context(NamedTuple):
    before: list[Choice]
    word: Choice
    after: list[Choice]

    def fits(self, tokens: Sequence[Token], index: int) -> bool:
        """Whether the token at `index` has these surroundings."""
        return _begins(tokens[:index][::-1], self.before[::-1]) and _begins(tokens[index + 1 :], self.after)


def scan_context(scanner: Scanner) -> Context:
    before = _scan_choices(scanner)
    scanner.expect("[", "the word that the entry is for, in square brackets")
    word = _scan_choice(scanner)
    scanner.expect("]", "']'")
    return Context(before, word, _scan_choices(scanner))


def _scan_choices(scanner: Scanner) -> list[Choice]:
    choices = []
    while scanner.peek(_WORD) or scanner.peek(QUOTED):
        choices.append(_GAP if scanner.take(_DOTS) else _scan_choice(scanner))
    return choices


def _scan_choice(scanner: Scanner) -> Choice:
    return frozenset(scanner.listed(lambda: folded(scan_word(scanner, _WORD)), "|"))


def _begins(tokens: Sequence[Token], choices: Sequence[Choice]) -> bool:
    reached = {0}
    for choice in choices:
        if choice is _GAP:
            for place, token in enumerate(tokens):
                if place in reached and token.pos not in _CONJUNCTIONS and is_word(token.form):
                    reached.add(place + 1)
        else:
            reached = {place + 1 for place in reached if place < len(tokens) and _is_among(tokens[place], choice)}
        if not reached:
            return False
    return True


def _is_among(token: Token, choice: Choice) -> bool:
    return folded(token.form) in choice or folded(f"{token.form}/{token.pos}") in choice
