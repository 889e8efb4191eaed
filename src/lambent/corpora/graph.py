"""The sentence graph: phrases whose daughters have named relations, with gaps for what stands in two places.

Treebanks of phrases are read into it, and dependency trees are converted to it. A gap has the `index` of the phrase
that it stands for. `sketch` reads the notation in which phrases print.

>>> print(sketch("rel(rhd:die#1 body:ssub(obj1:#1 su:kippen hd:leggen))"))
rel(rhd:die#1 body:ssub(obj1:#1 su:kippen hd:leggen))
"""

import re
from collections.abc import Iterator, Sequence
from itertools import count

from msgspec import Struct

from lambent.logic.scanner import Scanner
from lambent.record import Token

MAX_GAPS = 1000  # in a tree
# The relations and the category that extraction gives the same meaning in every graph. The names are Alpino's.
HEAD, CONJUNCT, COORDINATOR, COORDINATION = "hd", "cnj", "crd", "conj"


class Phrase(Struct, frozen=True, gc=False):
    """A word (with a `position` and a `form`), a phrase (with `daughters`, in word order) or a gap (with neither).

    `relation` is its role in its mother. The `category` of a word is its part of speech in the treebank.
    """

    relation: str
    category: str
    daughters: tuple["Phrase", ...] = ()
    position: int = -1
    index: int = 0
    form: str = ""

    @property
    def is_gap(self) -> bool:
        return self.position < 0 and not self.daughters

    def as_(self, relation: str) -> "Phrase":
        """The same phrase in another role."""
        return Phrase(relation, self.category, self.daughters, self.position, self.index, self.form)

    def of(self, category: str) -> "Phrase":
        """The same phrase with another category."""
        return Phrase(self.relation, category, self.daughters, self.position, self.index, self.form)

    def over(self, daughters: Sequence["Phrase"]) -> "Phrase":
        """The same phrase with other daughters."""
        return Phrase(self.relation, self.category, tuple(daughters), self.position, self.index, self.form)

    def daughter(self, *relations: str) -> "Phrase | None":
        """The first daughter that has one of the relations."""
        for daughter in self.daughters:
            if daughter.relation in relations:
                return daughter
        return None

    def walk(self) -> Iterator["Phrase"]:
        """The phrase and everything in it, mothers first and from left to right."""
        pending = [self]
        while pending:
            yield (phrase := pending.pop())
            pending += phrase.daughters[::-1]

    def positions(self) -> list[int]:
        """The positions of its words, in order."""
        phrases = [self]
        for phrase in phrases:
            phrases += phrase.daughters
        return sorted([phrase.position for phrase in phrases if phrase.position >= 0])

    def __str__(self) -> str:
        index = f"#{self.index}" if self.index else ""
        if self.daughters:
            inside = " ".join(f"{d.relation}:{d}" if d.relation else str(d) for d in self.daughters)
            return f"{self.category}{index}({inside})"
        return f"{self.form}{f'/{self.category}' if self.category else ''}{index}"


class Tree(Struct):
    """A sentence of a treebank. `scheme` names its annotation, such as `alpino`."""

    id: str
    text: str
    tokens: list[Token]
    root: Phrase
    scheme: str


def spaced_tokens(forms: Sequence[str]) -> tuple[str, list[Token]]:
    """The text and tokens of a sentence that is known only as a list of words."""
    tokens, start = [], 0
    for form in forms:
        tokens.append(Token(form, start, end := start + len(form)))
        start = end + 1
    return " ".join(forms), tokens


_NODE = re.compile(r"(?:([\w-]+):)?([^\s()/#]*)(?:/([^\s()#]+))?(?:#(\d+))?(\()?")
_CLOSE = re.compile(r"\)")


def sketch(text: str) -> Phrase:
    """Read `category(relation:daughter ...)`, in which a word is `form` or `form/tag` and `#1` is an index."""
    scanner, positions = Scanner(text), count()

    def scan() -> Phrase:
        relation, name, tag, index, opens = scanner.expect(_NODE, "a phrase").groups("")
        if not (name or index):
            scanner.fail("expected a phrase")
        if not opens:
            return Phrase(relation, tag, (), next(positions) if name else -1, int(index or 0), name)
        daughters = []
        while not scanner.take(_CLOSE):
            daughters.append(scan())
        return Phrase(relation, name, tuple(daughters), -1, int(index or 0))

    return scan()
