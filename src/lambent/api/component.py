"""The spaCy component `lambent`. It needs the extra `spacy`, and spaCy finds it without an import.

    nlp = spacy.blank("en")
    nlp.add_pipe("lambent", config={"meanings": "en"})

It adds `Doc._.records`, `Span._.record`, `Span._.meaning` and `Token._.supertag`. The records are kept in the
document's `user_data` as JSON, under the offsets of their sentences. So they survive `to_bytes` and `n_process`, and
spaCy moves them along in `Span.as_doc` and `Doc.from_docs`.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from operator import itemgetter
from typing import Any
from weakref import WeakKeyDictionary
from zlib import crc32

from spacy.language import Language
from spacy.pipeline import Sentencizer
from spacy.tokens import Doc, Span, Token

from lambent.api.parser import Parser, load
from lambent.bank import decode_record, encode_record
from lambent.logic.notation import show_type
from lambent.parsing.engine import Options
from lambent.record import Record

_Stored = tuple[int, int, str]  # a sentence's start and end, and the JSON of its record
_EXTENSION, _NAME = "._.", "lambent:"  # how the keys in `user_data` start
_sorted: WeakKeyDictionary[Doc, tuple[int, list[_Stored]]] = WeakKeyDictionary()  # with the size of `user_data`


class Component:
    """Parses each of spaCy's sentences with lambent's own tokeniser, on which the models were trained."""

    def __init__(self, parser: Parser, options: Options) -> None:
        self.parser, self.options, self.sentencizer = parser, options, Sentencizer()

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 128) -> Iterator[Doc]:
        waiting = iter(docs)
        while batch := list(islice(waiting, batch_size)):
            split = [doc if doc.has_annotation("SENT_START") else self.sentencizer(doc) for doc in batch]
            spans = [(number, span) for doc in split for number, span in enumerate(doc.sents, 1)]
            records = self.parser.records([(number, span.text) for number, span in spans], self.options)
            for doc in split:
                _forget(doc)
            for (_, span), record in zip(spans, records, strict=True):
                _data(span.doc)[_key(span.text, span.start_char, span.end_char)] = encode_record(record).decode()
            yield from split


@Language.factory(
    "lambent",
    default_config={"lang": None, "model": None, "grammar": None, "accurate": False, "nbest": None, "meanings": None},
    assigns=["doc._.records", "span._.record", "span._.meaning", "token._.supertag"],
)
def make_component(
    nlp: Language,
    name: str,
    lang: str | None,
    model: str | None,
    grammar: str | None,
    accurate: bool,
    nbest: int | None,
    meanings: str | None,
) -> Component:
    """Without `lang`, `model` or `grammar`, the bundled model for the pipeline's language parses."""
    parser = load(lang or (None if model or grammar else nlp.lang), model=model, grammar=grammar, accurate=accurate)
    return Component(parser, parser.options(nbest=nbest, meanings=meanings))


_decoded = lru_cache(maxsize=256)(decode_record)


def _data(doc: Doc) -> dict[Any, Any]:
    """spaCy declares its keys as strings, though its own are tuples."""
    return doc.user_data


def _key(text: str, start: int, end: int) -> tuple[str, str, int, int]:
    """spaCy copies the keys of all sentences into a part of a document. The checksum tells those that belong there."""
    return _EXTENSION, f"{_NAME}{crc32(text.encode(errors='replace')):x}", start, end


def _own_keys(doc: Doc) -> list[tuple[str, str, int, int]]:
    keys = (key for key in _data(doc) if isinstance(key, tuple) and len(key) == 4)
    return [key for key in keys if key[0] == _EXTENSION and key[1].startswith(_NAME)]


def _forget(doc: Doc) -> None:
    _sorted.pop(doc, None)
    for key in _own_keys(doc):
        del _data(doc)[key]


def _stored(doc: Doc) -> list[_Stored]:
    """The sentences that lie whole in the document, in order."""
    size, stored = _sorted.get(doc, (-1, []))
    if size != len(doc.user_data):
        text = doc.text
        keys = (key for key in _own_keys(doc) if key[2] >= 0 and key == _key(text[key[2] : key[3]], *key[2:]))
        stored = sorted((*key[2:], _data(doc)[key]) for key in keys)
        _sorted[doc] = len(doc.user_data), stored
    return stored


def _records(doc: Doc) -> list[Record]:
    return [decode_record(json) for _, _, json in _stored(doc)]


def _sentence_at(doc: Doc, character: int) -> tuple[int, Record] | None:
    """The start and the record of the sentence that holds a character."""
    stored = _stored(doc)
    place = bisect_right(stored, character, key=itemgetter(0)) - 1
    return (stored[place][0], _decoded(stored[place][2])) if place >= 0 and character < stored[place][1] else None


def _record(span: Span) -> Record | None:
    """That of the sentence in which the span starts."""
    return found[1] if (found := _sentence_at(span.doc, span.start_char)) else None


def _meaning(span: Span) -> str | None:
    return record.readings[0].meaning if (record := _record(span)) and record.readings else None


def _supertag(token: Token) -> str | None:
    """The type, in the best reading, of lambent's token at the place where spaCy's starts."""
    if (found := _sentence_at(token.doc, token.idx)) and found[1].readings:
        start, record = found
        for own, type_ in zip(record.tokens, record.readings[0].types, strict=True):
            if type_ and own.start <= token.idx - start < own.end:
                return show_type(type_, record.calculus)
    return None


# spaCy pickles these for `n_process`, so each is a function with a name.
Doc.set_extension("records", getter=_records, force=True)
Span.set_extension("record", getter=_record, force=True)
Span.set_extension("meaning", getter=_meaning, force=True)
Token.set_extension("supertag", getter=_supertag, force=True)
