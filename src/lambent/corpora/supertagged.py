r"""Sentences with a CCG category for each word, one a line, as `word|POS|category`.

>>> tree = read(("example.stagged", 1, r"Ada|NNP|N sings|VBZ|S[dcl]\NP .|.|."))
>>> [token.supertags for token in tree.tokens]
[[(N, 1.0)], [(S[dcl]\NP, 1.0)], [(None, 1.0)]]
"""

from collections.abc import Iterator, Sequence
from itertools import dropwhile
from typing import IO

from lambent.corpora.brackets import unescape
from lambent.corpora.graph import Phrase, Tree, spaced_tokens
from lambent.corpora.penn import Piece, sentence_id
from lambent.corpora.penn_tags import universal_tag
from lambent.files import decode_lines
from lambent.logic.categories import PUNCTUATION, category
from lambent.logic.ccg import COORDINATORS
from lambent.logic.errors import LambentError
from lambent.logic.types import Type

SCHEME = "ccg-supertags"
Entry = tuple[str, str | None, Type]  # a word, its Penn tag and its category


def split(stream: IO[bytes], name: str) -> Iterator[Piece]:
    """The lines, but for comments and any title before the first sentence."""
    for number, line in dropwhile(lambda row: "|" not in row[1], enumerate(decode_lines(stream, name), 1)):
        is_comment = line.lstrip().startswith("#") and not line.lstrip().startswith("#|")
        if line.strip() and not is_comment:
            yield name, number, line


def read(piece: Piece) -> Tree:
    name, line, text = piece
    entries: list[Entry] = []
    try:
        for item in text.split():
            fields = item.rsplit("|", 2)
            if len(fields) < 3 or not all(fields):
                raise LambentError(f"expected word|POS|category, but found {item[:60]}")
            entries.append((unescape(fields[0]), fields[1], read_category(fields[2])))
    except LambentError as error:
        raise error.at(name, line) from None
    return tagged_tree(sentence_id(name, line), entries)


def read_category(text: str) -> Type:
    """A category as other tools write it; their feature variable `[X]` is our bare `S`."""
    return category(text.replace("[X]", ""))


def tagged_tree(id_: str, entries: Sequence[Entry]) -> Tree:
    """Marks that cannot coordinate have no type; a comma keeps its category, since it may."""
    text, tokens = spaced_tokens([form for form, _, _ in entries])
    for token, (form, tag, type_) in zip(tokens, entries, strict=True):
        is_idle = type_ in PUNCTUATION - COORDINATORS and not any(map(str.isalnum, form))
        token.tag, token.pos = tag, tag and universal_tag(tag, form)
        token.supertags = [(None if is_idle else type_, 1.0)]
    words = tuple(Phrase("", token.tag or "", position=index, form=token.form) for index, token in enumerate(tokens))
    return Tree(id_, text, tokens, Phrase("", "", words), SCHEME)
