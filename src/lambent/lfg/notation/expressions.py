"""XLE's notation for regular expressions, in rules and in paths, read with its macros expanded.

>>> from lambent.lfg.notation.cursor import Definitions, read_macro
>>> from lambent.lfg.notation.sections import read_sections
>>> (section,) = read_sections("A B TEMPLATES (1.0) CASE(C) = (^ CASE)=C. NOM = N: @(CASE nom). ----")
>>> templates = {macro.name.text: macro for macro in map(read_macro, section.statements)}
>>> ExpressionReader(templates["NOM"].body, Definitions(templates, {}, [])).whole_regex()
Symbol(name='N', schemata=(Equation(left=Path(base='^', attributes=('CASE',)), right='nom'),))
"""

from functools import reduce
from itertools import groupby

from msgspec.structs import replace

from lambent.lfg.notation import regular
from lambent.lfg.notation.descriptions import ENDS, STRUCTURES, SchemaReader
from lambent.lfg.notation.regular import (
    ANY,
    ANYTHING,
    MAX_STATES,
    Difference,
    Intersection,
    Kleene,
    Regex,
    Shuffle,
    Symbol,
    Union,
    optional,
    ordered,
    sequence,
)
from lambent.lfg.notation.schemata import MEMBER, Computed

_AFTER_ANNOTATION = (*ENDS, ",", "&")
_MINUS = ("name", "-")


class ExpressionReader(SchemaReader):
    """From the loosest to the tightest: `&` and `-`, the comma, `<` and `>`, a sequence, `/`, `~`, a repetition."""

    def whole_regex(self, of_path: bool = False) -> Regex:
        regex = self._regex(of_path)
        self.expect("")
        return regex

    def _regex(self, of_path: bool) -> Regex:
        regex = self._shuffle(of_path)
        while self.sees("&") or self._sees_minus():
            operator = Intersection if self.advance().text == "&" else Difference
            regex = operator(regex, self._shuffle(of_path))
        return regex

    def _sees_minus(self) -> bool:
        return self.token[:2] == _MINUS and not self.token.escaped

    def _shuffle(self, of_path: bool) -> Regex:
        parts = [self._precedence(of_path)]
        while self.takes(","):
            parts.append(self._precedence(of_path))
        return reduce(Shuffle, parts)

    def _precedence(self, of_path: bool) -> Regex:
        first, orders = self._sequence(of_path), []
        while self.sees("<", ">"):
            sign, second = self.advance().text, self._sequence(of_path)
            orders.append(ordered(first, second) if sign == "<" else ordered(second, first))
            first = second
        return reduce(Intersection, orders) if orders else first

    def _sequence(self, of_path: bool) -> Regex:
        parts = []
        while not (self.sees(*_AFTER_ANNOTATION, "<", ">") or self._sees_minus()):
            parts.append(self.item(of_path))
            while self.takes("/"):
                parts[-1] = Shuffle(parts[-1], Kleene(self.item(of_path)))
        return sequence(*parts)

    def item(self, of_path: bool) -> Regex:
        if self.takes("~"):
            return Difference(ANYTHING, self._repeated(self._operand(of_path)))
        regex = self._repeated(Difference(ANY, self._operand(of_path)) if self.takes("\\") else self._operand(of_path))
        if self.takes(":"):
            own = self.schemata(_AFTER_ANNOTATION)
            regex = regular.substituted(regex, lambda symbol: replace(symbol, schemata=symbol.schemata + own))
        while self.takes(";"):
            regex = self._repeated(regex) if not of_path else regex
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
        templates, macros, _ = self.definitions
        if self.takes("@"):
            return self.expansion(*self.call(), macros, templates).whole_regex(of_path)
        if of_path and self._sees_designator():
            return Computed("", source=self.computed())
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
        if self.takes("?"):
            return ANY
        if of_path and (self.sees(MEMBER) or self.token.kind == "projection"):
            return Symbol(self.advance().text)
        token, name = self.token, self.name("an attribute" if of_path else "a category")
        if name in macros and not macros[name].parameters and self._is_abbreviation(name, of_path):
            return self.expansion(token, [], macros).whole_regex(of_path)
        if token.inner and (family := f"{token.text}[]") in macros:
            values = [
                list(own) for is_comma, own in groupby(token.inner, lambda part: part.text == ",") if not is_comma
            ]
            return self.expansion(token._replace(text=family, inner=()), [*values], macros).whole_regex(of_path)
        return Symbol(name)

    def _sees_designator(self) -> bool:
        following = self.tokens[self.position + 1 : self.position + 2]
        opens_one = self.sees_next(*STRUCTURES) or any(token.kind == "local" for token in following)
        return self.token.kind == "local" or (self.sees("(") and opens_one)

    def _is_abbreviation(self, name: str, of_path: bool) -> bool:
        """An attribute may have the name of a metacategory that annotates a daughter, as SUBJ may."""
        return not of_path or all(token[:2] != ("mark", "!") for token in self.definitions.macros[name].body)
