"""What an infinitive or participle understands as its argument, which the class of the word above it decides.

The types do not show it: `belooft` and `vraagt` both take an infinitive, an object and a subject.

>>> arcs = {(1, "su", 0), (1, "obj2", 2), (1, "vc", 3), (3, "body", 4)}  # Ada belooft Bo te komen
>>> complements = [Complement(1, "vc", "ti", 3)]
>>> understood(complements, arcs, [(), ["subject-control"], (), (), ()])
{(4, 'su', 0)}
>>> understood(complements, arcs, [(), ["object-control"], (), (), ()])
{(4, 'su', 2)}
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from lambent.calculi.linear.labels import COMPLEMENTS, Relations
from lambent.record import Dependency

_BY_SUBJECT = frozenset({"subject-control", "raising", "perfect", "passive", "modal-passive", "tough"})
_BY_OBJECT = frozenset({"object-control", "causative", "perception"})
_Below = dict[int, list[tuple[str, int]]]  # the labels and dependents of each head


class Complement(NamedTuple):
    """The arc from a verb to its verbal complement, with the atom of that."""

    head: int
    label: str
    atom: str
    top: int


def understood(
    complements: Sequence[Complement], arcs: Iterable[Dependency], classes: Sequence[Collection[str]]
) -> set[Dependency]:
    """The further arcs of a sentence. What one verb understands, it passes on to the next."""
    waiting = [complement for complement in complements if classes[complement.head]]
    below: _Below = {}
    for head, label, dependent in arcs if waiting else ():
        below.setdefault(head, []).append((label, dependent))
    found: set[Dependency] = set()
    while waiting:
        new = {arc for complement in waiting for arc in _passed_on(complement, below, classes)} - found
        for verb, label, dependent in new:
            below.setdefault(verb, []).append((label, dependent))
        found |= new
        receivers = {verb for verb, _, _ in new}
        waiting = [complement for complement in complements if complement.head in receivers]
    return found


def _passed_on(complement: Complement, below: _Below, classes: Sequence[Collection[str]]) -> Iterator[Dependency]:
    names, own = COMPLEMENTS[complement.label], classes[complement.head]
    if complement.atom != names.participle and complement.atom not in names.infinitives:
        return
    controllers = _controllers(complement.head, own, below, names)
    for verb in _verbs(complement.top, below, names):
        taken = {label for label, _ in below.get(verb, ())}
        lacks_object = names.objects[0] not in taken and names.provisional not in taken
        if complement.atom == names.participle:
            is_passive = "passive" in own and not ("perfect" in own and "perfect-be" in classes[verb])
            is_passive |= "perception" in own
        else:
            is_passive = "tough" in own or ("modal-passive" in own and complement.atom == names.infinitives[0])
        role = names.objects[0] if is_passive else names.subject
        if lacks_object if is_passive else role not in taken:
            yield from ((verb, role, word) for word in controllers if word != verb)


def _controllers(head: int, classes: Collection[str], below: _Below, names: Relations) -> list[int]:
    def filling(word: int, roles: Collection[str]) -> list[int]:
        return [dependent for label, dependent in below.get(word, ()) if label in roles]

    if not _BY_OBJECT.isdisjoint(classes):
        objects = filling(head, names.objects)
        return objects if objects or "object-control" not in classes else filling(head, [names.subject])
    if _BY_SUBJECT.isdisjoint(classes):
        return []
    copulas = (copula for copula, arcs in below.items() if (names.predicate, head) in arcs)
    return filling(head, [names.subject]) or filling(min(copulas, default=head), [names.subject])


def _verbs(top: int, below: _Below, names: Relations) -> list[int]:
    """The verbs under the markers and coordinators of a complement."""
    verbs, pending = [], [top]
    for word in pending:
        inner = [dependent for label, dependent in below.get(word, ()) if label in names.markers]
        pending += (dependent for dependent in inner if dependent not in pending)
        verbs += [] if inner else [word]
    return verbs
