"""The French figures.

    python benchmarks/french.py CORPORA [PART...] [--split dev] [--model FOLDER] [--accurate]

The parts are proofs, formulas, extraction, grammars, tagging, parsing and beta. Times are CPU time.
"""

import argparse
import gzip
import re
import time
from collections import Counter
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import cached_property
from itertools import product
from pathlib import Path

from lambent.api.source import Source
from lambent.calculi.lambek.supertags import expand
from lambent.corpora.sources import pieces, read_trees
from lambent.evaluation.tagging import BETAS, Share, align, beta_table, untagged
from lambent.extraction.settings import Settings
from lambent.logic.terms import App, Term, Var, Word, parts, subterms
from lambent.parsing.banks import extract_piece
from lambent.parsing.directional import DirectionalParser
from lambent.parsing.engine import Options
from lambent.parsing.scores import Scores
from lambent.parsing.supertagged import near_heads, prove_supertags
from lambent.record import Reading, Record
from lambent.tagging.tagger import within_beta
from lambent.text.tokeniser import Tokeniser

PARTS = ("proofs", "formulas", "extraction", "grammars", "tagging", "parsing", "beta")


def key(record: Record) -> str:
    return re.sub(r"[\W_]", "", "".join(record.words)).lower()


def extracted(path: Path, grammar: str | None = None) -> list[Record]:
    return [extract_piece(piece, Settings(grammar=grammar)) for piece in pieces([path])]


def proved(records: Iterable[Record]) -> Share:
    return Share.of(record.status == "proved" for record in records)


def word_links(reading: Reading) -> set[tuple[int, int]]:
    """Each functor with the head word of each of its arguments: the reading's dependencies, without slots."""
    return {(head, word) for head, _, word in reading.dependencies}


def term_links(reading: Reading) -> set[tuple[int, int]]:
    """For each application, the outermost words of its two sides. This also counts the order of modifiers."""

    def outermost(term: Term) -> int | None:
        return term.index if isinstance(term, Word) else None if isinstance(term, Var) else outermost(parts(term)[0])

    pairs = (
        (outermost(part.function), outermost(part.argument)) for part in subterms(reading.term) if type(part) is App
    )
    return {(functor, argument) for functor, argument in pairs if functor is not None and argument is not None}


def outline(reading: Reading) -> list[tuple[type, int]]:
    """A term without the types of its variables, to which the bank adds case."""
    return [(type(part), getattr(part, "index", 0)) for part in subterms(reading.term)]


class Figures:
    def __init__(self, french: Path, split: str, source: Source) -> None:
        self.french, self.split, self.source = french, split, source

    def gold(self) -> list[Record]:
        return list(read_trees(self.french / f"tlgbank/{self.split}.txt"))

    @cached_property
    def parser(self) -> DirectionalParser:
        return DirectionalParser(self.source.network())

    def links(self, records: list[Record]) -> str:
        gold = [record for record in extracted(self.french / f"tlgbank/proofs-{self.split}.zip") if record.readings]
        found = {record.text: record.readings for record in records}
        pairs = [(record.readings[0], next(iter(found[record.text]), None)) for record in gold if record.text in found]
        report = []
        for links in (word_links, term_links):
            sets = [(links(right), links(reading) if reading else set()) for right, reading in pairs]
            f1 = 200 * sum(len(a & b) for a, b in sets) / sum(len(a) + len(b) for a, b in sets)
            report.append(f"{links.__name__} F1 {f1:.2f} of {sum(len(a) for a, _ in sets)}")
        exact = Share.of(bool(reading) and outline(right) == outline(reading) for right, reading in pairs)
        return f"{', '.join(report)}, exact terms {exact}"

    def proofs(self) -> None:
        records = [r for path in sorted(self.french.glob("tlgbank/proofs-*.zip")) for r in extracted(path)]
        print("imported proofs that pass:", proved(records))
        print(*(f"  {record.reason}" for record in records if record.reason), sep="\n")

    def formulas(self) -> None:
        records = extracted(self.french / f"tlgbank/{self.split}.txt")
        print("gold formulas proved:", proved(records), [record.id for record in records if not record.readings])
        print("  attached by the bundled model:", self.links(records))
        nearest = [prove_supertags(record, near_heads(len(record.tokens))) for record in self.gold()]
        print("  attached to the nearest head:", self.links(nearest))

    def extraction(self) -> None:
        records = extracted(self.french / f"sequoia/{self.split}.mrg")
        gold, same = {key(record): record for record in self.gold()}, Counter[tuple[str, bool]]()
        for record in records:
            if record.readings and (other := gold.get(key(record))):
                for i, j, size in SequenceMatcher(None, record.words, other.words, False).get_matching_blocks():
                    for step in range(size):
                        mine, moots = record.tokens[i + step].supertags[0][0], other.tokens[j + step].supertags[0][0]
                        same["as the bank spells them", mine is moots] += 1
                        same["in the proof", record.readings[0].types[i + step] is (moots and expand(moots))] += 1
        print("trees proved:", proved(records))
        for name in dict.fromkeys(name for name, _ in same):
            print(f"  formulas equal to Moot's, {name}:", Share(same[name, True], same[name, True] + same[name, False]))

    def grammars(self) -> None:
        from lambent.training.maxent import train_maxent

        for grammar in ("raw", "cleaned", "compact"):
            train, test = (extracted(self.french / f"sequoia/{name}.mrg", grammar) for name in ("train", self.split))
            train = [record for record in train if record.readings]
            formulas = {token.supertags[0][0] for record in train for token in record.tokens} - {None}
            copies = [untagged(record) for record in test]
            train_maxent(train).tag(copies, min(BETAS))
            rows = beta_table(align(test, copies))
            print(f"{grammar}: {len(formulas)} formulas, {proved(train)} proved; of {rows[0].accuracy.total} words:")
            print("  " + "  ".join(f"β {r.beta}: {r.accuracy.percentage:.1f} at {r.types_per_word:.1f}" for r in rows))

    def tagging(self) -> None:
        gold = self.gold()
        copies = [untagged(record) for record in gold]
        self.parser.tag(copies, Options(beta=min(BETAS)))
        tokens = [
            pair for both in zip(gold, copies, strict=True) for pair in zip(*(r.tokens for r in both), strict=True)
        ]
        for beta in BETAS:
            kept = [(right.supertags[0][0], dict(within_beta(token.supertags, beta))) for right, token in tokens]
            width = sum(len(types) for _, types in kept) / len(kept)
            print(f"β {beta}: {Share.of(right in types for right, types in kept)} at {width:.2f} formulas a token")

    def raw_text(self) -> list[Record]:
        """Every fifth sentence of UD French GSD's development part: web text that no model has seen."""
        with gzip.open(self.french / "ud-gsd/dev.conllu.gz", "rt", encoding="utf-8") as lines:
            texts = [line[9:].strip() for line in lines if line.startswith("# text = ")]
        return self.tokenised(texts[1 if self.split == "test" else 0 :: 5])

    def tokenised(self, texts: Iterable[str]) -> list[Record]:
        split = Tokeniser("fr")
        return [Record(id="", text=text, calculus="lambek", status="tagged", tokens=split(text)) for text in texts]

    def parsing(self) -> None:
        gold = self.gold()
        trees = read_trees(*sorted(self.french.glob("ud-sequoia/*.conllu.gz")))
        texts = {key(record): record for record in self.tokenised(tree.text for tree in trees)}
        sequoia = [texts[text] for text in dict.fromkeys(map(key, gold)) if text in texts]
        given = [untagged(record) for record in gold]
        for name, records in (("TLGbank's tokens", given), ("the same as raw text", sequoia), ("GSD", self.raw_text())):
            self.parser.parse(records, Options())
            print(f"{name}: proved {proved(records)}", dict(Counter(record.status for record in records)))
        print("  ", self.links(given))

    def beta(self) -> None:
        """The chart alone. The searches take turns on each sentence, so that a change of load affects them alike."""
        parser, given = self.parser, [untagged(record) for record in self.gold()]
        scored = list(parser.scored(given + self.raw_text()))
        sentences = [Scores(parser.types, tags, heads) for _, tags, heads in scored]
        adaptive = parser.chart.levels
        widest = {f"widest alone, greed {greed}": [adaptive[-1]._replace(greed=greed)] for greed in (0.0, 0.2, 0.6)}
        searches, seconds = {"adaptive": adaptive} | widest, Counter[tuple[str, str]]()
        for run, scores, name in product(("filling the table", "timed"), sentences, searches):
            start = time.process_time()
            next(iter(parser.chart.search(scores, levels=searches[name])), None)
            seconds[run, name] += time.process_time() - start
        tokens = sum(scores.length for scores in sentences)
        for name, levels in searches.items():
            parser.chart.levels = levels
            for record, tags, heads in scored:
                parser.parse_scored(record, tags, heads, Options())
            print(f"{name}: {1e6 * seconds['timed', name] / tokens:.0f} µs a token over {tokens} tokens,", end=" ")
            print(f"proved {proved(record for record, _, _ in scored)}, {self.links(given)}")
        parser.chart.levels = adaptive


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("parts", nargs="*", default=PARTS)
    parser.add_argument("--split", default="test", choices=("dev", "test"))
    parser.add_argument("--model", type=Path)
    parser.add_argument("--accurate", action="store_true")
    arguments = parser.parse_args()
    source = Source(lang=None if arguments.model else "fr", model=arguments.model, accurate=arguments.accurate)
    figures = Figures(arguments.corpora / "fr", arguments.split, source)
    for part in arguments.parts:
        getattr(figures, part)()
