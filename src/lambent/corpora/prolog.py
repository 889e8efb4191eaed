"""Prolog terms as data: read from text without running anything, and written with the quoting that Prolog needs.

An atom is a `str`, a number an `int` or `float`, and a list a `list`; one with a tail is a chain of `CONS`.

>>> term = read_term("lit(np(nom,_,3-s)) - word('d\\\\'')")
>>> term.name, term.args[1]
('-', Compound(name='word', args=("d'",)))
>>> print(show_term(term.args[0]))
lit(np(nom,_,'-'(3,s)))
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Literal, NamedTuple, NoReturn, TypeAlias

from lambent.logic.errors import LambentError, LimitError, NotationError

MAX_DEPTH = 400
CONS = "[|]"


class Variable(NamedTuple):
    name: str


class Compound(NamedTuple):
    name: str
    args: tuple["PrologTerm", ...]


PrologTerm: TypeAlias = "str | int | float | Variable | Compound | list[PrologTerm]"
Fixity = Literal["xfx", "xfy", "yfx"]
Operators = Mapping[str, tuple[int, Fixity]]
"""Infix operators, each with its priority and associativity as `op/3` gives them."""

_INFIXES: dict[tuple[int, Fixity], str] = {
    (1200, "xfx"): ":- -->",
    (1100, "xfy"): ";",
    (1050, "xfy"): "-> *->",
    (1000, "xfy"): ",",
    (700, "xfx"): r"= \= == \== @< @> @=< @>= =.. is =:= =\= < > =< >=",
    (500, "yfx"): r"+ - /\ \/ xor",
    (400, "yfx"): "* / // mod rem div << >>",
    (200, "xfx"): "**",
    (200, "xfy"): ": ^",
}
STANDARD_OPERATORS: Operators = {name: kind for kind, names in _INFIXES.items() for name in names.split()}
_SHAPES: dict[str, Fixity] = {shape: shape for _, shape in _INFIXES}
_PREFIXES = {"\\+": 900, "-": 200, "+": 200, "\\": 200}  # each with the priority that its operand may have

_CLAUSE, _ARGUMENT = 1200, 999
_LONG_LINE = 10_000  # characters; an error further along a line comes without an excerpt
_TOKEN = re.compile(
    r"""(?:\s|%[^\n]*|/\*.*?\*/)*+
    (?: (?P<mark>[()\[\]{},|]) | (?P<code>0'(?:\\.|''|[^\\']))
      | (?P<number>\d{1,100}(?:\.\d+(?:[eE][-+]?\d+)?)?) | (?P<name>\w+)
      | (?P<quoted>'(?:[^'\\]|''|\\x[0-9a-fA-F]+\\|\\.)*+'|"(?:[^"\\]|""|\\.)*+")
      | (?P<stop>\.(?=\s|%|\Z)) | (?P<symbol>(?!/\*)[-+*/\\^<>=~:.?@#&$]+|[!;])
      | (?P<end>\Z) | (?P<stray>['"].*|/\*.*|.) )""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r"\\x(0*(?:10|[0-9a-fA-F])?[0-9a-fA-F]{1,4})\\|\\(.)|''|\"\"", re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "\n": ""}
_PLAIN_ATOM = re.compile(r"[a-z][a-zA-Z0-9_]*")
_UNSAFE = re.compile(r"['\\\x00-\x1f\x7f]")


def _unquote(text: str) -> str:
    def unescape(match: re.Match[str]) -> str:
        if match[1]:
            return chr(int(match[1], 16))
        if match[2]:
            return _ESCAPED.get(match[2], match[2])
        return text[0] if match[0][0] == text[0] else match[0]

    return _ESCAPE.sub(unescape, text[1:-1])


class _Reader:
    """Reads by operator precedence, one token ahead."""

    def __init__(self, text: str, name: str | None, operators: Operators) -> None:
        self.text, self.name, self.operators, self.prefixes = text, name, dict(operators), dict(_PREFIXES)
        self.kind, self.token, self.start, self.end = "", "", 0, 0
        self.lines, self.line_start, self.counted = 1, 0, 0

    def advance(self) -> None:
        match = _TOKEN.match(self.text, self.end)
        assert match and match.lastgroup  # the pattern accepts the end of the text and any stray character
        self.kind = match.lastgroup
        self.token = match[self.kind]
        self.start, self.end = match.span(self.kind)

    def line(self) -> int:
        """The line of the token. Each stretch of text is searched once, however many clauses are broken."""
        self.lines += self.text.count("\n", self.counted, self.start)
        self.line_start = max(self.line_start, self.text.rfind("\n", self.counted, self.start) + 1)
        self.counted = self.start
        return self.lines

    def fail(self, cause: str, error: type[LambentError] = NotationError) -> NoReturn:
        line, column = self.line(), self.start - self.line_start + 1
        excerpt = self.text[self.line_start : self.start + 60].partition("\n")[0] if column < _LONG_LINE else None
        raise error(cause, self.name, line, column, excerpt and excerpt.replace("\t", " "))

    def expected(self, what: str) -> NoReturn:
        self.fail(f"expected {what} in Prolog, not {repr(self.token[:20]) if self.token else 'the end of the text'}")

    def close(self, mark: str) -> None:
        if self.token != mark:
            self.expected(repr(mark))
        self.advance()

    def term(self, limit: int, depth: int, commas: bool = True) -> PrologTerm:
        if depth > MAX_DEPTH:
            self.fail(f"the term is nested more than {MAX_DEPTH} deep", LimitError)
        left, priority = self.primary(depth), 0
        while (operator := self.operators.get(self.token)) and operator[0] <= limit and (commas or self.token != ","):
            name, (level, shape) = self.token, operator
            if priority > level - (shape != "yfx"):
                self.fail(f"the operator {name} needs brackets here")
            self.advance()
            depth += 1
            left, priority = Compound(name, (left, self.term(level - (shape != "xfy"), depth, commas))), level
        return left

    def primary(self, depth: int) -> PrologTerm:
        kind, token, end = self.kind, self.token, self.end
        if kind in ("stop", "end", "stray") or (kind == "mark" and token not in "([{"):
            self.expected("a term")
        self.advance()
        touches = self.start == end
        if kind == "number":
            return float(token) if "." in token else int(token)
        if kind == "code":
            return ord(_unquote(f"'{token[2:]}'") or "\n")
        if token == "-" and touches and self.kind == "number":
            number = self.token
            self.advance()
            return -float(number) if "." in number else -int(number)
        if kind == "name" and (token[0] == "_" or token[0].isupper()):
            return Variable(token)
        if token in ("(", "{"):
            inner = "{}" if token + self.token == "{}" else self.term(_CLAUSE, depth + 1)
            self.close(")" if token == "(" else "}")
            return inner if token == "(" or inner == "{}" else Compound("{}", (inner,))
        if token == "[":
            return self.listed(depth)
        atom = _unquote(token) if kind == "quoted" else token
        if touches and self.token == "(":
            self.advance()
            arguments = self.arguments(depth)
            self.close(")")
            return Compound(atom, tuple(arguments))
        if token in self.prefixes and self.starts_operand():
            return Compound(atom, (self.term(self.prefixes[token], depth + 1),))
        return atom

    def starts_operand(self) -> bool:
        if self.kind == "mark":
            return self.token in "([{"
        return self.kind not in ("stop", "end") and (self.token not in self.operators or self.token in self.prefixes)

    def arguments(self, depth: int) -> list[PrologTerm]:
        """As in SWI-Prolog, an argument may hold any operator but the comma."""
        items = [self.term(_CLAUSE, depth + 1, commas=False)]
        while self.token == ",":
            self.advance()
            items.append(self.term(_CLAUSE, depth + 1, commas=False))
        return items

    def listed(self, depth: int) -> PrologTerm:
        items = [] if self.token == "]" else self.arguments(depth)
        whole: PrologTerm = items
        if items and self.token == "|":
            self.advance()
            whole = self.term(_ARGUMENT, depth + len(items))
            for item in reversed(items):
                whole = Compound(CONS, (item, whole))
        self.close("]")
        return whole

    def directive(self) -> None:
        """Take note of a directive that declares operators."""
        self.advance()
        with suppress(LambentError):
            match self.term(_CLAUSE, 0) if self.token == "op" else None:
                case Compound("op", (int(priority), str(shape), names)):
                    for name in map(str, names if isinstance(names, list) else [names]):
                        if shape in _SHAPES:
                            self.operators[name] = priority, _SHAPES[shape]
                        elif shape in ("fx", "fy"):
                            self.prefixes[name] = priority - (shape == "fx")


def read_term(text: str, operators: Operators = STANDARD_OPERATORS) -> PrologTerm:
    """The one term in `text`, with or without a full stop."""
    reader = _Reader(text, None, operators)
    reader.advance()
    term = reader.term(_CLAUSE, 0)
    if reader.kind == "stop":
        reader.advance()
    if reader.kind != "end":
        reader.expected("the end of the term")
    return term


def read_clauses(
    text: str, name: str | None = None, operators: Operators = STANDARD_OPERATORS
) -> Iterator[tuple[int, "PrologTerm | LambentError"]]:
    """Each clause of the file `name` with its first line. A broken one gives its error, and reading goes on.

    Directives (`:- ...`) are skipped, but the operators that they declare count from there on.

    >>> [(line, str(term).splitlines()[0]) for line, term in read_clauses("a.\\nb(.\\n:- op(1, xfx, c).\\nd.")]
    [(1, 'a'), (2, "line 2, column 3: expected a term in Prolog, not '.'"), (4, 'd')]
    """
    reader = _Reader(text, name, operators)
    reader.advance()
    while reader.kind != "end":
        line = reader.line()
        if reader.token in (":-", "?-"):
            reader.directive()
        else:
            try:
                term = reader.term(_CLAUSE, 0)
                if reader.kind != "stop":
                    reader.expected("a full stop")
            except LambentError as error:
                yield line, error
            else:
                yield line, term
        while reader.kind not in ("stop", "end"):
            reader.advance()
        reader.advance()


def quote(atom: str) -> str:
    """An atom in quotes, whatever it holds.

    >>> print(quote("l'eau"))
    'l\\'eau'
    """
    return "'" + _UNSAFE.sub(lambda m: f"\\{m[0]}" if m[0] in "'\\" else f"\\x{ord(m[0]):x}\\", atom) + "'"


def show_atom(atom: str) -> str:
    """An atom, in quotes unless it is a plain ASCII name."""
    return atom if _PLAIN_ATOM.fullmatch(atom) else quote(atom)


def show_term(term: PrologTerm) -> str:
    """A term in canonical form, which any Prolog reads the same whatever its operators."""
    match term:
        case str():
            return show_atom(term)
        case Variable(name):
            return name
        case Compound(name, args):
            return f"{show_atom(name)}({','.join(map(show_term, args))})"
        case list():
            return f"[{','.join(map(show_term, term))}]"
        case float():
            return re.sub(r"^(-?\d+)e", r"\1.0e", repr(term))
    return str(term)
