"""The trees of the model for any language: a sample of each treebank, in the labels that they share.

python scripts/multilingual/trees.py CORPORA OUTPUT

OUTPUT gets `train/CODE.conllu`, and `held/CODE.conllu` with the last trees of each file that is measured on.
"""

import random
import re
import sys
from pathlib import Path

from lambent.files import read_lines

# A language's file, how many of its tokens are learnt from, and how many are held out.
TREEBANKS = {
    "de": ("ud/de-gsd", 30_000, 2_500),
    "es": ("ud/es-gsd", 28_000, 3_000),
    "sv": ("ud/sv-talbanken", 30_000, 2_000),
    "pt": ("ud/pt-bosque", 0, 3_000),
    "cs": ("ud/cs-cac", 18_000, 1_000),
    "sk": ("ud/sk-snk", 14_000, 1_000),
    "hr": ("ud/hr-set", 20_000, 1_000),
    "sl": ("ud/sl-ssj", 18_000, 1_000),
    "ru": ("ud/ru-gsd", 20_000, 1_000),
    "da": ("ud/da-ddt", 13_000, 1_000),
    "fi": ("ud/fi-tdt", 13_000, 1_000),
    "id": ("ud/id-gsd", 9_000, 1_000),
    "it": ("ud/it-markit", 12_000, 1_000),
    "tr": ("ud/tr-atis", 4_000, 0),
    "en": ("en/ud-ewt/train", 20_000, 0),
    "fr": ("fr/ud-sequoia/train", 10_000, 0),
    "pl": ("pl/ud-lfg/train", 30_000, 0),
    "old-pl": ("pl/ud-mpdt/all", 20_000, 0),
}
SUBTYPES = {"acl:relcl", "aux:pass", "compound:prt", "csubj:pass", "expl:pv", "nmod:poss", "nsubj:pass", "obl:agent"}
SUBTYPES |= {"obl:arg", "det:poss"}
LONGEST = 60  # words
UPOS, XPOS, RELATION, ENHANCED = 3, 4, 7, 8
Tree = list[list[str]]


def read(path: Path) -> list[Tree]:
    """The rows of each tree, without comments and empty nodes."""
    blocks = "\n".join(line for line in read_lines(path) if not re.match(r"#|\d+\.", line)).split("\n\n")
    return [[row.split("\t") for row in block.strip("\n").split("\n")] for block in blocks if block.strip()]


def write(path: Path, trees: list[Tree]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join("\n".join(map("\t".join, tree)) + "\n\n" for tree in trees), "utf-8")


def universal(tree: Tree) -> Tree:
    """Without the treebank's own tags and subtypes, and without enhanced edges, which only some treebanks have."""
    for row in tree:
        row[XPOS] = row[ENHANCED] = "_"
        if row[RELATION] not in SUBTYPES:
            row[RELATION] = row[RELATION].partition(":")[0]
    return tree


def take(trees: list[Tree], tokens: int) -> list[Tree]:
    """Remove trees from the end until they have so many tokens."""
    taken: list[Tree] = []
    while trees and tokens > 0:
        taken.append(trees.pop())
        tokens -= len(taken[-1])
    return taken


def main(corpora: Path, output: Path) -> None:
    for code, (name, learnt, held) in TREEBANKS.items():
        trees = [universal(tree) for tree in read(corpora / f"{name}.conllu.gz")]
        if held:
            write(output / "held" / f"{code}.conllu", take(trees, held))
        if learnt:
            write(output / "all" / f"{code}.conllu", trees)
            trees = [tree for tree in trees if len(tree) <= LONGEST]
            random.Random(1).shuffle(trees)
            write(output / "train" / f"{code}.conllu", take(trees, learnt))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
