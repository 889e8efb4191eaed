"""What a dependency tree does for finished parses, ours or XLE's: it ranks whole ones, and glues fragments."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from lambent.lfg.analysis import Analysis, Structures
from lambent.lfg.charts.pruning import FLOOR
from lambent.lfg.fstructures import FIRST
from lambent.lfg.gluing.conversion import Conversion
from lambent.lfg.gluing.functions import MARKER, arcs_of
from lambent.lfg.gluing.gluer import glue, links, pieces_of
from lambent.lfg.gluing.tree_scores import TreeScores

_UNGLUED = "; the pieces are only chained as FIRST and REST"


class Joiner:
    """With `constrains`, a predicted tree must keep the arcs in the pieces."""

    def __init__(self, conversion: Conversion, constrains: bool = True) -> None:
        self.conversion, self.constrains = conversion, constrains
        self.matrices = lru_cache(maxsize=64)(conversion.matrices)

    def finish(self, analysis: Analysis, guess: TreeScores | None, glues: bool = True) -> None:
        """Rank the readings that XLE found; of fragment parses, glue the best of those with the fewest pieces."""
        if fragmented := [reading for reading in analysis.readings if FIRST in reading.fstructure.attributes]:
            sizes = [len(list(links(reading.fstructure))) for reading in fragmented]
            fewest = [reading for reading, size in zip(fragmented, sizes, strict=True) if size == min(sizes)]
            analysis.readings = self.ranked(fewest, guess)
            analysis.reason = analysis.reason or "XLE found no whole parse"
            self.join(analysis, guess, glues)
        else:
            analysis.readings = self.ranked(analysis.readings, guess)

    def ranked(self, readings: Sequence[Structures], guess: TreeScores | None) -> list[Structures]:
        """The readings, those that agree best with the tree first."""
        return sorted(readings, key=lambda reading: self._disagreement(reading, guess) if guess else 0)

    def _disagreement(self, reading: Structures, guess: TreeScores) -> float:
        matrices = self.matrices(tuple(guess.names))
        suited = dict(zip(matrices.functions, (guess.labels @ matrices.suits).T, strict=True))
        probabilities = [1.0]
        for structure in list(links(reading.fstructure)) or [reading.fstructure]:
            for word, (head, function) in arcs_of(structure, self.conversion).items():
                if function != MARKER:
                    probabilities += guess.heads[word, head + 1], suited[function][word] if function in suited else 1.0
        return -float(np.log(np.maximum(probabilities, FLOOR)).sum())

    def join(self, analysis: Analysis, guess: TreeScores | None, glues: bool = True) -> None:
        """Glue the fragments that are the first reading of an analysis. Unless it `glues`, they stay chained."""
        reading, analysis.reason = analysis.readings[0], (analysis.reason or "").partition(_UNGLUED)[0]
        analysis.status, analysis.readings, analysis.fragments = "glued", [reading], reading.fstructure
        analysis.pieces = [piece for piece, _ in pieces_of(reading, self.conversion)]
        if guess and glues and analysis.pieces:
            analysis.fragments = reading.fstructure.copy()
            analysis.pieces = glue(reading, analysis.tokens, guess, self.conversion, self.constrains)
            reading.cstructure.fstructure = reading.fstructure
        else:
            lacking = "dependency tree" if analysis.pieces else "c-structure"
            analysis.reason += _UNGLUED + (f", since there is no {lacking}" if glues else "")
