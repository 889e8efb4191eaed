from hypothesis import given
from hypothesis import strategies as st

from lambent.logic.reduction import normalise, substitute
from lambent.logic.terms import App, Fst, Lam, Pair, Snd, Var, Word, free_variables, map_parts
from lambent.logic.types import Atom

T = Atom("t")
numbers = st.integers(1, 3)
terms = st.recursive(
    st.builds(Var, numbers) | st.builds(Word, st.integers(0, 2)),
    lambda parts: st.builds(App, parts, parts) | st.builds(Lam, numbers, st.just(T), parts),
    max_leaves=8,
)


def nameless(term, bound=(), values=None):
    """De Bruijn's notation, in which substitution cannot capture."""
    match term:
        case Var(index) if index in bound:
            return bound.index(index)
        case Var(index) if values and index in values:
            return nameless(values[index])
        case Lam(index, _, body):
            return "λ", nameless(body, (index, *bound), values)
        case App(function, argument):
            return nameless(function, bound, values), nameless(argument, bound, values)
    return term


@given(terms, st.dictionaries(numbers, terms, max_size=2))
def test_substitution_captures_nothing(term, values):
    assert nameless(substitute(term, values)) == nameless(term, values=values)


def test_a_binder_is_renamed_out_of_the_way():
    result = normalise(App(Lam(1, T, Lam(2, T, App(Var(2), Var(1)))), Var(2)))
    assert result == Lam(1, T, App(Var(1), Var(2)))
    assert free_variables(result) == {2}


@given(st.recursive(st.builds(Word, numbers), lambda parts: st.builds(App, parts, parts)), st.randoms())
def test_expansions_normalise_away(normal, random):
    def expand(term):
        term = map_parts(expand, term)
        return random.choice(
            [
                term,
                App(Lam(1, T, Var(1)), term),
                Lam(1, T, App(term, Var(1))),
                Fst(Pair(term, Word(9))),
                Pair(Fst(term), Snd(term)),
            ]
        )

    assert normalise(expand(normal)) == normal
