"""Discourse representations: anaphora, presupposition, scope, growth, their formats and their check."""

import json
import re
import shutil
import subprocess
from functools import cache
from itertools import combinations
from xml.etree import ElementTree

import pytest
from given_analyses import english
from nltk.sem.logic import Expression
from semantics.solving import entails

import lambent
from lambent.formats.tptp import tptp_formula
from lambent.logic.errors import LambentError, ProofError
from lambent.semantics.drs import boxes, predications, read_drs
from lambent.semantics.sentences import add_meanings, discourse_of

parser_for = cache(lambent.load)
IV, TV, AND = r"VBZ|S[dcl]\NP", r"VBZ|(S[dcl]\NP)/NP", "and|CC|conj"


def antecedents(language, text):
    """The word that each pronoun or description is bound to."""
    records = list(parser_for(language).pipe(text))
    words, drs = [word for record in records for word in record.words], discourse_of(records, language)
    heads = {
        referent.name: words[referent.tokens[-1]] for box in boxes(drs) for referent in box.referents if referent.tokens
    }
    bound = (said.arguments for said in predications(drs) if said.kind == "anaphor")
    return " ".join(f"{heads[own]}={heads.get(other, other)}" for own, other in bound)


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "A man saw a woman. She smiled. He left.", "She=woman He=man"),
        ("en", "If a farmer owns a donkey, he feeds it.", "he=farmer it=donkey"),
        ("en", "Every man loves his wife.", "his=man"),
        ("en", "Every man left. He smiled.", ""),
        ("en", "John does not own a car. It is red.", ""),
        ("en", "John saw him.", ""),
        ("en", "John washed himself.", "himself=John"),
        ("en", "John and Mary left. They smiled.", "They=and"),
        ("en", "A black dog barked. A white dog slept. The black dog left.", "dog=dog"),
        ("en", "A black dog barked. The white dog slept.", ""),
        ("nl", "Als een boer een ezel heeft, slaat hij hem.", "hij=boer hem=ezel"),
        ("fr", "Un homme regarde une maison. Elle est grande.", "Elle=maison"),
    ],
)
def test_an_anaphor_takes_an_accessible_antecedent_that_agrees(language, text, expected):
    assert antecedents(language, text) == expected


def test_a_description_is_presupposed_and_so_has_one_referent_in_a_text():
    formula = lambent.meaning(list(parser_for("en").pipe("The king is bald. The king is not bald.")))
    assert entails([Expression.fromstring(formula)], Expression.fromstring("exists x.(odd(x) & -odd(x))"))


@pytest.mark.parametrize("text", ["John fed his cat. Bill did too.", "John fed his cat, and so did Bill."])
def test_an_elided_verb_phrase_is_copied_for_its_new_subject(text):
    formula = Expression.fromstring(lambent.meaning(list(parser_for("en").pipe(text))))
    assert entails(
        [formula], Expression.fromstring("exists e x.(feed(e) & Subject(e,bill) & Object(e,x) & Of(x,bill))")
    )


@pytest.mark.parametrize(
    ("language", "text", "parts"),
    [
        ("en", "Did John leave?", ["Question(p1)", "Past(e1)"]),
        ("en", "Close the door.", ["Command(p1)", "Subject(e1,hearer)"]),
        (
            "en",
            "More than three million people left on July 4, 1994.",
            ["MoreThan(x1,3000000)", ",7)", ",4)", ",1994)"],
        ),
        ("en", "Few dogs bark.", ["Few(g2,g1)"]),
        ("nl", "Jan kan niet zwemmen.", ["-exists p1.(Possible(p1)"]),
        ("nl", "Vijfentwintig mensen werken.", ["Count(x1,25)"]),
        ("fr", "La plupart des chiens aboient.", ["Most(g2,g1)"]),
        (
            "pl",
            "Każdy student przeczytał trzy książki.",
            ["all x1.(student(x1)", "Count(x2,3)", "Object(e1,x2)", "Past(e1)"],
        ),
    ],
)
def test_force_numbers_and_dates(language, text, parts):
    formula = parser_for(language)(text, meanings=language).readings[0].meaning
    assert [part for part in parts if part not in formula] == [], formula


def test_conditions_point_at_their_tokens():
    record = parser_for("en")("Ada reads a long book.", meanings="en")
    pointed = {said.predicate: record.words[said.tokens[0]] for said in predications(read_drs(record.readings[0].drs))}
    assert {"=": "Ada", "read": "reads", "long": "long", "book": "book", "Present": "reads"}.items() <= pointed.items()


@pytest.mark.parametrize(
    ("analysis", "count"),
    [
        (f"a|DT|NP/N dog|NN|N sees|{TV} a|DT|NP/N cat|NN|N", 0),
        (f"every|DT|NP/N dog|NN|N sees|{TV} Ada|NNP|N", 0),
        (f"every|DT|NP/N dog|NN|N sees|{TV} a|DT|NP/N cat|NN|N", 1),
        (rf"every|DT|NP/N dog|NN|N never|RB|(S\NP)/(S\NP) sees|{TV} a|DT|NP/N cat|NN|N", 5),
        (r"every|DT|NP/N man|NN|N gives|VBZ|((S[dcl]\NP)/NP)/NP a|DT|NP/N dog|NN|N a|DT|NP/N bone|NN|N", 3),
    ],
)
def test_other_scopes_differ_from_each_other(analysis, count):
    add_meanings([record := english(analysis)], "en", scopes=10)
    formulas = [*map(Expression.fromstring, [record.readings[0].meaning, *record.readings[0].scopes])]
    assert len(formulas) == count + 1 and not any(formula.free() for formula in formulas)
    assert not any(entails([one], other) and entails([other], one) for one, other in combinations(formulas, 2))
    add_meanings([record], "en", scopes=1)
    assert [*map(Expression.fromstring, record.readings[0].scopes)] == formulas[1:2]


@pytest.mark.parametrize("determiner", ["a", "the", "every"])
def test_size_is_linear_in_the_number_of_coordinated_phrases(determiner):
    def size(count):
        pair = f"{determiner}|DT|NP/N dog|NN|N {AND} {determiner}|DT|NP/N cat|NN|N"
        add_meanings([record := english(f"Ada|NNP|N sings|{IV}" + rf" to|IN|((S\NP)\(S\NP))/NP {pair}" * count)], "en")
        return sum(1 for _ in predications(read_drs(record.readings[0].drs)))

    assert size(8) - size(4) <= 2.5 * (size(4) - size(2))


def test_a_long_discourse_is_one_formula_that_nltk_reads():
    record = parser_for("en")("A man bought a car. He sold it to a woman. " * 60, discourse=True)
    assert len(record.sentences) == 120 and not Expression.fromstring(record.meaning).free()
    lambent.check_record(record)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"meaning":"all', '"meaning":"exists', "not the formula of the drs"),
        ('"predicate":"dog"', '"predicate":"cat"', "not the formula of the drs"),
        ('"operator":"every"', '"operator":"not"', "wrong number of boxes"),
        ('"arguments":["e1","x1"]', '"arguments":["e1","x9"]', "x9 is used where it is not accessible"),
        ('"tokens":[1]', '"tokens":[99]', "a token that is not there"),
        ('"drs":{', '"drs":7,"junk":{', "no discourse representation"),
    ],
)
def test_check_rejects_a_meaning_that_was_tampered_with(old, new, cause, tmp_path):
    add_meanings([record := english(f"every|DT|NP/N dog|NN|N barks|{IV}")], "en")
    line = lambent.encode_record(record).decode()
    (bank := tmp_path / "bank.jsonl").write_text(f"{line}\n{line.replace(old, new)}\n")
    whole, changed = lambent.read_bank(bank)
    lambent.check_record(whole)
    with pytest.raises(ProofError, match=cause):
        lambent.check_record(changed)


def test_check_rejects_junk_without_a_structure():
    record = english(f"Ada|NNP|N sings|{IV}")
    record.readings[0].meaning = "this is no formula"
    with pytest.raises(ProofError, match="no formula"):
        lambent.check_record(record)


def test_a_discourse_is_one_record_for_each_line(command):
    result = command(
        "parse", "--lang", "en", "--lines", "--discourse", "-f", "json", stdin="Ada left. She sang.\n\nNo.\n"
    )
    first, blank, _ = map(json.loads, result.stdout.splitlines())
    assert "sing(e2) & Subject(e2,ada)" in first["meaning"] and blank["status"] == "empty"


def test_boxes_in_every_medium_keep_text_as_text():
    add_meanings([record := english(f"no|DT|NP/N <b>&|NN|N sees|{TV} 50%|NN|N")], "en")
    picture = lambent.draw(record, "drs")
    assert re.search(r"¬ │ x1 x2 e1 +│", str(picture)) and r"50\%" in picture.latex()
    assert "<b>&" in "".join(ElementTree.fromstring(picture._repr_svg_()).itertext())
    with pytest.raises(LambentError, match="--meanings"):
        lambent.draw(english(f"Ada|NNP|N sings|{IV}"), "drs")


def test_tptp_refuses_what_is_not_first_order():
    for formula in (r"\x.dog(x)", "believe(ada,That(rain(e)))", "exists P.P(ada)"):
        with pytest.raises(LambentError, match="no first-order formula"):
            tptp_formula(formula)


@pytest.mark.skipif(not shutil.which("eprover"), reason="the E prover is not installed")
def test_a_prover_reads_tptp(command):
    text = "Chaque élève sait que Zoé a 2,5 chats.\nLa plupart des chiens aboient.\n"
    text += "Jean est un élève.\nZoé n'a pas 2,5 chats."
    problem = command("parse", "--lang", "fr", "--lines", "-f", "tptp", stdin=text).stdout
    result = subprocess.run(
        ["eprover", "--auto", "-s"], input=problem, capture_output=True, text=True, timeout=60, check=False
    )
    assert "SZS status Unsatisfiable" in result.stdout, result.stdout + result.stderr
