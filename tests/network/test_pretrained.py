"""The pretrained encoder in ONNX Runtime, against the `transformers` library's own."""

import json
import subprocess
import sys

import huggingface_hub
import numpy as np
import onnxruntime
import pytest
import torch
import transformers
from tokenizers import Tokenizer

from lambent.logic.errors import LambentError
from lambent.network import pretrained
from lambent.network.hub import cache_name, encoder_file, pinned
from lambent.network.pretrained import Pretrained

SENTENCE = ["Ada", "leest", "oude-boeken", "onbekend", "."]


def reference(folder):
    """The vectors of `SENTENCE`. Of three layers two are kept, and the bands are 0 to 1 and 2."""
    pieces = Tokenizer.from_file(str(folder / "tokenizer.json"))
    ids = torch.tensor([[0, *(piece for word in SENTENCE for piece in pieces.encode(word).ids), 2]])
    with torch.no_grad():
        layers = transformers.AutoModel.from_pretrained(folder)(ids, output_hidden_states=True).hidden_states
    states = torch.cat([(layers[0] + layers[1]) / 2, layers[2]], -1)[0].numpy()
    return np.array([states[1], states[2], states[3:5].mean(0), states[5], states[6]])


@pytest.mark.parametrize("kind", ["xlm-roberta", "bert"])
def test_the_vectors_are_those_of_the_original_on_both_graphs(make_encoder, tmp_path, kind):
    encode = Pretrained(str(folder := make_encoder(kind)))
    wanted = reference(folder)
    assert np.abs(encode([SENTENCE]) - wanted).mean() < 0.02 * wanted.std()
    (for_cards,) = tmp_path.rglob("cuda.onnx")
    encode.session = onnxruntime.InferenceSession(for_cards)
    assert np.abs(encode([SENTENCE]) - wanted).mean() < 0.02 * wanted.std()


def test_vectors_are_the_same_to_the_bit_in_any_batch_and_on_any_processor(make_encoder, dutch_bank, monkeypatch):
    encode, sentences = Pretrained(folder := str(make_encoder())), [record.words for record in dutch_bank.values()]
    together = encode(sentences)
    assert np.array_equal(together, np.concatenate([encode([words]) for words in sentences]))
    monkeypatch.setattr(pretrained, "_overflows", lambda _: True)
    assert np.array_equal(together, Pretrained(folder)(sentences))


def test_a_short_window_takes_a_long_sentence_in_stretches(make_encoder):
    encode = Pretrained(str(make_encoder(places=10)))
    assert np.array_equal(encode([SENTENCE * 3]), encode([SENTENCE] * 3))
    assert encode([["vis-" * 20]]).shape == (1, 96)
    with pytest.raises(LambentError, match="no room for a word"):
        Pretrained(str(make_encoder(places=4)))


def test_encoding_imports_no_pytorch(make_encoder):
    code = "import sys; from lambent.network.pretrained import Pretrained; Pretrained(sys.argv[1])([['Ada']]); "
    code += "assert not {'torch', 'transformers'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code, make_encoder()], check=True)


def test_an_encoder_of_another_kind_or_cut_short_is_refused_and_leaves_nothing(make_encoder, tmp_path):
    folder = make_encoder()
    (folder / "model.safetensors").write_bytes((folder / "model.safetensors").read_bytes()[:5000])
    with pytest.raises(LambentError, match=r"model\.safetensors: the file is cut short"):
        Pretrained(str(folder))
    (folder / "config.json").write_text(json.dumps({"model_type": "gpt2"}))
    with pytest.raises(LambentError, match="one of these kinds"):
        Pretrained(str(folder))
    assert not any(path.is_dir() for path in (tmp_path / "cache/encoders").iterdir())


def test_a_cached_revision_needs_no_hub(tmp_path, monkeypatch):
    def unreachable(*_, **__):
        raise OSError("no route")

    revision, repository = "a" * 40, tmp_path / "models--some--encoder"
    for name, text in (f"snapshots/{revision}/config.json", "{}"), ("refs/main", revision):
        (repository / name).parent.mkdir(parents=True)
        (repository / name).write_text(text)
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", unreachable)
    assert pinned("some/encoder") == f"some/encoder@{revision}"
    assert cache_name("some/encoder") != cache_name(f"some/encoder@{'b' * 40}")
    with pytest.raises(LambentError, match=r"cannot get config\.json of the encoder some/encoder: no route"):
        encoder_file(f"some/encoder@{'b' * 40}", "config.json")
