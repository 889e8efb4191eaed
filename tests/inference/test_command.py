"""`lambent entail` on files."""

import json

import pytest
from click.testing import CliRunner

from lambent.cli import lambent
from lambent.inference.knowledge import read_facts
from lambent.inference.pairs import TextPair, read_pairs
from lambent.logic.errors import LambentError

ROWS = [
    ("a", "A wug sleeps.", "A toma sleeps.", "entailment"),
    ("b", "Anna sees a wug.", "Anna sees a toma.", "entailment"),
    ("c", "Anna sees a dax.", "Anna sees a fep.", "entailment"),
    ("d", "Ben has a dax.", "Ben has a fep.", "neutral"),
    ("e", "No sailor sings.", "A sailor sings.", "contradiction"),
    ("f", "A sailor sings.", "", "neutral"),
]
FRACAS = """<?xml version="1.0" encoding="UTF-8"?>
<fracas-problems><problem id="007" fracas_answer="unknown">
<p idx="1"> Anna
 sings </p><p idx="2">Ben hums.</p><q>Does Ben sing?</q><h>Ben sings.</h></problem></fracas-problems>"""


def run(*arguments):
    return CliRunner().invoke(lambent, ["entail", "--lang", "en", *map(str, arguments)])


@pytest.fixture
def table(tmp_path):
    rows = [("ID", "Premise", "Hypothesis", "Label"), *ROWS]
    (path := tmp_path / "pairs.tsv").write_text("".join("\t".join(row) + "\n" for row in rows))
    return path


def test_each_row_gets_a_record_that_does_not_depend_on_the_others(table):
    result = run("-i", table, "--format", "json")
    records = [json.loads(line) for line in result.stdout.splitlines()]
    assert [record["id"] for record in records] == list("abcdef")
    assert [record["verdict"] for record in records[3:]] == ["neutral", "contradiction", "undecided"]
    assert "accuracy 33.3% (2/6), precision 100.0% (1/1), recall 25.0% (1/4)" in result.stderr
    assert json.loads(run(*ROWS[4][1:3], "-f", "json").stdout) | {"id": "e", "label": "contradiction"} == records[4]


def test_learnt_facts_help_and_harmful_ones_are_left_out(table, tmp_path):
    assert run("-i", table, "--learn", "-o", facts := tmp_path / "facts.txt").exit_code == 0
    assert [str(fact) for fact in read_facts(facts.read_text(), "facts.txt")] == ["wug -> toma"]
    assert "(4/6)" in run("-i", table, "--knowledge", facts).stderr


def test_without_wordnet_it_says_so(monkeypatch):
    monkeypatch.setattr("lambent.wordnet.data_folders", list)
    output = run("A poodle sleeps.", "A dog sleeps.").stdout
    assert "neutral" in output and "by logic alone" in output


def test_sick_and_fracas_are_read(tmp_path):
    (sick := tmp_path / "SICK.txt").write_text(
        "pair_ID\tsentence_A\tsentence_B\trelatedness_score\tentailment_judgment\n9\tIt rains\tIt pours\t4\tNEUTRAL\n"
    )
    (fracas := tmp_path / "fracas.xml").write_text(FRACAS)
    assert list(read_pairs(sick)) == [TextPair("9", "It rains", "It pours", "neutral")]
    assert list(read_pairs(fracas)) == [TextPair("007", "Anna sings\n\nBen hums.", "Ben sings.", "neutral")]


def test_bad_input_is_named(tmp_path):
    (table := tmp_path / "pairs.csv").write_text("premise,hypothesis,label\nIt rains.,It pours.,perhaps\n")
    assert "line 2: the label is `perhaps`" in run("-i", table).stderr
    assert run("It rains.").exit_code == 2
    with pytest.raises(LambentError, match="line 2"):
        list(read_facts("cat -> pet\ncat is a pet", "mine.txt"))
