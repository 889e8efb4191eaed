import pytest

from lambent.corpora.conllu import read_sentences
from lambent.corpora.sources import read_trees
from lambent.extraction.universal.annotation import arcs_of
from lambent.files import read_lines
from lambent.logic.errors import LambentError

CLEAN = """\
# sent_id = a
# text = Léa parle du chat, Max aussi.
1	Léa	Léa	PROPN	_	_	2	nsubj	2:nsubj	_
2	parle	parler	VERB	V	Mood=Ind|Person=3	0	root	0:root	_
3-4	du	_	_	_	_	_	_	_	_
3	de	de	ADP	_	_	5	case	5:case	_
4	le	le	DET	_	_	5	det	5:det	_
5	chat	chat	NOUN	_	_	2	obl:arg	2:obl:de|7.1:obl:de	SpaceAfter=No
6	,	,	PUNCT	_	_	7	punct	7.1:punct	_
7	Max	Max	PROPN	_	_	2	conj	7.1:nsubj	_
7.1	parle	parler	VERB	_	_	_	_	2:conj	CopyOf=2
8	aussi	aussi	ADV	_	_	7	orphan	2:advmod|7.1:advmod	SpaceAfter=No
9	.	.	PUNCT	_	_	2	punct	2:punct	_

# sent_id = b
# text = Oui
1	Oui	oui	INTJ	_	_	0	root	_	_

"""


def read(tmp_path, text):
    (tmp_path / "f.conllu").write_bytes(text.encode())
    return list(read_sentences(read_lines(tmp_path / "f.conllu"), "f.conllu"))


def test_words_ranges_and_empty_nodes(tmp_path):
    sentence, _ = read(tmp_path, CLEAN)
    assert [(t.form, sentence.text[t.start : t.end], t.surface) for t in sentence.tokens[1:5]] == [
        ("parle", "parle", None),
        ("de", "du", "du"),
        ("le", "du", "du"),
        ("chat", "chat", None),
    ]
    assert sentence.words[1].features == {"Mood": "Ind", "Person": "3"}
    assert sentence.words[4].enhanced == [(1, "obl:de"), (9, "obl:de")]
    assert [(node.form, node.enhanced) for node in sentence.empty_nodes] == [("parle", [(1, "conj")])]


def test_only_the_enhanced_edges_between_words_that_the_basic_tree_lacks_are_further_roles():
    text = CLEAN.replace("2:nsubj\t", "2:nsubj|7:nsubj|7.1:nsubj\t")
    arcs = arcs_of(next(read_sentences(text.splitlines(), "f.conllu")))
    assert (arcs.heads, arcs.extra) == ([1, -1, 4, 4, 1, 6, 1, 6, 1], [(6, "nsubj", 0)])


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n\n", "\n\n\n\t\t\n"),
        lambda text: text.replace("\n\n", "\n"),
        lambda text: text.rstrip(),
        lambda text: text.replace("\t", "  "),
        lambda text: text.replace("\n", "\t \n"),
        lambda text: text.replace("\t_\t", "\t\t"),
        lambda text: text.replace("PROPN", "propn").replace("nsubj", "NSUBJ"),
        lambda text: "Our treebank\nExported\tMay 3\n" + text,
        lambda text: "ID\tFORM\tLEMMA\tUPOS\tXPOS\tFEATS\tHEAD\tDEPREL\tDEPS\tMISC\n" + text,
        lambda text: text.replace("1\tOui", "1-1\tOui\t_\t_\t_\t_\t_\t_\t_\t_\n1\tOui"),
    ],
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(tmp_path, change):
    assert read(tmp_path, change(CLEAN)) == read(tmp_path, CLEAN)


@pytest.mark.parametrize("line", ["", "# text = Another sentence\n"])
def test_a_missing_or_wrong_text_is_made_from_the_tokens(tmp_path, line):
    sentence, _ = read(tmp_path, CLEAN.replace("# text = Léa parle du chat, Max aussi.\n", line))
    assert sentence.text == "Léa parle du chat, Max aussi."


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("2\tnsubj\t2:nsubj\t_", "2\tnsubj", "line 3: expected CoNLL-U, with 10 columns between tabs, but found 8"),
        ("2\tnsubj\t", "12\tnsubj\t", "line 3: the head `12` is not a word"),
        ("2\tnsubj\t", "7.1\tnsubj\t", "line 3: the head `7.1` is not a word"),
        ("2\tnsubj\t", "_\tnsubj\t", "line 3: the word has no head"),
        ("2\tnsubj\t", "2\t_\t", "line 3: expected a relation"),
        ("2\tnsubj\t", "0\troot\t", "line 4: one word must have the head 0, but 2 do"),
        ("2\tobl:arg", "3\tobl:arg", "line 6: word 3 is its own ancestor"),
        ("4\tle", "5\tle", "line 7: expected word 4, not `5`"),
        ("3-4", "3-40", "line 1: a range goes past the last word"),
        ("5:det", "55:det", "line 7: the enhanced edge `55:det`"),
    ],
)
def test_a_broken_sentence_is_named_and_the_next_is_read(tmp_path, old, new, message):
    error, sentence = read(tmp_path, CLEAN.replace(old, new))
    assert isinstance(error, LambentError)
    assert str(error).startswith(f"f.conllu, {message}")
    assert sentence.id == "b"


def test_bars_in_the_text_do_not_make_it_another_format(tmp_path):
    (path := tmp_path / "f.conllu").write_text(f"# note = word|POS|np is no row\n{CLEAN}", "utf-8")
    assert [sentence.id for sentence in read_trees(path)] == ["a", "b"]


def test_a_very_deep_tree_is_read():
    rows = [f"{n} w w X _ _ {n - 1} dep _ _" for n in range(1, 5001)]
    (sentence,) = read_sentences(rows, "f.conllu")
    assert len(sentence.words) == 5000
