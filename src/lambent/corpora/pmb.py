r"""The Parallel Meaning Bank's columns: the word, (from version 4) its token, its lemma, semantic tag and category.

>>> read_category(r"(s:dcl\np:thr)/np")
(S[dcl]\NP[thr])/NP
"""

import re
from collections.abc import Iterator
from typing import IO

from lambent.corpora import supertagged
from lambent.corpora.excerpts import sentence_id
from lambent.files import decode_lines
from lambent.limits import MAX_TREE_BYTES
from lambent.logic.errors import LambentError, LimitError
from lambent.logic.types import Type
from lambent.record import Record

Piece = tuple[str, str, list[tuple[int, str]]]  # file, id, and rows with their line numbers
_ATOM = re.compile(r"([a-z]+)(?::(\w+))?")
_CATEGORY = re.compile(r"[(a-z]|[.,;:]$")  # a semantic tag is in capitals
_DOCUMENT = re.compile(r"#\s*newdoc id\s*=\s*(\S+)")


def split(stream: IO[bytes], name: str) -> Iterator[Piece]:
    id_, size = "", 0
    rows: list[tuple[int, str]] = []
    for number, line in enumerate(decode_lines(stream, name), 1):
        if line.strip() and (not line.startswith("#") or line.startswith("#\t")):
            if number > 1 or "\t" in line:
                rows.append((number, line))
            if (size := size + len(line) + 1) > MAX_TREE_BYTES:
                raise LimitError(f"the sentence is larger than the limit of {MAX_TREE_BYTES >> 20} MB", name, number)
            continue
        if rows:
            yield name, id_, rows
            id_, rows, size = "", [], 0
        if document := _DOCUMENT.match(line):
            id_ = document[1]
    if rows:
        yield name, id_, rows


def read(piece: Piece) -> Record:
    name, id_, rows = piece
    entries: list[supertagged.TaggedWord] = []
    annotations = []
    for line, row in rows:
        try:
            columns = [column.strip() for column in (row.split("\t") if "\t" in row else row.split())]
            if len(columns) < 4:
                raise LambentError(f"expected five or more columns, or four in version 3, but found {len(columns)}")
            place = 4 if len(columns) > 4 and not _CATEGORY.match(columns[3]) else 3
            entries.append((columns[0], None, read_category(columns[place])))
            annotations.append(columns[place - 2 : place])
        except LambentError as error:
            raise error.at(name, line) from None
    record = supertagged.tagged_record(id_ or sentence_id(name, rows[0][0]), entries)
    for token, (lemma, tag) in zip(record.tokens, annotations, strict=True):
        token.lemma, token.tag = lemma, tag
    return record


def read_category(text: str) -> Type:
    def spell(atom: re.Match[str]) -> str:
        return (atom[1] if atom[1] == "conj" else atom[1].upper()) + (f"[{atom[2]}]" if atom[2] else "")

    return supertagged.read_category(_ATOM.sub(spell, text))
