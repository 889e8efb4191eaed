"""Where dependency trees come from: the scores of a network, or a sentence that the user gives in CoNLL-U.

>>> guess = given_tree([1, -1], ["nsubj", "root"])
>>> guess.tree({})
([1, -1], [{'nsubj': 1.0}, {'root': 1.0}])
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from lambent.corpora.conllu import Sentence
from lambent.logic.errors import LambentError
from lambent.network.scorer import Batch, Network
from lambent.network.spanning import best_tree
from lambent.record import Record, Token

ROOT = -1
UNLABELLED = "dep"  # the label of every arc of a model that predicts none
TEMPERATURE = 1.5  # a network is surer than it should be
_LABELS = 4  # that gluing may choose from
_DOUBT = 1e-3  # the probability that a given tree is wrong about a word
_FORCED = 1e3  # added to the score of an arc that the tree must have

Floats = NDArray[np.float32]
Positions = NDArray[np.intp]


@dataclass
class TreeScores:
    """What a dependency parser thinks of a sentence of n words, as probabilities.

    `heads` is [n, 1 + n], the root first. `labels` is [n, names], at each word's best head, and `relabel` gives the
    same for any words and heads. `tags` is [n, tag names], each name a part of speech, a tab and a tag.
    A `fixed` tree takes no constraints.
    """

    heads: Floats
    labels: Floats
    names: Sequence[str]
    relabel: Callable[[Positions, Positions], Floats]
    tags: Floats | None = None
    tag_names: tuple[str, ...] = ()
    fixed: bool = False

    def tree(self, forced: Mapping[int, int], biases: Floats | None = None) -> tuple[list[int], list[dict[str, float]]]:
        """The heads and likeliest labels of the best tree in which each `forced` word has that head."""
        scores = np.log(self.heads.astype(np.float64) + 1e-30) + (0 if biases is None else biases)
        for word, head in () if self.fixed else forced.items():
            scores[word, head + 1] += _FORCED
        heads = best_tree(scores)
        return (heads - 1).tolist(), self.likeliest(self.relabel(np.arange(len(heads)), heads))

    def likeliest(self, labels: Floats) -> list[dict[str, float]]:
        """For each row, its likeliest labels in order."""
        best, names = (-labels).argsort()[:, :_LABELS], self.names
        rows = zip(best.tolist(), np.take_along_axis(labels, best, 1).tolist(), strict=True)
        return [{names[label]: share for label, share in zip(*row, strict=True) if share} for row in rows]


def given_tree(heads: Sequence[int], labels: Sequence[str]) -> TreeScores:
    names, length = sorted(set(labels)), len(heads)
    arcs = np.full((length, length + 1), _DOUBT / length, np.float32)
    arcs[np.arange(length), np.array(heads) + 1] = 1 - _DOUBT
    chosen = np.eye(len(names), dtype=np.float32)[[names.index(label) for label in labels]]
    return TreeScores(arcs, chosen, names, lambda words, _: chosen[words], fixed=True)


def tree_of(sentence: Sentence, tokens: Sequence[Token] | None = None) -> TreeScores:
    """The tree of a sentence in CoNLL-U, over its own words or over other `tokens` of the same text."""
    words = sentence.words
    if tokens is None:
        guess = given_tree([word.head for word in words], [word.relation for word in words])
        guess.tags = np.eye(len(words), dtype=np.float32)
        guess.tag_names = tuple(f"{word.upos}\t{word.xpos}" for word in words)
        return guess
    arcs = {token: (head, words[word].relation) for token, (head, word) in retokenised(sentence, tokens).items()}
    found = [arcs.get(token, (token - 1, "goeswith")) for token in range(len(tokens))]
    return given_tree([head for head, _ in found], [label for _, label in found])


def retokenised(sentence: Sentence, tokens: Sequence[Token]) -> dict[int, tuple[int, int]]:
    """For each token in which words of the sentence begin: the token that is its head, and the highest such word."""
    mine, theirs = (["".join(token.form.split()).lower() for token in each] for each in (tokens, sentence.tokens))
    if "".join(mine) != "".join(theirs):
        text = " ".join(token.form for token in tokens)[:60]
        raise LambentError(f"the words of the tree {sentence.id} are not those of `{text}`")
    starts = list(accumulate(map(len, theirs[:-1]), initial=0))
    owners = np.searchsorted(np.cumsum(list(map(len, mine))), starts, "right").tolist()
    heads = [word.head for word in sentence.words]
    lowest_first = sorted(range(len(heads)), key=lambda word: -depth(word, heads))
    return {owners[word]: (owners[heads[word]] if heads[word] != ROOT else ROOT, word) for word in lowest_first}


def depth(word: int, heads: Sequence[int]) -> int:
    steps = 0
    while (word := heads[word]) != ROOT:
        steps += 1
    return steps


def predicted_trees(network: Network, sentences: Sequence[list[Token]]) -> list[TreeScores]:
    """The network's scores for sentences. The tokens get a part of speech, a tag and a lemma on the way."""
    records = [Record(id="", text="", calculus="linear", status="tagged", tokens=tokens) for tokens in sentences]
    manifest = network.model.manifest
    names, tag_names = manifest.labels or [UNLABELLED], tuple(manifest.tags["pos"])
    found: dict[int, TreeScores] = {}
    for batch in network.annotate(records):
        heads, tags = _tempered(batch.heads), _tempered(batch.tags["pos"])
        labels = _labels(batch, np.arange(len(heads))[:, None], np.arange(heads.shape[1]), heads.argmax(-1))
        for index, row in enumerate(batch.rows):
            relabel = partial(_labels, batch, np.array(index))
            found[row] = TreeScores(heads[index], labels[index], names, relabel, tags[index], tag_names)
    return [found[row] for row in range(len(sentences))]


def predicted_tree(network: Network, tokens: list[Token]) -> TreeScores:
    return predicted_trees(network, [tokens])[0]


def _labels(batch: Batch, sentences: Positions, words: Positions, heads: Positions) -> Floats:
    return _tempered(batch.labels(sentences, words, heads))


def _tempered(scores: Floats) -> Floats:
    weights = np.exp(scores / TEMPERATURE)
    probabilities: Floats = weights / weights.sum(-1, keepdims=True)
    return probabilities
