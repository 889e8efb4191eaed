"""The constructive tagger and the learnt splitter, trained on a toy bank over an encoder that hashes words."""

import shutil
import zlib
from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest
from onnxruntime import InferenceSession
from readings import linear_reading

from lambent.bank import decode_record, encode_record
from lambent.checking import check_record
from lambent.evaluation.engines import evaluate_backward, evaluate_tagging
from lambent.evaluation.plots import plot_symbols
from lambent.evaluation.tagging import untagged
from lambent.logic.errors import LambentError
from lambent.logic.notation import read_type, show_type
from lambent.logic.terms import Word, apply
from lambent.network.model import Model
from lambent.parsing.engine import Options
from lambent.parsing.tagged import TaggerEngine, WithHeads
from lambent.record import Record, Token
from lambent.tagging.constructive import ConstructiveTagger
from lambent.tagging.polish import merge_digrams, polish, unpolish
from lambent.tagging.store import load_counts
from lambent.tagging.tagger import best_types
from lambent.training import constructive as training
from lambent.training.constructive import Recipe, train_constructive
from lambent.training.taggers import add_head, train_tagger

TRANSITIVE = "np -obj1-> np -su-> smain"
LEXICON = {"ik": "np", "mij": "np", "zie": TRANSITIVE, "slaap": "np -su-> smain", "nu": "smain -mod-> smain"}
LEXICON["en"] = "np -cnj-> np -cnj-> np"


def encode(words, salt=0):
    return np.array([np.random.default_rng(zlib.crc32(word.encode()) + salt).normal(size=16) for word in words])


def term_of(shape):
    return Word(shape) if isinstance(shape, int) else apply(*map(term_of, shape))


def proved(text, shape):
    words = text.split()
    tokens = [Token(word, text.index(word), text.index(word) + len(word), pos="X") for word in words]
    types = [read_type(LEXICON[word]) if word in LEXICON else None for word in words]
    reading = linear_reading(term_of(shape), types, read_type("smain"), tokens)
    return Record(id=text, text=text, calculus="linear", status="proved", tokens=tokens, readings=[reading])


BANK = [
    proved("ik zie mij .", (1, 2, 0)),
    proved("mij zie ik .", (1, 0, 2)),
    proved("nu slaap ik .", (0, (1, 2))),
    proved("ik en mij slaap", (3, (1, 0, 2))),
]


@pytest.mark.parametrize(
    ("text", "calculus"),
    [
        ("*(np -su-> s) -cnj-> np -su-> s", "linear"),
        ("*np -cnj-> ap -cnj-> np", "linear"),
        (r"((n\n)/(s/<1>[1]np))*(s\1s)", "lambek"),
        (r"(?x\?x)/np(nom,?p)", "lambek"),
        (r"(S[dcl]\NP)/,", "ccg"),
    ],
)
def test_polish_notation_loses_nothing_and_can_be_stored(text, calculus):
    type_ = read_type(text, calculus)
    assert unpolish(tuple(read_type(show_type(symbol, calculus), calculus) for symbol in polish(type_))) is type_


@pytest.mark.parametrize("merges", [0, 2, 1000, None])
def test_merged_units_still_spell_their_types(merges):
    counts = Counter(type_ for record in BANK for type_ in best_types(record))
    spelled = merge_digrams(counts, merges)
    assert all(unpolish(sum(units, ())) is type_ for type_, units in spelled.items())
    assert max(map(len, spelled.values())) == {0: 5, 2: 3}.get(merges, 1)


def tagger_of(**settings):
    recipe = Recipe(width=32, rate=0.01, dropout=0, **settings)
    settings, network = train_constructive(BANK, [encode(record.words) for record in BANK], recipe)
    return ConstructiveTagger(settings, InferenceSession(network), encode)


@pytest.mark.parametrize(("merges", "sequential"), [(0, True), (2, False), (None, False)])
def test_each_decoder_learns_its_bank(merges, sequential):
    copies = [untagged(record) for record in BANK]
    tagger_of(merges=merges, sequential=sequential, epochs=100).tag(copies)
    assert list(map(best_types, copies)) == list(map(best_types, BANK))
    assert min(token.supertags[0][1] for record in copies for token in record.tokens) > 0.7


def test_even_an_untrained_decoder_gives_only_well_formed_types_and_new_ones():
    record = untagged(BANK[0])
    record.tokens = [Token(f"w{number}", 0, 0) for number in range(42)]
    tagger_of(merges=2, epochs=1).tag([record], 0.05)
    types = {type_ for token in record.tokens for type_, _ in token.supertags}
    assert None not in types
    assert types - {type_ for known in BANK for type_ in best_types(known)}
    assert all("*" not in str(type_)[1:] for type_ in types)
    assert decode_record(encode_record(record)) == record


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("model")
    train_tagger("frequency", BANK, path, "nl")
    add_head("constructive", BANK, path, encode, path, epochs=60)
    add_head("splitter", BANK * 8, path, encode, path, epochs=50)
    return path


class HashingParser(TaggerEngine):
    """The baseline tagger in the place of a parser, with `encode` for its network."""

    def __init__(self, folder):
        super().__init__(Model(folder))
        self.network = SimpleNamespace(
            model=Model(folder),
            batches=lambda sentences: (SimpleNamespace(rows=[i], states=[encode(w)]) for i, w in enumerate(sentences)),
            annotate=lambda records: self.network.batches([record.words for record in records]),
        )

    def tag_batch(self, records, batch, beta):
        self.tag([records[row] for row in batch.rows], Options(beta=beta))


def test_a_head_that_was_broken_off_ends_as_an_unbroken_one(tmp_path, monkeypatch, capsys):
    for name in "whole", "resumed":
        train_tagger("frequency", BANK, tmp_path / name)
    add_head("constructive", BANK, tmp_path / "whole", encode, tmp_path, epochs=3, width=8)
    shuffled = training.shuffled
    with monkeypatch.context() as patch, pytest.raises(IndexError):
        patch.setattr(training, "shuffled", lambda *steps: [shuffled(*steps)(epoch) for epoch in (0, 1)].__getitem__)
        add_head("constructive", BANK, tmp_path / "resumed", encode, tmp_path, epochs=3, width=8)
    add_head("constructive", BANK, tmp_path / "resumed", encode, tmp_path, epochs=3, width=8)
    assert "resuming after epoch 2" in capsys.readouterr().err
    assert len({(tmp_path / name / "constructive.onnx").read_bytes() for name in ("whole", "resumed")}) == 1


def test_the_splitter_learns_what_the_types_leave_open(folder):
    engine = WithHeads(HashingParser(folder))
    copies = [untagged(record) for record in BANK]
    engine.parse(copies, Options(method="backward"))
    for copy, gold in zip(copies, BANK, strict=True):
        check_record(copy)
        assert copy.readings[0].term == gold.readings[0].term
    assert evaluate_backward(BANK, engine).count("100.00") == 4
    assert evaluate_backward(BANK, TaggerEngine(Model(folder))).count("100.00") == 1


def test_a_users_own_supertag_overrides_the_tagger(folder):
    record = untagged(BANK[0])
    record.tokens[1].supertags = [(read_type("np -obj2-> np -su-> sv1"), 1.0)]
    WithHeads(HashingParser(folder)).parse([record], Options(method="backward"))
    assert (1, "obj2", 2) in record.readings[0].dependencies or (1, "obj2", 0) in record.readings[0].dependencies


def test_the_report_has_the_tables_of_the_mixture_and_of_the_tagger(folder):
    report = evaluate_tagging(BANK, WithHeads(HashingParser(folder)), load_counts(folder))
    assert report.count("overall             100.00 (13/13)") == 2


def test_a_pin_that_the_parser_cannot_give_goes_to_the_backward_parser(folder):
    class Undecided(HashingParser):
        def parse(self, records, options):
            records[0].status, records[0].reason = "undecided", "no graph fits"

    engine, record = WithHeads(Undecided(folder)), untagged(BANK[0])
    engine.parse([record], Options(pins=((1, read_type("np -obj2-> np -su-> whq")),)))
    assert (record.status, str(record.readings[0].goal)) == ("proved", "whq")
    engine.parse([record], Options(pins=((1, read_type("x -> y")),)))
    assert (record.status, record.readings) == ("undecided", [])


def test_the_plot_of_symbols_names_them(folder):
    assert {"np", "A ─su→ B", "A ─mod→ A"} <= {text.get_text() for text in plot_symbols(folder).axes[0].texts}


def test_a_head_refuses_another_encoder_and_a_damaged_network(folder, tmp_path):
    with pytest.raises(LambentError, match="another encoder"):
        ConstructiveTagger.load(folder, lambda words: encode(words, salt=1))
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
    (tmp_path / "constructive.onnx").write_bytes((folder / "constructive.onnx").read_bytes()[:999])
    with pytest.raises(LambentError, match="damaged"):
        ConstructiveTagger.load(tmp_path, encode)


def test_training_names_what_is_wrong_with_a_bank(tmp_path):
    with pytest.raises(LambentError, match="no record with types"):
        train_tagger("maxent", [untagged(BANK[0])], tmp_path)
    with pytest.raises(LambentError, match="no linear proof with a choice"):
        add_head("splitter", [proved("ik slaap", (1, 0))], tmp_path, encode, tmp_path)
