"""The experiments on the constructive tagger and the splitter: small heads over one model's encoder, on one thread.

Usage: python benchmarks/thesis.py merges | ablations | tagging | backward  MODEL TRAIN.jsonl TEST.jsonl
"""

import shutil
import sys
import tempfile
import time
from pathlib import Path

from msgspec.structs import replace
from platformdirs import user_cache_path

import lambent
from lambent.bank import read_bank
from lambent.evaluation.eliminations import score_eliminations
from lambent.evaluation.engines import evaluate_backward, is_scorable
from lambent.evaluation.tagging import Share, accuracy_by_frequency, align, beta_table, new_types, untagged
from lambent.logic.reduction import normalise
from lambent.network.model import MANIFEST, Model
from lambent.parsing.backward.learnt import LearntSplitter
from lambent.parsing.backward.splitter import Contiguity
from lambent.parsing.engine import Options
from lambent.tagging.constructive import ConstructiveTagger
from lambent.tagging.heads import PROBE, save_head
from lambent.tagging.tagger import type_counts
from lambent.training.taggers import frozen_encoder
from lambent.training.vectors import cached_network

SHORT = 20  # words


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def timed(function, *arguments):
    start = time.process_time()
    return function(*arguments), time.process_time() - start


def tagging_cells(test, tagged, counts, max_words=None):
    taggings = align(test, tagged, max_words)
    new = new_types(taggings, counts)
    shares = [*accuracy_by_frequency(taggings, counts).values(), new.correct]
    return [f"{share.percentage:.2f}" if share.total else "-" for share in shares] + [f"{new.generated} ({new.unique})"]


def totals(test, counts, max_words=None):
    taggings = align(test, [untagged(record) for record in test], max_words)
    row("Tokens", *(share.total for share in accuracy_by_frequency(taggings, counts).values()))


def encoder_for(model, records):
    sentences = [record.words for record in records]
    return frozen_encoder(cached_network(Model(model), [*sentences, PROBE], user_cache_path("lambent")), sentences)


def stored(kind, trained, model, encode):
    """A trained head as a user gets it: from a model's folder."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(model / MANIFEST, folder)
        save_head(folder, "head", *trained, encode)
        return kind.load(folder, encode, "head")


def taggers(model, train, test, settings):
    from lambent.training.constructive import Recipe, train_constructive

    encode = encoder_for(model, train + test)
    states, counts = [encode(record.words) for record in train], type_counts(train)
    totals(test, counts)
    for chosen in settings:
        trained, training = timed(train_constructive, train, states, Recipe(**chosen))
        tagged = [untagged(record) for record in test]
        _, seconds = timed(stored(ConstructiveTagger, trained, model, encode).tag, tagged, 1)
        speed = sum(len(record.tokens) for record in test) / seconds
        row(chosen, *tagging_cells(test, tagged, counts), f"{training:.0f}", f"{speed:,.0f}")


def merges(model, *banks):
    """Tables 4.1 and 4.2 of the thesis, and the parallel decoder against the sequential one."""
    pairs = [(False, 0), (False, None), *((True, number) for number in (0, 50, 100, 200, None))]
    short = ([record for record in bank if is_scorable(record, SHORT)] for bank in banks)
    small = {"epochs": 1, "width": 64, "words_a_batch": 300, "rate": 0.005}
    taggers(model, *short, [{"sequential": kind, "merges": number, **small} for kind, number in pairs])


def ablations(model, train, test):
    """Table 5.1 of the thesis, on every third test sentence."""
    from lambent.training.splitter import Recipe, gather_examples, train_splitter

    encode = encoder_for(model, train + test)
    examples = gather_examples(train, [encode(record.words) for record in train])
    test = test[::3]
    readings = [record.readings[0] for record in test]
    row("No splitter", *score_eliminations((reading, Contiguity()) for reading in readings))
    full = Recipe(epochs=1, width=40)
    less = replace(full, goal=False)
    recipes = {"Full": full, "−g": less, "−g −t": replace(less, types=False), "−g −w": replace(less, words=False)}
    for name, recipe in recipes.items():
        trained, training = timed(train_splitter, examples, recipe)
        splitter = stored(LearntSplitter, trained, model, encode)
        splitters = (splitter.over(encode(record.words))(record.readings[0].types) for record in test)
        row(name, *score_eliminations(zip(readings, splitters, strict=True)), f"{training:.0f}")


def tagging(model, train, test):
    """The model's own types: from its constructive tagger, from its parser, and from both."""
    engine, counts = lambent.load(model=model).engine, type_counts(train)
    words = sum(len(record.tokens) for record in test)
    runs = {
        "Constructive tagger": lambda records: engine.tagger.tag(records, 0.01),
        "The parser's readings": lambda records: engine.parser.tag(records, Options(beta=0.01)),
        "Both (`lambent tag`)": lambda records: engine.tag(records, Options(beta=0.01)),
    }
    totals(test, counts)
    totals(test, counts, SHORT)
    for name, run in runs.items():
        _, seconds = timed(run, tagged := [untagged(record) for record in test])
        row(name, *tagging_cells(test, tagged, counts), f"{words / seconds:,.0f}")
        row(f"{name}, short", *tagging_cells(test, tagged, counts, SHORT))
        kept = beta_table(align(test, tagged))
        row(name, *(f"{found.accuracy.percentage:.2f} at {found.types_per_word:.2f}" for found in kept))


def backward(model, _train, test):
    """The model's own backward parser, on gold types and on predicted ones."""
    engine, words = lambent.load(model=model).engine, sum(len(record.tokens) for record in test)
    print(evaluate_backward(test, engine), flush=True)
    _, seconds = timed(engine.parse, parsed := [untagged(record) for record in test], Options(method="backward"))
    pairs = [(found.readings[:1], gold.readings[0]) for found, gold in zip(parsed, test, strict=True)]
    exact = Share.of(
        any((r.types, normalise(r.term)) == (gold.types, normalise(gold.term)) for r in found) for found, gold in pairs
    )
    row("On predicted types", Share.of(bool(found) for found, _ in pairs), exact, f"{words / seconds:,.0f}")


if __name__ == "__main__":
    experiment, model, *banks = sys.argv[1:]
    train, test = ([record for record in read_bank(bank) if record.readings] for bank in banks)
    experiments = {"merges": merges, "ablations": ablations, "tagging": tagging, "backward": backward}
    experiments[experiment](Path(model), train, test)
