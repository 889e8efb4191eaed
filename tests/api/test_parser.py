import pickle

import pytest

import lambent


@pytest.fixture(scope="module")
def parser():
    return lambent.load("nl")


def test_text_that_was_decoded_wrongly_is_refused_and_its_neighbours_go_on(parser):
    records = list(parser.pipe(["Ada leest.", b"caf\xe9".decode(errors="surrogateescape"), "Bob ook."]))
    assert [record.status for record in records] == ["proved", "refused", "proved"]
    assert "caf\ufffd".encode() in lambent.encode_record(records[1])


def test_the_lines_of_a_file_from_windows_give_the_same_records(parser):
    assert (
        list(parser.pipe(["\ufeffAda leest.\r\n"])) == list(parser.pipe("\ufeffAda leest.")) == [parser("Ada leest.")]
    )


@pytest.mark.parametrize(("sentence", "cause"), [(["Ada", "leest"], "tokenized=True"), (float("nan"), "not float")])
def test_a_sentence_must_be_a_string(parser, sentence, cause):
    with pytest.raises(TypeError, match=cause):
        list(parser.pipe([sentence]))


@pytest.mark.parametrize(("keyword", "value"), [("task", "tags"), ("method", "backwards"), ("jobs", -1), ("beta", 2)])
def test_a_mistyped_value_is_not_ignored(parser, keyword, value):
    with pytest.raises(lambent.LambentError, match=f"{keyword} must be"):
        list(parser.pipe(["Ada leest."], **{keyword: value}))


def test_a_parser_can_be_sent_to_another_process(parser):
    assert pickle.loads(pickle.dumps(parser))("Ada leest.") == parser("Ada leest.")


def test_every_public_name_is_listed_and_can_be_imported():
    assert "load" in dir(lambent)
    assert all(getattr(lambent, name).__name__ == name for name in dir(lambent))
