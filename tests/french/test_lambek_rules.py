"""Each multimodal rule gives the term that it should, in a proof that the checker passes."""

import random
from itertools import product

import pytest
from chart_levels import EXHAUSTIVE
from readings import derived_reading

from lambent.calculi.lambek.supertags import formula
from lambent.logic.errors import ProofError
from lambent.logic.postulates import find_logic
from lambent.logic.proofs import steps
from lambent.logic.terms import show_term
from lambent.parsing.chart import Chart
from lambent.parsing.lambek import LambekRules
from lambent.parsing.scores import Scores

TV = r"(np\s)/np"
GAPPED = r"s/<1>[1]((np\s)/np)"
GAPPING = rf"(({GAPPED})\(s/[1]<1>((np\s)/np)))/({GAPPED})"
RAISING = r"((s/<0>[0]np)\(s/np))/(s/<0>[0]np)"


def readings(sentence, goal=None, logic="french", nbest=1):
    words, types = zip(*(item.split(":") for item in sentence.split()), strict=True)
    logic = find_logic(logic)
    scores = Scores.given([None if text == "let" else formula(text) for text in types])
    for parse in Chart(LambekRules(logic), EXHAUSTIVE).search(scores, goal and formula(goal), nbest):
        reading = derived_reading(parse.proof, len(words), "lambek", logic)
        yield show_term(reading.term, words), reading


@pytest.mark.parametrize(
    ("sentence", "term", "postulate"),
    [
        (rf"livre:n que:(n\n)/(s/<1>[1]np) Ada:np lit:{TV}", "que (λx1.lit x1 Ada) livre", "extract-right"),
        (
            r"livre:n que:(n\n)/(s/<1>[1]np) Ada:np donne:((np\s)/pp_a)/np à:pp_a/np Léa:np",
            "que (λx1.donne x1 (à Léa) Ada) livre",
            "extract-left",
        ),
        (rf"Ada:np lit:{TV} souvent:s\1s Zola:np", "souvent (lit Zola Ada)", "sink-left"),
        (
            rf"Ada:np ne:(np\s)/(np\s) le:(np\s)/((np\s)/<1>[1]np) lit:{TV} pas:s\1s",
            "ne (λx1.pas (le lit x1)) Ada",
            "wrap-right",
        ),
        (
            r"gens:n qui:(n\n)/(np\s) ,:let hier:s\1s dormaient:np\s",
            "qui (λx1.hier (dormaient x1)) gens",
            "rest-before",
        ),
        (
            rf"Ada:np écrit:{TV} et:{RAISING} Léa:np lit:{TV} tout:np",
            "et (λx1.lit x1 Léa) (λx2.écrit x2 Ada) tout",
            "raise-right",
        ),
        (
            r"Eva:appb Joly:appe et:(appc\(n\n))/appc Éric:appb Halphen:appe",
            "et (λx1.Halphen (Éric x1)) (λx2.Joly (Eva x2))",
            "raise-left",
        ),
        (
            rf"Ada:np lit:{TV} Zola:np et:{GAPPING} Léa:np Hugo:np",
            "et (λx1.x1 Hugo Léa) (λx2.x2 Zola Ada) lit",
            "extract-head",
        ),
        (
            rf"A:np lit:{TV} B:np ,:{GAPPING} C:np D:np et:{GAPPING} E:np F:np",
            "et (λx1.x1 F E) (, (λx2.x2 D C) (λx3.x3 B A)) lit",
            "wrap-left",
        ),
        (
            r"A:np donne:((np\s)/pp_a)/np B:np àC:pp_a et:((np*pp)\(np*<0>[0]pp))/(np*pp) D:np àE:pp_a",
            "donne π₁(et ⟨D, àE⟩ ⟨B, àC⟩) π₂(et ⟨D, àE⟩ ⟨B, àC⟩) A",
            "pair",
        ),
        (
            r"A:np lit:(np\s)/np B:np ici:s\1s et:((np*(s\1s))\(np*(s\1s)))/(np*(s\1s)) D:np là:s\1s",
            "π₂(et ⟨D, là⟩ ⟨B, ici⟩) (lit π₁(et ⟨D, là⟩ ⟨B, ici⟩) A)",
            "rest-after",
        ),
        (r"pleut:s a:(s/np)/(np\s_ppart) dit:s\1(np\s_ppart) Ada:np", "a (dit pleut) Ada", "quote-left"),
    ],
)
def test_rules(sentence, term, postulate):
    shown, reading = next(readings(sentence))
    assert shown == term
    assert postulate in {step.name for step in steps(reading.derivation)}
    with pytest.raises(ProofError):
        derived_reading(reading.derivation, len(reading.types), "lambek", find_logic("NL"))


@pytest.mark.parametrize(
    "sentence",
    [
        r"Ada:np a:(np\s)/(np\s_ppart) dormir:np\s_inf",
        r"Ada:np a:(np\s)/(np\s_ppart) pas:(np\s)/(np\s) dormir:np\s_inf",
        r"Ada:np parle:(np\s)/pp_a de:pp_de/np Léa:np",
        rf"livre:n que:(n\n)/s Ada:np lit:{TV}",
        rf"A:np donne:((np\s)/pp)/np àB:pp et:{RAISING} C:np lit:{TV} tout:np",
        r"chats:n dorment:np\s",
    ],
)
def test_what_has_no_proof(sentence):
    assert not list(readings(sentence))


def test_a_reading_has_the_types_spelled_out():
    _, reading = next(readings(r"Ada:np est:(np\s)/pass très:passm/passm lue:pass ici:passa", "s"))
    assert reading.types[1:3] == [formula(r"(np\s)/(np\s_pass)"), formula(r"(np\s_pass)/(np\s_pass)")]


def test_the_compact_logic_has_non_logical_rules():
    assert next(readings(r"chats:n lavés:pass dorment:np\s", logic="french-compact"))[0] == (
        "dorment bare[passive[lavés] chats]"
    )


def test_both_attachments_are_found():
    found = {term for term, _ in readings(r"fils:n du:(n\n)/n roi:n fou:n\n", nbest=4)}
    assert found == {"du (fou roi) fils", "fou (du roi fils)"}


def test_neighbours_that_combine_show_each_other_something():
    texts = rf"""np n s np\s {TV} s\1s s\1(np\s_ppart) (s/np)/(np\s_ppart) s\1(s/np) (n\n)/(s/<1>[1]np) {RAISING}
    {GAPPING} ((np\s)/pp)/np pp ((np*pp)\(np*<0>[0]pp))/(np*pp) np*<0>[0]pp (appc\(n\n))/appc n\n"""
    rules, types = LambekRules(), list(map(formula, texts.split()))
    licences = [licence for type_ in types for side in rules.offers(type_) for licence in side]
    states = {step.state for type_ in types for step in rules.lexical(type_)}
    states |= {step.state for licence, state in product(licences, states) for step in licence(state)}
    joined = [pair for pair in product(states, repeat=2) if rules.combine(*pair)]
    assert len(joined) > 40
    for left, right in joined:
        assert rules.contacts(left)[1] & rules.contacts(right)[0], (left, right)


def test_every_derivation_of_the_chart_expands_into_a_valid_proof():
    rng = random.Random(0)
    sentences = [
        r"np (np\s)/(np\s) (np\s)/((np\s)/<1>[1]pp_a) (np\s)/(np\s_ppart) ((np\s_ppart)/pp_a)/np np",
        rf"np {TV} np {GAPPING} np np",
        rf"np {TV} {RAISING} np {TV} np",
        r"n (n\n)/(s/<1>[1]np) np cl_r (cl_r\(np\s))/(np\s_inf) (np\s_inf)/np",
    ]
    proved = 0
    for _ in range(60):
        types = rng.choice(sentences).split()
        for _ in range(rng.randint(1, 3)):
            types.insert(rng.randint(1, len(types)), r"s\1s")
        proved += len(list(readings(" ".join(f"w:{type_}" for type_ in types), nbest=3)))
    assert proved > 50
