"""The text of an XLE grammar, cut into sections, statements and tokens.

>>> (section,) = read_sections('TOY ENGLISH RULES (1.0) "a comment" S --> NP: (^ SUBJ)=!; VP. ----', "toy.lfg")
>>> section.kind, " ".join(token.text for token in section.statements[0])
('RULES', 'S --> NP : ( ^ SUBJ ) = ! ; VP')
"""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from typing import Literal, NamedTuple, NoReturn

from lambent.logic.errors import NotationError


class XleToken(NamedTuple):
    """A `name` has lost its backquotes. A `form` is a semantic form, whose `text` is the quote and `inner` the rest."""

    kind: Literal["name", "local", "projection", "form", "mark"]
    text: str
    file: str | None
    line: int
    inner: tuple["XleToken", ...] = ()
    escaped: bool = False
    touches: bool = False  # no space stands before it

    def fail(self, cause: str) -> NoReturn:
        raise NotationError(cause, self.file, self.line)

    def refuse(self, construct: str) -> NoReturn:
        self.fail(f"{construct} is not supported")


class Section(NamedTuple):
    """`version` and `language` name it. A statement is the tokens up to a full stop."""

    version: str
    language: str
    kind: str
    statements: list[list[XleToken]]
    header: XleToken


_BLANK = r'(?:\s|"(?:[^"`]|`.)*+")*+'
_SPACE = re.compile(_BLANK, re.DOTALL)
_HEADER = re.compile(r"([^\s\"]+)\s+([^\s\"]+)\s+([A-Za-z]+)\s*\(\s*1\.0\s*\)")
_END = re.compile(r"-{4,}|\Z")
_HEADWORD = re.compile(r"(?:`.|\S)+")
_SETTING = re.compile(r"(?:`.|[^\s\".()]|\.(?=[\w/.]))+|[().]")
_ESCAPE = re.compile(r"`(.)", re.DOTALL)
_LETTER = r"(?:`.|\w|-(?!-?>))"
_TOKENS = rf"""
    (?P<mark> --> | -> | <- | ~= | ~\$ | << | >> | (?:=c|\$c|<h|>h|<s|>s|M\*)(?![\w`-]) | \#\d+(?:\#(?:\d+|\*))? )
  | (?P<projection> \w+:: ) | (?P<local> %{_LETTER}+ ) | (?P<name> (?:\+(?=\w)|{_LETTER})(?:{_LETTER}|PRIME)* )
  | (?P<form> '(?:[^'`]|`.)*+' ) | (?P<other> . )"""
_TOKEN = re.compile(_TOKENS.replace("PRIME", "'"), re.VERBOSE | re.DOTALL)
_TOKEN_IN_FORM = re.compile(
    _TOKENS.replace("|PRIME", "").replace("| <- ", "").replace("|<h|>h|<s|>s", ""), _TOKEN.flags
)
_SIGNS = {"↑": "^", "↓": "!", "→": "-->", "∈": "$", "¬": "~", "≠": "~="}  # as textbooks print them
_KINDS = ("CONFIG", "RULES", "TEMPLATES", "LEXICON")


class _Cutter:
    def __init__(self, text: str, file: str | None) -> None:
        self.text, self.file, self.position = text, file, 0
        self.line_ends = [match.start() for match in re.finditer("\n", text)]

    def here(self, text: str = "", position: int | None = None) -> XleToken:
        before = (self.position if position is None else position) - 1
        line, touches = bisect_right(self.line_ends, before) + 1, not self.text[before : before + 1].isspace()
        return XleToken("name", _ESCAPE.sub(r"\1", text), self.file, line, (), "`" in text, touches)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if space := _SPACE.match(self.text, self.position):
            self.position = space.end()
        if self.text.startswith('"', self.position):
            self.here().fail("this comment has no closing quotation mark")
        if match := pattern.match(self.text, self.position):
            self.position = match.end()
        return match

    def token(self, match: re.Match[str]) -> XleToken:
        token = self.here(match[0], match.start())
        match match.lastgroup:
            case "name":
                return token
            case "local":
                return token._replace(kind="local")
            case "projection":
                return token._replace(kind="projection")
            case "form":
                parts = _TOKEN_IN_FORM.finditer(self.text, match.start() + 1, match.end() - 1)
                inner = tuple(self.token(part) for part in parts if not part[0].isspace())
                return token._replace(kind="form", text="'", inner=inner)
        return token._replace(kind="mark", text=_SIGNS.get(token.text, token.text))

    def setting(self, match: re.Match[str]) -> XleToken:
        token = self.here(match[0], match.start())
        return token._replace(kind="mark") if match[0] in "()." else token

    def statement(self, kind: str) -> list[XleToken]:
        tokens = []
        if kind == "LEXICON" and (headword := self.take(_HEADWORD)):
            tokens.append(self.here(headword[0], headword.start()))
        while not self.take(_END) and (match := self.take(_SETTING if kind == "CONFIG" else _TOKEN)):
            token = self.setting(match) if kind == "CONFIG" else self.token(match)
            if token[:2] == ("mark", ".") and tokens:
                return tokens
            tokens.append(token)
        (tokens[0] if tokens else self.here()).fail("this statement does not end in a full stop")


def read_sections(text: str, file: str | None) -> Iterator[Section]:
    """The sections of a file, each from its header to `----`."""
    cutter = _Cutter(unicodedata.normalize("NFC", text.removeprefix("\ufeff").replace("\r\n", "\n")), file)
    while True:
        if not (header := cutter.take(_HEADER)):
            if cutter.position == len(cutter.text):
                return
            cutter.here().fail("expected a section of a grammar in XLE's notation, such as `TOY ENGLISH RULES (1.0)`")
        kind, place = header[3].upper(), cutter.here(header[0], header.start())
        if kind not in _KINDS:
            place.refuse(f"a {kind} section")
        statements = []
        while not cutter.take(_END):
            if _HEADER.match(cutter.text, cutter.position):
                cutter.here().fail("expected `----` to close the section before this one")
            statements.append(cutter.statement(kind))
        yield Section(header[1], header[2], kind, statements, place)
