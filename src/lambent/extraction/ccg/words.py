"""The tree that CCG extraction works on: a dependency tree whose heads are CCGbank's, so function words head.

Both Penn brackets and Universal Dependencies are brought into this shape, and from there on are treated alike.

>>> verb = Word(1, "sings", Kind.VERB)
>>> verb.adopt(Word(0, "ada", Kind.NOUN), Role.SUBJECT)
>>> print(verb)
sings(subject:ada)
"""

from bisect import insort
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum, auto
from operator import attrgetter

from lambent.logic.types import Type


class Kind(StrEnum):
    """What a word heads. A `MARKER` is a complementiser, a subordinating conjunction or infinitival `to`."""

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
    GAPPED = auto()  # such a remnant that is a subject
    CLUSTERED = auto()  # one that is not


ARGUMENTS = (Role.SUBJECT, Role.COMPLEMENT)
NOMINAL = (Kind.NOUN, Kind.PRONOUN)


@dataclass(eq=False, slots=True)
class Word:
    """A word with its dependents in word order, or a gap, whose `position` lies between those of two words.

    `form` is in lower case, `tag` is a Penn tag if there is one, and `feature` is that of the `S` that a verb heads.
    `category` overrides the category that the phrase has as an argument. `binds` is the category of a gap that the
    phrase holds for the word above it.
    """

    position: float
    form: str
    kind: Kind
    tag: str = ""
    feature: str = "dcl"
    is_wh: bool = False
    role: Role = Role.MODIFIER
    category: Type | None = None
    binds: Type | None = None
    origin: "Word | None" = field(default=None, repr=False)
    head: "Word | None" = field(default=None, repr=False)
    dependents: list["Word"] = field(default_factory=list)

    @property
    def is_gap(self) -> bool:
        return not self.form

    @property
    def is_verbal(self) -> bool:
        return self.kind is Kind.VERB or self.feature == "to"

    def adopt(self, dependent: "Word", role: Role | None = None) -> None:
        """Take a dependent from wherever it hangs."""
        dependent.detach()
        dependent.head, dependent.role = self, role or dependent.role
        insort(self.dependents, dependent, key=attrgetter("position"))

    def detach(self) -> None:
        if self.head:
            self.head.dependents.remove(self)
            self.head = None

    def replace(self, other: "Word") -> None:
        """Take the place and role of another word, which is left without a head."""
        assert other.head, "the root hangs from a word of its own"
        other.head.adopt(self, other.role)
        other.detach()

    def having(self, *roles: Role) -> list["Word"]:
        return [dependent for dependent in self.dependents if dependent.role in roles]

    def first(self, *roles: Role) -> "Word | None":
        for dependent in self.dependents:
            if dependent.role in roles:
                return dependent
        return None

    @property
    def left(self) -> list["Word"]:
        return [dependent for dependent in self.dependents if dependent.position < self.position]

    @property
    def right(self) -> list["Word"]:
        return [dependent for dependent in self.dependents if dependent.position > self.position]

    @property
    def start(self) -> float:
        """The position of the phrase's first word, if no arcs cross."""
        return min(self.position, self.dependents[0].start) if self.dependents else self.position

    @property
    def end(self) -> float:
        return max(self.position, self.dependents[-1].end) if self.dependents else self.position

    def walk(self) -> list["Word"]:
        """The word and all below it, heads before their dependents."""
        words = [self]
        for word in words:
            words += word.dependents
        return words

    def ancestors(self) -> Iterator["Word"]:
        word = self.head
        while word:
            yield word
            word = word.head

    def add_gap(self, after: float, kind: Kind = Kind.PRONOUN, role: Role = Role.COMPLEMENT) -> "Word":
        self.adopt(gap := Word(after + 0.5, "", kind), role)
        return gap

    def __str__(self) -> str:
        inside = " ".join(f"{dependent.role}:{dependent}" for dependent in self.dependents)
        return f"{self.form}({inside})" if inside else self.form or "_"


def new_root() -> Word:
    """The place from which a sentence hangs, so that every word has a head and can be replaced."""
    return Word(-1, "root", Kind.OTHER)
