"""Expansion turns a labelled draft into a sequence.

A node's label is a sequence of its own. A tie's label is a role, as in these examples:

| Label | The role leads |
|---|---|
| `Agent` | from the head to the dependent |
| `Theme back` | from the dependent to the head |
| `Of inner` | from the role that the head has: from `uncle.n.01` in `person.n.01 Role +1 uncle.n.01` |
| `Location above` | from the word that the head depends on: the parser attached the phrase too low |
| `PartOf below` | from the head's object: it attached the phrase too high |
| `Location location.n.01 SZN` | to a new concept, from which the second role leads to the dependent |
"""

from functools import lru_cache

from lambent.sbn.drafts import VALUE, DraftNode, SequenceDraft, Tie
from lambent.sbn.placing import written_boxes
from lambent.sbn.sequences import (
    INVERSES,
    PROPOSITION,
    Concept,
    SequenceBox,
    break_cycles,
    read_sequence,
    write_sequence,
)

ANYTHING = "entity.n.01"
_template = lru_cache(1 << 14)(read_sequence)


def expand(draft: SequenceDraft) -> str:
    nodes = sorted((node for node in draft.nodes if node.label), key=lambda node: node.token)
    parts = {node: _concepts(node) for node in nodes}
    for node in nodes:
        for tie in node.ties:
            if tie.label and tie.dependent in parts:
                _add_role(tie, tie.label.split(), parts)
    concepts = [concept for part in parts.values() for concept in part]
    boxes = written_boxes(draft.boxes, {concept.box for concept in concepts})
    _settle_propositions(concepts, boxes)
    break_cycles(concepts, boxes)
    return write_sequence(concepts, boxes) or ANYTHING


def other_head(tie: Tie, where: str) -> DraftNode | None:
    """The node `above` or `below` the head of a tie."""
    if where == "below":
        return tie.head.dependent("Object") or tie.head.dependent("=") or tie.head.dependent("Complement")
    return tie.head.uses[0].head if tie.head.uses else None


def _concepts(node: DraftNode) -> list[Concept]:
    copies = {concept: Concept(concept.name, node.box) for concept in _template(node.label or "")}
    for concept, copy in copies.items():
        for role, target in concept.roles:
            filler = copies[target] if isinstance(target, Concept) else target
            copy.roles.append((role, (node.value or "?") if filler == VALUE else filler))
    concepts = list(copies.values())
    concepts[0].roles += [role for role in node.constants if role not in concepts[0].roles]
    return concepts


def _add_role(tie: Tie, label: list[str], parts: dict[DraftNode, list[Concept]]) -> None:
    source, target = parts[tie.head][0], parts[tie.dependent][0]
    match label[1:]:
        case ["back"]:
            source, target = target, source
        case ["inner"]:
            source = parts[tie.head][-1]
        case [where] if (other := other_head(tie, where)) in parts and other and other is not tie.dependent:
            source = parts[other][0]
        case [name, role]:
            target = Concept(name, target.box, [(role, target)])
            parts[tie.dependent].append(target)
    if label == ["Attribute"] and tie.dependent.token < tie.head.token:  # the bank writes it on the adjective
        source, target, label = target, source, [INVERSES["Attribute"]]
    source.roles.append((label[0], target))


def _settle_propositions(concepts: list[Concept], boxes: list[SequenceBox]) -> None:
    """A role points only at a later box, and a box that none points at continues its parent."""
    places, pointed = {box: place for place, box in enumerate(boxes)}, set()
    for concept in concepts:
        for role, target in [*concept.roles]:
            if isinstance(target, SequenceBox):
                if places.get(target, -1) > places[concept.box]:
                    pointed.add(target)
                else:
                    concept.roles.remove((role, target))
    for box in boxes:
        if box.relation == PROPOSITION and box not in pointed:
            box.relation = "CONTINUATION"
