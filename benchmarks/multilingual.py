"""Attachment by the model of many languages on held-out trees, as the table of docs/figures/universal.md.

python benchmarks/multilingual.py TREES/held

TREES is the output of scripts/multilingual/trees.py. The parser gets the gold words.
"""

import sys
from collections import Counter
from pathlib import Path

import lambent
from lambent.corpora.sources import read_trees


def measure(path):
    trees, right = list(read_trees(path)), Counter()
    texts = (" ".join(word.form.replace(" ", "") for word in tree.words) for tree in trees)
    for tree, record in zip(trees, lambent.load(path.stem, accurate=True).pipe(texts, tokenized=True), strict=True):
        graph = record.graph
        for word, token, head, label in zip(tree.words, record.tokens, graph.heads, graph.labels, strict=True):
            if word.upos != "PUNCT":
                right["words"] += 1
                right["head"] += head == word.head
                right["label"] += head == word.head and label.partition(":")[0] == word.relation.partition(":")[0]
                right["pos"] += token.pos == word.upos
                right["lemma"] += token.lemma == word.lemma
    return right


if __name__ == "__main__":
    print("| Language | Words | Head | Head and relation | UPOS | Lemma |\n|---|---|---|---|---|---|")
    for path in sorted(Path(sys.argv[1]).glob("*.conllu")):
        right = measure(path)
        shares = " | ".join(f"{100 * right[name] / right['words']:.1f}" for name in ("head", "label", "pos", "lemma"))
        print(f"| `{path.stem}` | {right['words']:,} | {shares} |", flush=True)
