"""How commands scale, as the tables of docs/figures/scale.md. Run it on an idle machine.

    python benchmarks/scale.py CORPORA [--command parse] [--sizes 100000 1000000] [--speedup-size 50000]

It runs the `lambent` command as a user does, from start-up to the finished file. The input repeats a corpus, with one
new word in every sentence, so that a cache which grows without bound shows in the memory.
"""

import argparse
import filecmp
import re
import string
import subprocess
import sys
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from lambent.files import read_lines, read_text

LASSY_LARGE = 700_000_000  # words
COMMANDS = {
    "parse": ("nl/text/sentences.txt.gz", "parse --lang nl --lines --format json -i"),
    "tag": ("nl/text/sentences.txt.gz", "tag --lang nl --lines --format json -i"),
    "extract": ("en/ud-ewt/train.conllu.gz", "extract"),
    "lfg": ("pl/text/sentences.txt.gz", "lfg --lang pl --lines --format json -i"),
}
_LETTERS = str.maketrans(string.digits, string.ascii_lowercase[:10])
_WORD = re.compile(r"[^\W\d]{4,}")
_FORM = re.compile(r"^1\t[^\t]+", re.MULTILINE)


def write_input(corpus, size, path):
    """Write `size` sentences, and give their number of tokens between spaces, or of rows in a treebank."""
    treebank = ".conllu" in corpus.name
    sentences = read_text(corpus).strip().split("\n\n") if treebank else list(read_lines(corpus))
    words = 0
    with path.open("w", encoding="utf-8") as file:
        for number, sentence in enumerate(islice(cycle(sentences), size)):
            novel = (_FORM if treebank else _WORD).sub(rf"\g<0>{str(number).translate(_LETTERS)}", sentence, count=1)
            file.write(novel + ("\n\n" if treebank else "\n"))
            words += len(re.findall(r"^\d+\t", sentence, re.MULTILINE) if treebank else sentence.split())
    return words


def measure(command, source, output, jobs):
    """The wall-clock seconds of a run, and the peak of the resident memory of all its processes, in MB."""
    arguments = [*command.split(), source, "-o", output, "--jobs", str(jobs), "--quiet"]
    start, peak = time.perf_counter(), 0
    with psutil.Popen([sys.executable, "-m", "lambent", *arguments]) as process:
        while True:
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children()]))
            with suppress(psutil.TimeoutExpired):
                if status := process.wait(0.25):
                    raise subprocess.CalledProcessError(status, command)
                return time.perf_counter() - start, peak / 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--command", choices=COMMANDS, default="parse")
    parser.add_argument("--sizes", type=int, nargs="*", default=[100_000, 1_000_000])
    parser.add_argument("--speedup-size", type=int, default=50_000, help="0 leaves out the run on one core")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--scratch", type=Path, help="a folder with room for about 3 kB a sentence")
    options = parser.parse_args()
    corpus, command = COMMANDS[options.command]
    runs = [(options.speedup_size, 1), (options.speedup_size, options.jobs)] if options.speedup_size else []
    print(f"lambent {command}\n\n| Sentences | Words | Jobs | Seconds | Sentences/s | Words/s | Peak MB |")
    print("|---|---|---|---|---|---|---|")
    with TemporaryDirectory(dir=options.scratch) as scratch:
        source, times = Path(scratch, "input"), []
        for size, jobs in runs + [(size, options.jobs) for size in options.sizes]:
            words = write_input(options.corpora / corpus, size, source)
            output = Path(scratch, f"{len(times)}.jsonl")
            seconds, peak = measure(command, source, output, jobs)
            times.append(seconds)
            rates = f"{size / seconds:,.0f} | {words / seconds:,.0f}"
            print(f"| {size:,} | {words:,} | {jobs} | {seconds:.1f} | {rates} | {peak:.0f} |", flush=True)
            if len(times) > len(runs):
                output.unlink()
        if runs:
            same = filecmp.cmp(Path(scratch, "0.jsonl"), Path(scratch, "1.jsonl"), shallow=False)
            print(f"\nSpeed-up with {options.jobs} jobs: {times[0] / times[1]:.2f}. The same output: {same}.")
    hours = LASSY_LARGE / (words / seconds) / 3600
    print(f"At the last rate, 700 million words take {hours:.1f} hours, or {hours * options.jobs:.1f} core-hours.")


if __name__ == "__main__":
    main()
