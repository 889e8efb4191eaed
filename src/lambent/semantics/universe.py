"""The universe of a discourse: which referent each entity has, in which box, and what is said of it there."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import count, product

from lambent.semantics.drs import Argument, Drs, Kind, Predication, Referent
from lambent.semantics.forms import Entity, Fact
from lambent.semantics.places import Place
from lambent.semantics.resolution import Mentions
from lambent.semantics.values import Occurrence

_FEATURES = {
    "x": ("plural", "male", "female", "masculine", "feminine", "inanimate", "reflexive"),
    "e": ("state", "existential", "passive", "perfect"),
}
_GENDERS = ("male", "female", "masculine", "feminine")


class Universe:
    """`names` are those of the sentence in hand."""

    def __init__(self) -> None:
        self.top = Place(Drs([], []))
        self.homes: dict[Entity, Place] = {}
        self.parts: dict[Entity, list[Entity]] = {}  # the conjuncts that a condition on a group is said of
        self.mentions = Mentions(self.is_accessible)
        self.numbers = {sort: count(1) for sort in "xep"}
        self.names: Sequence[Entity] = ()

    def is_accessible(self, entity: Entity) -> bool:
        home = self.homes.get(entity.real())
        return home.real().open if home else entity.sort == "c"

    def declare(self, entity: Entity, place: Place, kind: str = "") -> None:
        entity.name, entity.same = f"{entity.sort}{next(self.numbers[entity.sort])}", None
        self.homes[entity] = place
        word = entity.head() if entity.sort == "x" else entity.word
        place.drs.referents.append(Referent(entity.name, word.tokens, _features(entity.sort, entity.classes, kind)))

    def name(self, entity: Entity, place: Place) -> str:
        """The referent of an entity. One that is out of reach gets a new one, so the structure is always closed."""
        while entity.same:
            entity = entity.same
        home = self.homes.get(entity)
        if home is place or home is self.top or entity.sort == "c":
            return entity.name
        if home and (home := home.real()).open:
            place.use(home)
        else:
            self.declare(entity, place)
        return entity.name

    def say(
        self, place: Place, predicate: str, arguments: tuple[Argument, ...], word: Occurrence, kind: Kind = "logic"
    ) -> None:
        place.drs.conditions.append(Predication(predicate, arguments, kind, word.tokens))

    def fact(self, fact: Fact, place: Place) -> None:
        state = self.name(fact.state, place) if fact.state else ""
        rows: Iterable[Sequence[Entity]] = [fact.arguments]
        if self.parts and fact.number is None:
            rows = product(*[self.parts.get(entity.real(), [entity]) for entity in fact.arguments])
            if fact.predicate == "=" and fact.arguments[0].real() in self.parts:
                self.include(fact, place)
                return
        for row in rows:
            names: list[Argument] = [self.name(entity, place) for entity in row]
            if fact.number is not None:
                names.append(fact.number)
            said = Predication(fact.predicate, tuple(names), fact.kind, fact.word.tokens, fact.degree, state)
            place.drs.conditions.append(said)

    def include(self, equation: Fact, place: Place) -> None:
        """If `Ada and Bo are poets`, each is among them and is a poet."""
        group, whole = equation.arguments
        self.fact(Fact("Among", [group, whole], equation.word, state=equation.state), place)
        for fact in whole.facts:
            if fact.predicate and len(fact.arguments) == 1 and fact.kind != "logic":
                self.fact(Fact(fact.predicate, [group], fact.word, fact.kind, equation.state, fact.degree), place)

    def refer(self, pronoun: Entity, held: Place, word: Occurrence) -> None:
        classes = pronoun.classes
        if "speaker" in classes and "plural" in classes:
            self.say(held, "Member", ("speaker", pronoun.name), word)
            return
        if "speaker" in classes or "hearer" in classes:
            self.say(held, "=", (pronoun.name, "speaker" if "speaker" in classes else "hearer"), word)
            return
        antecedent = None if "deictic" in classes else self.mentions.antecedent_of_pronoun(pronoun, self.names)
        self.bind(pronoun, antecedent, held, word)
        for gender in () if antecedent or "plural" in classes else (name for name in _GENDERS if name in classes):
            self.say(held, gender.title(), (pronoun.name,), word)

    def bind(self, entity: Entity, antecedent: Entity | None, held: Place, word: Occurrence) -> None:
        if not antecedent:
            return
        name = self.name(antecedent, held) if self.is_accessible(antecedent) else antecedent.marks["Named"][0].symbol
        self.say(held, "=", (entity.name, name), word, "anaphor")
        self.mentions.identify(entity, antecedent)
        if "reflexive" not in entity.classes and (parts := self.parts.get(antecedent.real())):
            self.parts[entity] = parts


@lru_cache(1 << 12)
def _features(sort: str, classes: frozenset[str], kind: str) -> tuple[str, ...]:
    number = ["singular"] * (sort == "x" and "plural" not in classes)
    return (*filter(None, [kind]), *number, *(name for name in _FEATURES.get(sort, ()) if name in classes))
