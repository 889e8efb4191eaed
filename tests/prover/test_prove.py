import json

import pytest
from click.testing import CliRunner

from lambent import LambentError, check_record, draw, prove, show_term
from lambent.cli import lambent
from lambent.logic.postulates import read_logic

LOGICS = ("NL", "L", "NLP", "LP")


def terms(text, logic="NL"):
    record = prove(text, logic)
    check_record(record)
    assert record.status == ("proved" if record.readings else "failed")
    return sorted(show_term(reading.term) for reading in record.readings)


@pytest.mark.parametrize(
    ("sequent", "provable"),
    [
        (r"a => b/(a\b)", LOGICS),
        (r"a/b, b/c => a/c", ("L", "LP")),
        (r"(a\b)/c => a\(b/c)", ("L", "LP")),
        (r"b, a/b => a", ("NLP", "LP")),
        (r"b/c, b\a => a/c", ("LP",)),
        (r"a*(b*c) => (a*b)*c", ("L", "LP")),
        (r"(np, (np\s)/n), n => s", ("L", "LP")),
        (r"<1>[1]a => a", LOGICS),
        (r"a => [1]<1>a", LOGICS),
        (r"<1>(a/b, b) => <1>a", LOGICS),
        (r"a ,1 (b, c) => a*1(b*c)", LOGICS),
        (r"a ,1 a\b => b", ()),
        (r"[1]a => a", ()),
        (r"a => <1>[1]a", ()),
        (r"a/(b/b) => a", ()),
        (r"np(nom,sg), np(?c,?n)\s(?n) => s(sg)", LOGICS),
        (r"np(nom,sg), np(?c,?n)\s(?n) => s(pl)", ()),
        (r"np , (np\s)/◇□np ⊢ s/◇□np", ("L", "LP")),
    ],
)
def test_the_textbook_theorems_hold_in_just_their_logics(sequent, provable):
    assert tuple(logic for logic in LOGICS if terms(sequent, logic)) == provable


def test_each_reading_is_listed_once():
    assert terms(r"s/(np\s), (np\s)/np, (s/np)\s => s", "L") == [
        "w0 (λx1.w2 (λx2.w1 x2 x1))",
        "w2 (λx1.w0 (w1 x1))",
    ]
    assert len(terms("n" + r", (n\n)/n, n" * 5 + " => n", "L")) == 42
    assert terms(r"a*b, (a*b)\c => c", "L") == ["w1 w0"]


def test_linear_labels_count():
    assert terms("np -obj1-> np -su-> s, np => np -obj1-> s") == ["λx1.w0 x1 w1"]


def test_a_spent_budget_is_never_a_failure():
    sequent = "n" + r", (n\n)/n, n" * 4 + " => n"
    records = [prove(sequent, "L", budget=budget) for budget in range(1, 3000, 97)]
    assert {record.status for record in records} == {"undecided", "proved"}
    assert all(("budget" in (record.reason or "")) or len(record.readings) == 14 for record in records)


def test_type_variables_range_over_the_parts_of_the_sequent():
    assert terms(r"np, (?x\?x)/?x, np, np\s => s") == ["w3 (w1 w2 w0)"]
    assert prove("?x, a => b").status == "undecided"


def test_internal_modes_and_rules():
    assert terms(r"a/1b, b => a") and not terms(r"a/1b, b => a", read_logic("internal 1"))
    assert terms(r"n, np\s => s", read_logic("rule bare: n => np")) == ["w1 bare[w0]"]


@pytest.mark.parametrize(
    ("logic", "message"),
    [
        ("postulate copy: (A, A) => A", "line 2.*copy is not linear"),
        ("postulate weaken: A => (A, B)", "line 2.*weaken is not linear"),
        (r"rule lift: np => s/(np\s)", "rule lift"),
        ("rule up: n => np\nrule down: np => n", "up, down run in a circle"),
        ("learn a/b", "line 2.*a form to learn"),
        ("include other.logic", "line 2.*bundled"),
    ],
)
def test_other_rules_are_refused_by_name(tmp_path, logic, message):
    (path := tmp_path / "mine.logic").write_text(f"# mine\n{logic}\n")
    with pytest.raises(LambentError, match=rf"mine\.logic.*{message}"):
        prove("a => a", path)


@pytest.mark.parametrize("text", ["=>", "a, => b", "a b => c", "a, b", "(a, b => c", "a -> b, a/c => b", "(" * 5000])
def test_a_bad_sequent_is_an_error(text):
    with pytest.raises(LambentError):
        prove(text)


def test_a_long_sequent_is_refused():
    assert prove("a, " * 600 + "a => a").status == "refused"


def test_the_command_gives_each_line_a_record():
    lines = "\ufeffa/b, b => a\r\n\r\n# a comment\r\nb, a/b => a\r\na/ => b\r\n"
    result = CliRunner().invoke(lambent, ["prove", "--logic", "l", "--format", "json"], input=lines)
    records = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(record["id"], record["status"]) for record in records] == [
        ("1", "proved"),
        ("4", "failed"),
        ("5", "error"),
    ]


def test_a_file_without_any_sequent_is_an_error(command):
    result = command("prove", stdin="np, np\\s -> s\n")
    assert result.exit_code == 1 and "column 10: a sequent has '=>'" in result.stdout


def test_a_product_with_spaces_joins_whole_functors():
    assert terms("A/B • B/C => A/C", "L") == ["λx1.π₁(w0) (π₂(w0) x1)"]
    assert terms("a/b*c, b, c => a") == ["w0 ⟨w1, w2⟩"]
    with pytest.raises(LambentError, match="between two slashes"):
        prove("A/B•B/C => A/C")


@pytest.mark.parametrize(
    ("text", "cure"),
    [
        ("a/b, b/c => a/c", "with associativity;"),
        ("b, a/b => a", "with free order;"),
        ("a/(b/b) => a", "with empty antecedents;"),
        ("=> a/a", "with empty antecedents;"),
        ("b/c, a/b => a/c", "with associativity and free order;"),
        ("a/b/c, c => a", "1 b too few; read as (a/b)/c, c => a"),
        ("<1>a ,2 (b, c) => a", "read as <1>a ,2 (b, c) => a"),
    ],
)
def test_a_failure_names_the_ban_and_shows_the_sequent(text, cure):
    assert cure in prove(text).reason


def test_named_modes_are_kept_apart():
    logic = read_logic("postulate swap: (A ,{free} B) => (B ,{free} A)")
    assert terms("b, a/{free}b => a", logic) == ["w1 w0"]
    assert terms("b, a/{fixed}b => a", logic) == []
    assert terms("a/⟨free⟩b ,{free} b => a") == ["w0 w1"]


@pytest.mark.parametrize(
    ("text", "counts"),
    [  # the readings in NL1, L1 and LP1
        ("=> a/a", [1, 1, 1]),
        ("a/(b/b) => a", [1, 1, 1]),
        ("(n/n)/(n/n), n => n", [1, 1, 1]),
        (r"a => a*(b\b)", [1, 1, 1]),
        ("=> (a/c)/(b/c)/(a/b)", [0, 1, 1]),
        (r"=> (b\a)/(a/b)", [0, 0, 1]),
    ],
)
def test_a_unit_allows_empty_antecedents(text, counts):
    assert [len(terms(text, f"{name}1")) for name in ("NL", "L", "LP")] == counts
    assert terms(text, "LP") == []


def test_linear_logic_allows_empty_antecedents():
    assert terms("(a -> a) -> b => b") == ["w0 (λx1.x1)"]
    assert "⇒ a → a" in draw(prove("(a -> a) -> b => b"), "gentzen").text()


def test_postulates_may_add_brackets():
    spread = read_logic("postulate spread: <1>(A, B) => (<1>A, <1>B)")
    assert terms("<1>a, <1>b => <1>(a*b)", spread) == ["⟨w0, w1⟩"]
    assert terms("<1>a, b => <1>(a*b)", spread) == []
    endless = read_logic("postulate more: A => <1>A")
    assert prove("<1><1>a => a", endless).status == "proved"
    assert prove("a => <1>a", endless).status == "undecided"


def test_structural_constants_give_the_scopes_of_barker_and_shan():
    lines = ["<i>A => (A ,1 I)", "(A, (B ,1 C)) => (B ,1 (('B', A), C))", "((A ,1 B), C) => (A ,1 (('C', B), C))"]
    both = [*lines, *(line.replace("=>", "<=") for line in lines)]
    logic = read_logic("\n".join(f"postulate p{number}: {line}" for number, line in enumerate(both)))
    quantifier = r"<i>(s/1([i]np\1s))"
    text = rf"{quantifier}, (np\s)/np, {quantifier} => s"
    assert terms(text, logic) == ["w0 (λx1.w2 (λx2.w1 x2 x1))", "w2 (λx1.w0 (w1 x1))"]
    assert "'B'" in draw(prove(text, logic)).text() and "'B'" in draw(prove(text, logic), "gentzen").text()
