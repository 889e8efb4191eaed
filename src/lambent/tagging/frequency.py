"""The baseline supertagger: a word has the types that it had in training, in proportion to their counts.

A word that was never seen is tagged like the words of its shape that were seen once.

>>> shape("Gutenberg"), shape("1999"), shape("..."), shape("maire")
('capital', 'number', 'mark', 'lower')
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Annotated, Self

from msgspec import Meta, Struct

from lambent.logic.types import Type
from lambent.record import Record
from lambent.tagging.tagger import DEFAULT_BETA, Supertags, best_types, within_beta

PartOfSpeech = tuple[str | None, str | None]  # the UPOS tag and the treebank's own
_Observation = tuple[PartOfSpeech, Type | None]


def shape(word: str) -> str:
    if not any(map(str.isalnum, word)):
        return "mark"
    if any(map(str.isdigit, word)):
        return "number"
    return "capital" if word[0].isupper() else "lower"


class Entry(Struct, array_like=True):
    """The most frequent part of speech of a word, and the share of each of its types."""

    part_of_speech: PartOfSpeech
    supertags: Annotated[Supertags, Meta(min_length=1)]

    @classmethod
    def count(cls, seen: Sequence[_Observation]) -> Self:
        [(part_of_speech, _)] = Counter(part for part, _ in seen).most_common(1)
        types = Counter(type_ for _, type_ in seen)
        return cls(part_of_speech, [(type_, count / len(seen)) for type_, count in types.most_common()])


class FrequencyTagger(Struct, tag="frequency", tag_field="kind"):
    words: dict[str, Entry]
    shapes: dict[str, Entry]
    otherwise: Entry

    @classmethod
    def count(cls, records: Sequence[Record]) -> Self:
        """The tagger for a bank in which every record has types."""
        words: defaultdict[str, list[_Observation]] = defaultdict(list)
        for record in records:
            for token, type_ in zip(record.tokens, best_types(record), strict=True):
                words[token.form].append(((token.pos, token.tag), type_))
        shapes: defaultdict[str, list[_Observation]] = defaultdict(list)
        for word, seen in words.items():
            if len(seen) == 1 or shape(word) == "mark":
                shapes[shape(word)] += seen
        typed = [observation for seen in words.values() for observation in seen if observation[1]]
        return cls(
            {word: Entry.count(seen) for word, seen in words.items()},
            {name: Entry.count(seen) for name, seen in shapes.items()},
            Entry.count(typed),
        )

    def tag(self, records: Sequence[Record], beta: float = DEFAULT_BETA) -> None:
        for record in records:
            for token in record.tokens:
                entry = self.words.get(token.form) or self.words.get(token.form.lower())
                entry = entry or self.shapes.get(shape(token.form), self.otherwise)
                token.pos, token.tag = entry.part_of_speech
                token.supertags = within_beta(entry.supertags, beta)
