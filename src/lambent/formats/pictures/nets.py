"""A proof net as a picture: the words' types in a row, with the axiom links above their atoms."""

import re
from collections.abc import Iterator, Sequence
from itertools import count

from lambent.formats.pictures.drawing import Medium, Span
from lambent.formats.pictures.links import Place, axiom_links, lexicalised, with_holes
from lambent.formats.pictures.rows import Column, End, Link, Row, offsets
from lambent.logic.notation import show_type
from lambent.logic.types import CalculusName, Type
from lambent.record import Reading

_HOLE = re.compile(r"\?(\d+)")


def net_row(reading: Reading, words: Sequence[str], calculus: CalculusName, medium: Medium, width: float) -> Row:
    """Each type over its word, and last the goal. A type that is wider than half a line takes several columns."""
    term, types, silent = lexicalised(reading, calculus)
    names = [*(Span(form, "word") for form in words), *(Span(f"({name})", "note") for name, _ in silent)]
    positions = [*range(len(words)), *(token - 0.5 for _, token in silent), len(words)]
    entries = zip(positions, count(), [*names, Span("⊢ goal", "note")], [*types, reading.goal])
    columns: list[Column] = []
    ends: dict[Place, tuple[int, float]] = {}
    for _, entry, below, type_ in sorted(entries):
        spans: list[Span] = []
        for text, number in _pieces(type_, calculus) if type_ else ():
            if number is not None and offsets(tuple(spans), medium)[-1] > width / 2:
                columns.append(Column(tuple(spans), (below,)))
                below, spans = Span("…", "note"), []
            spans.append(Span(text, "type"))
            if number is not None:
                *_, start, end = offsets(tuple(spans), medium)
                ends[entry, number] = len(columns), (start + end - 0.01) / 2
        columns.append(Column(tuple(spans), (below,)))
    links = enumerate(sorted(sorted((ends[a], ends[b])) for a, b in axiom_links(term, types, reading.goal)), 1)
    return Row(columns, [Link(End(*first, str(number)), End(*last, str(number))) for number, (first, last) in links])


def _pieces(type_: Type, calculus: CalculusName) -> Iterator[tuple[str, int | None]]:
    """The printed type as its atoms, each with its number, and the signs between them."""
    marked, atoms = with_holes(type_)
    for position, piece in enumerate(_HOLE.split(show_type(marked, calculus, unicode=True))):
        if position % 2:
            yield show_type(atoms[int(piece)], calculus, unicode=True), int(piece)
        elif piece:
            yield piece, None
