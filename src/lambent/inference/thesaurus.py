"""What a wordnet says of the words of a problem: which is a kind of which, and which are opposites."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from lambent.inference.knowledge import WordFact
from lambent.wordnet import ANTONYM, HYPERNYM, INSTANCE, SIMILAR, WordNet

SOURCE = "WordNet"
Word = tuple[str, str]  # a lemma and its part of speech
_PERTAINS = "\\"


class Thesaurus:
    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self._above, self._profile = lru_cache(1 << 16)(self._above_of), lru_cache(1 << 15)(self._profile_of)

    def facts(self, words: Iterable[Word]) -> Iterator[tuple[WordFact, str, str]]:
        """The facts that relate two of these words, each with the parts of speech of its sides."""
        profiles = [(word, profile) for word in words if (profile := self._profile(*word))[0]]
        for (left, part), (_, above, opposite) in profiles:
            for (right, other), (senses, _, _) in profiles:
                if left == right:
                    continue
                if not above.isdisjoint(senses):
                    yield WordFact(left, right, False, SOURCE), part, other
                elif left < right and not opposite.isdisjoint(senses):
                    yield WordFact(left, right, True, SOURCE), part, other

    def _senses(self, text: str, part: str) -> tuple[str, ...]:
        lemma = text.replace(" ", "_")
        parts = {"a": "ar", "p": ""}.get(part, part)
        return tuple(sense for one in parts for sense in self._wordnet.senses(lemma, one))

    def _above_of(self, sense: str) -> frozenset[str]:
        """A sense and all that it is a kind of."""
        higher = self._wordnet.synset(sense).linked(HYPERNYM, INSTANCE)
        return frozenset([sense]).union(*(self._above(one) for one in higher if (one, sense) != _CYCLE))

    def _profile_of(self, text: str, part: str) -> tuple[frozenset[str], frozenset[str], frozenset[str]]:
        """A word's senses, those that it implies, and those that it excludes."""
        senses = self._senses(text, part)
        synsets = [self._wordnet.synset(sense) for sense in senses]
        above = frozenset().union(*map(self._above, senses))
        heads = [head for synset in synsets if not synset.linked(ANTONYM) for head in synset.linked(SIMILAR)]
        opposite = frozenset(sense for synset in synsets for sense in synset.linked(ANTONYM))
        return frozenset(senses), above.union(heads), opposite


_CYCLE = ("02422663-v", "02423762-v")  # WordNet 3.0 makes each of `restrain` and `inhibit` a kind of the other
