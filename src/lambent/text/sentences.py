"""Running text to sentences.

A sentence ends at an empty line, after a heading, and at a final mark that no abbreviation claims.

>>> list(split_sentences(["Nieuws", 'Dr. De Wit komt. "Nu?" vroeg ze. Het', "regent."], Tokeniser("nl")))
['Nieuws', 'Dr. De Wit komt.', '"Nu?" vroeg ze.', 'Het regent.']
"""

import re
from collections.abc import Iterable, Iterator

from lambent.limits import MAX_SENTENCE_CHARACTERS, MAX_TOKENS
from lambent.text.tokeniser import CHUNK, Tokeniser

_END = re.compile(r"""(?<![.!?…])([.!?…]++)(?:["'”’)\]»]|\s»)*+\s+(?=[-–—"'“‘„«(\[,#@]*+\s?([^\s,;:)»]))""")
_LAST_WORD = re.compile(r"[^\W_][\w.-]*$")
_HEADING = 50  # characters; wrapped lines of prose are longer
_LOOK_BACK = 40


def split_sentences(lines: Iterable[str], tokeniser: Tokeniser) -> Iterator[str]:
    """The sentences of a text, as a stream. A sentence that was wrapped over lines has spaces for its line ends."""
    pending = previous = ""
    for line in lines:
        line = line.strip()
        blank = not CHUNK.search(line)
        if pending and (blank or (pending == previous and _is_heading(pending, line)) or _is_too_long(pending)):
            yield pending
            pending = ""
        if blank:
            continue
        text, start = f"{pending} {line}" if pending else line, 0
        for end in _END.finditer(text, max(0, len(pending) - _LOOK_BACK)):
            if _ends_sentence(text, start, end, tokeniser):
                yield text[start : end.end()].rstrip()
                start = end.end()
        pending, previous = text[start:], line
    if pending:
        yield pending


def _is_too_long(sentence: str) -> bool:
    return len(sentence) > MAX_SENTENCE_CHARACTERS or sentence.count(" ") > MAX_TOKENS


def _is_heading(line: str, following: str) -> bool:
    return len(line) < _HEADING and line[-1].isalnum() and following[:1].isupper()


def _ends_sentence(text: str, start: int, end: re.Match[str], tokeniser: Tokeniser) -> bool:
    marks, following = end[1], end[2]
    if following.islower() and not (text[start].islower() or text.startswith(("'s ", "'t ", "’s ", "’t "), end.end())):
        return False
    if marks != "." or not (before := _LAST_WORD.search(text, max(start, end.start() - _LOOK_BACK), end.start())):
        return True
    if before.start() == start and before[0].isdigit():  # the number of an item in a list
        return False
    word = before[0]
    if before.start() and text[before.start() - 1] in "'’" and len(word) == 1:  # the end of a word such as auto's
        return True
    return not tokeniser.is_abbreviation(word) or (word.lower() in tokeniser.language.final and following.isupper())
