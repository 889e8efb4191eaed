"""XLE's notation for schemata and regular expressions, read with its templates and macros expanded.

>>> from lambent.lfg.notation.cursor import Definitions, read_macro
>>> from lambent.lfg.notation.sections import read_sections
>>> (section,) = read_sections("A B TEMPLATES (1.0) CASE(C) = (^ CASE)=C. NOM = @(CASE nom). ----", None)
>>> templates = {macro.name.text: macro for macro in map(read_macro, section.statements)}
>>> DescriptionReader(templates["NOM"].body, Definitions(templates, {})).whole_schemata()
(Equation(left=Path(base='^', attributes=('CASE',)), right='nom'),)
"""

from collections.abc import Sequence
from functools import reduce

from lambent.lfg.notation import regular
from lambent.lfg.notation.cursor import RELATIONS, UNSUPPORTED, Cursor
from lambent.lfg.notation.regular import MAX_STATES, Kleene, Ordered, Regex, Shuffle, Symbol, Union, optional, sequence
from lambent.lfg.notation.schemata import (
    DOWN,
    FALSE,
    MEMBER,
    NULL,
    UP,
    Complete,
    Concatenation,
    Constraint,
    Designator,
    Disjunction,
    Equation,
    Form,
    Governed,
    Instantiated,
    Membership,
    OptimalityMark,
    Path,
    Rewrite,
    Schemata,
    Uncertain,
    negated,
)
from lambent.lfg.notation.sections import XleToken

_METAVARIABLES = (UP, DOWN, "*", "M*", "->", "<-")
_ENDS = ("", ";", "|", ")", "}", "]")


class DescriptionReader(Cursor):
    """Reads by recursive descent. Paths hold regular expressions, and those hold schemata."""

    def whole_schemata(self) -> Schemata:
        schemata = self.schemata()
        self.expect("")
        return schemata

    def whole_regex(self, of_path: bool = False) -> Regex:
        regex = self._regex(of_path)
        self.expect("")
        return regex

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
            return self.group().whole_schemata()
        if self.sees("{"):
            inside = self.group()
            alternatives = [inside.schemata()]
            while inside.takes("|"):
                alternatives.append(inside.schemata())
            inside.expect("")
            return (Disjunction((*alternatives, ()) if len(alternatives) == 1 else tuple(alternatives)),)
        first, left = self.token, self._designator()
        if self.sees(*RELATIONS):
            relation = self.advance()
            if self.sees("{") and MEMBER in relation.text:
                return _relation(left, relation._replace(text=relation.text.replace(MEMBER, "=")), self._closed_set())
            return _relation(left, relation, self._designator())
        if left in ("TRUE", "FALSE"):
            return () if left == "TRUE" else (FALSE,)
        if not isinstance(left, Path | Uncertain):
            if self.sees(*UNSUPPORTED):
                self.unexpected("a relation")
            first.fail(f"expected an equation, not `{first.text}`; is a `;` or a full stop missing before it?")
        return (Constraint("exists", left),)

    def _template(self) -> Schemata:
        name, arguments = self.call()
        if name.text in ("CONCAT", "COMPLETE") and name.text not in self.definitions.templates and arguments:
            *parts, last = [self.over(argument)._whole_designator() for argument in arguments]
            if name.text == "CONCAT":
                return (Concatenation(tuple(parts), last),)
            return (Complete(),) if last == Path(DOWN) else ()  # it only promises that checking early is safe
        return self.expansion(name, arguments, *self.definitions).whole_schemata()

    def _closed_set(self) -> Designator:
        inside, symbols = self.group(), set()
        while not inside.sees(""):
            symbols.add("+" if inside.takes("+") else inside.name("a symbol"))
        return symbols.pop() if len(symbols) == 1 else frozenset(symbols)

    def _whole_designator(self) -> Designator:
        designator = self._designator()
        self.expect("")
        return designator

    def _designator(self) -> Designator:
        if self.sees("("):
            return self.group()._application()
        if self.sees(*_METAVARIABLES) or self.token.kind == "local":
            return Path(self.advance().text)
        if self.takes("+"):
            return "+"
        if self.token.kind == "mark":
            self.unexpected("a designator such as (^ SUBJ), or a value")
        token = self.advance()
        if token.kind == "form":
            return self.over(token.inner)._form()
        if token.kind == "projection":
            base = self._structure()
            if token.text == "f::" and base in (Path("*"), Path("M*")):
                return Path(DOWN if base == Path("*") else UP)
            return _extended(base, Symbol(token.text))
        return Instantiated(token.text[:-1]) if token.text[1:].endswith("_") and not token.escaped else token.text

    def _structure(self) -> Path | Uncertain:
        self.depth += 1
        self.check_depth()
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
        while not (self._at_structure() or self.sees("") or (self.sees("(") and self.group_end() == len(self.tokens))):
            parts.append(self._item(of_path=True))
        base = self._structure()
        self.expect("")
        return Uncertain(base, regular.mirrored(sequence(*parts)), outward=True)

    def _form(self) -> Form:
        """The inside of `'lemma<thematic arguments>other arguments'`. An argument before `?` may be absent."""
        words = []
        while not self.sees("", "<", "("):
            words.append(self.advance())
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
                arguments.append(Governed(attributes, thematic, self.takes("?")))
        return Form(lemma, tuple(arguments))

    # Regular expressions

    def _regex(self, of_path: bool) -> Regex:
        parts = [self._sequence(of_path)]
        while self.takes(","):
            parts.append(self._sequence(of_path))
        regex = reduce(Shuffle, parts)
        while self.takes("&"):
            first, inside = self.token, self.group() if self.sees("[") else self
            one, order, other = inside.advance(), inside.advance(), inside.advance()
            if (one.kind, other.kind) != ("name", "name") or order.text not in ("<", ">"):
                first.refuse("intersection (&) with anything but a precedence such as `NP < VP`")
            regex = Ordered(regex, *((one.text, other.text) if order.text == "<" else (other.text, one.text)))
        return regex

    def _sequence(self, of_path: bool) -> Regex:
        parts = []
        while not self.sees(*_ENDS, ",", "&"):
            parts.append(self._item(of_path))
            if self.takes("/"):
                parts[-1] = Shuffle(parts[-1], Kleene(self._item(of_path)))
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
            return Kleene(body)
        if self.takes("+"):
            return sequence(body, Kleene(body))
        if self.token.kind == "mark" and self.token.text[1:] and self.token.text.startswith("#"):
            least, _, most = self.advance().text[1:].partition("#")
            if (
                max(len(least), len(most)) > 2
                or len(regular.symbols(body)) * int(most.strip("*") or least) > MAX_STATES // 10
            ):
                self.exceed(f"a repetition spells out more than {MAX_STATES // 10} symbols, or counts past 99")
            rest = [Kleene(body)] if most == "*" else [optional(body)] * (int(most or least) - int(least))
            return sequence(*[body] * int(least), *rest)
        return body

    def _operand(self, of_path: bool) -> Regex:
        if self.takes("@"):
            return self.expansion(*self.call(), *self.definitions[::-1]).whole_regex(of_path)
        if self.sees("("):
            return optional(self.group().whole_regex(of_path))
        if self.sees("["):
            return self.group().whole_regex(of_path)
        if self.sees("{"):
            inside = self.group()
            parts = [inside._regex(of_path)]
            while inside.takes("|"):
                parts.append(inside._regex(of_path))
            inside.expect("")
            return optional(parts[0]) if len(parts) == 1 else Union(tuple(parts))
        if of_path and (self.sees(MEMBER) or self.token.kind == "projection"):
            return Symbol(self.advance().text)
        token = self.token
        if token.kind == "local":
            token.refuse("a local name as an attribute or a category")
        name = self.name("an attribute" if of_path else "a category")
        if name == "-":
            token.refuse("the difference of regular expressions (-)")
        if self.sees("[") and self.token.touches:
            token.refuse("a complex category such as NP[_case]")
        if name in self.definitions.macros and not self.definitions.macros[name].parameters:
            return self.expansion(token, [], self.definitions.macros).whole_regex(of_path)
        return Symbol(name)


def _spelling(words: Sequence[XleToken]) -> str:
    return "".join(word.text if word.touches or not index else f" {word.text}" for index, word in enumerate(words))


def _extended(base: Path | Uncertain, path: Regex) -> Path | Uncertain:
    """`(base path)`, as a plain path if it can be one."""
    steps = path.parts if isinstance(path, regular.Sequence) else (path,)
    names = tuple(step.name for step in steps if isinstance(step, Symbol) and step.name != MEMBER and not step.schemata)
    if isinstance(base, Path) and len(names) == len(steps):
        return Path(base.base, base.attributes + names)
    return Uncertain(base, path)


def _relation(left: Designator, relation: XleToken, right: Designator) -> Schemata:
    match relation.text, left, right:
        case "$", str(name), Path("*" | "M*", ("o::",)):
            return (OptimalityMark(name),)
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


def _relative(argument: Governed, holder: tuple[str, ...], place: XleToken) -> Governed:
    """In `(^ XCOMP PRED)='be<(^ XCOMP SUBJ)>'` the argument is the SUBJ of the f-structure that holds the form."""
    if argument.attributes and (argument.attributes[: len(holder)] != holder or argument.attributes == holder):
        place.refuse("an argument of a semantic form outside the f-structure that holds the form")
    return Governed(argument.attributes[len(holder) :], argument.thematic, argument.optional)
