"""A scheme is a treebank's way of annotating; its steps and tables lead from any of its graphs to a checked proof."""

import importlib
from collections.abc import Callable, Sequence

from lambent.certify import PUNCTUATION, linear_reading
from lambent.corpora.graph import Phrase
from lambent.extraction.linear.arcs import graph_of
from lambent.extraction.linear.coindexing import CONJUNCT, erase, indices, resolve_coindexing
from lambent.extraction.linear.ellipsis import lift_shared
from lambent.extraction.linear.tables import Tables
from lambent.extraction.linear.typing_walk import TypingWalk, UnboundGapError
from lambent.logic.errors import LambentError
from lambent.logic.types import Type
from lambent.record import Arcs, Reading, Token

Step = Callable[[Phrase, Tables], Phrase]
COORDINATOR = "crd"
_DISTRIBUTING = frozenset({"mod", "app", "predm"})
_MODULES = {"alpino": "lambent.extraction.linear.alpino", "ud": "lambent.extraction.linear.universal"}


class Scheme:
    """`steps` rewrite each phrase from the bottom up; `word_category` gives a token's category in the graph."""

    def __init__(
        self, name: str, steps: Sequence[tuple[Step, frozenset[str]]], word_category: Callable[[Token], str]
    ) -> None:
        self.name, self.steps, self.word_category = name, steps, word_category
        self._steps_for: dict[str, list[Step]] = {}

    def reading_of(self, arcs: Arcs, tokens: Sequence[Token], tables: Tables, goal: Type | None = None) -> Reading:
        """The proof of any tree of arcs, such as a parser predicts."""
        root = graph_of(arcs, [token.form for token in tokens], [*map(self.word_category, tokens)], tables)
        if shares := bool(indices(root.daughters)):
            root = resolve_coindexing(root, tables.binders)
        return self.reading(root, tokens, tables, shares, goal)

    def reading(
        self, root: Phrase, tokens: Sequence[Token], tables: Tables, shares: bool = True, goal: Type | None = None
    ) -> Reading:
        """The proof of a graph whose co-indexing is resolved. `shares` is false if it is known to have no gaps."""
        while True:
            lifted = lift_shared(root, _DISTRIBUTING.__contains__) if shares else root
            rewriting = _Rewriting(self, tables, tokens, root)
            phrase = rewriting.rewrite(lifted)
            type_ = goal or tables.atom_of[phrase.category]
            walk = TypingWalk(tables, len(tokens), rewriting.categories)
            try:
                term = walk.sentence(phrase, type_)
            except UnboundGapError as error:
                root = erase(root, error.indices) or root
            else:
                return linear_reading(term, walk.types, type_, tokens, modifiers=tables.modifier_labels)

    def steps_for(self, category: str) -> list[Step]:
        if category not in self._steps_for:
            self._steps_for[category] = [step for step, only in self.steps if not only or category in only]
        return self._steps_for[category]


def find_scheme(name: str) -> Scheme:
    if name not in _MODULES:
        raise LambentError(f"linear types cannot be extracted from {name} trees")
    scheme: Scheme = importlib.import_module(_MODULES[name]).SCHEME
    return scheme


class _Rewriting:
    """One pass of the steps over a sentence."""

    def __init__(self, scheme: Scheme, tables: Tables, tokens: Sequence[Token], root: Phrase) -> None:
        self.steps_for, self.tables, self.tokens, self.root = scheme.steps_for, tables, tokens, root
        self.categories: dict[int, str] = {}
        self.taken: set[int] = set()

    def rewrite(self, phrase: Phrase) -> Phrase:
        if phrase.daughters:
            phrase = phrase.over([self.rewrite(d) if d.daughters or d.index else d for d in phrase.daughters])
            if phrase.category == "conj" and not phrase.daughter(COORDINATOR):
                phrase = self.coordinate_by_comma(phrase)
            for step in self.steps_for(phrase.category):
                if phrase.daughters:
                    phrase = step(phrase, self.tables)
        if phrase.index and not phrase.is_gap:
            self.categories[phrase.index] = phrase.category
        return phrase

    def coordinate_by_comma(self, phrase: Phrase) -> Phrase:
        """Make the last mark between the conjuncts their coordinator. Without one, the first is the functor."""
        self.taken = self.taken or set(self.root.positions())
        starts = [min(d.positions(), default=0) for d in phrase.daughters if d.relation == CONJUNCT]
        for position in range(max(starts, default=0), min(starts, default=0), -1):
            token = self.tokens[position]
            if position not in self.taken and token.pos == PUNCTUATION and token.form in ",;:/-–—&":
                self.taken.add(position)
                return phrase.over([*phrase.daughters, Phrase(COORDINATOR, "let", (), position, 0, token.form)])
        return phrase
