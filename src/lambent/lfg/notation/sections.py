"""The text of an XLE grammar, cut into sections, statements and tokens.

>>> (section,) = read_sections('TOY ENGLISH RULES (1.0) "a comment" S --> NP: (^ SUBJ)=!; VP. ----')
>>> section.kind, " ".join(token.text for token in section.statements[0])
('RULES', 'S --> NP : ( ^ SUBJ ) = ! ; VP')
"""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from typing import Literal, NamedTuple, NoReturn

from lambent.lfg.notation.faults import Faults
from lambent.logic.errors import NotationError


class XleToken(NamedTuple):
    """A `name` has lost its backquotes, and has as `inner` the parameters of a complex category.

    A `form` is a semantic form, whose `text` is the quote and `inner` the rest. A `fault` ends a broken statement.
    """

    kind: Literal["name", "local", "projection", "form", "mark", "fault"]
    text: str
    file: str | None
    line: int
    inner: tuple["XleToken", ...] = ()
    escaped: bool = False
    touches: bool = False  # no space stands before it

    @property
    def spelling(self) -> str:
        """A name with its parameters."""
        return f"{self.text}[{''.join(part.spelling for part in self.inner)}]" if self.inner else self.text

    def fault(self, cause: str) -> NotationError:
        return NotationError(cause, self.file, self.line)

    def fail(self, cause: str) -> NoReturn:
        raise self.fault(cause)

    def refuse(self, construct: str) -> NoReturn:
        self.fail(f"{construct} is not supported")


class Section(NamedTuple):
    """`version` and `language` name it. A statement is the tokens up to a full stop, or in MORPHOLOGY a line's."""

    version: str
    language: str
    kind: str
    statements: list[list[XleToken]]
    header: XleToken


_BLANK = r'(?:\s|"(?:[^"`]|`.)*+")*+'
_SPACE = re.compile(_BLANK, re.DOTALL)
_HEADER = re.compile(r"([^\s\"]+)\s+([^\s\"]+)\s+([A-Za-z]+)\s*\(\s*\d\.\d+\s*\)")
_VERSION = re.compile(r"\(\s*1\.0\s*\)")
_END = re.compile(r"-{4,}|\Z")
_BEFORE_END = re.compile(rf"(?={_END.pattern})")
_HEADWORD = re.compile(r"(?:`.|\S)+")
_SETTING = re.compile(r"(?:`.|[^\s\".()]|\.(?=[\w/.]))+|[().]")
_ESCAPE = re.compile(r"`(.)", re.DOTALL)
_SIGNS = {"↑": "^", "↓": "!", "→": "-->", "∈": "$", "¬": "~", "≠": "~="}  # as textbooks print them
_LETTER = rf"(?:`.|\w|-(?!-?>)|[^\x00-\x7f\s{''.join(_SIGNS)}])"
_TOKENS = rf"""
    (?P<mark> \+?--> | -> | <- | ~= | ~\$ | << | >> | \$[<>]h[<>]s | (?:[=$]c|<h|>h|<s|>s|(?:M|LS|RS)\*)(?![\w`-])
      | \#\d+(?:\#(?:\d+|\*))? )
  | (?P<projection> \w+:: ) | (?P<local> %{_LETTER}+ ) | (?P<name> (?:\+(?=\w)|{_LETTER})(?:{_LETTER}|PRIME)* )
  | (?P<form> '(?:[^'`]|`.)*+' ) | (?P<other> . )"""
_TOKEN = re.compile(_TOKENS.replace("PRIME", "'"), re.VERBOSE | re.DOTALL)
_TOKEN_IN_FORM = re.compile(
    _TOKENS.replace("|PRIME", "").replace("| <- ", "").replace("|<h|>h|<s|>s", ""), _TOKEN.flags
)
_PARAMETERS = re.compile(r"\[([^\[\]()^!:;|@\"]+)\](_BASE)?")
_WORD_IN_LINE = re.compile(r'#.*|"[^"]*"|((?:`.|[^\s"])+)')
_NEXT_HEADER = re.compile(rf"^[ \t]*{_HEADER.pattern}|\Z", re.MULTILINE)
_MORPHOLOGY_END = re.compile(r"^[ \t]*-{4,}|\Z", re.MULTILINE)
_KINDS = ("CONFIG", "RULES", "TEMPLATES", "LEXICON", "FEATURES")


class _Cutter:
    def __init__(self, text: str, file: str | None) -> None:
        self.text = unicodedata.normalize("NFC", re.sub("\r\n?", "\n", text.removeprefix("\ufeff")))
        self.file, self.position = file, 0
        self.line_ends = [match.start() for match in re.finditer("\n", self.text)]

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

    def with_parameters(self, name: XleToken) -> XleToken:
        """A bracket that touches a name makes a complex category."""
        if name.kind != "name" or not (match := _PARAMETERS.match(self.text, self.position)):
            return name
        self.position = match.end()
        parts = (part for part in _TOKEN.finditer(self.text, *match.span(1)) if not part[0].isspace())
        return name._replace(text=name.text + (match[2] or ""), inner=tuple(map(self.token, parts)))

    def statement(self, kind: str) -> list[XleToken]:
        tokens = []
        if kind == "LEXICON" and (headword := self.take(_HEADWORD)):
            tokens.append(self.here(headword[0], headword.start()))
        while not self.at_section_end() and (match := self.take(_SETTING if kind == "CONFIG" else _TOKEN)):
            token = self.setting(match) if kind == "CONFIG" else self.with_parameters(self.token(match))
            if token[:2] == ("mark", "."):
                return tokens
            tokens.append(token)
        return [*tokens, tokens[0]._replace(kind="fault", text="this statement does not end in a full stop")]

    def at_section_end(self) -> bool:
        return self.take(_BEFORE_END) is not None

    def statements(self, kind: str) -> Iterator[list[XleToken]]:
        while not self.take(_END) and not _HEADER.match(self.text, self.position):
            if statement := self.statement(kind):
                yield statement

    def lines(self) -> list[list[XleToken]]:
        """The words of each line of a MORPHOLOGY section."""
        end = _MORPHOLOGY_END.search(self.text, self.position)
        assert end
        lines: dict[int, list[XleToken]] = {}
        for match in _WORD_IN_LINE.finditer(self.text, self.position, end.start()):
            if match[1]:
                word = self.here(match[1], match.start())
                lines.setdefault(word.line, []).append(word)
        self.position = end.end()
        return list(lines.values())

    def skip_to_header(self) -> None:
        header = _NEXT_HEADER.search(self.text, self.position + 1)
        self.position = header.start() if header else len(self.text)


def read_sections(text: str, file: str | None = None, faults: Faults | None = None) -> Iterator[Section]:
    """The sections of a file, each from its header to `----` or the next header."""
    cutter, warnings = _Cutter(text, file), (faults or Faults()).warnings
    is_grammar = _VERSION.search(cutter.text) is not None
    while (header := cutter.take(_HEADER)) or cutter.position < len(cutter.text):
        if not header:
            if not is_grammar:
                cutter.here().fail("expected a section of a grammar in XLE's notation, such as `A B RULES (1.0)`")
            warnings.append(cutter.here().fault("this stands outside any section, and is skipped"))
            cutter.skip_to_header()
            continue
        kind, place = header[3].upper(), cutter.here(header[0], header.start())
        if kind in _KINDS:
            yield Section(header[1], header[2], kind, list(cutter.statements(kind)), place)
        elif kind == "MORPHOLOGY":
            yield Section(header[1], header[2], kind, cutter.lines(), place)
        else:
            warnings.append(place.fault(f"there is no kind of section {kind}; it is skipped"))
            cutter.skip_to_header()


def read_morphology_file(text: str, file: str) -> list[list[XleToken]]:
    """The lines of a MORPHOLOGY section that is a file of its own, with no header."""
    return _Cutter(text, file).lines()
