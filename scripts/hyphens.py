"""Write a language's `hyphens.txt`, which `lambent.text.hyphens` describes, from its raw text.

python scripts/hyphens.py en CORPORA/en/text/*.gz CORPORA/en/ud-ewt/train.conllu.gz
"""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from lambent.bundle import LANGUAGES
from lambent.files import read_lines
from lambent.text.cleaning import clean_characters
from lambent.text.language import language

LEAST_WORDS = 2  # with a hyphen, that make a rule of their part
ODDS = 0.5  # words with a hyphen after a part, for each without
VOWELS = "aeiouy"
WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")


def sentences(path: str) -> Iterator[str]:
    for line in read_lines(path):
        if ".conllu" not in path or line.startswith("# text ="):
            yield clean_characters(line)


def parts_of(word: str) -> Iterator[str]:
    """The halves of each way to break a word."""
    return (half for cut in range(2, len(word) - 1) for half in (f"{word[:cut]}-", f"-{word[cut:]}"))


def learn(code: str, paths: list[str]) -> set[str]:
    solid: Counter[str] = Counter()
    joined: Counter[tuple[str, str]] = Counter()
    for word in (word for path in paths for sentence in sentences(path) for word in WORD.findall(sentence)):
        solid.update(word.lower().split("-"))
        pairs = pairwise(word.split("-"))
        joined.update((one.lower(), two) for one, two in pairs if min(len(one), len(two)) > 1 and two.islower())
    real = Counter(part for one, two in joined for part in (f"{one}-", f"-{two}"))
    broken = Counter(part for word in solid for part in parts_of(word) if part in real)
    parts = {part for part, count in real.items() if count >= max(LEAST_WORDS, ODDS * broken[part])}
    # A syllable that starts with a vowel follows a vowel.
    endings = (
        word if word[0] not in VOWELS else f"[{VOWELS}]{word}" for word in language(code).conjunctions if word[1:]
    )
    like_conjunction = re.compile(f".(?:{'|'.join(endings)})$")
    usual = {(one, two) for (one, two), count in joined.items() if count > solid[one + two]}
    hyphenated = {one + two for one, two in usual}
    return (
        parts
        | {f"{one}-{two}" for one, two in usual if parts.isdisjoint((f"{one}-", f"-{two}"))}
        | {word for word in solid.keys() - hyphenated if parts.intersection(parts_of(word))}
        | set(filter(like_conjunction.search, solid))
    )


if __name__ == "__main__":
    code, *paths = sys.argv[1:]
    (LANGUAGES / code / "hyphens.txt").write_text("\n".join(sorted(learn(code, paths))) + "\n", "utf-8")
