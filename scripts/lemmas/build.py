"""Build the dictionaries of lemmas: python scripts/lemmas/build.py CORPORA [LANGUAGE...]

The words are those of the wordnets and of the training treebanks. Where two have a form in common, a treebank decides,
or else the word whose forms are more frequent in raw text. Only endings that overrule shorter ones are stored.
"""

import gzip
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec
import paradigms

from lambent.bundle import LANGUAGES
from lambent.corpora.sources import pieces, read_piece
from lambent.logic.errors import LambentError
from lambent.network.lemmas import DICTIONARY, Lemmatiser
from lambent.wordnet import open_wordnet

Forms = Callable[[str], set[str]]
TREEBANKS = {
    "nl": ["alpino/train.zip", "ud-lassysmall/train-2017.conllu.gz"],
    "fr": ["sequoia/train.mrg", "ud-rhapsodie/all.conllu.gz", "ud-parisstories/all.conllu.gz"],
    "en": ["ud-ewt/train.conllu.gz", "ud-gum/all.conllu.gz"],
}
# For each pattern of tags: the universal part of speech, WordNet's, and the forms of a word.
CLASSES = {
    "nl": {
        r"VERB\tWW\((inf|pv,tgw,mv)": ("VERB", "v", lambda verb: {verb}),
        r"VERB\tWW": ("VERB", "v", paradigms.dutch_verb),
        r"NOUN\tN\(soort,mv,basis": ("NOUN", "n", paradigms.dutch_plural),
        r"ADJ\tADJ": ("ADJ", "a", paradigms.dutch_adjective),
    },
    "fr": {
        "VERB": ("VERB", "v", paradigms.french_verb),
        "NOUN": ("NOUN", "n", paradigms.french_plural),
        "ADJ": ("ADJ", "a", paradigms.french_adjective),
    },
    "en": {
        r"VERB\tVBP?$": ("VERB", "v", lambda verb: {verb}),
        "VERB": ("VERB", "v", paradigms.english_verb),
        r"NOUN\tNNS": ("NOUN", "n", paradigms.english_plural),
        r"ADJ\tJJ[RS]": ("ADJ", "a", paradigms.english_degrees),
    },
}


def treebank_words(corpora: Path, language: str) -> Counter:
    """(form, tag, lemma) with its count. A verb's lemma loses the particle that its form lacks."""
    words = Counter()
    for piece in pieces(corpora / language / name for name in TREEBANKS[language]):
        with suppress(LambentError):  # a few trees are cyclic
            for token in read_piece(piece).tokens:
                form, lemma = token.form.lower(), (token.lemma or "").lower().replace("_", "")
                words[form, f"{token.pos}\t{token.tag}".replace("AUX", "VERB"), lemma] += (
                    form.isalpha() and lemma.isalpha()
                )
    return +words


def text_counts(corpora: Path, language: str) -> Counter:
    texts = (gzip.decompress(path.read_bytes()).decode() for path in sorted(corpora.glob(f"{language}/text/*.gz")))
    return Counter(word for text in texts for word in re.findall(r"\w+", text.lower()))


def known_words(language: str, part: str, forms_of: Forms, seen: Counter, counts: Counter) -> set[str]:
    listed = {word for word in open_wordnet(language).lemmas(part) if word.isalpha() and len(word) > 1}
    words = {word for word in listed if part == "v" or counts[word]} | set(seen)
    if language == "fr" and part != "v":  # this wordnet lists plurals and feminines too
        return words - {form for word in words for form in forms_of(word) - {word} if seen[form] <= seen[word]}
    if language == "nl" and part == "v":
        participles = {word for word in counts if re.fullmatch("ge.*[dt]", word)}
        inflected = {form for word in words for form in paradigms.dutch_verb(word)}
        unlisted = {word for word in counts.keys() - inflected if re.fullmatch("(?!ge).*en(?<![dt]en)", word)}
        return words | {word for word in unlisted if paradigms.dutch_verb(word) & (participles - inflected)}
    return words


def class_rules(language: str, pattern: str, words: Counter, counts: Counter) -> dict:
    pos, part, forms_of = CLASSES[language][pattern]
    seen = Counter()
    for (_, tag, lemma), count in words.items():
        seen[lemma] += count * tag.startswith(pos)
    votes = defaultdict(Counter)
    for lemma in sorted(known_words(language, part, forms_of, +seen, counts)):
        forms = forms_of(lemma)
        weight = 10 * seen[lemma] + counts[lemma] + sum(counts[form] > 0 for form in forms) + 0.1
        for form in forms:
            if counts[form] or (part != "a" and (language != "nl" or not form.endswith(("e", "en")) or seen[lemma])):
                votes[form][lemma] = weight
            if language == "nl" and counts[lemma] and re.fullmatch("ge.*[dt]", form) and lemma[:2] != "ge":
                votes[f"weg{form}"][f"weg{lemma}"] = weight  # teaches the participle after any particle
    if language == "en" and forms_of("form") != {"form"}:
        for form, lemma in open_wordnet(language).irregular(part).items():
            votes[form][lemma] += 1e4 * (form.isalpha() and form != lemma)
    for (form, tag, lemma), count in words.items():
        adds_particle = any(lemma.endswith(other) for other in votes[form] if other != lemma)
        is_irregular = count > 1 and not adds_particle and (language, part) != ("fr", "n")
        if re.match(pattern, tag) and (form in forms_of(lemma) or is_irregular):
            votes[form][lemma] += 1e4 * count
    examples = [(form, "", max(lemmas, key=lemmas.get)) for form, lemmas in sorted(votes.items()) if +lemmas]
    return dict(sorted(Lemmatiser.learn(examples).rules[""].items(), key=lambda rule: rule[0][::-1]))


def build(corpora: Path, language: str) -> None:
    words, counts = treebank_words(corpora, language), text_counts(corpora, language)
    for (form, _, _), count in words.items():
        counts[form] += count
    kept = {f"^{word}": (False, "", 0, "") for word in paradigms.TABLES[language]["kept"].split()}
    tables = {"ADJ|ADV|DET|NUM|PRON": kept}
    tables |= {pattern: {"": (False, "", 0, "")} for pattern in paradigms.TABLES[language].get("uninflected", ())}
    tables |= {pattern: class_rules(language, pattern, words, counts) for pattern in CLASSES[language]}
    (LANGUAGES / language / DICTIONARY).write_bytes(gzip.compress(msgspec.json.encode(tables), mtime=0))
    print(language, {pattern: len(rules) for pattern, rules in tables.items()})


if __name__ == "__main__":
    for code in sys.argv[2:] or CLASSES:
        build(Path(sys.argv[1]), code)
