"""The extractor for sentences with CCG categories."""

from lambent.corpora.graph import Tree
from lambent.extraction.settings import Settings
from lambent.parsing.supertagged import prove_supertags
from lambent.record import Record


def extract(tree: Tree, settings: Settings | None = None) -> Record:
    return prove_supertags(Record(id=tree.id, text=tree.text, calculus="ccg", status="tagged", tokens=tree.tokens))
