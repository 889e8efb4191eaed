"""A written grammar has the last word on tokens: what its lexicon lists as one word is one token.

>>> from lambent.text.tokeniser import Tokeniser
>>> known = {"Mr.", "Bo", "'s", "cat", "nap", "-s"}.__contains__
>>> tokens = respect_headwords(Tokeniser("und")("Mr. Bo's cat nap -s."), known)
>>> [token.form for token in tokens], is_final_stop(tokens[-1].form)
(['Mr.', 'Bo', "'s", 'cat', 'nap', '-s', '.'], True)
"""

from collections.abc import Callable, Iterator, Sequence

from lambent.record import Token

MAX_JOINED = 8  # tokens that one headword may be made of
MAX_AFFIX = 8  # characters in a headword that is split off

Known = Callable[[str], bool]


def respect_headwords(tokens: Sequence[Token], known: Known) -> list[Token]:
    """The tokens, joined where they touch and make a headword, and split where an affix such as `n't` is one."""
    found: list[Token] = []
    start = 0
    while start < len(tokens):
        *_, (token, start) = (tokens[start], start + 1), *_joinings(tokens, start, known)
        found += _split(token, known)
    return found


def is_final_stop(form: str) -> bool:
    """Whether a token may end a sentence, and so can be skipped there if the lexicon lacks it."""
    return not form.strip(".!?…。।؟")


def _joinings(tokens: Sequence[Token], start: int, known: Known) -> Iterator[tuple[Token, int]]:
    joined = tokens[start]
    for end, token in enumerate(tokens[start + 1 : start + MAX_JOINED], start + 2):
        if token.start != joined.end or token.surface or joined.surface:
            return
        joined = Token(joined.form + token.form, joined.start, token.end)
        if known(joined.form):
            yield joined, end


def _split(token: Token, known: Known, affixes: int = 3) -> list[Token]:
    form = token.form
    if not affixes or form.isalnum() or token.surface or known(form):
        return [token]
    for size in range(min(MAX_AFFIX, len(form) - 1), 0, -1):
        before, suffix = _cut(token, len(form) - size)
        if _is_affix(suffix.form, known):
            return [*_split(before, known, affixes - 1), suffix]
        prefix, after = _cut(token, size)
        if _is_affix(prefix.form, known):
            return [prefix, *_split(after, known, affixes - 1)]
    return list(_cut(token, len(form) - 1)) if form.endswith(".") and known(form[:-1]) else [token]


def _is_affix(form: str, known: Known) -> bool:
    return not form.isalnum() and known(form)


def _cut(token: Token, place: int) -> tuple[Token, Token]:
    middle = token.start + place
    return Token(token.form[:place], token.start, middle), Token(token.form[place:], middle, token.end)
