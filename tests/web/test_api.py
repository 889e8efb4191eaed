import http.client
import json
import os
import re
import shutil
import socket
import time
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

import anyio
import httpx
import pytest
from click.testing import CliRunner

from lambent.bank import decode_record
from lambent.bundle import model_folder
from lambent.checking import check_record
from lambent.cli import lambent

GRAMMAR = "goal s\nfish : np | np\\s | (np\\s)/np\n"


@pytest.fixture(scope="module")
def client(server):
    with httpx.Client(base_url=server, timeout=300, trust_env=False) as client:
        yield client


def post(client, operation, status=200, **request):
    response = client.post(f"/api/{operation}", json=request)
    assert response.status_code == status, response.text
    return response.json()


def test_a_sentence_gives_a_record_that_passes_the_checker(client):
    response = client.post("/api/parse", json={"text": "fish fish fish", "grammar": GRAMMAR})
    check_record(record := decode_record(response.content))
    assert [str(type_) for type_ in record.readings[0].types] == ["np", "(np\\s)/np", "np"]


def test_a_word_has_other_types_and_one_can_be_pinned(client):
    sentence = {"text": "fish fish", "grammar": GRAMMAR}
    assert [it["type"] for it in post(client, "types", **sentence, word=1)] == ["np", "np\\s", "(np\\s)/np"]
    assert post(client, "parse", **sentence, pins={1: "np\\s"})["status"] == "proved"
    assert post(client, "parse", **sentence, pins={1: "np"})["status"] == "failed"


def test_every_example_of_the_page_works(client):
    about = client.get("/api/about").json()
    assert list(about["languages"]) == ["nl", "fr", "en", "pl"]
    examples = about["examples"]
    sources = [
        {"prove": {"sequent": it["text"], "logic": it.get("postulates", it["logic"])}} for it in examples["sequent"]
    ]
    sources += [{"parse": {**it}} for it in examples["sentence"] + examples["grammar"] if it.pop("title", True)]
    for source in sources:
        view = post(client, "draw", **source)
        assert view["status"] in ("proved", "parsed"), source
        assert all(post(client, "draw", **source, kind=kind)["svg"].startswith("<svg") for kind in view["kinds"])
    for example in examples["search"]:
        assert post(client, "search", query=example["text"], by=example["by"] or None)["total"] == 32


def test_a_sentence_has_a_meaning_and_a_paragraph_has_sentences(client):
    text = "Every student reads a book."
    for meanings in (True, "en"):
        (reading,) = post(client, "parse", text=text, lang="en", meanings=meanings, scopes=3)["readings"]
        assert reading["meaning"].startswith("all ") and reading["scopes"][0].startswith("exists ")
    assert "meaning" not in post(client, "parse", text=text, lang="en")["readings"][0]
    assert post(client, "sentences", text=f"{text} Mr. Smith sleeps.", lang="en") == [text, "Mr. Smith sleeps."]


@pytest.mark.parametrize("language", ["und", "nl"])
def test_a_model_that_no_lexicon_suits_parses_without_meanings(tmp_path, language):
    pytest.importorskip("fastapi", reason="the extra web is not installed")
    from lambent.web.analyses import parse
    from lambent.web.catalogue import Catalogue
    from lambent.web.messages import Parse

    manifest = shutil.copytree(model_folder("en"), tmp_path / "own") / "model.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_bytes()) | {"language": language}))
    request = Parse(text="Dogs bark.", lang="own", meanings=True, scopes=5)
    assert parse(Catalogue({"own": manifest.parent}), request).readings[0].meaning is None


def test_the_examples_of_entailment_get_their_verdicts(client):
    pytest.importorskip("z3", reason="the extra entail is not installed")
    examples = client.get("/api/about").json()["examples"]["entail"]
    found = [
        post(client, "entail", premise=it["text"], hypothesis=it["hypothesis"], lang=it["lang"]) for it in examples
    ]
    by_words = "neutral" if found[1]["notes"] else "entailment"  # the note is that there is no wordnet
    assert [it["verdict"] for it in found] == ["entailment", by_words, "contradiction", "neutral"]


@pytest.mark.parametrize(
    ("nbest", "more", "reason"), [(5, True, "the first 5 of 6 readings"), (6, False, None), (7, False, None)]
)
def test_readings_past_the_first_are_counted(client, nbest, more, reason):
    prove = {"sequent": "a, a -> a, a -> a, a -> a => a", "nbest": nbest}
    parse = {"text": "x f g h", "grammar": "logic linear\nx : s\nf, g, h : s -> s", "nbest": nbest}
    for view in (post(client, "draw", prove=prove, count=True), post(client, "draw", parse=parse, count=True)):
        assert (view["readings"], view["more"], view["reason"]) == (min(nbest, 6), more, reason)


def test_latex_is_the_same_at_any_width(client):
    narrow, wide = (post(client, "draw", prove={"sequent": "a/b, b/c, c/d, d => a"}, width=it) for it in (30, 200))
    assert narrow["svg"] != wide["svg"] and narrow["latex"] == wide["latex"]


def test_a_grammar_of_grail_is_read_with_its_warnings(client):
    grammar = "lex(ada, np, ada).\nlex(sings, dl(0, np, s), sing).\nlex(broken, dl(0, np, s), )."
    view = post(client, "draw", parse={"text": "Ada sings", "grammar": grammar})
    assert view["facts"]["Meaning"] == "sing(ada)" and ["line 3" in it for it in view["warnings"]] == [True]


def test_every_operation_is_described_with_an_example_that_works(client):
    description = client.get("/openapi.json").json()
    for path, methods in description["paths"].items():
        if (operation := methods.get("post")) and (path != "/api/entail" or find_spec("z3")):
            name = operation["requestBody"]["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
            assert client.post(path, json=description["components"]["schemas"][name]["examples"][0]).is_success, path
    schemas = description["components"]["schemas"].values()
    assert all(field.get("description") for schema in schemas for field in schema.get("properties", {}).values())
    assert len(description["paths"]) == 9


def test_a_search_is_paged_and_leads_to_records(client):
    found = post(client, "search", query="leest", by="word", skip=29, limit=5)
    assert (found["sentences"], found["more"], found["frequencies"]) == (31, False, [["leest", 31]])
    assert [hit["id"] for hit in found["hits"]] == ["r28", "r29"]
    assert post(client, "record", number=found["hits"][0]["number"])["id"] == "r28"
    found = post(client, "search", query="", by="id", skip_values=30)
    assert (found["values"], len(found["frequencies"])) == (32, 2)


@pytest.mark.parametrize(
    ("operation", "body", "cause"),
    [
        ("parse", {"text": "a"}, "either lang or grammar"),
        ("parse", {"text": "a", "grammar": "a : np/"}, "line 1, column 8"),
        ("parse", {"text": "fish", "grammar": GRAMMAR, "pins": {5: "np"}}, "token 5"),
        ("parse", {"text": "a" * 20_000, "lang": "nl"}, "text: String should have at most"),
        ("parse", {"text": "a", "model": "folder"}, "model: Extra inputs"),
        ("types", {"text": "fish", "grammar": GRAMMAR, "word": 1}, "no token 1"),
        ("prove", {"sequent": "np, => s"}, "expected a type"),
        ("prove", {"sequent": "(" * 4000}, "nested"),
        ("search", {"query": "colour:red"}, "no field colour"),
        ("search", {"query": "np/n or n/n"}, "arrows, not slashes"),
        ("search", {"query": "leest and np/n"}, "arrows, not slashes"),
        ("record", {"number": 10**30}, "no sentence"),
        ("draw", {}, "exactly one"),
    ],
)
def test_bad_input_is_explained(client, operation, body, cause):
    assert cause in post(client, operation, 422, **body)["detail"]


@pytest.mark.parametrize("body", [b"{", b"[]", b'{"sequent": "\\ud800"}', b'{"\\ud800": 1}', b"\xff", b"[" * 100_000])
def test_a_body_that_is_not_a_request_is_refused(client, body):
    response = client.post("/api/prove", content=body, headers={"Content-Type": "application/json"})
    assert response.status_code in (400, 422) and isinstance(response.json()["detail"], str)


def test_a_path_is_never_opened(client, tmp_path):
    (logic := tmp_path / "my.logic").write_text("include L\n")
    (grammar := tmp_path / "my.grammar").write_text(GRAMMAR)
    post(client, "prove", 422, sequent="a/b, b/c => a/c", logic=str(logic))
    post(client, "prove", 422, sequent="a/b, b/c => a/c", logic=f"include {logic}")
    post(client, "parse", 422, text="fish fish", grammar=str(grammar))
    post(client, "parse", 422, text="fish fish", grammar=f"logic {logic}\n{GRAMMAR}")
    post(client, "parse", 422, text="fish", formalism="lfg", grammar=f"A B CONFIG (1.0) FILES {grammar}. ----")
    assert "no language" in post(client, "parse", 422, text="fish", lang=str(tmp_path))["detail"]
    assert "no lexicon" in post(client, "parse", 422, text="fish", lang="en", meanings=str(grammar))["detail"]
    post(client, "parse", 422, text="fish", grammar=f":- consult('{grammar}').\nlex(")
    assert "no bank" in post(client, "search", 422, query="", bank=str(grammar))["detail"]


@pytest.mark.parametrize(
    ("host", "status"), [("localhost:1", 200), ("[::1]:1", 200), ("example.org", 403), ("localhost.example.org", 403)]
)
def test_only_loopback_names_are_answered(client, host, status):
    assert client.get("/api/about", headers={"Host": host}).status_code == status


def test_a_request_must_be_small_and_say_that_it_is_json(client, server):
    assert client.post("/api/prove", content=b'{"sequent": "a => a"}').status_code == 415
    for header, value, status in (("Content-Length", 10**9, 413), ("Transfer-Encoding", "chunked", 411)):
        connection = http.client.HTTPConnection(urlsplit(server).netloc)
        connection.request("POST", "/api/prove", headers={header: value})
        assert connection.getresponse().status == status
        connection.close()


def test_nothing_is_loaded_from_other_hosts(client):
    assert client.get("/docs").headers["Content-Security-Policy"].startswith("default-src 'self'")
    web = pytest.importorskip("lambent.web")
    for file in (Path(web.__file__).parent / "static").iterdir():
        assert set(re.findall(r"https?://[^/]+", file.read_text("utf-8"))) <= {"http://www.w3.org"}, file


def test_the_time_limit_kills_the_process_and_the_next_task_gets_a_new_one():
    fastapi = pytest.importorskip("fastapi", reason="the extra web is not installed")
    from lambent.web.workers import TaskPool

    async def scenario():
        workers = TaskPool(1, 300)
        first = await workers.run(os.getpid)
        assert await workers.run(os.getpid) == first
        workers.seconds = 0.2
        with pytest.raises(fastapi.HTTPException, match=r"504.*time limit of 0\.2 seconds"):
            await workers.run(time.sleep, 1000)
        with pytest.raises(ProcessLookupError):
            os.kill(first, 0)  # signal 0 only asks whether the process exists
        workers.seconds = 300
        assert await workers.run(os.getpid) != first

    anyio.run(scenario)


def test_what_keeps_the_server_from_starting_is_explained(tmp_path):
    pytest.importorskip("fastapi", reason="the extra web is not installed")

    def complaint(*options):
        result = CliRunner().invoke(lambent, ["serve", *map(str, options)])
        assert result.exit_code == 1
        return result.stderr

    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "cannot listen" in complaint("--port", taken.getsockname()[1])
    assert "no such file" in complaint("--port", 0, "--bank", tmp_path / "missing.jsonl")
    assert str(tmp_path) in complaint("--port", 0, "--model", tmp_path)
