"""The sentence graph of any tree of arcs, however unlikely: a phrase for each word, with gaps for its further roles.

- A relative pronoun goes to the front of its clause, as `ref`, and leaves a gap.
- What conjuncts share stays with its own head, and is a gap under the others.
- A verb binds the subject that its open complement understands, and a noun the gap of a relative clause that has no
  pronoun, which is then a `relcl`.

>>> from lambent.corpora.graph import spaced_tokens
>>> arcs = Arcs([-1, 3, 3, 0], ["root", "obj", "nsubj", "acl:relcl"], ["", "rel", "", "s"])
>>> print(graph_of(arcs, spaced_tokens("eggs that hens lay".split())[1]))
X(hd:eggs/X acl:relcl:s(ref:that/rel#6 obj:/rel#6 nsubj:hens/X hd:lay/s))
"""

from collections.abc import Sequence

from lambent.calculi.linear.dependencies import controller
from lambent.corpora.graph import CONJUNCT, COORDINATOR, HEAD, Phrase
from lambent.extraction.ancestry import lineage
from lambent.extraction.universal.relations import PARTS_OF_SPEECH, RELATIVE, SHAREABLE, VERBAL, base, level
from lambent.record import Arcs, Token, is_word

BINDER, BARE_RELATIVE = "ref", "relcl"
# The names that the graph gives a meaning of its own, which a treebank's relation therefore cannot keep.
_RESERVED = frozenset({HEAD, BINDER, BARE_RELATIVE, CONJUNCT, COORDINATOR, "shared"})
# Not every treebank has the subtype `relcl`, so a plain `acl` will do where there is none.
_RELATIVE_CLAUSES = {"acl:relcl": 0, "advcl:relcl": 0, "acl": 1}


def graph_of(arcs: Arcs, tokens: Sequence[Token]) -> Phrase:
    """The graph, in which no gap is more than a guess: one that cannot be bound is for the caller to erase."""
    return _Graph(arcs, tokens).phrase(arcs.heads.index(-1))


def idle_tokens(arcs: Arcs, tokens: Sequence[Token]) -> set[int]:
    """The punctuation marks that the graph leaves out."""
    marks = {word for word, label in enumerate(arcs.labels) if base(label) == "punct" and arcs.heads[word] >= 0}
    return {word for word in marks.difference(arcs.heads) if not is_word(tokens[word].form)}


def relative_pronouns(arcs: Arcs, tokens: Sequence[Token]) -> dict[int, int]:
    """The first relative pronoun of each relative clause, by the head of that clause."""
    return _Graph(arcs, tokens).pronouns if RELATIVE in arcs.categories else {}


class _Graph:
    """A word's whole phrase has the index `word + 1`; as a binder, the word itself has `word + 1 + n`."""

    def __init__(self, arcs: Arcs, tokens: Sequence[Token]) -> None:
        self.heads, self.tokens, self.length = arcs.heads, tokens, len(tokens)
        self.labels = [f"dep:{label}" if base(label) in _RESERVED else label for label in arcs.labels]
        self.categories = [*map(_category, tokens, arcs.categories or [""] * self.length)]
        self.dependents: list[list[int]] = [[] for _ in tokens]
        idle = idle_tokens(arcs, tokens)
        for word, head in enumerate(arcs.heads):
            if head >= 0 and word not in idle:
                self.dependents[head].append(word)
        self.pronouns: dict[int, int] = {}  # by the head of their clause
        self.gaps: dict[int, list[Phrase]] = {}
        self.indices: set[int] = set()
        if RELATIVE in self.categories:
            self.find_relative_pronouns(idle)
        if arcs.extra:
            self.add_gaps([(head, label, self.stand_in(head, word)) for head, label, word in arcs.extra])

    def find_relative_pronouns(self, idle: set[int]) -> None:
        for word, category in enumerate(self.categories):
            if category == RELATIVE and level(self.labels[word]) <= level("det") and word not in idle:
                kinds = {above: self.labels[self.first_conjunct(above)] for above in lineage(self.heads, word)}
                clauses = {above: _RELATIVE_CLAUSES[kind] for above, kind in kinds.items() if kind in _RELATIVE_CLAUSES}
                if clauses and self.pronouns.setdefault(min(clauses, key=clauses.__getitem__), word) == word:
                    self.indices.add(self.binder(word))

    def stand_in(self, head: int, word: int) -> int:
        """The relative pronoun, if it stands for the noun `word` where `head` is; else `word`."""
        if self.pronouns:
            for above in lineage(self.heads, head):
                if self.heads[first := self.first_conjunct(above)] == word:
                    return self.pronouns.get(above, self.pronouns.get(first, word))
        return word

    def add_gaps(self, edges: list[tuple[int, str, int]]) -> None:
        roles = [(head, label, word) for word, (head, label) in enumerate(zip(self.heads, self.labels, strict=True))]
        taken = {(head, base(label)) for head, label, _ in roles if base(label) in SHAREABLE}
        for head, label, word in edges:
            if (head, base(label)) in taken or self.heads[word] in (head, word) or base(label) in _RESERVED:
                continue
            if index := self.gap_index(head, label, word, roles + edges):
                self.gaps.setdefault(head, []).append(Phrase(label, self.categories[word], (), -1, index))
                self.indices.add(index)
                if base(label) in SHAREABLE:
                    taken.add((head, base(label)))

    def gap_index(self, head: int, label: str, word: int, roles: list[tuple[int, str, int]]) -> int:
        """The index of the gap that gives `word` a further role under `head`, or 0 if it can have none."""
        first, path, own = self.first_conjunct(head), lineage(self.heads, head), self.labels[word]
        if word in path:
            clause = path[path.index(word) - 1]
            bare = word != head and self.labels[clause] in ("acl:relcl", BARE_RELATIVE) and clause not in self.pronouns
            if not (bare and base(label) in ("nsubj", "obj", "iobj")):
                return 0
            self.labels[clause] = BARE_RELATIVE
            return self.binder(word)
        if self.first_conjunct(self.heads[word]) == first and word in self.dependents[self.heads[word]]:
            alike = (base(own) in SHAREABLE) == (base(label) in SHAREABLE)
            if not alike or level(own) or level(label) or {base(own), base(label)} & {"conj", "cc", "punct"}:
                return 0
            return self.binder(word) if self.binder(word) in self.indices and not self.dependents[word] else word + 1
        verb = self.heads[first]
        controls = base(self.labels[first]) == "xcomp" and base(label) == "nsubj" and controller(verb, roles) == word
        return self.binder(verb) if controls and verb >= 0 else 0

    def binder(self, word: int) -> int:
        return word + 1 + self.length

    def first_conjunct(self, word: int) -> int:
        while word >= 0 and self.labels[word] == "conj" and self.heads[word] >= 0:
            word = self.heads[word]
        return word

    def phrase(self, word: int) -> Phrase:
        relation, category, dependents = self.labels[word], self.categories[word], self.dependents[word]
        if not (dependents or self.indices):
            return self.word(word, relation)
        fronted = word in self.pronouns.values()
        head = Phrase(HEAD, category, (), -1, self.binder(word)) if fronted else self.word(word, HEAD)
        daughters = [head if other == word else self.phrase(other) for other in sorted([word, *dependents])]
        daughters += self.gaps.get(word, ())
        if word in self.pronouns:
            daughters.insert(0, self.word(self.pronouns[word], BINDER))
        if len(daughters) == 1 and not (head.index and word + 1 in self.indices):
            index = word + 1 if word + 1 in self.indices else head.index
            return Phrase(relation, category, (), head.position, index, head.form)
        return Phrase(relation, category, tuple(daughters), -1, word + 1 if word + 1 in self.indices else 0)

    def word(self, word: int, relation: str) -> Phrase:
        index = self.binder(word) if self.binder(word) in self.indices else 0
        return Phrase(relation, self.categories[word], (), word, index, self.tokens[word].form)


def _category(token: Token, category: str) -> str:
    if category == RELATIVE or category in VERBAL:
        return category
    return token.pos if token.pos and token.pos in PARTS_OF_SPEECH else "X"
