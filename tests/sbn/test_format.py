"""`--format sbn`, from text to line."""

import gzip
import re
import shlex
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest

from lambent.wordnet import find_wordnet

needs_wordnet = pytest.mark.skipif(not find_wordnet("nl"), reason="WordNet is not where NLTK_DATA says")
CONCEPT = re.compile(r"[^\s\"]+\.[nvarx]\.\d\d")


def check(line):
    """Bos's conditions on a sequence: roles have targets, offsets stay inside it, and there is no cycle."""
    lexer = shlex.shlex(line)
    lexer.whitespace_split, lexer.quotes, lexer.commenters = True, '"', ""
    items, boxes, concepts, graph = iter(lexer), 1, 0, {("box", 0): []}
    for item in items:
        if CONCEPT.fullmatch(item):
            graph["box", boxes - 1].append(("concept", concepts))
            graph["concept", concepts], concepts = [], concepts + 1
        elif re.fullmatch(r"[A-Z]{4,}", item):
            if back := int(next(items).removeprefix("<")):
                graph["box", boxes - back].append(("box", boxes))
            graph["box", boxes], boxes = [], boxes + 1
        else:
            assert re.fullmatch(r"[A-Z][A-Za-z12-]+", item), line
            if offset := re.fullmatch(r"([-+>])(\d+)", next(items)):
                target = (
                    ("box", boxes - 1 + int(offset[2]))
                    if offset[1] == ">"
                    else ("concept", concepts - 1 + int(offset[0]))
                )
                graph["concept", concepts - 1].append(target)
    assert concepts and all(target in graph for targets in graph.values() for target in targets), line
    TopologicalSorter(graph).prepare()


@pytest.fixture
def sequences(command):
    def run(language, texts):
        options = "--lines", "--discourse", "--meanings", language, "--format", "sbn", "-j", 1
        result = command("parse", "--lang", language, *options, stdin="".join(f"{text}\n" for text in texts))
        lines = result.stdout.split("\n")[:-1]
        assert result.exit_code == 0 and len(lines) == len(texts)
        for line in lines:
            check(line)
        return lines

    return run


@needs_wordnet
def test_the_banks_conventions(sequences):
    expected = {
        "Anna is not tired.": "NEGATION <1 time.n.08 EQU now tired.a.01 Experiencer -2 Time -1",
        "Every sailor sings.": "NEGATION <1 person.n.01 Role +1 sailor.n.01 NEGATION <1 sing.v.",
        "I am a plumber.": "Co-Theme +2 time.n.08 EQU now person.n.01 Role +1 plumber.n.01",
        "We can swim.": "person.n.01 Sub speaker POSSIBILITY <1 swim.v.01",
        "She bought three lemons.": "quantity.n.01 EQU 3 lemon.n.01 Quantity -1",
        "Peter left. He was angry.": "CONTINUATION <1 male.n.02 ANA -3",
        "I think that you lied.": "CONTINUATION <0 person.n.01 EQU hearer lie.v.05",
        "They stayed because it rained.": "EXPLANATION <1",
        "The shop opens at 9:30.": "time.n.08 ClockTime 09:30",
        "He met a Norwegian painter.": 'country.n.02 Name "norway"',
        "Mr. Jones lost his credit card.": "credit_card.n.01",
        "The zorblax slept.": "zorblax.n.01 sleep.v.01",
    }
    for part, line in zip(expected.values(), sequences("en", list(expected)), strict=True):
        assert part in line


@needs_wordnet
@pytest.mark.parametrize(
    ("language", "text"),
    [("en", "The dog ate an apple."), ("nl", "De hond at een appel."), ("fr", "Le chien a mangé une pomme.")],
)
def test_translations_mean_the_same(sequences, language, text):
    [line] = sequences(language, [text])
    assert sorted(re.findall(r"(\w+)\.[nv]\.", line)) == ["apple", "dog", "eat", "time"]
    assert sorted(re.findall(r"[A-Z]\w+", line)) == ["Agent", "Patient", "TPR", "Time"]


@needs_wordnet
def test_a_word_outside_the_glossary_is_found_in_its_wordnet(sequences):
    assert "giraffe.n.01" in sequences("fr", ["La girafe dort."])[0]


@needs_wordnet
def test_every_line_gets_a_well_formed_line(sequences):
    odd = ["", " ", "?!", "-1", "It was -1 degrees.", 'Anna "RESULT" Smith v.n.01 sings % .', "dog.n.01 NEGATION <1"]
    sequences("en", [*odd, "ǅ ☃ 犬", "of of of the the", "word " * 600, "He left. " * 50])


@needs_wordnet
@pytest.mark.parametrize("language", ["en", "nl", "fr", "pl"])
def test_real_text_is_well_formed(sequences, corpora, language):
    with gzip.open(corpora / language / "text/commonvoice.txt.gz", "rt", encoding="utf-8") as lines:
        texts = [line.strip() for line in lines][::97][:120]
    sequences(language, [" ".join(texts[start : start + 2]) for start in range(0, len(texts), 2)])


def test_without_wordnet_the_command_says_so(tmp_path):
    script = "from lambent import cli, wordnet; wordnet.data_folders = list; cli.main()"
    arguments = "parse", "--lang", "en", "--format", "sbn", "Anna sings."
    done = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, text=True)
    assert done.returncode and not done.stdout
    assert "lambent fetch wordnet" in done.stderr and "Traceback" not in done.stderr
