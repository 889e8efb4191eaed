"""The backward search against brute force, and the statuses of the parser."""

import random
from itertools import combinations, product

import pytest

from lambent.checking import check_record
from lambent.evaluation.eliminations import score_eliminations
from lambent.logic.checker import check_term
from lambent.logic.notation import read_type
from lambent.logic.reduction import normalise
from lambent.logic.terms import App, Lam, Var, Word, show_term
from lambent.logic.types import Arrow, Atom, arrows
from lambent.parsing.backward.balancing import balanced
from lambent.parsing.backward.oracle import eliminations
from lambent.parsing.backward.parser import parse_backward
from lambent.parsing.backward.search import BackwardSearch
from lambent.parsing.backward.sequents import Premises
from lambent.parsing.backward.splitter import Contiguity
from lambent.parsing.engine import Options
from lambent.prover.budget import Budget
from lambent.prover.counts import Counter
from lambent.record import Record, Token

ATOMS = [Atom("a"), Atom("b"), Atom("c")]


def all_proofs(premises, goal, depth=0):
    """Every long normal proof in which no argument is without premises, by trying every split."""
    if isinstance(goal, Arrow):
        inner = all_proofs([*premises, (Var(depth), goal.argument)], goal.result, depth + 1)
        return [Lam(depth, goal.argument, body) for body in inner]
    found = []
    for index, (term, type_) in enumerate(premises):
        steps = list(arrows(type_))
        if (steps[-1].result if steps else type_) is goal:
            found += all_applications(term, steps, premises[:index] + premises[index + 1 :], depth)
    return found


def all_applications(term, steps, rest, depth):
    if not steps:
        return [] if rest else [term]
    return [
        whole
        for size in range(1, len(rest) + 1)
        for chosen in combinations(rest, size)
        for argument in all_proofs(list(chosen), steps[0].argument, depth)
        for whole in all_applications(App(term, argument), steps[1:], [p for p in rest if p not in chosen], depth)
    ]


def random_sequent(seed):
    """Types that balance, because each step replaces a premise by a functor and its argument, or lifts it."""
    chance = random.Random(seed)
    types = [ATOMS[0]]
    for _ in range(chance.randint(2, 4)):
        old, one, other = types.pop(chance.randrange(len(types))), chance.choice(ATOMS), chance.choice(ATOMS)
        argument = chance.choice([one, one, Arrow(one, other), Arrow(Arrow(one, other), other)])
        types += [Arrow(argument, old), argument]
    if seed % 3 == 0:
        types.append(Arrow(*[chance.choice(ATOMS)] * 2))
    chance.shuffle(types)
    return types


@pytest.mark.parametrize("seed", range(60))
def test_the_search_finds_every_proof_once(seed):
    types = random_sequent(seed)
    premises = Premises(types)
    search = BackwardSearch(premises, Contiguity(), Budget(10**8), nbest=10**4)
    found = search.prove(ATOMS[0])
    expected = {normalise(term) for term in all_proofs([(Word(i), t) for i, t in enumerate(types)], ATOMS[0])}
    assert {normalise(proof.term) for proof in found} == expected
    assert len(found) == len(expected)
    for proof in found[:5]:
        check_term(proof.term, types, ATOMS[0])
        for sequent, split in eliminations(premises, proof.term, ATOMS[0]):
            assert split in [offer for _, offer in search.splits(sequent)]


@pytest.mark.parametrize("seed", range(20))
def test_balanced_choices_come_in_order_of_cost(seed):
    chance, counter = random.Random(seed), Counter()
    counts = [0, *(counter.count(type_) for type_ in (*ATOMS, *(Arrow(a, b) for a in ATOMS for b in ATOMS)))]
    options = [[(chance.random(), chance.choice(counts)) for _ in range(3)] for _ in range(6)]
    target, switch = sum(row[0][1] for row in options), seed % 2
    expected = sorted(
        (
            sum(row[c][0] for row, c in zip(options, cs, strict=True)) + switch * sum(map(int.__ne__, cs, cs[1:])),
            list(cs),
        )
        for cs in product(range(3), repeat=6)
        if sum(row[c][1] for row, c in zip(options, cs, strict=True)) == target
    )
    found = [pair for pair in balanced(options, target, Budget(), 999, switch) if pair[1]]
    assert [choices for _, choices in found] == [choices for _, choices in expected]
    assert [cost for cost, _ in found] == pytest.approx([cost for cost, _ in expected])


def parsed(*entries, steps=100_000, **options):
    """Each entry is `word: type` or, for several supertags in order, `word: type | type`."""
    tokens, start = [], 0
    for entry in entries:
        form, _, types = entry.partition(": ")
        supertags = [(read_type(text), 0.5**rank) for rank, text in enumerate(types.split("|")) if text]
        tokens.append(Token(form, start, start + len(form), supertags=supertags))
        start += len(form) + 1
    text = " ".join(token.form for token in tokens)
    record = Record(id="1", text=text, calculus="linear", status="tagged", tokens=tokens)
    parse_backward(record, Options(**options), steps=steps)
    check_record(record)
    return record


def terms(record):
    return [show_term(reading.term, record.words) for reading in record.readings]


VERB = "leggen: np -obj1-> np -su-> ssub"
OBJECT_RELATIVE = "die: (np -obj1-> ssub) -rhd_body-> np -mod-> np"
SUBJECT_RELATIVE = "die: (np -su-> ssub) -rhd_body-> np -mod-> np"


def test_a_hypothesis_keeps_the_role_that_its_label_gives_it():
    assert terms(parsed("eieren: np", OBJECT_RELATIVE, "kippen: np", VERB, ".")) == [
        "die (λx1.leggen x1 kippen) eieren"
    ]
    record = parsed("eieren: np", SUBJECT_RELATIVE, "kippen: np", VERB, nbest=9)
    assert terms(record) == ["die (λx1.leggen kippen x1) eieren", "die (λx1.leggen eieren x1) kippen"]
    assert record.readings[0].score > record.readings[1].score


def test_the_counts_give_the_number_of_conjuncts():
    record = parsed("a: np", ",", "b: np", "en: *np -cnj-> np", "c: np", "slapen: np -su-> smain")
    assert str(record.readings[0].types[3]) == "np -cnj-> np -cnj-> np -cnj-> np"


def test_third_order_types_and_coordinated_modifiers():
    gap = "((np -> s) -> s)"
    record = parsed("a: np", f"en: *{gap} -cnj-> (np -> s) -> s", "b: np", "slaapt: np -> s")
    assert terms(record)[0] in {f"en (λx1.x1 {one}) (λx2.x2 {other}) slaapt" for one, other in ("ab", "ba")}
    record = parsed("rood: np -mod-> np", "en: *(np -mod-> np) -cnj-> np -mod-> np", "wit: np -mod-> np", "zand: np")
    assert (1, "cnj", 0) in record.readings[0].dependencies


def test_a_later_supertag_is_taken_when_the_best_ones_do_not_balance():
    entries = "Ada: np", "leest: np -obj1-> np -su-> smain | np -su-> smain | np -su-> sv1"
    assert str(parsed(*entries).readings[0].goal) == "smain"
    assert str(parsed(*entries, goal=Atom("sv1")).readings[0].types[1]) == "np -su-> sv1"
    assert terms(parsed(*entries, goal=read_type("np -obj1-> smain"))) == ["λx1.leest x1 Ada"]
    assert parsed(*entries, pins=((0, Atom("n")),)).status == "failed"


@pytest.mark.parametrize(
    ("entries", "status", "reason"),
    [
        (["Ada: np", VERB], "failed", "ssub +1, np -1|np -1, ssub +1"),
        (["Ada: np", "snel: s -mod-> s"], "failed", "balance, but there is no proof"),
        (["."], "failed", "leave nothing"),
        (["Ada", "leest: np -su-> s"], "error", "'Ada', has no type"),
        (["Ada: np/n"], "error", "needs linear types"),
        (["Ada: *np"], "error", "needs linear types"),
        ([f"a: {'np -> ' * 99}np"] * 200, "refused", "limit"),
    ],
)
def test_a_sentence_without_a_proof_is_told_why(entries, status, reason):
    record = parsed(*entries)
    assert record.status == status
    assert any(part in record.reason for part in reason.split("|"))


def test_the_budget_ends_a_hard_search_and_allows_a_long_easy_one():
    entries = ["huis: np", *["bij: np -obj1-> np -mod-> np", "zee: np"] * 30]
    assert parsed(*entries, steps=500).status == "undecided"
    assert parsed(*entries, steps=400_000).status == "proved"


def test_eliminations_are_scored_from_their_gold_sequents():
    right, wrong = parsed("eieren: np", SUBJECT_RELATIVE, "kippen: np", VERB, nbest=2).readings
    assert score_eliminations([(right, Contiguity())]) == ((4, 4), (1, 1), (1, 1), (1, 1))
    assert score_eliminations([(wrong, Contiguity())]) == ((3, 4), (0, 1), (1, 1), (0, 1))
