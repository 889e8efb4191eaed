r"""Users' text, made fit to be shown.

>>> printable("a\tb\x1b"), cells("é猫"), shortened("lambent", 5), one_line("a\n b")
('a b�', ('é', '猫', ''), 'lamb…', 'a b')
"""

import unicodedata
from functools import lru_cache

import regex

_UNPRINTABLE = regex.compile(r"[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\p{Noncharacter_Code_Point}]")
_GRAPHEME = regex.compile(r"\X")
_MAX_LETTERS = 40  # of a word


def printable(text: str) -> str:
    """Text with its accents composed, and without characters that steer a terminal or that XML forbids."""
    text = unicodedata.normalize("NFC", text)
    return text if text.isprintable() else _UNPRINTABLE.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


@lru_cache(maxsize=1 << 14)
def cells(text: str) -> tuple[str, ...]:
    """What each cell of a terminal shows of `text`; the second cell of a wide character is empty."""
    if (text := printable(text)).isascii():
        return tuple(text)
    found: list[str] = []
    for grapheme in _GRAPHEME.findall(text):
        wide = unicodedata.east_asian_width(grapheme[0]) in "WF" or "\ufe0f" in grapheme
        found += (grapheme, "") if wide else (grapheme,)
    return tuple(found)


def flush_left(text: str, width: int) -> str:
    """Text that fills `width` cells: padded or cut on the right. No wide character is halved.

    >>> flush_left("a猫猫", 4), flush_left("猫猫猫", 4), flush_right("猫猫猫", 4)
    ('a猫…', '猫… ', ' …猫')
    """
    shown = cells(text)
    if len(shown) > width:
        shown = (*shown[: width - 1 if shown[width - 1] else width - 2], "…")
    return "".join(shown) + " " * (width - len(shown))


def flush_right(text: str, width: int) -> str:
    """The same, padded or cut on the left."""
    shown = cells(text)
    if len(shown) > width:
        shown = ("…", *shown[1 - width if shown[1 - width] else 2 - width :])
    return " " * (width - len(shown)) + "".join(shown)


def shortened(text: str, limit: int = _MAX_LETTERS) -> str:
    return text if len(text) <= limit else f"{text[: limit - 1]}…"


def one_line(text: str) -> str:
    """Text that cannot end a comment or a field: each run of white space is one space."""
    return " ".join(text.split())
