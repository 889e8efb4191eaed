"""How many development sentences are split into exactly their words, as a table of docs/figures/universal.md.

python benchmarks/multiword.py CORPORA
"""

import sys
from pathlib import Path

from lambent.corpora.sources import read_trees
from lambent.text.multiword import MultiwordSplitter, learn_multiword
from lambent.text.tokeniser import Tokeniser


def forms(tokens):
    return [token.form for token in tokens]


for name in ("en/ud-ewt", "fr/ud-sequoia", "pl/ud-lfg"):
    folder, tokeniser = Path(sys.argv[1], name), Tokeniser(name[:2])
    splitter = MultiwordSplitter(learn_multiword(tree.tokens for tree in read_trees(folder / "train.conllu.gz")))
    pairs = [(tokeniser(tree.text), forms(tree.tokens)) for tree in read_trees(folder / "dev.conllu.gz")]
    alone = sum(forms(tokens) == words for tokens, words in pairs)
    split = sum(forms(splitter(tokens)) == words for tokens, words in pairs)
    print(f"| `{name}` | {len(pairs):,} | {alone:,} | {split:,} |")
