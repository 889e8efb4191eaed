"""Each bundled model keeps its accuracy on a corpus, and makes no proof that the checker rejects."""

from itertools import islice

import pytest

import lambent
from lambent.evaluation.engines import read_gold
from lambent.evaluation.tagging import untagged

SENTENCES = 150
# A development set, and a floor about a point under the F1 of the dependencies of its first sentences.
FLOORS = {
    "nl": ("nl/alpino/dev.zip", 87),
    "fr": ("fr/tlgbank/dev.txt", 87),
    "en": ("en/ud-ewt/dev.conllu.gz", 83),
    "pl": ("pl/ud-lfg/dev.conllu.gz", 86),
}


def arcs(records):
    return {(row, arc) for row, record in enumerate(records) for arc in record.readings[0].dependencies}


@pytest.mark.parametrize("lang", FLOORS)
def test_a_bundled_model_finds_the_dependencies_of_its_development_set(corpora, lang):
    parser, (name, floor) = lambent.load(lang), FLOORS[lang]
    records = read_gold(corpora / name, parser.engine.calculus.name)
    gold = list(islice((record for record in records if record.readings), SENTENCES))
    parser.analyse(parsed := [untagged(record) for record in gold], parser.options(nbest=3))
    assert [record.text for record in parsed if record.rejected or not record.readings] == []
    for record in parsed:
        lambent.check_record(record)
    wanted, found = arcs(gold), arcs(parsed)
    assert 200 * len(wanted & found) / (len(wanted) + len(found)) >= floor
