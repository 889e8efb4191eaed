"""Lexical look-up: the categories and schemata of the words of a sentence, by form or through the morphology.

>>> from lambent.lfg.notation.compiling import read_grammar
>>> grammar = read_grammar("A B CONFIG (1.0) ROOTCAT N. ---- A B LEXICON (1.0) New` York N *. -unknown X XLE. ----")
>>> tokens = [Token("New", 0, 3), Token("York", 4, 8)]
>>> words = Lookup(grammar, QuickCheck([], [], frozenset())).words(tokens)
>>> [(word.start, word.end, word.lexeme.category) for word in words]
[(0, 2, 'N'), (0, 1, 'X'), (1, 2, 'X')]
"""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from msgspec import Struct

from lambent.bundle import language_module, language_table
from lambent.lfg.gluing.tree_scores import TreeScores
from lambent.lfg.notation.compiling import MORPHOLOGY, LfgGrammar
from lambent.lfg.notation.schemata import Schemata
from lambent.lfg.solving.quick_check import QuickCheck
from lambent.record import Token

MAX_WORDS = 200  # in a sentence
UNKNOWN = "-unknown"


class Lexeme(Struct, gc=False):
    """A lexicon entry as one word form has it. `bindings` are the values of local names in its `schemata`.

    `mask` is that of the quick check, and `cost` that of the marks which it is sure to have.
    """

    category: str
    schemata: Schemata
    bindings: Mapping[str, Any]
    mask: int
    cost: float


class Terminal(Struct, gc=False):
    """A reading of the tokens from `start` up to `end`, and what it costs by the tagger and the dictionary."""

    start: int
    end: int
    lexeme: Lexeme
    cost: float = 0.0


class Lookup:
    """A language with a morphology of its own has a subclass."""

    def __init__(self, grammar: LfgGrammar, check: QuickCheck) -> None:
        self.grammar, self.check = grammar, check
        headwords = [headword.lower().split(" ", MAX_WORDS) for headword in grammar.lexicon]
        self._beginnings = {" ".join(words[: end + 1]) for words in headwords for end in range(len(words))}
        self._listed_as = lru_cache(maxsize=1 << 12)(self._list)

    def segmented(self, tokens: list[Token]) -> list[Token]:
        """The tokens as the lexicon wants them."""
        return tokens

    def words(self, tokens: Sequence[Token], scores: TreeScores | None = None) -> list[Terminal]:
        """With a tagger's `scores`, readings may get costs and unlikely ones be left out."""
        forms = [unicodedata.normalize("NFC", token.form) for token in tokens]
        found: list[Terminal] = []
        for start, (form, analysed) in enumerate(zip(forms, self.analysed(forms, tokens, scores), strict=True)):
            own = [*self._listed(forms, start), *analysed]
            if not any(word.end == start + 1 for word in own):
                unknown = self.grammar.lexicon.get(UNKNOWN, ())
                own += [Terminal(start, start + 1, self.lexeme(*entry[:2], {"%stem": form})) for entry in unknown]
            found += own
        return found

    def analysed(
        self, forms: Sequence[str], tokens: Sequence[Token], scores: TreeScores | None
    ) -> list[list[Terminal]]:
        """For each token, what the morphology finds."""
        return [[] for _ in forms]

    def lexeme(self, category: str, schemata: Schemata, bindings: Mapping[str, Any]) -> Lexeme:
        mask = self.check.mask(schemata, bindings=bindings)
        return Lexeme(category, schemata, bindings, mask, self.grammar.ranking.cost(schemata))

    def _list(self, headword: str) -> list[Lexeme]:
        entries = self.grammar.lexicon[headword]
        return [self.lexeme(*entry[:2], {"%stem": headword}) for entry in entries if not entry.stem]

    def _listed(self, forms: Sequence[str], start: int) -> Iterator[Terminal]:
        """A word is looked up as it is written, and in lower case if that fails or it begins the sentence."""
        lexicon = self.grammar.lexicon
        for end in range(start + 1, len(forms) + 1):
            written = " ".join(forms[start:end])
            if written.lower() not in self._beginnings:
                break
            spellings = [written] if start and written in lexicon else dict.fromkeys([written, written.lower()])
            for headword in filter(lexicon.__contains__, spellings):
                yield from (Terminal(start, end, lexeme) for lexeme in self._listed_as(headword))


def lookup_for(grammar: LfgGrammar, check: QuickCheck) -> Lookup:
    """The look-up of the language whose morphology a grammar names, or else the ordinary one."""
    if not grammar.language:
        return Lookup(grammar, check)
    table = language_table(grammar.language, MORPHOLOGY)
    own: type[Lookup] = getattr(language_module(grammar.language, table["module"]), table["lookup"])
    return own(grammar, check)
