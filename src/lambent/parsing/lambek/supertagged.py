"""The extractor for sentences with Lambek formulas."""

from lambent.corpora.graph import Tree
from lambent.extraction.settings import Settings
from lambent.parsing.supertagged import prove_supertags
from lambent.record import Record


def extract(tree: Tree, settings: Settings) -> Record:
    return prove_supertags(Record(id=tree.id, text=tree.text, calculus="lambek", status="tagged", tokens=tree.tokens))
