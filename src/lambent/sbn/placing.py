"""The meaning bank keeps to the order of the words: nothing is projected, and a box starts wherever a clause does."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence

from lambent.sbn.drafts import DraftNode, SequenceDraft, untie
from lambent.sbn.glossaries import conventions
from lambent.sbn.sequences import SequenceBox

_OPERATORS = ("NEGATION", "POSSIBILITY", "NECESSITY")


def place(draft: SequenceDraft, starts: Sequence[int]) -> None:
    """Give each node its last box. `starts` are the first tokens of the sentences."""
    placed: set[DraftNode] = set()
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


def _lower(node: DraftNode, placed: set[DraftNode]) -> None:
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


def _clause_breaks(draft: SequenceDraft, starts: Sequence[int]) -> Iterator[tuple[int, str]]:
    """The connectives that stand between two clauses, each with a tense and a subject of its own."""
    relations, subjects = conventions()["relations"], set()
    events = sorted((node for node in draft.nodes if node.dependent("Tense")), key=lambda node: node.token)
    previous = None
    for event in events:
        subject = event.dependent("Object" if "passive" in event.clues else "Subject") or event.dependent("There")
        if not subject or _is_embedded(event.box):
            continue
        first = starts[bisect(starts, event.token) - 1]
        if (
            previous
            and previous.token >= first
            and subject not in subjects
            and all(use.head is event for use in subject.uses)
        ):
            start = min(
                event.token, subject.token, *(own.dependent.token for own in subject.ties if own.relation != "Anaphor")
            )
            between = range(int(start) - 1, int(previous.token), -1)
            if (token := next((own for own in between if draft.glosses[own] in relations), None)) is not None:
                for use in [use for use in event.uses if use.relation in relations]:
                    untie(use)
                yield token, relations[draft.glosses[token]]
        previous = event
        subjects.add(subject)


def _is_embedded(box: SequenceBox) -> bool:
    return box.parent is not None and (box.relation not in _OPERATORS or _is_embedded(box.parent))


def generalise(draft: SequenceDraft) -> None:
    """A text of one clause is universal if it has `always`, or is in the present and starts with an indefinite."""
    top, nodes = draft.boxes[0], [node for node in draft.nodes if node.label != ""]
    if sum(node.kind == "tense" for node in nodes) != 1:
        return
    restrictor = [node for node in nodes if node.kind == "adverb" and draft.glosses[int(node.token)] == "always"][:1]
    for node in restrictor:
        draft.remove(node)
        node.label = "time.n.08"
    if not (restrictor := restrictor or _generic_subject(draft, nodes)):
        return
    others, outer = [box for box in draft.boxes if box.parent is top], draft.open("NEGATION", top, 0)
    inner = draft.open("NEGATION", outer, 0)
    for box in others:
        box.parent = inner
    for node in nodes:
        node.box = outer if node in restrictor else inner if node.box is top else node.box


def _generic_subject(draft: SequenceDraft, nodes: Sequence[DraftNode]) -> list[DraftNode]:
    """The nodes of `a hungry dog` in `A hungry dog barks`."""
    time = next(node for node in nodes if node.kind == "tense")
    if draft.glosses[0] not in conventions()["indefinite"] or time.word != "Present" or not time.uses:
        return []
    event = time.uses[0].head
    if not (subject := event.dependent("Subject")) or not {"Progressive", "passive"}.isdisjoint(event.clues):
        return []
    return [node for node in nodes if node.token <= subject.token] if subject.token < event.token else []


def written_boxes(boxes: Sequence[SequenceBox], filled: set[SequenceBox]) -> list[SequenceBox]:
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
