"""The brackets of the Penn Treebank, and of treebanks in its style.

>>> [tree] = read_trees(["(ROOT (S (NP (NNP Ada)) (VP (VBZ sings))))"], "songs.mrg")
>>> tree.id, tree.scheme, [token.pos for token in tree.tokens]
('songs:1', 'penn', ['PROPN', 'VERB'])
"""

from collections.abc import Iterable, Iterator

from lambent.corpora.brackets import parse_brackets, split_trees
from lambent.corpora.brackets import split as split
from lambent.corpora.excerpts import Excerpt, sentence_id
from lambent.corpora.graph import Tree, spaced_tokens
from lambent.corpora.penn_tags import universal_tag
from lambent.logic.errors import LambentError

SCHEME = "penn"


def read(excerpt: Excerpt) -> Tree:
    name, line, brackets = excerpt
    try:
        root = parse_brackets(brackets)
    except LambentError as error:
        raise error.at(name, line) from None
    leaves = [phrase for phrase in root.walk() if phrase.position >= 0]
    text, tokens = spaced_tokens([leaf.form for leaf in leaves])
    for token, leaf in zip(tokens, leaves, strict=True):
        token.tag, token.pos = leaf.category, universal_tag(leaf.category, leaf.form)
    return Tree(sentence_id(name, line), text, tokens, root, SCHEME)


def read_trees(lines: Iterable[str], name: str) -> Iterator[Tree]:
    """The trees of some lines; the first broken one raises its error."""
    return (read((name, line, text)) for line, text in split_trees(lines))
