"""The trusted kernel stays small, knows nothing else, and is the only way to a status."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import lambent
from lambent.calculi import LINEAR
from lambent.certify import Claim, TypedTerm, certify
from lambent.logic.terms import Word
from lambent.logic.types import Atom
from lambent.record import Record, Token

SOURCE = Path(lambent.__file__).parent
LISTING = """
import sys, lambent.certify, lambent.logic.ccg
print(*(module.__file__ for name, module in sys.modules.items() if name.startswith("lambent")), sep="\\n")
"""


def files_with(pattern):
    return {
        path.relative_to(SOURCE).as_posix()
        for path in SOURCE.rglob("*.py")
        if re.search(pattern, path.read_text("utf-8"), re.M)
    }


def test_the_kernel_with_its_checkers_has_at_most_1800_lines():
    paths = [*map(Path, subprocess.check_output([sys.executable, "-c", LISTING], text=True).splitlines())]
    assert sum(len(path.read_bytes().splitlines()) for path in paths) <= 1800
    assert {path.name for path in paths if path.parent.name != "logic"} == {"__init__.py", "certify.py", "record.py"}
    assert {path.stem for path in paths}.isdisjoint({"notation", "scanner", "postulates"})


def test_only_the_kernel_says_proved():
    assert files_with(r'^(?!\s*(>>>|\.\.\.)).*status(, [\w.]+)*( = |=)"proved"') <= {"certify.py"}


def test_no_file_branches_on_the_name_of_a_calculus():
    assert files_with(r'[=!]= "(linear|lambek|ccg)"') == set()


def test_a_proof_that_drops_a_word_is_counted_and_the_next_one_is_taken():
    np = Atom("np")
    record = Record(id="1", text="a .", calculus="linear", status="empty", tokens=[Token("a", 0, 1), Token(".", 2, 3)])
    dropping, whole = TypedTerm(Word(1), [None, np], np), TypedTerm(Word(0), [np, None], np)
    certify(record, [Claim(dropping), Claim(whole), Claim(whole)], LINEAR)
    assert (record.status, record.reason, record.rejected, len(record.readings)) == ("proved", None, 1, 1)


@pytest.mark.parametrize(("lang", "text"), [("nl", "de rode deur"), ("fr", "la porte"), ("en", "the red door")])
def test_an_unknown_atom_is_named_with_the_atoms_of_the_model(lang, text):
    parser = lambent.load(lang)
    with pytest.raises(
        lambent.LambentError, match=r"the goal has the atom banana, and this model knows only .*(np|NP)"
    ):
        parser(text, goal="banana")
    with pytest.raises(lambent.LambentError, match="the pin on token 1 has the atom banana"):
        parser(text, pins={1: "banana"})


def test_an_imposed_goal_is_glued():
    parser = lambent.load("nl")
    assert parser("de rode deur", goal="np").status == "proved"
    record = parser("de rode deur", goal="smain")
    assert (record.status, record.reason) == ("glued", "the goal smain was imposed on a phrase of the type np")
    lambent.check_record(record)
