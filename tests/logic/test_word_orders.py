"""Which orders of its words each bundled logic lets a sentence have, found by trying them all."""

from itertools import permutations

import pytest

from lambent import prove
from lambent.logic.postulates import bundled_logics, find_logic

TRANSITIVE = {"A": "a", "reads": r"(a\s)/b", "B": "b"}
ADVERB = {"A": "a", "sings": r"a\s", "often": r"s\1s"}
BOTH = {**TRANSITIVE, "often": r"s\1s"}
RELATIVE = {"that": r"r/(s/<1>[1]b)", "A": "a", "reads": r"(a\s)/b"}
LOGICS = [name for name in bundled_logics() if name != "french-compact"]  # whose rules the prover does not take
FREE = [name for name in bundled_logics() if "LP" in name]


def orders(words, logic, goal="s"):
    statuses = {
        " ".join(order): prove(f"{', '.join(words[word] for word in order)} => {goal}", logic, nbest=1).status
        for order in permutations(words)
    }
    assert set(statuses.values()) <= {"proved", "failed"}
    return {order for order, status in statuses.items() if status == "proved"}


@pytest.mark.parametrize("logic", LOGICS)
def test_only_a_logic_with_permutation_moves_an_argument(logic):
    found = orders(TRANSITIVE, logic)
    if logic not in FREE:
        assert found == {"A reads B"}
    elif logic.startswith("N"):  # the verb stays beside its object
        assert found == {"A reads B", "A B reads", "reads B A", "B reads A"}
    else:
        assert len(found) == 6


@pytest.mark.parametrize("words", [ADVERB, BOTH], ids=["intransitive", "transitive"])
def test_a_french_adverb_may_stand_anywhere_and_moves_nothing_else(words):
    others = [word for word in words if word != "often"]
    anywhere = {" ".join([*others[:place], "often", *others[place:]]) for place in range(len(words))}
    assert orders(words, "french") == anywhere


@pytest.mark.parametrize("logic", ["extraction", "french"])
def test_a_gap_moves_no_word(logic):
    assert orders(RELATIVE, logic, "r") == {"that A reads"}


def test_the_compact_french_logic_has_the_same_postulates():
    assert find_logic("french-compact").postulates == find_logic("french").postulates
