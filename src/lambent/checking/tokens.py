"""Whether a record's tokens are its text: nothing is left out, moved or exchanged."""

import unicodedata
from itertools import groupby, pairwise
from operator import attrgetter

from lambent.logic.errors import ProofError
from lambent.record import Record, Token, is_word

FILLERS = dict.fromkeys([0x115F, 0x1160, 0x3164, 0xFFA0])  # Hangul's, which are letters that nobody sees


def check_offsets(record: Record) -> None:
    """Tokens follow each other in the text, but the words of one written token share its place."""
    before = 0, 0
    for index, token in enumerate(record.tokens):
        place, written = (token.start, token.end), token.surface or token.form
        if record.text[token.start : token.end] != written or token.end - token.start != len(written):
            raise ProofError(f"token {index} is not the text at its offsets")
        if token.start < before[1] and not (token.surface and place == before):
            raise ProofError(f"token {index} is out of order")
        before = place
    for _, words in groupby((token for token in record.tokens if token.surface), attrgetter("start")):
        _check_split(list(words))


def _check_split(words: list[Token]) -> None:
    """A written token may stand for other words, as `du` does for `de le`, but not for one other, nor for marks."""
    surface = words[0].surface or ""
    written, held = _spelling(surface), _spelling("".join(word.form for word in words))
    if len(words) == 1 and held != written:
        raise ProofError(f"the text has {surface[:40]!r}, but its token is {words[0].form[:40]!r}")
    if written and set(written).isdisjoint(held):
        raise ProofError(f"the tokens of {surface[:40]!r} are not its words")


def _spelling(word: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", word.casefold())))


def check_covered(record: Record) -> None:
    """Every letter and digit of the text is in a token."""
    spans = [(token.start, token.end) for token in record.tokens]
    for (_, start), (end, _) in pairwise([(0, 0), *spans, (len(record.text), 0)]):
        if (skipped := record.text[start:end].strip()) and is_word(skipped.translate(FILLERS)):
            raise ProofError(f"no token holds the text {skipped[:40]!r}")
