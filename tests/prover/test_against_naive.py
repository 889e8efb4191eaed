import random

import pytest
from prover.naive import naive_terms
from readings import derived_reading

from lambent.logic.gentzen import gentzen
from lambent.logic.postulates import find_logic
from lambent.logic.structures import Group
from lambent.logic.types import Atom, Box, Diamond, Product, over, subformulas, under
from lambent.prover.budget import Budget
from lambent.prover.search import proofs
from lambent.prover.sequents import Sequent

MIXED = """
postulate left: (A ,1 (B ,1 C)) => ((A ,1 B) ,1 C)
postulate right: ((A ,1 B) ,1 C) => (A ,1 (B ,1 C))
postulate swap: (A, B) => (B, A)
postulate cross: (A, (B ,1 C)) => (B ,1 (A, C))
"""
SINKING = "postulate c: (A ,1 (B, C)) => (B, (A ,1 C))\npostulate d: (A ,1 (B, C)) => ((A ,1 B), C)"
LOGICS = {
    "NL": ("NL", "0"),
    "L": ("L", "0"),
    "NLP": ("NLP", "0"),
    "LP": ("LP", "0"),
    "extraction": ("extraction", "0"),
    "L with extraction": ("include L\ninclude extraction", "0"),
    "one way": ("postulate one: (A, (B, C)) => ((A, B), C)", "0"),
    "moving bracket": ("postulate k: (<1>A, B) => <1>(A, B)\npostulate p: (<1>A, B) => (B, <1>A)", "0"),
    "mixed modes": (MIXED, "01"),
    "sinking": (SINKING, "01"),
    "rising": ("postulate a: (A, (B ,1 C)) => (B ,1 (A, C))\npostulate b: ((A ,1 B), C) => (A ,1 (B, C))", "01"),
    "wrapping": (f"{SINKING}\npostulate stop: (A ,1 B) => (A, B)", "01"),
    "swapping brackets": ("postulate k: (<1>A ,1 B) => <1>(B, A)\npostulate p: (A, <1>B) => <1>(A, B)", "01"),
}
ATOM_LIMITS = {"NL": 10, "LP": 6, "extraction": 10}  # what the naive prover can bear
ATOMS = Atom("a"), Atom("b")


def random_type(rng, size, modes):
    if size <= 0:
        return rng.choice(ATOMS)
    kind, share = rng.random(), rng.randrange(size)
    left, right = random_type(rng, share, modes), random_type(rng, size - 1 - share, modes)
    if kind < 0.85:
        return (over if kind < 0.37 else under if kind < 0.74 else Product)(left, right, rng.choice(modes))
    return Diamond(Box(left, "1"), "1") if kind < 0.92 else rng.choice((Diamond, Box))(left, "1")


def random_sequent(rng, modes):
    """Built backwards from an axiom, so that the counts balance; the order is then sometimes spoilt."""
    goal = random_type(rng, rng.choice((0, 0, 1, 2)), modes)
    types = [goal]
    for _ in range(rng.randint(1, 3)):
        place, other = rng.randrange(len(types)), random_type(rng, rng.choice((0, 0, 1)), modes)
        mode, old = rng.choice(modes), types[place]
        types[place : place + 1] = rng.choice(([over(old, other, mode), other], [other, under(other, old, mode)]))
    if rng.random() < 0.3:
        rng.shuffle(types)
    while len(types) > 1 and rng.random() < 0.4:
        gap = types.pop(rng.randrange(len(types)))
        gap = Diamond(Box(gap, "1"), "1") if rng.random() < 0.5 else gap
        goal = over(goal, gap, rng.choice(modes)) if rng.random() < 0.7 else under(gap, goal, rng.choice(modes))
    if len(types) > 2 and rng.random() < 0.2:
        types[:2] = [Product(*types[:2], rng.choice(modes))]
    return types, goal


def compare(name, sequents, seed=0):
    """How many of the random sequents have no reading, one, and several."""
    source, modes = LOGICS.get(name, name)
    logic, rng, tally = find_logic(source), random.Random(seed), [0, 0, 0]
    while sum(tally) < sequents:
        types, goal = random_sequent(rng, modes)
        if sum(part in ATOMS for type_ in (goal, *types) for part in subformulas(type_)) > ATOM_LIMITS.get(name, 8):
            continue
        sequent = Sequent(types, Group(tuple(range(len(types)))), goal)
        found = [proof for proof, _ in proofs(sequent, logic, Budget())]
        readings = [derived_reading(proof, len(types), "lambek", logic) for proof in found]
        assert all(reading.types == types and reading.goal is goal for reading in readings)
        terms = {reading.term for reading in readings}
        assert terms == naive_terms(types, goal, logic, modes), f"{types} => {goal}"
        assert not any("Cut" in repr(gentzen(proof, logic)) for proof in found)
        tally[min(len(terms), 2)] += 1
    return tally


def random_pattern(rng, names):
    if len(names) == 1:
        return names[0]
    cut = rng.randrange(1, len(names))
    return f"({random_pattern(rng, names[:cut])} ,{rng.choice('01')} {random_pattern(rng, names[cut:])})"


def random_logic(rng):
    """Up to three postulates, some of which move a bracket about."""
    lines = []
    for number in range(rng.randint(1, 3)):
        names, marked = list("ABC"[: rng.randint(2, 3)]), rng.random() < 0.4
        sides = [random_pattern(rng, rng.sample(names, len(names))) for _ in range(2)]
        if marked:
            sides = [rng.choice((side.replace("A", "<1>A"), side.replace("A", "<1>A"), f"<1>{side}")) for side in sides]
        lines.append(f"postulate p{number}: {' => '.join(sides)}")
    return "\n".join(lines)


def test_what_is_inferred_of_the_order_loses_no_reading_in_random_logics():
    rng = random.Random(0)
    tallies = [compare((random_logic(rng), "01"), 12, seed) for seed in range(30)]
    assert sum(single + ambiguous for _, single, ambiguous in tallies) > 100


@pytest.mark.parametrize("name", LOGICS)
def test_the_prover_finds_the_readings_of_the_naive_prover(name):
    unprovable, single, ambiguous = compare(name, 120)
    assert unprovable < 90 and single + ambiguous > 30
