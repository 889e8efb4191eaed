"""Who does what to whom, from the treebank's annotation to the dependencies of the proof."""

import numpy as np
import pytest

import lambent
from lambent.calculi.slots import slot_dependencies
from lambent.corpora import penn
from lambent.corpora.conllu import read_sentences
from lambent.corpora.penn_tags import universal_tag
from lambent.extraction.ccg import extract
from lambent.parsing.chart import Chart
from lambent.parsing.combinatory import CombinatoryRules
from lambent.parsing.scores import Scores

ADA, BO, HENS = "(NNP Ada)", "(NNP Bo)", "(NNS hens)"
TRACE, SHARED = "(NP (-NONE- *T*-1))", "(NP (-NONE- *RNR*-1))"
TO_FEED = f"(S (NP-SBJ (-NONE- *PRO*)) (VP (TO to) (VP (VB feed) {TRACE})))"
TO_SING = "(S (NP-SBJ (-NONE- *PRO*)) (VP (TO to) (VP (VB sing))))"

# Brackets; for each word its head (from 1), relation and further edges; and all the dependencies of the verbs.
CONSTRUCTIONS = {
    "shared object": (
        f"(S (S (NP-SBJ {ADA}) (VP (VBD fed) {SHARED})) (CC and) (S (NP-SBJ {BO}) (VP (VBD sold) {SHARED}))"
        f" (NP-1 {HENS}))",
        "2:nsubj 0:root 5:cc 5:nsubj 2:conj 2:obj|5:obj",
        "fed-1-Ada fed-2-hens sold-1-Bo sold-2-hens",
    ),
    "gapping": (
        f"(S (S (NP-SBJ=1 {ADA}) (VP (VBD fed) (NP=2 {HENS}))) (CC and) (S (NP-SBJ=1 {BO}) (NP=2 (NNS geese))))",
        "2:nsubj 0:root 2:obj 5:cc 2:conj 5:orphan",
        "fed-1-Ada fed-2-hens fed-1-Bo fed-2-geese",
    ),
    "gapping with an adjunct, under an auxiliary": (
        f"(S (S (NP-SBJ {ADA}) (VP (MD will) (VP (VB sing) (ADVP (RB now)))))"
        f" (CC and) (S (NP-SBJ {BO}) (ADVP (RB later))))",
        "3:nsubj 3:aux 0:root 3:advmod 6:cc 3:conj 6:orphan",
        "sing-1-Ada sing-1-Bo",
    ),
    "argument cluster": (
        f"(S (NP-SBJ {ADA}) (VP (VP (VBD gave) (NP {BO}) (NP {HENS})) (CC and) (VP (NP (NNP Cy)) (NP (NNS geese)))))",
        None,
        "gave-1-Ada gave-3-Bo gave-2-hens gave-3-Cy gave-2-geese",
    ),
    "embedded subject": (
        f"(NP (NP {HENS}) (SBAR (WHNP-1 (-NONE- 0)) (S (NP-SBJ {ADA})"
        " (VP (VBZ thinks) (SBAR (S (NP-SBJ (-NONE- *T*-1)) (VP (VBP lay))))))))",
        "0:root|4:nsubj 3:nsubj 1:acl:relcl 3:ccomp",
        "thinks-1-Ada thinks-3-lay lay-1-hens",
    ),
    "tough adjective": (
        f"(S (NP-SBJ {HENS}) (VP (VBP are) (ADJP-PRD (JJ easy) (SBAR (WHNP-1 (-NONE- 0)) {TO_FEED}))))",
        "3:nsubj 3:cop 0:root 5:mark 3:advcl",
        "feed-2-hens",
    ),
    "adjective with subject control": (
        f"(S (NP-SBJ {HENS}) (VP (VBP are) (ADJP-PRD (JJ eager) {TO_SING})))",
        "3:nsubj 3:cop 0:root 5:mark 3:xcomp",
        "sing-1-hens",
    ),
    "infinitival relative": (
        f"(NP (NP {HENS}) (SBAR (WHNP-1 (-NONE- 0)) {TO_FEED}))",
        "0:root 3:mark 1:acl",
        "feed-2-hens",
    ),
    "topic": (
        f"(S (NP-TPC-1 {HENS}) (NP-SBJ {ADA}) (VP (VBZ feeds) {TRACE}))",
        "3:obj 3:nsubj 0:root",
        "feeds-1-Ada feeds-2-hens",
    ),
    "question": (
        f"(SBARQ (WHNP-1 (WDT Which) {HENS}) (SQ (MD will) (NP-SBJ {ADA}) (VP (VB feed) {TRACE})))",
        "2:det 5:obj 5:aux 5:nsubj 0:root",
        "feed-1-Ada feed-2-hens",
    ),
    "object control": (
        f"(S (NP-SBJ (PRP We)) (VP (VBP cajole) (NP {BO}) {TO_SING}))",
        "2:nsubj 0:root 2:obj 5:mark 2:xcomp",
        "cajole-1-We cajole-3-Bo cajole-2-to sing-1-Bo",
    ),
    "subject control": (
        f"(S (NP-SBJ (PRP We)) (VP (VBP promise) (NP {BO}) {TO_SING}))",
        "2:nsubj 0:root 2:iobj 5:mark 2:xcomp",
        "promise-1-We promise-3-Bo promise-2-to sing-1-We",
    ),
}


def sources(brackets, arcs):
    [tree] = penn.read_trees([brackets], "test")
    yield tree
    if arcs:
        rows = [
            "\t".join([str(n), one.form, "_", universal_tag(one.tag, one.form), one.tag, "_", *basic, edges, "_"])
            for n, (one, edges) in enumerate(zip(tree.tokens, arcs.split(), strict=True), 1)
            for basic in [edges.partition("|")[0].split(":", 1)]
        ]
        yield from read_sentences(rows, "test")


def of_verbs(record, dependencies):
    words = record.words
    return {f"{words[h]}-{slot}-{words[d]}" for h, slot, d in dependencies if record.tokens[h].pos == "VERB"}


@pytest.mark.parametrize(("brackets", "arcs", "expected"), CONSTRUCTIONS.values(), ids=CONSTRUCTIONS)
def test_a_deep_dependency_survives_extraction(brackets, arcs, expected):
    for tree in sources(brackets, arcs):
        record = extract(tree)
        assert of_verbs(record, record.readings[0].dependencies) == set(expected.split())


@pytest.mark.parametrize("brackets", [case[0] for case in CONSTRUCTIONS.values()], ids=CONSTRUCTIONS)
def test_the_chart_finds_the_extracted_arcs(brackets):
    record = extract(next(sources(brackets, None)))
    length = len(record.tokens)
    heads = np.full((length, length + 1), -9.0)
    heads[range(length), np.add(record.graph.heads, 1)] = 0
    parse = next(iter(Chart(CombinatoryRules()).search(Scores.given(record.readings[0].types, heads))))
    assert parse.heads(length) == record.graph.heads


def test_without_classes_control_is_read_as_in_banks_of_format_1():
    record = extract(next(sources(CONSTRUCTIONS["object control"][0], None)))
    [reading] = record.readings
    assert "sing-1-We" in of_verbs(record, slot_dependencies(reading.term, reading.types, None))


def test_a_long_row_of_conjoined_modifiers_is_read():
    adverbs = "(ADVP (RB up) (CC and) (RB down))" * 60
    record = extract(next(sources(f"(S (NP-SBJ {ADA}) (VP (VBD went) {adverbs}))", None)))
    assert len(record.readings[0].dependencies) == 2 * 60 + 1


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Ada feeds the hens and Bo the geese.", "feeds-1-Ada feeds-2-hens feeds-1-Bo feeds-2-geese"),
        (
            "The company bought and then sold the shares.",
            "bought-1-company bought-2-shares sold-1-company sold-2-shares",
        ),
        ("This book is easy to read.", "read-2-book"),
        ("Which student solved the puzzle?", "solved-1-student solved-2-puzzle"),
    ],
)
def test_the_bundled_model_finds_them(sentence, expected):
    record = lambent.load("en")(sentence)
    assert of_verbs(record, record.readings[0].dependencies) == set(expected.split())
