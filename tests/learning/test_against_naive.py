import random
from itertools import product
from math import prod

import pytest
from learning.naive_outl import frozen, optimal_unifications
from prover.naive import naive_terms

from lambent.calculi import LAMBEK
from lambent.grammars import load_logic
from lambent.learning import learn
from lambent.learning.fitting import Fitter
from lambent.learning.principal import most_general_typing
from lambent.learning.samples import read_example, show_example
from lambent.logic.errors import LambentError
from lambent.logic.terms import App, Lam, Var, Word
from lambent.logic.types import Atom, substituted


def random_term(rng, leaves, abstract):
    """A term whose applications join neighbours, with an abstraction at the given rate."""
    if len(leaves) == 1:
        return leaves[0]
    cut = rng.randrange(1, len(leaves))
    functor, argument = rng.choice([(leaves[:cut], leaves[cut:]), (leaves[cut:], leaves[:cut])])
    if rng.random() < abstract and any(isinstance(leaf, Word) for leaf in argument):
        variable = Var(rng.randrange(10**6))
        argument.insert(rng.choice([0, len(argument), rng.randint(0, len(argument))]), variable)
        inner = Lam(variable.index, Atom("a"), random_term(rng, argument, 0))
    else:
        inner = random_term(rng, argument, abstract)
    return App(random_term(rng, functor, abstract), inner)


def random_learner(rng, logic, sentences):
    while True:
        lines = []
        for _ in range(sentences):
            words = rng.choices("abcde", k=rng.randint(2, 3))
            lines.append(show_example(random_term(rng, list(map(Word, range(len(words)))), 0.15), words))
        try:
            learner = learn(lines, logic, budget=10**8)
        except LambentError:
            continue
        if prod(map(len, learner.sentences)) <= 32:
            return lines, learner


def compare(logic, samples, seed=0):
    rng, most = random.Random(seed), 0
    for _ in range(samples):
        lines, learner = random_learner(rng, logic, rng.randint(2, 3 if logic == "NLP" else 4))
        lexicons = list(learner.lexicons())
        found = [frozen(lexicon.entries) for lexicon in lexicons]
        assert set(found) == optimal_unifications(learner.general_forms()), lines
        assert len(set(found)) == len(found)
        assert [lexicon.size for lexicon in lexicons] == sorted(lexicon.size for lexicon in lexicons)
        assert learner.complete and all(lexicon.ranked for lexicon in lexicons)
        most = max(most, len(found))
    return most


@pytest.mark.parametrize("logic", ["NL", "L", "NLP", "extraction"])
def test_the_lexicons_are_those_of_the_naive_procedure(logic):
    assert compare(logic, 12) > 3


@pytest.mark.parametrize("logic", ["NL", "L", "extraction"])
@pytest.mark.parametrize(
    "line",
    [
        r"that(\x.likes(x)(Ada)) : that Ada likes",
        r"that(\x.today(likes(x))(Ada)) : that Ada likes today",
        r"all(\x.sings(x)) : all sings",
    ],
)
def test_the_proofs_are_those_of_the_naive_prover(line, logic):
    fitter, pattern = Fitter(LAMBEK.with_logic(load_logic(logic))), read_example(line).pattern
    typing = most_general_typing(pattern)
    order = sorted(range(len(pattern.places)), key=pattern.places.__getitem__)
    expected = {
        tuple(substituted(type_, typing.values) for type_ in types)
        for types in product(*map(fitter.variants, typing.linked))
        if naive_terms([types[index] for index in order], typing.goal, fitter.logic)
    }
    if expected:
        assert {fit.types for fit in fitter.fits(pattern)} == expected
    else:
        with pytest.raises(LambentError, match="no proof"):
            fitter.fits(pattern)
