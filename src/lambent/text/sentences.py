"""Running text to sentences.

A sentence ends at an empty line, after a heading, before an item of a list, and at a final mark that no
abbreviation claims. A word that is broken over two lines is joined.

>>> list(split_sentences(["Nieuws", 'Dr. De Wit komt. "Nu?" vroeg ze. Het', "regent."], Tokeniser("nl")))
['Nieuws', 'Dr. De Wit komt.', '"Nu?" vroeg ze.', 'Het regent.']
"""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from lambent.limits import MAX_SENTENCE_CHARACTERS, MAX_TOKENS
from lambent.text.cleaning import APOSTROPHES, clean_characters
from lambent.text.layout import is_heading, run_on, with_neighbours
from lambent.text.tokeniser import CHUNK, Tokeniser, pattern

_END = re.compile(
    r"""(?<![.!?…]) (?P<marks>[.!?…]++) (?:["'”’)\]»] | \s» | \s''(?!\w))*+ \s+
    (?= [-–—"'“‘„«(\[,\#@]*+ (?:\.{2,}+|\s)? (?P<next>\w{1,20} | [^\s,;:)».!?]) )""",
    re.VERBOSE,
)
_ITEM = re.compile(r"(?:[-–—•*]|\d{1,2}[.)]|[a-z]\))\s")
_LAST_WORD = re.compile(r"[^\W_][\w.-]*$")
_CLAUSE_MARK = re.compile(r"[,;:(\"„“«–—] *")
_LOOK_BACK = 40
_LONGEST_ADVERBIAL = 80  # characters


class Passage(NamedTuple):
    """A text that has a name of its own, as the row of a table does."""

    id: str
    text: str


def split_paragraphs(lines: Iterable[str]) -> Iterator[Iterator[str]]:
    """The runs of lines between empty ones."""
    return (run for filled, run in groupby(lines, lambda line: bool(CHUNK.search(line))) if filled)


def split_sentences(lines: Iterable[str], tokeniser: Tokeniser) -> Iterator[str]:
    """The sentences of a text, as a stream. A sentence that was wrapped over lines has spaces for its line ends."""
    for paragraph in split_paragraphs(lines):
        yield from _sentences(paragraph, tokeniser)


def _sentences(paragraph: Iterable[str], tokeniser: Tokeniser) -> Iterator[str]:
    pending = ""
    for before, line, after in with_neighbours(map(str.strip, paragraph)):
        if pending and (
            _is_too_long(pending)
            or _item_follows(pending, line)
            or (pending == before[-1] and is_heading(before, line, after, tokeniser.language))
        ):
            yield pending
            pending = ""
        text, start = run_on(pending, line, tokeniser) if pending else line, 0
        for end in _END.finditer(text, max(0, len(pending) - _LOOK_BACK)):
            if _ends_sentence(text, start, end, tokeniser):
                yield text[start : end.end()].rstrip()
                start = end.end()
        pending = text[start:]
    if pending:
        yield pending


def _is_too_long(sentence: str) -> bool:
    return len(sentence) > MAX_SENTENCE_CHARACTERS or sentence.count(" ") > MAX_TOKENS


def _item_follows(sentence: str, line: str) -> bool:
    return bool(_ITEM.match(line) and (sentence[-1] in ".!?…:;" or _ITEM.match(sentence)))


def _ends_sentence(text: str, start: int, end: re.Match[str], tokeniser: Tokeniser) -> bool:
    following, language = end["next"], tokeniser.language
    may_start_small = text[start].islower() or text.startswith(language.reduced, end.end())
    if following[0].islower() and not may_start_small:
        return False
    before = _LAST_WORD.search(text, max(start, end.start() - _LOOK_BACK), end.start())
    if end["marks"] != "." or not before:
        return True
    word = clean_characters(before[0])
    if before.start() == start and word.isdigit():  # the number of an item in a list
        return False
    if following[0].isdigit() and word.lower() in language.before_numbers:
        return False
    if len(word) == 1 and text.endswith((*APOSTROPHES, "/", "°"), 0, before.start()):  # auto's, km/h, 8 °C
        return True
    if word.lower() in language.final and following[0].isupper():
        clause = _CLAUSE_MARK.split(text[max(start, end.start() - _LONGEST_ADVERBIAL) : end.start()])[-1]
        opens_clause = pattern(language.adverbial).fullmatch(" ".join(clean_characters(clause).split()))
        return following in language.openers or not (opens_clause or following in language.continuations)
    return not tokeniser.is_abbreviation(word) or (following in language.openers and _may_end(word))


def _may_end(abbreviation: str) -> bool:
    """Initials, as in `the U.S. Then`, but not a title, or `e.g.` and its like."""
    return abbreviation.isupper() or len(abbreviation) == 1
