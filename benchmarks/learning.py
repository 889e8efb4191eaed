"""The learner on two generated samples and on short sentences of the French bank. Times are CPU times.

Usage: python benchmarks/learning.py rigid | ambiguous [SEEDS [typed]] | french CORPORA [dev|test]
"""

import random
import sys
import time
from itertools import combinations, count, islice
from pathlib import Path

from lambent.calculi import LAMBEK
from lambent.corpora.sources import pieces
from lambent.extraction.settings import Settings
from lambent.grammars import load_logic, read_grammar
from lambent.learning import learn
from lambent.learning.fitting import Fitter
from lambent.learning.lexicons import canonical
from lambent.learning.samples import read_example, show_example, show_recipe
from lambent.logic.errors import LambentError
from lambent.logic.notation import read_type
from lambent.logic.reduction import normalise
from lambent.logic.terms import App, Lam, Rule, Var, Word, apply, map_parts
from lambent.logic.types import Atom
from lambent.logic.unification import unify
from lambent.parsing.banks import extract_piece

TYPES = {
    "name": "?np",
    "noun": "?n",
    "determiner": "?np/?n",
    "adjective": "?n/?n",
    "preposition": r"(?n\?n)/?np",
    "intransitive": r"?np\s",
    "transitive": r"(?np\s)/?np",
    "ditransitive": r"((?np\s)/?np)/?np",
    "saying": r"(?np\s)/s",
    "adverb": r"(?np\s)\(?np\s)",
    "subject relative": r"(?n\?n)/(?np\s)",
    "object relative": r"(?n\?n)/(s/<1>[1]?np)",
}
RIGID = {
    "name": "Ada Bob Cleo Dirk Eve Femke Gus Hanna",
    "noun": "cat dog book girl boy house river song teacher apple",
    "determiner": "the a every some",
    "adjective": "old red tall quiet small",
    "preposition": "near with behind",
    "intransitive": "sleeps sings runs laughs waits",
    "transitive": "sees likes finds follows paints",
    "ditransitive": "gives shows sends",
    "saying": "says thinks hopes",
    "adverb": "slowly today often",
    "subject relative": "who",
}
AMBIGUOUS = {
    "name": "Ada Bob Cleo Dirk her",
    "noun": "cat dog book girl saw duck light fish",
    "determiner": "the a every her that",
    "adjective": "old red light",
    "preposition": "near with like",
    "intransitive": "sleeps sings eats reads duck fish",
    "transitive": "likes saw eats reads knows like gives",
    "ditransitive": "gives reads shows",
    "saying": "says knows saw",
    "adverb": "slowly today",
    "subject relative": "who that",
    "object relative": "that which",
}

WRITTEN_TYPES = {"name": "^np", "noun": "^n"}


class Generator:
    """Random sentences with their terms. Words are drawn from left to right, so a word's number is its position."""

    def __init__(self, classes, seed):
        self.classes, self.rng, self.variables = classes, random.Random(seed), count(1)

    def lines(self, typed=False):
        seen = set()
        while True:
            self.words, self.typed_words = [], []
            line = show_example(term := normalise(self.sentence(0)), self.words)
            if len(self.words) <= 15 and line not in seen:
                seen.add(line)
                yield f"{show_recipe(term, self.typed_words)} : {' '.join(self.words)}" if typed else line

    def word(self, kind):
        self.words.append(self.rng.choice(self.classes[kind].split()))
        self.typed_words.append(f"{self.words[-1]}@{self.words.count(self.words[-1])}{WRITTEN_TYPES.get(kind, '')}")
        return Word(len(self.words) - 1)

    def sentence(self, depth, gap=None):
        subject = self.noun_phrase(depth)
        return App(self.verb_phrase(depth, gap), subject)

    def verb_phrase(self, depth, gap=None):
        kinds = ["transitive"] * 3 + ["ditransitive"] + ["saying"] * (depth < 2) + ["intransitive"] * 3 * (not gap)
        verb = self.word(kind := self.rng.choice(kinds))
        if kind == "saying":
            verb = App(verb, self.sentence(depth + 1, gap))
        elif kind != "intransitive":
            first = [self.noun_phrase(depth)] if kind == "ditransitive" else []
            verb = apply(verb, *first, gap or self.noun_phrase(depth))
        return App(self.word("adverb"), verb) if self.rng.random() < 0.15 else verb

    def noun_phrase(self, depth):
        return self.word("name") if self.rng.random() < 0.45 else App(self.word("determiner"), self.noun(depth))

    def noun(self, depth):
        chance = self.rng.random() * (1 + depth)
        if chance < 0.15:
            return App(self.word("adjective"), self.noun(depth))
        noun = self.word("noun")
        if chance < 0.25:
            return apply(self.word("preposition"), self.noun_phrase(depth + 1), noun)
        if chance < 0.35:
            return apply(self.word("subject relative"), self.verb_phrase(depth + 1), noun)
        if chance < 0.65 and "object relative" in self.classes:
            pronoun, gap = self.word("object relative"), next(self.variables)
            return apply(pronoun, Lam(gap, Atom("np"), self.sentence(depth + 1, Var(gap))), noun)
        return noun


def source_lexicon(classes, named=False):
    entries = {}
    for kind, words in classes.items():
        for word in words.split():
            entries.setdefault(word, []).append(read_type(TYPES[kind].replace("?", "" if named else "?"), "lambek"))
    return entries


def is_source(lexicon, classes, named=False):
    source = source_lexicon(classes, named)
    return source.keys() == lexicon.entries.keys() and lexicon.entries == canonical(
        {w: source[w] for w in lexicon.entries}
    )


def first_lexicon(lines, logic):
    start = time.process_time()
    lexicon = next(learn(lines, logic).lexicons())
    print(f"{len(lines)} sentences, {len(lexicon.entries)} words: {lexicon.size} entries", end=", ")
    print(f"{'smallest' if lexicon.ranked else 'best found'}, {time.process_time() - start:.1f} s")
    return lexicon


def parses_with_term(parser, line):
    """Whether the saved grammar, run as a parser, gives the sentence a reading with the line's term."""
    example = read_example(line)
    readings = parser(" ".join(example.words), example.pattern.goal).readings
    return line in {show_example(reading.term, list(example.words), reading.goal) for reading in readings}


def rigid():
    lines = list(islice(Generator(RIGID, 0).lines(), 2000))
    print(f"{sum(len(read_example(line).words) for line in lines) / len(lines):.1f} words a sentence")
    lexicon = first_lexicon(lines, "NL")
    print("the source grammar up to renaming:", is_source(lexicon, RIGID))


def ambiguous(seeds="0", typed=""):
    for seed in map(int, seeds.split(",")):
        lines = list(islice(Generator(AMBIGUOUS, seed).lines(), 400))
        lexicon = first_lexicon(list(islice(Generator(AMBIGUOUS, seed).lines(typed), 200)), "extraction")
        parser = read_grammar(lexicon.grammar())
        relatives, right = (
            sum("\\" in line for line in lines[:200]),
            sum(parses_with_term(parser, x) for x in lines[200:]),
        )
        print(f"  {relatives} with object relatives; {right} of 200 new ones parse with their term", end="; ")
        print("the source grammar:", is_source(lexicon, AMBIGUOUS, named=bool(typed)))


def french_lines(*sources):
    """The lines of the sentences of up to ten words whose term has a proof in L, and how many others there are."""
    lines, others, fitter = {}, set(), Fitter(LAMBEK.with_logic(load_logic("L")))
    for record in (extract_piece(piece, Settings()) for piece in pieces(sources)):
        if record.status != "proved":
            continue
        reading = record.readings[0]
        typed = [position for position, type_ in enumerate(reading.types) if type_]
        words = tuple(record.words[position].replace(" ", "_") for position in typed)
        if len(words) <= 10 and words not in lines:
            try:
                line = show_example(normalise(plain(reading.term, typed)), list(words), reading.goal)
                fitter.fits(read_example(line).pattern)
                lines[words] = line
            except LambentError:
                others.add(words)
    return lines, len(others - lines.keys())


def plain(term, typed):
    """The term without rules, and with its words numbered as if there were no idle punctuation."""
    if isinstance(term, Rule):
        return plain(term.body, typed)
    return Word(typed.index(term.index)) if isinstance(term, Word) else map_parts(lambda x: plain(x, typed), term)


def french(corpora, split="dev"):
    folder = Path(corpora) / "fr"
    (seen, unfit), (new, _) = (
        french_lines(folder / f"tlgbank/{name}.txt", folder / f"sequoia/{name}.mrg") for name in ("train", split)
    )
    print(f"{len(seen)} short sentences have a proof in L, and {unfit} have none or need a product")
    sample = dict(islice(seen.items(), 500))
    lexicon = first_lexicon(list(sample.values()), "L")
    pairs = (pair for types in lexicon.entries.values() for pair in combinations(types, 2))
    print("types that still unify:", sum(unify(*pair) is not None for pair in pairs))
    print("largest type:", max(type_.size for types in lexicon.entries.values() for type_ in types))
    parser = read_grammar(lexicon.grammar())
    for name, lines in {"the rest of train": seen, split: new}.items():
        unseen = {words: line for words, line in lines.items() if words not in sample}
        known = [line for words, line in unseen.items() if set(words) <= lexicon.entries.keys()]
        right = sum(parses_with_term(parser, line) for line in known)
        print(f"{name}: {len(unseen)} new sentences, {len(known)} with only known words, {right} parse with their term")


if __name__ == "__main__":
    {"rigid": rigid, "ambiguous": ambiguous, "french": french}[sys.argv[1]](*sys.argv[2:])
