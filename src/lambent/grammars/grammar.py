"""A grammar is a lexicon, the types that count as a sentence, and a logic or a set of combinators."""

import re
from collections.abc import Mapping
from itertools import count, islice
from typing import NamedTuple

from msgspec import Struct

from lambent.calculi import CALCULI
from lambent.grammars.display import lexicon_html
from lambent.logic.notation import show_type
from lambent.logic.scanner import Scanner
from lambent.logic.structures import Logic
from lambent.logic.types import Atom, CalculusName, Type, Variable, map_parts, subformulas
from lambent.semantics.formulas import Formula
from lambent.semantics.notation import show_formula
from lambent.text.cleaning import clean_word
from lambent.text.words import folded

FORMAT = 1
RAISING = "raising"
RULE_SETS = {
    "application": ("fa", "ba"),
    "composition": ("fc", "bc"),
    "crossed": ("fx", "bx"),
    "generalised": ("gfc", "gbc", "gfx", "gbx"),
    "substitution": ("fs", "bxs"),
    "conjunction": ("conj",),
    RAISING: (RAISING,),
}
_NAME = re.compile(r"\w+")


class Sense(NamedTuple):
    type: Type
    meaning: Formula


class Trial(NamedTuple):
    """One of a grammar's own examples, and whether it is marked as one that `parses`."""

    text: str
    goal: Type | None
    parses: bool
    line: int


class Grammar(Struct, frozen=True, eq=False):
    """`rules` and `raised` are CCG's: the combinators, and the categories that an argument may always be raised to.

    `arities` give the number of features of each atom of a logic, and `nltk` asks for NLTK's matching of categories.
    `macros` are those without parameters, which goals and pins may use too. With `referents`, meanings may hold
    discourse referents and structures to merge.
    """

    calculus: CalculusName
    logic: Logic
    lexicon: dict[str, list[Sense]]
    goals: list[Type]
    rules: frozenset[str] = frozenset()
    raised: tuple[Type, ...] = ()
    arities: dict[str, int] = {}
    nltk: bool = False
    macros: dict[str, Type] = {}
    examples: list[Trial] = []
    referents: bool = False

    def entries(self, word: str) -> list[Sense]:
        """The lexicon's words are clean. One that it lacks is looked up in lower case."""
        return self.lexicon.get(clean_word(word)) or self.lexicon.get(folded(word), [])

    def _repr_html_(self) -> str:
        goals = ", ".join(show_type(goal, self.calculus, unicode=True) for goal in self.goals)
        rows = [(word, [type_], show_formula(meaning)) for word, own in self.lexicon.items() for type_, meaning in own]
        rules = ", ".join(sorted(self.rules)) if CALCULI[self.calculus].combinatory else self.logic.source
        return lexicon_html(f"goal {goals}", rows, self.calculus, rules if CALCULI[self.calculus].directional else "")


def atoms_of(type_: Type) -> list[Atom]:
    return [part for part in subformulas(type_) if isinstance(part, Atom)]


def scan_rules(scanner: Scanner, sets: dict[str, tuple[str, ...]] = RULE_SETS) -> frozenset[str]:
    """Read a list of combinators and of sets of them."""
    known = {rule: (rule,) for rules in sets.values() for rule in rules} | sets
    found: set[str] = set()
    while not found or scanner.take(",") or scanner.peek(_NAME):
        name = scanner.peek(_NAME)
        if not name or (key := name[0].lower().replace("generalized", "generalised")) not in known:
            scanner.fail(f"expected one of {', '.join(known)}")
        scanner.take(_NAME)
        found.update(known[key])
    return frozenset(found)


def with_features(type_: Type, arities: Mapping[str, int]) -> Type:
    """Give each bare atom the features that it has elsewhere, as variables that occur nowhere else.

    >>> with_features(Atom("np"), {"np": 2})
    np(?_1,?_2)
    """
    fresh = (Variable(f"_{number}") for number in count(1))

    def pad(part: Type) -> Type:
        if isinstance(part, Atom):
            return part if part.features else Atom(part.name, tuple(islice(fresh, arities.get(part.name, 0))))
        return map_parts(pad, part)

    return pad(type_) if arities else type_
