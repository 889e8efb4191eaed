r"""CoNLL-U, the format of Universal Dependencies: a sentence is a table with a row for each word.

CoNLL-X, CoNLL-U Plus and a file that a spreadsheet has saved are read as the plain one.

Words are numbered from 0, empty nodes are numbered on after the last word, and -1 stands for the root.

>>> rows = ["1-2 Don't _ _ _ _ _ _ _ _", "1 Do do AUX _ _ 3 aux _ _", "2 n't not PART _ _ 3 advmod _ _",
...         "3 go go VERB _ VerbForm=Inf 0 root _ _"]
>>> (sentence,) = read_sentences(rows, "example.conllu")
>>> sentence.text, [word.head for word in sentence.words], sentence.words[2].features
("Don't go", [2, 2, -1], {'VerbForm': 'Inf'})
>>> (token := sentence.tokens[1]).form, token.surface, token.start, token.end
("n't", "Don't", 0, 5)
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from string import digits
from typing import IO, ClassVar

from msgspec import Struct

from lambent.files import decode_lines
from lambent.limits import MAX_TREE_BYTES
from lambent.logic.errors import LambentError, LimitError
from lambent.record import Token

ROOT = -1
_NAMES = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
_COLUMNS = len(_NAMES)
_DECLARATION = re.compile(r"#\s*global\.columns\s*=(.*)", re.IGNORECASE)
_QUOTED = re.compile(r'"((?:[^"]|"")++)"')
_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_RELATION = re.compile(r"\w+(?::\w+)*")
_HEADER = re.compile(r"ID\s+FORM\s", re.IGNORECASE)
_FIRST_ROW = re.compile(r"1[-\s]|0\.1\s|#\s*sent_id")


class Word(Struct, gc=False):
    """A row. An empty cell is `""`, and `enhanced` holds the pairs of head and relation of the column DEPS."""

    form: str
    lemma: str
    upos: str
    xpos: str
    features: Mapping[str, str]
    head: int
    relation: str
    enhanced: list[tuple[int, str]]
    misc: Mapping[str, str]


class Sentence(Struct):
    """`words` form a tree, and `tokens` place each of them in the `text`. `empty_nodes` have only enhanced heads."""

    scheme: ClassVar[str] = "ud"
    id: str
    text: str
    words: list[Word]
    tokens: list[Token]
    empty_nodes: list[Word]
    comments: dict[str, str]


class Block(Struct):
    """The lines of a sentence, not yet read: the `number`th of its `file`, from `line` on."""

    file: str
    number: int
    line: int
    lines: list[str]
    columns: tuple[str, ...] = _NAMES


class _Surface(Struct, gc=False):
    """A token as it is written, which holds the words from `first` to `last`."""

    form: str
    first: int
    last: int
    spaced: bool


def read_sentences(lines: Iterable[str], file: str) -> Iterator[Sentence | LambentError]:
    """Each sentence of a file, as a stream; in the place of a broken one, its error."""
    for block in split_blocks(lines, file):
        try:
            yield read_sentence(block)
        except LambentError as error:
            yield error


def split(stream: IO[bytes], name: str) -> Iterator[Block]:
    return split_blocks(decode_lines(stream, name), name)


def split_blocks(lines: Iterable[str], file: str) -> Iterator[Block]:
    """Cut a file into sentences: at blank lines, and where the numbering starts again without one."""
    block, size, rows = Block(file, 1, 1, []), 0, 0
    for number, line in enumerate(lines, 1):
        line = _unquoted(line.strip()) if '"' in line else line.strip()
        if rows and (not line or (_FIRST_ROW.match(line) and _follows_a_sentence(line, block))):
            yield block
            block, size, rows = Block(file, block.number + 1, number, [], block.columns), 0, 0
        if line.startswith("#") and (declared := _DECLARATION.match(line)):
            block.columns, line = _declared(declared[1], file, number), ""
        if not block.lines:
            block.line = number
        if _HEADER.match(line) or (block.number == 1 and not rows and _is_title(line, len(block.columns))):
            line = ""
        if line or block.lines:
            block.lines.append(line)
            rows += line[:1] not in ("", "#")
            if (size := size + len(line) + 1) > MAX_TREE_BYTES:
                raise LimitError(f"the sentence is larger than the limit of {MAX_TREE_BYTES >> 20} MB", file, number)
    if rows:
        yield block


def _unquoted(line: str) -> str:
    """A line without the quotes of a spreadsheet, which puts them around a cell with a quote or a separator in it."""
    cells = line.split("\t")
    if line.startswith("#") or not all(_QUOTED.fullmatch(cell) for cell in cells if cell.startswith('"')):
        return line
    return "\t".join(cell[1:-1].replace('""', '"') if _needs_quotes(cell, cells) else cell for cell in cells)


def _needs_quotes(cell: str, row: list[str]) -> bool:
    """Otherwise they are part of the word, unless the first cell shows that all are quoted."""
    return cell.startswith('"') and (row[0].startswith('"') or any(sign in cell[1:-1] for sign in '",;'))


def _declared(names: str, file: str, number: int) -> tuple[str, ...]:
    columns = tuple(names.upper().split())
    if missing := [name for name in ("ID", "FORM", "HEAD", "DEPREL") if name not in columns]:
        raise LambentError(f"a tree needs the column {missing[0]}, which global.columns does not list", file, number)
    return columns


def _is_title(line: str, width: int) -> bool:
    return not line.startswith(("#", *digits)) and line.count("\t") < width - 1


def _follows_a_sentence(line: str, block: Block) -> bool:
    last = _ID.match(block.lines[-1])
    return line[0] == "#" or bool(last and int(last[1]) > 1)


def read_sentence(block: Block) -> Sentence:
    """Read a block, or raise a `LambentError` with the line at fault."""
    comments: dict[str, str] = {}
    words: list[tuple[int, list[str]]] = []
    empty: list[tuple[int, list[str]]] = []
    ranges: dict[int, _Surface] = {}
    for number, line in enumerate(block.lines, block.line):
        if line.startswith("#"):
            key, _, value = line[1:].partition("=")
            comments[key.strip()] = value.strip()
        elif line:
            cells = _cells(line, block, number)
            if cells[0] == str(len(words) + 1):
                words.append((number, cells))
            elif (id_ := _ID.fullmatch(cells[0])) and id_[2] == ".":
                empty.append((number, cells))
            elif id_ and id_[2] and len(words) + 1 == int(id_[1]) <= int(id_[3]):
                ranges[len(words)] = _Surface(cells[1], len(words), int(id_[3]) - 1, _is_spaced(_pairs(cells[9])))
            else:
                raise LambentError(f"expected word {len(words) + 1}, not `{cells[0][:20]}`", block.file, number)
    places = {"0": ROOT} | {cells[0]: place for place, (_, cells) in enumerate(words + empty)}
    nodes = []
    for number, cells in words + empty:
        try:
            nodes.append(_word(cells, places, len(words)))
        except LambentError as error:
            raise error.at(block.file, number) from None
    tree, empty_nodes = nodes[: len(words)], nodes[len(words) :]
    _check_tree(tree, [number for number, _ in words], block)
    if any(surface.last >= len(tree) for surface in ranges.values()):
        raise LambentError("a range goes past the last word", block.file, block.line)
    text, tokens = _place(tree, _surfaces(tree, ranges), comments.get("text", ""))
    return Sentence(comments.get("sent_id") or str(block.number), text, tree, tokens, empty_nodes, comments)


read = read_sentence


def _cells(line: str, block: Block, number: int) -> list[str]:
    """The ten columns. Spaces may stand for the tabs, as long as no cell holds one."""
    cells, width = line.split("\t"), len(block.columns)
    cells = [cell.strip() or "_" for cell in cells] if len(cells) == width else line.split()
    if len(cells) != width:
        found = line.count("\t") + 1 if "\t" in line else len(cells)
        cause = f"expected CoNLL-U, with {width} columns between tabs, but found {found}"
        raise LambentError(cause, block.file, number)
    if block.columns != _NAMES:
        named = dict(zip(block.columns, cells, strict=True))
        return [named.get(name, "_") for name in _NAMES]
    return [*cells[:-2], "_", "_"] if cells[-2].isdecimal() else cells  # CoNLL-X ends in a projective head and relation


@lru_cache(maxsize=1 << 14)
def _pairs(cell: str) -> Mapping[str, str]:
    """A cell such as `Case=Acc|Number=Plur`. Words with the same cell share the result."""
    return {} if cell == "_" else {key: value for key, _, value in (part.partition("=") for part in cell.split("|"))}


def _is_spaced(misc: Mapping[str, str]) -> bool:
    return misc.get("SpaceAfter", "").lower() != "no"


def _word(cells: list[str], places: dict[str, int], length: int) -> Word:
    id_, form, lemma, upos, xpos, features, head, relation, edges, misc = cells
    if "." in id_:
        head, relation = "0", ""
    elif places.get(head, length) >= length:
        raise LambentError("the word has no head" if head == "_" else f"the head `{head[:20]}` is not a word")
    elif relation == "_" or not _RELATION.fullmatch(relation.lower()):
        raise LambentError(f"expected a relation such as `nsubj` or `acl:relcl`, not `{relation[:20]}`")
    enhanced = []
    for edge in edges.split("|") if edges != "_" else ():
        source, _, label = edge.partition(":")
        if source not in places or not label:
            raise LambentError(f"the enhanced edge `{edge[:40]}` needs a head in the sentence and a relation")
        enhanced.append((places[source], label.lower()))
    lemma = "" if lemma == "_" and form != "_" else lemma
    upos, xpos = "" if upos == "_" else upos.upper(), "" if xpos == "_" else xpos
    return Word(form, lemma, upos, xpos, _pairs(features), places[head], relation.lower(), enhanced, _pairs(misc))


def _check_tree(words: list[Word], lines: list[int], block: Block) -> None:
    roots = [index for index, word in enumerate(words) if word.head == ROOT]
    if len(roots) != 1:
        line = lines[roots[1]] if roots else block.line
        raise LambentError(f"one word must have the head 0, but {len(roots)} do", block.file, line)
    rooted = {ROOT}
    for start in range(len(words)):
        path, index = set(), start
        while index not in rooted:
            if index in path:
                raise LambentError(f"word {index + 1} is its own ancestor", block.file, lines[index])
            path.add(index)
            index = words[index].head
        rooted |= path


def _surfaces(words: list[Word], ranges: dict[int, _Surface]) -> list[_Surface]:
    surfaces, index = [], 0
    while index < len(words):
        surfaces.append(ranges.get(index) or _Surface(words[index].form, index, index, _is_spaced(words[index].misc)))
        index = surfaces[-1].last + 1
    return surfaces


def _place(words: list[Word], surfaces: list[_Surface], text: str) -> tuple[str, list[Token]]:
    """The text and each word's place in it. A text that is missing, or is not these tokens, is made from them."""
    starts = _starts(surfaces, text)
    if starts is None:
        text = "".join(surface.form + " " * surface.spaced for surface in surfaces).rstrip()
        return _place(words, surfaces, text)
    tokens = []
    for surface, start in zip(surfaces, starts, strict=True):
        for word in words[surface.first : surface.last + 1]:
            written = None if surface.first == surface.last and word.form == surface.form else surface.form
            notes = word.lemma or None, word.upos or None, word.xpos or None
            tokens.append(Token(word.form, start, start + len(surface.form), *notes, written))
    return text, tokens


def _starts(surfaces: list[_Surface], text: str) -> list[int] | None:
    starts, end = [], 0
    for surface in surfaces:
        start = text.find(surface.form, end)
        if start < 0 or text[end:start].strip():
            return None
        starts.append(start)
        end = start + len(surface.form)
    return None if text[end:].strip() else starts
