"""The arcs beyond the tree: what verbs understand, and which further arcs the decoder allows."""

import numpy as np
import pytest

from lambent.corpora.graph import Tree, sketch, spaced_tokens
from lambent.extraction.linear.tables import tables_of
from lambent.extraction.settings import Settings
from lambent.languages.nl.treebank import extract
from lambent.parsing.sharing import FREE, Sharing
from lambent.text.classes import classify

LEMMAS = {"belooft": "beloven", "vraagt": "vragen", "heeft": "hebben", "is": "zijn", "wordt": "worden", "laat": "laten"}
LEMMAS |= {"gekomen": "komen", "zag": "zien", "wil": "willen"}


def named_arcs(text, classified=True):
    root = sketch(text)
    sentence, tokens = spaced_tokens([phrase.form for phrase in root.walk() if phrase.form])
    for token in tokens:
        token.lemma = LEMMAS.get(token.form, token.form)
    classify(tokens, "nl" if classified else "")
    record = extract(Tree("1", sentence, tokens, root, "alpino"), Settings())
    return {
        f"{record.words[head]} {label} {record.words[word]}" for head, label, word in record.readings[0].dependencies
    }


@pytest.mark.parametrize(
    ("tree", "understood"),
    [
        ("smain(su:Ada hd:belooft obj2:Bo vc:ti(cmp:te body:inf(hd:komen)))", {"komen su Ada"}),
        ("smain(su:Ada hd:vraagt obj2:Bo vc:oti(cmp:om body:ti(cmp:te body:inf(hd:komen))))", {"komen su Bo"}),
        ("smain(su:Ada hd:heeft vc:inf(hd:leren obj1:Bo vc:inf(hd:zwemmen)))", {"leren su Ada", "zwemmen su Bo"}),
        ("smain(su:Ada hd:leren vc:inf(hd:zwemmen))", {"zwemmen su Ada"}),
        ("ssub(su:Ada obj1:Bo hd:zag vc:inf(obj1:Cas hd:helpen vc:inf(hd:koken)))", {"helpen su Bo", "koken su Cas"}),
        ("smain(su:Ada hd:laat vc:inf(obj1:huizen hd:bouwen))", set()),
        ("smain(su:Ada hd:is vc:ppart(hd:gekomen))", {"gekomen su Ada"}),
        ("smain(su:Ada hd:wil vc:inf(hd:worden vc:ppart(hd:gezien)))", {"worden su Ada", "gezien obj1 Ada"}),
        ("smain(su:dit hd:is vc:ti(cmp:te body:inf(mod:moeilijk hd:lezen)))", {"lezen obj1 dit"}),
        ("smain(su:dit hd:is predc:ap(hd:leuk vc:ti(cmp:te body:inf(hd:lezen))))", {"lezen obj1 dit"}),
        ("smain(su:Ada hd:wil vc:conj(cnj:inf(hd:eten) crd:en cnj:inf(hd:gaan)))", {"eten su Ada", "gaan su Ada"}),
        ("smain(su:Ada hd:wil vc:cp(cmp:dat body:ssub(su:Bo hd:komt)))", set()),
    ],
)
def test_the_class_of_a_verb_decides_what_its_complement_understands(tree, understood):
    assert named_arcs(tree) - named_arcs(tree, classified=False) == understood


LABELS = ["root", "su", "obj1", "mod", "cnj/crd/conj", "body/rhd/rel"]


def further(words, odds):
    """Each word is a head, counted from 1, and a label. All arcs but those of `odds` are very unlikely."""
    heads, labels = np.array([[head for head, _ in words]]), np.array([[LABELS.index(label) for _, label in words]])
    table = np.full((1, len(words), len(words) + 1), -30.0, np.float32)
    for (word, head), value in odds.items():
        table[0, word - 1, head] = value
    arcs = Sharing(LABELS, tables_of("alpino")).arcs(table, heads, labels, np.ones_like(heads, bool))
    return {(arc.word + 1, arc.head, None if arc.label == FREE else LABELS[arc.label]) for arc in arcs}


def test_a_gap_is_in_the_body_of_its_binder_however_likely_another_place_is():
    boeken_die_ada_leest_vallen = [(5, "su"), (1, "mod"), (4, "su"), (2, "body/rhd/rel"), (0, "root")]
    assert further(boeken_die_ada_leest_vallen, {(2, 5): 3, (2, 4): -6}) == {(2, 4, None)}


def test_only_conjuncts_share_and_a_finite_one_gets_a_subject():
    ada_leest_en_lacht_nu = [(2, "su"), (3, "cnj/crd/conj"), (0, "root"), (3, "cnj/crd/conj"), (4, "mod")]
    assert further(ada_leest_en_lacht_nu, {(1, 4): -5}) == {(1, 4, "su")}
    assert further(ada_leest_en_lacht_nu, {(5, 2): 2}) == {(5, 2, None)}
    assert further([(2, "su"), (0, "root"), (2, "obj1")], {(1, 3): 5}) == set()
