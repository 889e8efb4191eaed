"""The programs that read lambent's exports. Each function loads a file and gives the words of each tree in it.

An empty entry is None where the consumer sees one. A consumer's own error is raised.
"""

import json
import subprocess

_LIST_CLAUSES = r"""
:- set_stream(user_output, encoding(utf8)).
word(t(_, Word, _, _, _, _), Word) :- !.
word(Tree, Word) :- compound(Tree), arg(_, Tree, Part), word(Part, Word).
typed(t(_, Type), Type).
typed(v(_, Type), Type).
typed(abst(v(X, Argument), Body), '~>'(Argument, Result)) :- var(X), typed(Body, Result).
typed('@'(Function, Argument), Result) :- typed(Function, '~>'(Type, Result)), typed(Argument, Type).
words(Id, Words) :- ccg(Id, Tree), findall(Word, word(Tree, Word), Words).
words(Id, Words) :- sen_id_tlg_tok(Id, Term, Phrases),
    (typed(Term, _) -> true ; throw(untyped(Id))), append(Phrases, Words).
list :- forall(words(Id, Words), (maplist(atom_codes, Words, Codes), write([Id, Codes]), nl)).
"""


def lambeq_trees(path):
    from lambeq import CCGTree

    return [CCGTree.from_json(json.loads(line)) for line in path.read_text("utf-8").split("\n")[:-1]]


def lambeq(path):
    """The words of each diagram, which has no punctuation."""
    diagrams = (tree and tree.to_diagram() for tree in lambeq_trees(path))
    return [diagram and [box.name for box in diagram.boxes if type(box).__name__ == "Word"] for diagram in diagrams]


def _depccg(reader, path):
    from depccg.tools import reader as readers

    return [[leaf.word for leaf in result.tree.leaves] for result in getattr(readers, reader)(str(path))]


def auto(path):
    return _depccg("read_auto", path)


def candc(path):
    return [None if words == ["FAILED"] else words for words in _depccg("read_xml", path)]


def jigg(path):
    return _depccg("read_jigg_xml", path)


def conllu(path):
    import conllu

    sentences = conllu.parse(path.read_text("utf-8"))
    words = [sentence.filter(id=lambda id: isinstance(id, int)) for sentence in sentences]
    for sentence in words:
        if sentence[0]["head"] is not None:
            assert _size(sentence.to_tree()) == len(sentence), "the heads are not a tree"
    return [
        None
        if sentence[0]["head"] is None or sentence[0]["form"] == "_" == sentence.metadata["text"]
        else [word["form"] for word in sentence]
        for sentence in words
    ]


def _size(tree):
    return 1 + sum(map(_size, tree.children))


def prolog_clauses(path):
    """The number and words of each clause. SWI-Prolog also types the Dutch terms, and must give no warning."""
    script = path.with_name("list_clauses.pl")
    script.write_text(_LIST_CLAUSES)
    done = subprocess.run(
        ["swipl", "-q", "-g", "list", "-t", "halt", script, path], capture_output=True, text=True, timeout=120
    )
    assert (done.returncode, done.stderr) == (0, "")
    return [
        (id, ["".join(map(chr, word)) for word in words]) for id, words in map(json.loads, done.stdout.splitlines())
    ]


def prolog(path):
    return [words for _, words in prolog_clauses(path)]
