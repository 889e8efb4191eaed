"""What commands read, and what they must not replace."""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from lambent.cli import lambent, main

TREE = "1 Hens hen NOUN _ _ 2 nsubj _ _\n2 lay lay VERB _ _ 0 root _ _\n\n"
PARSE = "parse", "--grammar", "lambek"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def call(*arguments, **options):
    return CliRunner().invoke(lambent, arguments, **options)


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, "utf-8")


def assert_kept(name, *arguments):
    before, result = Path(name).read_bytes(), call(*arguments)
    assert result.exit_code != 0
    assert "would replace the input" in result.stderr
    assert Path(name).read_bytes() == before


def test_a_table_gives_a_record_a_row_with_its_id():
    write("in.csv", 'ID;Text;Zin\r\n17;"children\nplay";x\r\n;;\r\nb;;y\r\n')
    records = [json.loads(line) for line in call(*PARSE, "-i", "in.csv", "-f", "json").stdout.splitlines()]
    found = [(record["id"], record["text"], record["status"]) for record in records]
    assert found == [("17", "children play", "proved"), ("b", "", "empty")]
    assert "[7] children play" in call(*PARSE, "--column", "zin", input="id\tZin\n7\tchildren play\n").stdout
    assert "no column `body`; it has `id`, `text`, `zin`" in call(*PARSE, "-i", "in.csv", "--column", "body").stderr


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("a.HTML", "<p>Hi", "HTML"),
        ("a.txt", "\n<!DOCTYPE html>", "HTML"),
        ("a", r"{\rtf1", "RTF"),
        ("a.doc", "", "Word"),
    ],
)
def test_documents_are_refused_by_name(name, text, kind):
    write(name, text)
    result = call(*PARSE, "-i", name)
    assert (result.exit_code, result.stdout, kind in result.stderr) == (1, "", True)


def test_the_output_replaces_nothing_that_is_read():
    write("elsewhere/a.conllu", TREE)
    Path("trees").mkdir()
    Path("trees/link").symlink_to("../elsewhere")
    assert_kept("elsewhere/a.conllu", "extract", "trees", "-o", "elsewhere/a.conllu")
    write("words.lfg", "TOY ENGLISH RULES (1.0)\nS --> N.\n----\nTOY ENGLISH LEXICON (1.0)\nAda N * .\n----\n")
    write("mine.lfg", "TOY ENGLISH CONFIG (1.0)\nROOTCAT S.\nFILES words.lfg.\n----\n")
    assert_kept("words.lfg", "lfg", "--grammar", "mine.lfg", "Ada", "-o", "words.lfg")
    shutil.copytree(Path(__file__).parents[1] / "format1/model", "model")
    assert_kept("model/model.json", "parse", "--model", "model", "Ada", "-o", "model/model.json")
    call(*PARSE, "children play", "-f", "json", "-o", "o.jsonl.partial")
    assert_kept("o.jsonl.partial", "convert", "o.jsonl.partial", "-o", "o.jsonl")
    write("parts/1.jsonl", Path("o.jsonl.partial").read_text("utf-8"))
    assert_kept("parts/1.jsonl", "convert", "parts/1.jsonl", "-f", "json", "--split", "parts")


def test_extract_follows_links_says_what_it_skips_and_can_write_into_its_folder_again():
    for name, text in {"elsewhere/a.conllu": TREE, "trees/.b.conllu": TREE, "trees/README": "Trees."}.items():
        write(name, text)
    Path("trees/link").symlink_to("../elsewhere")
    Path("trees/loop").symlink_to(".")
    for _ in range(2):
        result = call("extract", "trees", "-o", "trees/bank.jsonl")
        assert "Trees: 1 proved" in result.stderr
    for line in ".b.conllu: hidden", "README: plain text", "loop: a link to a folder around it":
        assert f"skipped trees/{line}" in result.stderr


def test_split_leaves_no_file_of_an_earlier_run():
    write("parts/2019.txt", "mine")
    for sentences in 3, 1:
        call(*PARSE, "--lines", "-o", "bank.jsonl", input="children play\n" * sentences)
        call("convert", "bank.jsonl", "-f", "text", "--split", "parts")
    assert sorted(path.name for path in Path("parts").iterdir()) == ["1.txt", "2019.txt"]


def test_windows_expands_nothing_in_a_sentence(monkeypatch):
    monkeypatch.setattr("lambent.cli.lambent", lambda **options: asked.update(options))
    monkeypatch.setattr("lambent.cli.collect_rarely", lambda: None)
    monkeypatch.setattr("os.environ", {})
    asked = {}
    main()
    assert asked["windows_expand_args"] is False
