"""What a word implies about the clause that it takes, when the word is affirmed and when it is negated (Karttunen).

| Class | Affirmed | Negated | As in |
|---|---|---|---|
| `factive` | true | true | *knows that* |
| `sufficient` | true | | *forced to* |
| `necessary` | | false | *was able to* |
| `preventing` | false | | *refused to* |
| `omitting` | false | true | *failed to* |

*Managed to* is both `sufficient` and `necessary`. A verb of `possibility` or `necessity` is a modal.
"""

from collections.abc import Sequence
from typing import NamedTuple

from lambent.semantics.forms import Entity
from lambent.semantics.values import Occurrence

_MODALITIES = {"possibility": "Possible", "necessity": "Necessary"}


class Commitment(NamedTuple):
    affirmed: bool | None = None
    negated: bool | None = None
    presupposed: bool = False
    predicates: tuple[str, ...] = ()


def commitment_to_circumstance(conjunction: Occurrence) -> Commitment:
    """An adverbial clause is true even if the main one is negated, but `without` negates that clause itself."""
    return Commitment(True, None if "excluding" in conjunction.classes else True)


def commitment_of(proposition: Entity, events: Sequence[Entity]) -> Commitment:
    """An infinitive that is true or false takes the tense of the verb above it."""
    link = proposition.link
    if not link or len(link.arguments) < 2:
        return Commitment()
    if "Asked" in proposition.marks:
        return Commitment(predicates=("Question",))
    head, classes = link.arguments[0], link.word.classes if link.kind != "preposition" else frozenset()
    if link.predicate == "Subject":
        said = (fact.word.classes for fact in head.facts if fact.state)
        classes = frozenset().union(*said) & {"factive", "true", "false"}
    if link.kind == "preposition" and head.sort == "e" and "preventing" in head.word.classes:
        classes = frozenset({"preventing"})
    finite = any(event.tense for event in events)
    if finite and "factive" in classes:
        return Commitment(True, True, presupposed=True)
    if finite and classes.isdisjoint(("true", "false")):
        return Commitment()
    yes, no = (
        not classes.isdisjoint(("sufficient", "true")),
        not classes.isdisjoint(("preventing", "omitting", "false")),
    )
    affirmed = True if yes else False if no else None
    negated = False if classes & {"necessary", "true"} else True if classes & {"omitting", "false"} else None
    if affirmed is not None or negated is not None:
        for event in events:
            event.tense = event.tense or (link.state or head).tense
    modalities = [name for own, name in _MODALITIES.items() if own in classes and not head.filler("Object")]
    return Commitment(affirmed, negated, False, tuple(modalities))
