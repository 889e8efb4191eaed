"""The tables that were learnt from the meaning bank: how often each word had each label, and a linear model's weights.

An option's score is a weighted sum of its measures, plus the weight of each pair of one of its traits and a clue.

>>> tables = SenseTables(weights={"Agent": {"person": 2}, "Theme": {"person": 1}})
>>> tables.choose(["Subject", "person"], [Option("Theme", ("Theme",)), Option("Agent", ("Agent",))])
'Agent'
"""

import gzip
from collections.abc import Sequence
from functools import cache
from itertools import repeat
from operator import mul
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

FILE = Path(__file__).parent / "tables.json.gz"
Counts = dict[str, int]
_ZEROS = repeat(0)


class Option(NamedTuple):
    label: str
    traits: tuple[str, ...]
    measures: tuple[float, ...] = ()


class SenseTables(Struct, eq=False):
    """The keys of `words` are a language, a kind and a word; of `kinds` a kind or relation; of `senses` a synset."""

    words: dict[str, Counts] = {}
    kinds: dict[str, Counts] = {}
    senses: dict[str, Counts] = {}
    weights: dict[str, dict[str, float]] = {}
    measures: list[float] = []

    def scores(self, clues: Sequence[str], options: Sequence[Option]) -> list[float]:
        traits = {trait for option in options for trait in option.traits if trait in self.weights}
        totals = {trait: sum(map(self.weights[trait].get, clues, _ZEROS)) for trait in traits}
        return [
            sum(map(mul, option.measures, self.measures)) + sum(map(totals.get, option.traits, _ZEROS))
            for option in options
        ]

    def choose(self, clues: Sequence[str], options: Sequence[Option]) -> str:
        if len(options) == 1:
            return options[0].label
        scores = self.scores(clues, options)
        return options[scores.index(max(scores))].label


@cache
def load_tables(path: Path = FILE) -> SenseTables:
    return msgspec.json.decode(gzip.decompress(path.read_bytes()), type=SenseTables)
