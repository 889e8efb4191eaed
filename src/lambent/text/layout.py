"""What the end of a line means: a heading is over, a word is broken, or the column is merely full.

>>> english = Tokeniser("en")
>>> run_on("the gov-", "ernment", english), run_on("a well-", "known one", english), run_on("pre-", "and", english)
('the government', 'a well-known one', 'pre- and')
"""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial, reduce
from itertools import islice

from lambent.limits import MAX_SENTENCE_CHARACTERS
from lambent.text.cleaning import SOFT_HYPHEN, clean_characters
from lambent.text.hyphens import has_real_hyphen, is_one_word
from lambent.text.language import Language
from lambent.text.tokeniser import Tokeniser

_HEADING = 50  # characters, which a heading stays under
_NARROWEST = 24  # characters in a column of prose; shorter lines are those of a list
_FULL = 0.9  # of the longest line near it, which a full line reaches in type of unequal widths
_NEIGHBOURS = 3  # lines on either side
_LONGEST_WORD = 60
_BROKEN = re.compile(rf"\w[\w'’\u0300-\u036f{SOFT_HYPHEN}-]*(?=[-‐]$)")
_WORD = re.compile(rf"\w[\w\u0300-\u036f{SOFT_HYPHEN}]*(?:-\w+)*")
_PROSE = re.compile(r"[.!?…](?:\W|$)|[,;-]$")

Ahead = Callable[[], Sequence[str]]


def with_neighbours(lines: Iterable[str]) -> Iterator[tuple[Sequence[str], str, Ahead]]:
    """Each line, with those before it and a function for those after it: they are read only if they are needed."""
    before: deque[str] = deque(maxlen=_NEIGHBOURS)
    after: deque[str] = deque()
    rest = iter(lines)

    def ahead() -> Sequence[str]:
        after.extend(islice(rest, _NEIGHBOURS - len(after)))
        return after

    while (line := after.popleft() if after else next(rest, None)) is not None:
        yield before, line, ahead
        before.append(line)


def is_heading(before: Sequence[str], following: str, ahead: Ahead, language: Language) -> bool:
    """Whether the last line of `before` stands alone: it is short and has no final mark, and a capital follows.

    A line of a narrow column looks the same, but ends only because the next word did not fit.
    """
    line, word = before[-1], following.split(maxsplit=1)[0]
    if not (len(line) < _HEADING and line[-1].isalnum() and word[0].isupper()):
        return False
    if word in language.openers:
        return True
    after = [following, *ahead()]
    width = max(map(len, [*before, *after]))
    is_full = len(line) + 1 + len(word) > max(_FULL * width, _NARROWEST)
    return not (is_full and any(other[0].islower() or _PROSE.search(other) for other in after))


def run_on(text: str, line: str, tokeniser: Tokeniser) -> str:
    """The text continued by the next line: after a space or, if it ends in half a word, without one."""
    if text.endswith(SOFT_HYPHEN):
        return text + line
    left, right = _BROKEN.search(text, max(0, len(text) - _LONGEST_WORD)), _WORD.match(line)
    if not (left and right):
        return f"{text} {line}"
    first, second = clean_characters(left[0]), clean_characters(right[0])
    if second in tokeniser.language.conjunctions and not is_one_word(first, second, tokeniser):
        return f"{text} {line}"
    return (text if has_real_hyphen(first, second, tokeniser) else text[:-1]) + line


def unwrapped(text: str, tokeniser: Tokeniser) -> str:
    """A sentence on one line, unless it is so long that it will be refused."""
    if len(text) > MAX_SENTENCE_CHARACTERS:
        return text
    lines = [line for line in map(str.strip, text.splitlines()) if line]
    return reduce(partial(run_on, tokeniser=tokeniser), lines) if lines else ""
