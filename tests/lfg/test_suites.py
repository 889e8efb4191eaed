"""`lambent test`, and LFG through the one parser and the one table of formats."""

import json
import pickle
from pathlib import Path

import pytest
from click.testing import CliRunner
from lfg.test_engine import grammar

import lambent
from lambent.cli import lambent as command
from lambent.formats.registry import write

CATEGORIAL = "# try: Ada sings\n# fails: sings Ada\nlogic L\ngoal s\nAda : np\nsings : np\\s\n"
SUITE = """# SENTENCE_ID: 1

Ada saw Bo
  on hill (1+1 0.02 31)

"a gloss (2)"

NP: cats on hill (1! 1 0.01 9)

*cats sings

Ada saw sheep (2)
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = '"try: Ada sings" "fails: Ada sing"\n'
    Path("toy.lfg").write_text(examples + grammar(config="OPTIMALITYORDER Low."))
    Path("toy.grammar").write_text(CATEGORIAL)
    return lambda line: CliRunner().invoke(command, line.split())


def test_a_suite_of_xle(run):
    Path("suite").write_text(SUITE)
    assert (result := run("test --grammar toy.lfg suite")).stdout == "4 of 4 as expected\n"
    assert result.exit_code == 0


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_what_differs_is_printed_until_it_is_recorded(run, line_end):
    Path("suite").write_text("# verbs\ncats sings\nAda saw sheep (1)\n*Ada sings\n", newline=line_end)
    result = run("test --grammar toy.lfg suite")
    assert result.exit_code == 1
    assert "suite, line 2: cats sings\n  expected a reading, found 0: NUM clashes" in result.stdout
    assert result.stdout.endswith("expected 0, found 1\n0 of 3 as expected\n")
    assert run("test --grammar toy.lfg suite --update").exit_code == 0
    updated = ["# verbs", "cats sings (0)", "Ada saw sheep (2)", "*Ada sings (1)", ""]
    assert Path("suite").read_bytes().decode().split(line_end) == updated
    assert run("test --grammar toy.lfg suite").exit_code == 0


@pytest.mark.parametrize("name", ["toy.lfg", "toy.grammar"])
def test_own_examples_also_start_a_suite(run, name):
    assert run(f"test --grammar {name}").stdout == "2 of 2 as expected\n"
    assert run(f"test --grammar {name} new.txt --update").exit_code == 0
    assert Path("new.txt").read_text().startswith("Ada sings (1)\n\n*")


def test_a_prefix_is_a_type_in_a_categorial_grammar(run):
    Path("suite").write_text("np: Ada (1)\nnp\\s: sings\n*s: Ada\nAda Ada\n")
    result = run("test --grammar toy.grammar suite")
    assert (result.exit_code, result.stdout.splitlines()[0]) == (1, "suite, line 4: Ada Ada")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [("toy.lfg --update", "this is a grammar"), ("--update", "needs a SUITE"), ("none.txt", "No such file")],
)
def test_mistakes_are_explained(run, arguments, message):
    before, result = Path("toy.lfg").read_text(), run(f"test --grammar toy.lfg {arguments}")
    assert (result.exit_code != 0, message in result.stderr, Path("toy.lfg").read_text()) == (True, True, before)


def test_one_way_to_load_ask_and_write(run):
    parser = pickle.loads(pickle.dumps(lambent.load(grammar="toy.lfg")))
    analyses = list(parser.pipe("Ada saw sheep. Cats sings.", nbest=1))
    assert [(own.status, len(own.readings), own.count) for own in analyses] == [("parsed", 1, 2), ("failed", 0, 0)]
    assert parser("cats", goal="NP").status == "parsed"
    assert parser("cats sings", fragments=True).status == "glued"
    assert b"".join(write(analyses, "xle")).count(b"fstructure(") == 2
    assert b"<svg" in b"".join(write(analyses, "cstructure-svg"))
    with pytest.raises(lambent.LambentError, match="has no format conllu"):
        list(write(analyses, "conllu"))
    assert json.loads(run("parse --grammar toy.lfg -f json Ada").stdout)["calculus"] == "lfg"


def test_the_rows_of_a_table_keep_their_ids(run):
    Path("rows.csv").write_text("ID,Text\nx7,Ada sings\n")
    assert json.loads(run("lfg --grammar toy.lfg -i rows.csv -f json").stdout)["id"] == "x7"
