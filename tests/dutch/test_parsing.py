"""The bundled Dutch model, through the API and the command line."""

import json
import subprocess
import sys

import pytest

import lambent
from lambent.logic.terms import Lam, subterms

EGGS = "De eieren die de kip legt zijn groot."
SENTENCES = [EGGS, "Ada leest boeken.", "Bo eet vis.", "Wie heeft dat gezien?", "Hij kwam, zag en overwon."]


@pytest.fixture(scope="module")
def parser():
    return lambent.load("nl")


def arcs(record, reading=0):
    words = record.words
    return {f"{words[head]} {label} {words[word]}" for head, label, word in record.readings[reading].dependencies}


@pytest.mark.parametrize(
    ("sentence", "wanted"),
    [
        (EGGS, "zijn su eieren; eieren mod die; die body legt; legt obj1 die; legt su kip"),
        ("Ik weet dat hij Marie het boek ziet lezen.", "ziet su hij; ziet vc lezen; lezen obj1 boek"),
        ("Welk boek heeft zij gelezen?", "boek body heeft; gelezen obj1 boek; heeft su zij"),
        ("Hij leest een boek en drinkt koffie.", "leest su Hij; drinkt su Hij; en cnj leest; en cnj drinkt"),
    ],
)
def test_constructions(parser, sentence, wanted):
    record = parser(sentence)
    lambent.check_record(record)
    assert set(wanted.split("; ")) <= arcs(record)


def test_a_relative_clause_has_a_real_hypothesis_and_words_have_lemmas(parser):
    record = parser(EGGS)
    assert str(record.readings[0].types[2]) == "(np -obj1-> ssub) -rhd_body-> np -mod-> np"
    assert any(isinstance(part, Lam) for part in subterms(record.readings[0].term))
    assert [(token.lemma, token.pos) for token in record.tokens[:2]] == [("de", "DET"), ("ei", "NOUN")]


def test_nbest_has_both_readings_of_an_ambiguous_relative(parser):
    record = parser("eieren die kippen leggen", nbest=5)
    found = [arcs(record, reading) for reading in range(5)]
    assert any({"leggen su die", "leggen obj1 kippen"} <= reading for reading in found)
    assert any({"leggen obj1 die", "leggen su kippen"} <= reading for reading in found)
    assert len(set(map(frozenset, found))) == 5
    scores = [reading.score for reading in record.readings]
    assert scores == sorted(scores, reverse=True)
    assert record.readings[0] == parser("eieren die kippen leggen").readings[0]


def test_goal_and_pins(parser):
    assert str(parser("de oude man", goal="np").readings[0].goal) == "np"
    assert str(parser("Ada leest.", goal="ssub").readings[0].types[1]) == "np -su-> ssub"
    for role in "su", "obj1":
        record = parser("eieren die kippen leggen", pins={1: f"(np -{role}-> ssub) -rhd_body-> np -mod-> np"})
        assert f"leggen {role} die" in arcs(record)
    with pytest.raises(lambent.LambentError, match="pinned on token 9"):
        parser("Ada leest.", pins={9: "np"})
    with pytest.raises(lambent.LambentError, match="must be a linear type"):
        parser("Ada leest.", goal="s/np")


def test_a_record_does_not_depend_on_its_batch(parser):
    together = list(parser.pipe(SENTENCES * 3))
    for record, sentence in zip(together, SENTENCES * 3, strict=True):
        alone = parser(sentence)
        assert (record.tokens, record.readings) == (alone.tokens, alone.readings)


def test_headlines_and_curly_quotes_parse_as_running_text(parser):
    types = parser("Minister treedt af na debat").readings[0].types
    assert parser("MINISTER TREEDT AF NA DEBAT").readings[0].types == types
    assert parser("Minister Treedt Af Na Debat").readings[0].types == types
    assert parser("“Kom”, zei ze.").readings == parser('"Kom", zei ze.').readings


@pytest.mark.parametrize("unit", ["de kat van", "en", "zeer", "die dat ziet ,", ","])
def test_500_tokens_get_a_proof_and_501_are_refused(parser, unit):
    words = (unit.split() * 500)[:500]
    longest, too_long, after = parser.pipe([" ".join(words), " ".join([*words, "nu"]), "Ada leest."])
    assert (longest.status, too_long.status, after.status) == ("proved", "refused", "proved")
    lambent.check_record(longest)
    assert json.loads(lambent.encode_record(longest))["status"] == "proved"


def test_the_command_prints_types_term_and_dependencies(command):
    output = command("parse", "--lang", "nl", EGGS).stdout
    assert "(np ─obj1→ ssub) ─rhd_body→ np ─mod→ np" in output
    assert "λx1.legt x1 (de kip)" in output
    assert "legt ─su→ kip" in output


def test_text_as_people_save_it_gives_the_same_records(command, tmp_path):
    def parsed(data, *options):
        (path := tmp_path / "text.txt").write_bytes(data)
        return command("parse", "--lang", "NL", "-i", path, "--format", "json", *options).stdout

    clean = parsed("\n".join(SENTENCES).encode(), "--lines")
    assert clean.count("\n") == len(SENTENCES)
    assert parsed("\r\n".join(SENTENCES).encode("utf-8-sig") + b"\r\n", "--lines") == clean
    assert parsed("  ".join(SENTENCES).replace("de kip", "de\nkip").encode()) == clean
    assert parsed("\n\n\n".join(SENTENCES).encode(), "--jobs", "2") == clean


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("Goed.\nCafé.".encode("latin-1"), "text.txt, line 2: this is not UTF-8"),
        ("Goed.".encode("utf-16"), "text.txt, line 1: this is not UTF-8"),
        (b"# sent_id = 1\n", "expected plain text, but this is CoNLL-U"),
    ],
)
def test_bad_input_is_named_and_leaves_the_output_as_it_was(command, tmp_path, data, message):
    (tmp_path / "text.txt").write_bytes(data)
    (output := tmp_path / "out.jsonl").write_text("before")
    result = command("parse", "--lang", "nl", "-i", tmp_path / "text.txt", "-o", output)
    assert (result.exit_code, output.read_text()) == (1, "before")
    assert message in result.stderr


@pytest.mark.parametrize("lang", ["nl", "fr", "en", "pl"])
def test_awkward_lines(command, corpora, tmp_path, lang):
    if not (lines := corpora.parent / "inputs/awkward-lines.nl.txt").exists():
        pytest.skip("the awkward lines are not beside the corpora")
    command("parse", "--lang", lang, "--lines", "-i", lines, "-o", bank := tmp_path / "bank.jsonl")
    records = list(lambent.read_bank(bank))
    assert [record.id for record in records if not record.readings] == ["2", "16"]
    assert len(records) == 23
    assert command("check", bank).exit_code == 0


def test_parsing_does_not_import_pytorch():
    program = "import sys, lambent; lambent.load('nl')('Ada leest.'); sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
