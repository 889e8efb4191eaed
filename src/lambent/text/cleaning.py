r"""The clean word of a form: what is left when typography and layout are taken out of it.

A token's form is a slice of its text. Whatever looks a word up (a network, a lexicon, a search) looks up the clean one.

>>> [clean_word(form) for form in ("ﬁnally", "stu\u00addent", "gov-\nernment", "n´t", "n 't", "nt", "4 000")]
['finally', 'student', 'government', "n't", "n't", "n't", '4000']
"""

import re
import unicodedata
from collections.abc import Iterable

APOSTROPHES = "'’‘ʼ´′＇`"
SOFT_HYPHEN = "\u00ad"
_CHARACTERS = str.maketrans(
    dict.fromkeys(APOSTROPHES.replace("`", ""), "'")
    | dict.fromkeys("‐‑−", "-")
    | dict.fromkeys(f"{SOFT_HYPHEN}\u200b\u2060\ufeff", "")
    | {ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆĳĲ"}
)
_BACKTICK = re.compile(r"(?<=\w)`|^`(?=\w)")  # elsewhere it is the Penn Treebank's opening quote
_BROKEN = re.compile(r"(?<=[^\W\d_]{2})-[^\S\n\r]*[\n\r]\s*(?=([^\W\d_]))")
_INNER_SPACE = re.compile(r"(?<=[-'])\s+|\s+(?=')|(?<=\d)\s(?=\d{3})")
_NEGATION = "n't"
# The auxiliaries that English negates with a clitic, which informal text writes without its apostrophe.
_NEGATED = re.compile("ai|are|ca|could|did|do|does|had|has|have|is|must|need|should|was|were|wo|would", re.IGNORECASE)


def clean_characters(text: str) -> str:
    """Composed accents, one apostrophe and one hyphen, letters for ligatures, and no soft hyphens."""
    return text if text.isascii() else unicodedata.normalize("NFC", text.translate(_CHARACTERS))


def clean_word(form: str) -> str:
    """The word that a form spells. Letter case is kept, and the result is never empty."""
    if form[-2:] == "nt" and (form == "nt" or _NEGATED.fullmatch(form[:-2])):
        return form[:-2] + _NEGATION
    if form.isascii() and form.isalnum():
        return form
    word = _BACKTICK.sub("'", clean_characters(form))
    if len(word.split()) > 1:
        word = _BROKEN.sub(lambda found: "" if found[1].islower() else "-", word)
        word = _INNER_SPACE.sub("", word)
    return word or form


def clean_words(forms: Iterable[str]) -> list[str]:
    """The clean words of a sentence, in which capitals do not hide a negation.

    >>> clean_words(["WINDOWS", "NT", "DOES", "NT", "ﬂy"])
    ['WINDOWS', 'NT', 'DOES', "N'T", 'fly']
    """
    words = list(map(clean_word, forms))
    if "NT" in words:
        for index in range(1, len(words)):
            if words[index] == "NT" and words[index - 1].isupper() and _NEGATED.fullmatch(words[index - 1]):
                words[index] = _NEGATION.upper()
    return words
