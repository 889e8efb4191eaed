"""A logical form is a sentence's value in normal form: its noun phrases have scope, but no place in a box yet.

An entry speaks of an entity in two ways. A fact has truth conditions. A mark, such as `Definite` or `Passive`, says how
the entity is to be introduced. Marks are gathered wherever a parser has attached their words, and read afterwards.
"""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from lambent.semantics.drs import Degree, Kind, Operator
from lambent.semantics.values import Occurrence

QUANTIFIERS: dict[str, Operator] = {
    "No": "not",
    "AtMost": "at_most",
    "FewerThan": "fewer_than",
    "Exactly": "exactly",
    "Most": "most",
    "Few": "few",
    "Every": "every",
}
BOUNDS = ("AtLeast", "MoreThan", "About")
MARKS = frozenset(
    {
        *QUANTIFIERS,
        *BOUNDS,
        *("Any", "Only", "Denied", "Indefinite", "Definite", "Owned", "Named", "Counted", "Ranked", "Dated"),
        *("Superlative", "Pronoun", "Understood", "Impersonal", "Relative", "Another"),
        *(
            "Tensed",
            "Perfect",
            "Passive",
            "Resultative",
            "Attributive",
            "Finite",
            "Imperative",
            "Prospective",
            "Existential",
        ),
    }
)
ANIMATE = frozenset({"male", "female", "person", "animal", "agent"})
ROLES = ("Subject", "Object", "Recipient")
_QUALITIES: dict[str, Kind] = {"ADJ": "adjective", "VERB": "adjective", "ADV": "adverb", "ADP": "adverb"}


class Entity(Struct, eq=False):
    """What a variable stands for. `sort` is `x`, `e`, `p`, or `c` for a constant.

    `facts` are those that have it as their first argument, and `link` is the last to have it as the second. The `host`
    of a state is its holder, and that of an understood subject or a relative pronoun is where its value comes from.
    Once `same` is set, the entity is another one. `name` is that of its referent.
    """

    sort: str
    word: Occurrence
    marks: dict[str, list[Occurrence]] = {}
    facts: "list[Fact]" = []
    classes: frozenset[str] = frozenset()
    link: "Fact | None" = None
    host: "Entity | None" = None
    state: "Entity | None" = None
    same: "Entity | None" = None
    members: "tuple[Phrase, ...]" = ()
    disjunctive: bool = False
    number: float | None = None
    tense: str = ""
    name: str = ""

    def real(self) -> "Entity":
        entity = self
        while entity.same:
            entity = entity.same
        return entity

    def filler(self, role: str) -> "Entity | None":
        for fact in self.facts:
            if fact.predicate == role and len(fact.arguments) == 2:
                return fact.arguments[1]
        return None

    def head(self) -> Occurrence:
        """The word that a noun phrase is named after."""
        words = self.marks.get("Named") or self.marks.get("Pronoun")
        return words[0] if words else noun.word if (noun := self.noun()) else self.word

    def noun(self) -> "Fact | None":
        for fact in self.facts:
            if fact.kind == "noun":
                return fact
        return None


class Fact(Struct, eq=False):
    """One without a `predicate` has been withdrawn. `number` is a last argument."""

    predicate: str
    arguments: list[Entity]
    word: Occurrence
    kind: Kind = "logic"
    state: Entity | None = None
    degree: Degree = ""
    number: float | None = None


class Phrase(Struct, eq=False):
    """A noun phrase or an event, with all that is in its scope."""

    entity: Entity
    restrictor: "list[Item]"
    scope: "list[Item]"


class Operation(Struct, eq=False):
    """A connective over its parts, or a clause that is an `entity`: the `content` of a proposition, or one that is
    `given` as true."""

    operator: str
    parts: "list[list[Item]]"
    word: Occurrence
    entity: Entity | None = None


Item = Fact | Phrase | Operation


def kind_of(word: Occurrence, entity: Entity) -> Kind:
    """What a word is to the one entity that it is said of."""
    if entity.sort == "x":
        return _QUALITIES.get(word.pos, "noun")
    if entity.sort == "e" and (word is entity.word or "infinitive" in word.classes):
        return "verb"
    return "adjective" if word.pos == "ADJ" else "adverb"


def main_events(items: Iterable[Item]) -> Iterator[Entity]:
    """The events of a clause itself, also under a modal, without those of the clauses that it has for arguments."""
    for item in items:
        if type(item) is Phrase:
            yield from [item.entity] if item.entity.sort == "e" else main_events(item.scope)
        elif type(item) is Operation and not (item.entity and item.entity.link and item.entity.link.arguments[1:]):
            for part in item.parts:
                yield from main_events(part)
