import pickle

import pytest

import lambent
from lambent.bank import decode_record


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


def test_a_discourse_is_one_record_whose_meaning_spans_its_sentences(command):
    text = "A dog barks. It sleeps.\n\nAda sings.\n"
    output = command("parse", "--lang", "en", "--discourse", "--format", "json", stdin=text).stdout
    first, second = map(decode_record, output.splitlines())
    assert [sentence.id for sentence in first.sentences] == ["1.1", "1.2"] and second.text == "Ada sings."
    assert first.meaning == lambent.meaning(first.sentences, "en") and first.meaning.count("dog(") == 1
    assert "2 records, 2 proved; 3 proofs pass" in command("check", stdin=output).stdout
    assert "are not those of the text" in command("check", stdin=output.replace("It sleeps.", "It snores.", 1)).stderr


def test_a_format_of_meanings_takes_the_lexicon_of_the_language(command):
    assert "bark" in command("parse", "--lang", "en", "--format", "tptp", "A dog barks.").stdout
    assert "other scope:" in command("parse", "--lang", "en", "--scopes", "1", "Every dog sees a cat.").stdout
