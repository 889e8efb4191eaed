"""A draft is a sequence whose senses and roles are still to be chosen: words as nodes, and their grammatical links."""

from collections.abc import Sequence

from msgspec import Struct

from lambent.record import Token
from lambent.sbn.sequences import SequenceBox

VALUE = "$"  # in a label, the place of a node's name or number


class DraftNode(Struct, eq=False):
    """`kind` is a part of speech, or `name`, `pronoun`, `asked`, `thing`, `number`, `tense` or `fixed`.

    A `label` is a short sequence whose first concept stands for the node; an empty one leaves the node out. `word` is
    a lemma, and `gloss` that lemma in English. A node is `given` if it has no box of its own, but that of its use.
    """

    kind: str
    word: str
    token: float
    box: SequenceBox
    label: str | None = None
    form: str = ""
    gloss: str = ""
    value: str = ""
    given: bool = False
    clues: list[str] = []
    constants: list[tuple[str, str | SequenceBox]] = []
    ties: "list[Tie]" = []
    uses: "list[Tie]" = []

    def dependent(self, relation: str) -> "DraftNode | None":
        return next((tie.dependent for tie in self.ties if tie.relation == relation), None)


class Tie(Struct, eq=False):
    """`relation` is a predicate of the logic such as `Subject`, or a preposition in English, which was `word`.

    A `label` is a role, as `lambent.sbn.expansion` reads it; an empty one leaves the tie out.
    """

    head: DraftNode
    relation: str
    dependent: DraftNode
    label: str | None = None
    word: str = ""


class SequenceDraft(Struct):
    """`glosses` has each token's lemma in English, if it is a listed word."""

    tokens: Sequence[Token]
    glosses: Sequence[str]
    nodes: list[DraftNode] = []
    boxes: list[SequenceBox] = []

    def add(self, kind: str, word: str, token: float, box: SequenceBox, label: str | None = None) -> DraftNode:
        self.nodes.append(node := DraftNode(kind, word, token, box, label))
        return node

    def open(self, relation: str, parent: SequenceBox | None, token: float) -> SequenceBox:
        self.boxes.append(box := SequenceBox(relation, parent, token))
        return box

    def replace(self, start: int, end: int, kind: str, word: str, label: str | None = None) -> DraftNode | None:
        """Put one node in place of those of some tokens, if they have any."""
        inside = [node for node in self.nodes if start <= node.token < end and node.label != ""]
        if not inside:
            return None
        new = self.add(kind, word, start, inside[0].box, label)
        new.given = True
        for node in inside:
            for use in (use for use in node.uses if use.head not in inside):
                add_tie(use.head, use.relation, new, None, use.word)
            self.remove(node)
        return new

    def merge(self, node: DraftNode, kept: DraftNode) -> None:
        for own in node.ties:
            add_tie(kept, own.relation, own.dependent, own.label, own.word)
        self.remove(node)

    def remove(self, node: DraftNode) -> None:
        for own in (*node.ties, *node.uses):
            untie(own)
        node.kind, node.label = "fixed", ""


def add_tie(head: DraftNode, relation: str, dependent: DraftNode, label: str | None = None, word: str = "") -> None:
    if head is not dependent and all(own.dependent is not dependent for own in head.ties):
        head.ties.append(new := Tie(head, relation, dependent, label, word))
        dependent.uses.append(new)


def untie(old: Tie) -> None:
    old.head.ties.remove(old)
    old.dependent.uses.remove(old)
