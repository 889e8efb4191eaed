"""Resolution finds what a pronoun, a definite description or an understood subject stands for.

An antecedent must be accessible and agree. Of those, subjects and recent ones are preferred, after Lappin and Leass.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable

from lambent.semantics.forms import ANIMATE, ROLES, Entity, Fact

MAX_DISTANCE = 30  # in noun phrases, between a pronoun and its antecedent
_MAX_NAMESAKES = 8  # earlier phrases with the same noun that a description is compared with
_CONFLICTS = {
    "male": {"female"},
    "female": {"male"},
    "masculine": {"female", "feminine", "neuter"},
    "feminine": {"male", "masculine", "neuter"},
    "inanimate": {"male", "female", "person", "masculine", "feminine"},
}
_SEXES = frozenset({"male", "female"})
_LEAST_SALIENCE = -8.0
_SALIENCE = {"Subject": 4.0, "Object": 1.5, "Recipient": 1.5, "Of": 1.0, "Compound": -10.0}


class Mentions:
    """The noun phrases of a discourse so far."""

    def __init__(self, is_accessible: Callable[[Entity], bool]) -> None:
        self.is_accessible = is_accessible
        self.recent: deque[Entity] = deque(maxlen=MAX_DISTANCE)
        self.by_noun: dict[str, deque[Entity]] = defaultdict(lambda: deque(maxlen=_MAX_NAMESAKES))
        self.bound_by_subject: set[tuple[int, ...]] = set()  # the tokens of such pronouns
        self.identities: dict[Entity, Entity | str] = {}

    def add(self, entity: Entity) -> None:
        if noun := entity.noun():
            self.by_noun[noun.predicate].appendleft(entity)
        if noun or entity.members or "Named" in entity.marks or "Pronoun" in entity.marks:
            self.recent.appendleft(entity)

    def identify(self, entity: Entity, antecedent: Entity) -> None:
        """Note that two phrases are about one thing, whose sex a pronoun may have shown."""
        self.identities[entity] = self.identity(antecedent)
        if "Named" in antecedent.marks:
            antecedent.classes |= entity.classes & _SEXES

    def identity(self, entity: Entity) -> Entity | str:
        entity = entity.real()
        return entity.marks["Named"][0].symbol if "Named" in entity.marks else self.identities.get(entity, entity)

    def antecedent_of_pronoun(self, pronoun: Entity, names: Iterable[Entity]) -> Entity | None:
        """`names` are those of the sentence: one that stands before the pronoun counts, whatever its scope."""
        start = pronoun.head().tokens
        if "reflexive" in pronoun.classes and (subject := _local_subject(pronoun)) and self.is_accessible(subject):
            return subject.real()
        excluded = {self.identity(other) for other in _coarguments(pronoun)}
        if start in self.bound_by_subject:  # in a copy it follows the new subject: `Bo fed his cat, and so did Ada`
            subjects = (entity for entity in self.recent if _is_subject(entity) and entity is not pronoun)
            return next(
                (one for one in subjects if self.is_accessible(one) and self.identity(one) not in excluded), None
            )
        ahead = [name for name in names if not name.name and "Named" in name.marks and _has_role(name)]
        best, highest = None, _LEAST_SALIENCE
        for distance, entity in enumerate([*(name for name in ahead if name.head().tokens < start), *self.recent]):
            if entity is pronoun or not _agree(pronoun, entity) or not (entity in ahead or self.is_accessible(entity)):
                continue
            if entity.head().tokens > start and not _is_subject(entity) and "Pronoun" not in entity.marks:
                continue
            if (score := _salience(pronoun, entity) - distance / 2) > highest and self.identity(entity) not in excluded:
                best, highest = entity, score
        if best and _is_subject(best):
            self.bound_by_subject.add(start)
        return best

    def antecedent_of_description(self, described: Entity) -> Entity | None:
        """The last phrase that said all that this one does."""
        noun = described.noun()
        if not noun or not (earlier := self.by_noun.get(noun.predicate)):
            return None
        said, plural = self._said(described), "plural" in described.classes
        excluded = {self.identity(other) for other in _coarguments(described)}
        for entity in earlier:
            agrees = ("plural" in entity.classes) == plural and described.number in (None, entity.number)
            available = (
                agrees
                and entity is not described
                and self.is_accessible(entity)
                and self.identity(entity) not in excluded
            )
            if available and said <= self._said(entity):
                return entity
        return None

    def _said(self, entity: Entity) -> set[tuple[object, ...]]:
        """Its facts, and the adjectives of its complements: the streets of old towns are not just those of towns."""
        own = {(fact.predicate, fact.degree, *map(self._key, fact.arguments[1:])) for fact in entity.facts}
        inner = ((fact, one) for fact in entity.facts for other in fact.arguments[1:] for one in other.facts)
        return own | {(fact.predicate, one.kind, one.predicate) for fact, one in inner if one.kind == "adjective"}

    def _key(self, entity: Entity) -> object:
        noun = entity.noun()
        return noun.predicate if noun and "Named" not in entity.marks else self.identity(entity)


def _agree(pronoun: Entity, entity: Entity) -> bool:
    own, other = pronoun.classes, entity.classes
    if "deictic" in other:
        return False
    if "plural" in own:
        return "plural" in other or "Every" in entity.marks or "No" in entity.marks
    if "plural" in other:
        return False
    if any(name in own and not conflicts.isdisjoint(other) for name, conflicts in _CONFLICTS.items()):
        return False
    if "neuter" in own:
        return "neuter" in other
    if _may_act(entity):
        return True
    if not own & _CONFLICTS.keys():
        return _has_role(entity)
    if not _SEXES.isdisjoint(own) or entity.head().tokens > pronoun.head().tokens:
        return False
    # A subject with a grammatical gender is taken for a person, unless the noun is known to have that gender.
    return "inanimate" in own or not _is_subject(pronoun) or bool(own & other & _CONFLICTS.keys())


def _is_subject(entity: Entity) -> bool:
    return entity.link is not None and entity.link.predicate == "Subject"


def _has_role(entity: Entity) -> bool:
    return entity.link is not None and entity.link.predicate in ROLES


def _may_act(entity: Entity) -> bool:
    """Whether it may well be a person. So is a pronoun with a grammatical gender."""
    gendered = "Pronoun" in entity.marks and not entity.classes.isdisjoint(("masculine", "feminine"))
    return gendered or "Named" in entity.marks or not ANIMATE.isdisjoint(entity.classes)


def _salience(pronoun: Entity, entity: Entity) -> float:
    role = _SALIENCE.get(entity.link.predicate, 0.0) if entity.link else 0.0
    named = "Named" in entity.marks
    animate = not ANIMATE.isdisjoint(entity.classes) or (not named and _may_act(entity))
    if "inanimate" in pronoun.classes:
        return role / 2 - 3 * (named or "agent" in entity.classes)
    return (
        role
        + 2 * (animate or (named and role > 0 and not entity.noun()))
        + 2 * bool(pronoun.classes & entity.classes & _CONFLICTS.keys())
    )


def _coarguments(entity: Entity) -> list[Entity]:
    """What only a reflexive could be the same as: the other participants of its event, or what it modifies."""
    if not entity.link:
        return []
    head = entity.link.arguments[0]
    if head.sort != "e":
        return [head]
    facts = head.facts if entity.link.predicate in ROLES else []
    return [fact.arguments[1] for fact in facts if fact.predicate in ROLES and fact is not entity.link]


def _local_subject(entity: Entity) -> Entity | None:
    head = entity.link.arguments[0] if entity.link else None
    if head is None or (entity.link and entity.link.state):
        return head
    if head.sort != "e":
        return (
            _local_subject(head) if head.link is not entity.link and head.head().tokens < entity.head().tokens else None
        )
    return next((other for role in ROLES if (other := head.filler(role)) and other is not entity), None)


def controller_of(understood: Entity) -> Entity | None:
    """Who the missing subject of an infinitive or a participle is, by the class of the word that takes the clause."""
    proposition = understood.host
    if "Impersonal" in understood.marks or not proposition or not (link := proposition.link) or len(link.arguments) < 2:
        return None
    head = link.arguments[0]
    if link.arguments[1] is not proposition or link.predicate == "Subject":
        return None
    if head.sort == "e" and not head.host:
        return _controller_in_event(head, link)
    found = head.host if head.sort == "e" else head
    if not found or not (event := understood.link and understood.link.arguments[0]):
        return None
    if any(fact.arguments[-1] is found for fact in event.facts):
        return None
    if "tough" in link.word.classes:
        if event.filler("Object") or not understood.link:
            return None
        understood.link.predicate = "Object"
    elif link.word.pos == "NOUN" or (not link.state and head.sort == "x" and not _may_act(found)):
        governor = found.link.arguments[0] if found.link else found  # `has a plan to leave`
        return found.filler("Of") or (
            governor.filler("Subject") if governor.sort == "e" and not governor.host else None
        )
    return found


def _controller_in_event(event: Entity, link: Fact) -> Entity | None:
    classes, subject = event.word.classes, event.filler("Subject")
    selected = link.predicate == "Complement" or (link.kind == "preposition" and "preventing" in classes)
    if not selected or "subject-control" in classes:
        return subject or event.filler("Object")
    wide = "object-control" in classes or "causative" in classes
    markers = {"recipient", "agentive"} if "causative" in classes else {"recipient", "addressee"}
    marked = (fact for fact in event.facts if fact.kind == "preposition" and wide and markers & fact.word.classes)
    found = event.filler("Recipient") or event.filler("Object") or next((fact.arguments[1] for fact in marked), None)
    return found or (subject if classes.isdisjoint(("causative", "impersonal")) else None)
