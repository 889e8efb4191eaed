"""Fitting a model's confidence to sentences that it has not seen, by logistic regression.

>>> fitted(np.eye(8)[[0] * 400], np.array([1, 0, 0, 0] * 100), np.ones(400)).confidence([1.0])
0.252
"""

from collections.abc import Sequence
from random import Random
from typing import cast

import msgspec
import numpy as np
from numpy.typing import NDArray

from lambent.evaluation.tagging import untagged
from lambent.files import write_folder
from lambent.network.scorer import Network
from lambent.parsing.confidence import CALIBRATION, LONG, Calibration, Weights, doubts_of, signs
from lambent.parsing.engine import Engine, Options
from lambent.record import Record, is_word

_SALAD_WEIGHT = 3.0  # of a long sentence whose words are shuffled, which is never right
_PRIOR, _ROUNDS = 0.3, 25


def calibrate(network: Network, engine: Engine, gold: Sequence[Record]) -> None:
    """Write the calibration of a model into its folder. A treebank has no nonsense, so some is made by shuffling."""
    gold = [record for record in gold if record.readings]
    salad = [shuffled(record) for record in gold if sum(map(is_word, record.words)) >= LONG]
    records = [*map(untagged, gold), *salad]
    doubts = {
        row: doubt
        for batch in network.annotate(records)
        for row, doubt in zip(batch.rows, doubts_of(batch), strict=True)
    }
    engine.parse(records, Options())
    rows = [row for row, record in enumerate(records) if record.readings]
    if rows:
        found = np.array([signs(records[row].readings[0], records[row], doubts[row]) for row in rows])
        right = np.array([row < len(gold) and is_right(records[row], gold[row]) for row in rows])
        calibration = fitted(found, right, np.where(np.array(rows) < len(gold), 1.0, _SALAD_WEIGHT))
        write_folder(network.model.folder, {CALIBRATION: msgspec.json.encode(calibration)})


def is_right(parsed: Record, gold: Record) -> bool:
    return set(parsed.readings[0].dependencies) == set(gold.readings[0].dependencies)


def shuffled(record: Record) -> Record:
    """The record without annotation, with its words in another order and its marks in their places."""
    copy = untagged(record)
    words = [token for token in copy.tokens if is_word(token.form)]
    Random(record.text).shuffle(words)
    copy.tokens = [words.pop() if is_word(token.form) else token for token in copy.tokens]
    return copy


def fitted(found: NDArray[np.float64], right: NDArray[np.bool_], counts: NDArray[np.float64]) -> Calibration:
    """Newton's method, with a pull towards the default weights that keeps a small sample from extremes."""
    prior = np.array(Calibration().weights)
    weights = np.zeros(len(prior))
    for _ in range(_ROUNDS):
        chances = 1 / (1 + np.exp(np.minimum(-found @ weights, 50)))
        slope = found.T @ (counts * (chances - right)) + _PRIOR * (weights - prior)
        curvature = (found.T * (counts * chances * (1 - chances))) @ found + _PRIOR * np.eye(len(prior))
        weights -= np.linalg.solve(curvature, slope)
    return Calibration(cast(Weights, tuple(weights.round(4).tolist())))
