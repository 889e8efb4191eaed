from pictures.analyses import eggs

import lambent
from lambent import prove
from lambent.logic.gentzen import gentzen
from lambent.logic.postulates import find_logic
from lambent.logic.proofs import Proof, eliminate, hypothesis, introduce, proof_of, word
from lambent.logic.types import Atom, over


def rules(inference):
    return [inference.rule, *(rule for premise in inference.premises for rule in rules(premise))]


def test_gentzen_form_has_the_postulates_and_no_cut():
    proof = prove(r"np, (np\s)/np => s/<1>[1]np", "extraction").readings[0].derivation
    last = gentzen(proof, find_logic("extraction"))
    assert last.sequent == r"np, (np\s)/np ⇒ s/◇₁□₁np"
    assert last.premises[0].premises[0].sequent == r"(np, (np\s)/np), ⟨□₁np⟩₁ ⇒ s"
    assert rules(last) == ["/R", "◇L", "associate", "/L", "□L", "Ax", "\\L", "Ax", "Ax"]


def test_a_detour_becomes_a_cut():
    a, b = Atom("a"), Atom("b")
    expanded = introduce(over(a, b), 1, eliminate(word(0, over(a, b)), hypothesis(1, b)))
    assert "Cut" in rules(gentzen(Proof("/E", a, (expanded, word(1, b))), find_logic("NL")))


def test_capital_atoms_keep_lambeks_order():
    proof = prove(r"NP, NP\S => S").readings[0].derivation
    assert gentzen(proof, find_logic("NL")).sequent == r"NP, NP\S ⇒ S"


def test_a_linear_antecedent_has_no_brackets():
    (reading,) = eggs(0).readings
    last = gentzen(proof_of(reading.term, reading.types), find_logic("NL"))
    assert last.sequent == "ap ─predc→ np ─su→ smain, ap, n ─invdet→ np, n ⇒ smain"


def test_a_picture_shows_the_term_and_the_meaning():
    picture = lambent.draw(lambent.load(grammar="scope")("Ada likes Bob"))
    assert picture.text().endswith("term: likes Bob Ada\nmeaning: like(Ada,Bob)")
    assert all("likes Bob Ada" in text and "like(Ada,Bob)" in text for text in (picture.svg(), picture.latex()))
