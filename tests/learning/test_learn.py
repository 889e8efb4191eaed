import json
import re
from itertools import islice

import pytest
from click.testing import CliRunner

from lambent import LambentError, learn, load, show_term
from lambent.cli import lambent
from lambent.formats.learnt import learnt_text
from lambent.learning.lexicons import canonical
from lambent.logic.postulates import read_logic

NINE = [
    "sings(John) : John sings",
    "loves(Mary)(John) : John loves Mary",
    "loves(a(man))(Mary) : Mary loves a man",
    "sees(John)(a(man)) : a man sees John",
]
TEN = [
    "sings(Mary) : Mary sings",
    "loves(John)(Mary) : Mary loves John",
    "loves(Mary)(a man) : a man loves Mary",
    "sees(a man, John) : John sees a man",
]
ELEVEN = {
    "John": ["?a"],
    "Mary": ["?a"],
    "a": ["?a/?b"],
    "loves": [r"(?a\s)/?a"],
    "man": ["?b"],
    "sees": [r"(?a\s)/?a"],
    "sings": [r"?a\s"],
}
RELATIVES = [
    "sleeps(the(cat^n)^np) : the cat sleeps",
    "today(sees(Ada))(Bob) : Bob sees Ada today",
    "sees(the(dog))(Ada) : Ada sees the dog",
    r"sleeps(the(that(\x.today(sees(x))(Bob))(cat))) : the cat that Bob sees today sleeps",
    "sleeps(Bob) : Bob sleeps",
    "sleeps(Ada) : Ada sleeps",
]


def shown(entries):
    return {word: list(map(str, types)) for word, types in canonical(dict(sorted(entries.items()))).items()}


def only_lexicon(lines, logic="NL"):
    learner = learn(lines, logic)
    (lexicon,) = learner.lexicons()
    assert learner.complete and lexicon.ranked
    return shown(lexicon.entries)


def test_the_papers_lexicons_seven_and_eight():
    lines = ["(sings Mary)^s : Mary sings", "(sings Susan)^s : Susan sings"]
    (general,) = learn(lines).general_forms()
    assert str(general) == r"{'Mary': [?b_1], 'sings': [?b_1\s, ?b_2\s], 'Susan': [?b_2]}"
    assert only_lexicon(lines) == {"Mary": ["?a"], "Susan": ["?a"], "sings": [r"?a\s"]}


@pytest.mark.parametrize("sample", [NINE, TEN])
def test_the_papers_two_samples_give_lexicon_eleven(sample):
    assert only_lexicon(sample) == ELEVEN


def test_types_on_the_parts():
    line = "((loves^(s <- ?x <- ?x)(Mary^?x))(John^?x))^s : John loves Mary"
    assert only_lexicon([line]) == {"John": ["?a"], "Mary": ["?a"], "loves": [r"(?a\s)/?a"]}
    assert len(list(learn(["all(sing^(np -> s)) : all sing"]).lexicons())) == 2


def test_goals_redexes_quotes_and_repeated_words():
    assert only_lexicon([r"loves(Mary) : loves Mary => np\s"])["loves"] == [r"(np\s)/?a"]
    assert only_lexicon([r"(\x.sings(x))(Mary) : Mary sings"])["sings"] == [r"?a\s"]
    assert only_lexicon(['"."(go) : go .'])["."] == [r"?a\s"]
    numbered = only_lexicon(["sees(the@2(dog))(the@1(cat)) : the cat sees the dog"])
    assert numbered == only_lexicon(["sees(the(dog))(the(cat)) : the cat sees the dog"])


def test_modes_and_prefixes_are_learnt_only_if_the_logic_lists_them():
    wrap = "postulate wrap: ((A, B) ,1 C) => ((A, C), B)\ninternal 1\n"
    line = "often(reads(books)) : reads often books"
    with pytest.raises(LambentError, match="line 1: no proof"):
        learn([line], read_logic(wrap))
    assert only_lexicon([line], read_logic(wrap + r"learn ?b\1?a"))["often"] == [r"?b\1s"]
    boxed = learn(["go : go => [1]s"], read_logic("learn [1]?a"))
    assert [shown(lexicon.entries) for lexicon in boxed.lexicons()] == [{"go": ["[1]s"]}]


def test_extraction_is_learnt_and_the_saved_grammar_parses(tmp_path):
    (sample := tmp_path / "sample.txt").write_text("\n".join(RELATIVES))
    saved = tmp_path / "learnt.grammar"
    result = CliRunner().invoke(lambent, ["learn", str(sample), "--logic", "extraction", "-o", str(saved)])
    assert result.exit_code == 0 and "that : (n\\n)/(s/<1>[1]np)" in saved.read_text()
    record = load(grammar=saved)("Ada sees the dog that the cat sees")
    assert [show_term(reading.term, record.words) for reading in record.readings] == [
        "sees (the (that (λx1.sees x1 (the cat)) dog)) Ada"
    ]


def test_awkward_words_and_a_logic_of_ones_own_survive_saving(tmp_path):
    logic = read_logic("include L  # mine\nlearn ?a/1?b")
    lexicon = next(learn([r'goal("#"("\""(Rule(":")))) : goal "#" " Rule : => a'], logic).lexicons())
    (path := tmp_path / "saved.grammar").write_text(lexicon.grammar())
    assert load(grammar=path)('goal # " Rule :', tokenized=True).status == "proved"


def test_independent_choices_are_not_multiplied_out():
    lines = [rf"all{n}(\x.sing{n}(x)) : all{n} sing{n}" for n in range(60)]
    learner = learn(lines)
    lexicons = list(islice(learner.lexicons(), 5))
    assert [lexicon.size for lexicon in lexicons] == [120] * 5 and all(lexicon.ranked for lexicon in lexicons)


def test_a_search_that_cannot_finish_says_so():
    lines = ["f(a) : f a", "a(b) : a b", "b(f) : b f", "f(b)(a) : a f b", "a(f) : f a"]
    hurried, patient = learn(lines, budget=1), learn(lines)
    guesses, every = list(hurried.lexicons()), list(patient.lexicons())
    assert patient.complete and not hurried.complete and not guesses[-1].ranked
    assert all(guess.entries in [lexicon.entries for lexicon in every] for guess in guesses)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (r"f(\x.g(x)(x)) : f g", "not linear: the variable x is used more than once"),
        (r"f(\x.g) : f g", "not linear: the variable x is not used"),
        ("f(a)(a) : f a", "not linear: a occurs 2× in the term"),
        ("f(a@1)(a@1) : f a a", "not linear: a@1"),
        ("f(a@3)(a) : f a a", "has no a@3"),
        ("sings(Mary) : John sings", "Mary is in the term but not in the sentence; John is in the sentence"),
        ("sings^np(Mary) : Mary sings", "ill-typed"),
        ("sings^(np -> s)(Mary^n) : Mary sings", "ill-typed"),
        (r"\x.sings(x) : sings", "ill-typed"),
        ("f(g(a)) : g f a", "no proof in this logic"),
        ("f(a : f a", "expected '\\)'"),
        ("Mary sings", "expected ':'"),
        ("f(a) : f a => s*s", "a goal is"),
        ("(" * 3000, "nested more than"),
    ],
)
def test_a_bad_line_gets_its_number_and_the_cause(line, cause):
    learner = learn(["sings(Mary) : Mary sings", "", line, "sings(Ada) : Ada sings"])
    assert len(learner.sample) == 2 and re.search(f"line 3.*{cause}", str(*learner.skipped))
    with pytest.raises(LambentError, match=f"line 2.*{cause}"):
        learn(["", line])


def test_the_command_prints_json_with_the_steps():
    text = "\ufeff# a sample\r\n" + "\r\n\r\n".join(NINE)
    result = json.loads(CliRunner().invoke(lambent, ["learn", "-", "--format", "json", "--steps"], input=text).stdout)
    assert result["lexicons"] == [ELEVEN] and result["complete"]
    assert [len(sentence["proofs"]) for sentence in result["steps"]["sentences"]] == [1] * 4
    assert len(result["steps"]["general_forms"][0]["John"]) == 3


def first(sample, **asked):
    return {word: list(map(str, types)) for word, types in next(learn(sample, **asked).lexicons()).entries.items()}


def test_a_string_is_the_text_of_a_sample_or_the_path_of_one(tmp_path):
    (path := tmp_path / "nine: a sample.txt").write_text("\n".join(NINE))
    assert first("\n".join(NINE)) == first(str(path)) == first(path) == first(NINE)
    assert first(NINE[0]) == {"John": ["?a"], "sings": [r"?a\s"]}


def test_punctuation_outside_the_term_is_skipped():
    assert first(["sleeps(Ann) : Ann , sleeps ."]) == first(["sleeps(Ann) : Ann sleeps"])
    assert first(['sleep(","@2(Bo)(Ann)) : , Ann , Bo , sleep'])[","] == [r"(?a\?c)/?b"]


def test_composed_and_decomposed_accents_are_one():
    assert first(["dort(Zo\u00e9) : Zoe\u0301 dort", "rit(Zoe\u0301) : Zo\u00e9 rit"])["Zo\u00e9"] == ["?a"]


def test_a_goal_keeps_its_open_features():
    assert first("Ann : Ann => np(?_,?_)") == {"Ann": ["np(?_,?_)"]}


def test_names_can_be_kept_apart_from_sentences(tmp_path):
    sample = [
        "naps(Ann) : Ann naps",
        "naps(and(Bo^np)(Ann)) : Ann and Bo naps",
        "and(naps(Bo))(naps(Ann)) : Ann naps and Bo naps",
        "says(naps(Ann))(Bo) : Bo says Ann naps",
    ]
    assert first(line.replace("^np", "") for line in sample)["Ann"] == ["s"]
    found = first([line.replace("^np", "") for line in sample], apart=["s"])
    assert (found["Ann"], found["and"], found["says"]) == (["?a"], [r"(?X\?X)/?X"], [r"(?a\s)/s"])
    assert first(sample, apart=["s"])["Ann"] == ["np"]
    (path := tmp_path / "learnt.grammar").write_text(next(learn(sample, apart=["s"]).lexicons()).grammar())
    assert [load(grammar=path)(text).status for text in ("Ann naps and naps", "Ann")] == ["proved", "failed"]
    with pytest.raises(LambentError, match="only np, s"):
        learn(sample, apart=["S"])


@pytest.mark.parametrize("name", ["control", "verb-clusters", "dependencies", "ccg"])
def test_a_bank_is_a_sample(name, tmp_path):
    parser = load(grammar=name)
    records = [parser(trial.text + " .") for trial in parser.engine.grammar.examples]
    learner = learn(records)
    assert len(learner.sample) == sum(record.status == "proved" for record in records) > 0
    assert len(learner.skipped) == sum(record.status != "proved" for record in records)
    (path := tmp_path / "learnt.grammar").write_text(next(learner.lexicons()).grammar())
    assert load(grammar=path)(records[0].text, nbest=1).status == "proved"
    assert "1. Most general typings" in learnt_text(learner, [], False, steps=True)


def test_jupyter_shows_a_lexicon_as_a_table():
    assert r"<td>sings</td><td><code>?a\s</code></td>" in next(learn(NINE).lexicons())._repr_html_()
