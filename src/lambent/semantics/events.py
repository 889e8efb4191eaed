"""What the marks and modifiers of an event come to: its tense and voice, and whether a state is a mere property."""

from lambent.semantics.degrees import intensify
from lambent.semantics.forms import ANIMATE, Entity, Fact, Item, Operation, Phrase, main_events

_TENSES = {"future": "Future", "conditional": "Conditional", "past": "Past", "present": "Present"}
_TENSE_CLASSES = frozenset(_TENSES)
_FLOATING = ("Every", "Only")  # marks of the subject that stand with the verb: `they all left`
_PERFECT, _PASSIVE, _STATE, _EXISTENTIAL = (
    frozenset([name]) for name in ("perfect", "passive", "state", "existential")
)


def settle_event(phrase: Phrase) -> None:
    event = phrase.entity
    marks = event.marks
    for word in (event.word, *marks.get("Tensed", ())):  # the outermost auxiliary comes last
        if not _TENSE_CLASSES.isdisjoint(word.classes):
            event.tense = next(tense for name, tense in _TENSES.items() if name in word.classes)
    if marks:
        _settle_marks(event)
    if len(event.facts) > 2 or event.host:
        _settle_modifiers(event)
    if "middle" in event.word.classes and _is_middle(event):
        marks["Passive"] = [event.word]
    if event.host:
        _settle_state(phrase, event.host)
    elif "Passive" in marks or (len(event.facts) > 1 and event.filler("Agent")):
        _undo_passive(event)


def _settle_marks(event: Entity) -> None:
    marks = event.marks
    if "Imperative" in marks:
        event.tense = ""
    participle = "participle" in event.word.classes
    if "Finite" in marks and not event.tense:
        event.tense = "Past" if participle else "Present"
    if "Prospective" in marks:
        event.tense = "Future" if event.tense == "Present" else "Conditional"
    if "Resultative" in marks or ("Attributive" in marks and participle):
        active = "perfect-be" in event.word.classes or any(fact.predicate == "Reflexive" for fact in event.facts)
        if not active or any(_is_marked(fact, "agentive") for fact in event.facts):
            marks["Passive"] = [event.word]
    if "Perfect" in marks:
        event.classes |= _PERFECT
        event.tense = event.tense if event.tense in ("Future", "Conditional") else "Past"
    for mark in _FLOATING:
        if mark in marks and (subject := event.filler("Subject")):
            subject.marks.setdefault(mark, marks[mark])


def _settle_modifiers(event: Entity) -> None:
    """A particle is part of the verb, and a phrase that the verb selects may have a role."""
    verb = next((fact for fact in event.facts if fact.kind == "verb"), None)
    for fact in event.facts:
        classes = fact.word.classes
        if verb and fact.kind == "adverb" and "particle" in classes:
            verb.predicate, fact.predicate = f"{verb.predicate}_{fact.predicate}", ""
            verb.word = verb.word.beside(fact.word)
        elif "dative" in event.word.classes and _is_marked(fact, "recipient") and not event.filler("Recipient"):
            fact.predicate, fact.kind = "Recipient", "logic"
    intensify(event)


def _undo_passive(event: Entity) -> None:
    """The subject is the object, or the recipient if there is an object, and the agent is the subject."""
    event.classes |= _PASSIVE
    role = "Recipient" if event.filler("Object") else "Object"
    for fact in event.facts:
        if fact.predicate == "Subject":
            fact.predicate = role
        elif fact.predicate == "Agent" or _is_marked(fact, "agentive"):
            fact.predicate, fact.kind = "Subject", "logic"


def _is_middle(event: Entity) -> bool:
    """Whether a reflexive verb says what is done to a thing, as in `le livre se vend`."""
    subject = event.filler("Subject")
    reflexive = any(fact.predicate == "Reflexive" for fact in event.facts)
    noun = subject.noun() if subject and reflexive and not event.filler("Object") else None
    return bool(noun and noun.word.classes.isdisjoint(ANIMATE))


def _is_marked(fact: Fact, preposition: str) -> bool:
    simple = fact.kind == "preposition" and "_" not in fact.predicate  # `according to` marks no recipient
    return simple and preposition in fact.word.classes and fact.arguments[1].sort == "x"


def _settle_state(phrase: Phrase, holder: Entity) -> None:
    state = phrase.entity
    copulas, said = state.marks.get("Tensed"), [fact for fact in state.facts if fact.state]
    if "Existential" in state.marks or "Existential" in holder.marks:
        state.classes |= _EXISTENTIAL
        for fact in state.facts:
            if fact.kind == "preposition" and fact.arguments[0] is state:
                fact.arguments[0], fact.state = holder, state
            elif fact.predicate == "Subject" and "having" in fact.word.classes:  # `il y a un chien`
                fact.predicate = "Object"
    elif not said and (events := list(main_events(phrase.scope))):
        for event in events:  # the copula is the auxiliary of a participle
            event.tense = event.tense or state.tense
        copulas = None
    if copulas:
        state.classes |= _STATE
        phrase.scope.insert(0, Fact(copulas[0].symbol, [state], copulas[0], "verb"))
        return
    state.same = holder
    for fact in state.facts:
        fact.state, fact.predicate = None, fact.predicate if fact.predicate != "Subject" else ""


def raise_negation(items: list[Item]) -> None:
    """Put the negation that starts a modal's clause over the modal: `kan niet zwemmen` is *not (can swim)*.

    The clause and the modal are the last two items.
    """
    content = items[-2]
    if type(content) is not Operation or len(content.parts[0]) != 1:
        return
    first = content.parts[0][0]
    if type(first) is Operation and first.operator == "not":
        content.parts, word = first.parts, first.word
    elif type(first) is Phrase and "No" in first.entity.marks:
        [word, *_] = first.entity.marks.pop("No")
    else:
        return
    items[-2:] = [Operation("not", [items[-2:]], word)]
