"""How many of the dependencies that Alpino gives by co-indexing are in a bank, extracted or parsed.

python benchmarks/coindexing.py TREEBANK BANK
"""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from lambent.bank import read_bank
from lambent.corpora.graph import Phrase
from lambent.corpora.sources import read_trees
from lambent.extraction.linear.tables import tables_of

TABLES = tables_of("alpino")
NON_FINITE = ("inf", "ti", "ahi", "ppart", "ppres")


def deep_arcs(root: Phrase) -> Iterator[tuple[str, tuple[int, str, int]]]:
    """Each arc to or from a phrase that stands in several places, but for that of a binder to its own head."""
    antecedents = {phrase.index: phrase for phrase in root.walk() if phrase.index and not phrase.is_gap}
    binders = {phrase.index for phrase in root.walk() if phrase.relation in TABLES.binders}

    def head_of(phrase: Phrase) -> Phrase:
        return phrase.daughters[TABLES.head_place([daughter.relation for daughter in phrase.daughters])]

    def word(phrase: Phrase) -> int:
        phrase = antecedents.get(phrase.index, phrase)
        return word(head_of(phrase)) if phrase.daughters else phrase.position

    for phrase in (phrase for phrase in root.walk() if phrase.daughters):
        head = head_of(phrase)
        for daughter in (daughter for daughter in phrase.daughters if daughter is not head):
            is_understood = phrase.category in NON_FINITE and daughter.relation in ("su", "sup", "obj1")
            if head.is_gap:
                kind = "Dependents of a head that is left out"
            elif not daughter.is_gap:
                continue
            elif daughter.index in binders and not (is_understood and daughter.relation == "su"):
                kind = "Gaps of relative and question words"
            else:
                kind = "Understood arguments" if is_understood else "Shared by conjuncts"
            yield kind, (word(head), daughter.relation, word(daughter))


def main(treebank: str, bank: str) -> None:
    gold, kept = Counter(), Counter()
    for tree, record in zip(read_trees(Path(treebank)), read_bank(bank), strict=True):
        found = set(record.readings[0].dependencies if record.readings else ())
        for kind, arc in deep_arcs(tree.root):
            gold.update((kind, "All"))
            kept.update((kind, "All") if arc in found else ())
    for kind, count in sorted(gold.items(), reverse=True):
        print(f"| {kind} | {count:,} | {100 * kept[kind] / count:.1f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
