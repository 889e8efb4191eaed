"""A scheme is a treebank's way of annotating; its steps and tables lead from any of its graphs to a checked proof."""

from collections.abc import Callable, Container, Sequence
from functools import lru_cache

from lambent.calculi import LINEAR
from lambent.certify import Claim, TypedTerm, certify
from lambent.corpora.conllu import Sentence
from lambent.corpora.graph import CONJUNCT, COORDINATION, COORDINATOR, Phrase, Tree
from lambent.extraction.extractors import blank_record, calculi_of, extractor
from lambent.extraction.linear.coindexing import erase
from lambent.extraction.linear.ellipsis import lift_shared
from lambent.extraction.linear.tables import Tables
from lambent.extraction.linear.typing_walk import TypingWalk, UnboundGapError
from lambent.logic.errors import LambentError
from lambent.logic.types import Type
from lambent.record import PUNCTUATION, Arcs, Record, Token

Step = Callable[[Phrase, Tables], Phrase]
Decode = Callable[[Arcs, Sequence[Token], Tables], tuple[Phrase, bool]]


class Scheme:
    """`decode` gives the graph of some arcs, and whether conjuncts may share anything in it.

    The `steps` rewrite each phrase in turn, from the bottom up. One that comes with categories applies only to phrases
    that have one of them at the start.
    """

    def __init__(self, name: str, decode: Decode, steps: Sequence[tuple[Step, Container[str] | None]]) -> None:
        self.name, self.decode = name, decode
        self.steps_for = lru_cache(1 << 10)(lambda kind: [step for step, only in steps if not only or kind in only])

    def claim_of(self, arcs: Arcs, tokens: Sequence[Token], tables: Tables, goal: Type | None = None) -> Claim:
        """The proof of any tree of arcs, such as a parser predicts."""
        root, shares = self.decode(arcs, tokens, tables)
        return self.claim(root, tokens, tables, shares, goal)

    def claim(
        self, root: Phrase, tokens: Sequence[Token], tables: Tables, shares: bool, goal: Type | None = None
    ) -> Claim:
        """The proof of a graph whose co-indexing is resolved. Its caveat names an imposed goal and dropped gaps."""
        caveats = []
        while True:
            rewriting = _Rewriting(self, tables, tokens, root)
            phrase = rewriting.rewrite(lift_shared(root) if shares else root)
            own = tables.atom_of[phrase.category]
            walk = TypingWalk(tables, len(tokens), rewriting.categories)
            try:
                term = walk.sentence(phrase, goal or own)
                break
            except UnboundGapError as error:
                caveats.append("a gap that nothing binds was dropped")
                root = erase(root, error.indices) or root
        if goal and goal is not own:
            caveats.append(f"the goal {goal} was imposed on a phrase of the type {own}")
        return Claim(TypedTerm(term, walk.types, goal or own), caveat="; ".join(dict.fromkeys(caveats)) or None)


def find_scheme(name: str) -> Scheme:
    if LINEAR not in calculi_of(name):
        raise LambentError(f"linear types cannot be extracted from {name} trees")
    scheme: Scheme = extractor(name, LINEAR).SCHEME
    return scheme


def certified(tree: Tree | Sentence, claim: Claim, tables: Tables) -> Record:
    record = blank_record(tree, LINEAR)
    record.scheme = tree.scheme
    return certify(record, [claim], tables.calculus)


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
                return phrase.over([*phrase.daughters, Phrase(COORDINATOR, PUNCTUATION, (), position, 0, token.form)])
        return phrase
