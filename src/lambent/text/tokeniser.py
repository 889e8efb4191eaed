"""A token is a slice of its sentence: a word, a number, an address or a punctuation mark.

>>> [token.form for token in Tokeniser("nl")("'s Ochtends eet dr. De Wit (o.a.) 1.000 kiwi's.")]
["'s", 'Ochtends', 'eet', 'dr.', 'De', 'Wit', '(', 'o.a.', ')', '1.000', "kiwi's", '.']
"""

import re
from functools import lru_cache

import regex

from lambent.record import Token
from lambent.text.language import language
from lambent.text.multiword import Splitter, Table

# White space, control characters and the marks that only steer the display all separate tokens.
CHUNK = re.compile(r"[^\s\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff]+")
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_INITIALS = regex.compile(r"\p{L}|\p{Lu}?\p{L}{1,2}(?:\.-?\p{L}{1,3})+")
_VISIBLE = regex.compile(r"[^\p{Default_Ignorable_Code_Point}\p{Cf}]")
_LETTERS = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}_\u00ad\u200c\u200d]*+"
_ADDRESS = r"(?:[a-z]{3,8}://|www\.)[^<>\"]*[^<>\".,;:!?)\]}'’”»]|[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+"
_JOINER = r"[-‐‑'’/&]|(?<=\d)[.,:](?=\d)|(?<=\p{L})\.(?=\p{Ll}|\p{Lu}{1,3}\b|\p{Lu}\p{Ll}{1,2}\.)"
_WORD = rf"[#@]?{_LETTERS}(?:(?:{_JOINER}){_LETTERS})*+(?:(?<=\d),-+)?"
_FLAG = r"[\U0001f1e6-\U0001f1ff]{1,2}[\p{M}\u200d]*+"  # for these `\X` would count back to the start of their row
_MARK = rf"\.{{2,}}|[!?]+|-{{2,}}|,,|''|``|{_FLAG}|\X"


def _pattern(source: str, template: str = "{}") -> regex.Pattern[str]:
    """A language's pattern; one that it leaves empty matches nothing."""
    return regex.compile(template.format(source.replace("'", "['’]") or "(?!)"), regex.IGNORECASE | regex.V1)


class Tokeniser:
    """Splits the sentences of one language, and then the `multiword` tokens that a treebank taught a model."""

    def __init__(self, code: str, multiword: Table | None = None) -> None:
        self._multiword = Splitter(multiword or {})
        self.language = facts = language(code)
        self._whole = _pattern(facts.whole, r"(?:{})(?![\p{{L}}\p{{N}}])")
        self._prefix = _pattern(facts.prefixes, "(?:{})(?=.)")
        self._suffix = _pattern(facts.suffixes, "(?r)(?<=.)(?:{})$")
        self._infix = _pattern(facts.infixes, "({})")
        self._token = regex.compile(f"(?P<address>{_ADDRESS})|(?P<word>{_WORD})|{_MARK}")
        self._split = lru_cache(maxsize=1 << 17)(self._split_chunk)

    def __call__(self, text: str) -> list[Token]:
        tokens, end, chunks = [], 0, CHUNK.findall(text)
        split, last = self._split, len(chunks) - 1
        for index, chunk in enumerate(chunks):
            for form in split(chunk, index == last):
                start = text.find(form, end)
                tokens.append(Token(form, start, end := start + len(form)))
        return self._multiword(tokens)

    def is_abbreviation(self, word: str) -> bool:
        """Whether a full stop after `word` belongs to it. Any letter may be an initial, but `u` is a pronoun."""
        return word.lower() in self.language.abbreviations or bool(_INITIALS.fullmatch(word) and word != "u")

    def _split_chunk(self, chunk: str, last: bool) -> tuple[str, ...]:
        forms: list[str] = []
        position = 0
        while match := self._whole.match(chunk, position) or self._token.match(chunk, position):
            form, position = match[0], match.end()
            if match.lastgroup == "word":
                *parts, form = self._split_word(form)
                forms += parts
                stop = chunk.startswith(".", position) and not chunk.startswith("..", position)
                if stop and self.is_abbreviation(form) and not (last and len(form) == 1):
                    form, position = form + ".", position + 1
            if _VISIBLE.search(form):
                forms.append(form)
        return tuple(forms)

    def _split_word(self, word: str) -> list[str]:
        before: list[str] = []
        after: list[str] = []
        while not self._whole.fullmatch(word):
            if (affix := self._prefix.match(word)) and affix[0]:
                before.append(affix[0])
                word = word[affix.end() :]
            elif (affix := self._suffix.search(word)) and affix[0]:
                after.append(affix[0])
                word = word[: affix.start()]
            else:
                return [*before, *filter(None, self._infix.split(word)), *reversed(after)]
        return [*before, word, *reversed(after)]


def split_at_spaces(text: str) -> list[Token]:
    """The tokens of a sentence that its writer has already split. `-LRB-` and its like are brackets."""
    tokens, end = [], 0
    for form in CHUNK.findall(text):
        start = text.find(form, end)
        end = start + len(form)
        if form in _BRACKETS:
            tokens.append(Token(_BRACKETS[form], start, end, surface=form))
        elif form.isascii() or _VISIBLE.search(form):
            tokens.append(Token(form, start, end))
    return tokens
