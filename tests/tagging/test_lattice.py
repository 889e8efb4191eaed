"""Viterbi and forward-backward against the enumeration of all sequences."""

from collections import Counter
from itertools import product

import numpy as np
import pytest

from lambent.tagging.lattice import START, build_lattice, marginals, viterbi

TAGS = 4


def random_model(seed):
    random = np.random.default_rng(seed)
    length = random.integers(1, 7)
    candidates = [np.sort(random.permutation(TAGS)[: random.integers(1, TAGS + 1)]) for _ in range(length)]
    tables = [random.dirichlet(np.ones(len(tags)), (TAGS + 1, TAGS + 1)) for tags in candidates]

    def step(position, histories):
        return candidates[position], np.array([tables[position][history] for history in histories])

    sequences = {}
    for choices in product(*(range(len(tags)) for tags in candidates)):
        tags = [START, START, *(int(found[choice]) for found, choice in zip(candidates, choices, strict=True))]
        sequences[tuple(tags[2:])] = np.prod([tables[i][tags[i], tags[i + 1], k] for i, k in enumerate(choices)])
    return length, step, sequences


@pytest.mark.parametrize("seed", range(30))
def test_the_lattice_agrees_with_enumeration(seed):
    length, step, sequences = random_model(seed)
    lattice = build_lattice(length, step, beam=0)
    assert tuple(viterbi(lattice)) == max(sequences, key=sequences.get)
    for position, found in enumerate(marginals(lattice)):
        summed = Counter()
        for tags, probability in sequences.items():
            summed[tags[position]] += probability
        assert found == pytest.approx(dict(summed))


@pytest.mark.parametrize("seed", range(5))
def test_a_narrow_beam_still_gives_distributions_that_hold_the_best_path(seed):
    length, step, _ = random_model(seed)
    lattice = build_lattice(length, step, max_states=2)
    for tag, found in zip(viterbi(lattice), marginals(lattice), strict=True):
        assert tag in found
        assert sum(found.values()) == pytest.approx(1)


def test_a_long_sentence_does_not_underflow_and_an_empty_one_has_no_tags():
    lattice = build_lattice(500, lambda _, histories: (np.arange(8), np.full((len(histories), 8), 1 / 8)))
    assert marginals(lattice)[0][3] == pytest.approx(1 / 8)
    assert len(viterbi(lattice)) == 500
    assert (viterbi([]), marginals([])) == ([], [])
