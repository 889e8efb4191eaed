"""Alignment finds the concept of a gold sequence that each node of a draft stands for, and reads the labels off it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from lambent.sbn.drafts import VALUE, DraftNode, SequenceDraft, Tie
from lambent.sbn.expansion import other_head
from lambent.sbn.labelling import option_key
from lambent.sbn.senses import PARTS, Senses
from lambent.sbn.sequences import INVERSES, Concept, SequenceBox, write_sequence

Affinities = dict[tuple[str, str], float]

_THRESHOLD = 1.0  # what a pair must score
_ROUNDS = 3
_MAX_CONCEPTS = 3  # in a label
_VAGUE = ("entity.n.01", "person.n.01", "male.n.02", "female.n.02")
_UNREAD = re.compile(r"(Agent|Causer|Theme|Patient)Of")  # the bank's own scorer refuses these


class Example(NamedTuple):
    draft: SequenceDraft
    concepts: list[Concept]


def inner(concept: Concept) -> Concept:
    """The role that a person has, or else the concept itself."""
    roles = (target for role, target in concept.roles if role == "Role" and isinstance(target, Concept))
    return next(roles, concept)


def affinities(examples: Sequence[Example]) -> Affinities:
    """The Dice coefficient of each word and concept, over the texts."""
    words, names, pairs = Counter[str](), Counter[str](), Counter[tuple[str, str]]()
    for draft, concepts in examples:
        own, others = {node.word for node in draft.nodes}, {_signature(concept) for concept in concepts}
        words.update(own)
        names.update(others)
        pairs.update((word, name) for word in own for name in others)
    return {(word, name): 2 * count / (words[word] + names[name] + 1) for (word, name), count in pairs.items()}


def align(example: Example, senses: Senses, affinity: Affinities) -> dict[DraftNode, Concept]:
    """The best assignment by likeness, improved in rounds by the neighbours that the pairs share."""
    nodes = sorted((node for node in example.draft.nodes if node.label != ""), key=lambda node: node.token)
    inners = {inner(concept): concept for concept in example.concepts if inner(concept) is not concept}
    concepts = [concept for concept in example.concepts if concept not in inners]
    if not nodes or not concepts:
        return {}
    likeness = np.array([list(_likenesses(node, concepts, senses, affinity)) for node in nodes])
    likeness -= 0.5 * abs(np.linspace(0, 1, len(nodes))[:, None] - np.linspace(0, 1, len(concepts)))
    ties = np.array([[any(tie.dependent is other for tie in node.ties) for other in nodes] for node in nodes], float)
    targets = [[target for _, target in (*own.roles, *inner(own).roles)] for own in concepts]
    roles = np.array([[other in own for other in concepts] for own in targets], float)
    matched = np.zeros_like(likeness)
    for _ in range(_ROUNDS):
        scores = np.maximum(likeness + 0.4 * (ties + ties.T) @ matched @ (roles + roles.T) - _THRESHOLD, 0)
        matched = np.zeros_like(likeness)
        matched[linear_sum_assignment(scores, maximize=True)] = 1
        matched *= scores > 0
    return {nodes[row]: concepts[column] for row, column in zip(*matched.nonzero(), strict=True)}


def _signature(concept: Concept) -> str:
    constants = (f"{role} {target}" for role, target in concept.roles if isinstance(target, str))
    return " ".join([inner(concept).name, *constants])


def _likenesses(node: DraftNode, concepts: list[Concept], senses: Senses, affinity: Affinities) -> Iterator[float]:
    options = senses.options(*option_key(node, senses)) if node.kind in PARTS else []
    words = {node.word, node.form, *(senses.profile(option.label).word for option in options)}
    for concept in concepts:
        signature, (word, part, _) = _signature(concept), inner(concept).name.rsplit(".", 2)
        score = affinity.get((node.word, signature), 0)
        if node.kind in PARTS:
            score += 2.5 * (word in words) + 1.5 * (node.word in re.split("[_-]", word) and word not in words)
            score += 0.6 * (part == PARTS[node.kind][0]) - 2 * signature.endswith(("speaker", "hearer"))
            score -= 0.5 * (signature.endswith(" now") or (concept.name in _VAGUE and inner(concept) is concept))
            score += 0.4 * (node.kind == "noun" and part == "n" and word.endswith(f"_{node.word}"))
        elif node.label:
            score += (concept.name == node.label.split()[0]) + 2 * (signature == node.label.replace(VALUE, node.value))
            score -= 2 * (part != "n" and part != "r")
        elif node.kind == "tense":
            score += 2 if concept.name == "time.n.08" and signature.endswith("now") else -5
        elif node.value:
            score += 3 * (node.value.strip('"').lower() in signature.lower().replace("_", " ")) + 0.8 * (
                '"' in signature
            )
            score -= 2 * (part != "n")
        else:
            plain = signature == concept.name and concept.name in _VAGUE
            score += 2 * ("?" in signature and node.kind == "asked") + 1.3 * plain - 2 * (part != "n")
        yield score


def node_labels(node: DraftNode, aligned: dict[DraftNode, Concept]) -> tuple[str, str]:
    """A node's label with the unaligned concepts that it leads to, and without them."""
    if node not in aligned:
        return "", ""
    taken, part = set(aligned.values()), list(dict.fromkeys([aligned[node], inner(aligned[node])]))
    plain = _label(node, part)
    for concept in part:
        for _, target in concept.roles:
            if isinstance(target, Concept) and target not in taken and target not in part:
                part.append(target)
    extensible = len(part) <= _MAX_CONCEPTS and node.kind not in ("verb", "pronoun") and inner(part[0]) is part[0]
    return _label(node, part) if extensible else plain, plain


def _label(node: DraftNode, part: list[Concept]) -> str:
    box, given = SequenceBox(), {role for role, _ in node.constants}
    copies = {concept: Concept(concept.name, box) for concept in part}
    for concept, copy in copies.items():
        for role, target in concept.roles:
            if isinstance(target, Concept) and target in copies and not _UNREAD.match(role):
                copy.roles.append((role, copies[target]))
            elif isinstance(target, str) and role not in given:
                own = target == node.value or (node.kind == "name" and target[0] == '"' and concept is part[0])
                if own or not (target[0].isdigit() or (target[0] in "+-" and target[1:])):
                    copy.roles.append((role, VALUE if own else target))
    return write_sequence(list(copies.values()), [box])


def tie_label(tie: Tie, aligned: dict[DraftNode, Concept]) -> str | None:
    """The role between the concepts of a tie's nodes. None if one of them has no concept."""
    if tie.head not in aligned or tie.dependent not in aligned:
        return None
    head, dependent = aligned[tie.head], aligned[tie.dependent]
    if role := _role(head, dependent):
        return role
    if role := _role(inner(head), dependent):
        return f"{role} inner"
    if role := _role(dependent, head) or _role(inner(dependent), head):
        return INVERSES.get(role, f"{role} back")
    for first, between in head.roles:
        if isinstance(between, Concept) and between not in aligned.values() and (role := _role(between, dependent)):
            return f"{first} {between.name} {role}" if not _UNREAD.match(first) else None
    for where in ("above", "below"):
        if (other := other_head(tie, where)) in aligned and other and (role := _role(aligned[other], dependent)):
            return f"{role} {where}"
    return ""


def _role(source: Concept, target: Concept) -> str:
    return next((role for role, own in source.roles if own is target and not _UNREAD.match(role)), "")
