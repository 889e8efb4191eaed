"""Textbook inferences, one of each kind, with the default models."""

from pathlib import Path

import pytest

from lambent.api.entail import entail
from lambent.wordnet import find_wordnet

LINES = Path(__file__).with_name("problems.txt").read_text("utf-8").splitlines()
needs_wordnet = pytest.mark.skipif(not find_wordnet("nl"), reason="NLTK_DATA has no wordnets")


@pytest.mark.parametrize("line", [line for line in LINES if not line.startswith("#")])
def test_textbook_problem(line):
    setting, verdict, premise, hypothesis = line.split(" | ")
    judgement = entail(premise, hypothesis, setting[:2], same_scene="scene" in setting)
    assert (judgement.verdict, judgement.inconsistent) == (verdict, False), judgement


def test_inconsistent_premises_entail_nothing():
    for hypothesis in ("Anna sings.", "Anna does not sing.", "Parrots fly."):
        judgement = entail("Anna sings. Nobody sings. Anna is a person.", hypothesis)
        assert (judgement.verdict, judgement.inconsistent) == ("neutral", True)
        assert "contradict each other" in str(judgement)


def test_a_proof_lists_only_what_it_used(tmp_path):
    (facts := tmp_path / "mine.txt").write_text("wug -> blick\nblick -> toma\ntoma -> fep\ndax -> toma\n")
    judgement = entail("Anna sees a wug. Ben has a dax.", "Anna sees a toma.", knowledge=facts)
    assert judgement.verdict == "entailment" and len(judgement.formulas) == 2
    assert [(fact.text, fact.source) for fact in judgement.facts] == [
        ("a wug is a blick", "mine.txt, line 1"),
        ("a blick is a toma", "mine.txt, line 2"),
    ]
    facts.write_text("wug -> not toma\n")
    assert entail("Rex is a wug.", "Rex is a toma.", knowledge=facts).verdict == "contradiction"


def test_neutral_says_why():
    assert entail("A sailor sings.", "A blind sailor sings.").unsupported == ["blind"]
    situation = entail("Anna follows Ben.", "Ben follows Anna.").situation
    assert sorted(situation) == ["Object(e1,ben)", "Subject(e1,anna)", "follow(e1)"]


def test_the_budget_leaves_a_problem_undecided():
    problem = "Every sailor owns a parrot. Ben is a sailor.", "Ben owns a parrot."
    assert entail(*problem, budget=10).verdict == "undecided"


@needs_wordnet
@pytest.mark.parametrize(
    ("lang", "premise", "hypothesis"),
    [
        ("en", "A poodle sleeps.", "A dog sleeps."),
        ("nl", "Een poedel slaapt.", "Een hond slaapt."),
        ("fr", "Un caniche dort.", "Un chien dort."),
    ],
)
def test_wordnet_works_in_one_direction(lang, premise, hypothesis):
    judgement = entail(premise, hypothesis, lang)
    assert judgement.verdict == "entailment" and [fact.source for fact in judgement.facts] == ["WordNet"]
    assert entail(hypothesis, premise, lang).verdict == "neutral"
