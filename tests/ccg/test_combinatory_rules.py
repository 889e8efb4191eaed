import random
from functools import cache
from itertools import islice

import pytest
from chart_levels import EXHAUSTIVE
from readings import derived_reading

from lambent.calculi.ccg.notation import category
from lambent.corpora.sources import pieces
from lambent.extraction.settings import Settings
from lambent.logic.ccg import combine
from lambent.logic.postulates import find_logic
from lambent.logic.proofs import Proof, word
from lambent.logic.terms import show_term
from lambent.parsing.banks import extract_piece
from lambent.parsing.chart import Chart
from lambent.parsing.combinatory import CombinatoryRules, State
from lambent.parsing.scores import Scores

CHART = Chart(CombinatoryRules(), EXHAUSTIVE)


def term(proof, length):
    return derived_reading(proof, length, "ccg", find_logic("NL")).term


def terms(types, goal=None, nbest=50):
    return [term(parse.proof, len(types)) for parse in CHART.search(Scores.given(types), goal, nbest)]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (r"cats|N that|(NP\NP)/(S[dcl]/NP) I|NP fed|(S[dcl]\NP)/NP", "that (λx1.fed x1 I) bare[cats]"),
        (r"cats|N I|NP fed|(S[dcl]\NP)/NP", "relative[λx1.fed x1 I] bare[cats]"),
        (
            r"what|NP/(S[dcl]/NP) I|NP gave|((S[dcl]\NP)/PP)/NP away|PP",
            "what (λx1.gave x1 away I)",
        ),
        (r"I|NP saw|(S[dcl]\NP)/NP today|(S\NP)\(S\NP) him|NP", "today (saw him) I"),
        (r"he|NP and|conj Ada|N sang|S[dcl]\NP", "sang (and bare[Ada] he)"),
        (r"ill|S[adj]\NP and|conj fed|S[pss]\NP", "unlike[and fed] ill"),
        (r"Ada|NP ,|, go|S[q]", "extraposed[, Ada] go"),
    ],
)
def test_constructions(sentence, expected):
    forms, types = zip(*(item.split("|") for item in sentence.split()), strict=True)
    assert show_term(terms([category(text) for text in types], nbest=1)[0], forms) == expected


def test_argument_clusters_coordinate():
    types = ["NP", r"((S[dcl]\NP)/PP)/NP", "NP", "PP", "conj", "NP", "PP"]
    [found] = terms([category(text) for text in types], category("S[dcl]"), 1)
    assert show_term(found, "IgabCcd") == "C (λx1.x1 c d) (λx2.x2 a b) g I"


def brute_force(types, rules):
    @cache
    def derivations(start, end):
        if end - start == 1:
            return [word(start, types[start])]
        return [
            Proof(rule, result, (left, right))
            for middle in range(start + 1, end)
            for left in derivations(start, middle)
            for right in derivations(middle, end)
            for rule, result in combine(left.type, right.type)
            if rule in rules
        ]

    return [proof for proof in derivations(0, len(types)) if proof.type is category("A")]


def test_normal_form_keeps_each_reading_of_a_row_of_modifiers_once():
    """Eisner's theorem, where every derivation is one of application and harmonic composition."""
    for before in range(4):
        types = [category("A/A")] * before + [category("A/B"), category("B/B"), category("B")]
        every = brute_force(types, {"fa", "fc"})
        assert len(every) > 1
        assert terms(types, category("A")) == list({term(proof, len(types)) for proof in every})


def test_no_reading_of_application_and_harmonic_composition_is_lost():
    chance, texts = random.Random(0), ["A", "B", "A/A", r"A\A", "A/B", r"A\B", "B/A", "A/(A/B)", r"(A\A)/A"]
    parsed = 0
    for _ in range(3000):
        types = [category(chance.choice(texts)) for _ in range(chance.randint(2, 5))]
        if every := brute_force(types, {"fa", "ba", "fc", "bc"}):
            parsed += 1
            assert {term(proof, len(types)) for proof in every} <= set(terms(types, category("A"))), types
    assert parsed > 50


def test_neighbours_that_combine_show_each_other_something():
    texts = r"""N NP PP conj , . N/N NP\NP S[dcl] S[dcl]/NP S[dcl]\NP S[ng]\NP S[adj]\NP (S[dcl]\NP)/NP S/S PP/NP
    ((S[b]\NP)/PP)/NP (S\NP)\(S\NP) ((S\NP)\(S\NP))/NP (NP\NP)/(S[dcl]/NP) S[dcl]/S[dcl] (S[q]/NP)/NP"""
    rules = CombinatoryRules()
    states = [State(category(text), origin) for text in texts.split() for origin in ("", "conj")]
    joined = [(left, right) for left in states for right in states if rules.combine(left, right)]
    assert len(joined) > 200
    for left, right in joined:
        assert rules.contacts(left)[1] & rules.contacts(right)[0], (left, right)


def test_gold_categories_of_the_parallel_meaning_bank_are_proved(corpora):
    sentences = islice(pieces([corpora / "en/pmb/dev.conll.gz"]), 300)
    assert sum(extract_piece(piece, Settings()).status == "proved" for piece in sentences) >= 294
