"""Every command, API call and web route, on a small and a large input, each beside its baseline, as Markdown.

    python benchmarks/interfaces.py CORPORA [PART...] [--baseline bert_baseline.py] [--scale 1]

Run it on an idle machine. Commands are timed as a user runs them, from start-up to the finished file. The script of
`--baseline` gets a file of sentences and prints the words a second of a bare BERT pass over them.
"""

import argparse
import json
import re
import signal
import subprocess
import sys
import time
import urllib.request
from contextlib import suppress
from functools import cache, cached_property
from itertools import chain, count, groupby, islice
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import psutil
from meter import LAMBENT, measure

import lambent
from lambent.corpora.sources import pieces, read_piece
from lambent.files import read_lines

ROOT = Path(__file__).resolve().parent.parent
SEEDS = ROOT / "fuzz" / "seeds"
SMALL, LARGE, HUGE, ACCURATE = 1_000, 4_000, 50_000, 750  # sentences
# Text that no bundled model learnt from. The development splits served to choose settings, so they come last.
UNSEEN = {
    "nl": ["nl/alpino/test.zip", "nl/alpino/other.zip", "nl/alpino/dev.zip"],
    "fr": ["fr/sequoia/test.mrg", "fr/ud-gsd/dev.conllu.gz", "fr/ud-fqb/test.conllu.gz"],
    "en": ["en/ud-ewt/test.conllu.gz", "en/craft/trees.zip", "en/pmb/test.conll.gz", "en/pmb/train.conll.gz"],
    "pl": ["pl/ud-lfg/test.conllu.gz", "pl/ud-pud/test.conllu.gz", "pl/ud-lfg/dev.conllu.gz"],
}
# What fills up a large input. The default models were distilled over some of it.
PLAIN = {
    "nl": ["nl/text/sentences.txt.gz"],
    "fr": ["fr/text/sentences.txt.gz"],
    "en": ["en/ud-gum/all.conllu.gz", "en/ud-ewt/train.conllu.gz", "en/text/commonvoice.txt.gz"],
    "pl": ["pl/text/sentences.txt.gz", "pl/text/commonvoice.txt.gz"],
}
SHORT = {"nl": "Ada leest boeken.", "fr": "Ada lit des livres.", "en": "Ada reads books.", "pl": "Ada czyta książki."}
SEQUENT = r"np, (np\s)/np, np => s"
LONG_SEQUENT = r"np/n, n" + r", (n\n)/np, np/n, n" * 7 + " => np"  # 429 readings
QUERY = "[pos:VERB and order>=2] and not goal:smain"
_SPACES = count()
_READ_XML = """import sys, zipfile, xml.etree.ElementTree as tree
archive = zipfile.ZipFile(sys.argv[1])
for name in archive.namelist():
    if name.endswith(".xml"): tree.fromstring(archive.read(name))"""
_READ_JSON = "import sys, json\nfor line in open(sys.argv[1], 'rb'): json.loads(line)"


def row(interface, input_, seconds, megabytes=None, baseline=None, words=0):
    """`baseline` is a name, with the seconds that it takes for the same input."""
    name, other = baseline or ("", 0)
    cells = [
        f"`{interface}`",
        input_,
        duration(seconds),
        f"{words / seconds:,.0f}" if words else "",
        f"{megabytes:.0f}" if megabytes else "",
        f"{name}: {duration(other)}" if baseline else "",
        (f"{other / seconds:.1f}× as fast" if other > seconds else f"{seconds / other:.1f}× as long") if other else "",
    ]
    print("|", " | ".join(cells), "|", flush=True)


def duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 0.1 else f"{seconds * 1000:.3g} ms"


def timed(call, repeats=1):
    """The median time of a call."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return median(times)


def sentences_of(source):
    found = pieces([source])
    if source.parent.name == "craft":  # the English model learns from all but every tenth article
        articles = islice(groupby(found, lambda piece: piece.content[0]), 0, None, 10)
        found = (piece for _, article in articles for piece in article)
    for piece in found:
        with suppress(lambent.LambentError):
            yield read_piece(piece).text


def lines_of(source):
    return sentences_of(source) if ".conllu" in source.suffixes else read_lines(source)


class Bench:
    """Each method that `PARTS` names prints the rows of one part."""

    def __init__(self, options, folder):
        self.options, self.folder, self.notes = options, folder, []
        self.size = max(20, round(LARGE * options.scale))
        self.text, self.words_a_second = cache(self._text), cache(self._words_a_second)

    def run(self, *command):
        usage = measure(command, self.folder)
        if usage.status:
            sys.exit(f"{' '.join(map(str, command))} failed:\n{usage.output[-2000:]}")
        return usage

    def command(self, line, input_, *arguments, baseline=None, words=0):
        usage = self.run(*LAMBENT, *line.split(), *arguments)
        row(line, input_, usage.seconds, usage.megabytes, baseline, words)

    def _text(self, language, size=LARGE):
        """Sentences that never repeat: first those that no model has seen, and then the language's plain text."""
        corpora, size = self.options.corpora, max(20, round(size * self.options.scale))
        unseen = dict.fromkeys(text for name in UNSEEN[language] for text in sentences_of(corpora / name))
        if len(unseen) >= size:
            return Random(0).sample(list(unseen), size)
        plain = (line for name in PLAIN[language] for line in lines_of(corpora / name))
        distinct = list(islice(dict.fromkeys(chain(unseen, plain)), size))
        self.notes.append(f"Of {len(distinct):,} sentences in `{language}`, {len(unseen):,} are unseen.")
        return Random(0).sample(distinct, len(distinct))

    def saved(self, name, lines):
        (self.folder / name).write_text("".join(f"{line}\n" for line in lines), "utf-8")
        return name

    def _words_a_second(self):
        """The pass costs the same in any language, so it is measured once."""
        usage = self.run(sys.executable, self.options.baseline.resolve(), self.saved("bert.txt", self.text("nl")))
        rate = float(re.search(r"([\d.]+) words/s", usage.output)[1])
        self.notes.append(
            f"BERT ran at {rate:,.0f} words/s on the Dutch text, with all cores and without its start-up."
        )
        return rate

    def against_bert(self, sentences):
        """The words of the sentences, counted between spaces as the baseline does, and the baseline's time for them."""
        words = sum(len(sentence.split()) for sentence in sentences)
        return {"words": words, "baseline": self.options.baseline and ("BERT", words / self.words_a_second())}

    def on_text(self, line, language, size=LARGE):
        sentences = self.text(language, size)
        arguments = "--lines", "-q", "-i", self.saved("text.txt", sentences), "-o", "out.jsonl"
        self.command(line, f"{len(sentences):,} sentences", *arguments, **self.against_bert(sentences))

    @cached_property
    def interpreter(self):
        return "bare Python", median(self.run(sys.executable, "-c", "").seconds for _ in range(3))

    @cached_property
    def treebank(self):
        return self.options.corpora / "nl/alpino" / ("train.zip" if self.options.scale >= 1 else "dev.zip")

    @cached_property
    def bank(self):
        """The name of the large bank, and how the rows call it."""
        if not (path := self.folder / "bank.jsonl").exists():
            self.run(*LAMBENT, "extract", "-q", self.treebank, "-o", path)
        return path, f"{len(path.read_bytes().splitlines()):,} records"

    @cached_property
    def json_loads(self):
        return "json.loads", self.run(sys.executable, "-c", _READ_JSON, self.bank[0]).seconds

    def start(self):
        """Each command on a small input, which is nearly all start-up."""
        self.run(*LAMBENT, "extract", SEEDS / "alpino.xml", "-o", "small.jsonl")
        cases = [
            ("--version", "nothing"),
            *((f"parse --lang {language}", "a sentence", text) for language, text in SHORT.items()),
            ("tag --lang nl", "a sentence", SHORT["nl"]),
            ("parse --grammar ccg", "a sentence", "Ada reads a book"),
            ("lfg --lang pl", "a sentence", SHORT["pl"]),
            ("prove", "3 formulas", SEQUENT),
            ("learn", "3 sentences", SEEDS / "sample.txt"),
            ("extract", "3 trees", SEEDS / "alpino.xml"),
            *((line, "3 records", "small.jsonl") for line in ("check", "convert", "suspects", "evaluate --lang nl")),
            ("search", "3 records", "small.jsonl", QUERY),
            ("plot frequency", "3 records", "small.jsonl", "-o", "plot.svg"),
            ("train --tagger frequency", "3 records", "small.jsonl", "-o", "tagger"),
            ("fetch", "the catalogue"),
        ]
        for case in cases:
            self.command(*case, baseline=self.interpreter)

    def parse(self):
        self.on_text("parse --lang nl --jobs 1", "nl")
        for language in SHORT:
            for size in (SMALL, LARGE, HUGE):
                self.on_text(f"parse --lang {language}", language, size)

    def meanings(self):
        for language in ("nl", "fr", "en"):
            self.on_text(f"parse --lang {language} --meanings {language}", language)
        for format_ in ("sbn", "tptp"):
            self.on_text(f"parse --lang en --meanings en --format {format_}", "en")

    def accurate(self):
        """The first run prepares the encoder, and is not timed."""
        self.run(*LAMBENT, "parse", "--lang", "nl", "--accurate", SHORT["nl"])
        self.command("parse --lang nl --accurate", "a sentence", SHORT["nl"], baseline=self.interpreter)
        for language in ("nl", "fr", "en"):
            self.on_text(f"parse --lang {language} --accurate", language, ACCURATE)

    def entail(self):
        pair = "No dog barks. Fido is a poodle.", "Fido does not bark."
        self.command("entail --lang en", "a problem", *pair, baseline=self.interpreter)
        table = self.options.corpora / "entailment/sick-en-trial.tsv.gz"
        self.command("entail --lang en --same-scene", "500 problems", "-q", "-i", table, "-o", "out.jsonl")

    def tag(self):
        for language in ("nl", "fr", "en"):
            self.on_text(f"tag --lang {language}", language)

    def lfg(self):
        self.on_text("lfg --lang pl", "pl")

    def extract(self):
        baseline = "xml.etree, one core", self.run(sys.executable, "-c", _READ_XML, self.treebank).seconds
        name = f"nl/alpino/{self.treebank.name}"
        for line in ("extract --jobs 1", "extract"):
            self.command(line, name, self.treebank, "-q", "-o", "bank.jsonl", baseline=baseline)
        others = {"en/ud-ewt/test.conllu.gz": ("linear", "lambek", "ccg"), "fr/sequoia/test.mrg": ("lambek",)}
        for name, calculi in others.items() if self.options.scale >= 1 else ():
            for calculus in calculi:
                self.command(f"extract --calculus {calculus}", name, self.options.corpora / name, "-q", "-o", "out")

    def banks(self):
        (bank, name), baseline = self.bank, self.json_loads
        self.command("check", name, bank, baseline=baseline)
        for format_ in ("json", "conllu", "text"):
            self.command(f"convert --format {format_}", name, bank, "-q", "-o", "out", baseline=baseline)
        for state in ("first time", "indexed"):
            self.command("search", f"{name}, {state}", bank, QUERY, baseline=baseline)
        self.command("suspects", name, bank, "-o", "out", baseline=baseline)
        self.command("plot frequency", name, bank, "-o", "plot.svg", baseline=baseline)
        self.command("train --tagger frequency", name, bank, "-o", "tagger", baseline=baseline)

    def learning(self):
        """The commands that learn from a bank, or measure against one."""
        test = self.options.corpora / "nl/alpino/test.zip"
        self.run(*LAMBENT, "extract", "-q", test, "-o", "test.jsonl")
        records = self.saved("some.jsonl", (self.folder / "test.jsonl").read_text("utf-8").split("\n")[: self.size])
        sentences = [record.text for record in lambent.read_bank(self.folder / records)]
        name = f"{len(sentences):,} records"
        self.command("evaluate --lang nl --only parsing", name, records, **self.against_bert(sentences))
        self.command("train --epochs 1", name, records, "-o", "model", "--cache", ".", **self.against_bert(sentences))

    def logic(self):
        self.command("prove --logic L", "23 formulas", LONG_SEQUENT, "-o", "out", baseline=self.interpreter)
        nouns = [f"noun{number}" for number in range(self.size // 100 + 1)]
        sample = (f"sees(the({noun}))(Ada) : Ada sees the {noun}" for noun in nouns)
        self.command("learn", f"{len(nouns):,} sentences", self.saved("sample.txt", sample), baseline=self.interpreter)
        sentences = ["the students like the book" + " that Ada reads" * (n % 4) for n in range(self.size // 10)]
        arguments = "--lines", "-q", "-i", self.saved("text.txt", sentences), "-o", "out.jsonl"
        self.command("parse --grammar ccg", f"{len(sentences):,} sentences, 4 different", *arguments)

    def api(self):
        """Calls in one process, after a first call of each."""
        row('lambent.load("nl")', "", timed(lambda: lambent.load("nl")), baseline=self.interpreter)
        parser, sentences = lambent.load("nl"), self.text("nl")[::8]
        small, records = parser(SHORT["nl"]), []
        name, bert = f"{len(sentences):,} sentences", self.against_bert(sentences)
        row("parser.pipe", name, timed(lambda: records.extend(parser.pipe(sentences))), **bert)
        for call, label in ((parser, "parser"), (parser.tag, "parser.tag")):
            row(label, "a sentence", timed(lambda: call(SHORT["nl"]), 21), **self.against_bert([SHORT["nl"]]))  # noqa: B023
            row(label, f"{name}, one by one", timed(lambda: list(map(call, sentences))), **bert)  # noqa: B023
        row("parser.sentences", name, timed(lambda: parser.sentences(" ".join(sentences))), words=bert["words"])
        for name, some, repeats in (("a record", [small], 21), (f"{len(records):,} records", records, 1)):
            lines = [lambent.encode_record(record).decode() for record in some]
            path = self.folder / self.saved("api.jsonl", lines)
            baseline = "json.loads", timed(lambda: list(map(json.loads, lines)), repeats)  # noqa: B023
            for label, call in _calls_on_records(some, path).items():
                row(f"lambent.{label}", name, timed(call, repeats), baseline=baseline)
        row("lambent.prove", "3 formulas", timed(lambda: lambent.prove(SEQUENT), 21))
        row("lambent.prove", "23 formulas", timed(lambda: lambent.prove(LONG_SEQUENT, "L")))
        row("lambent.learn", "3 sentences", timed(lambda: next(lambent.learn(SEEDS / "sample.txt").lexicons()), 5))

    def web(self):
        """Requests to a server on the loopback address, beside the cheapest request that it answers."""
        command = [*LAMBENT, "serve", "--port", "0", "--jobs", "1", "--bank", self.bank[0]]
        with psutil.Popen(command, stderr=subprocess.PIPE, text=True) as server:
            try:
                url = next(found[0] for line in server.stderr if (found := re.search(r"http://\S+/", line)))
                request(url + "static/icon.svg")
                baseline = "a static file", timed(lambda: request(url + "static/icon.svg"), 11)
                for route, name, body in _requests(self.text("nl"), self.bank[1]):
                    request(url + route, body)
                    seconds = timed(lambda: request(url + route, body), 3)  # noqa: B023
                    peak = max(process.memory_info().rss for process in [server, *server.children(recursive=True)])
                    row(f"/{route}", name, seconds, peak / 1e6, baseline)
            finally:
                server.send_signal(signal.SIGINT)


def _calls_on_records(records, path):
    return {
        "read_bank": lambda: list(lambent.read_bank(path)),
        "encode_record": lambda: list(map(lambent.encode_record, records)),
        "check_record": lambda: list(map(lambent.check_record, records)),
        "draw(…).svg()": lambda: [lambent.draw(record).svg() for record in records if record.readings],
    }


def _requests(sentences, bank):
    long = max((sentence for sentence in sentences if len(sentence.split()) <= 60), key=len)
    yield from ((route, "", None) for route in ("", "docs", "api/about"))
    for text in (SHORT["nl"], long):
        name, sentence = f"{len(text.split())} words", {"text": text, "lang": "nl"}
        yield "api/parse", name, sentence
        yield "api/types", name, sentence | {"word": 1}
        yield "api/draw", name, {"parse": sentence}
    yield "api/prove", "3 formulas", {"sequent": SEQUENT}
    yield "api/prove", "23 formulas", {"sequent": LONG_SEQUENT, "logic": "L"}
    yield "api/search", f"{bank}, a word", {"query": "lemma:kip"}
    yield "api/search", f"{bank}, all modifiers", {"query": "?a -mod-> ?a", "by": "type"}
    yield "api/record", bank, {"number": 7}


def _unseen(body):
    """The request with other trailing spaces than any before it, because the server keeps its last results."""
    changed = {key: _unseen(value) for key, value in body.items() if isinstance(value, dict)}
    return body | changed | {key: body[key] + " " * next(_SPACES) for key in body.keys() & {"text", "sequent"}}


def request(url, body=None):
    sent = urllib.request.Request(
        url, body and json.dumps(_unseen(body)).encode(), {"Content-Type": "application/json"}
    )
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(sent) as answer:
        return answer.read()


PARTS = (
    "start",
    "parse",
    "meanings",
    "accurate",
    "entail",
    "tag",
    "lfg",
    "extract",
    "banks",
    "learning",
    "logic",
    "api",
    "web",
)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", type=lambda text: Path(text).resolve())
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--baseline", type=Path, help="without it, parsing has no baseline")
    parser.add_argument("--scale", type=float, default=1, help="below 1 the large inputs shrink, to try the script")
    options = parser.parse_intermixed_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)}")
    print("| Interface | Input | Time | Words/s | Peak MB | Baseline | Beside it |\n|---|---|---|---|---|---|---|")
    with TemporaryDirectory() as folder:
        bench, start = Bench(options, Path(folder)), time.perf_counter()
        for part in options.parts or PARTS:
            getattr(bench, part)()
        print("", *bench.notes, f"The whole run took {time.perf_counter() - start:.0f} s.", sep="\n")


if __name__ == "__main__":
    main()
