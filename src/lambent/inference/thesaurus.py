"""What a wordnet says of the words of a problem: which is a kind of which, and which are opposites.

No sense is chosen from the context. A word may have any of its senses but the rare ones, which keeps a dog from being
a person.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import permutations
from typing import Any, NamedTuple

from lambent.inference.knowledge import WordFact
from lambent.wordnet import ANTONYM, HYPERNYM, INSTANCE, SIMILAR, Synset, WordNet

SOURCE = "WordNet"
RARE = {"n": 0.03, "v": 0.02}  # the share of its commonest sense's count under which a sense is left out
RARE_FOR_A_PERSON = 0.2
BROAD = 0.1  # the same, for a sense that keeps a translated word from standing for a broader one
GENERAL = 1000  # the count above which a sense is one of the most general
_PEOPLE = 18  # the field
_SHORTEST_HEAD = 3
_CYCLE = ("02422663-v", "02423762-v")  # WordNet 3.0 makes each of `restrain` and `inhibit` a kind of the other
_STYLISTIC = re.compile(r"(?:an? )?(?:polite|informal) (?:name|term) for")
Word = tuple[str, str]  # a lemma and its part of speech


class Reach(NamedTuple):
    """The senses that a word can name, those that it implies, those that it excludes, and its commonest."""

    named: frozenset[str]
    implied: frozenset[str]
    excluded: frozenset[str]
    usual: list[str]


class Thesaurus:
    """`table` says whether the language writes a compound as one word."""

    def __init__(self, wordnet: WordNet, table: Mapping[str, Any]) -> None:
        self._wordnet, self._table = wordnet, table
        self._above, self._reach = lru_cache(1 << 15)(self._above_of), lru_cache(1 << 15)(self._reach_of)

    def facts(self, words: Iterable[Word]) -> Iterator[tuple[WordFact, str]]:
        """The facts that relate two of these words, each with their part of speech."""
        reaches = [(word, reach) for word in words if (reach := self._reach(*word)).implied]
        for ((left, part), one), ((right, its_part), other) in permutations(reaches, 2):
            if part != its_part or left in right.split():  # to jump is not to jump off, whatever else `jump` can mean
                continue
            if one.excluded.isdisjoint(other.named):
                if not one.implied.isdisjoint(other.named):
                    yield WordFact(left, right, False, SOURCE), part
            elif left < right and one.excluded.issuperset(other.usual) and other.excluded.issuperset(one.usual):
                yield WordFact(left, right, True, SOURCE), part

    def are_near(self, word: str, other: str) -> bool | None:
        """Whether two words have senses within two steps, or the second defines the first. None if it has neither."""
        senses = [[sense for part in "nva" for sense in self._listed(one, part)] for one in (word, other)]
        ones, others = (
            {near for sense in own for near in (sense, *self._wordnet.synset(sense).linked(HYPERNYM, SIMILAR))}
            for own in senses
        )
        is_defined_by = any(
            other in re.findall(r"\w+", self._wordnet.synset(one).gloss.partition(";")[0]) for one in senses[0][:1]
        )
        return is_defined_by or not ones.isdisjoint(others) if ones or others else None

    def _listed(self, text: str, part: str) -> list[str]:
        spellings = dict.fromkeys([text.replace(" ", "_"), text.replace(" ", ""), text.replace(" ", "-")])
        parts = {"a": "ar", "p": ""}.get(part, part)
        return [sense for lemma in spellings for one in parts for sense in self._wordnet.senses(lemma, one)]

    def _count(self, text: str, sense: str) -> int:
        words = self._wordnet.synset(sense).words if self._wordnet.is_translated else [text.replace(" ", "_")]
        return 1 + sum(self._wordnet.count(word, sense) for word in words)

    def _above_of(self, sense: str) -> frozenset[str]:
        """A sense and all that it is a kind of."""
        higher = self._wordnet.synset(sense).linked(HYPERNYM, INSTANCE)
        return frozenset([sense]).union(*(self._above(one) for one in higher if (one, sense) != _CYCLE))

    def _head(self, text: str, part: str) -> Iterator[str]:
        """The senses of the last part of a compound noun that is written as one word."""
        for start in range(_SHORTEST_HEAD, len(text) - _SHORTEST_HEAD + 1):
            modifiers = text[:start], text[: start - 1], text[: start - 2]  # a linking -s- or -en- may follow
            is_split = part == "n" and " " not in text and self._listed(text[start:], part)
            if is_split and any(self._listed(one, "n") for one in modifiers if len(one) >= _SHORTEST_HEAD):
                yield from self._reach(text[start:], part).named
                return

    def _reach_of(self, text: str, part: str) -> Reach:
        counts = {sense: self._count(text, sense) for sense in self._listed(text, part)}
        senses = [sense for sense in counts if not self._is_figurative(sense, counts)]
        heads = list(self._head(text, part)) if self._table.get("solid_compounds") else []
        synsets = list(map(self._wordnet.synset, senses))
        similar = (head for synset in synsets if not synset.linked(ANTONYM) for head in synset.linked(SIMILAR))
        implied = frozenset(similar).union(*map(self._above, senses + heads))
        excluded = frozenset(sense for synset in synsets for sense in synset.linked(ANTONYM))
        named = [sense for sense in senses if not (self._wordnet.is_translated and self._is_broad(sense, counts))]
        return Reach(
            frozenset([*named, *_plainly(synsets)]),
            implied,
            excluded,
            sorted(named, key=lambda sense: -counts[sense])[:1],
        )

    def _is_figurative(self, sense: str, counts: Mapping[str, int]) -> bool:
        """Whether a sense is rare, and of another field than the commonest: a person, where that is an animal."""
        usual = max(counts, key=counts.__getitem__)
        field = self._wordnet.synset(sense).field
        is_counted = sense[-1] == "v" or not self._wordnet.is_translated  # the counts are of English words
        share = RARE_FOR_A_PERSON if field == _PEOPLE else RARE.get(sense[-1], 0) * is_counted
        return field != self._wordnet.synset(usual).field and counts[sense] < share * counts[usual]

    def _is_broad(self, sense: str, counts: Mapping[str, int]) -> bool:
        """A translation lists a word such as `man` under `person` too, where it is no true synonym."""
        narrower = (other for other in counts if other != sense and sense in self._above(other))
        return counts[sense] > GENERAL and any(counts[other] >= BROAD * counts[sense] for other in narrower)


def _plainly(synsets: Sequence[Synset]) -> list[str]:
    """The senses for which these are only a polite or informal name, as `lady` is for a woman."""
    return [sense for synset in synsets if _STYLISTIC.match(synset.gloss) for sense in synset.linked(HYPERNYM)]
