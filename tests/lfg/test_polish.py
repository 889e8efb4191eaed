"""The Polish grammar on its own, with no dependency tree to help it, and then with the bundled model."""

import gc
import json

import pytest
from click.testing import CliRunner
from lfg.sketches import lemma

from lambent import load as load_parser
from lambent.cli import lambent
from lambent.languages.pl.lfg.morfeusz import Morphology
from lambent.lfg import LfgParser, Options, bundled_grammar, load, load_grammar
from lambent.lfg.fstructures import FStructure

pytest.importorskip("morfeusz2")


@pytest.fixture(scope="module")
def grammar_alone():
    return LfgParser(load_grammar(bundled_grammar("pl")), Options(nbest=20))


@pytest.fixture(scope="module")
def polish():
    return load("pl")


def at(structure, path):
    for step in path.split():
        structure = dict(enumerate(structure.members)).get(int(step)) if step.isdigit() else structure.get(step)
        if structure is None:
            return None
    return lemma(structure) if isinstance(structure, FStructure) else structure


@pytest.mark.parametrize(
    ("sentence", "facts"),
    [
        ("Studentka czyta książkę.", {"SUBJ": "studentka", "OBJ": "książka"}),
        ("Książkę czyta studentka.", {"SUBJ": "studentka", "OBJ": "książka"}),
        ("Czytałyśmy książkę.", {"SUBJ": "pro", "SUBJ PERS": "1", "SUBJ NUM": "pl", "TENSE": "past"}),
        ("Nie przeczytam książki.", {"OBJ CASE": "gen", "NEG": "+"}),
        ("Nie chcę przeczytać książki.", {"XCOMP OBJ CASE": "gen", "XCOMP SUBJ PERS": "1"}),
        ("Pięć studentek przyszło.", {"SUBJ": "pięć", "SUBJ OBL-PART": "studentka"}),
        ("Dwie studentki przyszły.", {"SUBJ": "studentka", "SUBJ SPEC": "dwa"}),
        ("Studentka się boi.", {"REFLEXIVE": "+", "SUBJ": "studentka"}),
        ("Książka została napisana przez studentkę.", {"XCOMP-PRED OBL-AG": "studentka", "XCOMP-PRED SUBJ": "książka"}),
        ("Studentka jest wesoła.", {"XCOMP-PRED": "wesoły"}),
        ("To była książka.", {"SUBJ": "książka", "TENSE": "past"}),
        ("Nauczyciel kazał studentce wyjść.", {"XCOMP SUBJ": "studentka"}),
        ("Nauczyciel obiecał studentce wyjść.", {"XCOMP SUBJ": "nauczyciel"}),
        ("Czekam na studentkę.", {"OBL": "studentka", "OBL PFORM": "na"}),
        ("Studentka i nauczyciel przyszli.", {"SUBJ 0": "studentka", "SUBJ 1": "nauczyciel", "SUBJ NUM": "pl"}),
        ("Studentka weszła i usiadła.", {"0 SUBJ": "studentka", "1 SUBJ": "studentka"}),
        ("Wiem, że przyszłaś.", {"COMP": "przyjść", "COMP COMP-FORM": "że", "COMP SUBJ PERS": "2"}),
        ("Śpi studentka, którą lubię.", {"SUBJ ADJUNCT 0 OBJ": "który", "SUBJ ADJUNCT 0 PRON-REL": "który"}),
        ("Liczy ok. 200 tys. mieszkańców.", {"OBJ": "tysiąc", "OBJ OBL-PART": "mieszkaniec"}),
        ("Spał w latach 1975–1998.", {"ADJUNCT 0 ADJUNCT 0 COORD-FORM": "–"}),
        ("Będę czytać.", {"TENSE": "fut", "SUBJ PERS": "1"}),
    ],
)
def test_constructions(grammar_alone, sentence, facts):
    analysis = grammar_alone(sentence)
    assert analysis.status == "parsed"
    assert any(all(at(r.fstructure, path) == value for path, value in facts.items()) for r in analysis.readings)


@pytest.mark.parametrize(
    "sentence",
    [
        "Studentka przyszedł.",
        "Studentka śpią.",
        "Śpi wesoły studentka.",
        "Nie przeczytam książkę.",
        "Czekam na studentką.",
        "Pięć studentek przyszły.",
        "Studentka boi.",
        "Książka została napisany.",
        "Śpi studentka, którego lubię.",
        "Będę przeczytać.",
    ],
)
def test_ungrammatical_sentences_get_no_whole_parse(grammar_alone, sentence):
    assert grammar_alone(sentence).status == "glued"


def test_morphology():
    morphology = Morphology()
    assert [(own.lemma, sorted(own.values["case"])) for own in morphology.analyses("książkę")] == [("książka", ["acc"])]
    assert morphology.segments("Zrobiłbym") == ("Zrobił", "by", "m")


def test_the_one_parser_gives_what_its_engine_does(polish):
    sentence = "Studentka nie przeczytała by książki."
    assert str(load_parser("pl", lfg=True)(sentence).fstructure) == str(polish(sentence).fstructure)


def test_the_command_of_the_paper():
    text = "Wyznaczone zostaną również miejsca parkingowe."
    result = CliRunner().invoke(lambent, ["lfg", "--lang", "pl", text, "--format", "json"])
    attributes = json.loads(result.stdout)["readings"][0]["fstructure"]["attributes"]
    assert attributes["PRED"]["lemma"] == "zostać"
    assert attributes["XCOMP-PRED"]["attributes"]["PRED"]["lemma"] == "wyznaczyć"


def test_a_form_that_may_be_accusative_is_no_genitive_without_need(polish):
    attributes = polish("Ala ma kota.").fstructure.attributes
    assert [attributes[name]["CASE"] for name in attributes if name.startswith("OB")] == ["acc"]


def test_a_mistake_is_glued_with_the_model(polish):
    analysis = polish("Studentka przeczytał książkę.")
    assert (analysis.status, at(analysis.fstructure, "SUBJ")) == ("glued", "studentka")


def test_awkward_text_gives_one_structure_over_slices_of_it(polish):
    lines = [
        "?!",
        "😀 #tag http://a.pl/b",
        "Zrobił\u00adbym za\u017co\u0301łc\u0301",
        "x" * 5000,
        "i " * 150,
        "kot, " * 90,
    ]
    for analysis in polish.pipe(lines):
        assert all(analysis.text[token.start : token.end] == token.form for token in analysis.tokens)
        words = sorted(word for part in analysis.fstructure.walk() for word in part.words)
        assert words == list(range(len(analysis.tokens)))


def test_a_sentence_does_not_depend_on_those_before_it(polish):
    sentence = "Stary nauczyciel nie dał studentce książki, którą napisał."
    *_, later = polish.pipe(["Kot śpi.", "Nie dał kot śpi którą.", sentence])
    assert str(later.fstructure) == str(load("pl")(sentence).fstructure)


def test_a_parse_leaves_nothing_for_the_cycle_collector(polish):
    sentences = ["Stary nauczyciel dał studentce książkę.", "Studentka przeczytał książkę."]
    list(polish.pipe(sentences))
    gc.collect()
    list(polish.pipe(sentences))
    assert gc.collect() == 0
