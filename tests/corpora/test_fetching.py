import gzip
import hashlib
import os
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from lambent.cli import lambent
from lambent.corpora import fetching
from lambent.corpora.fetching import File, OpenCorpus, catalogue

DATA = b"1\tTak\ttak\tPART\t_\t_\t0\troot\t_\t_\n\n" * 5000
WHOLE = File("dev.conllu.gz", "xx-dev.conllu", len(DATA), hashlib.sha256(DATA).hexdigest())
PART = File("train.conllu", "xx-train.conllu", 1000, hashlib.sha256(DATA[:1000]).hexdigest(), part=True)


class Handler(BaseHTTPRequestHandler):
    """Gives the server's `answers` in turn, and the last one from then on: a status, a body and its claimed length."""

    def do_GET(self):
        self.server.asked.append(self.path)
        status, body, length = self.server.answers[min(len(self.server.asked), len(self.server.answers)) - 1]
        self.send_response(status)
        self.send_header("Content-Length", str(length or len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def fetch(monkeypatch, tmp_path):
    """Run `lambent fetch` against a local server, and give the outcome, the files and the requests."""
    corpus = OpenCorpus("A toy", "CC0", "owner/toy", "abc1234", [WHOLE, PART])
    wordnet = OpenCorpus(
        "Senses", "CC0", "owner/senses", "abc1234", [replace(WHOLE, name="wordnet.zip")], for_nltk=True
    )
    monkeypatch.setattr(fetching, "catalogue", lambda: {"xx/toy": corpus, "wordnet": wordnet})
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.01,)).start()

        def fetch(*answers, name="xx/toy", output=("-o", str(tmp_path))):
            server.answers, server.asked = answers, []
            mirror = f"http://127.0.0.1:{server.server_port}"
            result = CliRunner().invoke(lambent, ["fetch", name, *output, "--mirror", mirror])
            return (
                result,
                {path.name: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()},
                server.asked,
            )

        yield fetch
        server.shutdown()


def test_a_corpus_is_fetched_from_its_commit_once(fetch):
    result, files, asked = fetch((200, DATA, None))
    assert result.exit_code == 0
    assert (gzip.decompress(files["dev.conllu.gz"]), files["train.conllu"]) == (DATA, DATA[:1000])
    assert asked == ["/owner/toy/abc1234/xx-dev.conllu", "/owner/toy/abc1234/xx-train.conllu"]
    result, _, asked = fetch((500, b"", None), name="XX")
    assert (result.exit_code, asked) == (0, [])


def test_a_cut_connection_is_tried_again(fetch):
    result, files, _ = fetch((200, DATA[:70000], len(DATA)), (503, b"", None), (200, DATA, None))
    assert result.exit_code == 0
    assert gzip.decompress(files["dev.conllu.gz"]) == DATA


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((200, DATA[:70000], len(DATA)), "ended after 70,000 of"),
        ((200, DATA.replace(b"Tak", b"Nie"), None), "not the right file"),
        ((200, DATA + b"more", None), "not the right file"),
        ((200, b"\n<!DOCTYPE html><title>Sign in</title>", None), "a web page"),
        ((404, b"", None), "answered 404"),
    ],
    ids=["cut", "wrong", "longer", "page", "missing"],
)
def test_a_bad_download_gives_one_line_and_leaves_nothing(fetch, answer, cause):
    result, files, _ = fetch(answer)
    assert (result.exit_code, files) == (1, {})
    (line,) = result.stderr.splitlines()
    assert cause in line


def test_a_file_of_the_user_is_not_overwritten(fetch, tmp_path):
    (tmp_path / "xx/toy").mkdir(parents=True)
    (tmp_path / "xx/toy/train.conllu").write_bytes(b"mine")
    result, files, _ = fetch((200, DATA, None))
    assert "a different file has this name" in result.stderr
    assert files["train.conllu"] == b"mine"


def test_an_unknown_name_lists_the_known_ones(fetch):
    result, _, asked = fetch(name="klingon")
    assert (result.exit_code, asked) == (2, [])
    assert "there are xx/toy" in result.stderr


def test_the_catalogue_is_that_of_the_corpora_that_the_figures_come_from(corpora):
    for name, corpus in catalogue().items():
        for file in () if corpus.for_nltk else corpus.files:
            data = gzip.decompress((corpora / name / file.name).read_bytes())
            assert (len(data), hashlib.sha256(data).hexdigest()) == (file.size, file.sha256)


def test_wordnet_goes_where_nltk_looks_and_an_installed_one_stays(fetch, tmp_path, monkeypatch):
    monkeypatch.setenv("NLTK_DATA", f"{tmp_path / 'first'}{os.pathsep}{tmp_path / 'second'}")
    monkeypatch.setenv("LAMBENT_CORPORA", str(tmp_path / "corpora"))
    fetch((200, DATA, None), name="wordnet", output=())
    target = tmp_path / "first/corpora/wordnet.zip"
    assert target.read_bytes() == DATA
    zipfile.ZipFile(target, "w").close()
    result, _, asked = fetch(name="wordnet", output=())
    assert (result.exit_code, asked) == (0, [])
