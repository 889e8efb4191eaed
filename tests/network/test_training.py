"""Training from end to end, on the invented trees and with tiny networks."""

import shutil

import numpy as np
import pytest
import torch
import transformers
from tokenizers import Tokenizer, models

import lambent
from lambent.bank import encode_record
from lambent.bundle import model_folder
from lambent.network.model import Model
from lambent.network.scorer import Network
from lambent.training import fitting
from lambent.training.architecture import Encoder
from lambent.training.export import _pinned
from lambent.training.loop import Schedule
from lambent.training.recipe import Recipe, train


@pytest.fixture(scope="module")
def bank(dutch_bank, tmp_path_factory):
    torch.set_num_threads(1)
    path = tmp_path_factory.mktemp("bank") / "bank.jsonl"
    path.write_bytes(b"\n".join(map(encode_record, dutch_bank.values())))
    return path


@pytest.fixture(scope="module")
def encoder(dutch_bank, tmp_path_factory):
    """A folder with a random encoder of XLM-R's kind."""
    folder = tmp_path_factory.mktemp("encoder")
    words = [
        "<s>",
        "<pad>",
        "</s>",
        "<unk>",
        *sorted({word for record in dutch_bank.values() for word in record.words}),
    ]
    pieces = Tokenizer(models.WordLevel({word: number for number, word in enumerate(words)}, "<unk>"))
    special = {"cls_token": "<s>", "sep_token": "</s>", "unk_token": "<unk>"}
    transformers.PreTrainedTokenizerFast(tokenizer_object=pieces, **special).save_pretrained(folder)
    sizes = {"hidden_size": 48, "intermediate_size": 48, "num_hidden_layers": 3, "num_attention_heads": 2}
    torch.manual_seed(1)
    config = transformers.XLMRobertaConfig(vocab_size=len(words), max_position_embeddings=514, **sizes)
    transformers.XLMRobertaModel(config).save_pretrained(folder)
    return folder


def test_a_model_learns_its_bank(command, bank, dutch_bank, tmp_path):
    options = ["--epochs", 25, "--hidden", 32, "--dropout", 0, "--rate", 0.02, "--cache", tmp_path]
    assert "epoch 25 of 25" in command("train", bank, "--dev", bank, "-o", tmp_path / "model", *options).stderr
    parser = lambent.load(model=tmp_path / "model")
    right = [parser(gold.text).readings[0].types == gold.readings[0].types for gold in dutch_bank.values()]
    assert sum(right) >= 0.7 * len(right)


def test_a_run_that_was_broken_off_ends_as_an_unbroken_one(bank, tmp_path, monkeypatch, capsys):
    recipe = Recipe(banks=(bank,), hidden=8, layers=1, schedule=Schedule(epochs=3))
    train(recipe, tmp_path / "whole", tmp_path)
    epoch = fitting._epoch

    def interrupted(gold, taught, number, seed):
        if number == 2:
            raise KeyboardInterrupt
        return epoch(gold, taught, number, seed)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(fitting, "_epoch", interrupted)
        train(recipe, tmp_path / "resumed", tmp_path)
    assert not (tmp_path / "resumed").exists()
    train(recipe, tmp_path / "resumed", tmp_path)
    assert "resuming after epoch 2" in capsys.readouterr().err
    assert (tmp_path / "resumed/encoder.onnx").read_bytes() == (tmp_path / "whole/encoder.onnx").read_bytes()


def test_an_accurate_model_parses_and_teaches(bank, encoder, tmp_path, monkeypatch):
    monkeypatch.setenv("LAMBENT_CACHE", str(tmp_path))
    small = {"banks": (bank,), "hidden": 16, "layers": 1, "schedule": Schedule(epochs=2)}
    train(Recipe(encoder=str(encoder), accurate=True, **small), tmp_path / "model/accurate", tmp_path)
    (text := tmp_path / "text.txt").write_text("Ada eet vis.\nBo leest oude boeken.\n")
    train(
        Recipe(encoder="none", teacher=tmp_path / "model/accurate", text=(text,), **small), tmp_path / "model", tmp_path
    )
    assert "Model-labelled text: 9 tokens" in (tmp_path / "model/README.md").read_text()
    for accurate in False, True:
        for record in lambent.load(model=tmp_path / "model", accurate=accurate).pipe(["Ada leest.", "vis " * 500]):
            assert record.status == "proved"


def test_pins_change_no_score():
    torch.manual_seed(1)
    vectors = torch.randn(3, 7, 12)
    encoder = Encoder(vectors[0], 8, 3, {"pos": 5}, 0.0).eval()
    plain, pinned = encoder(vectors), _pinned(encoder)(vectors)
    assert all(torch.allclose(plain[name], pinned[name], atol=1e-4) for name in plain if name != "states")
    assert torch.equal(pinned["states"].amax((1, 2)), pinned["states"].max().expand(3))


def test_scores_are_the_same_to_the_bit_in_any_batch():
    network = Network(Model(model_folder("nl")))
    sentences = [f"{who} {verb} de kat .".split() for who in ("Ada", "Zij", "1984") for verb in ("ziet", "aait", "?")]
    (together,) = network.batches(sentences)
    for row, words in enumerate(sentences):
        (alone,) = network.batches([words])
        assert np.array_equal(alone.heads[0], together.heads[row])
        assert np.array_equal(alone.labels(0, 1, 0), together.labels(row, np.arange(5), 0)[1])


@pytest.mark.parametrize("name", ["model.json", "encoder.onnx", "vectors.npz", "pieces.model", "lemmas.json"])
@pytest.mark.parametrize("damage", [lambda data: data[: len(data) // 2], lambda _: b"<html>Not found</html>"])
def test_a_damaged_model_file_is_named_in_one_line(command, tmp_path, name, damage):
    folder = shutil.copytree(model_folder("nl"), tmp_path / "nl", ignore=shutil.ignore_patterns("accurate"))
    (folder / name).write_bytes(damage((folder / name).read_bytes()))
    result = command("parse", "--model", folder, "Ada leest.")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert f"{name}: the file is cut short, damaged" in result.stderr


@pytest.mark.parametrize("lang", ["nl", "fr", "en", "pl"])
def test_a_bundled_model_is_within_12_mb(lang):
    assert sum(path.stat().st_size for path in (model_folder(lang)).iterdir() if path.is_file()) <= 12_000_000
