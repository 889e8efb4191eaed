"""The chart against brute force, under a rule set that has application alone."""

from itertools import islice, product

import numpy as np
import pytest
from chart_levels import EXHAUSTIVE
from readings import derived_reading

from lambent.logic.notation import read_type
from lambent.logic.postulates import find_logic
from lambent.logic.proofs import eliminate, word
from lambent.logic.types import Arrow
from lambent.parsing.chart import Chart
from lambent.parsing.rules import Level, Step
from lambent.parsing.scores import Scores


def types(text):
    return [None if part == "-" else read_type(part, "lambek") for part in text.split()]


TYPES = types(r"s s/s s\s (s\s)/s -")
S = TYPES[0]


class Application:
    levels = (Level(0.1, 0.02, 20), Level(5e-4, 1e-5, 150, 0.4, 10))

    def lexical(self, type_):
        return [Step(type_)]

    def offers(self, type_):
        return (), ()

    def unary(self, state):
        return ()

    def contacts(self, state):
        return frozenset({"any"}), frozenset({"any"})

    def combine(self, left, right):
        for side, (functor, argument, slash) in enumerate([(left, right, "/"), (right, left, "\\")]):
            if isinstance(functor, Arrow) and (functor.direction, functor.argument) == (slash, argument):
                yield Step(functor.result, side, 1 - side if functor.result is argument else side)

    def finish(self, state, goal):
        return 0.0 if state is (goal or S) else None

    def piece(self, state):
        return 0.0

    def prove(self, node, goal):
        if not node.daughters:
            return word(node.head, node.step.state)
        proofs = [self.prove(daughter, None) for daughter in node.daughters]
        return eliminate(proofs[node.step.rule], proofs[1 - node.step.rule])


def derivations(words, heads):
    """Every (type, head, score of the arcs) over a list of (token, type)."""
    if len(words) == 1:
        yield words[0][1], words[0][0], 0.0
    for cut in range(1, len(words)):
        for left, right in product(derivations(words[:cut], heads), derivations(words[cut:], heads)):
            for step in Application().combine(left[0], right[0]):
                head, dependent = (right[1], left[1]) if step.head else (left[1], right[1])
                yield step.state, head, left[2] + right[2] + heads[dependent, head + 1]


def all_scores(tags, heads):
    for choice in product(range(len(TYPES)), repeat=len(tags)):
        words = [(token, TYPES[column]) for token, column in enumerate(choice) if TYPES[column]]
        skipped = sum(heads[token].max() for token, column in enumerate(choice) if not TYPES[column])
        for type_, head, arcs in derivations(words, heads):
            if type_ is S:
                yield tags[range(len(tags)), choice].sum() + arcs + heads[head, 0] + skipped


@pytest.mark.parametrize("seed", range(12))
def test_the_best_parses_are_those_of_brute_force(seed):
    random = np.random.default_rng(seed)
    length = 2 + seed % 4
    tags, heads = (np.log(random.dirichlet(np.full(width, 0.5), length)) for width in (len(TYPES), length + 1))
    tags[random.random(length) < 0.6, -1] = -np.inf
    expected = sorted((score for score in all_scores(tags, heads) if score > -np.inf), reverse=True)[:5]
    parses = islice(Chart(Application(), EXHAUSTIVE).search(Scores(TYPES, tags, heads), nbest=5), 5)
    assert [parse.score for parse in parses] == pytest.approx(expected)


def test_the_search_widens_until_it_finds_a_parse():
    scores = Scores(TYPES[:3], np.log([[0.98, 0.01, 0.01], [0.9, 0.05, 0.05]]))
    chart = Chart(Application())
    assert not list(chart.search(scores, levels=[Level(0.1, 0, 100)]))
    assert [premise.type for premise in next(iter(chart.search(scores))).proof.premises] == types(r"s s\s")


def test_pins_and_goal_are_obeyed():
    scores = Scores(TYPES, np.log(np.full((2, 5), 0.2)), pins={0: TYPES[3]})
    parse = next(iter(Chart(Application()).search(scores, goal=TYPES[2])))
    assert [premise.type for premise in parse.proof.premises] == types(r"(s\s)/s s")


def test_pieces_are_glued_along_the_tree():
    heads = np.full((5, 6), -9.0)
    heads[range(5), [4, 4, 4, 0, 4]] = 0
    search = Chart(Application()).search(Scores.given(types(r"s - s/s s s\s"), heads))
    assert not list(search)
    parse = search.glue()
    assert (len(parse.proof.premises), parse.proof.index, parse.heads(5)) == (2, 1, [3, None, 3, -1, 3])
    assert derived_reading(parse.proof, 5, "lambek", find_logic("NL")).types == types(r"s - s/s s s\s")


def test_a_full_table_is_freed_and_the_parses_stay_the_same(monkeypatch):
    scores, chart = Scores(TYPES, np.log(np.full((4, 5), 0.2))), Chart(Application())
    first, full = list(chart.search(scores)), chart._thread.table
    monkeypatch.setattr("lambent.parsing.chart.MAX_TABLE", 1)
    assert list(chart.search(scores)) == first
    assert chart._thread.table is not full
    assert not full._entries


def test_a_long_row_of_marks_makes_few_items():
    search = Chart(Application()).search(Scores(TYPES, np.log(np.full((500, 5), [0.1, 0.1, 0.1, 0.1, 0.6]))))
    assert next(iter(search)).proof.type is S
    assert len(search._words.items) < 500


def test_a_search_without_hope_stops_at_its_budget():
    search = Chart(Application()).search(Scores.given(types(r"s (s\s)/s") * 100), levels=[Level(0, 0, 50)])
    assert not list(search)
    assert search.exhausted
    assert search.steps < 60 * 204
    assert search.glue().proof.rule == "glue"
