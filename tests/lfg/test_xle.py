"""XLE's Prolog format, read and written."""

import re
import zipfile
from pathlib import Path

import pytest
from lfg.sketches import lemma, tree

from lambent.formats.lfg import to_prolog
from lambent.lfg.gluing.conversion import conversion_for
from lambent.lfg.gluing.joining import Joiner
from lambent.lfg.gluing.tree_scores import tree_of
from lambent.lfg.xle import read_xle, read_xle_text
from lambent.logic.errors import LambentError

FRAGMENTS = Path(__file__).with_name("fragments.pl")
TEXT = FRAGMENTS.read_text("utf-8")


def shown(analysis):
    readings = [(str(r.cstructure), str(r.fstructure), sorted(r.marks)) for r in analysis.readings]
    return analysis.text, analysis.status, [(t.form, t.start, t.end) for t in analysis.tokens], readings


def test_choices_are_unpacked():
    (analysis,) = read_xle(FRAGMENTS)
    assert [reading.fstructure["FIRST"]["CASE"] for reading in analysis.readings] == ["nom", "voc"]
    assert [(token.form, token.start) for token in analysis.tokens] == [("Żaba", 0), ("eh", 5), ("skacze", 8)]
    assert analysis.readings[0].marks == ("Fragment",)


def test_a_selection_fixes_its_choice():
    (analysis,) = read_xle_text(TEXT.replace("define(", "select(A2, 1), define("))
    assert [reading.fstructure["FIRST"]["CASE"] for reading in analysis.readings] == ["voc"]


def test_a_fragment_parse_of_xle_is_glued_and_written():
    (analysis,) = read_xle(FRAGMENTS)
    guess = tree_of(tree("Żaba/subj/3 eh/discourse/3 skacze/root/0"), analysis.tokens)
    Joiner(conversion_for("pl")).finish(analysis, guess)
    top = analysis.fstructure
    assert (lemma(top), lemma(top["*SUBJ"]), top["*ADJUNCT"].members[0]["TOKEN"]) == ("skakać", "żaba", "eh")
    assert "'pro'" not in str(top)
    (again,) = read_xle_text(to_prolog(analysis))
    assert (again.status, str(again.fstructure["*SUBJ"])) == ("glued", str(top["*SUBJ"]))
    assert str(again.fstructure.predicate) == "'skakać<SUBJ>'"


def test_a_declared_encoding_is_obeyed(tmp_path):
    (path := tmp_path / "old.pl").write_bytes(TEXT.replace("utf-8", "iso-8859-2").encode("iso-8859-2"))
    assert lemma(next(read_xle(path)).fstructure["FIRST"]) == "żaba"


def test_a_broken_term_spares_its_neighbours():
    analyses = list(read_xle_text(TEXT + TEXT.replace("cf(A1,", "cf(Z9,") + TEXT, "three.pl"))
    assert [analysis.status for analysis in analyses] == ["glued", "refused", "glued"]
    assert analyses[1].reason.startswith("three.pl, line 67: expected one of XLE's contexts")


@pytest.mark.parametrize("text", ["", "Żaba skacze.", "a(b).", TEXT[:500], TEXT.replace("-,2)", "-,20)")])
def test_another_format_is_refused(text):
    with pytest.raises(LambentError, match="XLE"):
        list(read_xle_text(text, "other.pl"))


def test_real_output_of_xle(corpora):
    with zipfile.ZipFile(corpora / "formats/xle-prolog.zip") as archive:
        texts = {name: archive.read(name).decode() for name in archive.namelist() if name.endswith(".pl")}
    assert len(texts) == 17
    for name, text in texts.items():
        (analysis,) = read_xle_text(text, name, limit=5)
        assert analysis.fstructure.predicate or analysis.fstructure.members
        assert all(analysis.text[token.start : token.end] == token.form for token in analysis.tokens)
        assert shown(*read_xle_text(to_prolog(analysis))) == shown(analysis)
    text = texts["testdirS13.pl"]
    assert len(next(read_xle_text(text)).readings) == int(re.search(r"(\d+)\+\d+ solutions", text)[1])
