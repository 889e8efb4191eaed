"""Extraction from every CoNLL-U file in a folder, in each calculus, as the tables of docs/figures/universal.md.

python benchmarks/universal.py CORPORA [CALCULUS...]
"""

import sys
import time
from collections import Counter
from pathlib import Path

from lambent.bank import decode_record, encode_record
from lambent.checking import check_record
from lambent.corpora.sources import read_trees
from lambent.extraction.extractors import extract_tree
from lambent.extraction.settings import Settings


def kind_of_edge(sentence, head, label, dependent):
    """What an enhanced edge between two words says that the basic tree does not."""
    words = sentence.words
    above = head
    while above not in (-1, dependent):
        above = words[above].head
    if label == "ref" or above == dependent:
        return "relative"
    if words[dependent].relation == "conj":
        return "governor"
    while words[head].relation == "conj":
        head = words[head].head
    controlled = words[head].relation.startswith("xcomp") and label.startswith("nsubj")
    return "control" if controlled else "shared"


def count_arcs(sentence, dependencies, counts):
    found, joined, known = set(dependencies), {(head, word) for head, _, word in dependencies}, set()
    for word, row in enumerate(sentence.words):
        known.add((row.head, word))
        if row.head >= 0 and row.relation != "punct":
            counts["basic"] += 1
            counts["basic read"] += (row.head, row.relation, word) in found
        for head, label in row.enhanced:
            if head not in (-1, row.head) and label != "punct":
                empty = head >= len(sentence.words)
                kind = "empty node" if empty else kind_of_edge(sentence, head, label, word)
                counts[kind] += 1
                counts[f"{kind} read"] += (head, word) in joined
                known.add((head, word))
    counts["other"] += len(joined - known)


def measure(file, calculus):
    counts, reasons, types = Counter(), Counter(), set()
    for tree in read_trees(file):
        start = time.process_time()
        record = extract_tree(tree, Settings(calculus))
        counts["seconds"] += time.process_time() - start
        record = decode_record(encode_record(record))
        check_record(record)
        counts["sentences"] += 1
        counts[record.status] += 1
        reasons.update([record.reason] if record.reason else [])
        for reading in record.readings:
            types.update(filter(None, reading.types))
        if calculus == "linear":
            count_arcs(tree, record.readings[0].dependencies if record.readings else [], counts)
    return counts, reasons, len(types)


def share(part, whole):
    return f"{part:,} / {whole:,} ({100 * part / whole:.2f}%)" if whole else "none"


def main(folder, *calculi):
    files = sorted(Path(folder).rglob("*.conllu*"))
    for calculus in calculi or ("linear", "lambek", "ccg"):
        title = "Basic arcs read back" if calculus == "linear" else "Not proved"
        print(f"\n{calculus}\n\n| File | Proved | Types | {title} |\n|---|---|---|---|")
        total, all_reasons = Counter(), Counter()
        for file in files:
            counts, reasons, types = measure(file, calculus)
            last = share(counts["basic read"], counts["basic"]) if calculus == "linear" else reasons.total()
            name = str(file.relative_to(folder)).partition(".")[0]
            print(f"| `{name}` | {share(counts['proved'], counts['sentences'])} | {types:,} | {last} |")
            total.update(counts)
            all_reasons.update(reasons)
        last = share(total["basic read"], total["basic"]) if calculus == "linear" else all_reasons.total()
        print(f"| All | {share(total['proved'], total['sentences'])} | | {last} |\n")
        print(f"{total['sentences'] / total['seconds']:,.0f} sentences a second of CPU time, without reading")
        for reason, count in all_reasons.most_common(10):
            print(f"{count:,}: {reason}")
        if calculus == "linear":
            for kind in ("shared", "control", "relative", "governor", "empty node"):
                print(f"enhanced, {kind}: {share(total[f'{kind} read'], total[kind])}")
            print(f"arcs of the proofs that the treebank does not have: {total['other']:,}")


if __name__ == "__main__":
    main(*sys.argv[1:])
