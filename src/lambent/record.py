"""The record: all that lambent has to say about one sentence, and its line of JSON.

>>> line = encode_record(Record(id="1", text="", calculus="linear", status="empty"))
>>> decode_record(line).status
'empty'
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import import_module
from typing import Literal

import msgspec
from msgspec import UNSET, Struct, UnsetType

from lambent.calculi.linear.dependencies import Dependency
from lambent.files import FilePath, name_of, read_lines
from lambent.limits import MAX_TOKENS
from lambent.logic.errors import LambentError
from lambent.logic.notation import Calculus, read_type, show_type
from lambent.logic.proofs import Proof
from lambent.logic.terms import Term
from lambent.logic.types import Type

FORMAT = 1
Status = Literal["proved", "glued", "failed", "undecided", "tagged", "empty", "error", "refused"]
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


class Token(Struct, gc=False, omit_defaults=True):
    """A word or punctuation mark, at `text[start:end]`. `pos` is a UPOS tag, and `tag` the treebank's own.

    Where one written token holds several words (`du` for `de le`), each has its offsets and names it as `surface`.
    """

    form: str
    start: int
    end: int
    lemma: str | None = None
    pos: str | None = None
    tag: str | None = None
    surface: str | None = None
    supertags: list[tuple[Type | None, float]] | None = None


def is_word(form: str) -> bool:
    """Whether a token is more than punctuation, and so must have a type."""
    return form.isalnum() or any(map(str.isalnum, form))


class Reading(Struct, gc=False, omit_defaults=True):
    """One checked analysis. `score` is a log probability, or 0 where nothing was guessed."""

    score: float
    goal: Type
    types: list[Type | None]
    term: Term
    dependencies: list[Dependency]
    derivation: Proof | None = None
    meaning: str | None = None


class Arcs(Struct, gc=False, omit_defaults=True):
    """A sentence graph as one decision a word: what a network learns from a bank and predicts for new text.

    `heads` form a tree, with -1 for the root. `labels` name those arcs and `categories` the phrase that each word
    heads. `extra` holds the further roles of shared words.
    """

    heads: list[int]
    labels: list[str] = []
    categories: list[str] = []
    extra: list[Dependency] = []


class Record(Struct, kw_only=True):
    """`scheme` names the annotation of `graph`, and `logic` what derivations are checked in.

    `modifiers` lists the labels of modifier arrows, if tables other than the bundled ones made the proof.
    """

    format: int = FORMAT
    id: str
    text: str
    calculus: Calculus
    status: Status
    reason: str | None = None
    tokens: list[Token] = []
    readings: list[Reading] = []
    graph: Arcs | UnsetType = UNSET
    scheme: str | UnsetType = UNSET
    logic: str | UnsetType = UNSET
    modifiers: list[str] | UnsetType = UNSET

    @property
    def words(self) -> list[str]:
        return [token.form for token in self.tokens]

    def _repr_svg_(self) -> str:
        """Jupyter draws a record. Pictures are a layer above this one, so they are imported only then."""
        return str(import_module("lambent.formats.pictures.writers").record_svg(self))


class _Header(Struct):
    format: int
    calculus: Calculus = "linear"


_HEADER = msgspec.json.Decoder(_Header)


@cache
def _encoder(calculus: Calculus) -> msgspec.json.Encoder:
    return msgspec.json.Encoder(enc_hook=lambda type_: show_type(type_, calculus))


@cache
def _decoder(calculus: Calculus) -> msgspec.json.Decoder[Record]:
    return msgspec.json.Decoder(Record, dec_hook=lambda _, text: read_type(text, calculus))


def encode_record(record: Record) -> bytes:
    """The record's JSON, without a line end."""
    return _encoder(record.calculus).encode(record)


def decode_record(line: str | bytes) -> Record:
    try:
        header = _HEADER.decode(line)
        if header.format != FORMAT:
            raise LambentError(f"the record has format {header.format}, and this lambent reads format {FORMAT}")
        record = _decoder(header.calculus).decode(line)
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
    """The records of a bank, as a stream. Their proofs are not checked: `lambent.certify.check_record` does that."""
    for number, line in enumerate(read_lines(path), 1):
        if line.strip():
            try:
                yield decode_record(line)
            except LambentError as error:
                raise error.at(name_of(path), number) from None
