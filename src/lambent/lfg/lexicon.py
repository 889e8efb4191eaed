"""Lexical look-up: the categories and schemata of the words of a sentence, by form or through the morphology.

>>> from lambent.lfg.grammar import read_grammar
>>> grammar = read_grammar("A B CONFIG (1.0) ROOTCAT N. ---- A B LEXICON (1.0) New` York N *. -unknown X XLE. ----")
>>> tokens = [Token("New", 0, 3), Token("York", 4, 8)]
>>> words = Lexicon(grammar, QuickCheck([], [], frozenset())).words(tokens)
>>> [(word.start, word.end, word.lexeme.category) for word in words]
[(0, 2, 'N'), (0, 1, 'X'), (1, 2, 'X')]
"""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from math import log
from typing import Any

from msgspec import Struct

from lambent.lfg import morphology, valence
from lambent.lfg.grammar import Entry, Grammar
from lambent.lfg.morphology import PROPER, Morph, Morphology
from lambent.lfg.quick_check import QuickCheck
from lambent.lfg.schemata import Schemata
from lambent.lfg.solver import local_names
from lambent.record import Token

MAX_WORDS = 200  # in a sentence
UNKNOWN = "-unknown"
MAX_COST = 3.0  # by which a reading may be less likely than the best one of its word
_FLOOR = 1e-3
_WEIGHT = 0.6  # of the tagger's opinion: it has seen few words
_CASE_WEIGHT = 0.5  # case is for the grammar to decide
_TIE = 0.1  # against a name, and against a lemma that is neither the tagger's nor the word itself

# The treebank's names for the classes of Morfeusz, where they differ.
_CLASSES = {
    "part": ("qub", "part", "adv"),
    "adv": ("adv", "qub", "part"),
    "dig": ("num", "adj", "dig"),
    "romandig": ("adj", "romandig"),
    "frag": ("burk", "frag"),
    "ger": ("ger", "subst"),
    "subst": ("subst", "ger", "brev"),
    "ppas": ("ppas", "adj"),
    "pact": ("pact", "adj"),
    "adj": ("adj", "ppas", "pact"),
    "comp": ("comp", "conj"),
}


class Lexeme(Struct, gc=False):
    """A lexicon entry as one word form has it. `bindings` are the values of local names in its `schemata`.

    `mask` is that of the quick check, and `cost` that of the marks which it is sure to have.
    """

    category: str
    schemata: Schemata
    bindings: Mapping[str, Any]
    mask: int
    cost: float


class Word(Struct, gc=False):
    """A reading of the tokens from `start` up to `end`, and what it costs by the tagger and the dictionary."""

    start: int
    end: int
    lexeme: Lexeme
    cost: float = 0.0


class Lexicon:
    def __init__(self, grammar: Grammar, check: QuickCheck) -> None:
        self.grammar, self.check = grammar, check
        self.morphology = Morphology() if grammar.has_morphology else None
        self.valence = valence.bundled_valence() if grammar.has_morphology else {}
        headwords = [headword.lower().split(" ", MAX_WORDS) for headword in grammar.lexicon]
        self._beginnings = {" ".join(words[: end + 1]) for words in headwords for end in range(len(words))}
        self._analyses = lru_cache(maxsize=1 << 14)(self._analyse)
        self._listed_as = lru_cache(maxsize=1 << 12)(self._list)

    def words(self, tokens: Sequence[Token], classes: Sequence[Mapping[str, float]] = ()) -> list[Word]:
        """With `classes`, a tagger's probabilities, readings get costs and unlikely ones are left out."""
        forms = [unicodedata.normalize("NFC", token.form) for token in tokens]
        reflexive = valence.REFLEXIVE in map(str.lower, forms)
        found: list[Word] = []
        for start, form in enumerate(forms):
            own = list(self._listed(forms, start))
            if self.morphology:
                own += self._analysed(forms, start, tokens[start].lemma, classes[start] if classes else None, reflexive)
            if not any(word.end == start + 1 for word in own):
                unknown = self.grammar.lexicon.get(UNKNOWN, ())
                own += [Word(start, start + 1, self._lexeme(*entry[:2], {"%stem": form})) for entry in unknown]
            found += own
        return found

    def _lexeme(self, category: str, schemata: Schemata, bindings: Mapping[str, Any]) -> Lexeme:
        mask = self.check.mask(schemata, bindings=bindings)
        return Lexeme(category, schemata, bindings, mask, self.grammar.ranking.cost(schemata))

    def _list(self, headword: str) -> list[Lexeme]:
        entries = self.grammar.lexicon[headword]
        return [self._lexeme(*entry[:2], {"%stem": headword}) for entry in entries if not entry.stem]

    def _listed(self, forms: Sequence[str], start: int) -> Iterator[Word]:
        """A word is looked up as it is written, and in lower case if that fails or it begins the sentence."""
        lexicon = self.grammar.lexicon
        for end in range(start + 1, len(forms) + 1):
            written = " ".join(forms[start:end])
            if written.lower() not in self._beginnings:
                break
            spellings = [written] if start and written in lexicon else dict.fromkeys([written, written.lower()])
            for headword in filter(lexicon.__contains__, spellings):
                yield from (Word(start, end, lexeme) for lexeme in self._listed_as(headword))

    def _analysed(
        self, forms: Sequence[str], start: int, lemma: str | None, classes: Mapping[str, float] | None, reflexive: bool
    ) -> list[Word]:
        form, following = forms[start], "".join(forms[start + 1 : start + 2])
        is_name = classes[PROPER] > 0.5 if classes else start and forms[start - 1][0].isalnum()
        bound = following if morphology.is_bound(following) else ""
        analyses = self._analyses(form, bound, bool(is_name) and form[0].isupper(), reflexive)
        likely = lemma or form.lower()
        costs = [_cost(morph, likely, classes) for morph, _ in analyses]
        least = min(costs, default=0.0)
        # A treebank makes the full stop of an abbreviation a token.
        ends = (start + 1, start + 2) if following == "." and start + 2 < len(forms) else (start + 1,)
        return [
            Word(start, end, lexeme, cost - least)
            for (_, lexemes), cost in zip(analyses, costs, strict=True)
            if cost - least <= MAX_COST or not classes
            for lexeme in lexemes
            for end in ends
        ]

    def _analyse(self, form: str, following: str, is_name: bool, reflexive: bool) -> list[tuple[Morph, list[Lexeme]]]:
        assert self.morphology
        morphs = self.morphology.analyses(form, following)
        if is_name and not any(PROPER in morph.values for morph in morphs):
            morphs = [*morphs, morphology.name(form, 2.0)]
        return [(morph, list(self._lexemes(morph, reflexive))) for morph in morphs]

    def _entries(self, morph: Morph) -> list[Entry]:
        lexicon = self.grammar.lexicon
        values = (f"+{morph.kind}+{next(iter(values))}" for values in morph.values.values() if len(values) == 1)
        headwords = f"{morph.lemma}+{morph.kind}", *values, f"+{morph.kind}"
        return next((lexicon[headword] for headword in headwords if headword in lexicon), [])

    def _lexemes(self, morph: Morph, reflexive: bool) -> Iterator[Lexeme]:
        """An entry that asks for `%reflexive` gets a PRED from each frame of the verb."""
        bindings = {"%stem": morph.lemma} | {f"%{name}": valence.binding(own) for name, own in morph.values.items()}
        for category, schemata, _ in self._entries(morph):
            if morph.kind in valence.VOICES and "%reflexive" in local_names(schemata):
                for frame in valence.frames(self.valence, morph.lemma, morph.kind, reflexive):
                    yield self._lexeme(category, frame.schemata + schemata, {**bindings, **frame.bindings})
            else:
                yield self._lexeme(category, schemata, bindings)


def _cost(morph: Morph, likely_lemma: str, classes: Mapping[str, float] | None) -> float:
    doubt = morph.rarity + _TIE * ((morph.lemma != likely_lemma) + (PROPER in morph.values))
    if not classes:
        return doubt
    own, *others = [classes.get(name, 0.0) for name in _CLASSES.get(morph.kind, (morph.kind,))]
    probability = own + sum(others) / 2
    if morph.kind == "subst" and PROPER in classes:
        probability *= 0.1 + (classes[PROPER] if PROPER in morph.values else 1 - classes[PROPER])
    case = sum([classes.get(name, 0.0) for name in sorted(morph.values["case"])]) if "case" in morph.values else 1.0
    return doubt - _WEIGHT * log(max(probability, _FLOOR)) + _CASE_WEIGHT * (1 - case)
