"""Estimation of the maximum entropy tagger: the likelihood of a bank under a Gaussian prior, maximised by L-BFGS.

There is a weight for each context and each tag that it was seen with. Words are grouped by class, and compete only
among the tags of their class, so an iteration is two sparse products a class.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array

from lambent.record import Record
from lambent.tagging.lattice import START
from lambent.tagging.maxent import (
    ANY_CLASS,
    MaxentTagger,
    SequenceModel,
    history_contexts,
    part_of_speech_contexts,
    supertag_contexts,
    word_class,
)
from lambent.tagging.tagger import best_types

ITERATIONS = 60
VARIANCE = 3.0  # of the prior
FREQUENT = 50  # occurrences from which a word has its own entry in the tag dictionary
COMMON = 16  # so many tags are open to every class, which lets a word recover from a wrong part of speech

_Label = TypeVar("_Label", bound=Hashable)


class Featured(NamedTuple):
    words: list[str]
    classes: list[str]
    contexts: list[list[str]]
    tags: list[int]


class _Group(NamedTuple):
    """The words of one class: their contexts [n, c], their tags' columns [n], and the weights' cells in [c, k]."""

    contexts: csr_array
    gold: NDArray[np.intp]
    width: int
    cells: NDArray[np.intp]
    parameters: NDArray[np.intp]


def train_maxent(records: Sequence[Record], iterations: int = ITERATIONS) -> MaxentTagger:
    """The tagger for a bank in which every record has types."""
    words = [record.words for record in records]
    parts = [[(token.pos, token.tag) for token in record.tokens] for record in records]
    part_names, part_tags = _number(parts)
    types, type_tags = _number([best_types(record) for record in records])
    classes = [list(map(word_class, sentence)) for sentence in parts]
    for_parts = (
        Featured(forms, [ANY_CLASS] * len(forms), part_of_speech_contexts(forms), tags)
        for forms, tags in zip(words, part_tags, strict=True)
    )
    for_types = (
        Featured(forms, names, supertag_contexts(forms, names), tags)
        for forms, names, tags in zip(words, classes, type_tags, strict=True)
    )
    common = [number for number, type_ in enumerate(types) if type_][:COMMON]
    return MaxentTagger(part_names, fit(for_parts, [0], iterations), types, fit(for_types, common, iterations))


def _number(sentences: list[list[_Label]]) -> tuple[list[_Label], list[list[int]]]:
    """The labels, most frequent first, and the sentences with numbers for labels."""
    labels = [label for label, _ in Counter(label for sentence in sentences for label in sentence).most_common()]
    numbers = {label: number for number, label in enumerate(labels)}
    return labels, [[numbers[label] for label in sentence] for sentence in sentences]


def fit(sentences: Iterable[Featured], common: list[int], iterations: int = ITERATIONS) -> SequenceModel:
    """The model of some sentences, in which the `common` tags are open to every class."""
    names: dict[str, int] = {}
    rows: list[list[int]] = []
    gold: list[int] = []
    of_word: defaultdict[str, list[int]] = defaultdict(list)
    of_class: defaultdict[str, list[int]] = defaultdict(list)
    for sentence in sentences:
        history = START, START
        for word, class_, contexts, tag in zip(*sentence, strict=True):
            of_word[word].append(tag)
            of_class[class_].append(len(rows))
            rows.append([names.setdefault(name, len(names)) for name in (*contexts, *history_contexts(history))])
            gold.append(tag)
            history = history[1], tag
    tags, contexts_of = np.array(gold), _indicators(np.array(rows), len(names))
    size = int(tags.max()) + 1
    seen = (contexts_of.T @ _indicators(tags[:, None], size)).tocsr()
    # Dividing each weight by the root of its count evens out the curvature, and saves most of the iterations.
    scale = 1 / np.sqrt(1 + seen.data.astype(np.float64))
    seen.data = np.arange(1, seen.nnz + 1)  # the number of each weight, from 1 since a sparse matrix drops 0
    by_class = {name: np.union1d(tags[members], common) for name, members in of_class.items()}
    groups = [_group(contexts_of[rows], tags[rows], by_class[name], seen) for name, rows in of_class.items()]
    options = {"maxiter": iterations, "maxcor": 6}
    best = minimize(_loss, np.zeros(seen.nnz), (scale, groups), "L-BFGS-B", jac=True, options=options).x * scale
    columns, values, spans = seen.indices.tolist(), best.round(3).tolist(), pairwise(seen.indptr.tolist())
    return SequenceModel(
        size,
        {name: (columns[start:end], values[start:end]) for name, (start, end) in zip(names, spans, strict=True)},
        {word: sorted(set(found)) for word, found in of_word.items() if len(found) >= FREQUENT},
        {name: found.tolist() for name, found in by_class.items()},
    )


def _indicators(columns: NDArray[np.intp], width: int) -> csr_array:
    """The matrix that has a 1 in the given columns of each row."""
    starts = np.arange(0, columns.size + 1, columns.shape[1])
    return csr_array((np.ones(columns.size, np.float32), columns.ravel(), starts), (len(columns), width))


def _group(contexts: csr_array, tags: NDArray[np.intp], candidates: NDArray[np.intp], seen: csr_array) -> _Group:
    used = np.unique(contexts.indices)
    weights = seen[used][:, candidates].tocoo()
    cells = weights.row.astype(np.intp) * len(candidates) + weights.col
    return _Group(contexts[:, used], np.searchsorted(candidates, tags), len(candidates), cells, weights.data - 1)


def _loss(
    scaled: NDArray[np.float64], scale: NDArray[np.float64], groups: list[_Group]
) -> tuple[float, NDArray[np.float64]]:
    """The negative log posterior, and its gradient."""
    weights = scaled * scale
    loss, gradient = float(weights @ weights) / (2 * VARIANCE), weights / VARIANCE
    for group in groups:
        dense = np.zeros((group.contexts.shape[1], group.width), np.float32)
        dense.ravel()[group.cells] = weights[group.parameters]
        scores = group.contexts @ dense
        scores -= scores.max(axis=1, keepdims=True)
        right = np.arange(len(scores)), group.gold
        errors = np.exp(scores)
        totals = errors.sum(axis=1)
        loss += float((np.log(totals) - scores[right]).sum(dtype=np.float64))
        errors /= totals[:, None]
        errors[right] -= 1
        gradient[group.parameters] += (group.contexts.T @ errors).ravel()[group.cells]
    return loss, gradient * scale
