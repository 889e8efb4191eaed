"""How commands scale, as the tables of docs/figures/scale.md. Run it on an idle machine.

    python benchmarks/scale.py CORPORA [COMMAND...] [--sizes SMALL LARGE] [--jobs 2]

It runs the `lambent` command as a user does, from start-up to the finished file. The input repeats a corpus, with one
new word in every sentence, so that a cache which grows without bound shows in the memory. The small input is
run with one job and with several, and the large one with several.
"""

import argparse
import filecmp
import re
import string
import sys
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

from lambent.files import read_lines, read_text

LASSY_LARGE = 700_000_000  # words


class Command(NamedTuple):
    corpus: str
    arguments: str  # the input's name follows
    sizes: tuple[int, int] = (100_000, 1_000_000)


COMMANDS = {
    "parse": Command("nl/text/sentences.txt.gz", "parse --lang nl --lines -i"),
    "tag": Command("nl/text/sentences.txt.gz", "tag --lang nl --lines -i", (10_000, 100_000)),
    "extract": Command("en/ud-ewt/train.conllu.gz", "extract"),
    "lfg": Command("pl/text/sentences.txt.gz", "lfg --lang pl --lines -i", (1_000, 10_000)),
}
_LETTERS = str.maketrans(string.digits, string.ascii_lowercase[:10])
_WORD = re.compile(r"[^\W\d]{4,}")
_FORM = re.compile(r"^1\t[^\t]+", re.MULTILINE)
_TEXT = re.compile(r"^# text = .*\n", re.MULTILINE)  # it would not have the new word


def write_input(corpus, size, path):
    """Write `size` sentences, and give their number of tokens between spaces, or of rows in a treebank."""
    treebank = ".conllu" in corpus.name
    sentences = _TEXT.sub("", read_text(corpus)).strip().split("\n\n") if treebank else list(read_lines(corpus))
    words = 0
    with path.open("w", encoding="utf-8") as file:
        for number, sentence in enumerate(islice(cycle(sentences), size)):
            novel = (_FORM if treebank else _WORD).sub(rf"\g<0>{str(number).translate(_LETTERS)}", sentence, count=1)
            file.write(novel + ("\n\n" if treebank else "\n"))
            words += len(re.findall(r"^\d+\t", sentence, re.MULTILINE) if treebank else sentence.split())
    return words


def measure(command, source, output, jobs):
    """The wall-clock seconds of a run, and samples of the resident memory of all its processes, in MB."""
    arguments = [*command.arguments.split(), source, "-o", output, "--jobs", str(jobs)]
    start, samples = time.perf_counter(), []
    with output.with_suffix(".log").open("w+") as log:
        process = psutil.Popen([sys.executable, "-m", "lambent", *arguments], stderr=log)
        while process.returncode is None:
            with suppress(psutil.Error):
                samples.append(sum(each.memory_info().rss for each in [process, *process.children()]) / 1e6)
                process.wait(0.25)
        if process.returncode:
            log.seek(0)
            sys.exit(log.read())
    return time.perf_counter() - start, samples


def report(command, options, scratch):
    print(f"## `{command.arguments.removesuffix(' --lines -i')}`\n")
    print("| Sentences | Words | Jobs | Seconds | Sentences/s | Words/s | Peak MB, first half | Second half |")
    print("|---|---|---|---|---|---|---|---|")
    (small, large), times = options.sizes or command.sizes, []
    for number, (size, jobs) in enumerate([(small, 1), (small, options.jobs), (large, options.jobs)]):
        words = write_input(options.corpora / command.corpus, size, scratch / "input")
        seconds, samples = measure(command, scratch / "input", scratch / f"{number}.jsonl", jobs)
        times.append(seconds)
        half = len(samples) // 2
        rates = f"{size / seconds:,.0f} | {words / seconds:,.0f}"
        peaks = f"{max(samples[: half + 1]):.0f} | {max(samples[half:]):.0f}"
        print(f"| {size:,} | {words:,} | {jobs} | {seconds:.1f} | {rates} | {peaks} |", flush=True)
    same = "the same" if filecmp.cmp(scratch / "0.jsonl", scratch / "1.jsonl", shallow=False) else "DIFFERENT"
    hours = LASSY_LARGE / (words / seconds) / 3600
    print(f"\n{options.jobs} jobs are {times[0] / times[1]:.2f} times as fast as one, with {same} output.")
    print(f"At the last rate, 700 million words take {hours:.1f} hours, or {hours * options.jobs:.1f} core-hours.\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("commands", nargs="*", metavar="COMMAND", help=f"{', '.join(COMMANDS)}; by default all")
    parser.add_argument("--sizes", type=int, nargs=2, metavar=("SMALL", "LARGE"), help="in sentences")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--scratch", type=Path, help="a folder with room for about 4 kB a sentence")
    options = parser.parse_intermixed_args()
    if unknown := set(options.commands) - COMMANDS.keys():
        parser.error(f"there is no command {min(unknown)}")
    for name in options.commands or COMMANDS:
        with TemporaryDirectory(dir=options.scratch) as scratch:
            report(COMMANDS[name], options, Path(scratch))


if __name__ == "__main__":
    main()
