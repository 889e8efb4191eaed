"""A parser: sentences in, records out."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import regex
from msgspec import UNSET
from msgspec.structs import replace

from lambent.api.source import Source
from lambent.certify import certify_discourse
from lambent.files import FilePath
from lambent.limits import MAX_ACCENTS, MAX_READINGS, MAX_SENTENCE_CHARACTERS, MAX_TOKENS
from lambent.logic.errors import LambentError
from lambent.logic.types import Type
from lambent.parsing.engine import CategoryParser, Options
from lambent.record import Record, Token
from lambent.run import Plan, map_batches
from lambent.text.sentences import Passage, split_sentences
from lambent.text.tokeniser import split_at_spaces

Numbered = tuple[int, str | Passage | Record]  # a record has its tokens, and perhaps their supertags
BATCH_SIZE = 256  # sentences; the network is fastest on many of one length, and cores share small batches best
_ACCENTS = regex.compile(rf"\p{{M}}{{{MAX_ACCENTS + 1}}}")
_PARAGRAPH = regex.compile(r"\n\s*\n")
_SURROGATE = regex.compile(r"\p{Cs}")  # what Python keeps of bytes that it could not decode


def load(
    lang: str | None = None,
    *,
    model: FilePath | None = None,
    grammar: FilePath | None = None,
    accurate: bool = False,
    device: str = "cpu",
    lfg: bool = False,
) -> "Parser":
    """The parser for a bundled language (`"nl"`), a model folder or a grammar file.

    With `lfg`, or a grammar whose name ends in `.lfg`, it parses in LFG, and its records are `lambent.lfg.Analysis`.
    """
    paths = {name: Path(path) for name, path in {"model": model, "grammar": grammar}.items() if path}
    return Parser(source_of(lfg, lang=lang, accurate=accurate, device=device, **paths))


def source_of(lfg: bool = False, **fields: Any) -> Source:
    if not (lfg or str(fields.get("grammar")).lower().endswith(".lfg")):
        return Source(**fields)
    from lambent.api.lfg import LfgSource

    return LfgSource(**fields).checked()


class Parser:
    """Call it on one sentence, or `pipe` many through it. A record never depends on the sentences around it.

    Each call takes the fields of `Options` as keywords. Types may be given as text, and `pins` as a dictionary.
    `meanings=True` is the lexicon of the parser's language.
    """

    def __init__(self, source: Source) -> None:
        self.source, self.engine, self.tokeniser = source, source.engine(), source.tokeniser()
        self._language = source.language() or UNSET
        self._lfg = self.engine if isinstance(self.engine, CategoryParser) else None

    def __reduce__(self) -> tuple[type["Parser"], tuple[Source]]:
        """Another process loads the parser for itself."""
        return Parser, (self.source,)

    def __call__(self, sentence: str, **asked: Any) -> Record:
        return self.records([(1, _text(sentence))], self.options(**asked))[0]

    def tag(self, sentence: str, **asked: Any) -> Record:
        """The record in which each token has its supertags."""
        return self(sentence, task="tag", **asked)

    def sentences(self, text: str) -> list[str]:
        """Split running text into sentences."""
        return list(split_sentences(_text(text).splitlines(), self.tokeniser))

    def pipe(self, sentences: Iterable[str], *, jobs: int | None = 1, **asked: Any) -> Iterator[Record]:
        """One record for each sentence, in order. A string is split first. `jobs` None uses all cores if it pays."""
        options = self.options(**asked)
        if jobs is not None and jobs < 1:
            raise LambentError(f"jobs must be at least 1, or None for all cores, not {jobs}")
        if isinstance(sentences, str):
            sentences = _PARAGRAPH.split(sentences.strip()) if options.discourse else self.sentences(sentences)
        numbered = ((number, _text(line).rstrip("\r\n")) for number, line in enumerate(sentences, 1))
        here = partial(self.records, options=options)
        job = (lambda: here) if jobs == 1 else partial(start, self.source, **asked)
        for _, records in map_batches(job, numbered, Plan(jobs=jobs), BATCH_SIZE):
            yield from records

    def options(
        self,
        nbest: int | None = None,
        goal: Type | str | None = None,
        pins: Mapping[int, Type | str] | None = None,
        **others: Any,
    ) -> Options:
        """What is asked, with types read in this parser's notation and with its own defaults."""
        if others.get("method") == "backward" and (self.source.grammar or self.engine.calculus.directional):
            raise LambentError("the backward parser needs a model with linear types, such as the Dutch one")
        needs_meanings = bool(others.get("scopes") or others.get("discourse"))
        if (others.get("meanings") or needs_meanings) is True:
            others["meanings"] = self._language or None
        usual = self._lfg.nbest(others.get("prune")) if self._lfg else MAX_READINGS if self.source.grammar else 1
        return Options(
            usual if nbest is None else nbest,
            self._type(goal) if goal else None,
            tuple((index, self._type(type_)) for index, type_ in (pins or {}).items()),
            **others,
        )

    def records(self, items: Sequence[Numbered], options: Options) -> list[Record]:
        """The records of a batch of numbered inputs."""
        records = [self._blank(number, item) for number, item in items]
        if options.discourse:
            return self._discourses(records, options)
        split = split_at_spaces if options.tokenized else self.tokeniser
        for record in records:
            _tokenise(record, split)
        self.analyse([record for record in records if record.tokens], options)
        return records

    def analyse(self, records: Sequence[Record], options: Options) -> None:
        """Parse or tag records that have their tokens already."""
        for record in records:
            if outside := [index for index, _ in options.pins if not 0 <= index < len(record.tokens)]:
                raise LambentError(f"a type is pinned on token {outside[0]}, but the last is {len(record.tokens) - 1}")
            if options.task == "tag":
                record.status = "tagged"
        (self.engine.tag if options.task == "tag" else self.engine.parse)(records, options)
        _interpret(records, options)

    def _blank(self, number: int, item: str | Passage | Record) -> Record:
        if isinstance(item, Record):
            return item
        id_, text = item if isinstance(item, Passage) else (str(number), item)
        if self._lfg:
            return self._lfg.blank(id_, text)
        return Record(id=id_, text=text, calculus=self.engine.calculus.name, status="empty", language=self._language)

    def _discourses(self, records: list[Record], options: Options) -> list[Record]:
        """The sentences of all paragraphs are parsed in one batch."""
        texts = [record.text.splitlines() if options.tokenized else self.sentences(record.text) for record in records]
        passages = [
            (number, Passage(f"{record.id}.{number}", sentence))
            for record, sentences in zip(records, texts, strict=True)
            for number, sentence in enumerate(sentences, 1)
        ]
        parsed = iter(self.records(passages, replace(options, discourse=False, meanings=None)))
        for record, sentences in zip(records, texts, strict=True):
            record.text = _SURROGATE.sub("\ufffd", record.text)
            own = islice(parsed, len(sentences))
            certify_discourse(record, [sentence for sentence in own if sentence.status != "empty"])
        _interpret(records, options)
        return records

    def _type(self, type_: Type | str) -> Type:
        if not isinstance(type_, str):
            return type_
        return self._lfg.category(type_) if self._lfg else self.engine.calculus.read_type(type_)


def start(source: Source, **asked: Any) -> Callable[[Sequence[Numbered]], list[Record]]:
    """Load a parser, and give its function on batches: a job, in the sense of `lambent.run`."""
    parser = Parser(source)
    return partial(parser.records, options=parser.options(**asked))


def _interpret(records: Sequence[Record], options: Options) -> None:
    if options.meanings:
        from lambent.semantics.sentences import add_meanings

        add_meanings(records, options.meanings, options.scopes)


def _tokenise(record: Record, split: Callable[[str], list[Token]]) -> None:
    """Give a record its tokens, unless it has them, or refuse it if it is past a limit."""
    text = record.text
    if not text.isascii() and _SURROGATE.search(text):
        record.text = _SURROGATE.sub("\ufffd", text)
        _refuse(record, "the sentence has half of a surrogate pair: it was not decoded rightly")
    elif len(text) > MAX_SENTENCE_CHARACTERS:
        _refuse(record, f"the sentence has {len(text):,} characters; the limit is {MAX_SENTENCE_CHARACTERS:,}")
    elif not text.isascii() and _ACCENTS.search(text):
        _refuse(record, f"a letter has more than the limit of {MAX_ACCENTS} accents")
    elif record.status == "empty":
        record.tokens = split(text)
    if len(record.tokens) > MAX_TOKENS:
        _refuse(record, f"the sentence has {len(record.tokens):,} tokens; the limit is {MAX_TOKENS}")


def _text(sentence: object) -> str:
    """Without the byte-order mark that `open` leaves at the start of a file from Windows."""
    if not isinstance(sentence, str):
        advice = "; join its words with spaces and give tokenized=True" if isinstance(sentence, list) else ""
        raise TypeError(f"a sentence must be a string, not {type(sentence).__name__}{advice}")
    return sentence.removeprefix("\ufeff")


def _refuse(record: Record, reason: str) -> None:
    record.status, record.reason, record.tokens = "refused", reason, []
