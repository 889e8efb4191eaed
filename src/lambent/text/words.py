r"""Words in grammars, samples and lexicons. One with a sign of the notation goes in double quotes, with `\"` and `\\`.

>>> bare = re.compile(r"\w+")
>>> quoted("cat", bare), quoted('"', bare), scan_word(Scanner(r'"\"" : np'), bare)
('cat', '"\\""', '"')
"""

import re

from lambent.logic.scanner import Scanner
from lambent.text.cleaning import clean_word

BARE_WORD = re.compile(r'[^\s,:"#]+')  # before the colon of an entry
QUOTED = re.compile(r'"((?:[^"\\\s]|\\\S)+)"')
_UNTIL_COMMENT = re.compile(rf"(?:{QUOTED.pattern}|[^#])*")


def scan_word(scanner: Scanner, bare: re.Pattern[str]) -> str:
    if found := scanner.take(QUOTED):
        return re.sub(r"\\(.)", r"\1", found[1])
    return scanner.expect(bare, "a word")[0]


def quoted(word: str, bare: re.Pattern[str]) -> str:
    """The word as `scan_word` reads it."""
    return word if bare.fullmatch(word) else '"' + re.sub(r'["\\]', r"\\\g<0>", word) + '"'


def folded(word: str) -> str:
    """The clean word, in lower case."""
    return clean_word(word).lower()


def uncommented(line: str) -> str:
    """A line up to a `#` that is not in quotes."""
    found = _UNTIL_COMMENT.match(line) if "#" in line else None
    return (found[0] if found else line).rstrip()
