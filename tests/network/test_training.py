"""Training from end to end, on the invented trees and with tiny networks."""

import shutil

import numpy as np
import pytest
import torch

import lambent
from lambent.bank import encode_record
from lambent.bundle import model_folder
from lambent.network.model import Model
from lambent.network.scorer import Network
from lambent.training import fitting
from lambent.training.architecture import Encoder
from lambent.training.devices import fast_precision
from lambent.training.export import _pinned
from lambent.training.loop import Schedule
from lambent.training.recipe import Recipe, train
from lambent.training.vectors import cached_network


@pytest.fixture(scope="module")
def bank(dutch_bank, tmp_path_factory):
    torch.set_num_threads(1)
    path = tmp_path_factory.mktemp("bank") / "bank.jsonl"
    path.write_bytes(b"\n".join(map(encode_record, dutch_bank.values())))
    return path


def test_a_model_learns_its_bank(command, bank, dutch_bank, tmp_path):
    options = ["--epochs", 25, "--hidden", 32, "--dropout", 0, "--rate", 0.02, "--cache", tmp_path]
    assert "epoch 25 of 25" in command("train", bank, "--dev", bank, "-o", tmp_path / "model", *options).stderr
    assert (tmp_path / "model/confidence.json").exists()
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


def test_an_accurate_model_parses_and_teaches(bank, make_encoder, tmp_path):
    small = {"banks": (bank,), "hidden": 16, "layers": 1, "schedule": Schedule(epochs=2)}
    train(Recipe(encoder=str(make_encoder()), accurate=True, **small), tmp_path / "model/accurate", tmp_path)
    (text := tmp_path / "text.txt").write_text("Ada eet vis.\nBo leest oude boeken.\n")
    train(
        Recipe(encoder="none", teacher=tmp_path / "model/accurate", text=(text,), **small), tmp_path / "model", tmp_path
    )
    assert "Model-labelled text: 9 tokens" in (tmp_path / "model/README.md").read_text()
    for accurate in False, True:
        for record in lambent.load(model=tmp_path / "model", accurate=accurate).pipe(["Ada leest.", "vis " * 500]):
            assert record.status == "proved"


@pytest.mark.parametrize("accurate", [False, True])
def test_a_model_that_grows_and_gets_new_tags_starts_with_its_old_scores(bank, make_encoder, tmp_path, accurate):
    (few := tmp_path / "few.jsonl").write_bytes(b"\n".join(bank.read_bytes().splitlines()[:3]))
    vectors = {"encoder": str(make_encoder()), "accurate": True} if accurate else {}
    train(
        Recipe(banks=(few,), hidden=16, schedule=Schedule(epochs=25, dropout=0, rate=0.04), **vectors),
        tmp_path / "a",
        tmp_path,
    )
    still = Schedule(epochs=1, rate=1e-9)
    train(Recipe(banks=(bank,), start=tmp_path / "a", hidden=24, layers=3, schedule=still), tmp_path / "b", tmp_path)
    old, new = (cached_network(Model(tmp_path / name), [], tmp_path) for name in "ab")
    (before,), (after,) = (network.batches([["Ada", "leest", "oude", "boeken", "."]]) for network in (old, new))
    assert np.allclose(np.exp(before.heads), np.exp(after.heads), atol=0.05)
    assert before.heads.max() > np.log(0.6)
    for values, scores in (
        (lambda manifest: manifest.tags["pos"], lambda batch: batch.tags["pos"][0]),
        (lambda manifest: manifest.labels, lambda batch: batch.labels(0, np.arange(5), 2)),
    ):
        known, every = values(old.model.manifest), values(new.model.manifest)
        kept = np.exp(scores(after)[:, [every.index(value) for value in known]])
        assert len(every) > len(known)
        assert np.allclose(np.exp(scores(before)), kept / kept.sum(1, keepdims=True), atol=0.05)


def test_a_continued_model_cannot_shrink(command, bank, tmp_path):
    result = command("train", bank, "--from", model_folder("nl"), "--layers", 1, "-o", tmp_path / "model")
    assert (result.exit_code, "can only grow" in result.stderr) == (1, True)


def test_a_processor_without_onednn_trains_in_full_precision(monkeypatch):
    monkeypatch.setattr(torch.backends.mkldnn, "is_available", lambda: False)
    monkeypatch.setattr(torch.ops, "mkldnn", None)
    assert fast_precision("cpu") == torch.float32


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
def test_a_bundled_model_is_within_16_mb(lang):
    assert sum(path.stat().st_size for path in (model_folder(lang)).iterdir() if path.is_file()) <= 16_000_000
