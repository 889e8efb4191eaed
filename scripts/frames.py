"""A frame is what a real clause says, without its word order: a verb with its subject, object and other phrases.

The scripts that rewrite clauses draw frames, and realise them as relatives, questions or coordinations. So the words of
an example go together, and its analysis is known. WordNet and the frames themselves tell beings from things.
"""

import random
import re
import zipfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import Generic, TypeVar

T = TypeVar("T")
BEING, THING = "being", "thing"
_FILES_OF_BEINGS = ("05", "18")  # WordNet's noun.animal and noun.person
_FLATTENING = 0.55  # a word is drawn by this power of its frequency, so that rare ones get their turn
_TRIES = 200


class UnfitError(Exception):
    """The words that were drawn do not fit the construction, or a form of one was never seen."""


@dataclass(eq=False)
class Word:
    """`role` is the label of its arc or its supertag, and `further` holds its other heads with their labels."""

    form: str
    lemma: str
    tag: str
    role: str = ""
    category: str = ""
    head: "Word | None" = None
    further: list[tuple["Word", str]] = field(default_factory=list)


@dataclass(eq=False)
class Part:
    """A phrase, with its head word and the person and number that a verb agrees with, such as `3s`."""

    words: list[Word]
    top: Word
    agreement: str = "3s"

    def copy(self) -> "Part":
        new = {word: replace(word, further=[]) for word in self.words}
        for word in new.values():
            word.head = new.get(word.head)
        return Part([*new.values()], new[self.top], self.agreement)


@dataclass
class Frame:
    """No `subject` stands for any person. `others` are complements, and `adverbs` may be left out."""

    verb: str
    subject: Part | None
    object: Part | None
    others: list[Part]
    adverbs: list[Part]


class Pool(Generic[T]):
    """Things to draw from, first by their key and then evenly."""

    def __init__(self, items: Iterable[T], key: Callable[[T], str]) -> None:
        groups = defaultdict(list)
        for item in items:
            groups[key(item)].append(item)
        self.groups, self.keys = dict(groups), list(groups)
        self.weights = list(accumulate(len(group) ** _FLATTENING for group in groups.values()))

    def draw(self, fits: Callable[[T], object] = bool, key: str | None = None) -> T:
        for _ in range(_TRIES if key is None or key in self.groups else 0):
            item = random.choice(self.groups[key or random.choices(self.keys, cum_weights=self.weights)[0]])
            if fits(item):
                return item
        raise UnfitError


class Stock:
    """The frames of a language, its noun phrases and its first names."""

    def __init__(self, frames: Sequence[Frame], nouns: Iterable[Part], names: Iterable[Part], wordnet: Path, code: str):
        self.kinds = _kinds(frames, _shares_of_beings(wordnet, code))
        self.names = Pool(names, _noun)
        self.beings = Pool((noun for noun in nouns if self.kind(noun) == BEING), _noun)
        self.transitive = Pool((frame for frame in frames if frame.object), _verb)
        self.intransitive = Pool((frame for frame in frames if not frame.object), _verb)
        self.by_subject = Pool((frame for frame in frames if frame.subject), lambda frame: _noun(frame.subject))
        self._by_object = Pool((frame for frame in frames if frame.object), lambda frame: _noun(frame.object))
        self.lets_things_act = cache(self._lets_things_act)

    def kind(self, noun: Part | None) -> str | None:
        is_person = noun is None or noun.top.tag.startswith(("PROPN", "PRON"))
        return BEING if is_person else self.kinds.get(noun.top.lemma)

    def is_one_way(self, frame: Frame) -> bool:
        """Whether sense alone tells the subject from the object, as it does for a baker and a loaf."""
        return self.kind(frame.subject) == BEING and self.kind(frame.object) == THING

    def verb_for(self, noun: Part) -> str:
        """A verb that was seen with this noun as its object."""
        return self._by_object.draw(key=_noun(noun)).verb

    def is_often_transitive(self, verb: str) -> bool:
        return len(self.transitive.groups.get(verb, ())) > 0.3 * len(self.intransitive.groups.get(verb, ()))

    def _lets_things_act(self, verb: str) -> bool:
        """Whether its subject is now and then no being, as that of `reach` is and that of `bake` is not."""
        frames = self.transitive.groups.get(verb, ())
        things = sum(self.kind(frame.subject) == THING for frame in frames)
        beings = sum(self.kind(frame.object) == BEING for frame in frames)
        return things > 0.08 * len(frames) or beings > 0.4 * len(frames)


def _noun(part: Part) -> str:
    return part.top.lemma


def _verb(frame: Frame) -> str:
    return frame.verb


def _shares_of_beings(wordnet: Path, code: str) -> dict[str, float]:
    """For each noun of a language of the Open Multilingual Wordnet, the share of its senses that are beings."""
    synsets = zipfile.Path(wordnet / "wordnet.zip", "wordnet/data.noun").read_text("utf-8").splitlines()
    beings = {line[:8] for line in synsets if line[9:11] in _FILES_OF_BEINGS}
    table = zipfile.Path(wordnet / "omw-1.4.zip", f"omw-1.4/{code}/wn-data-{code}.tab").read_text("utf-8")
    senses = defaultdict(list)
    for synset, lemma in re.findall(r"^(\d{8})-n\t\S*lemma\t(.*)$", table, re.MULTILINE):
        senses[lemma].append(synset in beings)
    return {lemma: sum(found) / len(found) for lemma, found in senses.items()}


def _kinds(frames: Iterable[Frame], shares: dict[str, float]) -> dict[str, str]:
    """Many things are also a word for a person, so WordNet is not believed of a noun that hardly ever acts."""
    acts, undergoes = Counter(), Counter()
    for frame in frames:
        if frame.object:
            undergoes[_noun(frame.object)] += 1
            acts[frame.subject and _noun(frame.subject)] += 1
    kinds = {}
    for noun in {*shares, *undergoes}:
        share, is_passive = shares.get(noun), undergoes[noun] > 2 + 8 * acts[noun]
        if share is not None and share >= (0.5 if acts[noun] else 1) and not (is_passive and share < 1):
            kinds[noun] = BEING
        elif is_passive or (not share and acts[noun] <= undergoes[noun]):
            kinds[noun] = THING
    return kinds


def chance(probability: float) -> bool:
    return random.random() < probability


def require(condition: object) -> None:
    if not condition:
        raise UnfitError


def letters(words: Iterable[str]) -> str:
    """What two tokenisations of a sentence have in common."""
    return re.sub(r"[\W_]", "", "".join(words)).lower()


def examples(kinds: dict[Callable[[], list[Word]], int], count: int) -> Iterator[tuple[str, list[Word]]]:
    """Different sentences, each with the name of its kind; a kind gets its share of the `count`."""
    seen = set()
    for kind, share in kinds.items():
        wanted = count * share // sum(kinds.values())
        for _ in range(_TRIES * wanted):
            try:
                words = kind()
            except UnfitError:
                continue
            if (text := letters(word.form for word in words)) not in seen:
                seen.add(text)
                words[0].form = words[0].form[0].upper() + words[0].form[1:]
                yield kind.__name__, words
                if not (wanted := wanted - 1):
                    break
