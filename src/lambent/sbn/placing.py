"""The meaning bank keeps to the order of the words: nothing is projected, and a box starts wherever a clause does."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence

from lambent.sbn.drafts import Draft, Node, untie
from lambent.sbn.glossaries import conventions
from lambent.sbn.sequences import Box

_OPERATORS = ("NEGATION", "POSSIBILITY", "NECESSITY")


def place(draft: Draft, starts: Sequence[int]) -> None:
    """Give each node its last box. `starts` are the first tokens of the sentences."""
    placed: set[Node] = set()
    for node in draft.nodes:
        _lower(node, placed)
    top = draft.boxes[0]
    breaks = dict(_clause_breaks(draft, starts)) | dict.fromkeys(starts[1:], "CONTINUATION")
    tokens, inner, segments = sorted(breaks), draft.boxes[1:], [top]
    for token in tokens:
        segments.append(draft.open(breaks[token], segments[-1], token - 0.95))
    for node in draft.nodes:
        if node.box is top:
            node.box = segments[bisect(tokens, node.token + 0.95)]
    for box in inner:
        if box.parent is top:
            box.parent = segments[bisect(tokens, box.token)]


def _lower(node: Node, placed: set[Node]) -> None:
    """A given node stands with what uses it, but outside any operator that is worded after it."""
    if node in placed:
        return
    placed.add(node)
    users = [use.head for use in node.uses if use.relation != "Anaphor"]
    if node.given and users:
        user = min(users, key=lambda user: abs(user.token - node.token))
        _lower(user, placed)
        node.box = user.box
    while node.given and node.box.parent and node.box.relation in _OPERATORS and node.token < node.box.token:
        node.box = node.box.parent


def _clause_breaks(draft: Draft, starts: Sequence[int]) -> Iterator[tuple[int, str]]:
    """The connectives that stand between two clauses, each with a tense and a subject of its own."""
    relations, subjects = conventions()["relations"], set()
    events = sorted((node for node in draft.nodes if node.dependent("Tense")), key=lambda node: node.token)
    previous = None
    for event in events:
        subject = event.dependent("Object" if "passive" in event.clues else "Subject")
        if not subject or _is_embedded(event.box):
            continue
        if previous and subject not in subjects and all(use.head is event for use in subject.uses):
            first = max(int(previous.token), starts[bisect(starts, event.token) - 1])
            between = range(int(min(subject.token, event.token)), first, -1)
            if (token := next((own for own in between if draft.glosses[own] in relations), None)) is not None:
                for use in [use for use in event.uses if use.relation in relations]:
                    untie(use)
                yield token, relations[draft.glosses[token]]
        previous = event
        subjects.add(subject)


def _is_embedded(box: Box) -> bool:
    return box.parent is not None and (box.relation not in _OPERATORS or _is_embedded(box.parent))


def written_boxes(boxes: Sequence[Box], filled: set[Box]) -> list[Box]:
    """The boxes that hold something, each before those in it, and otherwise in the order of their words."""
    children, kept = defaultdict(list), {boxes[0]}
    for box in filled:
        while box not in kept and box.parent:
            kept.add(box)
            children[box.parent].append(box)
            box = box.parent
    numbers = {box: number for number, box in enumerate(boxes)}
    ordered, waiting = [], [boxes[0]]
    while waiting:
        ordered.append(box := waiting.pop())
        waiting += sorted(children[box], key=lambda own: (own.token, numbers[own]), reverse=True)
    return ordered
