import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lambent.corpora.prolog import MAX_DEPTH, Compound, Variable, read_clauses, read_term, show_term
from lambent.logic.errors import LambentError, LimitError

TERMS = st.recursive(
    st.text(max_size=6) | st.integers(-99, 99) | st.floats(allow_nan=False, allow_infinity=False),
    lambda inner: st.lists(inner, max_size=3) | st.builds(Compound, st.text(max_size=3), st.tuples(inner, inner)),
    max_leaves=6,
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(TERMS)
def test_what_is_written_reads_back(term):
    assert read_term(show_term(term)) == term


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("a-b-c", "'-'('-'(a,b),c)"),
        ("a:b:c", "':'(a,':'(b,c))"),
        ("a+b*c", "'+'(a,'*'(b,c))"),
        ("f(-,-1, 'it''s') % why", "f('-',-1,'it\\'s')"),
        ("/* a */ [é, [], X].", "['é',[],X]"),
    ],
)
def test_syntax(text, canonical):
    assert show_term(read_term(text)) == canonical


def test_operators_are_a_parameter():
    assert read_term("A @ b", {"@": (400, "yfx")}) == Compound("@", (Variable("A"), "b"))
    with pytest.raises(LambentError, match="column 3"):
        read_term("A @ b")


def test_a_broken_clause_names_its_place_and_spares_the_rest():
    (_, first), (_, error), (line, last) = read_clauses("a.\nf(a,\n  b c).\ng(1).", "facts.pl")
    assert (first, line, last) == ("a", 4, Compound("g", (1,)))
    assert str(error).startswith("facts.pl, line 3, column 5: expected ')'")


@pytest.mark.parametrize("text", ["f(" * 5000, "[" * 5000, "a" + "-a" * 5000])
def test_deep_nesting_is_refused(text):
    with pytest.raises(LimitError, match=str(MAX_DEPTH)):
        read_term(text)
