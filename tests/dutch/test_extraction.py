import gzip
import json
import random
import subprocess
import sys
import zipfile
from functools import reduce

import pytest
from dutch_trees import SKETCHES, alpino_xml, treebank
from msgspec import UNSET
from readings import graph_reading

from lambent.bank import decode_record, encode_record
from lambent.checking import check_record
from lambent.corpora.graph import spaced_tokens
from lambent.languages.nl.treebank import SCHEME
from lambent.languages.nl.treebank.transformations import TABLES
from lambent.logic.terms import show_term
from lambent.record import Arcs

TYPES = {
    "transitive": "np; np -obj1-> np -su-> smain; np",
    "determiners": "np -det-> np; n -invdet-> np; n -det-> n; np -mod-> np; n",
    "passive": "n -invdet-> np; n; ppart -vc-> np -su-> smain; ppart",
    "relative": "np; (np -obj1-> ssub) -rhd_body-> np -mod-> np; np; np -obj1-> np -su-> ssub",
    "question": "((sv1 -mod-> sv1) -> sv1) -whd_body-> whq; np -su-> sv1; np",
    "piped": "vnw -obj1-> (pp -pc-> sv1) -whd_body-> whq; vnw; pp -pc-> np -su-> sv1; np",
    "unit": "mwp -mwp-> np; mwp; np -su-> smain",
    "pair": "np -cnj-> np -cnj-> crd -crd-> np; np; crd; np",
    "comma": "np; np -cnj-> np -cnj-> np; np",
    "discourse": "smain -dlink-> smain; np; np -su-> smain; smain -tag-> smain",
    "shared subject": "np; np -su-> smain; (np -su-> smain) -cnj-> (np -su-> smain) -cnj-> np -su-> smain; "
    "np -su-> smain",
    "shared modifier": "np -mod-> np; np; np -cnj-> np -cnj-> np; np",
}
DEPENDENCIES = {
    "crossing": "dat body ziet; ziet su Ada; ziet obj1 Bo; ziet vc eten; eten obj1 vis",
    "relative": "eieren mod die; die body leggen; leggen obj1 die; leggen su kippen",
    "comma": "kaas cnj wijn",
    "asyndeton": "kaas cnj wijn",
    "shared determiner": "kaas det de; wijn det de; en cnj kaas; en cnj wijn",
    "shared modifier": "kaas mod oude; wijn mod oude; en cnj kaas; en cnj wijn",
    "gapping": "en cnj eet; eet su Ada; eet su Bo; eet obj1 vis; eet obj1 ei",
    "uneven": "en cnj eet; eet su Ada; eet su Bo; eet obj1 vis; eet mod niet",
    "mixture": "en cnj geeft; geeft su Ada; geeft obj2 Bo; geeft obj2 Cas; geeft obj1 vis; geeft obj1 ei",
    "across the board": "die body en; en cnj leest; en cnj lacht; leest su die; lacht su die",
}


@pytest.mark.parametrize("name", TYPES)
def test_types(dutch_bank, name):
    assert "; ".join(map(str, dutch_bank[name].readings[0].types)) == TYPES[name]


@pytest.mark.parametrize("name", DEPENDENCIES)
def test_dependencies(dutch_bank, name):
    words, reading = dutch_bank[name].words, dutch_bank[name].readings[0]
    found = {f"{words[head]} {label} {words[dependent]}" for head, label, dependent in reading.dependencies}
    assert found == set(DEPENDENCIES[name].split("; "))


def test_a_shared_head_is_a_hypothesis_in_each_conjunct(dutch_bank):
    record = dutch_bank["gapping"]
    assert show_term(record.readings[0].term, record.words) == "en (λx1.x1 vis Ada) (λx2.x2 ei Bo) eet"


@pytest.mark.parametrize("name", SKETCHES)
def test_the_stored_arcs_give_the_same_proof_and_the_record_survives_json(dutch_bank, name):
    record = dutch_bank[name]
    again = graph_reading(SCHEME, record.graph, record.tokens, TABLES)
    assert (again.types, again.dependencies) == (record.readings[0].types, record.readings[0].dependencies)
    assert decode_record(encode_record(record)) == record


LABELS = [
    *("su", "obj1", "vc", "mod", "det", "app", "punct", "root", "hd", "body", "mwp/mwp/mwu", "sat/nucl/du", "dp/dp/du"),
    *("cnj/crd/conj", "crd/crd/conj", "cnj/cnj/conj", "body/rhd/rel", "body/whd/whq", "mod/whd/whq"),
    *("su*", "obj1*", "mod*", "det*", "vc*", "cnj*", "body*"),
]


def test_any_tree_of_arcs_gives_a_proof(dutch_bank):
    chance = random.Random(1)
    for _ in range(3000):
        length = chance.randint(1, 12)
        text, tokens = spaced_tokens(chance.choices(["woord", ","], [4, 1], k=length))
        for token in tokens:
            token.pos, token.tag = ("PUNCT", "LET()") if token.form == "," else ("X", chance.choice(["N()", "WW()"]))
        order, heads = chance.sample(range(length), length), [-1] * length
        for place in range(1, length):
            heads[order[place]] = order[chance.randrange(max(0, place - 3), place)]
        extra = [
            (chance.randrange(length), chance.choice(LABELS), chance.randrange(length)) for _ in range(length // 2)
        ]
        categories = chance.choices(["", "np", "smain", "conj", "du"], k=length)
        arcs = Arcs(heads, chance.choices(LABELS, k=length), categories, extra)
        record = decode_record(encode_record(dutch_bank["transitive"]))
        record.text, record.tokens, record.readings = text, tokens, [graph_reading(SCHEME, arcs, tokens, TABLES)]
        record.graph = UNSET
        check_record(record)


@pytest.mark.parametrize("label", ["mod", "vc", "det", "cnj/crd/conj", "body/rhd/rel"])
def test_a_chain_of_500_words_gives_a_proof_of_modest_size(label):
    _, tokens = spaced_tokens(["woord"] * 500)
    reading = graph_reading(SCHEME, Arcs(list(range(-1, 499)), [label] * 500, ["np"] * 500), tokens, TABLES)
    assert len(reading.dependencies) >= 499
    assert sum(type_.size for type_ in reading.types) < 500_000


def extracted(command, *arguments):
    result = command("extract", *arguments)
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_every_kind_of_source_gives_the_same_bank(command, tmp_path):
    (tmp_path / "all.xml").write_text(f"<treebank>{treebank()}</treebank>")
    (tmp_path / "all.xml.gz").write_bytes(gzip.compress(treebank().encode()))
    (tmp_path / "windows.xml").write_bytes(treebank().replace("\n", "\r\n").encode("utf-8-sig"))
    (folder := tmp_path / "folder").mkdir()
    (folder / "LICENSE.txt").write_text("Free.")
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        for number, (name, text) in enumerate(SKETCHES.items()):
            (folder / f"{number}.xml").write_text(alpino_xml(text, name))
            archive.writestr(f"./trees/{number}.xml", alpino_xml(text, name))
            archive.writestr(f"./trees/._{number}.xml", b"\0")
    bank = extracted(command, tmp_path / "all.xml")
    assert [record["id"] for record in bank] == list(SKETCHES)
    for source in "all.xml.gz", "windows.xml", "folder", "all.zip":
        assert extracted(command, tmp_path / source) == bank


def test_latin_1_and_old_tags(command, tmp_path):
    xml = alpino_xml("smain(su:cafés/n hd:sluiten/ww)").replace('pt="n"', 'pos="noun"').replace('pt="ww"', 'pos="verb"')
    (path := tmp_path / "old.xml").write_bytes(f'<?xml version="1.0" encoding="ISO-8859-1"?>\n{xml}'.encode("latin-1"))
    (record,) = extracted(command, path)
    assert (record["text"], record["readings"][0]["types"]) == ("cafés sluiten", ["np", "np -su-> smain"])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('word="Ada"', 'word="Ada', "the XML is broken"),
        ('begin="0"', 'begin="x"', "a number in `begin`"),
        ('rel="su" ', "", "`rel` is missing"),
        ('word="Ada"', 'index="7"', "no antecedent"),
    ],
)
def test_a_broken_tree_gets_its_own_record(command, tmp_path, old, new, cause):
    good = alpino_xml(SKETCHES["transitive"])
    (path := tmp_path / "bank.xml").write_text(good + good.replace(old, new) + good)
    first, broken, last = extracted(command, path)
    assert (first["status"], broken["status"], last["status"]) == ("proved", "error", "proved")
    assert f"bank.xml, line {good.count(chr(10)) + 4}: " in broken["reason"]
    assert cause in broken["reason"]


def test_entities_are_not_expanded(command, tmp_path):
    (secret := tmp_path / "secret.txt").write_text("geheim")
    tree = alpino_xml(SKETCHES["transitive"]).replace("</alpino_ds>", "<sentence>&x;</sentence></alpino_ds>")
    (path := tmp_path / "bank.xml").write_text(f'<!DOCTYPE alpino_ds [<!ENTITY x SYSTEM "{secret.as_uri()}">]>\n{tree}')
    result = command("extract", path)
    assert "undefined entity" in result.stderr
    assert "geheim" not in result.output


def test_tables_can_be_replaced_and_labels_erased(command, tmp_path):
    (trees := tmp_path / "trees.xml").write_text(treebank())
    (tables := tmp_path / "tables.toml").write_text('[atoms]\nsmain = "s"\n[labels]\nobj1 = "obj"\nmod = "adjunct"\n')
    for options, verb in (("--tables", tables), "np -obj-> np -su-> s"), (("--erase-labels",), "np -> np -> smain"):
        assert extracted(command, trees, *options)[0]["readings"][0]["types"][1] == verb
        command("extract", trees, *options, "-o", tmp_path / "bank.jsonl")
        assert f"{len(SKETCHES)} proofs pass, 0 records" in command("check", tmp_path / "bank.jsonl").stdout
    assert [4, "adjunct", 3] in extracted(command, trees, "--tables", tables)[1]["readings"][0]["dependencies"]


def test_check_names_the_line_of_a_forged_record(command, tmp_path, dutch_bank):
    line = encode_record(dutch_bank["transitive"]).decode()
    (bank := tmp_path / "bank.jsonl").write_text(f"{line}\n\n{line.replace('-su->', '-obj2->')}\n")
    result = command("check", bank)
    assert result.exit_code == 1
    assert "bank.jsonl, line 3: the dependencies are not those of the proof" in result.stderr


def test_a_file_of_another_format_is_named(command, tmp_path):
    (text := tmp_path / "text.txt").write_text("Ada leest.\n")
    (trees := tmp_path / "trees.xml").write_text(treebank())
    assert "this is plain text" in command("extract", text).stderr
    (packed := tmp_path / "trees.tgz").write_bytes(gzip.compress(b"trees"))
    assert "must be unpacked first" in command("extract", packed).stderr
    assert "expected a bank of JSON records, but this is XML" in command("check", trees).stderr


def test_the_independent_scorer_accepts_the_development_trees(command, corpora, tmp_path):
    gold, scorer = corpora / "nl/alpino/dev.zip", corpora.parent / "tools/score_dutch.py"
    if not scorer.exists():
        pytest.skip("the scorer is not beside the corpora")
    bank = tmp_path / "bank.jsonl"
    assert "Lexicon: " in command("extract", gold, "-o", bank).stderr
    report = subprocess.run(
        [sys.executable, scorer, "score", gold, bank], capture_output=True, text=True
    ).stdout.split()
    figures = dict(zip(report[::2], map(float, report[1::2]), strict=True))
    assert figures["proved"] == 100
    assert figures["attached"] > 99.9
    assert figures["shared"] > 97


def nested(frame, depth):
    """A sketch in which `frame` holds itself at X."""
    return reduce(lambda inner, _: frame.replace("X", inner), range(depth), "woord/n")


@pytest.mark.parametrize(
    "frame", ["du(sat:X nucl:ja/tsw)", "conj(cnj:a/n crd:X cnj:b/n)", "np(hd:a/n mod:conj(cnj:X crd:en/vg cnj:b/n))"]
)
def test_types_grow_no_faster_than_the_depth_of_a_tree(command, tmp_path, frame):
    (path := tmp_path / "deep.xml").write_text(alpino_xml(nested(frame, 100)))
    record = decode_record(command("extract", path).stdout)
    check_record(record)
    assert max(type_.size for type_ in record.readings[0].types) < 1000


@pytest.mark.parametrize(
    "tree",
    [nested("np(hd:X)", 1001), f"conj(cnj:smain(hd:eet/ww#1) {'cnj:smain(hd:#1) ' * 1001})"],
    ids=["deep", "gaps"],
)
def test_a_tree_past_a_limit_is_refused(command, tmp_path, tree):
    (path := tmp_path / "large.xml").write_text(alpino_xml(tree))
    assert [record["status"] for record in extracted(command, path)] == ["refused"]


def test_the_lexicon_is_that_of_the_first_trees(command, tmp_path, monkeypatch):
    monkeypatch.setattr("lambent.cli.extract.COUNTED_TREES", 2)
    (path := tmp_path / "trees.xml").write_text(treebank())
    assert "The lexicon is that of the first 2.\nLexicon: 8 tokens" in command("extract", path).stderr


def test_a_tree_without_an_id_is_named_after_its_file(command, tmp_path):
    (path := tmp_path / "wr.p.1.XML").write_text(alpino_xml(SKETCHES["transitive"], "") * 2)
    assert [record["id"] for record in extracted(command, path)] == ["wr.p.1", "wr.p.1:2"]
