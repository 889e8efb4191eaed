"""The entries of Polish words: Morfeusz analyses a token, a tagger weighs the analyses, and verbs get their frames."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from math import log

import numpy as np

from lambent.languages.pl.lfg import valence
from lambent.languages.pl.lfg.morfeusz import PROPER, Morph, Morphology, is_bound, name, read_tag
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


class PolishLookup(Lookup):
    def __init__(self, grammar: LfgGrammar, check: QuickCheck) -> None:
        super().__init__(grammar, check)
        self.morphology, self.valence = Morphology(), valence.bundled_valence()
        self._analyses = lru_cache(maxsize=1 << 14)(self._analyse)

    def segmented(self, tokens: list[Token]) -> list[Token]:
        return self.morphology.segmented(tokens)

    def analysed(
        self, forms: Sequence[str], tokens: Sequence[Token], scores: TreeScores | None
    ) -> list[list[Terminal]]:
        reflexive, classes = valence.REFLEXIVE in map(str.lower, forms), _classes(scores, len(forms))
        return [self._analysed(forms, start, tokens[start].lemma, own, reflexive) for start, own in enumerate(classes)]

    def _analysed(
        self, forms: Sequence[str], start: int, lemma: str | None, classes: Mapping[str, float] | None, reflexive: bool
    ) -> list[Terminal]:
        form, following = forms[start], "".join(forms[start + 1 : start + 2])
        is_name = classes[PROPER] > 0.5 if classes else start and forms[start - 1][0].isalnum()
        bound = following if is_bound(following) else ""
        analyses = self._analyses(form, bound, bool(is_name) and form[0].isupper(), reflexive)
        likely = lemma or form.lower()
        costs = [_cost(morph, likely, classes) for morph, _ in analyses]
        least = min(costs, default=0.0)
        # A treebank makes the full stop of an abbreviation a token.
        ends = (start + 1, start + 2) if following == "." and start + 2 < len(forms) else (start + 1,)
        return [
            Terminal(start, end, lexeme, cost - least)
            for (_, lexemes), cost in zip(analyses, costs, strict=True)
            if cost - least <= MAX_COST or not classes
            for lexeme in lexemes
            for end in ends
        ]

    def _analyse(self, form: str, following: str, is_name: bool, reflexive: bool) -> list[tuple[Morph, list[Lexeme]]]:
        morphs = self.morphology.analyses(form, following)
        if is_name and not any(PROPER in morph.values for morph in morphs):
            morphs = [*morphs, name(form, 2.0)]
        return [(morph, list(self._lexemes(morph, reflexive))) for morph in morphs]

    def _entries(self, morph: Morph) -> list[Subentry]:
        lexicon = self.grammar.lexicon
        values = (f"+{morph.kind}+{next(iter(values))}" for values in morph.values.values() if len(values) == 1)
        headwords = f"{morph.lemma}+{morph.kind}", *values, f"+{morph.kind}"
        return next((lexicon[headword] for headword in headwords if headword in lexicon), [])

    def _lexemes(self, morph: Morph, reflexive: bool) -> Iterator[Lexeme]:
        """An entry that asks for `%reflexive` gets a PRED from each frame of the verb."""
        bindings = {"%stem": morph.lemma} | {f"%{name}": valence.binding(own) for name, own in morph.values.items()}
        for entry in self._entries(morph):
            if morph.kind in valence.VOICES and "%reflexive" in local_names(entry.schemata):
                for frame in valence.frames(self.valence, morph.lemma, morph.kind, reflexive):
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
