r"""The tree that a CCG derivation is planned from: a dependency tree with CCGbank's heads, so function words head.

Brackets and dependencies are both brought into this shape. A tree never changes; a step makes a new one.

>>> verb = Node(1, "sung", Kind.VERB, feature="pss")
>>> verb.phrase_category, str(verb.plus(Node(0, "it", Kind.PRONOUN, role=Role.SUBJECT)))
(S[pss]\NP, 'sung(subject:it)')
"""

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum, auto
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from lambent.calculi.ccg.notation import category
from lambent.logic.categories import NP, PP
from lambent.logic.types import Atom, Type, under


class Kind(StrEnum):
    """What a word heads. A `MARKER` is a complementiser, a subordinating conjunction or the mark of an infinitive."""

    VERB = auto()
    NOUN = auto()
    PRONOUN = auto()
    ADJECTIVE = auto()
    ADVERB = auto()
    PREPOSITION = auto()
    MARKER = auto()
    OTHER = auto()


class Role(StrEnum):
    SUBJECT = auto()
    COMPLEMENT = auto()
    DETERMINER = auto()
    MODIFIER = auto()
    RELATIVE = auto()
    ASIDE = auto()  # an apposition, a parenthesis or a clause in parataxis
    CONJUNCT = auto()
    COORDINATOR = auto()
    FIXED = auto()  # a later word of an expression such as "because of"
    FILLER = auto()  # a fronted wh-phrase
    TOPIC = auto()  # any other fronted argument
    SHARED = auto()  # the last argument of several conjuncts
    REMNANT = auto()  # the first of two phrases that are left where a verb is elided
    GAPPED = auto()  # such a remnant, once it is known to answer to the subject
    CLUSTERED = auto()  # or to another phrase


ARGUMENTS = (Role.SUBJECT, Role.COMPLEMENT)
NOMINAL = (Kind.NOUN, Kind.PRONOUN)
ADJECTIVAL = category(r"S[adj]\NP")
KIND_OF_UPOS = {
    **dict.fromkeys(("VERB", "AUX"), Kind.VERB),
    **dict.fromkeys(("NOUN", "PROPN", "NUM", "SYM", "X", "PUNCT"), Kind.NOUN),
    **dict.fromkeys(("PRON", "DET"), Kind.PRONOUN),
    **dict.fromkeys(("ADV", "PART", "ADP", "SCONJ", "CCONJ"), Kind.ADVERB),
    "ADJ": Kind.ADJECTIVE,
}
_POSITION = attrgetter("position")


class Node(Struct, frozen=True, eq=False, gc=False):
    """A word with its dependents in word order, or a gap, whose `position` lies between those of two words.

    `form` is in lower case. `tag` and `relation` are the treebank's, and `classes` are all that the steps of this
    package know of a word. `feature` is that of the `S` that a verb heads. `category` overrides the category that the
    phrase has as an argument, and `binds` is that of a gap that it holds for the word above it. A shared phrase and
    its gaps have one `index`.
    """

    position: float
    form: str
    kind: Kind
    tag: str = ""
    classes: frozenset[str] = frozenset()
    feature: str = "dcl"
    role: Role = Role.MODIFIER
    relation: str = ""
    index: int = 0
    category: Type | None = None
    binds: Type | None = None
    dependents: tuple["Node", ...] = ()

    @property
    def is_gap(self) -> bool:
        return not self.form

    @property
    def is_verbal(self) -> bool:
        return self.kind is Kind.VERB or self.feature == "to"

    @property
    def is_inverted(self) -> bool:
        """Whether it is an auxiliary before its subject, as in a question."""
        if "auxiliary" not in self.classes or self.feature != "dcl" or not (subject := self.first(Role.SUBJECT)):
            return False
        return subject.position > self.position and all(other.role is not Role.COMPLEMENT for other in self.left)

    @property
    def phrase_category(self) -> Type:
        """The category of the phrase as an argument, or as a whole sentence."""
        if self.category:
            return self.category
        subject = self.first(Role.SUBJECT)
        if self.is_verbal:
            clause = _sentence("q" if self.is_inverted else self.feature)
            return clause if subject else under(NP, clause)
        if subject:
            return _sentence("dcl")
        if self.kind is Kind.MARKER:
            return _sentence("em" if self.feature == "dcl" else self.feature)
        if self.kind in NOMINAL:
            return NP
        return {Kind.PREPOSITION: PP, Kind.OTHER: _sentence("intj")}.get(self.kind, ADJECTIVAL)

    @property
    def left(self) -> list["Node"]:
        return [dependent for dependent in self.dependents if dependent.position < self.position]

    @property
    def right(self) -> list["Node"]:
        return [dependent for dependent in self.dependents if dependent.position > self.position]

    @property
    def start(self) -> float:
        """The position of the phrase's first word, if no arcs cross."""
        return min(self.position, self.dependents[0].start) if self.dependents else self.position

    @property
    def end(self) -> float:
        return max(self.position, self.dependents[-1].end) if self.dependents else self.position

    def having(self, *roles: Role) -> list["Node"]:
        return [dependent for dependent in self.dependents if dependent.role in roles]

    def first(self, *roles: Role) -> "Node | None":
        for dependent in self.dependents:
            if dependent.role in roles:
                return dependent
        return None

    def walk(self) -> list["Node"]:
        """The word and all below it, heads before their dependents."""
        words = [self]
        for word in words:
            words += word.dependents
        return words

    def lineage(self, word: "Node") -> list["Node"]:
        """A word of this tree as it is now, and its heads from the nearest; nothing if it is not there."""
        heads: dict[Node, Node] = {}
        for other in self.walk():
            if other is word or (other.position == word.position and other.form):
                found = [other]
                while other in heads:
                    found.append(other := heads[other])
                return found
            heads.update(dict.fromkeys(other.dependents, other))
        return []

    def as_(self, role: Role) -> "Node":
        return self if role is self.role else replace(self, role=role)

    def instead_of(self, other: "Node") -> "Node":
        """This phrase with the role that another had."""
        return replace(self, role=other.role, relation=other.relation, index=other.index)

    def over(self, dependents: Iterable["Node"]) -> "Node":
        return replace(self, dependents=tuple(sorted(dependents, key=_POSITION)))

    def plus(self, *others: "Node") -> "Node":
        return self.over((*self.dependents, *others)) if others else self

    def minus(self, *others: "Node") -> "Node":
        return replace(self, dependents=tuple(one for one in self.dependents if one not in others)) if others else self

    def swap(self, old: "Node", *new: "Node") -> "Node":
        """The tree with others, or with nothing, in the place of a word at any depth."""
        word, *heads = self.lineage(old)
        for head in heads:
            word, new = head, (head.minus(word).plus(*new),)
        return new[0]

    def __str__(self) -> str:
        inside = " ".join(f"{dependent.role}:{dependent}" for dependent in self.dependents)
        return f"{self.form}({inside})" if inside else self.form or "_"


ROOT = Node(-1, "root", Kind.OTHER)  # what a sentence hangs from, so that every word has a head
Step = Callable[[Node, Node], Node]  # a word and its head, to what takes the word's place


def gap_after(position: float, kind: Kind = Kind.PRONOUN, role: Role = Role.COMPLEMENT) -> Node:
    return Node(position + 0.5, "", kind, role=role)


def rewritten(head: Node, steps: Sequence[Step], leaves: bool = False) -> Node:
    """The tree after steps at each word below `head`, from the top down. Most steps have nothing to do at `leaves`."""
    whole = head
    for old in head.dependents:
        if leaves or old.dependents:
            word = old
            for step in steps:
                word = step(word, head)
            word = rewritten(word, steps, leaves) if word.dependents else word
            whole = whole if word is old else whole.over([word if one is old else one for one in whole.dependents])
    return whole


def _sentence(feature: str) -> Atom:
    return Atom("S", (Atom(feature),))
