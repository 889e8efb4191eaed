from itertools import product

import numpy as np
import pytest

from lambent.network.spanning import best_trees


def is_tree(heads):
    def reaches_root(word):
        for _ in heads:
            word = word and heads[word - 1]
        return word == 0

    return heads.count(0) == 1 and all(map(reaches_root, range(1, len(heads) + 1)))


@pytest.mark.parametrize("length", [1, 2, 3, 4, 5])
def test_the_best_tree_is_that_of_brute_force(length):
    trees = np.array([heads for heads in product(range(length + 1), repeat=length) if is_tree(heads)])
    scores = np.random.default_rng(length).normal(size=(300, length, length + 1))
    scores[:, np.arange(length), np.arange(length) + 1] = -1e4
    best = trees[scores[:, np.arange(length), trees].sum(-1).argmax(1)]
    assert best_trees(scores).tolist() == best.tolist()


def test_long_sentences_and_ties_give_trees():
    scores = np.random.default_rng(1).integers(0, 3, size=(5, 200, 201)).astype(np.float32)
    assert all(is_tree(heads) for heads in best_trees(scores).tolist())
