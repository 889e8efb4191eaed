"""Alpino and Lassy trees to linear proofs, one for each whole sentence.

>>> from lambent.corpora.graph import spaced_tokens
>>> tokens = spaced_tokens(["Ada", "leest"])[1]
>>> SCHEME.claim_of(Arcs([1, -1], ["su", "root"], ["", "smain"]), tokens, tables_of("alpino")).proof.types
[np, np -su-> smain]
"""

from collections.abc import Sequence
from functools import lru_cache

from lambent.corpora.graph import Phrase, Tree
from lambent.extraction.linear.arcs import arcs_of, graph_of, has_only_plain_gaps
from lambent.extraction.linear.coindexing import indices, resolve_coindexing
from lambent.extraction.linear.scheme import Scheme, certified
from lambent.extraction.linear.tables import Tables, tables_of
from lambent.extraction.settings import Settings
from lambent.languages.nl.treebank.transformations import STEPS
from lambent.record import Arcs, Record, Token


def extract(tree: Tree, settings: Settings) -> Record:
    tables, root = tables_of(tree.scheme, settings.tables, settings.erase_labels), tree.root
    if root.is_gap:  # there is nothing but punctuation, so the first mark has to do
        root = Phrase("top", _category(tree.tokens[0].tag), (), 0, 0, tree.tokens[0].form)
    root, shares = _resolved(root, tables)
    record = certified(tree, SCHEME.claim(root, tree.tokens, tables, shares), tables)
    record.graph = arcs_of(root, len(tree.tokens), tables)
    return record


def decode(arcs: Arcs, tokens: Sequence[Token], tables: Tables) -> tuple[Phrase, bool]:
    forms, categories = [token.form for token in tokens], [_category(token.tag) for token in tokens]
    root = graph_of(arcs, forms, categories, tables)
    return (root, False) if has_only_plain_gaps(arcs, tables) else _resolved(root, tables)


def _resolved(root: Phrase, tables: Tables) -> tuple[Phrase, bool]:
    return (resolve_coindexing(root, tables.binders), True) if indices(root.daughters) else (root, False)


@lru_cache(maxsize=1 << 12)
def _category(tag: str | None) -> str:
    return (tag or "spec").partition("(")[0].lower()


SCHEME = Scheme("alpino", decode, STEPS)
