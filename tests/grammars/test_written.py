import re
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import lambent
from lambent import LambentError, check_record, show_term
from lambent.bank import decode_record, encode_record
from lambent.grammars import example_grammars, load_grammar, read_grammar

TRIALS = [
    (name, kind, sentence)
    for name, text in example_grammars().items()
    for kind, sentence in re.findall(r"^# (try|fails): (.*)", text, re.MULTILINE)
]


def meanings(parser, sentence):
    record = parser(sentence)
    check_record(decode_record(encode_record(record)))
    return sorted(reading.meaning for reading in record.readings)


@pytest.mark.parametrize(("name", "kind", "sentence"), TRIALS)
def test_the_examples_do_what_they_say(name, kind, sentence):
    assert bool(meanings(load_grammar(name), sentence)) == (kind == "try")


@pytest.mark.parametrize(
    ("name", "sentence", "term"),
    [
        ("lambek", "the girl ate an apple", "ate (an apple) (the girl)"),
        ("lambek", "which the girl ate", "which (λx1.ate x1 (the girl))"),
        ("control", "which the girl ate", "which (λx1.ate x1 (the girl))"),
        ("linear", "het meisje at een appel", "at (een appel) (het meisje)"),
        ("linear", "dat een appel at", "dat (at (een appel))"),
        ("linear", "die het meisje at", "die (λx1.at x1 (het meisje))"),
        ("dependencies", "eieren die kippen leggen", "die (leggen kippen) eieren"),
        ("dependencies", "eieren die kippen leggen", "die (λx1.leggen x1 kippen) eieren"),
    ],
)
def test_the_figures_of_the_thesis(name, sentence, term):
    assert term in [show_term(reading.term, sentence.split()) for reading in load_grammar(name)(sentence).readings]


def test_two_quantifiers_have_two_scopes_and_capture_nothing():
    assert meanings(lambent.load(grammar="scope"), "A student reads a book.") == [
        "exists x.(book(x) & exists y.(student(y) & read(y,x)))",
        "exists x.(student(x) & exists y.(book(y) & read(x,y)))",
    ]


def test_verb_clusters_cross():
    parser = load_grammar("verb-clusters")
    assert meanings(parser, "dat Jan Marie de kinderen zag helpen zwemmen") == [
        "zien(Jan,Marie,helpen(Marie,de(kinderen),zwemmen(de(kinderen))))"
    ]


@pytest.mark.parametrize("sentence", ["her sleeps", "Ada likes she", "Ada sleep", "every students sleep"])
def test_features_must_agree(sentence):
    assert load_grammar("scope")(sentence).status == "failed"


@pytest.mark.parametrize(
    ("name", "sentence", "parts"),
    [
        ("lambek", "the girl ate an appel", ["unknown words: appel (perhaps apple)", "[the girl] np"]),
        ("lambek", "children plays the girl", ["do not balance: 1 np too many", "[children plays] s, [the girl] np"]),
        ("lambek", "play children", ["the atoms balance", r"[play] np\s, [children] np"]),
        ("ccg", "Ada likes the", ["do not balance: 1 N too few", "[Ada likes the] S/N"]),
        ("lambek", "? !", ["only punctuation"]),
    ],
)
def test_a_failure_is_explained(name, sentence, parts):
    record = load_grammar(name)(sentence)
    assert record.status == "failed" and all(part in record.reason for part in parts)


def test_a_search_that_is_cut_short_is_undecided():
    assert load_grammar("scope", budget=10)("every student reads a book").status == "undecided"
    assert read_grammar(":- S\na => S/S {\\x.x(x)}\nb => S {\\x.x(x)}")("a b").status == "undecided"


def test_macros_senses_and_coordination():
    parser = read_grammar(
        r"""
        Ada, Bob : np
        sings, "goal" : IV          # a macro with a meaning, defined below
        sings : IV {\x.confess(x)}
        IV = np\s {\x.@(x)}
        Join(?x) = (?x\?x)/?x
        and : Join(IV) {\Q P x.(P(x) & Q(x))}
        or : (?any\?any)/?any
        """
    )
    assert meanings(parser, "Ada sings and goal") == ["(confess(Ada) & goal(Ada))", "(sings(Ada) & goal(Ada))"]
    assert "goal(_or(Bob,Ada))" in meanings(parser, "Ada or Bob goal")


def test_the_variables_of_a_macro_are_new_at_each_use():
    parser = read_grammar("NP = np(?n)\nAda : np(sg)\nthem : np(pl)\nsees : (NP\\s)/NP")
    assert meanings(parser, "Ada sees them") == ["sees(them,Ada)"]


def test_goal_pins_and_tags():
    parser = lambent.load(grammar="lambek")
    assert parser("the girl", goal="np").status == "proved"
    assert parser("Zed plays", pins={0: "np"}).readings[0].meaning == "plays(Zed)"
    assert parser.tag("girl").tokens[0].supertags == [(lambent.read_type("n"), 1.0)]


def test_a_goal_of_another_calculus_is_an_error():
    with pytest.raises(LambentError, match="not a type of the grammar's calculus"):
        lambent.load(grammar="lambek")("plays", goal="np -> s")


@pytest.mark.parametrize("entry", ["l’e\u0301te\u0301", "l'été"])
@pytest.mark.parametrize("text", ["L’e\u0301te\u0301", "l'été"])
def test_the_shapes_of_accents_and_apostrophes_do_not_count(entry, text):
    assert read_grammar(f"{entry} : s")(text).status == read_grammar(f":- S\n{entry} => S")(text).status == "proved"


def test_a_backslash_in_the_other_notation_is_pointed_out():
    assert "turned round" in read_grammar("Ada : NP\nsings : S\\NP")("Ada sings").reason
    assert "turned round" not in load_grammar("lambek")("children play the girl").reason


def test_a_mistyped_example_gets_the_list():
    with pytest.raises(LambentError, match=r"scop: .*examples are .*scope"):
        load_grammar("scop")


def test_a_file_as_windows_saves_it(tmp_path):
    text = example_grammars()["control"].replace("logic NL", "Logic nl").replace(" : ", "\t:\t")
    (path := tmp_path / "saved.grammar").write_bytes(b"\xef\xbb\xbf" + text.replace("\n", " \r\n").encode())
    assert meanings(load_grammar(path), "which the girl ate") == [r"which(\x.ate(x,the(girl)))"]


BOMB = "".join(f"M{n + 1} = M{n}/M{n}\n" for n in range(40))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a : np\nb : np/", "line 2, column 8: expected a type"),
        ("New York : np", "line 1, column 5: expected ',' and another word"),
        ("format 2\na : s", "line 1: the grammar has format 2"),
        ("goal : n", "line 1.*without a colon"),
        ("logic ../other.logic\na : s", "line 1"),
        ("a : np(sg)\nb : np(nom,sg)", "line 2.*2 features"),
        ("A = B\nB = np\na : A", "line 2.*used on line 1"),
        ("a : s {\\x.(p(x)}", "line 1.*expected '\\)'"),
        ("a : s\n\npostulate twice: A => (A, A)", "line 3.*twice is not linear"),
        ("Ada : np\nsings : np\\s {\\x.sing(y)}", "line 2.*free variable y"),
        ("Ada : np\nsings : np\\s {\\x y.sing(x,y)}", "line 2.*does not fit.*e -> t"),
        ("Ada : np\nnot : s/s {\\P.all x.P(x)}", "line 2.*does not fit"),
        ("big : a {\\x.big(x)}\nis : s/a {\\P.-P}", "line 2.*does not fit"),
        ("a : np -> s", "line 1.*logic linear"),
        ("logic ccg\nrules application, magic\na : S", "line 2.*expected one of"),
        ("rules application\na : s", "line 1.*logic ccg"),
        ("Ada => NP", "line 1.*':- S, NP'"),
        ("a : np, s", r"line 1, column 7: .*'\|' between"),
        ("# nothing", "no entries"),
        (BOMB + "a : M40", "line 9.*limit"),
        (":- S, NP\na => VP", "line 2.*VP is neither"),
    ],
)
def test_a_bad_grammar_gets_its_line_and_cause(text, message):
    with pytest.raises(LambentError, match=rf"^my\.grammar.*{message}"):
        read_grammar(text, "my.grammar")


@pytest.mark.parametrize("budget", [30, 100, 300, 1000, 10_000])
def test_sentences_with_the_same_types_do_not_affect_each_other(budget):
    text = "Ada, Bo : np\nsings : np\\s\nnow, here : s\\s | (np\\s)\\(np\\s)"
    used = read_grammar(text, budget=budget)
    used("Ada sings now now")
    assert used("Bo sings here now") == read_grammar(text, budget=budget)("Bo sings here now")


def test_a_pin_keeps_the_meaning_of_its_word():
    parser = lambent.load(grammar="scope")
    for pin in (r"(np\s)/np", r"(np(nom,sg)\s)/np(acc,?x)"):
        assert [reading.meaning for reading in parser("Ada reads Bob", pins={1: pin}).readings] == ["read(Ada,Bob)"]
    pinned = lambent.load(grammar="ccg")("Ada reads Bob", pins={1: r"(S\NP)/NP"})
    assert [reading.meaning for reading in pinned.readings] == ["read(Ada,Bob)"]


@pytest.mark.parametrize("asked", [{"goal": "banana"}, {"pins": {0: "banana/np"}}])
def test_an_unknown_atom_is_named_with_those_of_the_grammar(asked):
    with pytest.raises(LambentError, match=r"atom banana.*n, np, s"):
        lambent.load(grammar="scope")("Ada sleeps", **asked)


@pytest.mark.parametrize(
    "text",
    [
        "Ada : np\nsings : np\\s {\\x e.sing(e,x)}",
        "Ada : np {\\P.P(ada)}\nsings : np\\s {\\Q.Q(\\x.sing(x))}",
    ],
)
def test_atoms_may_have_other_images_than_the_usual(text):
    assert len(meanings(read_grammar(text), "Ada sings")) == 1


def test_an_island_bracket_is_inferred():
    text = "goal n\ndog : n\nbarks : np\\s\nthat : [1](n\\n)/(np\\s)\n"
    assert meanings(read_grammar(text), "dog that barks") == ["that(barks,dog)"]
    assert meanings(read_grammar(f"{text}external"), "dog that barks") == []
    assert lambent.prove("[1]a => a", read_grammar(text).grammar.logic).status == "failed"


def test_the_lexicon_decides_on_tokens_and_a_final_stop_is_skipped():
    parser = read_grammar("Mr. : np/np\nBo : np\nnap : v\n-s : v\\(np\\s)")
    assert parser("Mr. Bo nap -s.").words == ["Mr.", "Bo", "nap", "-s", "."]
    assert meanings(parser, "Mr. Bo nap -s.") == ["_s(nap,Mr_(Bo))"]


SCOPE = r"""
postulate a: (A, (B ,2 C)) => (B ,2 (A, C))
postulate b: ((A ,2 B), C) => (A ,2 (B, C))
postulate c: (A ,1 (B, C)) => (B, (A ,1 C))
postulate d: (A ,1 (B, C)) => ((A ,1 B), C)
Ada : np
sees : (np\s)/np
knows : (np\s)/s
each, some : ((s/1(np\2s)) *1 (np\2np))/n
owl : n
"""


def test_quantifiers_take_every_scope_within_a_small_budget():
    """The first has two clauses to take scope over and the second three; in two of those they can change places."""
    assert len(meanings(read_grammar(SCOPE, budget=50_000), "Ada knows each owl knows some owl sees Ada")) == 2 * 3 + 2


def test_readings_are_counted_past_the_limit():
    record = read_grammar("logic ccg\nrules application\ngoal N\ncat : N\nof : (N\\N)/N")(" of ".join(["cat"] * 9))
    assert (len(record.readings), record.reason) == (1000, "the first 1,000 of 1,430 readings")  # a Catalan number


@pytest.mark.parametrize("name", ["scope", "ccg"])
def test_threads_may_share_a_parser(name, monkeypatch):
    monkeypatch.setattr("lambent.grammars.parser.MAX_KEPT", 3)
    sentences = [sentence for own, _, sentence in TRIALS if own == name] * 12
    alone = [encode_record(load_grammar(name)(sentence)) for sentence in sentences]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert list(map(encode_record, pool.map(load_grammar(name), sentences))) == alone
    finally:
        sys.setswitchinterval(interval)


def test_jupyter_shows_a_grammar_as_a_table():
    html = read_grammar('"<b>" : s/s {\\P.-P}\nyes : s')._repr_html_()
    assert "<td>&lt;b&gt;</td><td><code>s/s</code></td><td><code>\\x.-x</code></td>" in html
