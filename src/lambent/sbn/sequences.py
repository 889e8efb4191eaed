"""A sequence is a meaning as the Parallel Meaning Bank writes it: concepts in a row, with offsets for variables (Bos).

>>> text = 'male.n.02 Name "Tom" NEGATION <1 time.n.08 EQU now sing.v.01 Agent -2 Time -1'
>>> concepts = read_sequence(text)
>>> [(concept.name, concept.box.relation) for concept in concepts]
[('male.n.02', ''), ('time.n.08', 'NEGATION'), ('sing.v.01', 'NEGATION')]
>>> write_sequence(concepts, [concepts[0].box, concepts[1].box]) == text
True
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct

RELATIONS = frozenset(
    {
        *("ALTERNATION", "ATTRIBUTION", "COMMENTARY", "CONDITION", "CONJUNCTION", "CONSEQUENCE", "CONTINUATION"),
        *("CONTRAST", "ELABORATION", "EXPLANATION", "NECESSITY", "NEGATION", "POSSIBILITY", "PRECONDITION", "RESULT"),
        "SOURCE",
    }
)
PROPOSITION = "Proposition"  # in place of a relation, for a box that a role points at
INVERSES = {role: f"{role}Of" for role in ("Attribute", "Colour", "Content", "Instance", "Part", "Sub")}
INVERSES |= {inverse: role for role, inverse in INVERSES.items()}
CONCEPT = re.compile(r"(.+)\.([nvarx])\.(\d+)")
_ITEM, _OFFSET = re.compile(r'"[^"]*"|\S+'), re.compile(r"[-+]\d+")


class SequenceBox(Struct, eq=False):
    """`token` is where the words of a box start."""

    relation: str = ""
    parent: "SequenceBox | None" = None
    token: float = -1


class Concept(Struct, eq=False):
    """`name` is a sense such as `dog.n.01`. A role leads to a concept, a box or a constant."""

    name: str
    box: SequenceBox
    roles: "list[tuple[str, Concept | SequenceBox | str]]" = []


def read_sequence(text: str) -> list[Concept]:
    """The concepts of a well-formed sequence. Roles that lead to boxes are left out."""
    boxes, concepts, roles = [SequenceBox()], list[Concept](), []
    items = iter(_ITEM.findall(text))
    for item in items:
        if item in RELATIONS:
            back = int(next(items)[1:])
            boxes.append(SequenceBox(item, boxes[-min(back, len(boxes))]))
        elif CONCEPT.fullmatch(item):
            concepts.append(Concept(item, boxes[-1]))
        else:
            roles.append((len(concepts) - 1, item, next(items, "?")))
    for place, role, target in roles:
        if _OFFSET.fullmatch(target) and 0 <= place + int(target) < len(concepts):
            concepts[place].roles.append((role, concepts[place + int(target)]))
        elif target[0] not in "<>":
            concepts[place].roles.append((role, target))
    return concepts


def write_sequence(concepts: Sequence[Concept], boxes: Sequence[SequenceBox]) -> str:
    """Each box stands after its parent, and holds its concepts in the order given."""
    members = defaultdict(list)
    for concept in concepts:
        members[concept.box].append(concept)
    places: dict[object, int] = {box: place for place, box in enumerate(boxes)}
    places |= {concept: place for place, concept in enumerate(own for box in boxes for own in members[box])}
    items = []
    for box in boxes:
        if box.relation == PROPOSITION:
            items.append("CONTINUATION <0")
        elif box.parent:
            items.append(f"{box.relation} <{places[box] - places[box.parent]}")
        for concept in members[box]:
            items.append(concept.name)
            for role, target in sorted(concept.roles, key=lambda pair: places.get(pair[1], -1)):
                if isinstance(target, Concept):
                    target = f"{places[target] - places[concept]:+}"
                elif isinstance(target, SequenceBox):
                    target = f">{places[target] - places[box]}"
                items += role, target
    return " ".join(items)


def quoted(name: str) -> str:
    """A name as a constant. Readers split it at spaces, so no word of it may look like a concept or a relation.

    >>> print(quoted('the "RESULT" of v.a.1 % '))
    "the Result of v_a_1"
    """
    words = name.replace('"', " ").replace("\\", " ").replace("%", " ").split()
    safe = (own.replace(".", "_") if CONCEPT.match(own) else own.title() if own in RELATIONS else own for own in words)
    return f'"{" ".join(safe) or "?"}"'


def break_cycles(concepts: Sequence[Concept], boxes: Sequence[SequenceBox]) -> None:
    """A sequence must be acyclic, so drop each role that would close a cycle, unless its inverse closes none."""
    below: dict[Concept | SequenceBox, list[Concept | SequenceBox]] = defaultdict(list)
    for concept in concepts:
        below[concept.box].append(concept)
        below[concept] = [target for _, target in concept.roles if isinstance(target, SequenceBox)]
    for box in boxes:
        if box.parent and box.relation != PROPOSITION:
            below[box.parent].append(box)
    for concept, (role, target) in [(own, role) for own in reversed(concepts) for role in own.roles]:
        if not isinstance(target, Concept):
            continue
        if concept not in _reached(target, below):
            below[concept].append(target)
            continue
        concept.roles.remove((role, target))
        if role in INVERSES and target not in _reached(concept, below):
            target.roles.append((INVERSES[role], concept))
            below[target].append(concept)


def _reached(
    start: Concept, below: dict[Concept | SequenceBox, list[Concept | SequenceBox]]
) -> Iterator[Concept | SequenceBox]:
    waiting: list[Concept | SequenceBox] = [start]
    seen = set(waiting)
    while waiting:
        yield (item := waiting.pop())
        for other in below[item]:
            if other not in seen:
                seen.add(other)
                waiting.append(other)
