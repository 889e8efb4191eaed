"""Complex categories: a rule for `VP[_form]` is a family of rules, one for each value of its parameters.

>>> from lambent.lfg.notation.sections import read_sections
>>> (section,) = read_sections("A B RULES (1.0) VP[_form $ {fin inf}] --> V[_form]. ----")
>>> families = Families(section.statements, [])
>>> families.declared(), [token.spelling for token in families.member("VP[inf]")]
(['VP[fin]', 'VP[inf]'], ['VP[inf]', '-->', 'V[inf]'])
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product

from lambent.lfg.notation.cursor import instantiated
from lambent.lfg.notation.sections import XleToken
from lambent.logic.errors import LimitError

MAX_MEMBERS = 256  # of the family of one rule


def is_variable(text: str) -> bool:
    return text.startswith("_")


def is_family(category: XleToken) -> bool:
    return any(is_variable(token.text) for token in category.inner)


def parts(category: str) -> tuple[str, list[str]]:
    """The base of a category, and its parameters."""
    base, bracket, rest = category.partition("[")
    return base, rest.removesuffix("]").split(",") if bracket else []


def _parameters(category: XleToken) -> list[tuple[str, list[str]]]:
    """Each parameter, with the values that it is declared to have."""
    groups: list[list[XleToken]] = [[]]
    for token in category.inner:
        if token.text == "," and sum((own.text == "{") - (own.text == "}") for own in groups[-1]) == 0:
            groups.append([])
        else:
            groups[-1].append(token)
    return [_parameter(group) for group in groups if group]


def _parameter(tokens: Sequence[XleToken]) -> tuple[str, list[str]]:
    if not is_variable(tokens[0].text):
        return "".join(token.text for token in tokens), []
    return tokens[0].text, [token.text for token in tokens[1:] if token.kind == "name" or token.text == "+"]


class Families:
    """The `rules` whose left sides have variables. The categories `in_use` tell what an undeclared one may be."""

    def __init__(self, rules: Iterable[list[XleToken]], in_use: Iterable[XleToken]) -> None:
        self.rules = [(rule, _parameters(rule[0])) for rule in rules]
        self._values: dict[tuple[str, int], dict[str, None]] = {}
        for category in (*(rule[0] for rule, _ in self.rules), *in_use):
            for place, (name, declared) in enumerate(_parameters(category)):
                own = declared if is_variable(name) else [name]
                self._values.setdefault((category.text, place), {}).update(dict.fromkeys(own))

    def declared(self) -> list[str]:
        """The categories that the declarations spell out."""
        found = []
        for rule, parameters in self.rules:
            choices = [declared if is_variable(name) else [name] for name, declared in parameters]
            found += [f"{rule[0].text}[{','.join(values)}]" for values in _combinations(choices, rule[0])]
        return found

    def member(self, category: str) -> list[XleToken] | None:
        """The rule for a category, from the last family that has it."""
        base, values = parts(category)
        for rule, parameters in self.rules[::-1]:
            if rule[0].text == base and (bound := _matched(parameters, values)) is not None:
                left = rule[0]._replace(inner=(rule[0]._replace(text=",".join(values), inner=()),))
                return [left, *_with_values(rule[1:], bound)]
        return None

    def closed(self, body: list[XleToken]) -> Iterator[list[XleToken]]:
        """The right side once for each value of the variables that only its daughters have."""
        free: dict[str, list[str]] = {}
        for token in filter(is_family, body):
            for place, (name, declared) in enumerate(_parameters(token)):
                if is_variable(name) and token.kind == "name":
                    free[name] = declared or free.get(name) or list(self._values.get((token.text, place), [name]))
        for values in _combinations(list(free.values()), body[0]) if free else [()]:
            yield _with_values(body, dict(zip(free, values, strict=True))) if free else body


def _matched(parameters: list[tuple[str, list[str]]], values: list[str]) -> dict[str, str] | None:
    if len(parameters) != len(values):
        return None
    bound: dict[str, str] = {}
    for (name, declared), value in zip(parameters, values, strict=True):
        wanted = bound.setdefault(name, value) if is_variable(name) else name
        if value != wanted or (declared and value not in declared):
            return None
    return bound


def _with_values(body: Sequence[XleToken], values: dict[str, str]) -> list[XleToken]:
    bare = [_undeclared(token) if token.kind == "name" and token.inner else token for token in body]
    return instantiated(bare, {name: [XleToken("name", value, *body[0][2:4])] for name, value in values.items()})


def _undeclared(category: XleToken) -> XleToken:
    """The category without the declarations of its variables."""
    texts = [text for name, _ in _parameters(category) for text in (",", name)][1:]
    return category._replace(inner=tuple(category._replace(text=text, inner=()) for text in texts))


def _combinations(choices: list[list[str]], place: XleToken) -> list[tuple[str, ...]]:
    if len(found := list(islice(product(*choices), MAX_MEMBERS + 1))) > MAX_MEMBERS:
        raise LimitError(f"the parameters of a rule have more than {MAX_MEMBERS} values", place.file, place.line)
    return found
