"""Lexical look-up: the categories and schemata of the words of a sentence, as a lattice of terminals.

>>> from lambent.lfg.notation.compiling import read_grammar
>>> grammar = read_grammar("A B CONFIG (1.0) ROOTCAT N. ---- A B LEXICON (1.0) New` York N *. -unknown X XLE. ----")
>>> lattice = Lookup(grammar, QuickCheck([], [], frozenset())).lattice([Token("New", 0, 3), Token("York", 4, 8)])
>>> [(word.start, word.end, word.lexeme.category) for word in lattice.terminals]
[(0, 2, 'N'), (0, 1, 'X'), (1, 2, 'X')]
"""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import Struct

from lambent.lfg.gluing.tree_scores import TreeScores
from lambent.lfg.notation import regular
from lambent.lfg.notation.compiling import LfgGrammar
from lambent.lfg.notation.headwords import Subentry
from lambent.lfg.notation.schemata import Schemata
from lambent.lfg.notation.sections import XleToken
from lambent.lfg.solving.quick_check import QuickCheck
from lambent.lfg.words.specialising import specialised
from lambent.record import Token
from lambent.text.cleaning import clean_characters
from lambent.text.headwords import is_final_stop, respect_headwords

MAX_WORDS = 200  # in a sentence
UNKNOWN, ANY_TOKEN = "-unknown", "-token"
_UNKNOWN_BY_CAPITAL = {False: "-Lunknown", True: "-LUnknown"}

Spellings = Mapping[int, Sequence[tuple[str, int]]]
"""For each position, the forms that begin there, each with its end."""


class Lexeme(Struct, gc=False):
    """A lexicon entry as one word form has it. `bindings` are the values of local names in its `schemata`.

    `mask` is that of the quick check, and `cost` that of the marks which it is sure to have.
    """

    category: str
    schemata: Schemata
    bindings: Mapping[str, Any]
    mask: int
    cost: float
    place: XleToken


class Terminal(Struct, gc=False):
    """A reading of what lies from `start` up to `end`, and what it costs by the tagger and the dictionary.

    It has a `form` if it is only a part of a token.
    """

    start: int
    end: int
    lexeme: Lexeme
    cost: float = 0.0
    form: str = ""


class Lattice(NamedTuple):
    """The `boundaries` are the positions between tokens. Others lie inside a token, between its parts or morphemes.

    The `unknown` tokens have no entry.
    """

    terminals: list[Terminal]
    boundaries: Sequence[int]
    unknown: list[int]

    @property
    def is_flat(self) -> bool:
        return self.boundaries[-1] == len(self.boundaries) - 1


class Lookup:
    """Finds words by their form. Each kind of morphology has a subclass."""

    def __init__(self, grammar: LfgGrammar, check: QuickCheck) -> None:
        self.grammar, self.check = grammar, check
        headwords = [headword.lower().split(" ", MAX_WORDS) for headword in grammar.lexicon]
        self._beginnings = {" ".join(words[: end + 1]) for words in headwords for end in range(len(words))}
        self._words = {word for words in headwords for word in words}
        daughters = {name for rule in grammar.rules.values() for name in regular.mentioned(rule)}
        self._for_any = [entry for entry in grammar.lexicon.get(ANY_TOKEN, ()) if entry.category in daughters]
        self._listed_as = lru_cache(maxsize=1 << 12)(self._list)

    def segmented(self, tokens: list[Token]) -> list[Token]:
        """The tokens as the lexicon wants them."""
        return respect_headwords(tokens, lambda form: not self._words.isdisjoint(_spellings(form.lower())))

    def lattice(self, tokens: Sequence[Token], scores: TreeScores | None = None) -> Lattice:
        """With a tagger's `scores`, readings may get costs and unlikely ones be left out."""
        forms = normal_forms(tokens)
        spellings = {start: [(form, start + 1)] for start, form in enumerate(forms)}
        found: list[Terminal] = []
        for start, analysed in enumerate(self.analysed(forms, tokens, scores)):
            own = [*self.listed(spellings, start), *analysed]
            if not any(word.end == start + 1 for word in own):
                own += [Terminal(start, start + 1, lexeme) for lexeme in self.guessed(forms, start)]
            found += own
        return self.completed(found, range(len(forms) + 1), forms)

    def analysed(
        self, forms: Sequence[str], tokens: Sequence[Token], scores: TreeScores | None
    ) -> list[list[Terminal]]:
        """For each token, what a morphology finds."""
        return [[] for _ in forms]

    def completed(self, terminals: list[Terminal], boundaries: Sequence[int], forms: Sequence[str]) -> Lattice:
        """The lattice of some terminals and of those that any token has."""
        covered = {position for word in terminals for position in range(word.start, word.end)}
        unknown = [token for token, position in enumerate(boundaries[:-1]) if position not in covered]
        for token, form in enumerate(forms if self._for_any else ()):
            terminals += [
                Terminal(boundaries[token], boundaries[token + 1], own) for own in self.lexemes(self._for_any, form)
            ]
        return Lattice(terminals, boundaries, unknown)

    def lexeme(self, entry: Subentry, bindings: Mapping[str, Any], more: Schemata = ()) -> Lexeme:
        """The lexeme of an entry, to which a morphology may add `more`."""
        schemata = more + specialised(entry.schemata, bindings)
        mask = self.check.mask(schemata, bindings=bindings)
        return Lexeme(entry.category, schemata, bindings, mask, self.grammar.ranking.cost(schemata), entry.place)

    def lexemes(self, entries: Sequence[Subentry], stem: str) -> list[Lexeme]:
        return [self.lexeme(entry, {"%stem": stem}) for entry in entries]

    def entries(self, headword: str) -> list[Subentry]:
        """The subentries of a headword, with those of an unknown one if it has no entry or an open one."""
        lexicon, own = self.grammar.lexicon, self.grammar.lexicon.get(headword, [])
        if headword in lexicon and headword not in self.grammar.headwords.open:
            return own
        by_case = lexicon.get(_UNKNOWN_BY_CAPITAL[headword[0].isupper()]) if headword[0].isalpha() else None
        return [*own, *(by_case or lexicon.get(UNKNOWN, []))]

    def guessed(self, forms: Sequence[str], token: int) -> list[Lexeme]:
        """The lexemes of a token that has no entry. A final stop gets none, and so is skipped."""
        form = forms[token]
        is_stop = token == len(forms) - 1 and is_final_stop(form)
        return [] if is_stop or form in self.grammar.lexicon else self.lexemes(self.entries(form), form)

    def _list(self, headword: str) -> list[Lexeme]:
        """Without a morphology, a stem or a tag may be written as a token."""
        entries = [entry for entry in self.entries(headword) if not (entry.stem and self.grammar.language)]
        return self.lexemes(entries, headword)

    def listed(self, spellings: Spellings, start: int, end: int | None = None, before: str = "") -> Iterator[Terminal]:
        """A word is looked up as it is written, and in lower case if that fails or it begins the sentence."""
        lexicon = self.grammar.lexicon
        for form, following in spellings.get(start if end is None else end, ()):
            for written in _spellings(before + form):
                if written.lower() in self._beginnings:
                    cases = [written] if start and written in lexicon else dict.fromkeys([written, written.lower()])
                    for headword in filter(lexicon.__contains__, cases):
                        yield from (Terminal(start, following, lexeme) for lexeme in self._listed_as(headword))
                    yield from self.listed(spellings, start, following, f"{written} ")


def normal_forms(tokens: Sequence[Token]) -> list[str]:
    return [unicodedata.normalize("NFC", token.form) for token in tokens]


def _spellings(form: str) -> tuple[str, ...]:
    """A form as it is, and without its typography."""
    clean = form if form.isalnum() else clean_characters(form)
    return (form,) if clean == form else (form, clean)
