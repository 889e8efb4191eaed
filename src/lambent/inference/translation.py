"""From discourse representations to statements: groups have sizes, and contents are worlds.

>>> dogs = [Predication("dog", ("x1",), "noun"), Predication("Count", ("x1", 3))]
>>> box = Drs([Referent("x1")], dogs)
>>> from lambent.inference.statements import show_statement
>>> print(show_statement(Translator([box], {}).closed(box)))
exists x1.(dog(x1) & (3 <= Size(x1)))
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from lambent.inference.statements import (
    ACTUAL,
    TRUE,
    Operand,
    Relation,
    Statement,
    both,
    exists,
    for_all,
    free_names,
    implies,
    joined,
    negated,
    renamed,
)
from lambent.semantics.drs import Argument, Complex, Condition, Drs, Predication, Referent, boxes, predications

PARTS = {"noun": "n", "verb": "v", "adjective": "a", "adverb": "a", "preposition": "p"}
TENSES = ("Past", "Present", "Future", "Conditional")
FEW, MANY = ("Size", "few"), ("Size", "many")  # thresholds, of which only the order is known
_DATES = ("Year", "Month", "Day", "Weekday", "Hour", "Minute", "Rank")
_IDLE = ("Mentioned", "Progressive")
_COUNTS = ("Count", "AtLeast", "MoreThan")
_ROLES = ("Subject", "Object")
_AMOUNTS = ("More", "Less", "AsMany")
_SEVERAL = 3


class Majority(NamedTuple):
    """One occurrence of `most`: an atom that stands for it, and what it is said of."""

    atom: Relation
    variable: str
    restrictor: Statement
    scope: Statement  # with the restrictor, whose referents it may use


class Gradation(NamedTuple):
    """One use of an adjective on a scale. `among` is the noun that sets the standard."""

    adjective: str
    degree: str
    among: str


def graded_name(adjective: str, degree: str, among: str) -> str:
    return "_".join(filter(None, [degree, adjective, among and f"for_{among}"])) + "/a"


class Translator:
    """Translates the boxes of one problem. `table` is the language's: its units, scales and words of time."""

    def __init__(self, all_boxes: Sequence[Drs], table: Mapping[str, Any], same_scene: bool = False) -> None:
        self._table, self._same_scene = table, same_scene
        every = [inner for box in all_boxes for inner in boxes(box)]
        self._referents = {referent.name: referent for box in every for referent in box.referents}
        self._facts: dict[Argument, list[Predication]] = defaultdict(list)
        for fact in (fact for box in all_boxes for fact in predications(box)):
            for argument in fact.arguments:
                self._facts[argument].append(fact)
        self._contents = {
            one.arguments[0]: one.boxes[0]
            for box in every
            for one in box.conditions
            if isinstance(one, Complex) and one.operator == "content"
        }
        complexes = (one for box in every for one in box.conditions if isinstance(one, Complex))
        self._limited = {one.arguments[0] for one in complexes if len(one.arguments) > 1}
        said = {fact.predicate for facts in self._facts.values() for fact in facts}
        links = (fact for facts in self._facts.values() for fact in facts if fact.predicate in table.get("order", ()))
        orders_states = any(all(map(self._is_state, link.arguments)) for link in links)
        self._timeless = same_scene or (len(said.intersection(TENSES)) < 2 and not orders_states)
        self._has_aspect = not same_scene and any(map(self._is_under_way, list(self._facts)))
        self._open: set[Argument] = set()
        self.is_modal = bool(self._contents)
        self.majorities: dict[tuple[Statement, Statement], Majority] = {}
        self.years: dict[str, None] = {}  # constants, each named by its number
        self.gradations: dict[Gradation, None] = {}

    def closed(self, box: Drs, world: str = ACTUAL) -> Statement:
        return exists(self._names(box), self.conditions(box, world))

    def conditions(self, box: Drs, world: str = ACTUAL) -> Statement:
        """What a box says, with its referents free."""
        return both(self._condition(condition, world) for condition in box.conditions)

    def unique_times(self, box: Drs) -> Iterator[Statement]:
        """`after Ben left` speaks of the one time that Ben left."""
        for link in box.conditions:
            if isinstance(link, Predication) and self._order(link):
                event = str(link.arguments[1])
                said = (fact for fact in self._facts[event] if fact.arguments[0] == event and not self._order(fact))
                alike = renamed(both(self._predication(fact, ACTUAL) for fact in said), {event: "e"})
                yield for_all("e", implies(alike, Relation("=", (("Moment", "e"), ("Moment", event)))))

    def gradation(self, fact: Predication) -> Gradation | None:
        if not (fact.degree or (fact.kind == "adjective" and fact.predicate in self._table.get("relative", ()))):
            return None
        is_relative = fact.degree in ("most", "least") or not (fact.degree or self._same_scene)
        is_skill = fact.predicate in self._table.get("skills", ()) and fact.degree in ("more", "less", "as")
        if is_skill and not fact.state and (role := self._noun(fact.arguments[0])):
            return Gradation(fact.predicate, fact.degree, role)  # a better pilot need not be better
        noun = self._noun(fact.arguments[0]) if is_relative else ""
        return Gradation(fact.predicate, fact.degree, noun if fact.degree or noun != self._table.get("person") else "")

    def name(self, fact: Predication) -> str:
        """The predicate that stands for a condition."""
        if gradation := self.gradation(fact):
            return graded_name(*gradation)
        if fact.predicate == "Person":
            return f"{self._table.get('person', 'person')}/n"
        return f"{fact.predicate}/{PARTS[fact.kind]}" if fact.kind in PARTS else fact.predicate

    def _names(self, box: Drs) -> list[str]:
        return [referent.name for referent in box.referents]

    def _condition(self, condition: Condition, world: str) -> Statement:
        if isinstance(condition, Predication):
            return self._predication(condition, world)
        first, last = condition.boxes[0], condition.boxes[-1]
        match condition.operator:
            case "not":
                return negated(self.closed(first, world))
            case "or":
                return joined(self._lists_standards(condition), (self.closed(box, world) for box in condition.boxes))
            case "content":
                name = str(condition.arguments[0])
                content = TRUE if self._is_only(name, "Holds") else self.closed(first, name)
                return negated(content) if self._is_denied(name) else content
            case "if" | "every":
                return for_all(self._names(first), implies(self.conditions(first, world), self.closed(last, world)))
            case "iff":
                one, other = self.closed(first, world), self.closed(last, world)
                return both([implies(one, other), implies(other, one)])
        return self._quantifier(condition, world)

    def _lists_standards(self, disjunction: Complex) -> bool:
        """`taller than Anna or Ben` is taller than both."""
        said = [[one for one in predications(box) if one.degree] for box in disjunction.boxes]
        compared = {(one.predicate, one.degree, one.arguments[0]) for facts in said for one in facts}
        return all(said) and len(compared) == 1

    def _quantifier(self, condition: Complex, world: str) -> Statement:
        """A limit on a number is a limit on the size of any group that does the thing."""
        (first, last), (name, *number) = condition.boxes, condition.arguments
        name, said = str(name), self.conditions(first, world)
        others = [other for other in self._names(first) if other != name]
        scope, size = exists(others, both([said, self.closed(last, world)])), ("Size", name)
        if condition.operator == "most":
            free = tuple(sorted(free_names(scope).intersection(self._referents) - {name})) or ("now",)
            majority = Majority(Relation(f"Most{len(self.majorities) + 1}", free), name, exists(others, said), scope)
            return self.majorities.setdefault((majority.restrictor, scope), majority).atom
        limit: Operand = number[0] if number and not isinstance(number[0], str) else FEW
        if (unit := self._table.get("units", {}).get(self._noun(name))) and isinstance(limit, int | float):
            size, limit = ("Amount", name), limit * unit[1]
        within = Relation("<=" if condition.operator == "fewer_than" else "<", (limit, size), positive=False)
        bounded = for_all([name], implies(scope, within))
        if condition.operator == "exactly" and limit:
            return both([exists([name], both([scope, Relation("<=", (limit, size))])), bounded])
        return negated(exists([name], scope)) if limit == 0 else bounded

    def _is_only(self, name: Argument, *predicates: str) -> bool:
        """Whether nothing else is said of a referent."""
        return all(fact.predicate in predicates for fact in self._facts[name])

    def _is_only_year(self, name: Argument) -> bool:
        return name in self._referents and sum(fact.predicate in _DATES for fact in self._facts[name]) == 1

    def _is_denied(self, content: str) -> bool:
        """Whether a verb such as `doubt` or `refuse` takes this content, and so has to do with its opposite."""
        events = (fact.arguments[0] for fact in self._facts[content] if fact.predicate == "Complement")
        return any(self._has(event, *self._table.get("denying", ())) for event in events)

    def _has(self, name: Argument, *predicates: str) -> bool:
        return any(fact.predicate in predicates and fact.arguments[0] == name for fact in self._facts[name])

    def _is_state(self, name: Argument) -> bool:
        return "state" in self._referents.get(str(name), Referent("")).features

    def _is_dated(self, state: Argument) -> bool:
        """Whether what a copula says holds of another time than the rest does."""
        return not self._timeless and self._has(state, "Past", "Future", "Conditional")

    def _predication(self, fact: Predication, world: str) -> Statement:
        if fact.kind == "discourse" or fact.predicate in _IDLE or not fact.arguments:
            return TRUE
        if PARTS.get(fact.kind) == "a" and fact.predicate.partition("_")[0] in self._table.get("idle", ()):
            return TRUE
        first = fact.arguments[0]
        if PARTS.get(fact.kind) == "a" and self._has(first, f"{self._table.get('excess')}_{fact.predicate}"):
            return TRUE  # who is too old for a thing need not be old
        is_meanwhile = fact.predicate == self._table.get("time", {}).get("while")
        if is_meanwhile and (self._same_scene or not self._is_event(first)):
            return TRUE  # in a picture all happens at once
        if self._is_state(first) and not self._is_dated(first):
            subject = next((one.arguments[1] for one in self._facts[first] if one.predicate in _ROLES), None)
            if self._is_bare(first) or (self._same_scene and subject and fact.kind in ("verb", "logic")):
                return TRUE
            if self._same_scene and subject:
                fact = replace(fact, arguments=(subject, *fact.arguments[1:]))
        if fact.state and self._is_dated(fact.state) and not fact.degree and fact.kind != "noun":
            name = "Object" if fact.predicate == "=" else fact.predicate
            subjects = [one.arguments[1] for one in self._facts[fact.state] if one.predicate == "Subject"]
            if first in subjects:
                fact = Predication(name, (fact.state, *fact.arguments[1:]), fact.kind)
        return self._word(fact, world) if fact.kind in PARTS else self._logical(fact, world)

    def _is_bare(self, state: Argument) -> bool:
        return all(one.kind == "verb" or one.predicate in (*_ROLES, *TENSES, *_IDLE) for one in self._facts[state])

    def _word(self, fact: Predication, world: str) -> Statement:
        word, arguments, first = fact.predicate, fact.arguments, fact.arguments[0]
        if fact.kind == "noun" and (unit := self._unit(first)):
            return Relation(f"{unit[0]}/n", arguments, world=world)
        if (order := self._order(fact)) and not world:
            earlier, later = map(str, arguments[::order])
            points = ["Moment", "End"] if order < 0 and self._is_lasting(earlier) else ["Moment"]
            return both(Relation("<", ((point, earlier), ("Moment", later))) for point in points)
        if word == self._table.get("time", {}).get("since") and self._is_bounded(first):
            return Relation("Since", arguments, world=world)  # at some time since, and not all the time
        if gradation := self.gradation(fact):
            self.gradations[gradation] = None
        relation = Relation(self.name(fact), arguments, world=world)
        if fact.kind == "verb" and self._has_aspect and self._is_done(first):
            return both([relation, Relation("Culminated", (first,))])
        if word in self._table.get("former", ()) and first in self._contents:
            return both([relation, negated(self._holds(first, world))])
        return relation

    def _is_lasting(self, event: Argument) -> bool:
        """Whether an event goes on with no end in view, so that one which starts later need not come after it."""
        is_aimless = not self._has(event, "Object", *self._table["time"].get("span", ()))
        is_activity = is_aimless and self._has(event, *self._table["time"].get("activities", ()))
        return is_activity or self._has(event, "Progressive")

    def _is_bounded(self, event: Argument) -> bool:
        verbs = *self._table["time"]["once"], *self._table["time"].get("bounded", ())
        return self._has(event, *verbs) and not self._has(event, "Progressive")

    def _is_done(self, event: Argument) -> bool:
        return self._has(event, "Past") and self._has(event, "Object") and not self._is_under_way(event)

    def _is_under_way(self, event: Argument) -> bool:
        """`was writing a letter` and `wrote a letter for an hour` leave it unfinished."""
        lasting = (one for one in self._facts[event] if one.predicate in self._table.get("lasting", ()))
        lasts = any(self._unit(one.arguments[-1]) for one in lasting)
        return self._has(event, "Progressive") or (lasts and self._has(event, *self._table["time"]["once"]))

    def _order(self, fact: Predication) -> int:
        """1 for `before` and -1 for `after`, between two events. States may overlap, and are not ordered."""
        order: int = self._table.get("order", {}).get(fact.predicate, 0) * (len(fact.arguments) == 2)
        return order and order * all(self._is_event(name) and not self._is_state(name) for name in fact.arguments)

    def _is_event(self, name: Argument) -> bool:
        return any(fact.kind == "verb" for fact in self._facts[name])

    def _noun(self, name: Argument) -> str:
        return next((fact.predicate for fact in self._facts[name] if fact.kind == "noun"), "")

    def _unit(self, name: Argument) -> tuple[str, int] | None:
        """The dimension of a measure phrase, and how many of its least unit go into this one."""
        unit = self._table.get("units", {}).get(self._noun(name))
        return (unit[0], unit[1]) if unit and (self._has(name, *_COUNTS) or name in self._limited) else None

    def _logical(self, fact: Predication, world: str) -> Statement:
        name, arguments, first = fact.predicate, fact.arguments, fact.arguments[0]
        size = ("Size", str(first))
        match name:
            case _ if name in TENSES:
                return TRUE if self._timeless else Relation(name, arguments)
            case "Holds":
                return self._holds(first, world)
            case "=" if world and fact.kind == "logic":
                return Relation("same/p", arguments, world=world)
            case "Member" if self._is_only(arguments[1], "Member"):
                return TRUE
            case "Person":
                return Relation(self.name(fact), arguments, world=world)
            case "Count" | "AtLeast" | "MoreThan" if not isinstance(arguments[1], str):
                return self._count(name, first, arguments[1])
            case "More" | "Less" | "AsMany" if self._has(first, "Than") and not world:
                return self._outnumbering(name, str(first))
            case "Than" if self._has(first, *_AMOUNTS) and not world:
                return TRUE
            case "Precedes":
                return Relation("<", tuple(("Moment", str(event)) for event in arguments))
            case "Many" if self._has(first, "AsMany"):
                return TRUE
            case "Many":
                return Relation("<=", (MANY, size))
            case "Several":
                return Relation("<=", (_SEVERAL, size))
            case "=" if re.fullmatch("[12][0-9]{3}", str(arguments[1])) and isinstance(arguments[1], str):
                self.years[arguments[1]] = None
            case "Year" if self._is_only_year(first):
                self.years[year := str(arguments[1])] = None
                return Relation("=", (first, year))
        if not all(isinstance(argument, str) for argument in arguments[1:]):
            return Relation("=", ((name, str(first)), arguments[-1]))
        return Relation(name, arguments, world=world if first in self._contents else ACTUAL)

    def _outnumbering(self, comparison: str, name: str) -> Statement:
        """`A won more orders than B` compares A's orders with any group of orders that B won."""
        facts = self._facts[name]
        standard = next(str(fact.arguments[1]) for fact in facts if fact.predicate == "Than")
        link = next((fact for fact in facts if fact.predicate in ("Object", "Subject")), None)
        doubled = [fact for fact in facts if fact.predicate == self._table.get("double") and comparison == "AsMany"]
        said = [fact for fact in facts if fact.kind in PARTS and fact.arguments[0] == name and fact not in doubled]
        if not link:
            return Relation(comparison, (name, standard))
        event, names = str(link.arguments[0]), {name: "y"}
        if self._is_event(standard):
            event, link = standard, Predication(link.predicate, (standard, name))
        elif link.predicate == "Object":
            names |= {str(fact.arguments[1]): standard for fact in self._facts[event] if fact.predicate == "Subject"}
        else:
            said = [Predication(self._noun(standard) or standard, (name,), "noun")]
        said += [link, *(fact for fact in self._facts[event] if fact.predicate not in ("Than", *_AMOUNTS))]
        rival = renamed(both(self._predication(fact, ACTUAL) for fact in said), names | {event: "d"})
        gap = next((fact.arguments[1] for fact in facts if fact.predicate == "Count"), int(comparison != "AsMany"))
        if comparison == "Less":
            return exists("yd", both([rival, Relation("<=", (("Size", name), ("Size", "y"), gap))]))
        return for_all(
            "yd", implies(rival, Relation("<=", (("Size", "y"), ("Size", name), ("Size", "y") if doubled else gap)))
        )

    def _holds(self, proposition: Argument, world: str) -> Statement:
        if proposition not in self._contents or proposition in self._open:
            return Relation("Holds", (proposition,), world=world)
        self._open.add(proposition)
        content = self.closed(self._contents[proposition], world)
        self._open.discard(proposition)
        return content

    def _count(self, predicate: str, name: Argument, number: float) -> Statement:
        """Three dogs are at least three. A measure is exact, unless it says how long something went on."""
        unit, facts = self._unit(name), self._facts[name]
        is_measure = bool(unit) or number % 1 != 0 or any(fact.predicate == "Measure" for fact in facts)
        quantity, number = ("Amount" if is_measure else "Size", str(name)), number * (unit[1] if unit else 1)
        lasts = any(fact.predicate in self._table.get("lasting", ()) for fact in facts)
        if predicate == "Count" and (self._same_scene or (is_measure and not lasts)):
            return TRUE if number == 1 and not is_measure else Relation("=", (quantity, number))
        if number == 1 and not is_measure and predicate != "MoreThan":
            return TRUE
        return Relation("<" if predicate == "MoreThan" else "<=", (number, quantity))
