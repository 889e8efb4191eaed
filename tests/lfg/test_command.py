"""`lambent lfg` and its formats, with a grammar of the user's."""

import json
import shutil
import subprocess
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from lfg.sketches import conllu
from lfg.test_engine import ENGLISH, grammar

from lambent.api.lfg import LfgSource
from lambent.api.parser import start
from lambent.cli import lambent
from lambent.lfg.xle import read_xle_text
from lambent.run.shipping import pack, unpack

AWKWARD = "Ada sings <b>&amp; \\input{x} 'it'' 50% 猫"
TREE = conllu("Ada/nsubj/3 eh/discourse/3 saw/root/0 Bo/obj/3")


@pytest.fixture
def lfg(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("toy.lfg").write_text(grammar())
    Path("trees.conllu").write_text(TREE)
    return lambda *arguments, **named: CliRunner().invoke(lambent, ["lfg", *arguments], **named)


def records(result):
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_every_line_gets_one_record(lfg):
    lines = f"Ada tries nap\n\nAda saw\n{'Ada ' * 300}\n"
    found = records(lfg("--grammar", "toy.lfg", "--lines", "--fragments", "-f", "json", input=lines))
    assert [(r["id"], r["status"]) for r in found] == [
        ("1", "parsed"),
        ("2", "empty"),
        ("3", "glued"),
        ("4", "refused"),
    ]
    top = found[0]["readings"][0]["fstructure"]["attributes"]
    assert top["PRED"] == {"lemma": "try", "arguments": ["SUBJ", "XCOMP"], "nonthematic": [], "word": 1}
    assert top["XCOMP"]["attributes"]["SUBJ"] == {"ref": top["SUBJ"]["id"]}
    assert "no dependency tree" in found[2]["reason"]


@pytest.mark.parametrize("text", [(), ("Ada eh saw Bo",)])
def test_trees_from_a_file(lfg, text):
    (record,) = records(lfg("--grammar", "toy.lfg", "--trees", "trees.conllu", "-f", "json", *text))
    assert [piece["function"] for piece in record["pieces"]] == ["SUBJ", "ADJUNCT", "ROOT", "OBJ"]
    assert "FIRST" in record["fragments"]["attributes"]


def test_a_broken_tree_is_one_refused_record(lfg):
    Path("trees.conllu").write_text(f"{TREE}\n{TREE.replace('root', 'root extra')[:-9]}\n\n{TREE}")
    found = records(lfg("--grammar", "toy.lfg", "--trees", "trees.conllu", "-f", "json"))
    assert [record["status"] for record in found] == ["glued", "refused", "glued"]
    assert "trees.conllu, line" in found[1]["reason"]


def test_fragments_written_as_prolog_are_glued_later(lfg):
    assert lfg("--grammar", "toy.lfg", "--fragments", "Ada eh saw Bo", "-o", "out.pl").exit_code == 0
    later = lfg("--xle", "out.pl", "--trees", "trees.conllu", "--show", "fstructure").stdout
    assert "*SUBJ" in later
    assert "FIRST" not in later


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["x"], "give --lang pl, --grammar FILE or --xle FILE"),
        (["--lang", "nl", "--trees", "trees.conllu"], "there is no LFG grammar for 'nl'"),
        (["--grammar", "trees.conllu", "x"], "trees.conllu, line 1: expected a section of a grammar in XLE's notation"),
        (["--grammar", "missing.lfg", "x"], "missing.lfg: No such file"),
        (["--grammar", "toy.lfg", "--trees", "trees.conllu", "Bo sings"], "are not those of `Bo sings`"),
        (["--grammar", "toy.lfg", "--prune", "x"], "--prune needs dependency trees"),
        (["--xle", "toy.lfg"], "XLE's Prolog output"),
    ],
)
def test_mistakes_are_explained(lfg, arguments, message):
    result = lfg(*arguments)
    assert result.exit_code != 0
    assert message in result.stderr


def test_svg_and_prolog_keep_text_as_text(lfg):
    picture = ElementTree.fromstring(
        lfg("--grammar", "toy.lfg", "--fragments", "--tokenized", AWKWARD, "-f", "svg").stdout
    )
    assert "<b>&amp;" in "".join(picture.itertext())
    (analysis,) = read_xle_text(
        lfg("--grammar", "toy.lfg", "--fragments", "--tokenized", AWKWARD, "-f", "prolog").stdout
    )
    assert [token.form for token in analysis.tokens] == AWKWARD.split()


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_latex_compiles(lfg):
    assert (
        lfg(
            "--grammar", "toy.lfg", "--fragments", "--tokenized", f"{AWKWARD}\nAda and Bo sing", "-o", "out.tex"
        ).exit_code
        == 0
    )
    subprocess.run(["pdflatex", "-halt-on-error", "-no-shell-escape", "out.tex"], check=True, capture_output=True)


def test_an_analysis_draws_itself_in_jupyter():
    analysis = ENGLISH("Ada sings")
    assert "'sing<SUBJ>'" in "".join(ElementTree.fromstring(analysis._repr_svg_()).itertext())
    assert "'sing<SUBJ>'" in repr(analysis)


@pytest.mark.parametrize("name", ["more.lfg", "../{folder}/more.lfg", "{path}/more.lfg"])
def test_included_files_travel_with_the_job(tmp_path, name):
    (home := tmp_path / "home").mkdir()
    (home / "more.lfg").write_text("MORE ENGLISH LEXICON (1.0) Cy N * @(NOUN Cy sg). ----")
    (main := home / "main.lfg").write_text(grammar(config=f"FILES {name.format(folder=home.name, path=home)}."))
    message = pack(partial(start, LfgSource(grammar=main).checked()))
    shutil.rmtree(home)
    (analysis,) = unpack(message, tmp_path / "worker")()([(1, "Cy sings")])
    assert analysis.status == "parsed"


def test_a_model_without_labels_still_glues(lfg):
    (record,) = records(lfg("--grammar", "toy.lfg", "--lang", "en", "-f", "json", "Ada sings daily"))
    assert [piece["head"] for piece in record["pieces"]] == [-1, 1]
