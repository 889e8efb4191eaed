"""The RULES and TEMPLATES sections: each category's right side as a regular expression, with all macros expanded."""

from collections.abc import Iterable
from itertools import pairwise

from lambent.lfg.notation import regular
from lambent.lfg.notation.complex_categories import Families, is_family
from lambent.lfg.notation.configuration import Configuration
from lambent.lfg.notation.cursor import Definitions, Macro, read_macro
from lambent.lfg.notation.expressions import ExpressionReader
from lambent.lfg.notation.lexical_rules import without_lexical_rules
from lambent.lfg.notation.regular import Regex, Symbol, Union
from lambent.lfg.notation.relations import BUILT_IN
from lambent.lfg.notation.schemata import Schema
from lambent.lfg.notation.sections import XleToken
from lambent.logic.errors import LambentError, LimitError, NotationError

MAX_RULES = 5000  # with every member of a family of complex categories

Statement = list[XleToken]


class RuleBook:
    """`rules` and `places` are by category, and so are the faults.

    A rule that cannot be read is `broken`. One with `bad_calls` only lacks the daughters whose annotations have them.
    """

    def __init__(self, configuration: Configuration) -> None:
        self.configuration = configuration
        self.broken_definitions: list[LambentError] = []
        statements = self._latest("RULES")
        self._statements = {name: own for name, own in statements.items() if _arrow(own)}
        macros = (own for own in statements.values() if not _arrow(own))
        self.definitions = Definitions(self._macros(self._latest("TEMPLATES").values()), self._macros(macros), [])
        self.rules: dict[str, Regex] = {}
        self.places: dict[str, dict[Schema | None, XleToken]] = {}
        self.broken: dict[str, LambentError] = {}
        self.bad_calls: dict[str, list[LambentError]] = {}

    def _latest(self, kind: str) -> dict[str, Statement]:
        """A later definition replaces an earlier one, but a rule with `+-->` adds an alternative to it."""
        found: dict[str, Statement] = {}
        for section in self.configuration.chosen(kind):
            lines: dict[str, int] = {}
            for statement in section.statements:
                first, name = statement[0], statement[0].spelling
                if _arrow(statement) == "+-->" and name in found:
                    statement = [*statement[:2], *_alternatives([found[name][2:], statement[2:]], first)]
                elif name in lines:
                    self.configuration.warn(
                        first, f"{name} is already defined in line {lines[name]}; this replaces that"
                    )
                found[name], lines[name] = statement, first.line
        return found

    def _macros(self, statements: Iterable[Statement]) -> dict[str, Macro]:
        found = {}
        for statement in statements:
            try:
                macro = read_macro(statement)
                found[macro.key] = macro
            except NotationError as error:
                self.broken_definitions.append(error)
        return found

    def compile(self, wanted: Iterable[str], lexical: Iterable[XleToken]) -> None:
        """Read every plain rule, and those members of families that are declared, `wanted`, or some rule's daughter."""
        bodies = [*self._statements.values(), *(macro.body for macro in self.definitions.macros.values())]
        in_use = [token for body in bodies for token in body if token.kind == "name" and token.inner]
        families = Families([own for own in self._statements.values() if is_family(own[0])], [*in_use, *lexical])
        plain = [name for name, own in self._statements.items() if not is_family(own[0])]
        agenda = dict.fromkeys([*plain, *families.declared(), *wanted])
        for category in (queue := list(agenda)):
            if statement := self._statements.get(category) if category in plain else families.member(category):
                self._read(category, statement, families)
            for daughter in regular.mentioned(self.rules[category]) if category in self.rules else ():
                if daughter not in agenda:
                    agenda[daughter] = None
                    queue.append(daughter)
            if len(self.rules) > MAX_RULES:
                raise LimitError(f"the grammar has more than {MAX_RULES:,} rules", self.configuration.name)

    def _read(self, category: str, statement: Statement, families: Families) -> None:
        left, _, *body = statement
        definitions = self.definitions._replace(bad_calls=self.bad_calls.setdefault(category, []))
        self.places[category] = {None: left}
        found = []
        try:
            for own in families.closed(body):
                reader = ExpressionReader(self._wrapped(left, own), definitions)
                found.append(reader.whole_regex())
                self.places[category].update((schema, place) for schema, place in reader.places.items())
        except NotationError as error:
            self.broken[category] = error
            return
        whole = found[0] if len(found) == 1 else Union(tuple(found))
        self.rules[category] = regular.substituted(
            whole, lambda symbol: Symbol(symbol.name, without_lexical_rules(symbol.schemata, left))
        )

    def _wrapped(self, left: XleToken, body: Statement) -> Statement:
        wrapper = self.definitions.macros.get("METARULEMACRO")
        if not wrapper or (body and body[-1].kind == "fault"):
            return body
        at, open_, close, begin, end = _marks("@()[]", left)
        return [at, open_, wrapper.name, left, left._replace(inner=()), begin, *body, end, close]

    def undefined_calls(self) -> list[LambentError]:
        """The calls in templates and macros, used or not, of names that nothing defines."""
        templates, macros, _ = self.definitions
        found: list[LambentError] = []
        for macro in (*templates.values(), *macros.values()):
            names = [token for token in macro.body if token[:2] != ("mark", "(")]
            for at, name in pairwise(names):
                is_defined = any(name.spelling in own for own in (templates, macros, macro.parameters, BUILT_IN))
                if at[:2] == ("mark", "@") and not is_defined:
                    found.append(name.fault(f"the template or macro {name.spelling} is not defined"))
        return found


def _arrow(statement: Statement) -> str:
    return statement[1].text if len(statement) > 1 and statement[1].text in ("-->", "+-->") else ""


def _marks(signs: str, place: XleToken) -> list[XleToken]:
    return [XleToken("mark", sign, place.file, place.line) for sign in signs]


def _alternatives(bodies: list[Statement], place: XleToken) -> Statement:
    open_, bar, close = _marks("{|}", place)
    return [open_, *bodies[0], bar, *bodies[1], close]
