"""The figures of docs/figures/sbn.md: Smatch by the meaning bank's own scorer, and the CPU time of each stage.

    python benchmarks/sbn.py SCORER LANGUAGE FILE.tsv.gz...

SCORER is `sbn_smatch.py` of github.com/LastDance500/Parallel-Meaning-Bank-5, which needs penman, networkx and smatch.
"""

import gzip
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import lambent


def timed(work, *arguments):
    started = time.process_time()
    return work(*arguments), time.process_time() - started


def measure(scorer, language, path):
    rows = gzip.decompress(Path(path).read_bytes()).decode()
    texts, parser = [row.partition("\t")[0] for row in rows.splitlines()], lambent.load(language)
    records, parsing = timed(list, parser.pipe(texts, discourse=True))
    _, meanings = timed(lambent.add_meanings, records, language)
    (lines, first), (_, again) = (timed(lambda: b"".join(lambent.write(records, "sbn"))) for _ in range(2))
    print(f"{path}: {len(texts)} texts; CPU seconds to parse {parsing:.2f}, for meanings {meanings:.2f},", end=" ")
    print(f"for sequences {first:.2f}, and with WordNet read {again:.2f}")
    with tempfile.TemporaryDirectory() as folder:
        gold, ours = Path(folder, "gold"), Path(folder, "ours")
        gold.write_text(rows, "utf-8")
        ours.write_bytes(lines)
        done = subprocess.run([sys.executable, scorer, "-s1", gold, "-s2", ours], capture_output=True, check=True)
    print(*(line for line in done.stdout.decode().splitlines() if not line[:1].isdigit()), sep="\n")


if __name__ == "__main__":
    for path in sys.argv[3:]:
        measure(*sys.argv[1:3], path)
