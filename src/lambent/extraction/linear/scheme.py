"""A scheme is a treebank's way of annotating; its steps and tables lead from any of its graphs to a checked proof."""

import importlib
from collections.abc import Callable, Container, Sequence
from functools import lru_cache

from msgspec import UNSET

from lambent.calculi.linear.dependencies import MODIFIERS
from lambent.certify import PUNCTUATION, linear_reading
from lambent.corpora.conllu import Sentence
from lambent.corpora.graph import CONJUNCT, COORDINATION, COORDINATOR, Phrase, Tree
from lambent.extraction.linear.coindexing import erase
from lambent.extraction.linear.ellipsis import lift_shared
from lambent.extraction.linear.tables import Tables
from lambent.extraction.linear.typing_walk import TypingWalk, UnboundGapError
from lambent.logic.errors import LambentError
from lambent.logic.types import Type
from lambent.record import Arcs, Reading, Record, Token

Step = Callable[[Phrase, Tables], Phrase]
Decode = Callable[[Arcs, Sequence[Token], Tables], tuple[Phrase, bool]]
_MODULES = {"alpino": "lambent.languages.nl.treebank", "ud": "lambent.extraction.linear.universal"}


class Scheme:
    """`decode` gives the graph of some arcs, and whether conjuncts may share anything in it.

    The `steps` rewrite each phrase in turn, from the bottom up. One that comes with categories applies only to phrases
    that have one of them at the start.
    """

    def __init__(self, name: str, decode: Decode, steps: Sequence[tuple[Step, Container[str] | None]]) -> None:
        self.name, self.decode = name, decode
        self.steps_for = lru_cache(1 << 10)(lambda kind: [step for step, only in steps if not only or kind in only])

    def reading_of(self, arcs: Arcs, tokens: Sequence[Token], tables: Tables, goal: Type | None = None) -> Reading:
        """The proof of any tree of arcs, such as a parser predicts."""
        root, shares = self.decode(arcs, tokens, tables)
        return self.reading(root, tokens, tables, shares, goal)

    def reading(
        self, root: Phrase, tokens: Sequence[Token], tables: Tables, shares: bool, goal: Type | None = None
    ) -> Reading:
        """The proof of a graph whose co-indexing is resolved. Gaps that nothing can bind are left out."""
        while True:
            rewriting = _Rewriting(self, tables, tokens, root)
            phrase = rewriting.rewrite(lift_shared(root) if shares else root)
            type_ = goal or tables.atom_of[phrase.category]
            walk = TypingWalk(tables, len(tokens), rewriting.categories)
            try:
                term = walk.sentence(phrase, type_)
            except UnboundGapError as error:
                root = erase(root, error.indices) or root
            else:
                return linear_reading(term, walk.types, type_, tokens, modifiers=tables.modifier_labels)


def find_scheme(name: str) -> Scheme:
    if name not in _MODULES:
        raise LambentError(f"linear types cannot be extracted from {name} trees")
    scheme: Scheme = importlib.import_module(_MODULES[name]).SCHEME
    return scheme


def proved_record(tree: Tree | Sentence, reading: Reading, graph: Arcs, tables: Tables) -> Record:
    return Record(
        id=tree.id,
        text=tree.text,
        calculus="linear",
        status="proved",
        tokens=tree.tokens,
        readings=[reading],
        graph=graph,
        scheme=tree.scheme,
        modifiers=UNSET if tables.modifier_labels is MODIFIERS else sorted(tables.modifier_labels),
    )


class _Rewriting:
    """One pass of the steps over a sentence. It notes the `categories` of the antecedents, by index."""

    def __init__(self, scheme: Scheme, tables: Tables, tokens: Sequence[Token], root: Phrase) -> None:
        self.steps_for, self.tables, self.tokens, self.root = scheme.steps_for, tables, tokens, root
        self.categories: dict[int, str] = {}
        self.taken: set[int] = set()

    def rewrite(self, phrase: Phrase) -> Phrase:
        if phrase.daughters:
            for daughter in phrase.daughters:
                if daughter.daughters or daughter.index:
                    phrase = phrase.over([self.rewrite(d) if d.daughters or d.index else d for d in phrase.daughters])
                    break
            if phrase.category == COORDINATION and not phrase.daughter(COORDINATOR):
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
