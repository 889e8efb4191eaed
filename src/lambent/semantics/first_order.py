"""The first-order formula that a discourse representation stands for, in the syntax of NLTK.

A referent that is equal to another, or to a name, is replaced by it. A quantifier such as `most` relates two groups,
and a proposition is an individual that `Holds` just if its content is true.

>>> from lambent.semantics.drs import Referent
>>> box = Drs([Referent("x1")], [Predication("=", ("x1", "ada"), "name"), Predication("poet", ("x1",), "noun")])
>>> formula_text(Drs([], [Complex("not", (box,))]))
'-poet(ada)'
"""

import re
from collections.abc import Sequence
from itertools import count
from operator import methodcaller
from zlib import crc32

from lambent.semantics.drs import Argument, Complex, Condition, Drs, Predication, boxes, predications

TRUTH = "all x.(x = x)"  # NLTK has no constant for it
_SIZES = {"most": "Most", "few": "Few", "at_most": "AtMost", "fewer_than": "FewerThan", "exactly": "Count"}
_FRAME = frozenset({"Subject", "Object", "Present"})  # with its verb, all that is said of a state that adds nothing
_VARIABLE = re.compile(r"\b[xepg][0-9]+\b")
_NUMBERING = re.compile(r"(?<=[(, ][xepg])[0-9]+\b")
_is_content = methodcaller("startswith", "Proposition(")
_SPLIT_FROM = 40  # conditions in the outermost box, from which each part of a text gets its own quantifiers


def formula_text(drs: Drs) -> str:
    return _Translation(drs).text()


def predicate_text(condition: Predication) -> str:
    """A predicate as a valid name, with its degree: `More_tall_than`."""
    predicate, degree = condition.predicate, condition.degree
    if not degree:
        return predicate if predicate.isidentifier() else _valid(predicate)
    standard = "" if len(condition.arguments) < 2 else "_as" if degree == "as" else "_than"
    return _valid(f"{degree.title()}_{predicate.lstrip('_')}{standard}")


def _valid(name: str) -> str:
    """`km²` and `3d` are words, but no identifiers."""
    spelt = "".join(letter if f"_{letter}".isidentifier() else f"_{ord(letter):x}" for letter in name)
    return spelt if spelt.isidentifier() else f"_{spelt}"


def number_text(number: float) -> str:
    """A number as a constant.

    >>> number_text(3), number_text(-2.5)
    ('3', 'minus_2_5')
    """
    return (
        (str(number) if type(number) is int else f"{number:f}".rstrip("0").rstrip("."))
        .replace(".", "_")
        .replace("-", "minus_")
    )


class _Translation:
    def __init__(self, drs: Drs) -> None:
        self.drs = drs
        self.values: dict[Argument, str] = {}  # what replaces a referent
        self.features: dict[Argument, tuple[str, ...]] = {}
        self.idle: set[Argument] = set()  # referents that the formula can do without
        self.timed: set[Argument] = set()  # states that are not now
        self.groups = count(1)

    def text(self) -> str:
        self.features = {referent.name: referent.features for box in boxes(self.drs) for referent in box.referents}
        self.idle = {name for name, features in self.features.items() if "state" in features or "group" in features}
        if self.idle:
            self.survey()
        variables, conjuncts = self.box(self.drs)
        plural = (name for name in variables if "plural" in self.features[name] and "group" not in self.features[name])
        numbers = {name: f"Plural({name})" for name in plural}
        if len(conjuncts) < _SPLIT_FROM:
            return _exists(variables, [*conjuncts, *numbers.values()])
        lasting, runs = _runs(variables, conjuncts)
        parts = [_exists(own, [*run, *filter(None, map(numbers.get, own))]) for own, run in runs]
        parts += filter(None, map(numbers.get, lasting))
        while len(parts) > _SPLIT_FROM:
            parts = [_conjunction(parts[start : start + _SPLIT_FROM]) for start in range(0, len(parts), _SPLIT_FROM)]
        return _exists(lasting, parts)

    def survey(self) -> None:
        """Find the states and groups of which something is said. `There is` keeps its state, unless it is denied."""
        conditions = (condition for box in boxes(self.drs) for condition in box.conditions)
        negated = (own.boxes[0] for own in conditions if type(own) is Complex and own.operator == "not")
        denied = {referent.name for box in negated for referent in box.referents}
        self.idle -= {name for name in self.idle - denied if "existential" in self.features[name]}
        for condition in predications(self.drs):
            arguments, predicate = condition.arguments, condition.predicate
            if predicate in ("Past", "Future", "Conditional"):
                self.timed.update(arguments)
            if predicate in _FRAME or condition.kind == "verb":
                self.idle.difference_update(arguments[1:])
            elif condition.kind != "anaphor" or not self.is_identity(condition):
                self.idle.difference_update(arguments[:1] if predicate == "Member" else arguments)

    def value(self, argument: Argument) -> str:
        if type(argument) is not str:
            return number_text(float(argument) if type(argument) is not int else argument)
        while argument in self.values:
            argument = self.values[argument]
        return argument

    def box(self, drs: Drs, kept: Argument = "") -> tuple[list[str], list[str]]:
        """The variables and the conjuncts of a box."""
        values, idle = self.values, self.idle
        local = {referent.name for referent in drs.referents if referent.name != kept}
        for condition in drs.conditions:
            if type(condition) is Predication and condition.predicate == "=" and self.is_identity(condition):
                left, right = map(self.value, condition.arguments)
                if left != right and (left in local or right in local):
                    replaced = right if right in local and (condition.kind == "logic" or left not in local) else left
                    values[replaced] = left if replaced == right else right
                    if values[replaced] in idle:
                        idle.add(replaced)
        conjuncts = list(dict.fromkeys(filter(None, map(self.condition, drs.conditions))))
        names = (referent.name for referent in drs.referents)
        return [name for name in names if name not in values and name not in idle], conjuncts

    def is_identity(self, equation: Predication) -> bool:
        """Whether one referent can stand for both. A reflexive keeps its own, as the two roles are still two."""
        reflexive = equation.kind == "anaphor" and "reflexive" in self.features.get(equation.arguments[0], ())
        return not reflexive and not self.is_timed(equation)

    def is_timed(self, condition: Predication) -> bool:
        """Whether a copula says this of another time than now. Who is who does not change."""
        if condition.state not in self.timed or condition.degree or "existential" in self.features[condition.state]:
            return False
        return condition.predicate != "=" or "presupposed" not in self.features.get(condition.arguments[1], ())

    def closed(self, drs: Drs) -> str:
        return _exists(*self.box(drs))

    def condition(self, condition: Condition) -> str:
        if type(condition) is Complex:
            return self.complex(condition)
        assert type(condition) is Predication
        predicate, arguments = condition.predicate, condition.arguments
        if not arguments:
            return "" if condition.kind == "discourse" else f"{predicate}(now)"
        if self.idle and not self.idle.isdisjoint(arguments):
            return ""
        values = self.values
        names = [name if type(name) is str and name not in values else self.value(name) for name in arguments]
        if condition.state and self.is_timed(condition):
            names[0], predicate = condition.state, "Object" if predicate == "=" else predicate
        if predicate == "=":
            return f"({names[0]} = {names[1]})" if names[0] != names[1] else ""
        if condition.degree or not predicate.isidentifier():
            predicate = predicate_text(condition)
        return f"{predicate}({','.join(names)})"

    def complex(self, condition: Complex) -> str:
        operator, inner = condition.operator, condition.boxes
        if operator == "not":
            return f"-{self.closed(inner[0])}"
        if operator in ("or", "iff"):
            return f"({(' | ' if operator == 'or' else ' <-> ').join(map(self.closed, inner))})"
        if operator == "content":
            content, name = self.closed(inner[0]), self.value(condition.arguments[0])
            return f"Proposition({name},{_title(inner[0], content)}) & (Holds({name}) <-> {content})"
        variables, given = self.box(inner[0], condition.arguments[0] if condition.arguments else "")
        scope = self.closed(inner[1])
        if operator in _SIZES:
            return self.proportion(condition, variables, given, scope)
        body = f"({_conjunction(given)} -> {scope})" if given else scope
        return f"all {' '.join(variables)}.{body}" if variables else body

    def proportion(self, condition: Complex, variables: list[str], given: list[str], scope: str) -> str:
        """The members of one group meet the restrictor, and those of the other meet the scope as well."""
        name, *number = map(self.value, condition.arguments)
        others, whole, part = [other for other in variables if other != name], *(f"g{next(self.groups)}" for _ in "ab")
        size = _SIZES[condition.operator]
        if number:
            both = _exists(others, [*given, scope])
            return f"exists {part}.({size}({part},{number[0]}) & all {name}.(Member({name},{part}) <-> {both}))"
        donkey = not set(others).isdisjoint(found[0] for found in _VARIABLE.finditer(scope))
        both = (
            _exists(others, [*given, scope])
            if donkey
            else f"(Member({name},{whole}) & {scope})".replace(f" & {TRUTH}", "")
        )
        members = f"(Member({name},{whole}) <-> {_exists(others, given)}) & (Member({name},{part}) <-> {both})"
        return f"exists {whole} {part}.({size}({part},{whole}) & all {name}.({members}))"


def _conjunction(conjuncts: Sequence[str]) -> str:
    """What is said of a proposition is easier to find if it comes before the content."""
    if len(conjuncts) == 1 and not _is_content(conjuncts[0]):
        return conjuncts[0]
    return f"({' & '.join(sorted(conjuncts, key=_is_content))})" if conjuncts else TRUTH


def _exists(variables: Sequence[str], conjuncts: Sequence[str]) -> str:
    return (
        f"exists {' '.join(variables)}.{_conjunction(conjuncts)}"
        if variables and conjuncts
        else _conjunction(conjuncts)
    )


def _title(drs: Drs, content: str) -> str:
    """A constant for a content, so that two propositions are not one just because both are true."""
    words = (said.predicate for said in predications(drs) if said.kind == "verb")
    digest = crc32(_NUMBERING.sub("", content).encode(errors="replace")) & 0xFFFF
    return f"that_{next(words, 'so').strip('_')}_{digest:04x}"


def _runs(variables: Sequence[str], conjuncts: Sequence[str]) -> tuple[list[str], list[tuple[list[str], list[str]]]]:
    """The variables that last through much of a text, and the runs of conjuncts that share no other, each with its own.

    NLTK recurses on every quantifier and conjunct, and could not read a long text as one flat box.
    """
    bound = set(variables)
    used = [[name for name in _VARIABLE.findall(conjunct) if name in bound] for conjunct in conjuncts]
    last = {name: place for place, names in enumerate(used) for name in names}
    first = {name: place for place, names in reversed(list(enumerate(used))) for name in names}
    lasting = {name: None for name in last if last[name] - first[name] > _SPLIT_FROM}
    runs, start, end = [], 0, 0
    for place, names in enumerate(used):
        end = max(end, place, *(last[name] for name in names if name not in lasting))
        if end == place:
            own = dict.fromkeys(name for names in used[start : place + 1] for name in names if name not in lasting)
            runs.append((list(own), list(conjuncts[start : place + 1])))
            start = place + 1
    return list(lasting), runs
