"""XLE's notation for schemata, read with its templates expanded. `expressions` has an example."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from msgspec.structs import replace

from lambent.lfg.notation import regular
from lambent.lfg.notation.cursor import RELATIONS, SCOPED_MEMBERSHIPS, Cursor, Definitions
from lambent.lfg.notation.lexical_rules import within_template
from lambent.lfg.notation.regular import Regex, Symbol, sequence
from lambent.lfg.notation.relations import BUILT_IN, built_in, extended, related
from lambent.lfg.notation.schemata import (
    DOWN,
    FALSE,
    MEMBER,
    NULL,
    UP,
    Concatenation,
    Constraint,
    Designator,
    Disjunction,
    Equation,
    Form,
    Governed,
    Instantiated,
    Membership,
    Path,
    Schema,
    Schemata,
    Scope,
    Sharing,
    Uncertain,
    negated,
)
from lambent.lfg.notation.sections import XleToken
from lambent.logic.errors import NotationError

STRUCTURES = (UP, DOWN, "M*", "->", "<-")
ENDS = ("", ";", "|", ")", "}", "]")
_SISTERS = {"LS*": "LEFT_SISTER", "RS*": "RIGHT_SISTER"}


class SchemaReader(Cursor, ABC):
    """Reads by recursive descent. Paths hold regular expressions, and those hold schemata.

    The outermost reader has the `places` of the schemata.
    """

    top: "SchemaReader"

    def __init__(self, tokens: Sequence[XleToken], definitions: Definitions, parent: Cursor | None = None) -> None:
        super().__init__(tokens, definitions, parent)
        self.places: dict[Schema, XleToken] = {}
        self._naming: list[Schema] = []
        self._names = 0

    @abstractmethod
    def whole_regex(self, of_path: bool = False) -> Regex: ...

    @abstractmethod
    def item(self, of_path: bool) -> Regex:
        """One operand of a regular expression, with its repetition and annotation."""

    def whole_schemata(self) -> Schemata:
        schemata = self.schemata()
        self.expect("")
        return schemata

    def schemata(self, ends: tuple[str, ...] = ENDS) -> Schemata:
        found: Schemata = ()
        while not self.sees(*ends):
            if not (self.takes("&") or self.takes(",")):
                place, own = self.token, self._signed()
                self.top.places.update(dict.fromkeys(own, place))
                found += own
        return found

    def _signed(self) -> Schemata:
        negations = 0
        while self.takes("~"):
            negations += 1
        found = self._schema()
        for _ in range(min(negations, 2 - negations % 2)):  # two make a test of a definition, and more add nothing
            found = negated(found)
        naming, self.top._naming = self.top._naming, []
        return (*naming, *found)

    def _schema(self) -> Schemata:
        if self.takes("@"):
            return self._template(*self.call())
        if self.sees("["):
            return self.group().whole_schemata()
        if self.sees("{"):
            inside = self.group()
            alternatives = [inside.schemata()]
            while inside.takes("|"):
                alternatives.append(inside.schemata())
            inside.expect("")
            return (Disjunction((*alternatives, ()) if len(alternatives) == 1 else tuple(alternatives)),)
        first, left, without = self.token, self._designator(), self._restriction()
        if self.sees(*RELATIONS):
            return self._related(left, without, self.advance())
        if left in ("TRUE", "FALSE"):
            return () if left == "TRUE" else (FALSE,)
        if not isinstance(left, Path | Uncertain):
            first.fail(f"expected an equation, not `{first.text}`; is a `;` or a full stop missing before it?")
        return (Constraint("exists", left),)

    def _restriction(self) -> frozenset[str]:
        names: set[str] = set()
        while self.takes("\\"):
            names |= self.group()._symbols() if self.sees("{") else {self.name("an attribute")}
        return frozenset(names)

    def _related(self, left: Designator, without: frozenset[str], relation: XleToken) -> Schemata:
        has_c = relation.text in ("=", MEMBER, "~=", "~$") and self._takes_c()
        sign = relation.text + "c" * (has_c and relation.text[0] != "~")  # a negation always only tests
        sign = sign.replace(MEMBER, "=") if self.sees("{") else sign
        right = self._designator()
        without |= self._restriction()
        if sign in ("<<", ">>") or (without and sign == "="):
            one, other = (right, left) if sign == ">>" else (left, right)
            return (Sharing(self._named(one), self._named(other), without, mutual=sign == "="),)
        if without:
            relation.refuse(f"restriction (\\) with {sign}")
        if sign in ("<s", ">s"):
            wide, narrow = (left, right) if sign == ">s" else (right, left)
            return (Scope(self._named(wide), self._named(narrow)),)
        if sign in SCOPED_MEMBERSHIPS:
            holder = self._named(right)
            order = 1 if sign in ("$<h>s", "$>h<s") else -1
            return Membership(left, right if holder == right else holder), Scope(self._named(left), holder, order)
        return related(left, relation._replace(text=sign), right)

    def _takes_c(self) -> bool:
        """The c of `=C` or `~=c`, unless it is the value: then what follows is the end, or another schema."""
        start = self.position
        if self.token.kind == "name" and self.token.text in ("c", "C") and self.token.touches:
            self.position += 1
            is_value = self.token.kind in ("name", "form") or self.sees("+", "(")
            self.position = self.group_end() if self.sees("(") else self.position + 1
            is_constraining = is_value and not self.sees(*RELATIONS)
            self.position = start + is_constraining
        return self.position > start

    def _named(self, designator: Designator) -> Path:
        """A plain path for any designator: if need be a new local name, which an equation before the schema binds."""
        if isinstance(designator, Path):
            return designator
        self.top._names += 1
        self.top._naming.append(Equation(name := Path(f"%{self.top._names}'"), designator))
        return name

    def _template(self, name: XleToken, arguments: list[Sequence[XleToken]]) -> Schemata:
        try:
            if name.text in BUILT_IN and name.text not in self.definitions.templates and arguments:
                return built_in(name, [self.over(argument)._whole_designator() for argument in arguments])
            body = self.expansion(name, arguments, self.definitions.templates, self.definitions.macros)
            return within_template(body.whole_schemata(), name)
        except NotationError as error:
            self.definitions.bad_calls.append(error)
            return (FALSE,)

    def _symbols(self) -> set[str]:
        """The inside of a closed set."""
        symbols: set[str] = set()
        while not self.sees(""):
            if not (self.takes("|") or self.takes(",")):
                token, symbol = self.token, self._designator()
                if not isinstance(symbol, str | Instantiated | frozenset):
                    token.fail(f"expected a symbol, not `{token.text}`")
                symbols |= symbol if isinstance(symbol, frozenset) else {getattr(symbol, "symbol", symbol)}
        return symbols

    def _whole_designator(self) -> Designator:
        designator = self._designator()
        self.expect("")
        return designator

    def _designator(self) -> Designator:
        if self.sees("("):
            return self.group()._application()
        if self.sees("{"):
            symbols = self.group()._symbols()
            return symbols.pop() if len(symbols) == 1 else frozenset(symbols)
        if self.takes("@"):
            return self.expansion(*self.call(), self.definitions.templates, self.definitions.macros)._whole_designator()
        if self.sees(*STRUCTURES, "*") or self.token.kind == "local":
            return Path(self.advance().text)
        if self.sees(*_SISTERS):
            return Path("*", (_SISTERS[self.advance().text],))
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
            return extended(base, Symbol(token.text))
        return Instantiated(token.text[:-1]) if token.text[1:].endswith("_") and not token.escaped else token.spelling

    def _structure(self) -> Path | Uncertain:
        self.depth += 1
        self.check_depth()
        token, designator = self.token, self._designator()
        self.depth -= 1
        if not isinstance(designator, Path | Uncertain):
            token.fail(f"expected ^, ! or another f-structure, not `{token.text}`")
        return designator

    def computed(self) -> Path:
        """A designator that stands for an attribute."""
        return self._named(self._structure())

    def _at_structure(self) -> bool:
        return self.sees(*STRUCTURES, *_SISTERS) or self.token.kind in ("local", "projection")

    def _application(self) -> Designator:
        """The inside of `(^ path)` or `(path ^)`."""
        if self._at_structure() or self.sees("*") or (self.sees("(") and self.marks[-1] not in STRUCTURES):
            return extended(self._structure(), self.whole_regex(of_path=True))
        parts = []
        while not (self._at_structure() or self.sees("") or (self.sees("(") and self.group_end() == len(self.tokens))):
            parts.append(self.item(of_path=True))
        base = self._structure()
        self.expect("")
        return Uncertain(base, regular.mirrored(sequence(*parts)), outward=True)

    def _form(self) -> Form:
        """The inside of `'lemma<thematic arguments>other arguments'`. An argument before `?` may be absent."""
        words: list[XleToken] = []
        while not self.sees("", "<", "("):
            words += token.inner if (token := self.advance()).kind == "form" else [token]
        is_local = len(words) == 1 and words[0].kind == "local"
        lemma = Path(words[0].text) if is_local else self._lemma(words)
        thematic, arguments = self.takes("<"), []
        while not self.sees(""):
            if thematic and self.takes(">"):
                thematic = False
            elif not self.takes(","):
                arguments.append(replace(self._argument(), thematic=thematic, optional=self.takes("?")))
        return Form(lemma, tuple(arguments))

    def _lemma(self, words: Sequence[XleToken]) -> str | Path:
        parts: list[str | Path] = []
        for index, word in enumerate(words):
            parts += "" if word.touches or not index else " ", Path(word.text) if word.kind == "local" else word.text
        if all(isinstance(part, str) for part in parts):
            return "".join(map(str, parts))
        self.top._names += 1
        self.top._naming.append(Concatenation(tuple(parts), whole := Path(f"%{self.top._names}'")))
        return whole

    def _argument(self) -> Governed:
        if isinstance(function := self._designator(), str):
            return Governed(() if function == NULL else (function,))
        path = self._named(function)
        return Governed(path.attributes, base=str(path.base))
