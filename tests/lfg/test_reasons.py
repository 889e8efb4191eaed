"""Why a sentence has no whole parse."""

import json
from xml.etree import ElementTree

import pytest
from lfg.test_engine import ENGLISH, LEXICON, parser

from lambent.formats.lfg import to_json


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [
        ("cats sings", "NUM clashes: pl from `cats` (line 13) and sg from `sings` (line 17)"),
        ("her sings", "CASE clashes: nom from the rule for S (line 4) and acc from `her` (line 15)"),
        ("Ada and her sing", "CASE clashes: nom from the rule for S (line 4) and acc from `her` (line 15)"),
        ("Ada saw", "incomplete: 'see<SUBJ,OBJ>' of `saw` (line 19) lacks its OBJ"),
        ("it sleeps", "incomplete: the SUBJ of 'sleep<SUBJ>' of `sleeps` (line 18) has no PRED"),
        (
            "Ada sings Bo",
            "incoherent: 'sing<SUBJ>' of `sings` (line 17) does not govern the OBJ 'Bo' of `Bo` (line 13)",
        ),
        ("Ada sing", "(^ SUBJ NUM)~=sg of `sing` (line 17) does not hold: NUM is sg"),
        ("Ada rains", "(^ SUBJ FORM)=c it of `rains` (line 25) does not hold: there is no FORM"),
        ("sings Ada on hill", "the rules make no S of these words; largest pieces: [sings Ada on hill] VP"),
        ("Ada sleps", "the lexicon lacks sleps (it has sleeps)"),
    ],
)
def test_reasons(sentence, reason):
    analysis = ENGLISH(sentence)
    assert (analysis.status, analysis.readings, analysis.reason) == ("failed", [], reason)


def test_the_nearest_tree_is_that_with_the_fewest_faults():
    analysis = ENGLISH("Bo Ada thinks cats sings")
    assert [part.split()[0] for part in analysis.reason.split("; ")] == ["NUM", "incoherent:"]
    assert ENGLISH("cats thinks Bo sing").reason.startswith("(^ SUBJ NUM)~=sg of `sing`")
    assert str(ENGLISH("cats sings").nearest) == "(S (NP (N cats)) (VP (V sings)))"
    assert json.loads(to_json(analysis))["nearest"]["category"] == "S"


def test_a_faulty_entry_and_a_forbidden_mark_are_named():
    assert "the entry for zed is faulty (toy.lfg, line" in parser(lexicon=f"{LEXICON} zed N * @NO.")("zed sings").reason
    assert "the mark Low of the rule for NP" in parser(config="OPTIMALITYORDER Low NOGOOD.")("Ada on hill sings").reason


def test_the_parts_of_an_analysis_draw_themselves_in_jupyter():
    analysis = ENGLISH("Ada sings")
    texts = [
        "".join(ElementTree.fromstring(part._repr_svg_()).itertext())
        for part in (analysis.cstructure, analysis.fstructure, analysis.readings[0])
    ]
    assert [("VP" in text, "PRED" in text) for text in texts] == [(True, False), (False, True), (True, True)]


def test_the_fault_is_found_among_thousands_of_trees():
    rules = """S --> N*: { (^ OBJ)=! (! CASE)=acc | ! $ (^ MOD) (! CASE)=loc | ! $ (^ ADJUNCT) (! CASE)=dat };
        N: (^ SUBJ)=!; V."""
    own = parser(rules, f"{LEXICON} us N * (^ PRED)='we' (^ CASE)=dat.")
    assert own("us " * 9 + "cats sings").reason.startswith("NUM clashes: pl from `cats`")


def test_a_link_in_a_disjunction_is_kept_and_the_value_blamed():
    lexicon = f"""{LEXICON} glad A * (^ PRED)='glad<(^ SUBJ)>' (^ SUBJ NUM)=sg.
        be V * {{ (^ PRED)='be<(^ XCOMP)>(^ SUBJ)' (^ XCOMP SUBJ)=(^ SUBJ) | (^ PRED)='be<(^ SUBJ)>' }}."""
    reason = parser("S --> N: (^ SUBJ)=!; V A: (^ XCOMP)=!.", lexicon)("cats be glad").reason
    assert [word for word in reason.split() if word[0] == "`" or word.isupper()] == ["NUM", "`cats`", "`glad`"]
