"""A treebank's tree to its record, with one linear proof for the whole sentence."""

from msgspec import UNSET

from lambent.corpora.conllu import Sentence
from lambent.corpora.graph import Phrase, Tree
from lambent.extraction.linear.arcs import arcs_of
from lambent.extraction.linear.coindexing import indices, resolve_coindexing
from lambent.extraction.linear.scheme import find_scheme
from lambent.extraction.linear.tables import Tables, tables_of
from lambent.extraction.settings import Settings
from lambent.logic.dependencies import MODIFIERS
from lambent.record import Arcs, Reading, Record


def extract(tree: Tree, settings: Settings) -> Record:
    scheme, tables = find_scheme(tree.scheme), tables_of(tree.scheme, settings.tables, settings.erase_labels)
    root = tree.root
    if root.is_gap:  # there is nothing but punctuation, so the first mark has to do
        root = Phrase("top", scheme.word_category(tree.tokens[0]), (), 0, 0, tree.tokens[0].form)
    if shares := bool(indices(root.daughters)):
        root = resolve_coindexing(root, tables.binders)
    reading = scheme.reading(root, tree.tokens, tables, shares)
    return proved_record(tree, reading, arcs_of(root, len(tree.tokens), tables), tables)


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
