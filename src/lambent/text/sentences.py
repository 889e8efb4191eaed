"""Running text to sentences.

A sentence ends at an empty line, after a heading, before an item of a list, and at a final mark that no
abbreviation claims.

>>> list(split_sentences(["Nieuws", 'Dr. De Wit komt. "Nu?" vroeg ze. Het', "regent."], Tokeniser("nl")))
['Nieuws', 'Dr. De Wit komt.', '"Nu?" vroeg ze.', 'Het regent.']
"""

import re
from collections.abc import Iterable, Iterator

from lambent.limits import MAX_SENTENCE_CHARACTERS, MAX_TOKENS
from lambent.text.tokeniser import CHUNK, Tokeniser

_END = re.compile(
    r"""(?<![.!?…]) (?P<marks>[.!?…]++) (?:["'”’)\]»] | \s» | \s''(?!\w))*+ \s+
    (?= [-–—"'“‘„«(\[,\#@]*+ (?:\.{2,}+|\s)? (?P<next>\w{1,20} | [^\s,;:)».!?]) )""",
    re.VERBOSE,
)
_ITEM = re.compile(r"(?:[-–—•*]|\d{1,2}[.)]|[a-z]\))\s")
_LAST_WORD = re.compile(r"[^\W_][\w.-]*$")
_REDUCED_WORDS = ("'s ", "'t ", "’s ", "’t ")  # which start a Dutch sentence in lower case
_HEADING = 50  # characters; wrapped lines of prose are longer
_LOOK_BACK = 40


def split_sentences(lines: Iterable[str], tokeniser: Tokeniser) -> Iterator[str]:
    """The sentences of a text, as a stream. A sentence that was wrapped over lines has spaces for its line ends."""
    pending = previous = ""
    for line in lines:
        line = line.strip()
        blank = not CHUNK.search(line)
        if pending and (blank or _is_too_long(pending) or _ends_with_line(pending, previous, line)):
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


def _ends_with_line(sentence: str, line: str, following: str) -> bool:
    """Whether the layout shows that a sentence ends with `line`: it is a heading, or an item of a list follows."""
    if _ITEM.match(following) and (line[-1] in ".!?…:;" or _ITEM.match(sentence)):
        return True
    return sentence == line and len(line) < _HEADING and line[-1].isalnum() and following[:1].isupper()


def _ends_sentence(text: str, start: int, end: re.Match[str], tokeniser: Tokeniser) -> bool:
    following, language = end["next"], tokeniser.language
    if following[0].islower() and not (text[start].islower() or text.startswith(_REDUCED_WORDS, end.end())):
        return False
    before = _LAST_WORD.search(text, max(start, end.start() - _LOOK_BACK), end.start())
    if end["marks"] != "." or not before:
        return True
    word = before[0]
    if before.start() == start and word.isdigit():  # the number of an item in a list
        return False
    if following[0].isdigit() and word.lower() in language.before_numbers:
        return False
    if len(word) == 1 and text.endswith(("'", "’", "/", "°"), 0, before.start()):  # auto's, km/h, 8 °C
        return True
    if word.lower() in language.final and following[0].isupper():
        return True
    return not tokeniser.is_abbreviation(word) or (following in language.openers and _may_end(word))


def _may_end(abbreviation: str) -> bool:
    """Initials, as in `the U.S. Then`, but not a title, or `e.g.` and its like."""
    return abbreviation.isupper() or len(abbreviation) == 1
