"""Training taggers, scoring them, plotting, and parsing from one's own types, as a user does it."""

import json
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from dutch_trees import treebank

from lambent.bank import decode_record, encode_record
from lambent.checking import check_record
from lambent.cli import lambent

TYPED = """eieren : np
die : (np -obj1-> ssub) -rhd_body-> np -mod-> np
kippen : np
leggen : np -su-> smain | np -obj1-> np -su-> ssub
.

Ada : np
leest : np -obj1-> np -su-> smain
"""


@pytest.fixture(scope="module")
def bank(dutch_bank, tmp_path_factory):
    path = tmp_path_factory.mktemp("bank") / "bank.jsonl"
    path.write_bytes(b"".join(encode_record(record) + b"\n" for record in dutch_bank.values()))
    return path


@pytest.fixture(scope="module")
def tagger(bank):
    folder = bank.with_name("tagger")
    result = CliRunner().invoke(lambent, ["train", str(bank), "--tagger", "maxent", "--lang", "nl", "-o", str(folder)])
    assert result.exit_code == 0, result.output
    return folder


def records(result):
    assert result.exit_code == 0, result.output
    found = [decode_record(line) for line in result.stdout.splitlines()]
    for record in found:
        check_record(record)
    return found


def parse_types(command, tagger, text):
    return command("parse", "--model", tagger, "--types", "-", "--format", "json", stdin=text)


def test_own_types_are_parsed_however_they_are_typed(command, tagger):
    first, second = clean = records(parse_types(command, tagger, TYPED))
    assert (first.status, second.status) == ("proved", "failed")
    assert (3, "obj1", 1) in first.readings[0].dependencies
    assert "np -1" in second.reason
    separated = [TYPED.replace(" : ", separator) for separator in ("\t", ": ", ":", " :")]
    for text in *separated, "\ufeff\n\n" + TYPED.replace("\n", " \r\n"), f"# my types\n{TYPED}# the end":
        assert records(parse_types(command, tagger, text)) == clean


def test_a_type_that_cannot_be_read_gets_its_line_and_column(command, tagger):
    result = parse_types(command, tagger, "Ada : np\nleest : np -su-> (smain\n")
    assert result.exit_code == 1
    assert "line 2, column 24: expected ')'" in result.output
    assert "a line has one word and its type" in parse_types(command, tagger, "Ada leest boeken.").output


def test_a_record_without_tokens_keeps_its_status(command, tagger):
    line = '{"format": 1, "id": "1", "text": "", "calculus": "linear", "status": "error", "reason": "a broken tree"}'
    assert decode_record(parse_types(command, tagger, line).stdout).reason == "a broken tree"


def test_a_bank_is_proved_again_from_its_types(command, tagger, bank, dutch_bank):
    parsed = records(command("parse", "--model", tagger, "--types", bank, "--format", "json"))
    for record, gold in zip(parsed, dutch_bank.values(), strict=True):
        assert [reading.types for reading in record.readings] == [reading.types for reading in gold.readings]


def test_pins_reach_the_backward_parser(command, tagger):
    pins = "--pin", 0, "np", "--pin", 1, "np -su-> whq"
    [record] = records(command("parse", "--model", tagger, "--format", "json", *pins, "Ada leest"))
    assert str(record.readings[0].goal) == "whq"


def test_a_tagger_tags_text(command, tagger):
    [record] = records(command("tag", "--model", tagger, "--beta", 1, "De kippen slapen."))
    assert [len(token.supertags) for token in record.tokens] == [1, 1, 1, 1]
    assert (record.status, record.tokens[0].pos) == ("tagged", "DET")


def test_a_treebank_is_scored_like_its_bank(command, tagger, bank, tmp_path):
    (trees := tmp_path / "trees.xml").write_text(treebank(), "utf-8")
    report = command("evaluate", "--model", tagger, bank).stdout
    assert command("evaluate", "--model", tagger, trees).stdout == report
    assert all(part in report for part in ("0.01", "unseen              -", "new types"))
    assert report != command("evaluate", "--model", tagger, bank, "--max-words", 4).stdout
    report = command("evaluate", "--model", tagger, bank, "--method", "backward").stdout
    assert all(part in report for part in ("sentences proved, %       100.00", "dependency F1", "exact terms"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--tagger", "maxent", "--merges", "50"], "--merges does not apply to a maxent tagger"),
        (["--sequential"], "--sequential does not apply to a parser"),
        (["--tagger", "constructive", "--merges", "many"], "a number, or `all`"),
        (["--splitter"], "train a parser into the folder first"),
    ],
)
def test_training_refuses_what_it_would_ignore(command, bank, tmp_path, arguments, message):
    assert message in command("train", bank, "-o", tmp_path, *arguments).output


def test_a_bank_of_another_calculus_is_named(command, tagger):
    token = {"form": "a", "start": 0, "end": 1}
    line = json.dumps({"format": 1, "id": "1", "text": "a", "calculus": "ccg", "status": "tagged", "tokens": [token]})
    assert "the bank is ccg, and the model is linear" in command("evaluate", "--model", tagger, "-", stdin=line).output


@pytest.mark.parametrize(("kind", "label"), [("frequency", "least count of a type"), ("ambiguity", "types a word")])
def test_plots_are_svg(command, bank, tmp_path, kind, label):
    assert command("plot", kind, bank, "-o", path := tmp_path / "plot.svg").exit_code == 0
    assert label in "".join(ElementTree.parse(path).getroot().itertext())
