import pytest

from lambent.calculi.ccg.notation import category
from lambent.corpora import penn
from lambent.corpora.brackets import parse_brackets, split_trees
from lambent.corpora.sources import pieces, read_piece, read_trees
from lambent.extraction.ccg import extract
from lambent.formats.registry import write
from lambent.logic.errors import LambentError, LimitError
from lambent.logic.proofs import steps
from lambent.text.tokeniser import Tokeniser

TREE = "( (S\n    (NP-SBJ (NNP Ada))\n    (VP (VBZ sings))))"
BRACKETS = """(S (NP-SBJ (NP (NNS Eggs) (PRN (-LRB- -LRB-) (NP (NN f-LRB-x-RRB-)) (-RRB- -RRB-)))
(SBAR (WHNP (WDT that))
(S (NP-SBJ (NNS hens) (, ,) (NNS geese) (, ,) (CC and) (NNS ducks)) (VP (VBP lay))))) (VP (VBP are) (UCP-PRD (JJ good)
(CC and) (NP (NN food)))) (. .))""".replace("\n", " ")
# In the style of CCGbank: indexed categories, an apposition, a comma before a conjunct, and NP above NP[nb]/N.
CCGBANK = r"""ID=example.1 PARSER=GOLD NUMPARSE=1
(<T S[dcl] 0 2> (<T S[dcl] 1 2> (<T NP 0 2> (<T NP 0 1> (<L N NNP NNP Ada N>) ) (<T NP[conj] 1 2> (<L , , , , ,>)
(<T NP 1 2> (<L NP[nb]/N DT DT a NP[nb]_7/N_7>) (<L N NN NN cook N>) ) ) ) (<T S[dcl]\NP 0 2>
(<L S[dcl]\NP VBZ VBZ sings S[dcl]\NP_3>) (<T S[dcl]\NP[conj] 1 2> (<L , , , , ,>) (<T S[dcl]\NP[conj] 1 2>
(<L conj CC CC and conj>) (<L S[dcl]\NP VBZ VBZ stirs S[dcl]\NP_4>) ) ) ) ) (<L . . . . .>) )""".replace(
    "\n(", " ("
).replace("=1 (", "=1\n(")


def read(tmp_path, text):
    (path := tmp_path / "sample.txt").write_bytes(text.encode())
    return list(read_trees(path))


def test_trees_may_share_a_line_or_span_several():
    found = split_trees(["A title", "(S (NN a)) (S (NN b))", "", *TREE.splitlines()])
    assert [(line, len(parse_brackets(text).positions())) for line, text in found] == [(2, 1), (2, 1), (4, 2)]


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        (TREE[:-1], "lacks a closing"),
        (TREE + ")", "too many"),
        ("( (S Ada (VBZ sings)))", "no tag"),
        ("( (S (NP)))", "empty"),
    ],
)
def test_a_broken_tree_spoils_no_other(broken, cause):
    first, second, last = split_trees(f"{TREE}\n{broken}\n{TREE}".splitlines())
    assert parse_brackets(first[1]) == parse_brackets(last[1])
    with pytest.raises(LambentError, match=f"f, line 4: .*{cause}"):
        penn.read(("f", *second))


def test_deep_nesting_is_refused():
    with pytest.raises(LimitError):
        parse_brackets("(S " * 5000 + "(NN a)" + ")" * 5000)


def test_auto_gives_back_what_was_written(tmp_path):
    record = extract(next(penn.read_trees([BRACKETS], "test")))
    [again] = read(tmp_path, b"".join(write([record], "auto")).decode())
    assert (again.words, again.readings, again.graph) == (record.words, record.readings, record.graph)
    assert {step.rule for step in steps(record.readings[0].derivation)} >= {"tr", "fc", "conj", "lex", "rp"}


def test_auto_in_the_style_of_ccgbank(tmp_path):
    [record] = read(tmp_path, "\ufeff" + CCGBANK.replace("\n", "\r\n"))
    assert (record.id, record.status, record.text) == ("example.1", "proved", "Ada , a cook sings , and stirs .")
    assert [type_ is None for type_ in record.readings[0].types].count(True) == 2
    assert {(4, "1", 0), (7, "1", 3)} <= set(record.readings[0].dependencies)


def test_a_rule_outside_the_grammar_leaves_the_supertags(tmp_path):
    [record] = read(tmp_path, "ID=1\n(<T N 1 2> (<L conj CC CC and conj>) (<L N NN NN hens N>) )")
    assert (record.status, record.reason) == ("tagged", "no rule gives N from conj and N")
    assert record.tokens[1].supertags == [(category("N"), 1.0)]


def test_a_sentence_that_starts_with_a_hashtag_is_no_comment(tmp_path):
    records = read(tmp_path, "Ada|NNP|N\n#hens|NN|N lay|VBP|S[dcl]\\NP\n# the|end")
    assert [record.text for record in records] == ["Ada", "#hens lay"]


def test_a_bank_of_derivations_gives_no_other_calculus(command, tmp_path):
    (path := tmp_path / "bank.auto").write_text(CCGBANK)
    assert "gives the calculus ccg, not linear" in command("extract", path, "--calculus", "linear").stderr


def test_supertagged_lines_and_pmb_columns_agree(tmp_path):
    [line] = read(tmp_path, "# made by a tagger\n\nA|B|NNP|N sings|VBZ|S[dcl]\\NP .|.|.\nAda|NNP|N\n")[:1]
    rows = ["A|B\ta\ta\tPER\tn\tO\t[]", "sings\ts\tsing\tENS\ts:dcl\\np\tO\t[]", ".\t.\t.\tNIL\t.\tO\t[]"]
    [columns] = read(tmp_path, "\n".join(["# newdoc id = p1/d2", *rows]))
    assert [(t.form, t.supertags) for t in line.tokens] == [(t.form, t.supertags) for t in columns.tokens]
    assert (columns.id, columns.tokens[1].lemma, line.tokens[1].pos) == ("p1/d2", "sing", "VERB")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ada|NNP|N\nAda|NNP|N sings|VBZ\n", "expected word|POS|category"),
        ("Ada|NNP|N\nsings|VBZ|(S\\NP\n", "expected ')'"),
        ("a\ta\ta\tX\tnp/n\nhen\then\n", "five or more columns"),
        ("ID=1\n(<T NP 0 1> (<L N NN NN hens N>)\n", "one whole derivation"),
    ],
)
def test_a_broken_sentence_names_its_line(tmp_path, text, cause):
    (path := tmp_path / "sample.txt").write_text(text)
    with pytest.raises(LambentError) as error:
        read_piece(list(pieces([path]))[-1])
    assert error.value.line == 2
    assert cause in error.value.cause


def test_english_tokens_are_those_of_ccgbank():
    tokens = Tokeniser("en")("Dr. Li’s IL-2-dependent cells can't cost $3.50 (5%), e.g. in the U.S.")
    expected = "Dr. Li ’s IL-2-dependent cells ca n't cost $ 3.50 ( 5 % ) , e.g. in the U.S."
    assert [token.form for token in tokens] == expected.split()
