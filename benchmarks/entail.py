"""The figures of docs/figures/entailment.md: python benchmarks/entail.py [sick|learnt|fracas|med|LANGPRO_FOLDER]...

Each is a run of the command, from text. LangPro is given our English trees, and its time does not include them.
"""

import json
import os
import re
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from meter import LAMBENT, measure

from lambent.inference.pairs import read_pairs
from lambent.inference.verdicts import show_scores

DATA = Path(os.environ["LAMBENT_CORPORA"], "entailment")
TRIAL = DATA / "sick-en-trial.tsv.gz"
# The last problem of each section of FraCaS.
SECTIONS = {80: "quantifiers", 113: "plurals", 141: "anaphora", 196: "ellipsis", 219: "adjectives"}
SECTIONS |= {250: "comparatives", 325: "time", 333: "verbs", 346: "attitudes"}
ANSWERS = {"entailment": "yes", "contradiction": "no", "neutral": "unknown"}
LANGPRO_SETTINGS = "aall, allInt, constchk, wn_ant, wn_sim, wn_der, ral(50)"


def entail(folder, language, file, *options, output="out.jsonl"):
    usage = measure([*LAMBENT, "entail", "--lang", language, "-i", file, "-j1", "-q", "-o", folder / output, *options])
    assert usage.status == 0, usage.output
    return usage


def judged(folder, name, *arguments):
    usage = entail(folder, *arguments)
    records = [json.loads(line) for line in (folder / "out.jsonl").read_text("utf-8").splitlines()]
    undecided = sum(record["verdict"] == "undecided" for record in records)
    print(f"{name}: {scores(records)}; {undecided} undecided; {usage.cpu_seconds:.1f} CPU seconds", flush=True)
    return records


def scores(records):
    return show_scores(Counter(f"{record['label']} {record['verdict']}" for record in records)).splitlines()[0]


def halves(records):
    print(f"  first, third... rows: {scores(records[::2])}\n  the other rows: {scores(records[1::2])}")


def sick(folder):
    for language in ("en", "nl", "fr"):
        judged(folder, f"SICK {language}", language, DATA / f"sick-{language}-trial.tsv.gz", "--same-scene")


def learnt(folder, language="en"):
    train, trial = (DATA / f"sick-{language}-{split}.tsv.gz" for split in ("train", "trial"))
    usage = entail(folder, language, train, "--same-scene", "--learn", output="facts.txt")
    print(f"{(folder / 'facts.txt').read_text('utf-8').count('->')} facts in {usage.cpu_seconds:.0f} CPU seconds")
    judged(folder, f"SICK {language}, learnt", language, trial, "--same-scene", "--knowledge", folder / "facts.txt")


def fracas(folder):
    records = judged(folder, "FraCaS", "en", DATA / "fracas-dev.tsv.gz")
    halves(records)
    for first, (last, name) in zip([0, *SECTIONS], SECTIONS.items(), strict=False):
        own = [record for record in records if first < int(record["id"]) <= last]
        print(f"  {name}: {sum(record['verdict'] == record['label'] for record in own)}/{len(own)}")


def med(folder):
    halves(judged(folder, "MED", "en", DATA / "med-dev.tsv.gz"))


def langpro(folder, clone):
    rows = [(pair, side, text) for pair in read_pairs(TRIAL) for side, text in zip("ph", pair[1:3], strict=True)]
    (folder / "sentences.txt").write_text("".join(f"{text}\n" for *_, text in rows), "utf-8")
    measure([*LAMBENT, "parse", "--lang", "en", "--lines", "-i", folder / "sentences.txt", "-o", folder / "trees.pl"])
    quoted = (text.replace("'", "''") for *_, text in rows)
    clauses = (
        f"sen_id({number}, {pair.id}, '{side}', '{ANSWERS[pair.label]}', '{text}').\n"
        for number, ((pair, side, _), text) in enumerate(zip(rows, quoted, strict=True), 1)
    )
    (folder / "problems.pl").write_text("".join(clauses), "utf-8")
    files = ["-f", "prolog/main.pl", "-l", "prolog/knowledge/wn_preds.pl", folder / "problems.pl", folder / "trees.pl"]
    goal = f"parList([{LANGPRO_SETTINGS}]), statistics(cputime, A), entail_all, statistics(cputime, B)"
    theirs = measure(["swipl", "-g", f"{goal}, T is B - A, format('proving: ~1f~n', T)", "-t", "halt", *files], clone)
    ours = entail(folder, "en", TRIAL, "--same-scene")
    print("LangPro:", *re.findall(r"(?im)^(?:accuracy|precision|proving).*", theirs.output), sep="\n  ")
    times = theirs.cpu_seconds / ours.cpu_seconds
    print(f"CPU seconds: LangPro {theirs.cpu_seconds:.1f}, lambent {ours.cpu_seconds:.1f}: {times:.1f} times as fast")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (sick, learnt, fracas, med)}
    with TemporaryDirectory() as temporary:
        for asked in sys.argv[1:] or parts:
            parts[asked](Path(temporary)) if asked in parts else langpro(Path(temporary), asked)
