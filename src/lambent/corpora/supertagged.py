r"""Sentences with a CCG category for each word, one a line, as `word|POS|category`.

>>> record = read(("example.stagged", 1, r"Ada|NNP|N sings|VBZ|S[dcl]\NP .|.|."))
>>> [token.supertags for token in record.tokens]
[[(N, 1.0)], [(S[dcl]\NP, 1.0)], [(None, 1.0)]]
"""

from collections.abc import Sequence

from lambent.calculi.ccg.notation import category
from lambent.corpora.brackets import unescape
from lambent.corpora.excerpts import Excerpt, sentence_id, tagged_lines
from lambent.corpora.graph import spaced_tokens
from lambent.corpora.penn_tags import universal_tag
from lambent.logic.categories import PUNCTUATION
from lambent.logic.ccg import COORDINATORS
from lambent.logic.errors import LambentError
from lambent.logic.types import Type
from lambent.record import Record, is_word

TaggedWord = tuple[str, str | None, Type]  # a word, its Penn tag and its category

split = tagged_lines


def read(excerpt: Excerpt) -> Record:
    name, line, text = excerpt
    entries: list[TaggedWord] = []
    try:
        for item in text.split():
            fields = item.rsplit("|", 2)
            if len(fields) < 3 or not all(fields):
                raise LambentError(f"expected word|POS|category, but found {item[:60]}")
            entries.append((unescape(fields[0]), fields[1], read_category(fields[2])))
    except LambentError as error:
        raise error.at(name, line) from None
    return tagged_record(sentence_id(name, line), entries)


def read_category(text: str) -> Type:
    """A category as other tools write it; their feature variable `[X]` is our bare `S`."""
    return category(text.replace("[X]", ""))


def tagged_record(id_: str, entries: Sequence[TaggedWord]) -> Record:
    """Marks that cannot coordinate have no type; a comma keeps its category, since it may."""
    text, tokens = spaced_tokens([form for form, _, _ in entries])
    for token, (form, tag, type_) in zip(tokens, entries, strict=True):
        is_idle = type_ in PUNCTUATION - COORDINATORS and not is_word(form)
        token.tag, token.pos = tag, tag and universal_tag(tag, form)
        token.supertags = [(None if is_idle else type_, 1.0)]
    return Record(id=id_, text=text, calculus="ccg", status="tagged", tokens=tokens)
