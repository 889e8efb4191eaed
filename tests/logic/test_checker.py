"""The checker passes real proofs, and rejects every single change to one."""

import pytest
from dutch_trees import SKETCHES
from msgspec.structs import replace
from readings import derived_reading

from lambent.checking import check_record
from lambent.logic.brackets import diamond_type, with_diamonds
from lambent.logic.checker import antecedent, check_proof, check_term
from lambent.logic.errors import ProofError
from lambent.logic.notation import read_type
from lambent.logic.postulates import find_logic, read_logic, show_structure
from lambent.logic.proofs import Proof, eliminate, hypothesis, introduce, proof_of, term_of, word
from lambent.logic.terms import App, Lam, Pair, Var, Word, show_term
from lambent.logic.types import Arrow, Atom, Type, map_parts, parts

NL = find_logic("NL")
WRONG = Atom("wrong")


def lambek(text):
    return read_type(text, "lambek")


def changed_types(type_: Type):
    yield WRONG
    yield Arrow(WRONG, type_)
    if isinstance(type_, Arrow):
        yield type_.result
    for place, part in enumerate(parts(type_)):
        for changed in changed_types(part):
            new = iter([*parts(type_)[:place], changed, *parts(type_)[place + 1 :]])
            yield map_parts(lambda _, new=new: next(new), type_)


def changed_terms(term, length):
    yield Lam(99, WRONG, term)
    yield App(term, term)
    yield Pair(term, term)
    match term:
        case Word(index):
            yield from (Word(other) for other in range(-1, length + 1) if other != index)
            yield Var(99)
        case Var(index):
            yield from (Var(index + 1), Word(0))
        case App(function, argument):
            yield from (function, argument, App(argument, function))
            yield from (App(changed, argument) for changed in changed_terms(function, length))
            yield from (App(function, changed) for changed in changed_terms(argument, length))
        case Lam(index, type_, body):
            yield from (body, Lam(index + 50, type_, body))
            yield from (Lam(index, changed, body) for changed in changed_types(type_))
            yield from (Lam(index, type_, changed) for changed in changed_terms(body, length))


def changed_readings(reading):
    yield from (replace(reading, goal=goal) for goal in changed_types(reading.goal))
    yield from (replace(reading, term=term) for term in changed_terms(reading.term, len(reading.types)))
    for place, type_ in enumerate(reading.types):
        for changed in [None, *changed_types(type_)] if type_ else [WRONG]:
            yield replace(reading, types=[*reading.types[:place], changed, *reading.types[place + 1 :]])
    for place, (head, label, dependent) in enumerate(reading.dependencies):
        for changed in ([], [(head, "wrong", dependent)], [(dependent, label, head)]):
            yield replace(
                reading, dependencies=reading.dependencies[:place] + changed + reading.dependencies[place + 1 :]
            )


def changed_proofs(proof):
    yield from (replace(proof, type=type_) for type_ in changed_types(proof.type))
    rules = {"word", "var", "/E", "\\E", "->E", "/I", "\\I", "->I", "<>I", "<>E", "[]I", "[]E", "*I", "*E", "postulate"}
    yield from (replace(proof, rule=rule) for rule in sorted(rules - {proof.rule}))
    if proof.binds:
        yield replace(proof, binds=(99,))
    if proof.rule == "postulate":
        yield from (replace(proof, name="wrong"), replace(proof, path=proof.path + "l"))
    if len(proof.premises) == 2:
        yield replace(proof, premises=proof.premises[::-1])
    for place, premise in enumerate(proof.premises):
        yield premise
        for changed in changed_proofs(premise):
            yield replace(proof, premises=(*proof.premises[:place], changed, *proof.premises[place + 1 :]))


@pytest.mark.parametrize("name", SKETCHES)
def test_every_corrupted_linear_reading_is_rejected(dutch_bank, name):
    record = dutch_bank[name]
    check_record(record)
    mutants = list(changed_readings(record.readings[0]))
    assert len(mutants) > 30
    for mutant in mutants:
        with pytest.raises(ProofError):
            check_record(replace(record, readings=[mutant]))


@pytest.mark.parametrize("name", SKETCHES)
def test_terms_and_proofs_convert_into_each_other_with_and_without_diamonds(dutch_bank, name):
    reading = dutch_bank[name].readings[0]
    proof = proof_of(reading.term, reading.types, reading.goal)
    assert term_of(proof) == reading.term
    assert check_proof(proof, NL) == {index: type_ for index, type_ in enumerate(reading.types) if type_}
    assert check_proof(with_diamonds(proof), NL) == {i: diamond_type(t) for i, t in enumerate(reading.types) if t}


def test_labels_tell_a_subject_relative_from_an_object_relative():
    verb, np = read_type("np -obj1-> np -su-> s"), Atom("np")
    as_subject, as_object = App(Word(2), Word(1)), Lam(1, np, App(App(Word(2), Var(1)), Word(1)))
    for label, right, wrong in ("su", as_subject, as_object), ("obj1", as_object, as_subject):
        types = [read_type(f"(np -{label}-> s) -body-> rel"), np, verb]
        check_term(App(Word(0), right), types, Atom("rel"))
        with pytest.raises(ProofError):
            check_term(App(Word(0), wrong), types, Atom("rel"))


def test_the_two_step_view_brackets_each_dependent(dutch_bank):
    record = dutch_bank["transitive"]
    reading = record.readings[0]
    structure = antecedent(with_diamonds(proof_of(reading.term, reading.types)), NL)
    assert show_structure(structure, lambda leaf: record.words[leaf.index]) == "((leest, <obj1>boeken), <su>Ada)"


EXTRACTION = read_logic("postulate lift: (A, (B, <0>C)) => ((A, B), <0>C)")


def object_relative():
    """Figure 2.2b of the thesis: which she ate."""
    gap = Proof("[]E", lambek("np"), (hypothesis(1, lambek("[0]np")),))
    clause = eliminate(eliminate(word(2, lambek(r"(np\s)/np")), gap), word(1, lambek("np")))
    moved = Proof("postulate", clause.type, (clause,), name="lift")
    closed = Proof("<>E", clause.type, (hypothesis(2, lambek("<0>[0]np")), moved), binds=(1,))
    return eliminate(word(0, lambek(r"(np\np)/(s/<0>[0]np)")), introduce(lambek("s/<0>[0]np"), 2, closed))


def test_extraction_needs_its_postulate():
    reading = derived_reading(object_relative(), 3, "lambek", EXTRACTION)
    assert show_term(reading.term, ["which", "she", "ate"]) == "which (λx1.ate x1 she)"
    with pytest.raises(ProofError):
        check_proof(object_relative(), NL)


def test_every_corrupted_derivation_is_rejected():
    original = derived_reading(object_relative(), 3, "lambek", EXTRACTION)
    for mutant in changed_proofs(object_relative()):
        try:
            reading = derived_reading(mutant, 3, "lambek", EXTRACTION)
        except ProofError:
            continue
        assert reading.types != original.types  # a valid part of the proof, which leaves out a word


def test_words_must_be_in_order():
    with pytest.raises(ProofError, match="order"):
        check_proof(eliminate(word(0, lambek(r"np\s")), word(1, lambek("np"))), NL)
