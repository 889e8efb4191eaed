"""Give the model of many languages each language's own rules for lemmas and its multi-word tokens.

python scripts/multilingual/words.py TREES MODEL

TREES is the output of `trees.py`. In a language that has no rules, a lemma is the word in lower case.
"""

import sys
from pathlib import Path

from msgspec.structs import replace

from lambent.bundle import language_table
from lambent.corpora.sources import read_trees
from lambent.network.lemmas import LEMMAS, Lemmatiser
from lambent.network.model import MANIFEST, MULTILINGUAL, MULTIWORD, Model, save_model
from lambent.text.multiword import learn_multiword


def main(trees: Path, folder: Path) -> None:
    manifest, served = Model(folder).manifest, language_table(MULTILINGUAL)["serves"]
    for path in sorted((trees / "all").glob("*.conllu")):
        if path.stem in served:
            sentences = [tree.tokens for tree in read_trees(path)]
            examples = ((t.form, f"{t.pos}\t", t.lemma) for tokens in sentences for t in tokens if t.lemma)
            tables = {LEMMAS: Lemmatiser.learn(examples).rules, MULTIWORD: learn_multiword(sentences)}
            save_model(folder / path.stem, manifest.calculus, tables)
    plain = Lemmatiser.learn(("a", tag, "a") for tag in manifest.tags["pos"])
    save_model(folder, manifest.calculus, {MANIFEST: replace(manifest, multiword={}), LEMMAS: plain.rules})


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
