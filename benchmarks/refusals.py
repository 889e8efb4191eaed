"""Input past each limit, or awkward and just under it, as the table of docs/figures/limits.md.

    python benchmarks/refusals.py [WORD...]

Each case runs the `lambent` command under caps on CPU time and memory, and must print the expected text and no
traceback. With words, only the cases whose name holds one of them run.
"""

import gzip
import io
import json
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from meter import LAMBENT, measure

MOST_SECONDS, MOST_MEGABYTES = 20, 2000
MB = 1 << 20
ROOT = Path(__file__).resolve().parent.parent
MODEL, BANK = ROOT / "tests/format1/model", ROOT / "tests/format1/bank.jsonl"
PARSE = f"parse --model {MODEL} -j 1 -f json -i"
LINES = f"parse --model {MODEL} -j 1 -f json --lines -i"
EXTRACT = "extract -q -j 1"
LFG = "TOY ENGLISH CONFIG (1.0) ROOTCAT S. ----\nTOY ENGLISH RULES (1.0) {}\n----\nTOY ENGLISH LEXICON (1.0) {}\n----\n"
LEAF = '<node rel="hd" word="a" pt="n" begin="0"/>'


def packed(start, block, megabytes):
    """A gzip file may be many, end to end, so a huge one is made without packing it all."""
    return gzip.compress(start) + gzip.compress(block * (MB // len(block))) * megabytes


def zipped(name, data, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", method) as archive:
        archive.writestr(name, data)
    return stream.getvalue()


def alpino(nodes):
    return f'<alpino_ds><node rel="top" cat="top">{nodes}</node></alpino_ds>'


def chain(length):
    """CoNLL-U in which each word modifies the one before it."""
    return "".join(f"{n + 1}\tw\tw\tVERB\t_\t_\t{n}\t{'nmod' if n else 'root'}\t_\t_\n" for n in range(length))


def record_with_term(depth):
    record = json.loads(BANK.read_bytes().splitlines()[0])
    record["readings"][0]["term"] = "TERM"
    return json.dumps(record).replace('"TERM"', '["app",["word",0],' * depth + '["word",1]' + "]" * depth)


def doubling(first, later, count):
    return "\n".join([first, *(later.format(n=n + 1, m=n) for n in range(count))])


# The name, the command, which takes the file last, the name and the content of that file, and what must be printed.
CASES = [
    ("A line of 17 MB", LINES, "a.txt", lambda: "a" * 17 * MB, "longer than the limit"),
    ("A line of 15 MB, one word", PARSE, "a.txt", lambda: "a" * 15 * MB, "the limit is 100,000"),
    ("A line of 15 MB, full stops", PARSE, "a.txt", lambda: "." * 15 * MB, "the limit is 100,000"),
    ("A line of 15 MB, spaces", PARSE, "a.txt", lambda: "A." + " " * 15 * MB + ",", "the limit is 100,000"),
    ("A line of 15 MB, quotes", PARSE, "a.txt", lambda: "A. " + '"' * 15 * MB, "refused"),
    ("A sentence of 400 lines, 20 MB", PARSE, "a.txt", lambda: ("a" * 50_000 + "\n") * 400, "the limit is 100,000"),
    ("A sentence of 501 tokens", LINES, "a.txt", lambda: "a " * 501, "the limit is 500"),
    ("A sentence of 500 tokens", LINES, "a.txt", lambda: "Ada leest en de " * 125, "proved"),
    ("99,000 characters: commas", LINES, "a.txt", lambda: "a," * 49_500, "the limit is 500"),
    ("99,000 characters: flags", LINES, "a.txt", lambda: "\U0001f1f3" * 99_000, "the limit is 500"),
    ("99,000 characters: accents", LINES, "a.txt", lambda: "a" + "\u0301\u0323" * 49_500, "100 accents"),
    ("99,000 characters: initials", LINES, "a.txt", lambda: "a." * 49_500, "proved"),
    (
        "99,000 characters: French elisions",
        "parse --lang fr -f json -i",
        "a.txt",
        lambda: "l'" * 49_500,
        "limit is 500",
    ),
    (
        "99,000 characters: English clitics",
        "parse --lang en -f json -i",
        "a.txt",
        lambda: "a" + "'s" * 49_500,
        "is 500",
    ),
    ("A gz that unpacks to 4 GB of blank lines", PARSE, "a.gz", lambda: packed(b"", b"\n", 4096), "500 times"),
    ("A zip of a gz of 4 GB", EXTRACT, "a.zip", lambda: zipped("a.gz", packed(b"<SENT>", b" ", 4096)), "500 times"),
    ("A zip that unpacks to 64 MB of spaces", EXTRACT, "a.zip", lambda: zipped("a.xml", b" " * 64 * MB), "500 times"),
    ("A zip packed by bzip2", EXTRACT, "a.zip", lambda: zipped("a.xml", b" ", zipfile.ZIP_BZIP2), "unpack the"),
    ("A grammar of 65 MB", "parse a --grammar", "a.grammar", lambda: "a : s\n" * 11 * MB, "larger than the limit"),
    ("A treebank of 1 MB of blank lines", EXTRACT, "a.xml", lambda: "\n" * MB, "this is empty"),
    ("An XML tree of 18 MB", EXTRACT, "a.xml", lambda: alpino(" " * 18 * MB), "larger than the limit"),
    ("An XML tree of 15 MB", EXTRACT, "a.xml", lambda: alpino(LEAF * 370_000), "the limit is 500"),
    (
        "XML nested 100,000 deep",
        EXTRACT,
        "a.xml",
        lambda: alpino('<node rel="hd" cat="np">' * 100_000 + LEAF + "</node>" * 100_000),
        "nested more than",
    ),
    (
        "XML entities that multiply",
        EXTRACT,
        "a.xml",
        lambda: doubling('<!DOCTYPE a [<!ENTITY e0 "a">', '<!ENTITY e{n} "&e{m};&e{m};">', 40) + "]>" + alpino("&e40;"),
        "undefined entity",
    ),
    ("Brackets nested 100,000 deep", EXTRACT, "a.mrg", lambda: "(S " * 100_000 + "(N a)" + ")" * 100_000, "nested"),
    ("AUTO nested 100,000 deep", EXTRACT, "a.auto", lambda: "(<T S 0 1> " * 100_000, "nested"),
    ("CoNLL-U of 100,000 words", EXTRACT, "a.conllu", lambda: chain(100_000), "the limit is 500"),
    ("500 modifiers of modifiers, `ccg`", f"{EXTRACT} --calculus ccg", "a.conllu", lambda: chain(500), "failed"),
    ("500 modifiers of modifiers, `lambek`", f"{EXTRACT} --calculus lambek", "a.conllu", lambda: chain(500), "10,000"),
    ("500 modifiers of modifiers, `linear`", EXTRACT, "a.conllu", lambda: chain(500), "proved"),
    ("A record nested 100,000 deep", "check", "a.jsonl", lambda: record_with_term(100_000), "nested too deeply"),
    ("A record nested 9,000 deep", "convert", "a.jsonl", lambda: record_with_term(9000), "none of the records"),
    ("A type nested 100,000 deep", "prove -i", "a.txt", lambda: "(" * 100_000 + "a => a", "nested more than"),
    ("A sequent of 100,000 formulas", "prove -i", "a.txt", lambda: "a, " * 100_000 + "a => a", "limits are 500"),
    ("A sequent with 20! readings", "prove --logic LP -f json -i", "a.txt", lambda: "a/a, " * 20 + "a => a", "more"),
    (
        "Macros that double 60 times",
        "parse a --grammar",
        "a.grammar",
        lambda: doubling("M0 = s", "M{n} = M{m}/M{m}", 60) + "\na : M60",
        "1000",
    ),
    (
        "A meaning with no normal form",
        "parse a -f json --grammar",
        "a.grammar",
        lambda: r"a : s {(\P.P(P))(\P.P(P))}",
        "no normal form",
    ),
    (
        "A sample term of 100,000 words",
        "learn",
        "a.txt",
        lambda: "f" + "(a)" * 100_000 + " : f" + " a" * 100_000,
        "500",
    ),
    ("A query of 2,001 characters", f"search {BANK} {'a' * 2001} --index", "a.index", None, "longer than the limit"),
    (
        "LFG macros that double 60 times",
        "lfg a --grammar",
        "a.lfg",
        lambda: LFG.format(doubling("S --> @M60. M0 = N.", "M{n} = @M{m} @M{m}.", 60), "a N * ."),
        "100,000",
    ),
    (
        "An LFG sentence with 10^20 trees",
        f"lfg {'a,' * 20} -f json --grammar",
        "a.lfg",
        lambda: LFG.format("S --> { S: (^ L)=!; S: (^ R)=! | N }.", "a N * . `, N * ."),
        "steps",
    ),
    ("Prolog nested 100,000 deep", "lfg --xle", "a.pl", lambda: "fstructure(" * 100_000, "nested"),
]


def run(case):
    """Print the row of a case, and say whether it passed."""
    name, command, file, content, expected = case
    with TemporaryDirectory() as folder:
        if content:
            Path(folder, file).write_bytes(data if isinstance(data := content(), bytes) else data.encode())
        usage = measure([*LAMBENT, *command.split(), file], folder, MOST_SECONDS, MOST_MEGABYTES)
    passed = usage.status >= 0 and expected in usage.output and "Traceback" not in usage.output
    outcome = f"… {expected} …" if passed else f"FAULT, status {usage.status}: {usage.output[-200:]!r}"
    print(
        f"| {name} | `{command.split()[0]}` | {usage.cpu_seconds:.1f} | {usage.megabytes:.0f} | {outcome} |", flush=True
    )
    return passed


if __name__ == "__main__":
    print("| Input | Command | CPU seconds | Peak MB | It says |\n|---|---|---|---|---|")
    chosen = [case for case in CASES if any(word in case[0] for word in sys.argv[1:] or [""])]
    sys.exit(not all([run(case) for case in chosen]))  # noqa: C419 (every case runs)
