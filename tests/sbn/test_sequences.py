"""The notation itself, against the meaning bank's files and against random graphs."""

import gzip
import random
from graphlib import TopologicalSorter

from lambent.sbn.amounts import clock_time
from lambent.sbn.sequences import Concept, SequenceBox, break_cycles, read_sequence, write_sequence


def triples(concepts):
    places = {concept: place for place, concept in enumerate(concepts)}
    roles = ((own, role, places.get(target, target)) for own in concepts for role, target in own.roles)
    return sorted((places[own], own.name, role, str(target)) for own, role, target in roles)


def test_the_banks_sequences_survive_reading_and_writing(corpora):
    with gzip.open(corpora / "meanings/pmb-nl-train.tsv.gz", "rt", encoding="utf-8") as lines:
        texts = [line.rstrip("\n").split("\t")[1] for line in lines]
    plain = [text for text in texts if "<" not in text]
    assert len(plain) > 400
    for text in plain:
        concepts = read_sequence(text)
        written = write_sequence(concepts, [concepts[0].box])
        assert sorted(written.split()) == sorted(text.split())
        assert triples(read_sequence(written)) == triples(concepts)


def test_no_cycle_is_left():
    choose = random.Random(0)
    for _ in range(200):
        box = SequenceBox()
        concepts = [Concept("entity.n.01", box) for _ in range(6)]
        for _ in range(10):
            choose.choice(concepts).roles.append((choose.choice(["Theme", "PartOf"]), choose.choice(concepts)))
        break_cycles(concepts, [box])
        TopologicalSorter({own: [target for _, target in own.roles] for own in concepts}).prepare()
        assert any(own.roles for own in concepts)


def test_a_role_is_turned_round_rather_than_lost():
    concepts = read_sequence("hand.n.01 PartOf +1 body.n.01 Theme -1")
    break_cycles(concepts, [concepts[0].box])
    assert write_sequence(concepts, [concepts[0].box]) == "hand.n.01 body.n.01 Theme -1 Part -1"


def test_times_of_day():
    times = {
        "at 9 .": "09:00",
        "at 3 .": "15:00",
        "at 3 in the morning": "03:00",
        "half past 8": "08:30",
        "at half 8 .": "07:30",
        "10 minute to 11 p.m.": "22:50",
        "at 3 sailor": None,
        "30 o'clock": None,
    }
    assert {text: (found := clock_time(text.split())) and found[0] for text in times} == times
