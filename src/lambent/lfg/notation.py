"""XLE's notation for schemata and regular expressions, read with its templates and macros expanded.

>>> from lambent.lfg.source import read_sections
>>> (section,) = read_sections("A B TEMPLATES (1.0) CASE(C) = (^ CASE)=C. NOM = @(CASE nom). ----", None)
>>> templates = {macro.name.text: macro for macro in map(read_macro, section.statements)}
>>> Reader(templates["NOM"].body, Definitions(templates, {})).whole_schemata()
(Equation(left=Path(base='^', attributes=('CASE',)), right='nom'),)
"""

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import NamedTuple, NoReturn

from lambent.lfg import regular
from lambent.lfg.regular import MAX_STATES, Ordered, Regex, Shuffle, Star, Symbol, Union, optional, sequence
from lambent.lfg.schemata import (
    DOWN,
    FALSE,
    MEMBER,
    NULL,
    UP,
    Argument,
    Choice,
    Complete,
    Concatenation,
    Constraint,
    Designator,
    Equation,
    Form,
    Instantiated,
    Mark,
    Membership,
    Path,
    Rewrite,
    Schemata,
    Uncertain,
    negated,
)
from lambent.lfg.source import Token
from lambent.logic.errors import LimitError

MAX_NESTING = 100  # of brackets, templates and macros
MAX_EXPANSION = 100_000  # tokens that one statement may expand to

_METAVARIABLES = (UP, DOWN, "*", "M*", "->", "<-")
_RELATIONS = ("=", "=c", "~=", "$", "$c", "~$", "-->")
_CLOSERS = {"(": ")", "{": "}", "[": "]"}
_ENDS = ("", ";", "|", ")", "}", "]")
_UNSUPPORTED = {
    "<<": "subsumption (<<)",
    ">>": "subsumption (>>)",
    "<h": "head precedence (<h)",
    ">h": "head precedence (>h)",
    "<s": "the scope relation (<s)",
    ">s": "the scope relation (>s)",
    "<": "precedence (<) outside `& A < B`",
    ">": "precedence (>) outside `& A > B`",
    "\\": "restriction or term complement (\\)",
    "/": "priority union (/)",
    "?": "the wildcard (?)",
    "~": "the complement of a regular expression (~)",
}
_UNSUPPORTED_TEMPLATES = ("CAT", "RIGHT_SISTER", "LEFT_SISTER", "LS*", "RS*", "IN_CAT")


class Macro(NamedTuple):
    """A template, a macro or a metacategory."""

    name: Token
    parameters: tuple[str, ...]
    body: Sequence[Token]


class Definitions(NamedTuple):
    templates: Mapping[str, Macro]
    macros: Mapping[str, Macro]


def read_macro(statement: Sequence[Token]) -> Macro:
    """`NAME = body` or `NAME(PARAMETER ...) = body`."""
    marks = [token.text if token.kind == "mark" else "" for token in statement]
    if marks[1:2] == ["["]:
        statement[0].refuse("a complex category such as NP[_case]")
    equals = marks.index("=") if "=" in marks else 0
    if marks[0] or not (equals == 1 or (equals > 2 and marks[1] + "".join(marks[2:equals]) == "()")):
        statement[0].fail(f"expected `-->` or `=` after {statement[0].text}")
    return Macro(statement[0], tuple(token.text for token in statement[2:equals][:-1]), statement[equals + 1 :])


def _instantiated(body: Sequence[Token], arguments: Mapping[str, Sequence[Token]]) -> list[Token]:
    tokens: list[Token] = []
    for token in body:
        if token.kind == "name" and token.text in arguments and not token.escaped:
            tokens += arguments[token.text]
        else:
            tokens.append(token._replace(inner=tuple(_instantiated(token.inner, arguments))) if token.inner else token)
    return tokens


class Reader:
    """Reads a list of tokens by recursive descent; an expanded template gets a reader of its own."""

    def __init__(self, tokens: Sequence[Token], definitions: Definitions, parent: "Reader | None" = None) -> None:
        self.tokens, self.definitions, self.position = tokens, definitions, 0
        self.marks = [token.text if token.kind == "mark" else None for token in tokens]
        self.top: Reader = parent.top if parent else self
        self.depth: int = parent.depth + 1 if parent else 0
        self.expanded = 0
        self.top.expanded += len(tokens)
        if self.top.expanded > MAX_EXPANSION:
            self._exceed(f"this expands to more than {MAX_EXPANSION:,} tokens")
        self._check_depth()

    def whole_schemata(self) -> Schemata:
        schemata = self.schemata()
        self.expect("")
        return schemata

    def whole_regex(self, of_path: bool = False) -> Regex:
        regex = self._regex(of_path)
        self.expect("")
        return regex

    # Tokens

    @property
    def token(self) -> Token:
        """The next token; at the end, an empty mark."""
        if self.position < len(self.tokens):
            return self.tokens[self.position]
        return (self.tokens or self.top.tokens or [Token("mark", "", None, 0)])[-1]._replace(kind="mark", text="")

    def sees(self, *marks: str) -> bool:
        return (self.marks[self.position] if self.position < len(self.marks) else "") in marks

    def takes(self, mark: str) -> bool:
        self.position += (found := self.sees(mark))
        return found

    def expect(self, mark: str) -> None:
        if not self.takes(mark):
            self._unexpected(f"`{mark}`" if mark else "a full stop" if self is self.top else "a closing bracket")

    def name(self, what: str) -> str:
        if (token := self.token).kind != "name":
            self._unexpected(what)
        self.position += 1
        return token.text

    def _next(self) -> Token:
        token = self.token
        self.position += 1
        return token

    def _unexpected(self, what: str) -> NoReturn:
        token = self.token
        if token.kind == "mark" and token.text in _UNSUPPORTED:
            token.refuse(_UNSUPPORTED[token.text])
        token.fail(f"expected {what}, not {f'`{token.text}`' if token.text else 'the end of the statement'}")

    def _exceed(self, cause: str) -> NoReturn:
        raise LimitError(cause, self.top.token.file, self.top.token.line)

    def _check_depth(self) -> None:
        if self.depth > MAX_NESTING:
            self._exceed(
                f"brackets and templates are nested more than {MAX_NESTING} deep; does a template call itself?"
            )

    def _group_end(self) -> int:
        """The position after the bracket that closes the one here."""
        open_ = 0
        for position in range(self.position, len(self.tokens)):
            if (token := self.tokens[position]).kind == "mark":
                open_ += (token.text in _CLOSERS) - (token.text in _CLOSERS.values())
                if not open_:
                    return position + 1
        self.token.fail(f"this `{self.token.text}` is never closed")

    def _group(self) -> "Reader":
        """A reader for what stands between the bracket here and its partner."""
        start, closer, self.position = self.position, _CLOSERS[self.token.text], self._group_end() - 1
        self.expect(closer)
        return self._reader(self.tokens[start + 1 : self.position - 1])

    def _reader(self, tokens: Sequence[Token]) -> "Reader":
        return Reader(tokens, self.definitions, self)

    # Templates and macros

    def _call(self) -> tuple[Token, list[Sequence[Token]]]:
        inside = self._group() if self.sees("(") else self._reader([self._next()])
        name, arguments = inside.token, []
        inside.name("the name of a template or macro")
        while not inside.sees(""):
            start = inside.position
            inside._skip_argument()
            if inside.sees(*_RELATIONS):
                inside.position += 1
                inside._skip_argument()
            arguments.append(inside.tokens[start : inside.position])
        return name, arguments

    def _skip_argument(self) -> None:
        while self.sees("@", "~") or self.token.kind == "projection":
            self.position += 1
        self.position = self._group_end() if self.sees(*_CLOSERS) else self.position + 1

    def _expansion(self, name: Token, arguments: list[Sequence[Token]], *tables: Mapping[str, Macro]) -> "Reader":
        macro = next((table[name.text] for table in tables if name.text in table), None)
        if macro is None:
            if name.text in _UNSUPPORTED_TEMPLATES:
                name.refuse(f"the built-in template {name.text}")
            name.fail(f"the template or macro {name.text} is not defined")
        if len(arguments) != len(macro.parameters):
            name.fail(f"{name.text} takes {len(macro.parameters)} arguments, not {len(arguments)}")
        return self._reader(_instantiated(macro.body, dict(zip(macro.parameters, arguments, strict=True))))

    def _template(self) -> Schemata:
        name, arguments = self._call()
        if name.text in ("CONCAT", "COMPLETE") and name.text not in self.definitions.templates and arguments:
            *parts, last = [self._reader(argument)._whole_designator() for argument in arguments]
            if name.text == "CONCAT":
                return (Concatenation(tuple(parts), last),)
            return (Complete(),) if last == Path(DOWN) else ()  # it only promises that checking early is safe
        return self._expansion(name, arguments, *self.definitions).whole_schemata()

    # Schemata

    def schemata(self) -> Schemata:
        found: Schemata = ()
        while not self.sees(*_ENDS):
            found += negated(self._schema()) if self.takes("~") else self._schema()
        return found

    def _schema(self) -> Schemata:
        if self.takes("@"):
            return self._template()
        if self.sees("["):
            return self._group().whole_schemata()
        if self.sees("{"):
            inside = self._group()
            alternatives = [inside.schemata()]
            while inside.takes("|"):
                alternatives.append(inside.schemata())
            inside.expect("")
            return (Choice((*alternatives, ()) if len(alternatives) == 1 else tuple(alternatives)),)
        first, left = self.token, self._designator()
        if self.sees(*_RELATIONS):
            relation = self._next()
            if self.sees("{") and MEMBER in relation.text:
                return _relation(left, relation._replace(text=relation.text.replace(MEMBER, "=")), self._closed_set())
            return _relation(left, relation, self._designator())
        if left in ("TRUE", "FALSE"):
            return () if left == "TRUE" else (FALSE,)
        if not isinstance(left, Path | Uncertain):
            if self.sees(*_UNSUPPORTED):
                self._unexpected("a relation")
            first.fail(f"expected an equation, not `{first.text}`; is a `;` or a full stop missing before it?")
        return (Constraint("exists", left),)

    def _closed_set(self) -> Designator:
        inside, symbols = self._group(), set()
        while not inside.sees(""):
            symbols.add("+" if inside.takes("+") else inside.name("a symbol"))
        return symbols.pop() if len(symbols) == 1 else frozenset(symbols)

    def _whole_designator(self) -> Designator:
        designator = self._designator()
        self.expect("")
        return designator

    def _designator(self) -> Designator:
        if self.sees("("):
            return self._group()._application()
        if self.sees(*_METAVARIABLES) or self.token.kind == "local":
            return Path(self._next().text)
        if self.takes("+"):
            return "+"
        if self.token.kind == "mark":
            self._unexpected("a designator such as (^ SUBJ), or a value")
        token = self._next()
        if token.kind == "form":
            return self._reader(token.inner)._form()
        if token.kind == "projection":
            base = self._structure()
            if token.text == "f::" and base in (Path("*"), Path("M*")):
                return Path(DOWN if base == Path("*") else UP)
            return _extended(base, Symbol(token.text))
        return Instantiated(token.text[:-1]) if token.text[1:].endswith("_") and not token.escaped else token.text

    def _structure(self) -> Path | Uncertain:
        self.depth += 1
        self._check_depth()
        token, designator = self.token, self._designator()
        self.depth -= 1
        if not isinstance(designator, Path | Uncertain):
            token.fail(f"expected ^, ! or another f-structure, not `{token.text}`")
        return designator

    def _at_structure(self) -> bool:
        return self.sees(UP, DOWN, "M*", "->", "<-") or self.token.kind in ("local", "projection")

    def _application(self) -> Designator:
        """The inside of `(^ path)` or `(path ^)`."""
        if self._at_structure() or self.sees("(", "*"):
            return _extended(self._structure(), self.whole_regex(of_path=True))
        parts = []
        while not (self._at_structure() or self.sees("") or (self.sees("(") and self._group_end() == len(self.tokens))):
            parts.append(self._item(of_path=True))
        base = self._structure()
        self.expect("")
        return Uncertain(base, regular.mirrored(sequence(*parts)), outward=True)

    def _form(self) -> Form:
        """The inside of `'lemma<thematic arguments>other arguments'`. An argument before `?` may be absent."""
        words = []
        while not self.sees("", "<", "("):
            words.append(self._next())
        is_local = len(words) == 1 and words[0].kind == "local"
        lemma = Path(words[0].text) if is_local else _spelling(words)
        thematic, arguments = self.takes("<"), []
        while not self.sees(""):
            if thematic and self.takes(">"):
                thematic = False
            elif not self.takes(","):
                token, function = self.token, self._designator()
                if isinstance(function, str):
                    attributes: tuple[str, ...] = () if function == NULL else (function,)
                elif isinstance(function, Path) and function.attributes:
                    attributes = function.attributes
                else:
                    token.refuse("an argument of a semantic form that is neither NULL nor a path such as (^ OBJ)")
                arguments.append(Argument(attributes, thematic, self.takes("?")))
        return Form(lemma, tuple(arguments))

    # Regular expressions

    def _regex(self, of_path: bool) -> Regex:
        parts = [self._sequence(of_path)]
        while self.takes(","):
            parts.append(self._sequence(of_path))
        regex = reduce(Shuffle, parts)
        while self.takes("&"):
            first, inside = self.token, self._group() if self.sees("[") else self
            one, order, other = inside._next(), inside._next(), inside._next()
            if (one.kind, other.kind) != ("name", "name") or order.text not in ("<", ">"):
                first.refuse("intersection (&) with anything but a precedence such as `NP < VP`")
            regex = Ordered(regex, *((one.text, other.text) if order.text == "<" else (other.text, one.text)))
        return regex

    def _sequence(self, of_path: bool) -> Regex:
        parts = []
        while not self.sees(*_ENDS, ",", "&"):
            parts.append(self._item(of_path))
            if self.takes("/"):
                parts[-1] = Shuffle(parts[-1], Star(self._item(of_path)))
        return sequence(*parts)

    def _item(self, of_path: bool) -> Regex:
        regex = self._repeated(self._operand(of_path))
        if self.takes(":"):
            schemata = self.schemata()
            self.takes(";")
            return regular.substituted(regex, lambda symbol: Symbol(symbol.name, symbol.schemata + schemata))
        self.takes(";")
        return regex

    def _repeated(self, body: Regex) -> Regex:
        if self.takes("*"):
            return Star(body)
        if self.takes("+"):
            return sequence(body, Star(body))
        if self.token.kind == "mark" and self.token.text[1:] and self.token.text.startswith("#"):
            least, _, most = self._next().text[1:].partition("#")
            if (
                max(len(least), len(most)) > 2
                or len(regular.symbols(body)) * int(most.strip("*") or least) > MAX_STATES // 10
            ):
                self._exceed(f"a repetition spells out more than {MAX_STATES // 10} symbols, or counts past 99")
            rest = [Star(body)] if most == "*" else [optional(body)] * (int(most or least) - int(least))
            return sequence(*[body] * int(least), *rest)
        return body

    def _operand(self, of_path: bool) -> Regex:
        if self.takes("@"):
            return self._expansion(*self._call(), *self.definitions[::-1]).whole_regex(of_path)
        if self.sees("("):
            return optional(self._group().whole_regex(of_path))
        if self.sees("["):
            return self._group().whole_regex(of_path)
        if self.sees("{"):
            inside = self._group()
            parts = [inside._regex(of_path)]
            while inside.takes("|"):
                parts.append(inside._regex(of_path))
            inside.expect("")
            return optional(parts[0]) if len(parts) == 1 else Union(tuple(parts))
        if of_path and (self.sees(MEMBER) or self.token.kind == "projection"):
            return Symbol(self._next().text)
        token = self.token
        if token.kind == "local":
            token.refuse("a local name as an attribute or a category")
        name = self.name("an attribute" if of_path else "a category")
        if name == "-":
            token.refuse("the difference of regular expressions (-)")
        if self.sees("[") and self.token.touches:
            token.refuse("a complex category such as NP[_case]")
        if name in self.definitions.macros and not self.definitions.macros[name].parameters:
            return self._expansion(token, [], self.definitions.macros).whole_regex(of_path)
        return Symbol(name)


def _spelling(words: Sequence[Token]) -> str:
    return "".join(word.text if word.touches or not index else f" {word.text}" for index, word in enumerate(words))


def _extended(base: Path | Uncertain, path: Regex) -> Path | Uncertain:
    """`(base path)`, as a plain path if it can be one."""
    steps = path.parts if isinstance(path, regular.Sequence) else (path,)
    names = tuple(step.name for step in steps if isinstance(step, Symbol) and step.name != MEMBER and not step.schemata)
    if isinstance(base, Path) and len(names) == len(steps):
        return Path(base.base, base.attributes + names)
    return Uncertain(base, path)


def _relation(left: Designator, relation: Token, right: Designator) -> Schemata:
    match relation.text, left, right:
        case "$", str(name), Path("*" | "M*", ("o::",)):
            return (Mark(name),)
        case "$", _, _:
            return (Membership(left, right),)
        case "$c" | "~$", _, _:
            return (Constraint("$", left, right, relation.text == "~$"),)
        case "-->", Path("^", old), Path("^", _) | "NULL":
            return (Rewrite(old, right.attributes if isinstance(right, Path) else ()),)
        case "-->", _, _:
            relation.refuse("a lexical rule that is not from (^ ...) to (^ ...) or NULL")
        case "=", Path(_, (*_, "PRED", "FN")), _:
            return (Constraint("=", left, right),)
        case "=", Uncertain(base, regular.Sequence((*steps, Symbol("$", ()))), False), _:
            return (Membership(right, _extended(base, sequence(*steps))),)
        case "=", Path(_, (*holder, _)), Form(lemma, arguments) if holder:
            return (Equation(left, Form(lemma, tuple(_relative(a, tuple(holder), relation) for a in arguments))),)
        case "=", _, _:
            return (Equation(left, right),)
    return (Constraint("=", left, right, relation.text == "~="),)


def _relative(argument: Argument, holder: tuple[str, ...], place: Token) -> Argument:
    """In `(^ XCOMP PRED)='be<(^ XCOMP SUBJ)>'` the argument is the SUBJ of the f-structure that holds the form."""
    if argument.attributes and (argument.attributes[: len(holder)] != holder or argument.attributes == holder):
        place.refuse("an argument of a semantic form outside the f-structure that holds the form")
    return Argument(argument.attributes[len(holder) :], argument.thematic, argument.optional)
