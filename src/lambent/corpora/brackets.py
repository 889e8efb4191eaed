"""Labelled brackets, as the Penn Treebank and the French Treebank write their trees.

The label `NP-SBJ-1` gives the category `NP`, the relation `SBJ` and the index 1; several functions stay joined, as in
`LOC-PRD`. An empty element is a gap whose category is its kind. Brackets around a whole tree are dropped.

>>> print(parse_brackets("( (S (NP-SBJ-1 (PRP It)) (VP (VBD broke) (NP (-NONE- *-1)))) )"))
S(SBJ:NP#1(It/PRP) VP(broke/VBD NP(/*#1)))
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import IO

from lambent.corpora.excerpts import Excerpt
from lambent.corpora.graph import MAX_GAPS, Phrase
from lambent.files import decode_lines
from lambent.limits import MAX_TREE_BYTES
from lambent.logic.errors import LambentError, LimitError

MAX_DEPTH = 200
ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}", "\\/": "/", "\\*": "*"}
_WRAPPERS = ("", "ROOT", "TOP", "S1")
_ESCAPE = re.compile("|".join(map(re.escape, ESCAPES)))
_PIECE = re.compile(r"\(\s*([^\s()]+)\s+([^\s()]++(?:\s++[^\s()]++)*+)\s*+\)|\(\s*([^\s()]*)|(\))|([^\s()]+)")
_OPENING = re.compile(r"\(\s*([^\s()]*)")
_NEXT = re.compile(rf"\s*+{_OPENING.pattern}")
_TRACE = re.compile(r"(.*?)(?:-(\d{1,9}))?")


def unescape(form: str) -> str:
    """A word as it is written in text.

    >>> unescape("f-LRB-x-RRB-")
    'f(x)'
    """
    return _ESCAPE.sub(lambda found: ESCAPES[found[0]], form)


def split(stream: IO[bytes], name: str) -> Iterator[Excerpt]:
    return ((name, line, text) for line, text in split_trees(decode_lines(stream, name)))


def split_trees(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The first line and the text of each tree.

    One that lacks a bracket ends where a line opens as it did, so it spoils no other.
    """
    parts: list[str] = []
    first = depth = size = 0
    label = ""
    for number, line in enumerate(lines, 1):
        opening = _OPENING.match(line)
        if parts and opening and opening[1] == label:
            yield first, " ".join(parts)
            parts = []
        if not parts:
            if not (opening := _OPENING.match(line.lstrip())):
                continue  # comments, headers and titles stand between trees
            first, depth, size, label = number, 0, 0, opening[1]
        start = 0
        for bracket in re.finditer(r"[()]", line):
            depth += 1 if bracket[0] == "(" else -1
            if depth == 0 and (following := _NEXT.match(line, bracket.end())) and following[1] == label:
                yield first, " ".join([*parts, line[start : bracket.end()]])
                parts, start, first = [], bracket.end(), number
        if size <= MAX_TREE_BYTES:
            parts.append(line[start:])
            size += len(line) - start
        if depth <= 0:
            yield first, " ".join(parts)
            parts = []
    if parts:
        yield first, " ".join(parts)


def parse_brackets(text: str) -> Phrase:
    """The one tree that `text` holds. Its words are numbered from 0."""
    if len(text) > MAX_TREE_BYTES:
        raise LimitError(f"the tree is larger than the limit of {MAX_TREE_BYTES >> 20} MB")
    if text.count("-NONE-") > MAX_GAPS:
        raise LimitError(f"the tree has more than the limit of {MAX_GAPS:,} empty elements")
    open_phrases: list[tuple[str, list[Phrase]]] = [("", [])]
    position = 0
    for tag, form, label, closes, stray in (piece.groups("") for piece in _PIECE.finditer(text)):
        if tag == "-NONE-":
            kind, index = _TRACE.fullmatch(form).groups("0")  # type: ignore[union-attr]
            open_phrases[-1][1].append(Phrase("", kind, index=int(index)))
        elif tag:
            category, relation, number = _split_label(tag)
            open_phrases[-1][1].append(Phrase(relation, category, (), position, number, unescape(form)))
            position += 1
        elif stray:
            raise LambentError(f"the word {stray[:40]} has no tag: a word is written (TAG word)")
        elif not closes:
            open_phrases.append((label, []))
            if len(open_phrases) > MAX_DEPTH:
                raise LimitError(f"the tree is nested more than {MAX_DEPTH} deep")
        elif len(open_phrases) == 1:
            raise LambentError("the tree has a closing bracket too many")
        else:
            label, daughters = open_phrases.pop()
            if not daughters:
                raise LambentError(f"the phrase ({label}) is empty")
            category, relation, number = _split_label(label)
            open_phrases[-1][1].append(Phrase(relation, category, tuple(daughters), -1, number))
    if len(open_phrases) > 1:
        raise LambentError("the tree lacks a closing bracket")
    if len(roots := open_phrases[0][1]) != 1 or not position:
        raise LambentError("the tree has no words" if not position else "the tree has a closing bracket too early")
    root = roots[0]
    while root.category in _WRAPPERS and len(root.daughters) == 1:
        root = root.daughters[0]
    return root


@lru_cache(maxsize=1 << 12)
def _split_label(label: str) -> tuple[str, str, int]:
    """Category, functions and index. The index of gapping, as in `NP=2`, is dropped."""
    if label.startswith("-"):
        return label, "", 0
    category, *rest = re.sub(r"=\d+", "", label).split("-")
    indices = [int(part) for part in rest if part.isdecimal() and len(part) < 10]
    return category, "-".join(part for part in rest if not part.isdecimal()), indices[0] if indices else 0
