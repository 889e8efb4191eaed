"""The directional engine, over a network that is a table of scores, and the dependencies of its readings."""

from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import lambent
from lambent.checking import check_record
from lambent.corpora.graph import spaced_tokens
from lambent.logic.notation import read_type
from lambent.parsing.directional import DirectionalParser
from lambent.parsing.engine import Options
from lambent.record import Record

FRENCH = {
    "Ada": {"np": 1},
    "Léa": {"np": 1},
    "lit": {r"(np\s)/np": 0.995, r"np\s": 0.005},
    "rit": {r"np\s": 1},
    "la": {"np/n": 0.9, r"(np\s)/((np\s)/<1>[1]np)": 0.1},
    "et": {r"((np\s)\(np\s))/(np\s)": 1},
    "fille": {"n": 1},
    "reine": {"n": 1},
    "de": {r"(n\n)/np": 1},
    "folle": {r"n\n": 1},
    ".": {r"s\txt": 1},
    "(": {r"(np\np)/np": 1},
}
ENGLISH = {"Ada": {"N": 1}, "Bo": {"N": 1}, "and": {"conj": 1}, "sing": {r"S[dcl]\NP": 1}, ".": {"": 1}}


class TableNetwork:
    def __init__(self, lexicon, calculus):
        self.lexicon, self.names = lexicon, sorted({name for entries in lexicon.values() for name in entries})
        self.types = [read_type(name, calculus) if name else None for name in self.names]
        self.model = SimpleNamespace(
            manifest=SimpleNamespace(calculus=calculus, logic=None, encoder=None), folder=Path("nowhere")
        )

    def annotate(self, records):
        for row, record in enumerate(records):
            tags = np.log([[[self.lexicon[word].get(name, 1e-12) for name in self.names] for word in record.words]])
            heads = np.zeros((1, len(record.tokens), len(record.tokens) + 1))
            yield SimpleNamespace(rows=[row], tags={"type": tags}, heads=heads)


def parsed(sentence, lexicon=FRENCH, calculus="lambek", **options):
    text, tokens = spaced_tokens(sentence.split())
    record = Record(id="1", text=text, calculus=calculus, status="tagged", tokens=tokens)
    DirectionalParser(TableNetwork(lexicon, calculus)).parse([record], Options(**options))
    check_record(record)
    return record


def named(record):
    return {f"{record.words[head]} {slot} {record.words[word]}" for head, slot, word in record.readings[0].dependencies}


def test_beta_widens_unless_it_is_fixed():
    assert parsed("Ada lit .").status == "proved"
    narrow = parsed("Ada lit .", beta=0.1)
    assert (narrow.status, narrow.reason) == (
        "glued",
        "no proof that spans the sentence follows from the likely supertags",
    )


def test_nbest_gives_each_term_once_and_the_best_first():
    record = parsed("la fille de la reine folle", nbest=10)
    assert len({reading.term for reading in record.readings}) == len(record.readings) == 2


def test_a_goal_lets_the_full_stop_go():
    assert [str(parsed("Ada rit .", goal=goal).readings[0].goal) for goal in (None, read_type("s"))] == ["txt", "s"]
    assert parsed("Ada rit .", goal=read_type("n")).reason.startswith("no proof of n ")


def test_a_goal_that_no_supertag_can_give_is_refused():
    with pytest.raises(
        lambent.LambentError, match=r"the goal has the atom s, and this model knows only N, NP, S\[dcl\], conj"
    ):
        parsed("Ada sing .", ENGLISH, "ccg", goal=read_type("s"))


def test_asking_for_many_readings_never_loses_the_first():
    sentence = "Ada lit la fille" + " de la reine folle" * 12
    [only], many = parsed(sentence).readings, parsed(sentence, nbest=1000)
    assert many.status == "proved"
    assert only.term in [reading.term for reading in many.readings]


def test_a_pin_overrules_the_network():
    assert parsed("Ada Léa", pins=((0, read_type("np/np", "lambek")),)).status == "proved"


@pytest.mark.parametrize("sentence", ["Ada ( rit .", "( (", "."])
def test_marks_never_stand_in_the_way(sentence):
    assert parsed(sentence).readings


def test_a_clitic_fills_its_gap_and_conjuncts_share_their_subject():
    assert {"lit 2 la", "lit 1 Ada", "rit 1 Ada"} <= named(parsed("Ada la lit et rit"))


def test_a_rare_rule_waits_for_the_likelier_supertags_of_a_wider_level():
    lexicon = FRENCH | {"que": {r"(n\n)/(s/<1>[1]np)": 1}, "Ada": {"np/np": 0.99, "np": 0.01}}
    lexicon["lit"] = {r"np\s": 0.99, r"(np\s)/np": 0.01}
    assert {"lit 1 Ada", "lit 2 fille"} <= named(parsed("fille que Ada lit", lexicon))


def test_both_conjuncts_head_a_ccg_coordination():
    assert named(parsed("Ada and Bo sing .", ENGLISH, "ccg")) == {"sing 1 Ada", "sing 1 Bo"}


def test_the_bundled_model_parses_the_example_of_the_paper():
    record = lambent.load("fr")("Le montant des amendes que la chambre avait infligées a baissé.")
    check_record(record)
    assert record.status == "proved"
    assert {"infligées 1 chambre", "que 1 amendes", "que 2 avait", "baissé 1 montant"} <= named(record)
    assert [(token.lemma, token.pos) for token in record.tokens[7:9]] == [("avoir", "AUX"), ("infliger", "VERB")]


@pytest.mark.parametrize(
    ("language", "sentence", "expected"),
    [
        ("fr", "Jean dort.", {"dort 1 Jean"}),
        (
            "fr",
            "Le lapin que le renard poursuit tremble.",
            {"poursuit 2 lapin", "poursuit 1 renard", "tremble 1 lapin"},
        ),
        ("en", "Nora stumbles.", {"stumbles 1 Nora"}),
        ("en", "The goat that the tourist scared vanished.", {"scared 2 goat", "scared 1 tourist", "vanished 1 goat"}),
    ],
)
def test_the_bundled_models_read_short_clauses_and_object_relatives(language, sentence, expected):
    assert expected <= named(lambent.load(language)(sentence))
