"""Gluing, with the Polish grammar cut down so that sentences fall into pieces."""

import random

import numpy as np
import pytest
from lfg.sketches import lemma, tree

from lambent.languages.pl.lfg.scoring import Report
from lambent.lfg import LfgParser, Options, bundled_grammar, read_grammar
from lambent.lfg.charts.fragments import chained, token
from lambent.lfg.fstructures import FStructure, SemanticForm
from lambent.lfg.gluing.conversion import conversion_for, read_conversion
from lambent.lfg.gluing.functions import arcs_of
from lambent.lfg.gluing.gluer import glue, links
from lambent.lfg.gluing.tree_scores import TreeScores, given_tree
from lambent.logic.errors import LambentError
from lambent.record import Token

pytest.importorskip("morfeusz2")


def cut_down(rules, conversion=None):
    text = bundled_grammar("pl").read_text("utf-8") + f"CUT POLISH RULES (1.0) {rules} ----"
    return LfgParser(read_grammar(text), Options(prune=True), conversion=conversion)


@pytest.fixture(scope="module")
def plain():
    """No dashes, predicates or coordination."""
    return cut_down(
        """BREAK = COMMA.
        DEPENDENT = { @COMPLEMENT | NP: @CLOSED (^ SUBJ)=! (! CASE)=nom }.
        S --> @(CLAUSE V).
        NP --> (AP: @ADJUNCT @AGREE) { N | PRON } (AP: @ADJUNCT @AGREE)."""
    )


@pytest.fixture(scope="module")
def bare():
    """Every word is a piece or a TOKEN."""
    return cut_down("ROOT --> STOP. S --> V. NP --> N. AP --> A. ADVP --> ADV. PP --> STOP. VP --> STOP. CP --> STOP.")


def test_the_rose_of_the_paper(plain):
    analysis = plain(
        tree(
            "Róża/nsubj/6 –/punct/4 wysoko/advmod/4 osadzona/acl/1 –/punct/4 patrzyła/root/0 przed/case/8 siebie/obl/6"
            " nad/case/10 miarę/obl/11 otwartymi/acl/12 oczami/obl/6 ./punct/6"
        )
    )
    assert [piece.category for piece in analysis.pieces] == ["NP", "TOKEN", "AP", "TOKEN", "S", "TOKEN"]
    assert list(links(analysis.fragments))[4]["SUBJ"].is_dropped
    top = analysis.fstructure
    assert (analysis.status, lemma(top), lemma(top["*SUBJ"]).lower()) == ("glued", "patrzyć", "róża")
    assert "SUBJ" not in top.attributes  # with the dropped pronoun there would be two subjects
    assert [lemma(adjunct) for adjunct in top["*SUBJ"]["*ADJUNCT"].members] == ["osadzić"]


def test_the_parking_spaces_of_the_paper(plain):
    analysis = plain(
        tree("Wyznaczone/root/0 zostaną/aux/1 również/advmod/4 miejsca/nsubj/1 parkingowe/amod/4 ./punct/1")
    )
    top = analysis.fstructure
    assert (analysis.status, str(top.predicate)) == ("glued", "'zostać<SUBJ,XCOMP-PRED>'")
    assert (lemma(top["*XCOMP-PRED"]), lemma(top["SUBJ"])) == ("wyznaczyć", "miejsce")
    assert top["*XCOMP-PRED"]["SUBJ"] is top["SUBJ"]


@pytest.mark.parametrize(
    "sketch",
    [
        "To/root/0 był/aux/1 sukces/nsubj/1",
        "Wynik/root/0 to/cop/1 był/aux/1 sukces/nsubj/1",
    ],
)
def test_predicative_to_takes_its_tense_from_the_auxiliary(bare, sketch):
    sentence = tree(sketch)
    for word in sentence.words:
        word.xpos = "pred" if word.form.lower() == "to" else ""
    top = bare(sentence).fstructure
    assert (lemma(top), top["*TENSE"], lemma(top["SUBJ"])) == ("to", "past", "sukces")
    assert "być" not in str(top)


def test_coordination(bare):
    top = bare(tree("Krowy/nsubj/6 ,/punct/3 psy/conj/1 i/cc/5 konie/conj/1 śpią/root/0")).fstructure
    assert [lemma(member) for member in top["*SUBJ"].members] == ["krowa", "pies", "koń"]
    assert top["*SUBJ"]["*COORD-FORM"] == "i"


@pytest.mark.parametrize(("verb", "function"), [("Używa", "OBJ"), ("Zabrakło", "OBL-GEN")])
def test_valence_chooses_the_function_of_an_object(bare, verb, function):
    assert lemma(bare(tree(f"{verb}/root/0 książek/obj/1")).fstructure[f"*{function}"]) == "książka"


def test_tokens_are_glued_too(bare):
    analysis = bare(tree("Nie/advmod/2 śpi/root/0 w/case/4 domu/obl/2 ☺/discourse/2"))
    place, smile = analysis.fstructure["*ADJUNCT"].members
    assert (analysis.fstructure["*NEG"], place["*PFORM"], smile["TOKEN"]) == ("+", "w", "☺")


def test_a_label_with_no_match_stays_and_so_does_one_that_would_break_uniqueness(bare):
    top = bare(tree("Kot/nsubj/3 pies/nsubj/3 śpi/root/0 koń/orphan/3")).fstructure
    assert [lemma(top.attributes[name]) for name in ("*SUBJ", "nsubj", "orphan")] == ["kot", "pies", "koń"]


def test_a_dropped_object_gives_way_wherever_it_stood():
    reading = chained([token(0, "każe"), token(1, "go")])
    verb, pronoun = reading.fstructure["FIRST"], FStructure({"PRED": SemanticForm("pro")})
    verb.attributes = {
        "PRED": SemanticForm("kazać", ("OBJ",), word=0),
        "OBJ": pronoun,
        "XCOMP": FStructure({"SUBJ": pronoun}),
    }
    glue(reading, [Token("każe", 0, 4), Token("go", 5, 7)], given_tree([-1, 0], ["root", "obj"]), conversion_for("pl"))
    assert verb["*OBJ"] is verb["XCOMP"]["SUBJ"]
    assert "'pro'" not in str(verb)


def test_the_arcs_inside_pieces_constrain_the_parser():
    # Left alone, the parser makes the second word the root; a piece says that it depends on the first.
    heads = np.array([[0.1, 0, 0.6, 0.3], [0.8, 0.1, 0, 0.1], [0.3, 0.1, 0.6, 0]], np.float32)
    guess = TreeScores(heads, np.ones((3, 1), np.float32), ["dep"], lambda *_: np.ones((3, 1), np.float32))
    assert (guess.tree({})[0], guess.tree({1: 0})[0]) == ([1, -1, 1], [2, 0, -1])


def misparsed(plain, sentence, heads, labels):
    """The sentence in pieces, glued by a parser that gives such a tree 80%."""
    analysis = LfgParser(plain.grammar)(sentence)
    names = ["nsubj", "obj", "iobj", "obl", "nmod:poss", "ccomp", "root"]
    arcs = np.eye(len(heads) + 1, dtype=np.float32)[np.array(heads) + 1] * 0.8 + 0.2 / len(heads)
    rows = np.eye(len(names), dtype=np.float32)[[names.index(label) for label in labels]] * 0.8 + 0.03
    guess = TreeScores(arcs, rows, names, lambda words, heads: rows[words + 0 * heads])
    plain.joiner.join(analysis, guess)
    return analysis.fstructure


def test_the_case_of_a_piece_outweighs_a_predicted_label(bare):
    top = misparsed(bare, "Pomaga kobiecie sąsiad", [-1, 0, 0], ["root", "obj", "obj"])
    assert (lemma(top["*SUBJ"]), lemma(top["*OBJ-TH"])) == ("sąsiad", "kobieta")


def test_a_finite_clause_outweighs_a_predicted_root(bare):
    top = misparsed(bare, "Sąsiad śpi", [-1, 0], ["root", "nmod:poss"])
    assert (lemma(top), lemma(top["*SUBJ"])) == ("spać", "sąsiad")


def test_a_piece_is_scored_by_the_gold_arc_that_leaves_it(plain):
    analysis = plain(tree("Nowy/amod/2 sąsiad/nsubj/4 –/punct/4 śpi/root/0"))
    report = Report()
    report.add(tree("Nowy/nsubj/4 sąsiad/appos/1 –/punct/4 śpi/root/0"), analysis)
    assert (report.pieces.total, report.pieces.labelled, report.tops.labelled) == (2, 100, 50)


def test_any_tree_gives_one_structure_with_every_word_in_it(plain, bare):
    chance = random.Random(0)
    words = "kot psy był to zostaną wyznaczone i nie w się śpi szybko , nowy pięć"
    labels = "nsubj obj cop aux aux:pass conj cc case punct xcomp obl amod mark expl:pv dep"
    for _ in range(150):
        order = chance.sample(range(1, 8), 7)
        heads = {word: chance.choice(order[:place]) if place else 0 for place, word in enumerate(order)}
        rows = (
            f"{chance.choice(words.split())}/{chance.choice(labels.split()) if heads[n] else 'root'}/{heads[n]}"
            for n in range(1, 8)
        )
        top = chance.choice([plain, bare])(tree(sketch := " ".join(rows))).fstructure
        assert sorted(word for part in top.walk() for word in part.words) == list(range(7)), sketch
        assert len(arcs_of(top, conversion_for("pl"))) == 7, sketch


def test_rules_are_data(tmp_path):
    (path := tmp_path / "rules.toml").write_text('format = 1\n[[rules]]\nlabel = ["nsubj"]\nfunction = "AGENT"\n')
    own = cut_down("S --> V.", read_conversion(path))
    assert lemma(own(tree("Kot/nsubj/2 śpi/root/0")).fstructure["*AGENT"]) == "kot"
    path.write_text('format = 1\n[[rules]]\nlabel = ["nsubj"]\n')
    with pytest.raises(LambentError, match=r"rules\.toml: .*needs a function"):
        read_conversion(path)
