"""The heads of pieces: what the layout of a sentence and the grammar add to the dependency parser's scores.

Costs are natural logarithms of odds.
"""

from collections.abc import Mapping, Sequence
from math import log

import numpy as np

from lambent.lfg.analysis import Fragment
from lambent.lfg.fstructures import TOKEN, FStructure
from lambent.lfg.gluing.conversion import Conversion, lemma_of
from lambent.lfg.gluing.functions import own_word
from lambent.lfg.gluing.plausibility import DOUBT, Hosts, agree, chances
from lambent.lfg.gluing.tree_scores import Floats, TreeScores
from lambent.record import is_word

_CANDIDATES = 5  # heads that the grammar is asked about, for each piece
_UNASKED = 4.0  # the cost of any other head
_PASSED_VERB, _PASSED_COMMA = 1.5, 1.0  # the cost of an arc over a finite verb, and of a phrase's over a comma
_MAIN_CLAUSE, _OTHER_ROOT = 2.5, 1.4  # for the first main clause as the root, and against a piece that is none
_TO_NOUN = 0.5  # the cost of each word between a noun and its relative clause
_COMMAS = tuple(",;:–—")

Pieces = Sequence[tuple[Fragment, FStructure]]


def head_biases(
    pieces: Pieces, structures: Mapping[int, FStructure], hosts: Hosts, guess: TreeScores, conversion: Conversion
) -> Floats:
    """[n, 1 + n]: what to add to the log probability of each head of each piece's top word.

    `structures` has the f-structure of each word.
    """
    biases = _by_layout(pieces, structures, len(guess.heads), conversion)
    asked = [
        (piece, structure) for piece, structure in pieces if piece.category != TOKEN or is_word(lemma_of(structure))
    ]
    words = np.array([piece.word or 0 for piece, _ in asked], np.intp)
    candidates = np.argsort(-np.log(guess.heads[words] + 1e-30) - biases[words], 1)[:, :_CANDIDATES]
    for (piece, structure), heads, labels in zip(
        asked, candidates, guess.relabel(words[:, None], candidates), strict=True
    ):
        word = piece.word or 0
        if isinstance(pronoun := structure.get(conversion.relative), FStructure):
            biases[word] = 4 * log(DOUBT)
            for head, noun in structures.items():
                if head < piece.start and noun.get(conversion.nominal) and agree(noun, pronoun, conversion.agreement):
                    biases[word, head + 1] = max(_TO_NOUN * (head - piece.start), 2 * log(DOUBT))
            continue
        biases[word, 1:] -= _UNASKED
        for head, own in zip((heads - 1).tolist(), guess.likeliest(labels), strict=True):
            if head in structures and not piece.start <= head < piece.end:
                chance = sum(chances(own, piece, structure, head, hosts, conversion).values())
                biases[word, head + 1] += _UNASKED + log(chance)
    return biases


def _by_layout(pieces: Pieces, structures: Mapping[int, FStructure], length: int, conversion: Conversion) -> Floats:
    """Arcs are short, and seldom pass a comma or a finite verb. The root is mostly the first main clause."""
    verbs, commas = np.zeros((2, length + 1), int)  # how many stand before each position
    for word, structure in structures.items():
        verbs[word + 1 :] += own_word(structure) == word and conversion.is_finite(structure)
        commas[word + 1 :] += structure.get(TOKEN) in _COMMAS
    clauses = [structure for _, structure in pieces if conversion.is_finite(structure)]
    main = [clause for clause in clauses if not (clause.get(conversion.subordinate) or clause.get(conversion.relative))]
    heads, biases = np.arange(length), np.zeros((length, length + 1), np.float32)
    for piece, structure in pieces:
        start, end = np.minimum(heads + 1, piece.end), np.maximum(heads, piece.start)  # what lies between
        costs = np.log1p(np.maximum(end - start, 0)) + _PASSED_VERB * (verbs[end] > verbs[start])
        costs += _PASSED_COMMA * (structure not in clauses) * (commas[end] > commas[start])
        root = _MAIN_CLAUSE if structure in main[:1] else 0 if structure in main or not main else -_OTHER_ROOT
        biases[piece.word or 0] = root, *-costs
    return biases
