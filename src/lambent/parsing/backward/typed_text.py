"""A user's own types: a file of records, or typed text with a word on each line and a blank line after a sentence.

A word is followed by its type, or by several with `|` between them. A word without one is left to the tagger.
A line that starts with `#` and a space is a comment.

>>> [record] = read_typed_text(["Ada : np", "leest : np -su-> smain | np -su-> sv1", "."], "example")
>>> record.text, [token.supertags for token in record.tokens]
('Ada leest .', [[(np, 1.0)], [(np -su-> smain, 0.5), (np -su-> sv1, 0.5)], None])
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby

from msgspec import UNSET
from msgspec.structs import replace

from lambent.bank import decode_record
from lambent.calculi import CALCULI
from lambent.files import FilePath, name_of, read_lines
from lambent.logic.errors import LambentError
from lambent.logic.notation import scan_type
from lambent.logic.scanner import Scanner
from lambent.record import PUNCTUATION, Record, Token, is_word
from lambent.tagging.tagger import Supertags

_WORD_AND_COLON = re.compile(r"(\S+?)\s*:\s+")
_WORD = re.compile(r"(\S+?)(?::(?=[a-z(*⋆])|\s+:?|$)")  # so `Ada:np` has a type, and `12:30` has none
_COMMENT = re.compile(r"\s*# +[^:\s]")
_RECORD = re.compile(r'\s*\{\s*"')


def read_typed(path: FilePath) -> Iterator[Record]:
    """The sentences of a file of either kind, with nothing but their tokens and those tokens' supertags."""
    lines, start = read_lines(path), []
    for line in lines:
        start.append(line)
        if line.strip():
            read = _read_records if _RECORD.match(line) else read_typed_text
            yield from read(chain(start, lines), name_of(path))


def read_typed_text(lines: Iterable[str], name: str) -> Iterator[Record]:
    numbered = ((number, line.rstrip()) for number, line in enumerate(lines, 1) if not _COMMENT.match(line))
    groups = (group for filled, group in groupby(numbered, lambda pair: bool(pair[1])) if filled)
    for count, group in enumerate(groups, 1):
        tokens, start = [], 0
        for number, line in group:
            try:
                form, supertags = _entry(line)
            except LambentError as error:
                if not _WORD_AND_COLON.match(line.lstrip()):
                    error.cause += "; a line has one word and its type, as in `Ada : np`"
                raise error.at(name, number) from None
            pos = None if is_word(form) else PUNCTUATION
            tokens.append(Token(form, start, start + len(form), pos=pos, supertags=supertags))
            start += len(form) + 1
        text = " ".join(token.form for token in tokens)
        yield Record(id=str(count), text=text, calculus="linear", status="tagged", tokens=tokens)


def _entry(line: str) -> tuple[str, Supertags | None]:
    scanner = Scanner(line)
    form = (scanner.take(_WORD_AND_COLON) or scanner.expect(_WORD, "a word"))[1]
    if scanner.position == len(line):
        return form, None
    types = [scan_type(scanner, "linear")]
    while scanner.take("|"):
        types.append(scan_type(scanner, "linear"))
    scanner.finish()
    return form, [(type_, 1 / len(types)) for type_ in types]


def _read_records(lines: Iterable[str], name: str) -> Iterator[Record]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                yield _supertagged(decode_record(line))
            except LambentError as error:
                raise error.at(name, number) from None


def _supertagged(record: Record) -> Record:
    if CALCULI[record.calculus].directional:
        raise LambentError(f"the backward parser works on linear types, and this record is {record.calculus}")
    for reading in record.readings[:1]:
        for token, type_ in zip(record.tokens, reading.types, strict=False):
            token.supertags = token.supertags or [(type_, 1.0)]
    if not record.tokens:
        return record
    return replace(record, status="tagged", reason=None, readings=[], graph=UNSET, scheme=UNSET)
