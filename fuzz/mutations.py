"""A mutation changes a text word by word, so that much of it still reads and the faults lie deep.

>>> import random
>>> mutate(b"np/n", random.Random(1)) != b"np/n"
True
"""

import re

_TOKEN = re.compile(rb"\d+|[A-Za-z_\x80-\xff]+|\s+|.", re.DOTALL)
_NUMBERS = [b"0", b"1", b"2", b"7", b"-1", b"-9", b"1.5", b"1e999", b"4294967296", b"9" * 30, b"9" * 5000, "²".encode()]
_WORDS = [b"", b"null", b"_", *(word.encode() for word in ("é", "İß", "٣", "\u2028", "\u200b", "😀", "\\ud800"))]
_MARKS = [*(bytes([mark]) for mark in b"()[]{}<>\\/|,.:;'\"#%*?@^$&!=-~` \t\r\n\0\xff"), b"[]", b"{}", b"()", b'""']
_LONG_RUN = 3000  # deeper than any limit on nesting


def mutate(data, rng):
    """`data` with one to three changes."""
    tokens = _TOKEN.findall(data)
    for _ in range(rng.choice((1, 1, 1, 2, 3))):
        tokens = tokens or [b""]
        start = rng.randrange(len(tokens))
        end = start + rng.choice((1, 1, 2, 3, 5, 8, 30))
        match rng.randrange(20):
            case 0 | 1 | 2:
                del tokens[start:end]
            case 3 | 4:
                place = rng.choice((end, rng.randrange(len(tokens))))
                tokens[place:place] = tokens[start:end]
            case 5 | 6:
                tokens.insert(start, rng.choice(_MARKS))
            case 7:
                tokens[start:end] = tokens[start:end] * (rng.choice((30, _LONG_RUN)) if rng.random() < 0.2 else 2)
            case 8:
                tokens = _with_line_moved(tokens, rng)
            case 9 | 10:
                tokens = _with_group_replaced(tokens, rng)
            case 11 | 12 | 13:
                _replace(tokens, bytes.isdigit, _NUMBERS, rng)
            case _:
                _replace(tokens, bytes.isalpha, _WORDS, rng)
    return b"".join(tokens)


def _replace(tokens, is_of_kind, awkward, rng):
    """Put another token of the same kind in the place of one."""
    if places := [place for place, token in enumerate(tokens) if is_of_kind(token)]:
        tokens[rng.choice(places)] = rng.choice(awkward) if rng.random() < 0.4 else tokens[rng.choice(places)]


def _with_line_moved(tokens, rng):
    lines = b"".join(tokens).splitlines(keepends=True) or [b""]
    line = lines.pop(rng.randrange(len(lines)))
    for _ in range(rng.randrange(3)):
        lines.insert(rng.randint(0, len(lines)), line)
    return _TOKEN.findall(b"".join(lines))


def _with_group_replaced(tokens, rng):
    """Put the inside of one pair of brackets, or nothing, into another pair."""
    groups, opened = [], []
    for place, token in enumerate(tokens):
        if token in (b"(", b"[", b"{"):
            opened.append(place + 1)
        elif token in (b")", b"]", b"}") and opened:
            groups.append(slice(opened.pop(), place))
    if groups:
        tokens[rng.choice(groups)] = tokens[rng.choice(groups)] if rng.random() < 0.7 else []
    return tokens
