"""A reading's confidence is the probability that all its dependencies are right.

It is a logistic function of a few signs, with weights that are fitted to each model on sentences it has not seen.

>>> Calibration().confidence([1.0])
0.731
"""

from collections.abc import Iterable, Sequence
from math import exp, log, log1p
from operator import mul

import numpy as np
from msgspec import Struct

from lambent.network.model import Model
from lambent.network.scorer import Batch
from lambent.record import Reading, Record

CALIBRATION = "confidence.json"
LONG = 10  # tokens, from which doubt about each of them tells nonsense from a hard sentence
Weights = tuple[float, float, float, float, float, float, float, float]


class Calibration(Struct, frozen=True):
    """A weight for each of the `signs`. The default ones are for a model that has never been calibrated."""

    weights: Weights = (1.0, -0.3, -0.5, -0.5, 0.0, -2.0, 0.5, -1.0)

    def confidence(self, signs: Sequence[float]) -> float:
        return round(1 / (1 + exp(min(-sum(map(mul, self.weights, signs)), 50.0))), 3)

    def assess(self, records: Iterable[Record], doubts: Iterable[float]) -> None:
        """Give each reading its confidence."""
        for record, doubt in zip(records, doubts, strict=True):
            for reading in record.readings:
                reading.confidence = self.confidence(signs(reading, record, doubt))


def calibration_of(model: Model) -> Calibration:
    return model.table(CALIBRATION, Calibration) if (model.folder / CALIBRATION).exists() else Calibration()


def signs(reading: Reading, record: Record, doubt: float) -> Weights:
    """A constant, the reading's surprise on two scales, doubt, length, gluing, and doubt a token if it is long."""
    surprise, length = max(-reading.score, 0.0), len(record.tokens)
    is_glued, is_long = record.status != "proved", length >= LONG
    return 1.0, log(surprise + 0.01), surprise, log1p(doubt), log(length), is_glued, is_long, is_long * doubt / length


def doubts_of(batch: Batch) -> list[float]:
    """For each sentence, how thinly the network spreads its choices: their Rényi entropies of order ½, added up.

    A network that is lost, as on shuffled words, may still rate its best choices highly, but not rule out the others.
    """
    spread = [np.log(np.exp(scores / 2).sum(-1)).sum(-1, np.float64) for scores in (batch.heads, *batch.tags.values())]
    doubts: list[float] = np.maximum(2 * sum(spread), 0).round(2).tolist()
    return doubts
