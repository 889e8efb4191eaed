import os
import zipfile
from pathlib import Path

import pytest

import lambent
from lambent import LambentError, check_record
from lambent.bank import decode_record, encode_record
from lambent.grammars import read_grammar

TOY = r"""
:- op(700, xfx, means).
:- dynamic lex/3.
conversion([A-p(a,B,C), C-p(a,D,F)], [E-p(a,B,D), A-p(a,E,F)], [E], 'Ass').
postulate(p(M,A,zip(w,B)), p(M,zip(w,B),A), 'Ass').
external(a).
external_dia(i).
macro(iv(N), dl(a, lit(np(N)), s)).
macro(name, lit(np(3-sg))).
macro(rel, box(i, dl(a,n,n))).
V means lambda(X, appl(V,X)).
lex(W, name, W) :- member(W, [ada, bob]), \+ W = eve.
lex(sings, iv(3-_), M) :- sing means M.
lex(sing, iv(3-pl), M) :- ( sing means M -> true ; fail ), !.
lex(sees, dr(a, iv(_), lit(np(_))), see).
lex(owl, n, owl).
lex(that, dr(a, rel, dr(a, s, name)), lambda(P, lambda(Q, lambda(X, bool(appl(Q,X), &, appl(P,X)))))).
lex(someone, dr(a, s, iv(3-sg)), lambda(P, merge(drs([X],[]), drs([], [appl(P,X)])))).
lex(and_also, dr(a, dl(a,s,s), s), lambda(Q, lambda(P, merge(P,Q)))).
special_string("as well as", and_also).
example("--- Agreement ---", x).
example(" Ada sings.", s).
example([42,65,100,97,32,115,105,110,103], s).
example("owl that Bob sees", n).
"""


def meanings(parser, sentence):
    record = parser(sentence)
    check_record(decode_record(encode_record(record)))
    return [reading.meaning for reading in record.readings]


def test_a_grammar_is_read_as_data():
    parser = read_grammar(TOY)
    assert [(trial.text, trial.parses) for trial in parser.grammar.examples] == [
        ("Ada sings.", True),
        ("Ada sing", False),
        ("owl that Bob sees", True),
    ]
    assert meanings(parser, "Ada sings.") == ["sing(ada)"]
    assert meanings(parser, "Ada sing") == []
    assert meanings(parser, "owl that Bob sees") == [r"\x.(owl(x) & see(x,bob))"]


def test_each_use_of_a_word_has_its_own_referents():
    assert meanings(read_grammar(TOY), "Someone sings as well as someone sings") == [
        "drs(list(d1,d2),list(sing(d1),sing(d2)))"
    ]


def test_only_external_modes_may_stay():
    assert meanings(read_grammar(TOY.replace("external_dia(i).", "")), "owl that Bob sees") == []
    assert meanings(read_grammar(TOY.replace("external(a)", "external(b)")), "Ada sings") == []


def test_a_goal_may_be_a_macro_and_a_file_may_declare_latin_1(tmp_path):
    (path := tmp_path / "toy.pl").write_bytes(
        f":- encoding(iso_latin_1).\n{TOY}lex('zoé', name, zoe).".encode("latin-1")
    )
    assert lambent.load(grammar=path)("that Zoé sees", goal="rel").status == "proved"


@pytest.mark.parametrize(
    ("clause", "cause"),
    [
        ("lex(a, np, M) :- shell(M).", "needs shell/1"),
        ("lex(a, np, M) :- loop(M). loop(M) :- loop(M).", "too deeply|steps"),
        ("lex(a, big, a). macro(big, dr(0, big, big)).", "too deeply|steps"),
        ("lex(a, np, X) :- X = f(X).", "too deeply|steps"),
        ("lex(a, dr(0, np, a).", "expected"),
        ("postulate(p(0,A,A), A, copy).", "not linear"),
    ],
)
def test_a_faulty_clause_is_left_out_with_a_warning(clause, cause, caplog):
    assert meanings(read_grammar(f"lex(yes, s, yes).\n{clause}", "toy.pl"), "yes") == ["yes"]
    assert "toy.pl, line 2" in caplog.text
    assert any(part in caplog.text for part in cause.split("|"))


def test_a_file_without_entries_is_an_error():
    with pytest.raises(LambentError, match=r"toy\.pl.*no entries"):
        read_grammar("macro(iv, dl(0,np,s)).", "toy.pl")


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    if not (archive := Path(os.environ.get("LAMBENT_CORPORA", ""), "formats/grail-grammars.zip")).exists():
        pytest.skip("Grail's grammars are not here")
    with zipfile.ZipFile(archive) as files:
        files.extractall(folder := tmp_path_factory.mktemp("grail"))
    return folder / "grail"


def test_the_grammars_of_grail_load(published):
    assert len([lambent.load(grammar=path) for path in published.glob("*.pl")]) == 39


@pytest.mark.parametrize("name", ["dutch", "dutch01", "q", "engrel", "engproncase1", "tag", "verkuyl", "grail_lr"])
def test_their_examples_come_out_as_marked(published, name):
    parser = lambent.load(grammar=published / f"{name}.pl")
    for trial in (examples := parser.engine.grammar.examples):
        record = parser(trial.text, goal=trial.goal)
        check_record(decode_record(encode_record(record)))
        assert record.status == ("proved" if trial.parses else "failed"), trial.text
    assert examples
