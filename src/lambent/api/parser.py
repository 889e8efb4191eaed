"""A parser: sentences in, records out."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Literal, TypedDict, Unpack, get_args

import regex

from lambent.api.source import Source
from lambent.files import FilePath
from lambent.limits import MAX_ACCENTS, MAX_READINGS, MAX_SENTENCE_CHARACTERS, MAX_TOKENS
from lambent.logic.errors import LambentError
from lambent.logic.notation import read_type
from lambent.logic.types import Type
from lambent.parsing.engine import Options
from lambent.record import Record
from lambent.run import Plan, map_batches
from lambent.text.sentences import split_sentences
from lambent.text.tokeniser import split_at_spaces

Task = Literal["parse", "tag"]
Method = Literal["default", "backward"]
Numbered = tuple[int, str]
BATCH_SIZE = 512  # sentences; the network is fastest on many of one length
_ACCENTS = regex.compile(rf"\p{{M}}{{{MAX_ACCENTS + 1}}}")
_SURROGATE = regex.compile(r"\p{Cs}")  # what Python keeps of bytes that it could not decode


class Keywords(TypedDict, total=False):
    """What a caller may ask for. Types may be given as text, and `pins` maps the number of a token to its type.

    `meanings` is the file of a lexicon, or the name of a bundled one.
    """

    nbest: int | None
    goal: Type | str | None
    pins: Mapping[int, Type | str]
    beta: float | None
    method: Method
    tokenized: bool
    meanings: FilePath | None


def load(
    lang: str | None = None,
    *,
    model: FilePath | None = None,
    grammar: FilePath | None = None,
    accurate: bool = False,
    device: str = "cpu",
) -> "Parser":
    """The parser for a bundled language (`"nl"`), a model folder or a grammar file."""
    paths = {name: Path(path) for name, path in {"model": model, "grammar": grammar}.items() if path}
    return Parser(Source(lang=lang, accurate=accurate, device=device, **paths))


class Parser:
    """Call it on one sentence, or `pipe` many through it. A record never depends on the sentences around it."""

    def __init__(self, source: Source) -> None:
        self.source, self.engine, self.tokeniser = source, source.engine(), source.tokeniser()

    def __reduce__(self) -> tuple[type["Parser"], tuple[Source]]:
        """Another process loads the parser for itself."""
        return Parser, (self.source,)

    def __call__(self, sentence: str, **keywords: Unpack[Keywords]) -> Record:
        return self.records([(1, _text(sentence))], "parse", keywords)[0]

    def tag(self, sentence: str, **keywords: Unpack[Keywords]) -> Record:
        """The record in which each token has its supertags."""
        return self.records([(1, _text(sentence))], "tag", keywords)[0]

    def sentences(self, text: str) -> list[str]:
        """Split running text into sentences."""
        return list(split_sentences(_text(text).splitlines(), self.tokeniser))

    def pipe(
        self, sentences: Iterable[str], *, task: Task = "parse", jobs: int | None = 1, **keywords: Unpack[Keywords]
    ) -> Iterator[Record]:
        """One record for each sentence, in order. A string is split first. `jobs` None uses all cores if it pays."""
        if task not in get_args(Task):
            raise LambentError(f"task must be 'parse' or 'tag', not {task!r}")
        if jobs is not None and jobs < 1:
            raise LambentError(f"jobs must be at least 1, or None for all cores, not {jobs}")
        lines = self.sentences(sentences) if isinstance(sentences, str) else sentences
        numbered = ((number, _text(line).rstrip("\r\n")) for number, line in enumerate(lines, 1))
        here = partial(self.records, task=task, keywords=keywords)
        job = (lambda: here) if jobs == 1 else partial(start, self.source, task, keywords)
        for _, records in map_batches(job, numbered, Plan(jobs=jobs), BATCH_SIZE):
            yield from records

    def records(self, sentences: Sequence[Numbered], task: Task, keywords: Keywords) -> list[Record]:
        """The records of a batch of numbered sentences."""
        split = split_at_spaces if keywords.get("tokenized") else self.tokeniser
        records = []
        for number, text in sentences:
            records.append(record := Record(id=str(number), text=text, calculus=self.engine.calculus, status="empty"))
            if not text.isascii() and _SURROGATE.search(text):
                record.text = _SURROGATE.sub("\ufffd", text)
                _refuse(record, "the sentence has half of a surrogate pair: it was not decoded rightly")
            elif len(text) > MAX_SENTENCE_CHARACTERS:
                _refuse(record, f"the sentence has {len(text):,} characters; the limit is {MAX_SENTENCE_CHARACTERS:,}")
            elif not text.isascii() and _ACCENTS.search(text):
                _refuse(record, f"a letter has more than the limit of {MAX_ACCENTS} accents")
            else:
                record.tokens = split(text)
                _refuse_if_long(record)
        self.analyse([record for record in records if record.tokens], task, keywords)
        return records

    def analyse(self, records: Sequence[Record], task: Task, keywords: Keywords) -> None:
        """Parse or tag records that have their tokens already."""
        options = self._options(keywords)
        for record in records:
            if outside := [index for index, _ in options.pins if not 0 <= index < len(record.tokens)]:
                raise LambentError(f"a type is pinned on token {outside[0]}, but the last is {len(record.tokens) - 1}")
            if task == "tag":
                record.status = "tagged"
        (self.engine.tag if task == "tag" else self.engine.parse)(records, options)
        if meanings := keywords.get("meanings"):
            from lambent.semantics.sentences import add_meanings

            add_meanings(records, meanings)

    def _options(self, keywords: Keywords) -> Options:
        if unknown := keywords.keys() - Keywords.__annotations__.keys():
            raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
        nbest, goal, beta = keywords.get("nbest"), keywords.get("goal"), keywords.get("beta")
        if nbest is not None and not 1 <= nbest <= MAX_READINGS:
            raise LambentError(f"nbest must be from 1 to {MAX_READINGS}, not {nbest}")
        if beta is not None and not 0 < beta <= 1:
            raise LambentError(f"beta must be above 0 and at most 1, not {beta}")
        if (method := keywords.get("method", "default")) not in get_args(Method):
            raise LambentError(f"method must be 'default' or 'backward', not {method!r}")
        if method == "backward" and (self.source.grammar or self.engine.calculus != "linear"):
            raise LambentError("the backward parser needs a model with linear types, such as the Dutch one")
        return Options(
            nbest or (MAX_READINGS if self.source.grammar else 1),
            self._type(goal) if goal else None,
            tuple((index, self._type(type_)) for index, type_ in keywords.get("pins", {}).items()),
            beta,
            method,
        )

    def _type(self, type_: Type | str) -> Type:
        return read_type(type_, self.engine.calculus) if isinstance(type_, str) else type_


def start(source: Source, task: Task, keywords: Keywords) -> Callable[[Sequence[Numbered]], list[Record]]:
    """Load a parser, and give its function on batches: a job, in the sense of `lambent.run`."""
    return partial(Parser(source).records, task=task, keywords=keywords)


def start_typed(source: Source, keywords: Keywords) -> Callable[[Sequence[tuple[int, Record]]], list[Record]]:
    """As `start`, for records that have their tokens and some or all of their supertags."""
    parser = Parser(source)

    def parse(batch: Sequence[tuple[int, Record]]) -> list[Record]:
        for _, record in batch:
            _refuse_if_long(record)
        parser.analyse([record for _, record in batch if record.tokens], "parse", keywords)
        return [record for _, record in batch]

    return parse


def _text(sentence: object) -> str:
    """Without the byte-order mark that `open` leaves at the start of a file from Windows."""
    if not isinstance(sentence, str):
        advice = "; join its words with spaces and give tokenized=True" if isinstance(sentence, list) else ""
        raise TypeError(f"a sentence must be a string, not {type(sentence).__name__}{advice}")
    return sentence.removeprefix("\ufeff")


def _refuse_if_long(record: Record) -> None:
    if len(record.tokens) > MAX_TOKENS:
        _refuse(record, f"the sentence has {len(record.tokens):,} tokens; the limit is {MAX_TOKENS}")


def _refuse(record: Record, reason: str) -> None:
    record.status, record.reason, record.tokens = "refused", reason, []
