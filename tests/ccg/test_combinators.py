import itertools

import pytest
from nltk.ccg import combinator, lexicon
from readings import derived_reading

from lambent.calculi.ccg.notation import category
from lambent.calculi.ccg.type_changing import TYPE_CHANGES
from lambent.logic.categories import matches
from lambent.logic.ccg import combine, derive
from lambent.logic.errors import ProofError
from lambent.logic.postulates import find_logic
from lambent.logic.proofs import Proof, word
from lambent.logic.terms import show_term

ADVERB = r"(S\NP)\(S\NP)"


def words(*categories):
    return [word(index, category(text)) for index, text in enumerate(categories)]


def read(proof, length=9):
    return derived_reading(proof, length, "ccg", find_logic("NL"))


@pytest.mark.parametrize(
    ("rule", "left", "right", "result", "term"),
    [
        ("fa", "NP[nb]/N", "N", "NP", "f g"),
        ("ba", r"S[dcl]\NP", ADVERB, r"S[dcl]\NP", "g f"),
        ("fc", r"(S[dcl]\NP)/(S[b]\NP)", r"(S[b]\NP)/NP", r"(S[dcl]\NP)/NP", "λx1.f (g x1)"),
        ("fc", r"(S[dcl]\NP)/(S[b]\NP)", r"(S\NP)/(S\NP)", r"(S[dcl]\NP)/(S[b]\NP)", "λx1.f (g x1)"),
        ("bc", r"B\C", r"A\B", r"A\C", "λx1.g (f x1)"),
        ("fx", "S/S", r"S[b]\NP", r"S[b]\NP", "λx1.f (g x1)"),
        ("bx", r"(S[ng]\NP)/NP", ADVERB, r"(S[ng]\NP)/NP", "λx1.g (f x1)"),
        ("gfc", "A/B", "(B/C)/D", "(A/C)/D", "λx1.λx2.f (g x1 x2)"),
        ("gbx", r"((S[b]\NP)/PP)/NP", ADVERB, r"((S[b]\NP)/PP)/NP", "λx1.λx2.g (f x1 x2)"),
        ("bxs", "B/C", r"(A\B)/C", "A/C", "λx1.g x1 (f x1)"),
        ("fs", "(A/B)/C", "B/C", "A/C", "λx1.f x1 (g x1)"),
        ("conj", "conj", r"S[dcl]\NP", r"(S[dcl]\NP)\(S[dcl]\NP)", "f g"),
        ("fa", r"(?x\?x)/?x", "NP[pl]", r"NP[pl]\NP[pl]", "f g"),
        ("lp", "LRB", "NP", "NP", "g"),
        ("rp", "S[wq]", ".", "S[wq]", "f"),
    ],
)
def test_each_combinator_gives_its_category_and_term(rule, left, right, result, term):
    reading = read(derive(rule, *words(left, right)))
    assert (reading.goal, show_term(reading.term, "fg")) == (category(result), term)


def test_application_and_composition_agree_with_nltk():
    texts = [
        "A",
        "B",
        "A/B",
        r"A\B",
        "B/A",
        r"B\A",
        "A/A",
        r"A\A",
        r"(A\B)/B",
        r"(B/A)\A",
    ]  # NLTK ignores slashes in arguments
    entries = lexicon.fromstring(":- A, B\n" + "\n".join(f"w{i} => {text}" for i, text in enumerate(texts)))
    theirs = {
        "fa": combinator.ForwardApplication,
        "ba": combinator.BackwardApplication,
        "fc fx": combinator.ForwardComposition,
        "bc bx": combinator.BackwardComposition,
    }
    compared = 0
    for (i, left), (j, right) in itertools.product(enumerate(texts), repeat=2):
        pair = [entries.categories(f"w{index}")[0].categ() for index in (i, j)]
        for names, rule in theirs.items():
            expected = {category(str(result)) for result in rule.combine(*pair)} if rule.can_combine(*pair) else set()
            ours = {result for name, result in combine(category(left), category(right)) if name in names.split()}
            assert ours == expected, (left, right, names)
            compared += len(expected)
    assert compared > 30


@pytest.mark.parametrize(
    ("left", "right", "expected"),
    [
        ("NP", "NP[thr]", True),
        ("NP[nb]", "NP[expl]", True),
        ("NP[thr]", "NP[expl]", False),
        ("S/S", "S[dcl]/S[q]", False),
        ("S/NP", r"S\NP", False),
        ("N[sg,f]", "N[f]", True),
    ],
)
def test_features(left, right, expected):
    assert matches(category(left), category(right)) is matches(category(right), category(left)) is expected


def test_an_absorbed_mark_has_no_type_and_a_coordinating_one_has():
    first, comma, second, stop = words("NP", ",", "NP", ".")
    reading = read(derive("rp", derive("ba", first, derive("conj", comma, second)), stop), 4)
    assert reading.types == [first.type, comma.type, second.type, None]


def test_every_listed_type_change_is_accepted_and_named_in_the_term():
    for change in TYPE_CHANGES:
        if change.source is change.target.argument if change.rule == "conj" else False:
            continue
        before, after = [word(0, category(","))], [word(2, category(","))]
        premises = {"lex": ([], []), "rtc": ([], after)}.get(change.rule, (before, []))
        proof = Proof(change.rule, change.target, (*premises[0], word(1, change.source), *premises[1]))
        assert read(proof).term.name == change.name


@pytest.mark.parametrize(
    "proof",
    [
        Proof("fa", category("S"), tuple(words("NP", r"S\NP"))),
        Proof("ba", category("S[q]"), tuple(words("NP", r"S[dcl]\NP"))),
        Proof("ba", category("S"), (word(1, category("NP")), word(0, category(r"S\NP")))),
        Proof("ba", category("S"), (word(0, category("NP")), word(0, category(r"S\NP")))),
        Proof("rp", category("S"), tuple(words("S", "NP"))),
        Proof("lex", category("S[dcl]"), tuple(words("NP"))),
        Proof("tr", category("S/(S/NP)"), tuple(words("NP"))),
        Proof("tr", category(r"S/(S\PP)"), tuple(words("NP"))),
        Proof("conj", category(r"NP\NP"), tuple(words("N/N", "NP"))),
        Proof("ltc", category(r"S\S"), tuple(words("N", "NP"))),
        Proof("var", category("NP"), index=0),
        Proof("fa", category("NP")),
        word(9, category("NP")),
    ],
)
def test_the_checker_rejects(proof):
    with pytest.raises(ProofError):
        read(proof)
