"""Grammars that others wrote for XLE, with their morphologies, test suites and Glue semantics."""

import re
import zipfile

import pytest
from click.testing import CliRunner
from lfg.test_engine import count, grammar
from nltk.sem import Expression

import lambent
from lambent.cli import lambent as command
from lambent.formats.registry import write
from lambent.lfg import LfgParser, load_grammar, read_grammar

SUBLEXICAL = "S --> N: (^ SUBJ)=!; V. V --> VS_BASE VT_BASE+."
STEMS = "kim N * (^ PRED)='kim'. nap VS XLE (^ PRED)='%stem<(^ SUBJ)>'. +V VT XLE. +Past VT XLE (^ TENSE)=past."
ARCS = [("n", "n"), ("a", "a"), ("p", "p"), ("+V", "0"), ("+Past", "t")]


def unzipped(corpora, name, folder):
    with zipfile.ZipFile(corpora / "formats" / name) as archive:
        archive.extractall(folder)
    return folder


@pytest.mark.parametrize("kind", ["foma", "hfst", "prolog"])
def test_an_analyser_in_an_open_format(tmp_path, kind):
    pytest.importorskip("kfst")
    if kind == "prolog":
        arcs = "".join(f'arc(n, {n}, {n + 1}, "{upper}":"{lower}").\n' for n, (upper, lower) in enumerate(ARCS))
        (tmp_path / "verbs.pl").write_text(f"network(n).\n{arcs}final(n, 5).\n")
    else:
        pairs = [[side.replace("0", "@0@") for side in pair[:: 1 if kind == "foma" else -1]] for pair in ARCS]
        (tmp_path / "verbs.att").write_text(
            "".join(f"{n}\t{n + 1}\t{a}\t{b}\n" for n, (a, b) in enumerate(pairs)) + "5\n"
        )
    (tmp_path / "verbs.fst").write_bytes(bytes(range(256)))
    section = "TOY ENGLISH MORPHOLOGY (1.0)\nTOKENIZE:\nP!none.fst\nANALYZE USEFIRST:\nverbs.fst # closed\n----\n"
    (path := tmp_path / "toy.lfg").write_text(grammar(SUBLEXICAL, STEMS, "MORPHOLOGY (TOY ENGLISH).") + section)
    own = LfgParser(load_grammar(path))
    analysis = own("kim napt")
    assert (str(analysis.cstructure), analysis.fstructure["TENSE"]) == ("(S (N kim) (V napt))", "past")
    assert [re.findall(r"\w+\.fst", warning) for warning in own.grammar.warnings] == [["none.fst"]]
    assert "lacks naps" in own("kim naps").reason


def test_each_small_case(corpora, tmp_path):
    pytest.importorskip("kfst")
    (analyser := tmp_path / "naps.att").write_text("0\t1\tn\tn\n1\t2\ta\ta\n2\t3\tp\tp\n3\t4\t+V\ts\n4\n")
    paths = sorted((corpora.parent / "inputs/grammars").glob("lfg-*.lfg"))
    if not paths:
        pytest.skip("needs the small grammars")
    for path in paths:
        sentence, expected = re.match(r'"EXPECT for \[(.*?)\]: (.*)', path.read_text()).groups()
        own = LfgParser(load_grammar(path, analyser=analyser if "analyser" in expected else None))
        counts = re.findall(r"(\d+) (?:parse|reading)", expected)
        assert own(sentence).count == int(counts[0] if counts else "loads" in expected), path.name
        assert bool(own.grammar.warnings) == ("warning" in expected or "tokeniser" in expected), path.name


def test_whole_grammars_with_their_suites(corpora, tmp_path, monkeypatch):
    pytest.importorskip("kfst")
    monkeypatch.chdir(unzipped(corpora, "xle-whole-grammars.zip", tmp_path))
    portuguese = CliRunner().invoke(command, ["test", "--grammar", "BrGram/config.lfg", "BrGram/testfile.lfg"])
    assert (portuguese.exit_code, portuguese.stdout) == (0, "102 of 102 as expected\n")
    tree = lambent.load(grammar="BrGram/config.lfg")("A árvore está dentro do veículo.").cstructure
    assert [node.form for node in tree.walk() if node.form][3:5] == ["dentro de", "o"]
    arguments = ["test", "--grammar", "restructuring/restructuring.lfg", "restructuring/testsuite.lfg"]
    chinese = CliRunner().invoke(command, arguments)
    # Only a comment says that the last two should fail.
    assert (chinese.exit_code, re.findall(r"lfg, line (\d+)", chinese.stdout)) == (1, ["67", "71"])


def test_the_grammars_of_xle_glue(corpora, tmp_path):
    folder = unzipped(corpora, "xle-grammars.zip", tmp_path)
    sentences = [line for line in (folder / "testfile.lfg").read_text().splitlines() if line and line[0] != "#"]
    paths = sorted(folder.glob("*/*.lfg"))
    assert len(paths) == 6
    for path in paths:
        own = LfgParser(read_grammar(path.read_text(), path.name))
        known = [s for s in sentences if all(word in own.grammar.lexicon for word in s.split())]
        assert len(known) >= 7
        for sentence in known:
            (reading,) = own(sentence).readings
            lambent.check_record(reading.glue)
            assert reading.glue.status == "proved"
            assert all(map(Expression.fromstring, reading.meanings))
        # The event's quantifier may stand in three places.
        assert len(own("every person saw a woman").readings[0].meanings) == (6 if "ND" in path.name else 2)


def test_discourse_representations_become_formulas(corpora, tmp_path):
    parser = lambent.load(
        grammar=unzipped(corpora, "xle-grammars.zip", tmp_path) / "grammars_concept/glue-basic-drt.lfg"
    )
    analysis = parser("everyone saw a woman")
    assert sorted(analysis.readings[0].meanings) == [
        "all x.(person(x) -> exists y.(woman(y) & see(x,y)))",
        "exists x.(woman(x) & all y.(person(y) -> see(y,x)))",
    ]
    assert parser("NP: a woman").readings[0].meanings == [r"\P.exists x.(woman(x) & P(x))"]
    assert "e(g)" in b"".join(write([analysis], "glue")).decode()


def test_an_unused_constructor_leaves_a_parse_without_a_meaning():
    templates = "MC(M) = (%m MEANING)=M (%m RESOURCE)=^ (%m TYPE)=t %m $ (^ GLUE)."
    own = LfgParser(read_grammar(grammar("S --> W+.", "w W * @(MC rain).", templates=templates)))
    assert (own("w").readings[0].meanings, count(own, "w w")) == (["rain"], 1)
    glue = own("w w").readings[0].glue
    assert (glue.status, "t(f), t(f) => t(f)" in glue.reason) == ("failed", True)
