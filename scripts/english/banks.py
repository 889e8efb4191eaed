"""Make the banks that the English model learns from.

    python scripts/english/banks.py CORPORA OUTPUT [BANK...]

A bank that is already there is kept. `everyday` and `taught` are model-labelled, by the bundled models, and `rewritten`
is made from the clauses of the others, with NLTK and its WordNet.
"""

import random
import sys
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

from penn_style import sample
from rewriting import rewrite

import lambent
from lambent.bank import encode_record, read_bank
from lambent.calculi.ccg.derivations import word_heads
from lambent.corpora.conllu import Sentence
from lambent.corpora.graph import Tree
from lambent.corpora.sources import read_trees
from lambent.extraction.extractors import extract_tree
from lambent.extraction.settings import Settings
from lambent.files import read_lines, write_atomically
from lambent.record import Arcs, Record

SURE = -0.25  # the least score of a reading that is taken on trust
EVERYDAY, TAUGHT, ATIS = 70_000, 4000, 1200  # sentences
DEEP_TRACES = ("*T*", "*RNR*")


def extracted(trees: Iterable[Tree | Sentence]) -> Iterator[Record]:
    return (extract_tree(tree, Settings(calculus="ccg")) for tree in trees)


def parsed(lines: list[str], accurate: bool = False, **options: bool) -> Iterator[Record]:
    parser = lambent.load("en", accurate=accurate)
    for start in range(0, len(lines), 500):
        yield from parser.records([*enumerate(lines[start : start + 500], start)], parser.options(**options))


def with_arcs(record: Record) -> Record:
    record.graph = Arcs(word_heads(record.readings[0].derivation, len(record.tokens)))
    return record


class Banks:
    def __init__(self, corpora: Path, output: Path) -> None:
        self.corpora, self.output = corpora / "en", output

    def ewt(self) -> Iterator[Record]:
        return extracted(read_trees(self.corpora / "ud-ewt/train.conllu.gz"))

    def dev(self) -> Iterator[Record]:
        return extracted(read_trees(self.corpora / "ud-ewt/dev.conllu.gz"))

    def gum(self) -> Iterator[Record]:
        return extracted(read_trees(self.corpora / "ud-gum/all.conllu.gz"))

    def craft(self) -> Iterator[Record]:
        """A third of the sample, and from it and the odd articles all that has a deep trace of a noun phrase."""
        for number, (part, tree) in enumerate(sample(self.corpora / "craft/trees.zip")):
            hosts = [phrase for phrase in tree.root.walk() if phrase.category == "NP" and phrase.relation != "SBJ"]
            is_deep = any(phrase.daughters[0].category in DEEP_TRACES for phrase in hosts)
            if (part == "train" and number % 3 == 0) or (part in ("train", "more") and is_deep):
                yield from extracted([tree])

    def childes(self) -> Iterator[Record]:
        """What is said to the children, each sentence once and none with a false start."""
        seen = set()
        for tree in read_trees(self.corpora / "ud-childes/all.conllu.gz"):
            is_fluent = all(word.relation not in ("reparandum", "dep", "parataxis") for word in tree.words)
            is_adult = "Child" not in tree.comments.get("speaker_role", "")
            if is_fluent and is_adult and len(tree.words) > 3 and tree.text not in seen:
                seen.add(tree.text)
                for word, token in zip(tree.words, tree.tokens, strict=True):
                    word.xpos = token.tag = "." if word.xpos in ("?", "!") else word.xpos
                yield from extracted([tree])

    def atis(self) -> Iterator[Record]:
        """ATIS has neither capitals nor Penn tags. Names get the one, and the bundled model gives the other."""
        trees = random.Random(0).sample(list(read_trees(self.corpora / "ud-atis/all.conllu.gz")), ATIS)
        for tree in trees:
            for word, token in zip(tree.words, tree.tokens, strict=True):
                word.form = token.form = word.form.title() if word.upos == "PROPN" or word.form == "i" else word.form
        lines = [" ".join(word.form for word in tree.words) for tree in trees]
        for tree, tagged in zip(trees, parsed(lines, tokenized=True), strict=True):
            if all(own.upos == other.pos for own, other in zip(tree.words, tagged.tokens, strict=True)):
                for word, token, other in zip(tree.words, tree.tokens, tagged.tokens, strict=True):
                    word.xpos = token.tag = other.tag
                yield from extracted([tree])

    @cached_property
    def _text(self) -> list[Record]:
        files = [self.corpora / f"text/{name}.txt.gz" for name in ("tatoeba", "commonvoice")]
        lines = sorted({line.strip() for file in files for line in read_lines(file) if 2 < len(line.split()) < 25})
        return [record for record in parsed(random.Random(0).sample(lines, EVERYDAY)) if record.readings]

    def everyday(self) -> Iterator[Record]:
        """The everyday sentences of which the default model is sure."""
        return (with_arcs(one) for one in self._text if one.status == "proved" and one.readings[0].score > SURE)

    def taught(self) -> Iterator[Record]:
        """Those of which it is least sure, as the accurate model reads them."""
        doubtful = sorted(self._text, key=lambda record: record.readings[0].score / len(record.tokens) ** 0.5)
        lines = [record.text for record in doubtful[:TAUGHT]]
        return (with_arcs(one) for one in parsed(lines, accurate=True) if one.status == "proved")

    def rewritten(self) -> Iterator[Record]:
        names = ("ewt", "gum", "childes", "everyday")
        return rewrite([record for name in names for record in read_bank(self.output / f"{name}.jsonl")])


def main(corpora: str, output: str, *names: str) -> None:
    banks = Banks(Path(corpora), Path(output))
    for name in names or ("ewt", "dev", "gum", "craft", "childes", "atis", "everyday", "taught", "rewritten"):
        if not (path := Path(output, f"{name}.jsonl")).exists():
            with write_atomically(path) as stream:
                stream.writelines(encode_record(one) + b"\n" for one in getattr(banks, name)() if one.readings)


if __name__ == "__main__":
    main(*sys.argv[1:])
