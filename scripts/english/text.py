"""Write plain English for a teacher to label, one sentence a line: GUM's sentences and WordNet's usage examples.

    python scripts/english/text.py GUM_TREES WORDNET_FOLDER > text.txt

WordNet's examples are short, and show many everyday words that the treebanks lack. Most have no capital and no stop.
"""

import re
import sys
from pathlib import Path

from lambent.corpora.sources import read_trees
from lambent.text.tokeniser import Tokeniser

EXAMPLE = re.compile(r'"([^"]+)"')
SHORTEST = {"verb": 3, "adv": 4, "noun": 6, "adj": 7}  # in words; shorter examples are mostly phrases


def main(treebank: str, wordnet: str) -> None:
    for tree in read_trees(treebank):
        print(*(token.form for token in tree.tokens))
    tokenise = Tokeniser("en")
    for part, shortest in SHORTEST.items():
        for example in EXAMPLE.findall(Path(wordnet, f"data.{part}").read_text()):
            if len(example.split()) >= shortest and "|" not in example:
                sentence = example[0].upper() + example[1:] + "." * example[-1].isalnum()
                print(*(token.form for token in tokenise(sentence)))


if __name__ == "__main__":
    main(*sys.argv[1:])
