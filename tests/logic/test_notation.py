import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lambent import prove
from lambent.logic.errors import NotationError
from lambent.logic.notation import read_type, show_type
from lambent.logic.postulates import read_logic
from lambent.logic.types import Arrow, Atom, Box, Diamond, Product, Star, Variable, order, over, under

names = st.sampled_from(["np", "s", "pp_a", "S", "NP", "sv1"])
features = st.lists(st.sampled_from([Atom("nom"), Atom("3"), Variable("p")]), max_size=2).map(tuple)
modes = st.sampled_from(["0", "1", "12"])
labels = st.sampled_from(["", "su", "rhd_body", "acl:relcl", "--"])
types = st.recursive(
    st.builds(Atom, names, features) | st.builds(Variable, st.sampled_from("ab")),
    lambda parts: st.one_of(
        st.builds(Arrow, parts, parts, labels),
        st.builds(over, parts, parts, modes),
        st.builds(under, parts, parts, modes),
        st.builds(Product, parts, parts, modes),
        st.builds(Diamond, parts, modes | st.just("obj1")),
        st.builds(Box, parts, modes),
        st.builds(Star, parts),
    ),
    max_leaves=8,
)


@given(types, st.sampled_from(["linear", "lambek", "ccg"]), st.booleans())
def test_reading_what_was_printed_gives_the_same_type(type_, calculus, unicode):
    assert read_type(show_type(type_, calculus, unicode), calculus) is type_


@given(types)
def test_a_type_is_still_interned_after_a_trip_to_another_process(type_):
    assert pickle.loads(pickle.dumps(type_)) is type_


@pytest.mark.parametrize(
    ("text", "calculus"),
    [
        ("(np -obj1-> ssub) -rhd_body-> np -mod-> np", "linear"),
        (r"(n\n)/(s/<1>[1]np)", "lambek"),
        (r"s\1s", "lambek"),
        ("np*pp_a", "lambek"),
        ("np(nom,?p)", "lambek"),
        (r"(S[dcl]\NP)/NP", "ccg"),
    ],
)
def test_the_documented_examples_print_as_they_are_typed(text, calculus):
    assert show_type(read_type(text, calculus), calculus) == text


def test_backslashes_put_the_argument_first_except_in_ccg():
    assert read_type(r"a\b", "lambek") is read_type(r"b\a", "ccg") is under(Atom("a"), Atom("b"))


def test_order():
    assert [order(read_type(text)) for text in ("np", "np -> np -> s", "(np -> s) -> np")] == [0, 1, 2]


def test_types_are_immutable():
    with pytest.raises(AttributeError):
        Atom("np").name = "s"


@pytest.mark.parametrize(("text", "column"), [("np/", 4), ("(np", 4), ("np s", 4), (r"np\s/np", 5), ("", 1)])
def test_a_mistake_gets_a_column_and_a_caret(text, column):
    with pytest.raises(NotationError) as caught:
        read_type(text, "lambek")
    assert caught.value.column == column
    assert str(caught.value).endswith(" " * (column + 1) + "^")


@pytest.mark.parametrize("text", ["(" * 5000, "a -> " * 5000, "a/" * 5000, "<1>" * 5000, "a(" * 5000, "a*" * 5000])
def test_deep_nesting_is_refused(text):
    with pytest.raises(NotationError, match="nested"):
        read_type(text + "a", "lambek")


def test_a_postulate_may_call_a_variable_i_as_it_does_any_other():
    logic = read_logic("postulate swap: (H, I) => (I, H)")
    assert prove("a\\b, a => b", logic).status == "proved"
