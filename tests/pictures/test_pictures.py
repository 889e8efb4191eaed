import re
import shutil
import subprocess
from collections import Counter
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from given_analyses import french
from hypothesis import given
from hypothesis import strategies as st
from pictures.analyses import apples, coordination, eggs, extraction, long_conjunction, reads

from lambent.formats.characters import cells, printable
from lambent.formats.pictures import latex
from lambent.formats.pictures.deduction import lambek_tree
from lambent.formats.pictures.drawing import Span, Text
from lambent.formats.pictures.links import axiom_links, lexicalised
from lambent.formats.pictures.picture import KINDS, draw
from lambent.formats.pictures.svg import SVG
from lambent.formats.pictures.terminal import TERMINAL
from lambent.formats.pictures.trees import UNFOLDED
from lambent.formats.registry import entry, format_for, write
from lambent.logic.errors import LambentError
from lambent.logic.notation import read_type
from lambent.logic.postulates import find_logic
from lambent.record import Record, Token

LONG = eggs(9)  # forty words
AWKWARD = [r"$5&10%_^~{x}#\input{secret}", "<script>alert(1)</script>", "vοorbeeld👍🏽猫", "a" * 5000, "\x1b[2J\0]"]
FAILED = Record(id="%2", text="p => q", calculus="lambek", status="failed", reason="<no> proof & no $")
RECORDS = [eggs(), extraction(), coordination(), LONG, apples(60), FAILED, *(reads(word, "Łódź") for word in AWKWARD)]


def above_the_term(picture):
    return picture.text().partition("\n\nterm: ")[0].splitlines()


def test_natural_deduction():
    assert draw(reads()).text().splitlines() == [
        "         leest            boeken",
        "───────────────────────   ──────",
        "np ─obj1→ np ─su→ smain     np      Ada",
        "────────────────────────────── →E   ───",
        " leest boeken ⊢ np ─su→ smain       np",
        " ───────────────────────────────────── →E",
        "       Ada leest boeken ⊢ smain",
        "",
        "term: leest boeken Ada",
    ]


def test_a_ccg_derivation_hangs_from_its_words():
    lines = above_the_term(draw(coordination()))
    assert lines[0].split() == ["Ada", "wrote", "and", "Bo", "read", "poems"]
    assert [line.replace("─", "").split() for line in lines[3::2]] == [
        [">T", ">T", "lex"],
        [">B", ">B"],
        ["conj"],
        ["<"],
        [">"],
    ]
    assert lines[-1].strip() == "S[dcl]"


def test_a_lambek_proof_shows_what_a_postulate_does():
    assert re.search(r"Ada ∘ \(reads ∘ ⟨x₁⟩₁\) ⊢ s\n.*─ move\n.*\(Ada ∘ reads\) ∘ ⟨x₁⟩₁ ⊢ s", draw(extraction()).text())


def test_a_shortened_antecedent_still_shows_what_each_postulate_does():
    words = r"a|V|(np\s)/(np\s_ppart) vu|VPP|(np\s_ppart)/np hier|ADV|s\1s au|P|(s\1s)/n grand|ADJ|n/n marché|NC|n"
    record = french(rf"Ada|NPP|np le|CLO|(np\s)/((np\s)/<1>[1]np) {words}")
    steps = [lambek_tree(record.readings[0].derivation, record.words, find_logic(record.logic)).root]
    for step in steps:
        steps += step.premises
    moves = [step for step in steps if step.rule and step.rule.startswith(("wrap", "sink", "extract"))]
    assert "…" in steps[0].label[0].text and len(moves) > 4
    assert all(step.label != step.premises[0].label for step in moves)


def test_a_tagged_record_shows_its_best_supertags():
    tokens = [Token("Ada", 0, 3, supertags=[(read_type("np"), 0.9), (read_type("n"), 0.1)])]
    record = Record(id="1", text="Ada", calculus="linear", status="tagged", tokens=tokens)
    assert entry(record, 1, "net")[0] == b"1  Ada\ntagged\nAda  np\n\n"


def test_gentzen_form_has_left_and_right_rules():
    lines = above_the_term(draw(extraction(), "gentzen", width=UNFOLDED))
    assert set(" ".join(lines).split()) >= {"/R", "◇L", "□L", "move"}
    assert lines[-1].endswith("⇒ np")


def test_axiom_links_follow_a_hypothesis_and_a_rule():
    (reading,) = extraction().readings
    # Atoms are numbered argument first: those of `that` are np, s, n, n and those of `reads` are np, np, s.
    term, types, silent = lexicalised(reading, "lambek")
    assert silent == [("bare", 0)]
    assert axiom_links(term, types, reading.goal) == [
        ((0, 0), (1, 2)),
        ((1, 0), (3, 0)),
        ((1, 1), (3, 2)),
        ((1, 3), (4, 0)),
        ((2, 0), (3, 1)),
        ((4, 1), (5, 0)),
    ]


@pytest.mark.parametrize("record", [eggs(2), coordination(), long_conjunction()])
def test_in_a_net_each_atom_has_a_link_above_it(record):
    *_, feet, types, _ = above_the_term(draw(record, "net", width=UNFOLDED))
    atoms = re.finditer(r"(?<![─\w\[])\w+(\[\w+\])?", types)
    assert {feet[atom.start() : atom.end()].strip() for atom in atoms} == {"│"}


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("width", [72, 100])
@pytest.mark.parametrize("record", [LONG, apples(60)], ids=["nested", "flat"])
def test_long_sentences_fit_the_width(record, kind, width):
    assert max(map(len, draw(record, kind, width=width).text().splitlines())) <= width


@pytest.mark.parametrize("record", [LONG, coordination()], ids=["linear", "ccg"])
def test_folding_loses_no_step_and_each_part_is_mentioned_once(record):
    def rules_and_words(width):
        spans = [
            span for mark in draw(record, width=width).marks(TERMINAL) if isinstance(mark, Text) for span in mark.label
        ]
        return Counter(span.text for span in spans if span.style in ("rule", "word"))

    assert rules_and_words(40) == rules_and_words(UNFOLDED)
    mentions = Counter(re.findall(r"\((\d+)\)", draw(record, width=40).text()))
    assert mentions and mentions == {str(number + 1): 2 for number in range(len(mentions))}


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("medium", [TERMINAL, SVG])
def test_no_two_texts_overlap(kind, medium):
    for record in (eggs(3), extraction(), coordination()):
        marks = draw(record, kind).marks(medium)
        boxes = sorted((round(it.y, 3), it.x, it.x + medium.measure(it.label)) for it in marks if isinstance(it, Text))
        assert all(a[0] != b[0] or a[2] <= b[1] + 1e-6 for a, b in pairwise(boxes))


@pytest.mark.parametrize("width", [None, 45, UNFOLDED])
def test_a_long_meaning_stays_inside_an_image_in_a_wider_font(width):
    fonts = pytest.importorskip("matplotlib.font_manager")
    dejavu = fonts.get_font(fonts.findfont("DejaVu Sans"))
    record = reads()
    record.readings[0].meaning = " & ".join(f"(student(x{n}) -> (Subject(e{n},x{n}) & x{n} = ada))" for n in range(9))
    root = ElementTree.fromstring(draw(record, width=width).svg())
    margin = float(re.findall(r"[-\d.]+", root.find("{*}g").get("transform"))[0])
    lines = [text for text in root.findall(".//{*}text") if "student" in "".join(text.itertext())]
    assert lines
    for line in lines:
        end = margin + float(line.get("x"))
        for span in line:
            dejavu.set_size(float(span.get("font-size")), 72)
            end += sum(dejavu.load_char(ord(letter)).linearHoriAdvance for letter in span.text) / 65536
        assert end <= float(root.get("width"))


def test_wide_characters_keep_a_terminal_picture_aligned():
    *_, feet, words = draw(reads("猫猫猫", "e\u0301"), "arcs").text().splitlines()
    assert cells(words).index("é") == feet.rindex("▼")


@given(st.text(max_size=30))
def test_any_text_stays_text_in_svg(text):
    root = ElementTree.fromstring(SVG.render([Text(0, 0, (Span(text, "word"),))], text))
    assert [element.text or "" for element in root.iter() if element.tag.endswith(("title", "tspan"))] == [
        printable(text)
    ] * 2


@pytest.mark.parametrize("kind", KINDS)
def test_a_file_of_pictures_has_every_record(kind):
    root = ElementTree.fromstring(b"".join(write(RECORDS, format_for("a.svg", kind))))
    assert {element.tag.partition("}")[2] for element in root.iter()} == {
        "svg",
        "title",
        "g",
        "rect",
        "path",
        "text",
        "tspan",
    }
    assert "failed: <no> proof & no $" in "".join(root.itertext())
    text = b"".join(write(RECORDS, kind)).decode()
    assert len(re.findall(r"^(?:1|%2)  \S", text, re.MULTILINE)) == len(RECORDS) and "\x1b" not in text


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_latex_compiles_and_keeps_within_the_page(tmp_path):
    letters = "".join(map(chr, [*range(1, 0x250), *range(0x2000, 0x2200)]))
    paragraphs = [latex.escape(" ".join(letters)) + "\n"]
    paragraphs += (entry(it, 1, format_for("a.tex", kind))[0].decode() for kind in KINDS for it in RECORDS[1:])
    (tmp_path / "pictures.tex").write_text("".join(latex.document(paragraphs)), "utf-8")
    command = ["pdflatex", "-draftmode", "-interaction=nonstopmode", "-no-shell-escape", "pictures.tex"]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace", timeout=300, check=False)
    assert log.returncode == 0, re.findall(r"^!.*\n.*\n.*", log.stdout, re.MULTILINE)[:5]
    assert "Overfull" not in log.stdout


def test_results_draw_themselves_in_jupyter():
    assert draw(reads(), "arcs")._repr_svg_().startswith("<svg")
    assert "leest" in reads()._repr_svg_() and "failed" in FAILED._repr_svg_()


def test_what_cannot_be_drawn_is_explained():
    with pytest.raises(LambentError, match="no reading 0"):
        draw(FAILED)
    with pytest.raises(LambentError, match="the kinds are proof"):
        draw(reads(), "tree")
