"""`lambent check` rejects records that have been changed into ones that every single rule application would pass."""

import json

import pytest
from msgspec.structs import replace
from readings import derived_reading

from lambent import load, prove
from lambent.bank import encode_record
from lambent.calculi.ccg.notation import category
from lambent.checking import check_record
from lambent.grammars import read_grammar
from lambent.logic.errors import LimitError, ProofError
from lambent.logic.notation import read_type
from lambent.logic.postulates import find_logic, read_logic
from lambent.logic.proofs import Proof, eliminate, word

GRAMMARS = {
    "linear": "logic linear\nAda : np\nsings : np -su-> s",
    "lambek": "Ada : np\nsings : np\\s",
    "ccg": "logic ccg\nAda : NP\nsings : S\\NP",
}


def lambek(text):
    return read_type(text, "lambek")


def stored(record):
    return json.loads(encode_record(record))


@pytest.fixture
def verdict(command):
    def check(record):
        result = command("check", "-", stdin=json.dumps(record))
        assert result.exit_code == bool(result.stderr)
        return result.stderr or "passes"

    return check


@pytest.mark.parametrize("calculus", GRAMMARS)
@pytest.mark.parametrize(
    ("text", "starts", "cause"),
    [
        ("Ada, sings! \u3164", (0, 5), "passes"),
        ("sings Ada", (6, 0), "token 1 is out of order"),
        ("Ada never sings", (0, 10), "no token holds the text 'never'"),
        ("Ada sings badly", (0, 4), "no token holds the text 'badly'"),
        ("sings Ada.", (-4, 0), "token 0 is out of order"),
    ],
)
def test_the_tokens_are_the_text(verdict, calculus, text, starts, cause):
    record = stored(read_grammar(GRAMMARS[calculus])("Ada sings")) | {"text": text}
    for token, start in zip(record["tokens"], starts, strict=True):
        token.update(start=start, end=start + len(token["form"]))
    assert cause in verdict(record)


@pytest.mark.parametrize(
    ("true", "claimed", "cause"),
    [
        (r"a, a\b => b", r"a, a\b => c", "another sequent"),
        (r"a, a\b => b", r"a, a\b, c => b", "another sequent"),
        ("a -> b, a => b", "a -> b, a => c", "another sequent"),
        (" a/b,  (b/c, c) => a", "(a/b,   b/c),c  => a", "brackets"),
        ("a/b,  b => a", "a/b,1 b => a", "modes"),
        ("<1>(a, b) => <1>(a*b)", "<2>(a, b) => <1>(a*b)", "modes"),
    ],
)
def test_a_sequent_is_proved_as_it_is_written(verdict, true, claimed, cause):
    record = stored(prove(true))
    assert verdict(record) == "passes"
    assert cause in verdict(record | {"text": claimed})


def test_a_linear_reading_has_no_derivation_that_goes_unchecked(verdict):
    record = stored(read_grammar(GRAMMARS["linear"])("Ada sings"))
    record["readings"][0]["derivation"] = {"rule": "magic", "type": "s"}
    assert "has no derivation" in verdict(record)


@pytest.mark.parametrize(
    ("calculus", "type_"), [("linear", "*np"), ("linear", "a/b"), ("lambek", "*np"), ("ccg", "A*B")]
)
def test_types_are_those_of_the_calculus(verdict, calculus, type_):
    line = json.dumps(stored(read_grammar(GRAMMARS[calculus])("Ada sings")))
    changed = line.replace("NP" if calculus == "ccg" else "np", f"({type_})")
    assert f"is not a type of the calculus {calculus}" in verdict(json.loads(changed))


def test_linear_rules_do_not_free_a_lambek_proof_from_the_word_order():
    record = read_grammar(GRAMMARS["lambek"])("Ada sings")
    proof = eliminate(word(1, lambek("np -> s")), word(0, lambek("np")))
    with pytest.raises(ProofError, match="not a type of the calculus"):
        check_record(replace(record, readings=[derived_reading(proof, 2, "lambek", find_logic("NL"))]))


def test_a_sentence_ends_in_no_bracket_and_no_internal_mode():
    joined = eliminate(word(0, lambek("a/1b")), word(1, lambek("b")))
    assert derived_reading(joined, 2, "lambek", find_logic("NL")).goal is lambek("a")
    for proof in joined, Proof("[]E", lambek("a"), (word(0, lambek("[1]a")),)):
        with pytest.raises(ProofError, match="brackets or modes"):
            derived_reading(proof, 2, "lambek", read_logic("internal 1"))


def test_glued_pieces_do_not_reach_over_each_other():
    around = eliminate(word(0, lambek("a/b")), word(2, lambek("b")))
    with pytest.raises(ProofError, match="not in order"):
        derived_reading(Proof("glue", around.type, (around, word(1, lambek("c"))), 0), 3, "lambek", find_logic("NL"))


def test_raising_cannot_turn_a_category_into_a_variable_and_so_into_any_other():
    raised = Proof("tr", category(r"S/(S\?x)"), (word(0, category("NP")),))
    with pytest.raises(ProofError, match="tr does not give"):
        derived_reading(Proof("fa", category("S"), (raised, word(1, category(r"S\PP")))), 2, "ccg", find_logic("NL"))


def test_a_short_proof_whose_term_doubles_at_every_step_is_refused():
    a, proof = lambek("a"), word(0, lambek("a*a"))
    for number in range(1, 60):
        parts = (Proof("var", a, index=2 * number), Proof("var", a, index=2 * number + 1))
        proof = Proof("*E", proof.type, (proof, Proof("*I", proof.type, parts)), binds=(2 * number, 2 * number + 1))
    with pytest.raises(LimitError, match="the term has more than"):
        derived_reading(proof, 1, "lambek", find_logic("NL"))


def test_the_shared_tampered_records_are_rejected_unless_they_only_have_their_own_logic(corpora, command):
    paths = sorted((corpora.parent / "inputs" / "tampered").glob("*.jsonl"))
    results = {path.stem: command("check", path) for path in paths}
    assert [name for name, result in results.items() if not result.exit_code] == ["own-logic"]
    assert "1 of these proofs rest on a logic of their own" in results["own-logic"].stdout


def test_a_demanded_logic_overrules_the_records_own(command):
    line = encode_record(prove("a, (a\\s)/b => s/b", "L"))
    assert command("check", "--logic", "L", stdin=line).exit_code == 0
    assert "does not lead" in command("check", "--logic", "NL", stdin=line).stderr


def test_a_logic_that_the_prover_cannot_search_can_still_be_demanded(command):
    line = encode_record(prove("a, a\\s => s"))
    assert "1 proofs pass" in command("check", "--logic", "french-compact", stdin=line).stdout


def test_raising_keeps_features():
    raised = Proof("tr", category(r"NP/(NP\S)"), (word(0, category("S[dcl]")),))
    with pytest.raises(ProofError, match="the rule tr does not give"):
        derived_reading(raised, 1, "ccg", None)


@pytest.mark.parametrize(
    ("field", "values", "cause"),
    [("labels", ["obj1", "root", "su"], "makes token 0 obj1"), ("heads", [2, -1, 1], "gives token 0 a head")],
)
def test_the_graph_is_that_of_the_proof(verdict, field, values, cause):
    record = stored(load("nl")("Ada leest boeken"))
    assert verdict(record) == "passes"
    record["graph"][field] = values
    assert cause in verdict(record)
