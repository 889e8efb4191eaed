"""The spaCy component `lambent`. It needs the extra `spacy`, and spaCy finds it without an import.

    nlp = spacy.blank("en")
    nlp.add_pipe("lambent", config={"meanings": "en"})

It adds `Doc._.records`, `Span._.record`, `Span._.meaning` and `Token._.supertag`. The records are kept in the
document's `user_data` as JSON, so they survive `to_bytes` and `n_process`.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from operator import itemgetter

from spacy.language import Language
from spacy.pipeline import Sentencizer
from spacy.tokens import Doc, Span, Token

from lambent.api.parser import Parser, load
from lambent.bank import decode_record, encode_record
from lambent.logic.notation import show_type
from lambent.parsing.engine import Options
from lambent.record import Record

_KEY = "lambent"  # in `user_data`: for each sentence its start, its end and the JSON of its record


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
                doc.user_data[_KEY] = []
            for (_, span), record in zip(spans, records, strict=True):
                span.doc.user_data[_KEY].append((span.start_char, span.end_char, encode_record(record).decode()))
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


def _sentence_at(doc: Doc, character: int) -> tuple[int, Record] | None:
    """The start and the record of the sentence that holds a character."""
    stored = doc.user_data.get(_KEY, ())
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


Doc.set_extension(
    "records", getter=lambda doc: [decode_record(json) for *_, json in doc.user_data.get(_KEY, ())], force=True
)
Span.set_extension("record", getter=_record, force=True)
Span.set_extension("meaning", getter=_meaning, force=True)
Token.set_extension("supertag", getter=_supertag, force=True)
