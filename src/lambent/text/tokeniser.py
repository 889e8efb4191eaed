"""A token is a slice of its sentence: a word, a number, an address or a punctuation mark.

>>> [token.form for token in Tokeniser("nl")("'s Ochtends eet dr. De Wit (o.a.) 1.000 kiwi's.")]
["'s", 'Ochtends', 'eet', 'dr.', 'De', 'Wit', '(', 'o.a.', ')', '1.000', "kiwi's", '.']
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

import regex

from lambent.record import Token
from lambent.text.cleaning import APOSTROPHES, SOFT_HYPHEN, clean_characters
from lambent.text.language import language
from lambent.text.multiword import MultiwordSplitter, Table

# White space, control characters and the marks that only steer the display all separate tokens.
CHUNK = re.compile(r"[^\s\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff]+")
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_INITIALS = regex.compile(r"\p{L}|\p{Lu}?\p{L}{1,2}(?:\.-?\p{L}{1,3})+")
_VISIBLE = regex.compile(r"[^\p{Default_Ignorable_Code_Point}\p{Cf}]")
_LETTERS = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}_\u200c\u200d]*+"
_ADDRESS = r"(?:[a-z]{3,8}://|www\.)[^<>\"]*[^<>\".,;:!?)\]}'’”»]|[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+"
_JOINER = r"[-'/&]|(?<=\d)[.,:](?=\d)|(?<=\p{L})\.(?=\p{Ll}|\p{Lu}{1,3}\b|\p{Lu}\p{Ll}{1,2}\.)"
_WORD = rf"(?:[#@]|(?<=^|[(\[=])[-+](?=\d))?{_LETTERS}(?:(?:{_JOINER}){_LETTERS})*+(?:(?<=\d),-+)?"
_FLAG = r"[\U0001f1e6-\U0001f1ff]{1,2}[\p{M}\u200d]*+"  # for these `\X` would count back to the start of their row
_MARK = rf"\.{{2,}}|[!?]+|-{{2,}}|,,|''|``|{_FLAG}|\X"
# What any language writes with a space inside: a word broken over lines, and thousands that cannot be two numbers.
_SPACED = (
    r"(?<=\w)[-‐\u00ad][ \t]*+[\r\n]\s*+(?=\w)|\b[1-9]\d{0,2}(?:[\u00a0\u2009\u202f]\d{3}|(?: \d{3}){0,4} 0\d\d){1,5}\b"
)
_MAY_BE_SPACED = re.compile(rf"[\r\n]|\d\s\d|[{APOSTROPHES}]\s|\s[{APOSTROPHES}]")
_SPACE = re.compile(r"\s")
_LETTER = regex.compile(r".\p{M}*+", regex.DOTALL)
_UNEVEN = re.compile(r"[`\u00adﬀ-ﬆĳĲ]")  # what cleaning does not replace letter for letter
_BACKTICK = re.compile(r"(?<=\w)`(?=\u00ad*\w)|(?<=\w\u00ad)`")


@cache
def pattern(source: str, template: str = "{}") -> regex.Pattern[str]:
    """A language's pattern; one that it leaves empty matches nothing."""
    return regex.compile(template.format(source or "(?!)"), regex.IGNORECASE | regex.V1)


class Tokeniser:
    """Splits the sentences of one language, and then the `multiword` tokens that a treebank taught a model."""

    def __init__(self, code: str, multiword: Table | None = None) -> None:
        self._multiword = MultiwordSplitter(multiword or {})
        self.code = code
        self.language = facts = language(code)
        self._whole = pattern(facts.whole, r"(?:{})(?![\p{{L}}\p{{N}}])")
        self._prefix = pattern(facts.prefixes, "(?:{})(?=.)")
        self._suffix = pattern(facts.suffixes, "(?r)(?<=.)(?:{})$")
        self._infix = pattern(facts.infixes, "({})")
        self._spaced = pattern("|".join(filter(None, (facts.spaced.replace("'", f"[{APOSTROPHES}]"), _SPACED))))
        self._token = regex.compile(f"(?P<address>{_ADDRESS})|(?P<word>{_WORD})|{_MARK}")
        self._split = lru_cache(maxsize=1 << 15)(self._split_chunk)

    def __call__(self, text: str) -> list[Token]:
        joined = self._spaced.sub(_closed_up, text) if _MAY_BE_SPACED.search(text) else text
        tokens, at, chunks = [], 0, CHUNK.findall(joined)
        split, last, conjunctions = self._split, len(chunks) - 1, self.language.conjunctions
        for index, chunk in enumerate(chunks):
            at = joined.find(chunk, at)
            suspended = chunk[-1] == "-" and index < last and chunks[index + 1] in conjunctions
            for start, end in split(chunk, index == last, suspended):
                tokens.append(Token(text[at + start : at + end], at + start, at + end))
            at += len(chunk)
        return self._multiword(tokens)

    def is_abbreviation(self, word: str) -> bool:
        """Whether a full stop after `word` belongs to it. Any letter may be an initial, but `u` is a pronoun."""
        word = clean_characters(word)
        return word.lower() in self.language.abbreviations or bool(_INITIALS.fullmatch(word) and word != "u")

    def _split_chunk(self, chunk: str, last: bool, suspended: bool) -> tuple[tuple[int, int], ...]:
        """The start and end of each token. The rules see clean characters, so that typography changes no token."""
        if not _UNEVEN.search(chunk) and len(clean := clean_characters(chunk)) == len(chunk):
            return tuple(self._spans(clean, last, suspended))
        clean, places = "", []
        for letter in _LETTER.finditer(_BACKTICK.sub("'", chunk)):
            clean += (characters := clean_characters(letter[0]))
            places += [letter.span()] * len(characters)
        spans: list[tuple[int, int]] = []
        for start, end in self._spans(clean, last, suspended):
            inside_ligature = spans and places[start][0] < spans[-1][1]
            spans.append((spans.pop()[0] if inside_ligature else places[start][0], places[end - 1][1]))
        return tuple(spans)

    def _spans(self, chunk: str, last: bool, suspended: bool) -> Iterator[tuple[int, int]]:
        position = 0
        while match := self._whole.match(chunk, position) or self._token.match(chunk, position):
            form, start, position = match[0], match.start(), match.end()
            if match.lastgroup == "word":
                *parts, form = self._split_word(form)
                for part in parts:
                    yield start, (start := start + len(part))
                stop = chunk.startswith(".", position) and not chunk.startswith("..", position)
                abbreviated = stop and self.is_abbreviation(form) and not (last and len(form) == 1)
                if abbreviated or (suspended and position == len(chunk) - 1):
                    position += 1
            if _VISIBLE.search(form):
                yield start, position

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


def _closed_up(spaced: regex.Match[str]) -> str:
    """Soft hyphens keep the place of the spaces, and cleaning then takes them out."""
    return _SPACE.sub(SOFT_HYPHEN, spaced[0])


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
