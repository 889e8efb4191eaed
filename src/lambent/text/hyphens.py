"""Whether the hyphen at the end of a line belongs to its word, by the word's shape and its language's `hyphens.txt`.

That table has first parts that usually take a hyphen (`well-`), such last parts (`-based`), and the whole words that
those would get wrong (`wellness`, `follow-up`).

>>> english = Tokeniser("en")
>>> [has_real_hyphen(*parts, english) for parts in (("gov", "ernment"), ("self", "taught"), ("anti", "Nazi"))]
[False, True, True]
"""

import re
from functools import cache

from lambent.bundle import language_file
from lambent.text.tokeniser import Tokeniser, pattern

_LAST_LETTERS = re.compile(r"[^\W_]*$")


@cache
def _table(code: str) -> frozenset[str]:
    path = language_file(code, "hyphens.txt")
    return frozenset(path.read_text("utf-8").split() if path else ())


def has_real_hyphen(first: str, second: str, tokeniser: Tokeniser) -> bool:
    """For the clean halves of a word. Printers break a word only between letters, and never after its first."""
    end, start = _end(first), second.partition("-")[0]
    if len(end) < 2 or len(start) < 2 or not (end[-1].isalpha() and start[0].isalpha()):
        return True
    if end[-1].isupper() != start[0].isupper() or (start[0].isupper() and not start.isupper()):
        return True
    if "-" in first and "-" in second:  # inside a phrase that is written as one word
        return True
    table, end, start = _table(tokeniser.code), end.lower(), start.lower()
    is_listed = not table.isdisjoint((f"{end}-{start}", f"{end}-", f"-{start}"))
    return end + start not in table and (
        is_listed or bool(pattern(tokeniser.language.hyphenated).search(f"{end}-{start}"))
    )


def is_one_word(first: str, second: str, tokeniser: Tokeniser) -> bool:
    """For a second half that is also a conjunction: `thous-` and `and` are one word, and `pre-` and `and` are not."""
    return f"{_end(first)}{second}".lower() in _table(tokeniser.code)


def _end(word: str) -> str:
    found = _LAST_LETTERS.search(word)
    return found[0] if found else ""
