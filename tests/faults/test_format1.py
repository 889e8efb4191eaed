"""What the first release wrote still opens, and still means the same."""

import json

import pytest

import lambent
from lambent.semantics.sentences import add_meanings

TRANSITIVE = ["np", "np -obj1-> np -su-> smain", "np"]


def test_the_bank_passes_and_is_written_back_without_loss(format1):
    records = list(lambent.read_bank(format1 / "bank.jsonl"))
    assert {record.calculus for record in records if record.readings} == {"linear", "lambek", "ccg"}
    for record, line in zip(records, (format1 / "bank.jsonl").read_bytes().splitlines(), strict=True):
        lambent.check_record(record)
        written = json.loads(lambent.encode_record(record))
        assert all(written[key] == value for key, value in json.loads(line).items() if key != "format")


def test_the_model_parses(format1):
    record = lambent.load(model=format1 / "model")("Ada leest boeken")
    assert list(map(str, record.readings[0].types)) == TRANSITIVE


@pytest.mark.parametrize("folder", ["tagger", "maxent"])
def test_a_tagger_tags(format1, folder):
    record = lambent.load(model=format1 / folder).tag("Ada leest boeken")
    assert [str(token.supertags[0][0]) for token in record.tokens] == TRANSITIVE


def test_the_grammar_parses(format1):
    record = lambent.load(grammar=format1 / "toy.grammar")("every cat sees Ada")
    assert [reading.meaning for reading in record.readings] == ["all x.(cat(x) -> sees(x,ada))"]


def test_the_meanings_apply(format1):
    record = next(r for r in lambent.read_bank(format1 / "bank.jsonl") if r.text == "Ada reads a book")
    add_meanings([record], format1 / "toy.meanings")
    assert record.readings[0].meaning == "exists x.(book(x) & read(ada,x))"
