"""The quick check only saves work: with it and without it, a grammar has the same readings."""

import random

import pytest
from lfg.test_engine import grammar

from lambent.lfg import LfgParser, Options, bundled_grammar, load_grammar, read_grammar
from lambent.lfg.charts import dotted_rules
from lambent.lfg.solving.quick_check import QuickCheck


def readings(parser, sentences):
    analyses = list(parser.pipe(sentences))
    assert not any(analysis.out_of_steps for analysis in analyses)
    found = [analysis.readings if analysis.status == "parsed" else [] for analysis in analyses]
    return [sorted((str(reading.cstructure), str(reading.fstructure)) for reading in own) for own in found]


def assert_same_readings(grammar_, sentences, monkeypatch):
    checked = readings(LfgParser(grammar_, Options(nbest=1000, marks=False, fragments=False)), sentences)
    monkeypatch.setattr(dotted_rules, "QuickCheck", lambda *_: QuickCheck([], [], frozenset()))
    assert checked == readings(LfgParser(grammar_, Options(nbest=1000, marks=False, fragments=False)), sentences)
    assert 10 < sum(map(bool, checked)) < len(sentences) - 10


def sampled(count, *slots):
    """Sentences with a phrase from each slot, where a dash stands for none."""
    chance = random.Random(0)
    drawn = (" ".join(chance.choice(slot.split("|")) for slot in slots) for _ in range(count))
    return [sentence.replace("-", "") for sentence in drawn]


def test_english(monkeypatch):
    nouns, verbs = "Ada|cats|sheep|she|her|it|Ada and she", "sings|sing|saw|rains|was seen|tries nap|sings and saw"
    sentences = sampled(300, f"-|-|-|-|{nouns}", nouns, verbs, f"-|-|-|-|on hill|{nouns}")
    assert_same_readings(read_grammar(grammar()), sentences, monkeypatch)


def test_polish(monkeypatch):
    pytest.importorskip("morfeusz2")
    nouns = "-|-|-|-|kot|książki|nową książkę|sobie|rok|na książkę|sześć psów|ty oraz ja|wesoła"
    verbs = "czyta|nie czytała|czeka|mówią|jest|boi się|chce spać|dali|czytał i pisał"
    assert_same_readings(
        load_grammar(bundled_grammar("pl")), sampled(60, nouns, verbs, f"-|-|-|-|-|{nouns}"), monkeypatch
    )
