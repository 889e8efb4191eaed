"""The notation and the solver, on small grammars written after XLE's documentation."""

import itertools

import pytest

from lambent.lfg import LfgParser, Options, load_grammar, read_grammar
from lambent.lfg.gluing.tree_scores import given_tree
from lambent.logic.errors import LambentError, LimitError

TEMPLATES = """
NOUN(P N) = (^ PRED)='P' (^ NUM)=N.
INTRANS(P) = (^ PRED)='P<(^ SUBJ)>'.
TRANS(P) = (^ PRED)='P<(^ SUBJ)(^ OBJ)>'.
MARK(M) = M $ o::*.
PASS(S) = { S ~(^ PASSIVE) | S (^ PASSIVE)=c + (^ OBJ)-->(^ SUBJ) (^ SUBJ)-->NULL }.
"""
LEXICON = """
Ada N * @(NOUN Ada sg). Bo N * @(NOUN Bo sg). cats N * @(NOUN cat pl). hill N * @(NOUN hill sg).
sheep N * (^ PRED)='sheep' { (^ NUM)=sg | (^ NUM)=pl }.
she N * @(NOUN pro sg) (^ CASE)=nom. her N * @(NOUN pro sg) (^ CASE)=acc.
it N * (^ FORM)=it.
sings V * @(INTRANS sing) (^ SUBJ NUM)=sg. sing V * @(INTRANS sing) (^ SUBJ NUM)~=sg.
sleeps V * @(INTRANS sleep) (^ SUBJ NUM)=sg.
saw V * @(TRANS see). seen V * @(PASS @(TRANS see)).
was AUX * (^ PASSIVE)=+.
thinks V * (^ PRED)='think<(^ SUBJ)(^ COMP)>'.
whispers V * (^ PRED)='whisper<(^ SUBJ)(^ COMP)>' (^ BRIDGE)=-.
tries V * (^ PRED)='try<(^ SUBJ)(^ XCOMP)>' (^ XCOMP SUBJ)=(^ SUBJ).
nap V * @(INTRANS nap). hum V * @(INTRANS hum).
rains V * (^ PRED)='rain<>(^ SUBJ)' (^ SUBJ FORM)=c it.
on P * (^ PRED)='on<(^ OBJ)>'.
and CONJ * (^ COORD)=and.
"""
RULES = """
S --> (NP: (^ TOPIC)=! (^ COMP*: (<- BRIDGE)~=-; OBJ)=!) NP: (^ SUBJ)=! (! CASE)=nom; (AUX) VP.
VP --> { V (NP: (^ OBJ)=! (! CASE)=acc) ({ S: (^ COMP)=! | VP: (^ XCOMP)=! }) PP*: ! $ (^ ADJUNCT)
       | @(COORD VP) }.
NP --> { N PP*: ! $ (^ ADJUNCT) @(MARK Low) | @(COORD NP) e: (^ NUM)=pl }.
PP --> P NP: (^ OBJ)=!.
COORD(C) = C: ! $ ^; CONJ C: ! $ ^.
"""


def grammar(rules=RULES, lexicon=LEXICON, config="", templates=TEMPLATES):
    return (
        f"TOY ENGLISH CONFIG (1.0) ROOTCAT S. NONDISTRIBUTIVES NUM COORD. {config}\n----\n"
        f"TOY ENGLISH RULES (1.0) {rules}\n----\n"
        f"TOY ENGLISH LEXICON (1.0) {lexicon}\n----\n"
        f"TOY ENGLISH TEMPLATES (1.0) {templates}\n----\n"
    )


def parser(*parts, options=None, **named):
    return LfgParser(read_grammar(grammar(*parts, **named), "toy.lfg"), options)


def count(own, sentence):
    analysis = own(sentence)
    return len(analysis.readings) if analysis.status == "parsed" else 0


ENGLISH = parser()


@pytest.mark.parametrize(
    ("sentence", "readings"),
    [
        ("Ada sings", 1),
        ("cats sings", 0),  # uniqueness
        ("Ada sing", 0),  # a negative equation
        ("sheep sings", 1),  # a disjunction
        ("Ada saw sheep", 2),
        ("Ada saw", 0),  # completeness
        ("Ada sings Bo", 0),  # coherence
        ("it sings", 0),  # a thematic argument needs a PRED
        ("it rains", 1),
        ("Ada rains", 0),  # a constraining equation
        ("Ada and she sing", 1),
        ("Ada and her sing", 0),  # case distributes
        ("Ada and Bo sings", 0),  # number does not
        ("Ada sings and sleeps", 1),
        ("Ada sings and sing", 0),
        ("Ada sings and saw", 0),
        ("Ada tries nap and hum", 2),
        ("Bo Ada thinks cats saw", 1),  # outside-in uncertainty
        ("Bo Ada thinks she thinks cats saw", 1),
        ("Bo Ada thinks cats sing", 0),
        ("Bo Ada whispers cats saw", 0),  # an off-path constraint
        ("Bo was seen", 1),  # a lexical rule
        ("Bo seen", 0),
        ("Bo was seen Ada", 0),
    ],
)
def test_readings(sentence, readings):
    assert count(ENGLISH, sentence) == readings


def test_attachments_are_counted_by_the_catalan_numbers():
    assert [count(ENGLISH, "Ada saw Bo" + " on hill" * n) for n in range(5)] == [1, 2, 5, 14, 42]


def test_sharing():
    top = ENGLISH("Bo Ada thinks cats saw").fstructure
    assert top["TOPIC"] is top["COMP"]["OBJ"]
    top = ENGLISH("Ada tries nap").fstructure
    assert top["SUBJ"] is top["XCOMP"]["SUBJ"]
    first, second = ENGLISH("Ada sings and sleeps").fstructure.members
    assert first["SUBJ"] is second["SUBJ"]
    assert str(ENGLISH("Bo was seen").fstructure.predicate) == "'see<NULL,SUBJ>'"


def test_what_is_said_of_the_subjects_of_a_set_does_not_make_them_one():
    own = parser("S --> C: ! $ ^; CONJ C: ! $ ^ (^ SUBJ PERS)=3. C --> N: (^ SUBJ)=!; V.")
    subjects = [member["SUBJ"] for member in own("Ada sings and cats sing").fstructure.members]
    assert [(subject.predicate.lemma, subject["PERS"]) for subject in subjects] == [("Ada", "3"), ("cat", "3")]


@pytest.mark.parametrize(
    ("sentence", "readings"),
    [("not Ada saw anyone", 1), ("not Ada thinks Bo saw anyone", 1), ("Ada saw anyone", 0)],
)
def test_inside_out_constraint(sentence, readings):
    lexicon = LEXICON + "anyone N * @(NOUN anyone sg) ((COMP* OBJ ^) NEG)=c +. not NEG * (^ NEG)=+."
    assert count(parser(RULES.replace("S --> ", "S --> (NEG) "), lexicon), sentence) == readings


def test_inside_out_definition():
    lexicon = LEXICON + "herself N * (^ PRED)='self' (^ ANTECEDENT)=((COMP* OBJ ^) SUBJ)."
    readings = parser(lexicon=lexicon)("Ada thinks Bo saw herself").readings
    assert {r.fstructure["COMP"]["OBJ"]["ANTECEDENT"].predicate.lemma for r in readings} == {"Ada", "Bo"}


@pytest.mark.parametrize(
    ("schemata", "readings"),
    [
        ("(^ A)=x (^ A)", 1),
        ("(^ A)", 0),
        ("~(^ A)", 1),
        ("~(^ A) (^ A)=x", 0),
        ("(^ A)=c x (^ A)=x", 1),
        ("~[(^ A)=x (^ B)=y] (^ A)=x", 1),
        ("~[(^ A)=x (^ B)=y] (^ A)=x (^ B)=y", 0),
        ("~[(^ A)=x (^ B)=y]", 1),
        ("~{(^ A)=x | (^ B)=y} (^ B)=y", 0),
        ("{(^ A)=x}", 2),
        ("(^ A) $ {x y} (^ A)~=x (^ A)=c y", 1),
        ("(^ A) $ {x y} (^ A)=z", 0),
        ("(^ PRED)='p' (^ PRED)='p'", 0),
        ("(^ PRED)='p' (^ PRED FN)=c p", 1),
        ("(^ A)=up_ (^ A)=c up", 1),
        ("(^ A)=up_ (^ A)=up_", 0),
        ("(^ A)=x (^ A B)=y", 0),
        ("(^ A)=%f (%f B)=y (^ A B)=c y", 1),
        ("@(CONCAT a `. %x %y) %x=b (^ A)=%y (^ A)=c a`.b", 1),
        ("(s::^ A)=x ~(^ A)", 1),
        ("x $ (^ A) x $c (^ A) y ~$ (^ A)", 1),
        ("(^ A)=^ (^ A A A B)=y (^ B)=c y", 1),
        ("(^ {A | B})=x", 2),
        ("FALSE", 0),
        ("x ∈ (↑ A) ¬(↑ B)", 1),
        ("(^ PRED)='p<(^ SUBJ)>' (^ SUBJ) $ (^ SUBJ) ~(^ SUBJ A)", 0),
    ],
)
def test_schemata(schemata, readings):
    assert count(parser("S --> W.", f"w W * {schemata}."), "w") == readings


@pytest.mark.parametrize(
    ("body", "language"),
    [
        ("A (B) C*", "a ab ac abc acc"),
        ("{A | B C}+", "a aa aaa bc abc bca"),
        ("A#2#3", "aa aaa"),
        ("[A B], C", "abc acb cab"),
        ("[A, B, C] & A < C", "abc acb bac"),
        ("[A B]/C", "ab abc acb cab"),
        ("X B. X = {A | C}", "ab cb"),
        ("{A | T}. T --> {S | B}", "a b"),
    ],
)
def test_right_sides(body, language):
    own = parser(f"S --> {body}.", "a A *. b B *. c C *.")
    strings = ("".join(letters) for n in (1, 2, 3) for letters in itertools.product("abc", repeat=n))
    assert {string for string in strings if count(own, " ".join(string))} == set(language.split())


def test_metarulemacro():
    rules = "S --> NP: (^ SUBJ)=!; V. NP --> N. METARULEMACRO(C B R) = { R | C: ! $ ^; CONJ C: ! $ ^ }."
    assert count(parser(rules), "Ada and Bo nap and cats sing") == 1


@pytest.mark.parametrize(("order", "on_the_verb"), [("Low", [True]), ("+Low", [False]), ("Low NOGOOD", [True])])
def test_optimality_marks(order, on_the_verb):
    readings = parser(config=f"OPTIMALITYORDER {order}.")("Ada saw Bo on hill").readings
    assert ["ADJUNCT" in reading.fstructure.attributes for reading in readings] == on_the_verb


def test_a_dispreferred_reading_stays_if_it_is_the_only_one_and_a_nogood_one_does_not():
    assert count(parser(config="OPTIMALITYORDER Low."), "Ada on hill sings") == 1
    assert count(parser(config="OPTIMALITYORDER Low NOGOOD."), "Ada on hill sings") == 0


@pytest.mark.parametrize(("head", "on_the_verb"), [(1, True), (2, False)])
def test_the_tree_chooses_among_parses(head, on_the_verb):
    tree = given_tree([1, -1, 1, head, 3], ["nsubj", "root", "obj", "obl", "obj"])
    best, _ = ENGLISH.joiner.ranked(ENGLISH("Ada saw Bo on hill").readings, tree)
    assert ("ADJUNCT" in best.fstructure.attributes) == on_the_verb


def test_fragments_are_the_fewest_well_formed_pieces():
    analysis = parser(options=Options(fragments=True))("Ada sings eh saw cats on hill")
    assert [(piece.category, piece.start, piece.end) for piece in analysis.pieces] == [
        ("S", 0, 2),
        ("TOKEN", 2, 3),
        ("TOKEN", 3, 4),  # `saw cats` lacks a subject
        ("NP", 4, 7),
    ]
    assert analysis.fstructure["REST"]["FIRST"]["TOKEN"] == "eh"
    assert "lacks eh" in analysis.reason


def test_the_grammar_says_what_may_be_a_fragment():
    rule = "FRAGMENTS --> { VP: (^ FIRST)=! (! SUBJ PRED)='dummy' | TOKEN: (^ FIRST)=! } (FRAGMENTS: (^ REST)=!)."
    analysis = parser(RULES + rule, config="REPARSECAT FRAGMENTS.")("saw cats Bo")
    assert [piece.category for piece in analysis.pieces] == ["VP", "TOKEN"]
    assert analysis.fstructure["FIRST"]["SUBJ"].predicate.lemma == "dummy"


def test_a_spent_budget_still_gives_every_word_a_place():
    analysis = parser(options=Options(budget=300, fragments=True))("Ada saw Bo" + " on hill" * 12)
    assert (analysis.status, analysis.out_of_steps) == ("glued", True)
    assert [word for piece in analysis.pieces for word in range(piece.start, piece.end)] == list(range(27))


def test_hopeless_long_pieces_leave_steps_for_short_ones():
    rules = "S --> NP: (^ SUBJ)=!; V. NP --> { N | NP: ! $ ^; NP: ! $ ^ (^ NEVER) }."
    analysis = parser(rules, options=Options(budget=20_000, fragments=True))("Ada " * 14)
    assert analysis.out_of_steps
    assert [piece.category for piece in analysis.pieces] == ["NP"] * 14


def test_empty_and_overlong_sentences():
    assert [analysis.status for analysis in ENGLISH.pipe(["", "Ada " * 201])] == ["empty", "refused"]


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"rules": "S --> A: @NOPE."}, "line 3: the template or macro NOPE is not defined"),
        ({"rules": "S --> A: @(MARK a b)."}, "MARK takes 1 arguments, not 2"),
        ({"rules": "S --> A: (^ SUBJ)=! B."}, "line 3: expected an equation, not `B`"),
        ({"rules": "S --> (A B."}, r"line 3: this `\(` is never closed"),
        ({"rules": "S --> A"}, "line 3: this statement does not end in a full stop"),
        ({"rules": 'S --> A. "oops'}, "line 3: this comment has no closing"),
        ({"rules": "T --> A."}, "line 1: the ROOTCAT S has no rule"),
        ({"rules": "S --> A: ^=!/^."}, "line 3: priority union"),
        ({"config": "FILES other.lfg."}, "cannot include FILES"),
    ],
)
def test_refusals_name_the_construct_and_the_line(parts, message):
    with pytest.raises(LambentError, match=message):
        parser(**parts)


@pytest.mark.parametrize(
    "parts",
    [
        {"rules": "S --> A: @T.", "templates": "T = @T."},
        {"rules": "S --> " + "(" * 500 + "A" + ")" * 500 + "."},
        {
            "rules": "S --> A: @T0.",
            "templates": "".join(f"T{n} = @T{n + 1} @T{n + 1}. " for n in range(40)) + "T40 = .",
        },
        {"rules": "S --> " + ", ".join(f"A{n}" for n in range(30)) + "."},
        {"rules": "S --> [[[A#99]#99]#99]#99."},
    ],
)
def test_limits(parts):
    with pytest.raises(LimitError):
        parser(lexicon="", **parts)


def test_included_files_and_later_sections(tmp_path):
    (tmp_path / "main.lfg").write_text(grammar(config="FILES more.lex.lfg. LEXENTRIES (TOY ENGLISH) (MORE ENGLISH)."))
    (tmp_path / "more.lex.lfg").write_bytes(
        b"\xef\xbb\xbfMORE ENGLISH LEXICON (1.0)\r\nAda N * @(NOUN Ada pl).\r\n----"
    )
    assert count(LfgParser(load_grammar(tmp_path / "main.lfg")), "Ada sing") == 1
