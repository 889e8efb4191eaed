"""XLE's notation beyond the core, on small grammars written after its documentation."""

import itertools
import re

import pytest
from lfg.test_engine import count, grammar, parser

from lambent.formats.lfg import to_json, to_prolog
from lambent.lfg import LfgParser, load_grammar, read_grammar
from lambent.logic.errors import LambentError

CLAUSE = "S --> N: (^ SUBJ)=!; V."
KIM = "kim N * (^ PRED)='kim' (^ NUM)=sg."


@pytest.mark.parametrize(
    ("schemata", "readings"),
    [
        ("@(CAT (^ SUBJ) N)", 1),
        ("@(CAT (^ SUBJ) {V S})", 0),
        ("@(CAT ^ S) @(CAT ^ V) ~@(CAT ^ N)", 1),
        ("(^ SUBJ) <h ^", 1),
        ("(^ SUBJ) >h ^", 0),
        ("(^ PRED ARG1 NUM)=c sg", 1),
        ("(^ PRED ARG1 NUM)=pl", 0),
        ("(^ PRED ARG1 CASE)=nom (^ SUBJ CASE)=c nom", 1),
        ("(^ PRED ARG2)=x", 0),
        ("(^ F)=(^ PRED FN) (^ F)=c nap", 1),
        ("(^ MOOD)={a b} (^ MOOD)=b", 1),
        ("(^ MOOD)={a b} (^ MOOD)=d", 0),
        ("(^ MOOD)=C a", 0),
        ("(^ MOOD)=C (^ MOOD)=c C", 1),
        ("(^ SUBJ NUM)~=c sg", 0),
        ("(^ SUBJ NUM)~=c (^ A)=x", 1),
        ("~~(^ SUBJ)", 1),
        ("~~~(^ SUBJ)", 0),
        ("(^ KEY)=SUBJ (^ (^ KEY) NUM)=c sg", 1),
        ("%a=SUBJ (^ %a NUM)=pl", 0),
        ("(^ ? NUM)=c sg", 1),
        ("(^ \\SUBJ NUM)=c sg", 0),
        ("(^ [{SUBJ|OBJ} - SUBJ] NUM)=c sg", 0),
        ("(^ SUBJ) << (^ COPY) (^ COPY CASE)=acc (^ COPY NUM)=c sg ~(^ SUBJ CASE)", 1),
        ("(^ COPY) >> (^ SUBJ) (^ COPY NUM)=pl", 0),
        ("(^ SUBJ)\\NUM=(^ COPY)\\NUM (^ COPY NUM)=pl (^ COPY CASE)=nom (^ SUBJ CASE)=c nom", 1),
        ("(M* LEFT_SISTER) ~(M* RIGHT_SISTER) (M* MOTHER) ~(M* MOTHER MOTHER)", 1),
        ("(M* RIGHT_SISTER)", 0),
        ("(f::(M* LEFT_SISTER) NUM)=c sg", 1),
        ("a $ {a b} a ~$ {b d} a ~= b", 1),
        ("a $c {b d}", 0),
    ],
)
def test_schemata(schemata, readings):
    own = parser(CLAUSE, f"{KIM} naps V * (^ PRED)='nap<(^ SUBJ)>' {schemata}.")
    assert (own.grammar.warnings, count(own, "kim naps")) == ((), readings)


@pytest.mark.parametrize(
    ("body", "pattern"),
    [
        ("?* A", "[abc]*a"),
        ("\\A+", "[bc]+"),
        ("~[?* B ?*] & ?+", "[ac]+"),
        ("{A | B}+ - [A ?*]", "b[ab]*"),
        ("[A, B, C] & A < B < C", "abc"),
        ("{A | B | C}+ & [C > A]", "(?!.*c.*a).+"),
        ("XP[p] XP[q]. XP[_n] = {X[_n] | C}. X[p] --> A. X[q] --> B", "[ac][bc]"),
        ("A: ^=!, B: ^=!", "ab|ba"),
        ("A. S +--> B C", "a|bc"),
        ("X[one] X[two]. X[_n $ {one two}] --> { e: _n = one; A | e: _n ~= one; B }", "ab"),
        ("X[_n] Y[_n]. X[p] --> A. X[q] --> B. Y[p] --> C. Y[q] --> A", "ac|ba"),
        ("X[+,p]. X[_s,_t] --> Y[_t] Y[_t]. Y[p] --> {A | B}", "[ab][ab]"),
        ("X. X --> A. METARULEMACRO(_C _B _R) = { _R | e: _C $ {X}; _C C }", "ac*"),
    ],
)
def test_right_sides(body, pattern):
    own = parser(f"S --> {body}.", "a A *. b B *. c C *.")
    for string in ("".join(letters) for n in (1, 2, 3) for letters in itertools.product("abc", repeat=n)):
        assert bool(count(own, " ".join(string))) == bool(re.fullmatch(pattern, string)), string


def test_both_sides_of_an_intersection_annotate():
    own = parser("S --> [N V] & [?: (^ SUBJ)=!; ?*].", f"{KIM} naps V * (^ PRED)='nap<(^ SUBJ)>'.")
    assert str(own("kim naps").fstructure) == "[PRED 'nap<SUBJ>' SUBJ [PRED 'kim' NUM sg]]"


def test_a_complex_predicate_by_restriction():
    rules = """S --> N: (^ SUBJ)=!; N: (^ OBJ-GO)=!; (N: (^ OBJ)=!)
        V: !\\PRED\\SUBJ\\OBJ-GO=^\\PRED\\SUBJ\\OBJ-GO (! SUBJ)=(^ OBJ-GO) (^ PRED ARG2)=(! PRED); LIGHT."""
    lexicon = f"""{KIM} write V * (^ PRED)='write<(^ SUBJ)(^ OBJ)>'. cough V * (^ PRED)='cough<(^ SUBJ)>'.
        let LIGHT * (^ PRED)='let<(^ SUBJ) %what (^ OBJ-GO)>'."""
    own = parser(rules, lexicon)
    sentences = "kim kim kim write let", "kim kim cough let", "kim kim write let", "kim kim kim cough let"
    assert [count(own, sentence) for sentence in sentences] == [1, 1, 0, 0]
    assert str(own(sentences[0]).fstructure.predicate) == "'let<SUBJ,write,OBJ-GO>'"


def test_a_preposition_names_its_function_and_a_particle_its_verb():
    rules = "S --> N: (^ SUBJ)=!; V (PRT) PP: (^ (! PCASE))=!. PP --> P N: (^ OBJ)=!."
    lexicon = f"""{KIM} to P * (^ PCASE)=OBL-TO. by P * (^ PCASE)=OBL-BY. up PRT * (^ PRT)=up.
        looks V * @(CONCAT look `# (^ PRT) %lemma) (^ PRED)='%lemma<(^ SUBJ)(^ OBL-TO OBJ)>'."""
    own = parser(rules, lexicon)
    assert str(own("kim looks up to kim").fstructure.predicate) == "'look#up<SUBJ,OBL-TO OBJ>'"
    assert (count(own, "kim looks up by kim"), count(own, "kim looks to kim")) == (0, 0)


@pytest.mark.parametrize(("relation", "wide"), [("$<h>s", "old"), ("$<h<s", "red")])
def test_adjuncts_scope_in_their_order(relation, wide):
    own = parser(f"S --> A*: ! {relation} (^ MOD); N.", f"{KIM} old A * (^ PRED)='old'. red A * (^ PRED)='red'.")
    analysis = own("old red kim")
    ((first, _),) = analysis.readings[0].scopes
    assert (first.predicate.lemma, len(analysis.fstructure["MOD"].members)) == (wide, 2)
    assert b'"scopes":[[' in to_json(analysis)
    assert "scopes(var(" in to_prolog(analysis)


@pytest.mark.parametrize(
    ("edit", "categories"),
    [("C *", "C"), ("+A *; ETC", "ABA"), ("!A *; ETC", "BA"), ("-A; ETC", "B"), ("=B; C *; ONLY", "BC")],
)
def test_edit_entries(edit, categories):
    text = grammar("S --> {A | B | C}.", "w A *; B *.") + f"MORE ENGLISH LEXICON (1.0) w {edit}. ----"
    assert "".join(entry.category for entry in read_grammar(text).lexicon["w"]) == categories


def test_unknown_words_by_case_and_open_entries():
    own = parser("S --> {A | B} C.", "-Lunknown A XLE. -LUnknown B XLE. w +C *; ETC. c C *.")
    assert [str(own(text).cstructure) for text in ("x c", "X c", "w w")] == [
        "(S (A x) (C c))",
        "(S (B X) (C c))",
        "(S (A w) (C w))",
    ]


@pytest.mark.parametrize(
    ("setting", "readings"),
    [("OPTIMALITYORDER Other NEUTRAL Low.", 2), ("OPTIMALITYRANKING NEUTRAL Low NOGOOD.", 1), ("PARAMETERS x.", 2)],
)
def test_settings(setting, readings):
    assert count(parser(config=setting), "Ada saw Bo on hill") == readings


def test_tokens_respect_headwords_and_a_final_stop_is_skipped():
    own = parser("S --> T N P N V X.", "Mr`. T *. Bo N *. 's P *. cat N *. nap V *. -s X *.")
    assert own("Mr. Bo’s cat nap -s.").words == ["Mr.", "Bo", "’s", "cat", "nap", "-s", "."]
    assert [count(own, f"Mr. Bo's cat nap-s{end}") for end in ("", "!", ",")] == [1, 1, 0]


def test_a_prefix_names_the_start_category():
    assert str(parser()("NP: cats on hill").cstructure).startswith("(NP (N cats) (PP")


def test_readings_are_counted_past_the_limit():
    analysis = parser()("Ada sings" + " on hill" * 8)
    assert (len(analysis.readings), analysis.reason) == (1000, "the first 1,000 of 1,430 readings")


def test_all_errors_come_at_once_with_the_warnings():
    with pytest.raises(LambentError) as error:
        parser("S --> A B.\nA --> (N.\nB --> V: (^ X)=.\nUNUSED --> {N.", "w N * @NOPE.")
    lines = [re.match(r"(warning: )?toy.lfg, line (\d+)", line).groups() for line in str(error.value).splitlines()]
    assert lines == [(None, "4"), (None, "5"), ("warning: ", "6"), ("warning: ", "8")]


@pytest.mark.parametrize(
    ("parts", "warning"),
    [
        ({"lexicon": f"{KIM} bad N * @(MARK a b)."}, "line 5: MARK takes 1 arguments, not 2"),
        ({"lexicon": f"{KIM} bad N * (^ A."}, "line 5: this `(` is never closed"),
        ({"rules": "S --> N (N: @NOPE)."}, "line 3: the template or macro NOPE is not defined"),
        ({"rules": "S --> V.\nS --> N."}, "line 4: S is already defined in line 3"),
        ({"rules": "S --> N (Vv)."}, "line 3: the category Vv has no rule and no word"),
        ({"templates": "UNUSED = @NOPE."}, "line 7: the template or macro NOPE is not defined"),
        ({"config": "TEMPLATES (TOY ENGLISH) (STANDARD COMMON)."}, "there is no section STANDARD COMMON TEMPLATES"),
        (
            {"config": "FEATURES (A B). ---- A B FEATURES (1.0) NUM: -> $ {pl du}."},
            "do not declare the value sg for NUM",
        ),
    ],
)
def test_a_fault_that_no_sentence_need_touch_is_a_warning(parts, warning):
    own = parser(**{"rules": "S --> N.", "lexicon": KIM} | parts)
    assert (count(own, "kim"), len(own.grammar.warnings)) == (1, 1)
    assert warning in own.grammar.warnings[0]


def test_a_base_configuration_in_latin_1(tmp_path):
    (tmp_path / "base").write_text(grammar("S --> N.", KIM, "LEXENTRIES (TOY ENGLISH). FILES missing.lfg."))
    own = (
        "MY ENGLISH CONFIG (1.0) BASECONFIGFILE base. LEXENTRIES +(MY ENGLISH). ----\nMY ENGLISH LEXICON (1.0) zoë N *."
    )
    (tmp_path / "mine.lfg").write_bytes(own.encode("latin-1"))
    loaded = load_grammar(tmp_path / "mine.lfg")
    assert [count(LfgParser(loaded), word) for word in ("kim", "zoë")] == [1, 1]
    assert ["no file missing.lfg" in warning for warning in loaded.warnings] == [True]


def test_one_lexical_rule_feeds_another():
    templates = """GIVE = (^ PRED)='give<(^ SUBJ)(^ OBJ)(^ OBL)>'
            { (^ OBL CASE)=to | (^ OBJ)-->(^ OBJ2) (^ OBL)-->(^ OBJ) }.
        PASS(_S) = _S (^ OBJ)-->(^ SUBJ) (^ SUBJ)-->NULL."""
    own = parser(f"{CLAUSE[:-1]} N: (^ OBJ2)=!.", f"{KIM} given V * @(PASS @GIVE).", templates=templates)
    assert str(own("kim given kim").fstructure.predicate) == "'give<NULL,OBJ2,SUBJ>'"
