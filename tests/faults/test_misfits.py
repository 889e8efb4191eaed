"""Files that are well formed but wrong: each gets a message that names the file and the cause."""

import gzip
import io
import json
import shutil
import zipfile

import numpy as np
import pytest

import lambent
from lambent import files
from lambent.logic.errors import LambentError, LimitError

RECORDS = {
    "a head out of range": (lambda r: r["graph"]["heads"].__setitem__(0, 9), "names a token that is not there"),
    "a head too many": (lambda r: r["graph"]["heads"].append(0), "one head, label and category for each"),
    "a label too few": (lambda r: r["graph"]["labels"].pop(), "one head, label and category for each"),
    "a further arc": (lambda r: r["graph"].update(extra=[[0, "su", -2]]), "names a token that is not there"),
    "a type too few": (lambda r: r["readings"][0]["types"].pop(), "2 types for 3 tokens"),
    "a dependency": (lambda r: r["readings"][0]["dependencies"].append([7, "su", 0]), "token that is not there"),
    "an empty word": (lambda r: r["tokens"][0].update(form=""), "empty form"),
    "no supertags": (lambda r: r["tokens"][0].update(supertags=[]), "empty list of supertags"),
}
MANIFESTS = {
    "a label too many": (lambda m: m["labels"].append("extra"), "labeller.onnx does not fit model.json"),
    "a tag too few": (lambda m: m["tags"]["pos"].pop(), "encoder.onnx does not fit model.json"),
    "another classifier": (lambda m: m["tags"].update(mood=["a"]), "encoder.onnx does not fit model.json"),
    "no parts of speech": (lambda m: m["tags"].pop("pos"), "classifier `pos`"),
    "another calculus": (lambda m: m.update(calculus="ccg"), "classifier `type`"),
    "a label with a space": (lambda m: m["labels"].__setitem__(0, "a b"), "'a b' cannot be a label"),
    "an empty label": (lambda m: m["labels"].__setitem__(0, ""), "'' cannot be a label"),
    "a label of four parts": (lambda m: m["labels"].__setitem__(0, "a/b/c/d"), "'a/b/c/d' cannot be a label"),
    "an unknown scheme": (lambda m: m.update(scheme="other"), "from other trees"),
    "no scheme": (lambda m: m.update(scheme=None), "needs labels and a scheme"),
    "a later format": (lambda m: m.update(format=2), "format 2"),
}


def changed_bank(format1, folder, change):
    record = json.loads((format1 / "bank.jsonl").read_bytes().splitlines()[0])
    change(record)
    (path := folder / "bank.jsonl").write_text(json.dumps(record))
    return path


@pytest.fixture
def model(format1, tmp_path):
    return shutil.copytree(format1 / "model", tmp_path / "model")


@pytest.mark.parametrize("name", RECORDS)
def test_a_record_that_does_not_fit_its_tokens(command, format1, tmp_path, name):
    change, cause = RECORDS[name]
    bank = changed_bank(format1, tmp_path, change)
    train = ["train", bank, "--tagger", "frequency", "-o", tmp_path / "tagger"]
    for arguments in (["check", bank], ["convert", bank], ["search", bank], ["suspects", bank], train):
        result = command(*arguments)
        assert result.exit_code == 1 and "bank.jsonl, line 1: " in result.output and cause in result.output


@pytest.mark.parametrize("name", ["check", "convert", "search", "suspects"])
def test_a_bank_that_another_tool_has_laid_out(command, format1, tmp_path, name):
    record = json.loads((format1 / "bank.jsonl").read_bytes().splitlines()[0])
    for text, cause in ((json.dumps(record, indent=2), "indented JSON"), (json.dumps([record]), "a JSON array")):
        (tmp_path / "bank.json").write_text(text)
        message = command(name, tmp_path / "bank.json").stderr
        assert f"line 1: expected a bank of JSON records, but this is {cause}" in message


def test_heads_in_a_cycle(command, format1, tmp_path):
    bank = changed_bank(format1, tmp_path, lambda record: record["graph"].update(heads=[2, -1, 0]))
    assert "form a cycle" in command("check", bank).stderr


@pytest.mark.parametrize("name", MANIFESTS)
def test_a_manifest_that_does_not_fit_its_network(command, model, name):
    change, cause = MANIFESTS[name]
    change(manifest := json.loads((model / "model.json").read_bytes()))
    (model / "model.json").write_text(json.dumps(manifest))
    result = command("parse", "--model", model, "Ada leest")
    assert result.exit_code == 1 and cause in result.stderr and str(model) in result.stderr


@pytest.mark.parametrize("keep", [np.s_[:-1], np.s_[:, :-1], np.s_[0]])
def test_word_vectors_of_another_model(model, keep):
    arrays = dict(np.load(model / "vectors.npz"))
    np.savez(model / "vectors.npz", table=arrays["table"][keep], scales=arrays["scales"])
    with pytest.raises(LambentError, match="not of the same model"):
        lambent.load(model=model)


def test_a_tagger_with_a_negative_probability(format1, tmp_path):
    path = shutil.copytree(format1 / "tagger", tmp_path / "tagger") / "tagger.json"
    path.write_text(path.read_text().replace("1.0", "-1.0", 1))
    with pytest.raises(LambentError, match=r"tagger\.json"):
        lambent.load(model=path.parent)


def test_a_model_cannot_hold_a_pickle(model):
    np.savez(model / "vectors.npz", table=np.array([{}], object), scales=np.zeros(1))
    with pytest.raises(LambentError, match=r"vectors\.npz: the file is cut short, damaged or not part"):
        lambent.load(model=model)


def test_networks_that_changed_places(model):
    shutil.copy(model / "labeller.onnx", model / "encoder.onnx")
    with pytest.raises(LambentError, match=r"encoder\.onnx does not fit"):
        lambent.load(model=model)


def zipped(name, data, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", method) as archive:
        archive.writestr(name, data)
    return stream.getvalue()


@pytest.mark.parametrize("name", ["a.gz", "a.zip", "gz.zip"])
def test_a_small_archive_cannot_unpack_to_a_huge_one(command, tmp_path, name):
    data = b"<alpino_ds>" + b" " * (8 << 20)
    packed = {"a.gz": gzip.compress(data), "a.zip": zipped("a.xml", data)}
    packed["gz.zip"] = zipped("a.xml.gz", packed["a.gz"])
    (tmp_path / name).write_bytes(packed[name])
    assert "500 times its size" in command("extract", tmp_path / name).stderr


def test_a_zip_of_another_method(command, tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped("a.xml", "<alpino_ds/>", zipfile.ZIP_BZIP2))
    assert "unpack the archive first" in command("extract", tmp_path / "a.zip").stderr


def test_a_file_that_is_read_whole_has_a_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 1 << 20)
    (tmp_path / "large.grammar").write_bytes(b"a : n\n" * (1 << 18))
    with pytest.raises(LimitError, match=r"large\.grammar: the file is larger than the limit of 1 MB"):
        lambent.load(grammar=tmp_path / "large.grammar")


def test_rows_of_slashes_count_as_nesting():
    with pytest.raises(LambentError, match="nested more than 1000 deep"):
        lambent.read_type("(" * 4 + "a" + ("/a" * 900 + ")") * 4, "lambek")


def test_a_word_that_the_bank_skips_gives_no_proof(command, tmp_path):
    (tmp_path / "bank.txt").write_text("Le|DET|let Ada|NPP|np dort|V|dl(0,np,s)\n")
    assert "word 0 has no type" in json.loads(command("extract", tmp_path / "bank.txt").stdout)["reason"]


def test_rows_of_accents_and_of_flags(format1):
    parser = lambent.load(model=format1 / "model")
    assert [parser("a" + "\u0323" * count).status for count in (100, 101)] == ["proved", "refused"]
    assert parser("🇳🇱🇫🇷🇵").words == ["🇳🇱", "🇫🇷", "🇵"]
