"""The figures of docs/figures/english.md. Times are CPU time of one process.

python benchmarks/english.py extraction CORPORA
python benchmarks/english.py given CORPORA [dev|test]
python benchmarks/english.py taggers CORPORA [dev|test] [MODEL...]
python benchmarks/english.py parser en|en-accurate|MODEL BANK...
"""

import sys
import time
from collections import Counter
from functools import partial
from pathlib import Path

import lambent
from lambent.bank import read_bank
from lambent.corpora.sources import pieces, read_trees
from lambent.evaluation.tagging import Share, align, tagging_report, untagged
from lambent.extraction.settings import Settings
from lambent.parsing.banks import extract_piece
from lambent.record import is_word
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


def tag_with(parser, records, beta):
    parser.analyse(records, parser.options(task="tag", beta=beta))


def taggers(corpora, split="dev", *models):
    train, gold = (list(read_trees(Path(corpora, f"en/pmb/{name}.conll.gz"))) for name in ("train", split))
    tagging = {model: partial(tag_with, lambent.load(model=model)) for model in models} or {
        "frequency": FrequencyTagger.count(train).tag,
        "maximum entropy": train_maxent(train).tag,
    }
    for name, tag in tagging.items():
        tag(copies := [untagged(record) for record in gold], 0.01)
        pairs = (zip(best_types(a), best_types(b), strict=True) for a, b in zip(gold, copies, strict=True))
        print(name, "with punctuation:", Share.of(right is found for sentence in pairs for right, found in sentence))
        print(tagging_report(align(gold, copies)))


def load(model):
    """`en`, `en-accurate` or a folder."""
    if model in ("en", "en-accurate"):
        return lambent.load("en", accurate=model != "en")
    return lambent.load(model=model)


def report(gold, parsed):
    """Categories of words (not marks), and dependencies: by slot, and with the functor's category too."""
    words, counts = [], Counter()
    for right, found in zip(gold, parsed, strict=True):
        wanted, given = right.readings[0], found.readings[0]
        pairs = zip(right.words, wanted.types, given.types, strict=True)
        words += [one is other for form, one, other in pairs if is_word(form)]
        shared = set(wanted.dependencies) & set(given.dependencies)
        counts["slot"] += len(shared)
        counts["category"] += sum(wanted.types[head] is given.types[head] for head, _, _ in shared)
        counts["all"] += len(wanted.dependencies) + len(given.dependencies)
    proved = Share.of(record.status == "proved" for record in parsed)
    f1 = {label: 200 * counts[label] / counts["all"] for label in ("slot", "category")}
    return f"categories {Share.of(words)}; proved {proved}; F1 {f1['slot']:.2f}, with categories {f1['category']:.2f}"


def parser(model, *banks):
    loaded = load(model)
    for bank in banks:
        gold = [record for record in read_bank(bank) if record.readings]
        loaded.analyse(parsed := [untagged(record) for record in gold], loaded.options())
        print(bank, report(gold, parsed))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (extraction, given, taggers, parser)}
    if len(sys.argv) < 3 or sys.argv[1] not in parts:
        sys.exit(__doc__)
    parts[sys.argv[1]](*sys.argv[2:])
