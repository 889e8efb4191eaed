"""The model of many languages, opened for one of them, and the Polish one that it taught."""

import pytest

import lambent
from lambent.api.source import Source
from lambent.network.hub import DEFAULT_ENCODER
from lambent.network.model import Model
from lambent.network.scorer import Network


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        (["--lang", "de"], "German has no model of its own"),
        (["--lang", "DE"], "add --accurate"),
        (["--lang", "zh", "--accurate"], "no bundled model for 'zh'"),
    ],
)
def test_a_language_without_a_model_gets_advice(command, options, advice):
    result = command("parse", *options, "Hallo.")
    assert (result.exit_code, advice in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("lang", "words", "lemma"),
    [("de", ["in", "dem", "Haus"], "sein"), ("hu", ["im", "Haus"], "ist"), ("mul", ["im", "Haus"], "ist")],
)
def test_each_language_has_only_its_own_tables(lang, words, lemma):
    source = Source(lang=lang, accurate=True)
    model = Model(source.folder(), lang)
    assert [token.form for token in source.tokeniser()("im Haus")] == words
    assert Network(model, embed=list).lemmatiser("Ist", "AUX\t") == lemma
    assert model.manifest.encoder == DEFAULT_ENCODER


def test_a_polish_object_is_an_argument_and_a_noun_is_no_sentence():
    record = lambent.load("pl")("Ala ma bardzo dużego kota w domu.")
    types = dict(zip(record.words, map(str, record.readings[0].types), strict=True))
    assert (types["ma"], types["kota"], types["domu"]) == ("np -obl:arg-> np -nsubj-> s", "np", "np")
