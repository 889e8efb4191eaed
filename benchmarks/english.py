"""The figures of docs/figures/english.md. Times are CPU time of one process.

python benchmarks/english.py extraction CORPORA
python benchmarks/english.py given CORPORA [dev|test]
python benchmarks/english.py taggers CORPORA [dev|test] [MODEL...]
"""

import sys
import time
from collections import Counter
from pathlib import Path

import lambent
from lambent.corpora.sources import pieces, read_trees
from lambent.evaluation.tagging import Share, align, tagging_report, untagged
from lambent.extraction.extractors import extract_piece
from lambent.extraction.settings import Settings
from lambent.record import Record
from lambent.tagging.frequency import FrequencyTagger
from lambent.tagging.tagger import best_types
from lambent.training.maxent import train_maxent

SOURCES = ("craft/trees.zip", "gum/trees.zip", *(f"ud-ewt/{split}.conllu.gz" for split in ("train", "dev", "test")))


def count_proofs(source):
    started, reasons, types = time.process_time(), Counter(), Counter()
    for piece in pieces([source]):
        record = extract_piece(piece, Settings(calculus="ccg"))
        reasons[record.reason] += 1
        types.update(record.readings[0].types if record.readings else ())
    proved, speed = Share(reasons[None], reasons.total()), types.total() / (time.process_time() - started)
    del reasons[None]
    print(f"{source.parent.name}/{source.name}: proved {proved}; {len(types) - 1} categories; {speed:.0f} tokens/s")
    for reason, count in reasons.most_common(6):
        print(f"  {count} {reason}")


def extraction(corpora):
    for source in SOURCES:
        count_proofs(Path(corpora, "en", source))


def given(corpora, split="dev"):
    count_proofs(Path(corpora, f"en/pmb/{split}.conll.gz"))


def supertagged(corpora, split):
    trees = read_trees(Path(corpora, f"en/pmb/{split}.conll.gz"))
    return [Record(id=tree.id, text=tree.text, calculus="ccg", status="tagged", tokens=tree.tokens) for tree in trees]


def taggers(corpora, split="dev", *models):
    train, gold = supertagged(corpora, "train"), supertagged(corpora, split)
    tagging = {model: lambent.load(model).tag for model in models} or {
        "frequency": FrequencyTagger.count(train).tag,
        "maximum entropy": train_maxent(train).tag,
    }
    for name, tag in tagging.items():
        tag(copies := [untagged(record) for record in gold], 0.01)
        pairs = (zip(best_types(a), best_types(b), strict=True) for a, b in zip(gold, copies, strict=True))
        print(name, "with punctuation:", Share.of(right is found for sentence in pairs for right, found in sentence))
        print(tagging_report(align(gold, copies)))


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
