"""A place in the tokens of a statement. What stands in brackets, or a template expands to, gets a cursor of its own.

>>> from lambent.lfg.notation.sections import read_sections
>>> (section,) = read_sections("A B TEMPLATES (1.0) CASE(C) = (^ CASE)=C. NOM = @(CASE nom). ----")
>>> templates = {macro.name.text: macro for macro in map(read_macro, section.statements)}
>>> cursor = Cursor(templates["NOM"].body[1:], Definitions(templates, {}, []))
>>> " ".join(token.text for token in cursor.expansion(*cursor.call(), templates).tokens)
'( ^ CASE ) = nom'
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, NoReturn, Self

from lambent.lfg.notation.sections import XleToken
from lambent.logic.errors import LambentError, LimitError

MAX_NESTING = 100  # of brackets, templates and macros
MAX_EXPANSION = 100_000  # tokens that one statement may expand to

SCOPED_MEMBERSHIPS = ("$<h>s", "$<h<s", "$>h>s", "$>h<s")
RELATIONS = ("=", "=c", "~=", "$", "$c", "~$", "-->", "<<", ">>", "<h", ">h", "<s", ">s", *SCOPED_MEMBERSHIPS)
_CLOSERS = {"(": ")", "{": "}", "[": "]"}


class Macro(NamedTuple):
    """A template, a macro or a metacategory."""

    name: XleToken
    parameters: tuple[str, ...]
    body: Sequence[XleToken]

    @property
    def key(self) -> str:
        """That of `XP[_form]` is `XP[]`."""
        return f"{self.name.text}[]" if self.name.inner and self.parameters else self.name.spelling


class Definitions(NamedTuple):
    """A call that cannot be expanded is false, and is noted among the `bad_calls`."""

    templates: Mapping[str, Macro]
    macros: Mapping[str, Macro]
    bad_calls: list[LambentError]


def read_macro(statement: Sequence[XleToken]) -> Macro:
    """`NAME = body` or `NAME(PARAMETER ...) = body`."""
    marks = [token.text if token.kind == "mark" else "" for token in statement]
    equals = marks.index("=") if "=" in marks else 0
    if marks[0] or not (equals == 1 or (equals > 2 and "".join(marks[1:equals]).replace(",", "") == "()")):
        statement[0].fail(f"expected `-->` or `=` after {statement[0].spelling}")
    parameters = tuple(token.text for token in statement[2:equals] if token.kind != "mark")
    if not parameters and statement[0].inner:  # a complex name, whose variables are its parameters
        parameters = tuple(token.text for token in statement[0].inner if token.text.startswith("_"))
    return Macro(statement[0], parameters, statement[equals + 1 :])


def instantiated(body: Sequence[XleToken], arguments: Mapping[str, Sequence[XleToken]]) -> list[XleToken]:
    """The tokens with arguments in the place of parameters."""
    tokens: list[XleToken] = []
    for token in body:
        inner = tuple(instantiated(token.inner, arguments)) if token.inner else ()
        if token.kind in ("name", "local") and token.text in arguments and not token.escaped:
            first, *rest = arguments[token.text]
            tokens += first._replace(inner=inner or first.inner, touches=token.touches), *rest
        else:
            tokens.append(token._replace(inner=inner) if inner else token)
    return tokens


class Cursor:
    def __init__(self, tokens: Sequence[XleToken], definitions: Definitions, parent: "Cursor | None" = None) -> None:
        self.tokens, self.definitions, self.position = tokens, definitions, 0
        self.marks = [token.text if token.kind == "mark" else None for token in tokens]
        self.top: Cursor = parent.top if parent else self
        self.depth: int = parent.depth + 1 if parent else 0
        self.expanded = 0
        if tokens and tokens[-1].kind == "fault":
            tokens[-1].fail(tokens[-1].text)
        self.top.expanded += len(tokens)
        if self.top.expanded > MAX_EXPANSION:
            self.exceed(f"this expands to more than {MAX_EXPANSION:,} tokens")
        self.check_depth()

    @property
    def token(self) -> XleToken:
        """The next token; at the end, an empty mark."""
        if self.position < len(self.tokens):
            return self.tokens[self.position]
        return (self.tokens or self.top.tokens or [XleToken("mark", "", None, 0)])[-1]._replace(kind="mark", text="")

    def sees(self, *marks: str) -> bool:
        return (self.marks[self.position] if self.position < len(self.marks) else "") in marks

    def sees_next(self, *marks: str) -> bool:
        """As `sees`, for the token after this one."""
        return self.position + 1 < len(self.marks) and self.marks[self.position + 1] in marks

    def takes(self, mark: str) -> bool:
        self.position += (found := self.sees(mark))
        return found

    def expect(self, mark: str) -> None:
        if not self.takes(mark):
            self.unexpected(f"`{mark}`" if mark else "a full stop" if self is self.top else "a closing bracket")

    def name(self, what: str) -> str:
        if (token := self.token).kind != "name":
            self.unexpected(what)
        self.position += 1
        return token.spelling

    def advance(self) -> XleToken:
        token = self.token
        self.position += 1
        return token

    def unexpected(self, what: str) -> NoReturn:
        token = self.token
        if token[:2] == ("mark", "/"):
            token.refuse("priority union (/)")
        token.fail(f"expected {what}, not {f'`{token.text}`' if token.text else 'the end of the statement'}")

    def exceed(self, cause: str) -> NoReturn:
        raise LimitError(cause, self.top.token.file, self.top.token.line)

    def check_depth(self) -> None:
        if self.depth > MAX_NESTING:
            self.exceed(f"brackets and templates are nested more than {MAX_NESTING} deep; does a template call itself?")

    def group_end(self) -> int:
        """The position after the bracket that closes the one here."""
        open_ = 0
        for position in range(self.position, len(self.tokens)):
            if (token := self.tokens[position]).kind == "mark":
                open_ += (token.text in _CLOSERS) - (token.text in _CLOSERS.values())
                if not open_:
                    return position + 1
        self.token.fail(f"this `{self.token.text}` is never closed")

    def group(self) -> Self:
        """A cursor for what stands between the bracket here and its partner."""
        start, closer, self.position = self.position, _CLOSERS[self.token.text], self.group_end() - 1
        self.expect(closer)
        return self.over(self.tokens[start + 1 : self.position - 1])

    def over(self, tokens: Sequence[XleToken]) -> Self:
        return type(self)(tokens, self.definitions, self)

    def call(self) -> tuple[XleToken, list[Sequence[XleToken]]]:
        inside = self.group() if self.sees("(") else self.over([self.advance()])
        name, arguments = inside.token, []
        inside.name("the name of a template or macro")
        while not inside.sees(""):
            start = inside.position
            inside._skip_argument()
            if inside.sees(*RELATIONS) and inside.position + 1 < len(inside.tokens):
                inside.position += 1
                inside._skip_argument()
            arguments.append(inside.tokens[start : inside.position])
        return name, arguments

    def _skip_argument(self) -> None:
        while self.sees("@", "~") or self.token.kind == "projection":
            self.position += 1
        self.position = self.group_end() if self.sees(*_CLOSERS) else self.position + 1
        while self.takes("\\"):
            self.position += 1

    def expansion(self, name: XleToken, arguments: list[Sequence[XleToken]], *tables: Mapping[str, Macro]) -> Self:
        macro = next((table[name.spelling] for table in tables if name.spelling in table), None)
        if macro is None:
            name.fail(f"the template or macro {name.spelling} is not defined")
        if len(arguments) != len(macro.parameters):
            name.fail(f"{name.text} takes {len(macro.parameters)} arguments, not {len(arguments)}")
        return self.over(instantiated(macro.body, dict(zip(macro.parameters, arguments, strict=True))))
