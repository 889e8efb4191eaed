"""The time of queries on 100,000 proofs, made by repeating a bank.

Usage: python benchmarks/search.py BANK FOLDER
"""

import resource
import subprocess
import sys
import time
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from lambent.search.index import open_index
from lambent.search.matches import search

PROOFS, RUNS, LINES = 100_000, 5, 25
QUERIES = [
    "word:kip*",
    "?a -mod-> ?a",
    "type:?a",
    "[lemma:zijn and order>=1] and not goal:smain",
    "(label:obj2 or label:predm) and rule:->I and length:10..20",
    "[not word:*e* and ?a -> ?b -> ?c] or [pos:NOUN and not label:su]",
]


def in_process(bank, query):
    """Opening the index, counting and a page of the concordance."""
    start = time.process_time()
    with closing(open_index(bank)) as index:
        found = search(index, query)
        assert found.counts and list(islice(found.hits(), LINES))
    return time.process_time() - start


def as_command(bank, query):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-m", "lambent", "search", bank, query], check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main(source, folder):
    bank = Path(folder) / "large.jsonl"
    if not bank.exists():
        proved = [line for line in Path(source).read_bytes().splitlines(keepends=True) if b'"proved"' in line]
        bank.write_bytes(b"".join(islice(cycle(proved), PROOFS)))
    start = time.process_time()
    with closing(open_index(bank)) as index:
        print(f"{len(index)} proofs, {index.words} tokens, {bank.stat().st_size >> 20} MB")
        print(f"index: {time.process_time() - start:.1f} s, {Path(index.name).stat().st_size >> 20} MB")
        for query in QUERIES:
            times = [1000 * median(run(bank, query) for _ in range(RUNS)) for run in (in_process, as_command)]
            print(f"| `{query}` | {search(index, query).counts[0]:,} | {times[0]:.0f} | {times[1]:.0f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
