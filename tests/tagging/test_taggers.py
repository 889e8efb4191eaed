"""The baseline and the maximum entropy tagger, their files, and their scores."""

import json

import numpy as np
import pytest

from lambent.evaluation.tagging import accuracy_by_frequency, align, beta_table, new_types, untagged
from lambent.logic.errors import LambentError
from lambent.logic.notation import read_type
from lambent.network.model import MANIFEST, TAGGER, Manifest, Model
from lambent.record import Record, Token
from lambent.tagging.frequency import FrequencyTagger
from lambent.tagging.store import load_counts, load_tagger, save_tagger
from lambent.tagging.tagger import best_types, select, type_counts
from lambent.training.maxent import train_maxent


def lambek(text):
    return read_type(text, "lambek") if text else None


def tagged(line):
    tokens = [Token(w, 0, 0, pos=p, supertags=[(lambek(t), 1.0)]) for w, p, t in (s.split("|") for s in line.split())]
    return Record(id="1", text="", calculus="lambek", status="tagged", tokens=tokens)


INTRANSITIVE = r"Ada|PROPN|np reads|VERB|np\s .|PUNCT|"
TRANSITIVE = r"Ada|PROPN|np reads|VERB|(np\s)/np the|DET|np/n {}|NOUN|n .|PUNCT|"
BANK = [tagged(INTRANSITIVE)] * 5 + [tagged(TRANSITIVE.format(noun)) for noun in ("book", "map", "sign")]


def run(tagger, record, beta):
    copy = untagged(record)
    tagger.tag([copy], beta)
    return copy


def test_the_baseline_ignores_context_and_tags_new_words_like_rare_ones():
    record = run(FrequencyTagger.count(BANK), tagged(TRANSITIVE.format("poem")), 0.1)
    assert record.tokens[1].supertags == [(lambek(r"np\s"), 0.625), (lambek(r"(np\s)/np"), 0.375)]
    assert (record.tokens[3].pos, best_types(record)[3:]) == ("NOUN", [lambek("n"), None])


@pytest.mark.parametrize("beta", [1, 0.01])
@pytest.mark.parametrize("line", [INTRANSITIVE, TRANSITIVE.format("poem")])
def test_maximum_entropy_uses_context(line, beta):
    gold = tagged(line)
    record = run(train_maxent(BANK), gold, beta)
    assert best_types(record) == best_types(gold)
    assert [token.pos for token in record.tokens] == [token.pos for token in gold.tokens]
    assert (len(record.tokens[1].supertags) == 1) == (beta == 1)


def test_beta_is_relative_to_the_best_tag():
    types = [lambek("n"), None, lambek("np")]
    assert select(np.array([[0.04, 0.06, 0.9], [0.5, 0.5, 0]]), types, 0.05) == [
        [(types[2], 0.9), (None, 0.06)],
        [(types[0], 0.5), (None, 0.5)],
    ]


@pytest.mark.parametrize("train", [FrequencyTagger.count, train_maxent])
def test_a_stored_tagger_is_the_same_tagger(train, tmp_path):
    tagger = train(BANK)
    save_tagger(
        tmp_path, manifest := Manifest(kind="tagger", calculus="lambek", language="en"), tagger, type_counts(BANK)
    )
    model = Model(tmp_path)
    assert (model.manifest, load_tagger(model), load_counts(tmp_path)) == (manifest, tagger, type_counts(BANK))


@pytest.mark.parametrize(
    ("name", "damage", "cause"),
    [
        (TAGGER, lambda table: json.dumps(table)[:99], "cut short"),
        (TAGGER, lambda table: json.dumps(table | {"types": table["types"][:-1]}), "match"),
        (MANIFEST, lambda table: json.dumps(table | {"format": 2}), "format 2"),
    ],
)
def test_a_damaged_file_is_refused(tmp_path, name, damage, cause):
    save_tagger(tmp_path, Manifest(kind="tagger", calculus="lambek", language="en"), train_maxent(BANK), {})
    (tmp_path / name).write_text(damage(json.loads((tmp_path / name).read_text())))
    with pytest.raises(LambentError, match=f"{name}.*{cause}"):
        load_tagger(Model(tmp_path))


def test_the_tables_count_typed_tokens():
    gold, found = tagged(r"a|X|np b|X|s/np c|X|pp d|X|n .|X|"), tagged(r"a|X|np b|X|s/np c|X|s/pp d|X|np .|X|n")
    found.tokens[3].supertags.append((lambek("n"), 0.07))
    taggings, counts = align([gold], [found]), type_counts(BANK * 2)
    assert [row[1:] for row in beta_table(taggings, (1, 0.1, 0.05))] == [((2, 4), 1), ((2, 4), 1), ((3, 4), 1.25)]
    assert list(accuracy_by_frequency(taggings, counts).values()) == [(2, 4), (1, 2), (0, 1), (1, 1), (0, 0)]
    assert new_types(taggings, counts) == (2, 2, (1, 2))
    assert align([gold], [found], max_words=3) == []
