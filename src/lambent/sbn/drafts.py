"""A draft is a sequence whose senses and roles are still to be chosen: words as nodes, and their grammatical links."""

from collections.abc import Sequence

from msgspec import Struct

from lambent.record import Token
from lambent.sbn.sequences import Box

VALUE = "$"  # in a label, the place of a node's name or number


class Node(Struct, eq=False):
    """`kind` is a part of speech, or `name`, `pronoun`, `asked`, `thing`, `number`, `tense` or `fixed`.

    A `label` is a short sequence whose first concept stands for the node; an empty one leaves the node out. `word` is
    a lemma, and `gloss` that lemma in English. A node is `given` if it has no box of its own, but that of its use.
    """

    kind: str
    word: str
    token: float
    box: Box
    label: str | None = None
    form: str = ""
    gloss: str = ""
    value: str = ""
    given: bool = False
    clues: list[str] = []
    constants: list[tuple[str, str | Box]] = []
    ties: "list[Tie]" = []
    uses: "list[Tie]" = []

    def dependent(self, relation: str) -> "Node | None":
        return next((tie.dependent for tie in self.ties if tie.relation == relation), None)


class Tie(Struct, eq=False):
    """`relation` is a predicate of the logic such as `Subject`, or a preposition in English, which was `word`.

    A `label` is a role, as `lambent.sbn.expansion` reads it; an empty one leaves the tie out.
    """

    head: Node
    relation: str
    dependent: Node
    label: str | None = None
    word: str = ""


class Draft(Struct):
    """`glosses` has each token's lemma in English, if it is a listed word."""

    tokens: Sequence[Token]
    glosses: Sequence[str]
    nodes: list[Node] = []
    boxes: list[Box] = []

    def add(self, kind: str, word: str, token: float, box: Box, label: str | None = None) -> Node:
        self.nodes.append(node := Node(kind, word, token, box, label))
        return node

    def open(self, relation: str, parent: Box | None, token: float) -> Box:
        self.boxes.append(box := Box(relation, parent, token))
        return box

    def remove(self, node: Node) -> None:
        for own in (*node.ties, *node.uses):
            untie(own)
        node.kind, node.label = "fixed", ""


def tie(head: Node, relation: str, dependent: Node, label: str | None = None, word: str = "") -> None:
    if head is not dependent and all(own.dependent is not dependent for own in head.ties):
        head.ties.append(new := Tie(head, relation, dependent, label, word))
        dependent.uses.append(new)


def untie(old: Tie) -> None:
    old.head.ties.remove(old)
    old.dependent.uses.remove(old)
