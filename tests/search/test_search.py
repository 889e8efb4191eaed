import csv
import gzip
import os
import sqlite3
from collections import Counter

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from pictures.analyses import apples, coordination, eggs, extraction, reads

from lambent.bank import decode_record, encode_record
from lambent.cli import lambent
from lambent.formats.characters import cells
from lambent.logic.errors import LambentError
from lambent.logic.types import Arrow, order
from lambent.record import Record
from lambent.search.index import open_index
from lambent.search.matches import search

EMPTY = Record(id="empty", text="", calculus="linear", status="empty")
RECORDS = [EMPTY, reads(id="a"), eggs(id="b"), EMPTY, eggs(2, id="c"), reads("Zoë", "and", id="d"), apples(3), EMPTY]


def write_bank(path, records):
    path.write_bytes(b"".join(encode_record(record) + b"\n" for record in records))
    return path


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    return open_index(write_bank(tmp_path_factory.mktemp("bank") / "bank.jsonl", RECORDS))


def ids(index, query):
    return "".join(record.id for record in search(index, query).records())


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("word:kippen", "bc"),
        ("KIPPEN", "bc"),
        ("kip*", "bc"),
        ('"kip*"', ""),
        ("word:?", ""),
        ("zoe\u0308", "d"),
        ('"and"', "d"),
        ("lemma:boek", "a"),
        ("?b -> ?a -mod-> ?a", "bc"),
        ("type: ?b → ?a ─mod→ ?a", "bc"),
        ("?a -invdet-> ?a", ""),
        ("?a -invdet-> ?b", "bc"),
        ("?a -> ?a -> smain", "ad"),
        ("(?a -> ?b) -> ?a -mod-> ?a", "bc"),
        ('type:"ap" AND Length>9', "c"),
        ("order>=2", "bc"),
        ("order≥2 and length ≤ 8", "b"),
        ("order:3", ""),
        ("rule:->I", "bc"),
        ("rule:→E and not rule:→I", "ad1"),
        ("label:cnj", "1"),
        ("goal:np", "1"),
        ("length:4..8", "abd1"),
        ("length<4", "emptyemptyempty"),
        ("Ada boeken", "a"),
        ("“Ada” && boeken | Zoë", "ad"),
        ("[Ada] np -> np -> smain", "a"),
        ("boek* np -> np -> smain", "a"),
        ("[Ada boeken]", ""),
        ("[label:su and not lemma:ada] and length:4", "d"),
        ("Ada or Zoë and kippen", "a"),
        ("(Ada or Zoë) and not (boeken)", "d"),
        ("not status:empty and not id:c and not not leggen", "b"),
    ],
)
def test_a_query_finds_its_sentences(index, query, expected):
    assert ids(index, query) == expected


def types_of(record):
    return record.readings[0].types if record.readings else []


def is_transitive(type_):
    return isinstance(type_, Arrow) and isinstance(type_.result, Arrow) and type_.argument is type_.result.argument


WORD_TESTS = {
    "word:de": lambda record, i: record.words[i] == "de",
    "order:1": lambda record, i: types_of(record)[i] is not None and order(types_of(record)[i]) == 1,
    "type:?a -> ?a -> ?b": lambda record, i: is_transitive(types_of(record)[i]),
    "label:su": lambda record, i: any(arc[1:] == ("su", i) for arc in record.readings[0].dependencies),
    "length>4": lambda record, i: len(record.tokens) > 4,
}


def combined(leaves):
    """Queries, each with a plain function that decides it."""

    def extend(inner):
        pairs = st.tuples(inner, inner)
        return st.one_of(
            inner.map(lambda a: (f"not {a[0]}", lambda *at: not a[1](*at))),
            pairs.map(lambda p: (f"({p[0][0]} and {p[1][0]})", lambda *at: p[0][1](*at) and p[1][1](*at))),
            pairs.map(lambda p: (f"({p[0][0]} or {p[1][0]})", lambda *at: p[0][1](*at) or p[1][1](*at))),
        )

    return st.recursive(leaves, extend, max_leaves=4)


def of_some_word(query):
    return f"[{query[0]}]", lambda record: any(query[1](record, i) for i in range(len(record.tokens)))


@given(combined(combined(st.sampled_from(list(WORD_TESTS.items()))).map(of_some_word)))
def test_the_index_agrees_with_looking_at_every_record(index, query):
    assert search(index, query[0]).sentences.tolist() == [query[1](record) for record in RECORDS]


def test_hits_are_the_words_that_made_a_sentence_match(index):
    found = search(index, "(leest and kippen) or (groot and length:8) or id:d")
    assert [(hit.record.id, hit.word, str(hit.type)) for hit in found.hits()] == [("b", 7, "ap"), ("d", None, "smain")]
    assert next(search(index, "boeken").hits()).context == ("Ada leest", "boeken", ".")
    everything = search(index, "de or length:4")
    assert list(everything.hits(skip=2)) == list(everything.hits())[2:]


def test_frequencies_count_the_matches(index):
    assert search(index, "label:su").frequencies("word")[:2] == [("kippen", 3), ("eieren", 2)]
    assert dict(search(index, "").frequencies("word")) == Counter(word for it in RECORDS for word in it.words)
    assert search(index, "").frequencies("goal") == [("smain", 4), ("np", 1)]
    assert search(index, "de").frequencies("pos") == []


@pytest.mark.parametrize(
    ("record", "query", "words"),
    [
        (coordination(), r"(S\NP)/NP", 2),
        (coordination(), r"(S[ng]\NP)/NP", 0),
        (coordination(), r"[type:(S[?x]\?a)/?a] and rule:tr and goal:S", 2),
        (extraction(), r"(?a\?a)/(s/◇₁□₁np) and rule:move and rule:[]E and rule:\E", 1),
        (extraction(), r"(np\1s)/np", 0),
    ],
)
def test_types_are_read_in_the_notation_of_the_bank(tmp_path, record, query, words):
    assert search(open_index(write_bank(tmp_path / "bank.jsonl", [record])), query).counts[1] == words


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("colour:red", "no field colour"),
        ("(de or het", "expected '\\)'"),
        ("de and", "column 7"),
        ("and", "double quotes"),
        ("pos != NOUN", "not pos:"),
        ("np -mod->", "expected a type"),
        ("np -mod- np", "an arrow is written"),
        ("np => np", "an arrow is written|no field np"),
        ("order>=", "expected a number"),
        ("lemma>3", "can be compared"),
        ("length:9..3", "low to high"),
        ("status:proven", "no status proven; there are proved"),
        ("confidence>90", "from 0 to 1"),
        ("type:NP", "it writes np"),
        ("length:long", "expected a number"),
        ("(" * 50 + "de" + ")" * 50, "nested"),
        ("type:" + "(" * 1500, "nested"),
        ("de " * 1000, "limit"),
    ],
)
def test_a_bad_query_is_explained(index, query, cause):
    with pytest.raises(LambentError, match=cause):
        search(index, query)


def test_the_index_is_kept_until_the_bank_or_the_format_changes(tmp_path):
    bank, built = write_bank(tmp_path / "bank.jsonl", RECORDS), []

    def count():
        index = open_index(bank, progress=lambda lines: built.append(1) or lines)
        index.close()
        return len(index), len(built)

    assert [count(), count()] == [(8, 1), (8, 1)]
    write_bank(bank, RECORDS[:2])
    assert count() == (2, 2)
    with sqlite3.connect(f"{bank}.index") as database:
        database.execute("PRAGMA user_version = 99")
    assert count() == (2, 3)
    os.truncate(f"{bank}.index", 20000)
    assert count() == (2, 4)


def test_a_file_that_is_no_index_is_not_overwritten(tmp_path):
    bank = write_bank(tmp_path / "bank.jsonl", RECORDS)
    with pytest.raises(LambentError, match="not an index"):
        open_index(bank, bank)
    assert bank.read_bytes().startswith(b"{")


def test_a_broken_line_is_named_and_leaves_no_index(tmp_path):
    bank = tmp_path / "bank.jsonl"
    bank.write_bytes(encode_record(reads()) + b"\n\nnonsense\n")
    with pytest.raises(LambentError, match="line 3"):
        open_index(bank)
    assert list(tmp_path.iterdir()) == [bank]


def test_an_empty_bank_has_no_matches(tmp_path):
    assert search(open_index(write_bank(tmp_path / "bank.jsonl", [])), "de or not ?a -> ?a").counts == (0, 0)


def run(*arguments, **options):
    result = CliRunner().invoke(lambent, ["search", *map(str, arguments)], **options)
    assert result.exit_code == 0, result.output
    return result


def test_the_command_shows_a_concordance_counts_and_records(tmp_path):
    plain = write_bank(tmp_path / "bank.jsonl", RECORDS).read_bytes()
    bank = tmp_path / "bank.jsonl.gz"
    bank.write_bytes(gzip.compress(plain))
    shown = run(bank, "kippen", "--limit", 2)
    first, second = shown.stdout.splitlines()
    assert first.index("[kippen] leggen zijn groot") == second.index("[kippen] die")
    assert "3 words in 2 of 8 sentences; only the first 2" in shown.stderr
    assert run("-", "kippen", "or", "Ada", "--count", input=plain).stdout == "3\tsentences\n4\twords\n"
    assert run(bank, "label:obj1", "--count-by", "lemma", "-n", 1).stdout == "3\tdie\n"
    assert decode_record(run(bank, "Ada", "--format", "json").stdout) == RECORDS[1]


def test_a_table_has_whole_sentences_and_no_formula(tmp_path):
    bank = write_bank(tmp_path / "bank.jsonl", [reads("=1+1", 'a,"b')])
    run(bank, "leest", "-o", tmp_path / "hits.csv")
    run(bank, "type:np", "--count-by", "word", "-o", tmp_path / "words.tsv")
    assert list(csv.reader((tmp_path / "hits.csv").read_text("utf-8").splitlines())) == [
        ["sentence", "before", "hit", "after", "type"],
        ["1", "'=1+1", "leest", 'a,"b .', "np ─obj1→ np ─su→ smain"],
    ]
    assert (tmp_path / "words.tsv").read_text("utf-8") == '1\t\'=1+1\n1\t"a,""b"\n'


@pytest.mark.parametrize("length", [40, 41])
def test_wide_characters_keep_a_concordance_aligned(tmp_path, length):
    records = [reads(), reads("猫" * length, "猫" * length), reads("猫" * length + "a", "a" + "猫" * length)]
    lines = run(write_bank(tmp_path / "bank.jsonl", records), "leest").stdout.splitlines()
    assert len({(cells(line).index("["), len(cells(line))) for line in lines}) == 1


@pytest.mark.parametrize(
    ("record", "query", "cause"), [(reads(), r"np\s", "not slashes"), (extraction(), "np -> s", "not arrows")]
)
def test_a_type_of_another_calculus_is_explained(tmp_path, record, query, cause):
    with pytest.raises(LambentError, match=cause):
        search(open_index(write_bank(tmp_path / "bank.jsonl", [record])), query)


def test_confidence_and_clean_words_are_found(tmp_path):
    records = [reads("n’t", "ﬁsh", id="a"), reads("stu\u00addent", "x", id="b"), reads(id="c")]
    records[0].readings[0].confidence, records[1].readings[0].confidence = 0.9, 0.25
    index = open_index(write_bank(tmp_path / "bank.jsonl", records))
    queries = "confidence>=0.9", "confidence>.9", "confidence<0.9", "confidence:0.2..1", "n't fish", "student"
    assert [ids(index, query) for query in queries] == ["a", "", "b", "ab", "a", "b"]


def test_the_index_is_as_private_as_its_bank_and_sees_an_edit_that_keeps_size_and_time(tmp_path):
    (bank := write_bank(tmp_path / "bank.jsonl", [reads(id="a")])).chmod(0o600)
    assert ids(open_index(bank), "") == "a"
    assert (tmp_path / "bank.jsonl.index").stat().st_mode & 0o777 == 0o600
    before = bank.stat()
    os.utime(write_bank(bank, [reads(id="b")]), ns=(before.st_atime_ns, before.st_mtime_ns))
    assert ids(open_index(bank), "") == "b"


def test_counts_say_when_they_are_cut(tmp_path):
    counted = run(write_bank(tmp_path / "bank.jsonl", [reads()]), "--count-by", "word", "-n", 2)
    assert "only the first 2 of 4 values" in counted.stderr
