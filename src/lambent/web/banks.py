"""The tasks that read the index of a bank which the server was started with."""

from contextlib import closing
from itertools import islice
from pathlib import Path

from lambent.logic.errors import LambentError
from lambent.record import Record
from lambent.search.index import read_index
from lambent.search.matches import Hit, search
from lambent.web.messages import Found, Line, Search


def find(path: Path, request: Search) -> Found:
    with closing(read_index(path)) as index:
        matches = search(index, request.query)
        sentences, words = matches.counts
        hits = [_line(hit) for hit in islice(matches.hits(request.skip), request.limit + 1)]
        frequencies = matches.frequencies(request.by) if request.by else []
        return Found(
            total=len(index),
            sentences=sentences,
            words=words,
            frequencies=frequencies[request.skip_values :][: request.limit],
            values=len(frequencies),
            hits=hits[: request.limit],
            more=len(hits) > request.limit,
        )


def fetch(path: Path, number: int) -> Record:
    with closing(read_index(path)) as index:
        if number >= len(index):
            raise LambentError(f"there is no sentence {number}: the bank has {len(index)}, counted from 0")
        return index.record(number)


def _line(hit: Hit) -> Line:
    before, word, after = hit.context
    return Line(
        number=hit.number, id=hit.record.id, word=hit.word, before=before, hit=word, after=after, type=hit.shown_type
    )
