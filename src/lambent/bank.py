"""A bank is a file of records, each a line of JSON.

>>> line = encode_record(Record(id="1", text="", calculus="linear", status="empty"))
>>> decode_record(line).status
'empty'
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache

import msgspec
from msgspec import Struct

from lambent.files import FilePath, name_of, read_lines
from lambent.limits import MAX_TOKENS
from lambent.logic.errors import LambentError
from lambent.logic.notation import read_type, show_type
from lambent.logic.types import CalculusName
from lambent.record import FORMAT, Dependency, Record

BankLine = tuple[str, int, str]  # the name of its file, its number and its text
# How a line gives away a file that is no bank, and what to do about it.
_OTHER_FORMATS = (
    (r"\{$", "indented JSON; `jq -c .` puts each record on one line"),
    (r"\[\s*(?:\{|$)", "a JSON array; `jq -c '.[]'` puts each record on one line"),
    (r"\[\S+\] ", "lambent's text for people; write the records with --format json"),
    (r'\{.*?"calculus": ?"lfg"', "the output of `lambent lfg`, which holds no proofs"),
    (r"<", "XML; see `lambent extract`"),
    (r"[^{]", "a treebank or plain text; see `lambent extract`"),
)


class _Header(Struct):
    format: int
    calculus: CalculusName = "linear"


_HEADER = msgspec.json.Decoder(_Header)


@cache
def _encoder(calculus: CalculusName) -> msgspec.json.Encoder:
    return msgspec.json.Encoder(enc_hook=lambda type_: show_type(type_, calculus))


@cache
def _decoder(calculus: CalculusName) -> msgspec.json.Decoder[Record]:
    return msgspec.json.Decoder(Record, dec_hook=lambda _, text: read_type(text, calculus))


def encode_record(record: Record) -> bytes:
    """The record's JSON, without a line end."""
    return _encoder(record.calculus).encode(record)


def decode_record(line: str | bytes) -> Record:
    try:
        header = _HEADER.decode(line)
        if not 1 <= header.format <= FORMAT:
            raise LambentError(f"the record has format {header.format}, and this lambent reads formats up to {FORMAT}")
        record = _decoder(header.calculus).decode(line)
        if record.format < FORMAT:
            from lambent.migration import migrate

            migrate(record)
    except msgspec.DecodeError as error:
        _refuse_other_formats(line if isinstance(line, str) else line.decode(errors="replace"))
        raise LambentError(f"expected a record in JSON, as `lambent extract` writes: {error}") from None
    except RecursionError:
        raise LambentError("the record is nested too deeply") from None
    if misfit := _misfit(record):
        raise LambentError(misfit)
    return record


def _refuse_other_formats(line: str) -> None:
    for sign, other in _OTHER_FORMATS:
        if re.match(sign, line.strip()):
            raise LambentError(f"expected a bank of JSON records, but this is {other}")


def _misfit(record: Record) -> str | None:
    """Why the parts of a record cannot be about its tokens. Whoever reads a bank may rely on it that they are."""
    for sentence in record.sentences or ():
        if misfit := _misfit(sentence):
            return misfit
    length, graph = len(record.tokens), record.graph
    if length > MAX_TOKENS:
        return f"the record has {length:,} tokens; the limit is {MAX_TOKENS}"
    for token in record.tokens:
        if not token.form or token.supertags == []:
            return f"a token has an empty {'list of supertags' if token.form else 'form'}"
    for reading in record.readings:
        if len(reading.types) != length:
            return f"there are {len(reading.types)} types for {length} tokens"
        if not _are_within(reading.dependencies, length):
            return "a dependency names a token that is not there"
    if not graph:
        return None
    if len(graph.heads) != length or not {len(graph.labels), len(graph.categories)} <= {0, length}:
        return f"the graph does not have one head, label and category for each of the {length} tokens"
    if not (_are_within(graph.extra, length) and (not length or -1 <= min(graph.heads) <= max(graph.heads) < length)):
        return "the graph names a token that is not there"
    return None


def _are_within(arcs: list[Dependency], length: int) -> bool:
    return all(0 <= head < length and 0 <= dependent < length for head, _, dependent in arcs)


def bank_lines(paths: Iterable[FilePath]) -> Iterator[BankLine]:
    """The lines that should be records, for others to decode. A file that is empty or no bank at all is refused."""
    for path in paths:
        name, empty = name_of(path), True
        for number, line in enumerate(read_lines(path), 1):
            if not line.strip():
                continue
            if empty:
                try:
                    _refuse_other_formats(line)
                except LambentError as error:
                    raise error.at(name, number) from None
            empty = False
            yield name, number, line
        if empty:
            raise LambentError("the bank is empty", name)


def read_bank(path: FilePath) -> Iterator[Record]:
    """The records of a bank, as a stream. Their proofs are not checked: `lambent.check_record` does that."""
    for number, line in enumerate(read_lines(path), 1):
        if line.strip():
            try:
                yield decode_record(line)
            except LambentError as error:
                raise error.at(name_of(path), number) from None
