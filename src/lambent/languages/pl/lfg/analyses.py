"""The entries of Polish words: Morfeusz analyses a token, a tagger weighs the analyses, and verbs get their frames."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from math import log
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from lambent.languages.pl.lfg import valence
from lambent.languages.pl.lfg.morfeusz import FEATURES, PROPER, Morph, Morphology, is_bound, name, read_tag
from lambent.lfg.gluing.tree_scores import Floats, TreeScores
from lambent.lfg.notation.compiling import LfgGrammar
from lambent.lfg.notation.headwords import Subentry
from lambent.lfg.solving.quick_check import QuickCheck
from lambent.lfg.solving.solver import local_names
from lambent.lfg.words.lookup import Lexeme, Lookup, Terminal
from lambent.record import Token

MAX_COST = 3.0  # by which a reading may be less likely than the best one of its word
_FLOOR = 1e-3
_WEIGHT = 0.6  # of the tagger's opinion: it has seen few words
_CASE_WEIGHT = 0.5  # case is for the grammar to decide
_TIE = 0.1  # against a name, and against a lemma that is neither the tagger's nor the word itself
_EVERY_CASE = frozenset(FEATURES["case"])
_DASHES = ("-", "–", "—")
_NEGATION, _AUXILIARIES, _MOOD_MARKERS = "nie", ("aglt", "bedzie"), ("by", "niech")

# The treebank's names for the classes of Morfeusz, where they differ.
_CLASSES = {
    "part": ("qub", "part", "adv", "brev"),
    "adv": ("adv", "qub", "part"),
    "dig": ("num", "adj", "dig"),
    "romandig": ("adj", "romandig"),
    "frag": ("burk", "frag"),
    "ger": ("ger", "subst"),
    "subst": ("subst", "ger", "brev"),
    "ppas": ("ppas", "adj"),
    "pact": ("pact", "adj"),
    "adj": ("adj", "ppas", "pact", "brev"),
    "comp": ("comp", "conj"),
}


class _Company(NamedTuple):
    """What a sentence has that a verb in it may go with."""

    reflexive: bool
    negation: bool
    clitics: bool


class _Analysis(Struct, gc=False):
    """The `lexemes` of a `morph` are made when first needed, and those of a verb once for each company."""

    morph: Morph
    lexemes: dict[_Company | None, list[Lexeme]]


class PolishLookup(Lookup):
    def __init__(self, grammar: LfgGrammar, check: QuickCheck) -> None:
        super().__init__(grammar, check)
        self.morphology, self.valence = Morphology(), valence.bundled_valence()
        self._range = _Analysis(Morph("–", "range", {}), {})
        self._analyses = lru_cache(maxsize=1 << 15)(self._analyse)

    def segmented(self, tokens: list[Token]) -> list[Token]:
        return self.morphology.segmented(tokens)

    def analysed(
        self, forms: Sequence[str], tokens: Sequence[Token], scores: TreeScores | None
    ) -> list[list[Terminal]]:
        classes = _classes(scores, len(forms))
        likely = [self._likely(forms, start, tokens[start].lemma, own) for start, own in enumerate(classes)]
        morphs = [analysis.morph for own in likely for analysis, _ in own]
        company = _Company(
            valence.REFLEXIVE in map(str.lower, forms),
            any(morph.lemma == _NEGATION or "neg" in morph.values.get("negation", ()) for morph in morphs),
            any(morph.kind in _AUXILIARIES or morph.lemma in _MOOD_MARKERS for morph in morphs),
        )
        return [list(self._terminals(forms, start, own, company)) for start, own in enumerate(likely)]

    def _likely(
        self, forms: Sequence[str], start: int, lemma: str | None, classes: Mapping[str, float] | None
    ) -> list[tuple[_Analysis, float]]:
        """The analyses of a token that the tagger leaves, with their costs."""
        form, following = forms[start], "".join(forms[start + 1 : start + 2])
        if form in _DASHES and following[:1].isdigit() and start and forms[start - 1][-1].isdigit():
            return [(self._range, 0.0)]
        is_name = classes[PROPER] > 0.5 if classes else start and forms[start - 1][0].isalnum()
        analyses = self._analyses(form, following if is_bound(following) else "", bool(is_name) and form[0].isupper())
        if len(analyses) == 1:
            return [(analyses[0], 0.0)]
        costs = [_cost(analysis.morph, lemma or form.lower(), classes) for analysis in analyses]
        least = min(costs, default=0.0)
        pairs = zip(analyses, costs, strict=True)
        return [(analysis, cost - least) for analysis, cost in pairs if cost - least <= MAX_COST or not classes]

    def _terminals(
        self, forms: Sequence[str], start: int, likely: list[tuple[_Analysis, float]], company: _Company
    ) -> Iterator[Terminal]:
        # A treebank makes the full stop of an abbreviation a token.
        ends = (start + 1, start + 2) if start + 2 < len(forms) and forms[start + 1] == "." else (start + 1,)
        for analysis, cost in likely:
            key = company if analysis.morph.kind in valence.VOICES else None
            if (lexemes := analysis.lexemes.get(key)) is None:
                lexemes = analysis.lexemes[key] = list(self._lexemes(analysis.morph, company))
            for lexeme in lexemes:
                for end in ends:
                    yield Terminal(start, end, lexeme, cost)

    def _analyse(self, form: str, following: str, is_name: bool) -> list[_Analysis]:
        morphs = self.morphology.analyses(form, following)
        if is_name and not any(PROPER in morph.values and morph.values["case"] == _EVERY_CASE for morph in morphs):
            morphs = [*morphs, name(form, 2.0)]  # a foreign name may be spelt as a Polish one, and yet not inflect
        return [_Analysis(morph, {}) for morph in morphs]

    def _entries(self, morph: Morph) -> list[Subentry]:
        lexicon = self.grammar.lexicon
        values = (f"+{morph.kind}+{next(iter(values))}" for values in morph.values.values() if len(values) == 1)
        headwords = f"{morph.lemma}+{morph.kind}", *values, f"+{morph.kind}"
        return next((lexicon[headword] for headword in headwords if headword in lexicon), [])

    def _lexemes(self, morph: Morph, company: _Company) -> Iterator[Lexeme]:
        """An entry that asks for `%reflexive` gets a PRED from each frame of the verb."""
        bindings = {"%stem": morph.lemma} | {f"%{name}": valence.binding(own) for name, own in morph.values.items()}
        for entry in self._entries(morph):
            if morph.kind in valence.VOICES and "%reflexive" in local_names(entry.schemata):
                bindings |= {"%negatable": "-+"[company.negation], "%clitics": "-+"[company.clitics]}
                for frame in valence.frames(self.valence, morph.lemma, morph.kind, company.reflexive):
                    yield self.lexeme(entry, {**bindings, **frame.bindings}, frame.schemata)
            else:
                yield self.lexeme(entry, bindings)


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


def _classes(scores: TreeScores | None, length: int) -> Sequence[Mapping[str, float] | None]:
    """For each word, the probabilities of the first part of its tag, of its case, and of being `proper`."""
    if scores is None or scores.tags is None:
        return [None] * length
    classes, members = _members(scores.tag_names)
    return [dict(zip(classes, own, strict=True)) for own in (scores.tags @ members).tolist()]


@lru_cache(maxsize=8)
def _members(tag_names: tuple[str, ...]) -> tuple[list[str], Floats]:
    """The classes of words, and [tags, classes]: which tag is of which."""
    tags = [_classes_of(*tag.partition("\t")[::2]) for tag in tag_names]
    classes = sorted({own for tag in tags for own in tag})
    return classes, np.array([[tag.get(own, 0) for own in classes] for tag in tags], np.float32)


def _classes_of(pos: str, tag: str) -> dict[str, float]:
    kind, values = read_tag(tag)
    return {kind: 1.0, PROPER: float(pos == "PROPN")} | dict.fromkeys(values.get("case", ()), 1.0)
