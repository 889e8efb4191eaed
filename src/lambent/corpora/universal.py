"""A sentence of Universal Dependencies as a sentence graph: each word with dependents heads a phrase.

>>> from lambent.corpora.conllu import read_sentences
>>> rows = ["1 The the DET _ _ 2 det _ _", "2 hens hen NOUN _ _ 3 nsubj _ _", "3 lay lay VERB _ _ 0 root _ _"]
>>> print(tree_of(next(read_sentences(rows, "example.conllu"))).root)
VERB(nsubj:NOUN(det:The/DET hd:hens/NOUN) hd:lay/VERB)
"""

from collections.abc import Iterator
from typing import IO

from lambent.corpora.conllu import ROOT, Block, Sentence, read_sentence, split_blocks
from lambent.corpora.graph import Phrase, Tree
from lambent.files import decode_lines
from lambent.logic.dependencies import Dependency
from lambent.record import Arcs

SCHEME = "ud"


class DependencyTree(Tree, kw_only=True):
    """A tree that keeps the `sentence` it was read from, with its features and empty nodes."""

    sentence: Sentence


def split(stream: IO[bytes], name: str) -> Iterator[Block]:
    return split_blocks(decode_lines(stream, name), name)


def read(block: Block) -> DependencyTree:
    return tree_of(read_sentence(block))


def tree_of(sentence: Sentence) -> DependencyTree:
    """The basic tree, punctuation included. Its `arcs` have the enhanced edges as `extra`."""
    words = sentence.words
    arcs = Arcs([word.head for word in words], [word.relation for word in words], extra=further_edges(sentence))
    return DependencyTree(sentence.id, sentence.text, sentence.tokens, _root(sentence), SCHEME, arcs, sentence=sentence)


def further_edges(sentence: Sentence) -> list[Dependency]:
    """The enhanced edges between words that the basic tree does not join."""
    length = len(sentence.words)
    return [
        (head, relation, dependent)
        for dependent, word in enumerate(sentence.words)
        for head, relation in word.enhanced
        if 0 <= head < length and head not in (word.head, dependent)
    ]


def _root(sentence: Sentence) -> Phrase:
    words = sentence.words
    dependents: list[list[int]] = [[] for _ in range(len(words) + 1)]
    for index, word in enumerate(words):
        dependents[word.head].append(index)
    order = list(dependents[ROOT])
    for index in order:
        order += dependents[index]
    phrases: dict[int, Phrase] = {}
    for index in reversed(order):
        word = words[index]
        phrase = Phrase(word.relation, word.upos, position=index, form=word.form)
        if below := dependents[index]:
            daughters = (phrase.as_("hd") if at == index else phrases[at] for at in sorted([index, *below]))
            phrase = Phrase(word.relation, word.upos, tuple(daughters))
        phrases[index] = phrase
    return phrases[order[0]]
