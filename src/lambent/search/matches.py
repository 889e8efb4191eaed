"""What a query finds in a bank: sentences, and in them the words that made them match."""

from collections.abc import Iterator, Sequence
from functools import reduce

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from lambent.logic.errors import NotationError
from lambent.logic.notation import show_type
from lambent.logic.types import Type
from lambent.record import Record
from lambent.search.index import Index
from lambent.search.indexing import types_of
from lambent.search.query import OF_SENTENCES, And, Condition, Field, Fits, Not, Or, Query, SameWord, read_query

Mask = NDArray[np.bool_]


class Hit(Struct, frozen=True):
    """A line of a concordance. `word` is None where the sentence matched as a whole."""

    number: int
    record: Record
    word: int | None

    @property
    def context(self) -> tuple[str, str, str]:
        """The words before the hit, the hit, and the words after it."""
        words = self.record.words
        if self.word is None:
            return "", "", " ".join(words) or self.record.text
        return " ".join(words[: self.word]), words[self.word], " ".join(words[self.word + 1 :])

    @property
    def type(self) -> Type | None:
        """The type of the word, or the goal of the sentence."""
        if self.word is not None:
            return types_of(self.record)[self.word]
        return self.record.readings[0].goal if self.record.readings else None

    @property
    def shown_type(self) -> str:
        return show_type(self.type, self.record.calculus, unicode=True) if self.type else ""


class Matches(Struct, frozen=True):
    """Which of the bank's sentences match, and which of its words."""

    index: Index
    sentences: Mask
    words: Mask

    @property
    def counts(self) -> tuple[int, int]:
        """The number of matching sentences, and of matching words."""
        return int(np.count_nonzero(self.sentences)), int(np.count_nonzero(self.words))

    def records(self) -> Iterator[Record]:
        return (self.index.record(int(number)) for number in np.flatnonzero(self.sentences))

    def hits(self, skip: int = 0) -> Iterator[Hit]:
        """The lines of the concordance, in the order of the bank."""
        for number in map(int, np.flatnonzero(self.sentences)):
            start = self.index.starts[number]
            marked = np.flatnonzero(self.words[start : start + self.index.lengths[number]]).tolist()
            words: Sequence[int | None] = marked or (None,)
            if skip < len(words):
                record = self.index.record(number)
                yield from (Hit(number, record, word) for word in words[skip:])
            skip = max(0, skip - len(words))

    def frequencies(self, field: Field) -> list[tuple[str, int]]:
        """The values of a field among the matches, most frequent first.

        Where a query names no word, a field of words is counted over all the words of the matching sentences.
        """
        if field in OF_SENTENCES:
            wanted = self.sentences
        else:
            wanted = self.words if self.words.any() else _words_of(self.sentences, self.index)
        with self.index.reading():
            values, sizes, places = self.index.postings(field)
            counts = np.add.reduceat(wanted[places], np.cumsum(sizes) - sizes, dtype=np.int32) if values else sizes
        ranked = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        return list(zip(map(values.__getitem__, ranked.tolist()), counts[ranked].tolist(), strict=True))


def search(index: Index, query: str | Query) -> Matches:
    if isinstance(query, str):
        query = read_query(query, index.calculus)
    with index.reading():
        if cause := _misfit(query, index):
            raise NotationError(cause)
        return Matches(index, *_find(query, index))


def _misfit(query: Query, index: Index) -> str | None:
    """Why a query is in another notation than the bank's. One alternative that fits is enough."""
    match query:
        case And(parts) | Or(parts):
            causes = [_misfit(part, index) for part in parts]
            return None if isinstance(query, Or) and None in causes else next(filter(None, causes), None)
        case Not(body) | SameWord(body):
            return _misfit(body, index)
    return index.misfit(query.pattern) if isinstance(query, Fits) else None


def _find(query: Query, index: Index) -> tuple[Mask, Mask]:
    """The sentences that satisfy a query, and the words in them that it asks for."""
    nothing = np.zeros(index.words, bool)
    match query:
        case And(parts) | Or(parts):
            join = np.logical_and if isinstance(query, And) else np.logical_or
            sentences, words = np.full(len(index), isinstance(query, And)), nothing
            for part in parts:
                more, others = _find(part, index)
                sentences, words = join(sentences, more), words | others
            return sentences, words & _words_of(sentences, index)
        case Not(body):
            return ~_find(body, index)[0], nothing
        case SameWord():
            pass
        case _ if query.field in OF_SENTENCES:
            return _mask(query, index), nothing
    words = _words(query, index)
    # The extra word at the end lets an empty last sentence have a start.
    any_word = np.logical_or.reduceat(np.append(words, False), index.starts) if len(index) else words
    return any_word & (index.lengths > 0), words


def _words(query: Query, index: Index) -> Mask:
    """The words of which a query holds."""
    match query:
        case And(parts):
            return reduce(np.logical_and, (_words(part, index) for part in parts))
        case Or(parts):
            return reduce(np.logical_or, (_words(part, index) for part in parts))
        case Not(body):
            return ~_words(body, index)
        case SameWord(body):
            return _words(body, index)
    return _words_of(_mask(query, index), index) if query.field in OF_SENTENCES else _mask(query, index)


def _mask(condition: Condition, index: Index) -> Mask:
    mask = np.zeros(len(index) if condition.field in OF_SENTENCES else index.words, bool)
    mask[index.places(condition)] = True
    return mask


def _words_of(sentences: Mask, index: Index) -> Mask:
    return np.repeat(sentences, index.lengths)
