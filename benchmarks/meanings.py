"""The figures of docs/figures/meanings.md: how many sentences get a structure, what that costs, and how it grows.

    python benchmarks/meanings.py LANGUAGE FILE [--tokenized]

The file has one sentence a line. A sentence counts if its structure passes `lambent check`, and NLTK reads its formula
and finds no free variable. Times are of the processor, with the model loaded and the lexicon not yet read.
"""

import gc
import sys
import time
from collections import Counter
from pathlib import Path

from nltk.sem.logic import Expression

import lambent
from lambent.garbage import collect_rarely
from lambent.semantics.first_order import formula_text
from lambent.semantics.sentences import add_meanings, discourse_of


def timed(work):
    gc.freeze()  # a command streams its records, so its collector does not walk all the earlier ones
    started = time.process_time()
    return work(), time.process_time() - started


def verdict(record):
    if not record.readings:
        return f"no proof ({record.status})"
    if (meaning := record.readings[0].meaning) is None:
        return record.reason.rpartition("no meaning: ")[2]
    lambent.check_record(record)
    if Expression.fromstring(meaning).free():
        return "not closed"
    return f"closed, {record.status}{', with a guessed word' * bool(record.guessed)}"


def main(language, path, *flags):
    collect_rarely()
    parser, lines = lambent.load(language), Path(path).read_text("utf-8").splitlines()
    records, parsing = timed(lambda: list(parser.pipe(lines, tokenized="--tokenized" in flags)))
    print(f"{len(records)} sentences, parsed in {parsing:.2f} s")
    for state in ("cold", "warm"):
        seconds = timed(lambda: add_meanings(records, language))[1]
        print(f"meanings, caches {state}: {seconds:.2f} s, {seconds / parsing:.0%} of that")
    for outcome, count in Counter(map(verdict, records)).most_common():
        print(f"  {count:6}  {outcome}")
    for count in (40, 160, 640):
        text = records[:count]
        formula, seconds = timed(lambda text=text: formula_text(discourse_of(text, language)))
        words = sum(len(record.tokens) for record in text)
        size = f"{len(formula) / words:.0f} characters"
        print(f"{len(text)} sentences as one text: {size} and {seconds / words * 1e6:.0f} µs a token")


if __name__ == "__main__":
    main(*sys.argv[1:])
