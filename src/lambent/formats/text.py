"""Records for people to read: each word's type, the λ-term and the dependencies."""

from collections import Counter
from collections.abc import Iterable, Iterator

from lambent.formats.characters import cells, printable
from lambent.formats.entries import Entry
from lambent.logic.notation import show_type, subscript
from lambent.logic.terms import show_term
from lambent.logic.types import Type
from lambent.record import Reading, Record

_NO_TYPE = "·"
_WIDEST_COLUMN = 24


def entry(record: Record, number: int) -> Entry:
    return Entry("".join([printable(line).rstrip() + "\n" for line in _lines(record)]) + "\n")


def _lines(record: Record) -> Iterator[str]:
    yield f"[{record.id}] {record.text}"
    if record.reason or record.status not in ("proved", "tagged"):
        yield f"  {record.status}: {record.reason}" if record.reason else f"  {record.status}"
    for sentence in record.sentences or ():
        yield from ("", *_lines(sentence))
    if record.meaning:
        yield from ("", f"  meaning of the discourse: {record.meaning}")
    if record.status == "tagged":
        yield from table(
            (token.form, "  ".join(f"{_type(type_, record)} ({share:.2g})" for type_, share in token.supertags or ()))
            for token in record.tokens
        )
    for number, reading in enumerate(record.readings, 1):
        if len(record.readings) > 1:
            yield ""
            yield f"  reading {number} of {len(record.readings)}" + f", score {reading.score:g}" * bool(reading.score)
        yield from _reading(reading, record)


def _reading(reading: Reading, record: Record) -> Iterator[str]:
    names = [f"w{i}" for i in range(len(reading.types))] if record.tokens[0].tag == "formula" else _names(record.words)
    yield from table((name, _type(type_, record)) for name, type_ in zip(names, reading.types, strict=True))
    yield ""
    yield f"  term: {show_term(reading.term, names)}"
    yield f"  type: {_type(reading.goal, record)}"
    if reading.confidence is not None:
        yield f"  confidence: {reading.confidence:.2f}"
    if reading.meaning:
        yield f"  meaning: {reading.meaning}"
    yield from (f"  other scope: {formula}" for formula in reading.scopes)
    if record.guessed and reading is record.readings[0]:
        yield f"  guessed: {', '.join(names[index] for index in record.guessed)}"
    if reading.dependencies:
        yield "  dependencies:"
        for head, label, dependent in sorted(reading.dependencies):
            yield f"    {names[head]} ─{label}→ {names[dependent]}"


def _names(words: list[str]) -> list[str]:
    """The words, those that occur twice with their token number as a subscript."""
    counts = Counter(words)
    return [word + subscript(str(index)) if counts[word] > 1 else word for index, word in enumerate(words)]


def _type(type_: Type | None, record: Record) -> str:
    return show_type(type_, record.calculus, unicode=True) if type_ else _NO_TYPE


def table(rows: Iterable[tuple[str, str]]) -> Iterator[str]:
    """Two indented columns."""
    measured = [(left, len(left if left.isascii() else cells(left)), right) for left, right in rows]
    column = min(max((width for _, width, _ in measured), default=0), _WIDEST_COLUMN)
    return (f"  {left}{' ' * (column - width)}  {right}" for left, width, right in measured)
