"""The construction of a discourse representation from logical forms, one sentence after another.

Names, pronouns and definite descriptions are presuppositions, as in van der Sandt's theory: each is bound to an
antecedent if there is one, and is otherwise accommodated in the highest box that has the referents it depends on.
"""

from collections.abc import Iterable, Sequence

from lambent.logic.errors import LimitError
from lambent.semantics.attitudes import commitment_of, commitment_to_circumstance
from lambent.semantics.drs import Argument, Complex, Drs, Operator
from lambent.semantics.forms import QUANTIFIERS, Entity, Fact, Item, Operation, Phrase, main_events
from lambent.semantics.places import SCOPE, Place
from lambent.semantics.resolution import controller_of
from lambent.semantics.universe import Universe
from lambent.semantics.values import Occurrence

MAX_PHRASES = 20_000  # in one sentence, with those that are copied
_MAX_COPIES = 4  # of a scope, one for each conjunct
_PRESUPPOSING = {"Named": "name", "Pronoun": "pronoun", "Definite": "definite", "Owned": "definite"}
_DOWNWARD = frozenset({"not", "if", "every", "most", "few", "at_most", "fewer_than", "content"})
_OPERATORS: dict[str, Operator] = {"not": "not", "or": "or", "if": "if", "iff": "iff"}


class Discourse(Universe):
    """The structure of a text so far."""

    def __init__(self) -> None:
        super().__init__()
        self.copying, self.phrases = False, 0

    def sentence(self, items: Iterable[Item], names: Sequence[Entity]) -> Drs:
        """What a sentence adds to the outermost box."""
        self.top.drs, self.names, self.copying, self.phrases = Drs([], []), names, False, 0
        self.add(items, self.top)
        return self.top.drs

    def add(self, items: Iterable[Item], place: Place) -> None:
        for item in items:
            if type(item) is Fact:
                if item.predicate:
                    self.fact(item, place)
            elif type(item) is Phrase:
                self.phrase(item, place)
            elif type(item) is Operation:
                self.operation(item, place)

    def box(self, items: Iterable[Item], place: Place, role: str) -> Drs:
        self.add(items, inner := place.inner(role))
        return inner.close()

    def phrase(self, phrase: Phrase, place: Place) -> None:
        entity = phrase.entity
        self.phrases += 1
        if self.phrases > MAX_PHRASES:
            raise LimitError(f"the structure has more than {MAX_PHRASES:,} phrases")
        if entity.sort == "e":
            self.event(phrase, place)
        elif entity.members and self.is_distributed(phrase):
            self.distribute(phrase, place)
        elif entity.marks and (mark := _quantifier(entity, place)):
            self.quantify(phrase, place, QUANTIFIERS.get(mark, "every"), entity.marks[mark][0])
        else:
            self.introduce(phrase, place)
            self.add(phrase.scope, place)
            if "Only" in entity.marks and not self.copying:
                self.exclude(phrase, place)

    def event(self, phrase: Phrase, place: Place) -> None:
        event = phrase.entity
        if event.host and "state" not in event.classes:
            self.add(phrase.scope, place)
            return
        self.declare(event, place)
        self.add(phrase.scope, place)
        if event.tense:
            self.say(place, event.tense, (event.name,), event.marks.get("Tensed", [event.word])[-1])

    def introduce(self, phrase: Phrase, place: Place) -> None:
        """Make a noun phrase's referent available in a place, with its description."""
        entity = phrase.entity
        marks = entity.marks
        if "Understood" in marks or "Relative" in marks:
            found = controller_of(entity) if "Understood" in marks else entity.host
            if found and self.is_accessible(found) and found.real() is not entity:
                entity.same = found
                self.add(phrase.restrictor, place)
                return
        if marks and _is_empty_subject(entity) and entity.link:
            entity.link.predicate = ""
        elif entity.members and not entity.disjunctive:
            self.gather(phrase, place)
        elif marks and not entity.members and (mark := next(filter(marks.__contains__, _PRESUPPOSING), None)):
            self.presuppose(phrase, place, mark)
        else:
            self.describe(phrase, place)

    def describe(self, phrase: Phrase, place: Place) -> None:
        entity = phrase.entity
        self.declare(entity, place, "bare" if not entity.marks and "plural" in entity.classes else "")
        self.mentions.add(entity)
        if entity.members:
            boxes = tuple(self.alternative(member, entity, place) for member in entity.members)
            place.drs.conditions.append(Complex("or", boxes, (), entity.word.tokens))
        self.add(phrase.restrictor, place)

    def alternative(self, member: Phrase, whole: Entity, place: Place) -> Drs:
        inner = place.inner("or")
        if member.entity.marks.keys() <= {"Indefinite", "Any"} and not member.entity.members:
            member.entity.same = whole
            self.add(member.restrictor, inner)
        else:
            equation = Fact("=", [whole, member.entity], whole.word)
            self.phrase(Phrase(member.entity, member.restrictor, [equation]), inner)
        return inner.close()

    def gather(self, phrase: Phrase, place: Place) -> None:
        """Conjuncts take part in one event together, and are a group that a pronoun can pick up."""
        group, parts = phrase.entity, []
        for member in group.members:
            self.introduce(member, place)
            parts += self.parts.get(member.entity.real(), [member.entity])
        self.declare(group, place, "group")
        for part in parts:
            self.say(place, "Member", (self.name(part, place), group.name), group.word)
        self.parts[group] = parts
        self.mentions.add(group)
        self.add(phrase.restrictor, place)

    def is_distributed(self, phrase: Phrase) -> bool:
        """Whether each conjunct needs the scope for itself. Only unlike quantifiers are copied without a limit."""
        group = phrase.entity
        members, free = [member.entity for member in group.members], QUANTIFIERS.keys().isdisjoint(group.marks)
        if free and not group.disjunctive and any(QUANTIFIERS.keys() & member.marks for member in members):
            return True
        if self.copying or len(members) > _MAX_COPIES:
            return False
        known = not any(_PRESUPPOSING.keys().isdisjoint(member.marks) for member in members) and "No" not in group.marks
        if known and (group.disjunctive or "Every" in group.marks):
            return True
        negated = any(type(item) is Operation and item.operator == "not" for item in phrase.scope)
        quantified = any(QUANTIFIERS.keys() & member.marks for member in members)
        return free and (quantified if group.disjunctive else negated)

    def distribute(self, phrase: Phrase, place: Place) -> None:
        group, boxes, copying, self.copying = phrase.entity, [], self.copying, True
        for member in group.members:
            group.same, own = member.entity, Phrase(member.entity, member.restrictor + phrase.restrictor, phrase.scope)
            if group.disjunctive:
                boxes.append(self.box([own], place, "or"))
            else:
                self.phrase(own, place)
        if boxes:
            place.drs.conditions.append(Complex("or", tuple(boxes), (), group.word.tokens))
        self.copying = copying

    def quantify(self, phrase: Phrase, place: Place, operator: Operator, word: Occurrence) -> None:
        entity, first = phrase.entity, place.inner(operator)
        self.describe(phrase, first)
        arguments: tuple[Argument, ...] = ()
        if operator == "not":
            self.add(phrase.scope, first)
            boxes: tuple[Drs, ...] = (first.drs,)
        else:
            counted = entity.number is not None and operator not in ("every", "most", "few")
            arguments = (entity.name, entity.number or 0) if counted else (entity.name,)
            boxes = first.drs, self.box(phrase.scope, first, SCOPE)
        first.close()
        place.drs.conditions.append(Complex(operator, boxes, arguments, word.tokens))

    def exclude(self, phrase: Phrase, place: Place) -> None:
        """`Only Ada sings`: whoever sings is Ada."""
        entity, word = phrase.entity, phrase.entity.marks["Only"][0]
        known, parts = Entity("x", word, name=entity.name), self.parts.pop(entity, None)
        self.homes[known], self.copying = self.homes[entity.real()], True
        self.declare(entity, first := place.inner("every"))
        self.add(phrase.scope, first)
        if parts:
            said: list[Item] = [Operation("or", [[Fact("=", [entity, part], word)] for part in parts], word)]
        elif _PRESUPPOSING.keys().isdisjoint(entity.marks) and not entity.members:
            said = phrase.restrictor
        else:
            said = [Fact("Among" if "plural" in entity.classes else "=", [entity, known], word)]
        scope = self.box(said, first, SCOPE)
        place.drs.conditions.append(Complex("every", (first.close(), scope), (entity.name,), word.tokens))
        entity.name, self.homes[entity], self.copying = known.name, self.homes[known], False

    def presuppose(self, phrase: Phrase, place: Place, mark: str) -> None:
        entity, held = phrase.entity, place.inner("presupposition")
        word = entity.marks[mark][0]
        if self.copying and mark in ("Named", "Definite") and entity in self.homes and self.is_accessible(entity):
            return
        self.declare(entity, held, _PRESUPPOSING[mark])
        if mark == "Named":
            for name in {name.symbol: name for name in entity.marks[mark]}.values():
                self.say(held, "=", (entity.name, name.symbol), name, "name")
        elif mark == "Pronoun":
            self.refer(entity, held, word)
        if mark in ("Named", "Pronoun"):
            self.mentions.add(entity)
            self.add(phrase.restrictor, held)
        else:
            self.add(phrase.restrictor, held)
            if len(held.drs.referents) <= len(entity.facts):  # so there is no relative clause to compare
                self.bind(entity, self.mentions.antecedent_of_description(entity), held, word)
            self.mentions.add(entity)
        for referent in held.drs.referents:
            referent.features += ("presupposed",) * ("presupposed" not in referent.features)
        held.empty_into(held.highest() if place.depth else place)

    def operation(self, operation: Operation, place: Place) -> None:
        if operation.entity:
            self.clause(operation, operation.entity, place)
            return
        if operation.operator == "if":
            self.add(operation.parts[0], first := place.inner("if"))
            second = self.box(operation.parts[1], first, SCOPE)
            boxes: tuple[Drs, ...] = first.close(), second
        else:
            boxes = tuple([self.box(part, place, operation.operator) for part in operation.parts])
        place.drs.conditions.append(Complex(_OPERATORS[operation.operator], boxes, (), operation.word.tokens))

    def clause(self, operation: Operation, proposition: Entity, place: Place) -> None:
        """A clause as an argument, with what the word that takes it implies about its truth."""
        events, word = list(main_events(operation.parts[0])), operation.word
        given = operation.operator == "given"
        commitment = commitment_to_circumstance(word) if given else commitment_of(proposition, events)
        self.add(operation.parts[0], inner := place.inner("content"))
        negated = place.role == "not" and commitment.negated is not None
        target = inner.highest(0 if commitment.presupposed else place.depth - negated)
        if given and events and events[-1].name and self.homes.get(events[-1], place).real() is inner:
            proposition.same = events[-1]
            inner.empty_into(target)
            return
        inner.parent = target
        self.declare(proposition, target, "finite" if any(event.tense for event in events) else "")
        target.drs.conditions.append(Complex("content", (inner.close(),), (proposition.name,), word.tokens))
        for predicate in commitment.predicates:
            self.say(target, predicate, (proposition.name,), word)
        lifted = target is not place
        if lifted and not commitment.presupposed:
            self.commit(proposition, commitment.negated, target, word)
        if commitment.presupposed or not lifted:
            self.commit(proposition, commitment.affirmed, target, word)

    def commit(self, proposition: Entity, truth: bool | None, place: Place, word: Occurrence) -> None:
        if truth is not None:
            holds: list[Item] = [Fact("Holds", [proposition], word)]
            self.add(holds if truth else [Operation("not", [holds], word)], place)


def _is_empty_subject(entity: Entity) -> bool:
    """Whether it stands for nobody: that of an infinitive without a controller, or the `it` of `it rains`."""
    link = entity.link
    if not link or link.predicate not in ("Subject", "Object", "") or link.arguments[0].host or entity.facts:
        return False
    expletive = "Pronoun" in entity.marks and link.predicate != "Object" and "impersonal" in link.word.classes
    return "Understood" in entity.marks or (expletive and not entity.classes & {"plural", "deictic", "feminine"})


def _quantifier(entity: Entity, place: Place) -> str | None:
    """The mark that makes a noun phrase a quantifier. A subject with `any` is universal, where nothing governs it."""
    marks = entity.marks
    if "Pronoun" in marks and "No" not in marks:
        return None
    if mark := next(filter(marks.__contains__, QUANTIFIERS), None):
        return mark
    is_subject = entity.link is not None and entity.link.predicate == "Subject"
    return "Any" if "Any" in marks and is_subject and not place.is_under(_DOWNWARD) else None
