"""The baseline supertagger: a word has the types that it had in training, in proportion to their counts.

A word that was never seen is tagged like the words of its shape that were seen once.

>>> shape("Gutenberg"), shape("1999"), shape("..."), shape("maire")
('capital', 'number', 'mark', 'lower')
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import Annotated, Self

from msgspec import Meta, Struct

from lambent.logic.types import Type
from lambent.record import Record, is_word
from lambent.tagging.tagger import DEFAULT_BETA, best_types, within_beta

PartOfSpeech = tuple[str | None, str | None]  # the UPOS tag and the treebank's own
Observation = tuple[str, str | None, str | None, Type | None]  # a form, its part of speech and its type


def shape(word: str) -> str:
    if not is_word(word):
        return "mark"
    if any(map(str.isdigit, word)):
        return "number"
    return "capital" if word[0].isupper() else "lower"


def observations(records: Iterable[Record]) -> Counter[Observation]:
    pairs = (pair for record in records for pair in zip(record.tokens, best_types(record), strict=True))
    return Counter((token.form, token.pos, token.tag, type_) for token, type_ in pairs)


def type_totals(seen: Counter[Observation]) -> Counter[Type]:
    totals: Counter[Type] = Counter()
    for (*_, type_), count in seen.items():
        if type_:
            totals[type_] += count
    return totals


class WordTypes(Struct, array_like=True):
    """The most frequent part of speech of a word, and the share of each of its types."""

    part_of_speech: PartOfSpeech
    supertags: Annotated[list[tuple[Type | None, Annotated[float, Meta(gt=0)]]], Meta(min_length=1)]

    @classmethod
    def of(cls, seen: Sequence[tuple[Observation, int]]) -> Self:
        parts: dict[PartOfSpeech, int] = {}
        types: dict[Type | None, int] = {}
        for (_, pos, tag, type_), count in seen:
            parts[pos, tag] = parts.get((pos, tag), 0) + count
            types[type_] = types.get(type_, 0) + count
        total, ranked = sum(types.values()), sorted(types.items(), key=itemgetter(1), reverse=True)
        return cls(max(parts, key=parts.__getitem__), [(type_, count / total) for type_, count in ranked])


class FrequencyTagger(Struct, tag="frequency", tag_field="kind"):
    words: dict[str, WordTypes]
    shapes: dict[str, WordTypes]
    otherwise: WordTypes

    @classmethod
    def count(cls, records: Iterable[Record]) -> Self:
        """The tagger for a bank in which every record has types."""
        return cls.of(observations(records))

    @classmethod
    def of(cls, seen: Counter[Observation]) -> Self:
        words: defaultdict[str, list[tuple[Observation, int]]] = defaultdict(list)
        for observation, count in seen.items():
            words[observation[0]].append((observation, count))
        shapes: defaultdict[str, list[tuple[Observation, int]]] = defaultdict(list)
        for word, own in words.items():
            if sum(count for _, count in own) == 1 or shape(word) == "mark":
                shapes[shape(word)] += own
        return cls(
            {word: WordTypes.of(own) for word, own in words.items()},
            {name: WordTypes.of(own) for name, own in shapes.items()},
            WordTypes.of([(observation, count) for observation, count in seen.items() if observation[-1]]),
        )

    def tag(self, records: Sequence[Record], beta: float = DEFAULT_BETA) -> None:
        for record in records:
            for token in record.tokens:
                entry = self.words.get(token.form) or self.words.get(token.form.lower())
                entry = entry or self.shapes.get(shape(token.form), self.otherwise)
                token.pos, token.tag = entry.part_of_speech
                token.supertags = within_beta(entry.supertags, beta)
