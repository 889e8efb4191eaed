"""The tokens of a sentence for a written grammar, whose lexicon has the last word on where they begin and end.

>>> from lambent.text.tokeniser import Tokeniser
>>> known, text = {"Mr.", "but not", "pan", "galactic"}.__contains__, "Mr. pan-galactic but not."
>>> [token.form for token in lexical_tokens(text, Tokeniser("und")(text), known)]
['Mr.', 'pan', '-', 'galactic', 'but not', '.']
"""

import re
from collections.abc import Iterator, Sequence

from lambent.record import Token, is_word
from lambent.text.headwords import Known, respect_headwords

MAX_WORDS = 4  # in a headword with spaces
_PIECE = re.compile(r"\w+|\W")


def lexical_tokens(text: str, tokens: Sequence[Token], known: Known) -> list[Token]:
    tokens, found, start = respect_headwords(tokens, known), list[Token](), 0
    while start < len(tokens):
        first = tokens[start]
        ends = range(min(start + MAX_WORDS, len(tokens)), start + 1, -1)
        if end := next((end for end in ends if known(text[first.start : tokens[end - 1].end])), None):
            found.append(Token(text[first.start : tokens[end - 1].end], first.start, tokens[end - 1].end))
        else:
            found += _pieces(first, known)
        start = end or start + 1
    return found


def _pieces(token: Token, known: Known) -> Iterator[Token]:
    """An unknown token falls apart at its hyphens and other marks, if that leaves only known words."""
    pieces = [] if token.surface or token.form.isalnum() or known(token.form) else list(_PIECE.finditer(token.form))
    words = [piece[0] for piece in pieces if is_word(piece[0])]
    if words and all(map(known, words)):
        yield from (Token(piece[0], token.start + piece.start(), token.start + piece.end()) for piece in pieces)
    else:
        yield token
