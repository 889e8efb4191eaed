"""WordNet 3.0 and its counterparts in other languages, read where NLTK keeps its data.

A sense is named by its offset and its part of speech (`n`, `v`, `a` or `r`), in every language alike. Files are read
when they are first needed, and searched rather than parsed.

>>> _line(b"cat n 1\\ndog n 7\\ndogma n 2\\n", b"dog "), _line(b"cat n 1\\n", b"cow ")
('dog n 7', '')
"""

import os
import re
import sys
import zipfile
from collections import defaultdict
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from lambent.bundle import language_table
from lambent.logic.errors import LambentError

HYPERNYM, INSTANCE, ANTONYM, SIMILAR, DERIVED, ENTAILS = "@", "@i", "!", "&", "+", "*"
_PRINCETON, _MULTILINGUAL = "wordnet", "omw-1.4"
_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}


class Pointer(NamedTuple):
    """A relation to another sense. One between two words has their places in the synsets, from 1; others have 0."""

    kind: str
    sense: str
    source: int
    target: int


class Synset(NamedTuple):
    """`field` is the number of the lexicographer's file, such as 5 for animals. The words are English."""

    field: int
    words: tuple[str, ...]
    links: tuple[Pointer, ...]
    gloss: str

    def linked(self, *kinds: str) -> list[str]:
        return [link.sense for link in self.links if link.kind in kinds]


def data_folders() -> list[Path]:
    """Where NLTK looks for its data, in its order."""
    named = [Path(folder).expanduser() for folder in os.environ.get("NLTK_DATA", "").split(os.pathsep) if folder]
    homes = [Path.home(), Path(sys.prefix), *(Path(sys.prefix, name) for name in ("share", "lib"))]
    homes += [Path(folder) for folder in ("/usr/share", "/usr/local/share", "/usr/lib", "/usr/local/lib")]
    return named + [home / "nltk_data" for home in homes]


def _package(name: str) -> Path | None:
    places = (folder / "corpora" / file for folder in data_folders() for file in (name, f"{name}.zip"))
    return next(filter(os.path.exists, places), None)


@cache
def _read(package: Path, name: str) -> bytes:
    try:
        if package.is_dir():
            return (package / name).read_bytes()
        with zipfile.ZipFile(package) as archive:
            return archive.read(f"{package.stem}/{name}")
    except Exception as error:  # zipfile and zlib share no narrower class
        raise LambentError(f"{name} is missing or damaged; run `lambent fetch wordnet`", str(package)) from error


def _line(text: bytes, start: bytes) -> str:
    """The first line of a sorted text that has this start, by bisection."""
    low, high = 0, len(text)
    while low < high:
        first = text.rfind(b"\n", 0, (low + high) // 2) + 1
        if text[first : first + len(start)] < start:
            low = text.find(b"\n", first) + 1 or high
        else:
            high = first
    return text[low : text.find(b"\n", low)].decode() if text.startswith(start, low) else ""


class WordNet:
    """The words of one language. Lemmas are in lower case, with `_` for a space."""

    def __init__(self, princeton: Path, translation: tuple[Path, str] | None = None) -> None:
        self._princeton, self._translation = princeton, translation
        self.is_translated = translation is not None
        self.synset, self.english_senses = cache(self._synset), cache(self._english_senses)

    def _file(self, kind: str, part: str) -> bytes:
        return _read(self._princeton, f"{kind}.{_FILES[part]}")

    def _synset(self, sense: str) -> Synset:
        data, offset = self._file("data", sense[-1]), int(sense[:8])
        head, _, gloss = data[offset : data.find(b"\n", offset)].decode().partition("|")
        fields = head.split()
        end = 4 + 2 * int(fields[3], 16)
        rows = (fields[start : start + 4] for start in range(end + 1, end + 1 + 4 * int(fields[end]), 4))
        links = (Pointer(kind, f"{to}-{part}", int(at[:2], 16), int(at[2:], 16)) for kind, to, part, at in rows)
        words = (word.partition("(")[0].lower() for word in fields[4:end:2])
        return Synset(int(fields[1]), tuple(words), tuple(links), gloss.strip())

    def _entry(self, lemma: str, part: str) -> list[str]:
        return _line(self._file("index", part), lemma.encode() + b" ").split() if lemma else []

    def _english_senses(self, lemma: str, part: str) -> tuple[str, ...]:
        """The senses of an English word, the most frequent first: sense number n is item n - 1."""
        fields = self._entry(lemma, part)
        return tuple(f"{offset}-{part}" for offset in fields[-int(fields[2]) :]) if fields else ()

    @cached_property
    def _translated(self) -> dict[tuple[str, str], list[str]]:
        senses = defaultdict(list)
        text = _read(*self._translation).decode().lower().replace(" ", "_") if self._translation else ""
        for offset, part, lemma in re.findall(r"^(\d{8})-(\w)\t(?:\w+:)?lemma\t(.+)$", text, re.MULTILINE):
            senses[lemma, part.replace("s", "a")].append(f"{offset}-{part.replace('s', 'a')}")
        return dict(senses)

    def senses(self, lemma: str, part: str) -> tuple[str, ...]:
        """The senses of a word of this language. Only the English ones are in order of frequency."""
        if self._translation:
            return tuple(self._translated.get((lemma, part), ()))
        return self.english_senses(lemma, part)

    def lemmas(self, part: str) -> list[str]:
        if self._translation:
            return [lemma for lemma, its_part in self._translated if its_part == part]
        return re.findall(r"^\S+", self._file("index", part).decode(), re.MULTILINE)

    def irregular(self, part: str) -> dict[str, str]:
        """English forms whose lemma no rule gives."""
        rows = map(str.split, _read(self._princeton, f"{_FILES[part]}.exc").decode().splitlines())
        return {row[0]: row[1] for row in rows}

    def number(self, word: str, sense: str) -> int:
        """Which sense of an English word this is, from 1; 0 if it is none."""
        senses = self.english_senses(word, sense[-1])
        return senses.index(sense) + 1 if sense in senses else 0

    def name(self, sense: str, word: str | None = None) -> str:
        """A sense as `dog.n.01`, by one of its English words or else its first."""
        word = word or self.synset(sense).words[0]
        return f"{word}.{sense[-1]}.{self.number(word, sense):02}"

    def count(self, word: str, sense: str) -> int:
        """How often the English word has this sense in the texts that WordNet's makers tagged."""
        return self._counts.get((word, sense[-1], self.number(word, sense)), 0)

    @cached_property
    def _counts(self) -> dict[tuple[str, str, int], int]:
        rows = re.findall(r"^(\S+?)%(\d)\S* (\d+) (\d+)$", _read(self._princeton, "cntlist.rev").decode(), re.MULTILINE)
        return {(word, " nvara"[int(part)], int(number)): int(count) for word, part, number, count in rows}


_opened = cache(WordNet)


def find_wordnet(language: str) -> WordNet | None:
    """A language's wordnet, if it has one and the files are there."""
    name = language_table(language, "knowledge.toml").get("wordnet")
    princeton, multilingual = _package(_PRINCETON), _package(_MULTILINGUAL)
    if princeton and name == _PRINCETON:
        return _opened(princeton)
    if princeton and multilingual and name:
        return _opened(princeton, (multilingual, f"{name}/wn-data-{name}.tab"))
    return None


def open_wordnet(language: str) -> WordNet:
    """A language's wordnet, or an error that says how to get it."""
    if wordnet := find_wordnet(language):
        return wordnet
    raise LambentError(f"this needs a wordnet for `{language}`: run `lambent fetch wordnet`, or set NLTK_DATA")
