"""Lexicons as users write them, from the command line and from Python."""

import json

import pytest
from given_analyses import dutch, english

import lambent
from lambent.bank import encode_record
from lambent.logic.errors import LambentError
from lambent.semantics.lexicon import read_lexicon
from lambent.semantics.sentences import add_meanings

MONTAGUE = r"""
type N = e -> t
type NP = (e -> t) -> t
type S = t
every, each : NP/N {\P Q.all x.(P(x) -> Q(x))}
lemma bark : S\NP {\X.X(\x.bark(x))}
pos NOUN : N {@}
default : ?a -> ?a {\X.X}
"""
SENTENCE = r"Every|DT|NP/N old|JJ|N/N dog|NN|N bark|VBZ|S[dcl]\NP"
MEANING = "all x.(dog(x) -> bark(x))"


def interpreted(text, analysis=SENTENCE):
    add_meanings([record := english(analysis)], read_lexicon(text, "my.meanings"))
    return record


def test_entries_by_word_lemma_tag_and_type():
    assert interpreted(MONTAGUE).readings[0].meaning == MEANING


def test_a_phrase_gives_a_lambda_term():
    assert interpreted(MONTAGUE, "every|DT|NP/N dog|NN|N").readings[0].meaning == r"\P.all x.(dog(x) -> P(x))"


def test_a_word_comes_before_a_tag_and_the_file_before_what_it_includes():
    assert interpreted(MONTAGUE + "DOG : N {hound}").readings[0].meaning == MEANING.replace("dog", "hound")
    assert interpreted("include en\nevery : NP/N {negative}").readings[0].meaning.startswith("-exists x1 e1.(dog(x1)")


def test_a_class_of_words_has_entries_and_can_stand_in_a_context():
    lines = "lemmas pet = dog, cat\ntags aged = JJ\nclass pet : N {animal}\n"
    assert interpreted(MONTAGUE + lines).readings[0].meaning == MEANING.replace("dog", "animal")
    lines += "context /aged [/pet] : N {veteran}"
    assert interpreted(MONTAGUE + lines).readings[0].meaning == MEANING.replace("dog", "veteran")


def test_the_other_words_of_a_phrase_mean_nothing():
    meaning = interpreted("include en\nphrase old [dog] : N {noun(veteran)}").readings[0].meaning
    assert meaning.startswith("all x1.(veteran(x1) -> ")


def test_a_users_own_quantifiers_and_connectives_go_into_the_structure():
    record = interpreted(r"every : NP/N {quantifier(\P S.-all x.(P(x) -> (S(x) | mute(x))))}" + "\ninclude en")
    bark = "exists e1.(bark(e1) & Subject(e1,x1) & Present(e1))"
    assert record.readings[0].meaning == f"-all x1.((dog(x1) & old(x1)) -> ({bark} | mute(x1)))"
    lambent.check_record(record)


@pytest.mark.parametrize(
    ("line", "part"),
    [
        (r"dog : N {\G.G(\x.(dog(x) & person(x)))}", "person(x1)"),
        (r"dog : N {noun(\x.(x = fido))}", "(x1 = fido)"),
        (r"dog : N {noun(\x.State(x))}", "State(x1)"),
        (r"every : NP/N {vague}", "every(x1)"),
        (r"every : NP/N {quantifier(\P S.most(\x.P(x),\x.S(x)))}", "most(p1,p2)"),
        (r"every : NP/N {\N.name(iota x.holds(N,x))}", "dog(x1) & old(x1) & Subject(e1,x1)"),
        (r"every : NP/N {\N.name(father(ada))}", "father(x1,ada) & Subject(e1,x1)"),
        (r"old : N/N {alleged}", "old(p1)"),
        (r"old : N/N {phrase(compared(own,name(ada)))}", "More_old_than(x1,ada)"),
        (r"bark : S\NP {\S.subject(S,\x N A.N(barks(x)))}", "-> barks(x1)"),
        (r"bark : S\NP {verb(controlled(own,name(bo),active(described(run))))}", "run(e2) & Subject(e2,bo)"),
    ],
)
def test_a_users_entry_may_use_the_types_and_definitions_of_a_bundled_lexicon(line, part):
    record = interpreted(f"include en\n{line}")
    assert part in record.readings[0].meaning
    lambent.check_record(record)


def test_a_constant_of_the_logic_with_the_wrong_arguments_gives_a_reason():
    record = interpreted("include en\n" + r"dog : N {noun(\x.Some(x,x))}")
    assert record.readings[0].meaning is None and "an argument of the wrong type" in record.reason


def test_the_record_names_the_words_that_have_only_a_guess():
    record = interpreted("include en", SENTENCE.replace("Every", "Yon"))
    assert [record.words[index] for index in record.guessed] == ["Yon"]
    assert not interpreted("include en").guessed


@pytest.mark.parametrize(
    ("context", "fits"),
    [
        ("OLD [dog]", True),
        ("each|every ... [cat|dog] bark/VERB", True),
        ("every [dog], [dog] ... bark", True),
        ("every [dog]", False),
        ("[dog] bark/NOUN", False),
        ("[dog] bark loudly", False),
    ],
)
def test_an_entry_for_a_word_in_its_context_comes_first(context, fits):
    meaning = interpreted(MONTAGUE + f"dog : N {{dog}}\ncontext {context} : N {{hound}}").readings[0].meaning
    assert meaning == MEANING.replace("dog", "hound" if fits else "dog")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (r"dog : N {\x y.dog(x,y)}", "does not fit the type N, which means e -> t: it has a λ where t is needed"),
        (r"every : NP/N {\P.P}", "does not fit the type NP/N"),
        (r"dog : N {\x.x}", "gives e where t is needed"),
        (r"dog : N {\x.x(x)}", "too many arguments"),
        (r"very : ?a -> ?a {\X y.X(y)}", "it has a λ where ?a is needed"),
        (r"Fido : NP {fido}", "fido is not defined, and as a constant it would have the type (e -> t) -> t"),
        (r"dog : N {\x.dog(y)}", "the variable y is not bound"),
        (r"in : PP {in}", "gives the atom PP no type"),
        (r"dog : N \x.dog(x)", "expected a formula in braces"),
        (r"dog N {dog}", "expected ':'"),
        (r"dog : N {\x.(dog(x)}", "expected ')'"),
        (r"loop : S {(\X.X(X))(\X.X(X))}", "does not fit"),
        ("type PP = PP -> t", "in terms of itself"),
        ("atom VP = ?a", "cannot have a variable"),
        ("case nothing : N {dog}", "a case needs a definition"),
        ("define True : t {yes}", "belongs to the logic"),
        ("include ../secret", "can be included"),
        ("context old dog : N {dog}", "in square brackets"),
        ("format 2", "has format 2"),
        ("words male he", "expected '=' and a list"),
        ("value two = 2", "expected one number"),
        ("decimal dot", "`point` or `comma`"),
    ],
)
def test_a_wrong_line_is_rejected_with_its_number(line, cause):
    with pytest.raises(LambentError) as caught:
        read_lexicon(MONTAGUE + line, "my.meanings")
    assert (caught.value.file, caught.value.line) == ("my.meanings", 9) and cause in caught.value.cause


@pytest.mark.parametrize(
    "lines",
    [
        "define loop : N {loop}\ndog : N {loop}",
        "define grow : ?x -> t {\\X.grow(pair(X,X))}\ndog : N {grow}",
    ],
)
def test_a_definition_without_end_gives_a_reason(lines):
    record = interpreted(MONTAGUE + lines)
    assert record.readings[0].meaning is None and "does not come to an end" in record.reason


def test_types_that_double_are_refused_at_once():
    doubling = "".join(f"type a{n + 1} = a{n} -> a{n}\n" for n in range(80))
    with pytest.raises(LambentError, match="more than 1,000 symbols"):
        read_lexicon(f"{MONTAGUE}type a0 = e\n{doubling}")


def test_a_word_without_an_entry_gives_a_reason_which_a_better_lexicon_takes_away():
    record = interpreted(MONTAGUE, r"Every|DT|NP/N dog|NN|N sings|VBZ|S[dcl]\NP")
    assert (record.status, record.readings[0].meaning) == ("proved", None)
    assert record.reason == r"no meaning: no entry fits 'sings' at the type S[dcl]\NP"
    add_meanings([record], "en")
    assert record.reason is None and record.readings[0].meaning


def test_a_formula_that_doubles_with_every_word_is_given_up():
    record = interpreted(
        MONTAGUE + r"old : N/N {\P x.(P(x) | P(x))}", "every|DT|NP/N " + "old|JJ|N/N " * 60 + "dog|NN|N"
    )
    assert "no normal form within 100,000 steps" in record.reason


def test_a_lexicon_for_another_calculus_is_an_error():
    with pytest.raises(LambentError, match="for the ccg calculus, and this is linear"):
        add_meanings([dutch("smain(su:Ada/n hd:zingen/ww)")], "en")


def test_convert_with_a_file_as_windows_saves_it(command, tmp_path):
    (lexicon := tmp_path / "my.meanings").write_bytes(b"\xef\xbb\xbf" + MONTAGUE.replace("\n", "\r\n").encode())
    result = command("convert", "--meanings", lexicon, "-f", "json", stdin=encode_record(english(SENTENCE)))
    assert json.loads(result.stdout)["readings"][0]["meaning"] == MEANING


def test_parse_checks_the_lexicon_before_any_sentence(command, tmp_path):
    (lexicon := tmp_path / "my.meanings").write_text(MONTAGUE + r"dog : N {\x.x}")
    result = command("parse", "--lang", "nl", "--meanings", lexicon, "")
    assert result.exit_code == 1 and f"{lexicon}, line 9: the formula does not fit" in result.stderr
    assert "no such file" in command("parse", "--lang", "nl", "--meanings", "english", "").stderr


def test_a_written_grammar_gets_meanings_too(command, tmp_path):
    (grammar := tmp_path / "toy.grammar").write_text("every : np/n\ndog : n\nbarks : np\\s\n")
    expected = "all x1.(dog(x1) -> barks(x1))"
    (lexicon := tmp_path / "toy.meanings").write_text("include common\nevery : np/n {universal}\n")
    assert lambent.load(grammar=grammar)("every dog barks", meanings=lexicon).readings[0].meaning == expected
    assert (
        f"meaning: {expected}"
        in command("parse", "--grammar", grammar, "--meanings", lexicon, "every dog barks").stdout
    )
