import random

import pytest
from nltk.sem.logic import Expression

from lambent.logic.errors import LambentError, LimitError
from lambent.logic.terms import App, Fst, Pair, Word
from lambent.semantics.formulas import Constant, meaning_of, normal_form
from lambent.semantics.notation import constant_for, read_formula, show_formula


def random_text(rng, depth):
    """A formula with few brackets, so that the reach of each operator matters."""
    if not depth:
        return rng.choice(["cat(x)", "see(x,y)", "rain", "x = y", "y != bob", "F(z)"])
    one, two = random_text(rng, depth - 1), random_text(rng, rng.randrange(depth))
    binder = rng.choice(["exists x.", "all y z.", "\\x.", "\\F y.", "-", "some x."])
    infix = rng.choice(["&", "|", "->", "<->", "and"])
    return rng.choice([f"{binder}{one}", f"{binder}({one})", f"{one} {infix} {two}", f"say(({one}),({two}))"])


def test_formulas_are_read_and_written_as_nltk_reads_them():
    rng = random.Random(0)
    for _ in range(300):
        formula = read_formula(text := random_text(rng, 3), strict=False)
        assert Expression.fromstring(show_formula(formula)) == Expression.fromstring(text), text
        assert read_formula(show_formula(formula)) == formula


@pytest.mark.parametrize(
    "text",
    [
        r"(\P.exists y.P(y))(\x.exists y.see(x,y))",
        r"(\x.\y.see(x,y))(y)",
        r"(\F x.F(F(x)))(\y.mother(y))(ada)",
        r"(\P Q.(P(\x.run(x)) & Q(\x.run(x))))(\R.exists x.R(x))(\R.exists x.R(x))",
        r"(\P.exists e.P(e))(\e.walk(e))",
    ],
)
def test_normal_forms_are_those_of_nltk(text):
    ours = show_formula(normal_form(read_formula(text, strict=False)))
    assert Expression.fromstring(ours) == Expression.fromstring(text).simplify()


@pytest.mark.parametrize("text", [r"(\x.x(x))(\x.x(x))", r"(\f.f(f(f(f(f)))))(\f x.f(f(x)))"])
def test_normalisation_stops(text):
    with pytest.raises(LimitError):
        normal_form(read_formula(text))


def test_a_pair_is_taken_apart():
    words = [read_formula(r"\x.pair(x,b)"), Constant("a")]
    assert meaning_of(Fst(App(Word(0), Word(1))), words) == Constant("a")
    assert show_formula(meaning_of(Pair(Word(1), Word(1)), words)) == "pair(a,a)"


def test_a_variable_that_escapes_its_binder_is_pointed_out():
    with pytest.raises(LambentError, match="column 19: x stands outside"):
        read_formula("exists x.p(x) & q(x)")


@pytest.mark.parametrize("word", ["a", "all", "I", "x1", "New-York", ",", "don't", "λ"])
def test_any_word_can_be_a_predicate(word):
    text = f"{constant_for(word).name}(ada)"
    assert str(Expression.fromstring(text)) == show_formula(read_formula(text)) == text
