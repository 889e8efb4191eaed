"""The small steps by which a box is rewritten before it is translated.

>>> from lambent.semantics.drs import Referent
>>> barks = Drs([Referent("e1")], [Predication("bark", ("e1",), "verb"), Predication("Subject", ("e1", "x1"))])
>>> [fact.arguments for fact in substituted(about(barks, "e1"), {"e1": "e2"})]
[('e2',), ('e2', 'x1')]
"""

from collections.abc import Callable, Iterable, Mapping

from msgspec.structs import replace

from lambent.inference.uniqueness import PRESUPPOSED, mentioned
from lambent.semantics.drs import Argument, Complex, Drs, Predication


def facts_of(box: Drs) -> list[Predication]:
    """A box's own predications, without those of the boxes in it."""
    return [one for one in box.conditions if isinstance(one, Predication)]


def about(box: Drs, name: Argument) -> list[Predication]:
    return [one for one in facts_of(box) if one.arguments[:1] == (name,)]


def featured(box: Drs, *features: str) -> list[str]:
    return [one.name for one in box.referents if set(features) <= set(one.features)]


def substituted(facts: Iterable[Predication], names: Mapping[Argument, Argument]) -> list[Predication]:
    return [replace(fact, arguments=tuple(names.get(one, one) for one in fact.arguments)) for fact in facts]


def everywhere(rewrite: Callable[[Drs], Drs], box: Drs) -> Drs:
    """The box after a rule has been applied to it and to each box in it, innermost first."""
    conditions = [
        replace(one, boxes=tuple(everywhere(rewrite, inner) for inner in one.boxes)) if type(one) is Complex else one
        for one in box.conditions
    ]
    return rewrite(Drs(box.referents, conditions))


def split(box: Drs, names: Iterable[str]) -> tuple[Drs, Drs]:
    """These referents with the conditions that mention them, and the rest."""
    chosen = set(names)
    stated = [one for one in facts_of(box) if one.state in chosen]
    inner = [one for one in box.conditions if one in stated or not chosen.isdisjoint(mentioned(one))]
    return (
        Drs([one for one in box.referents if one.name in chosen], inner),
        Drs([one for one in box.referents if one.name not in chosen], [c for c in box.conditions if c not in inner]),
    )


def introduced(box: Drs) -> list[str]:
    """The referents that a box asserts rather than takes for granted."""
    return [one.name for one in box.referents if PRESUPPOSED not in one.features]


def merged(one: Drs, other: Drs) -> Drs:
    return Drs(one.referents + other.referents, one.conditions + other.conditions)
