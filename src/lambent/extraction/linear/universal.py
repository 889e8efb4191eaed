"""Universal Dependencies to linear proofs, from which the treebank's own arcs are read back.

>>> from lambent.corpora.graph import spaced_tokens
>>> arcs = Arcs([1, -1, 3, 1], ["nsubj", "root", "case", "obl"], ["", "s", "", ""])
>>> tokens = spaced_tokens("Ada reads in bed".split())[1]
>>> proved = SCHEME.claim_of(arcs, tokens, TABLES).proof
>>> proved.types
[np, np -nsubj-> s, np -invcase-> s -obl-> s, np]
>>> TABLES.calculus.dependencies(proved, tokens)
[(1, 'nsubj', 0), (3, 'case', 2), (1, 'obl', 3)]
"""

from collections.abc import Sequence

from lambent.corpora.conllu import Sentence
from lambent.corpora.graph import CONJUNCT, COORDINATION, COORDINATOR, HEAD, Phrase
from lambent.extraction.linear.scheme import Scheme, certified
from lambent.extraction.linear.tables import Tables, tables_of
from lambent.extraction.settings import Settings
from lambent.extraction.universal.annotation import arcs_of
from lambent.extraction.universal.coordination import coordinate
from lambent.extraction.universal.functors import promote_function_words
from lambent.extraction.universal.graphs import graph_of
from lambent.record import Arcs, Record, Token

TABLES = tables_of("ud")


def extract(tree: Sentence, settings: Settings) -> Record:
    """The record of a tree. Its `graph` keeps those further roles that the proof expresses."""
    tables, arcs = tables_of(tree.scheme, settings.tables, settings.erase_labels), arcs_of(tree)
    record = certified(tree, SCHEME.claim_of(arcs, tree.tokens, tables), tables)
    if record.readings and not settings.erase_labels:
        arcs.extra = [edge for edge in record.readings[0].dependencies if arcs.heads[edge[2]] != edge[0]]
    record.graph = arcs
    return record


def decode(arcs: Arcs, tokens: Sequence[Token], tables: Tables) -> tuple[Phrase, bool]:
    root, coordinates = graph_of(arcs, tokens), "conj" in arcs.labels
    return coordinate(root) if coordinates else root, coordinates


def head_coordination(phrase: Phrase, tables: Tables) -> Phrase:
    """Make the coordinator the head. Without one the first conjunct is, and the others modify it.

    >>> print(head_coordination(sketch("conj(cnj:Ada/PROPN crd:and cnj:I/PRON)"), TABLES))
    PROPN(cnj:Ada/PROPN hd:and cnj:I/PRON)
    >>> print(head_coordination(sketch("conj(cnj:Ada/PROPN cnj:I/PRON)"), TABLES))
    PROPN(hd:Ada/PROPN conj:I/PRON)
    """
    first = phrase.daughter(CONJUNCT) or phrase.daughters[0]
    head, others = (word, CONJUNCT) if (word := phrase.daughter(COORDINATOR)) else (first, "conj")
    daughters = [d.as_(HEAD) if d is head else d.as_(others) if d.relation == CONJUNCT else d for d in phrase.daughters]
    return phrase.over(daughters).of(first.category)


def inherit_category(phrase: Phrase, tables: Tables) -> Phrase:
    """Give a phrase around a coordination the category of that.

    >>> print(inherit_category(sketch("part(mark:that hd:s(cnj:Ada hd:and cnj:Bo))"), TABLES))
    s(mark:that hd:s(cnj:Ada hd:and cnj:Bo))
    """
    head = phrase.daughter(HEAD)
    if head is None:  # it was a gap that nothing could bind
        return phrase.over([phrase.daughters[0].as_(HEAD), *phrase.daughters[1:]])
    return phrase.of(head.category) if head.daughters and not phrase.daughter(CONJUNCT) else phrase


STEPS = (head_coordination, {COORDINATION}), (inherit_category, None), (promote_function_words, None)
SCHEME = Scheme("ud", decode, STEPS)
