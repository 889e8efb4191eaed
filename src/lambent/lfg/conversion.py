"""The correspondence between dependency labels and grammatical functions, which is data: see `polish/conversion.toml`.

>>> next(polish_conversion().matching("nsubj:pass", FStructure(), FStructure())).function
'SUBJ'
"""

import tomllib
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
import numpy as np

from lambent.files import FilePath, name_of, read_text
from lambent.lfg.structures import FStructure
from lambent.lfg.trees import Floats
from lambent.logic.errors import LambentError

FORMAT = 1
POLISH = Path(__file__).parent / "polish" / "conversion.toml"
ANY = "*"


class _Table(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Inversion(_Table, frozen=True):
    """In the tree, the `function` of a word with this `lemma` is the head, and the word has the `role` under it."""

    function: str
    role: str
    lemma: list[str] = []
    has: dict[str, str] = {}


class Rule(_Table, frozen=True):
    label: list[str]
    action: Literal["attach", "promote", "merge", "conjoin", "drop"] = "attach"
    function: str = ""
    lemma: list[str] = []
    has: dict[str, str] = {}
    lacks: list[str] = []
    head_lemma: list[str] = []
    head_has: dict[str, str] = {}
    features: dict[str, str] = {}
    copy: list[str] = []
    expects: dict[str, list[str]] = {}
    agrees: list[str] = []
    alike: list[str] = []

    def __post_init__(self) -> None:
        if self.action in ("attach", "promote") and not self.function:
            raise ValueError(f"a rule to {self.action} needs a function")


class Matrices(NamedTuple):
    """`suits` and `licenses` are [labels, functions], and `floating` is [labels]."""

    functions: list[str]
    suits: Floats
    licenses: Floats
    floating: Floats


class Conversion(_Table, frozen=True):
    format: int
    rules: list[Rule] = []
    sets: list[str] = []
    repeats: list[str] = []
    relative: str = ""
    outer: list[str] = []
    floating: list[str] = []
    inversions: list[Inversion] = []
    suits: dict[str, dict[str, float]] = {}
    licenses: dict[str, list[str]] = {}

    def matching(self, label: str, head: FStructure, dependent: FStructure) -> Iterator[Rule]:
        for rule in self.rules:
            if (
                is_among(label, rule.label)
                and fits(dependent, rule.lemma, rule.has)
                and fits(head, rule.head_lemma, rule.head_has)
                and all(dependent.get(attribute) is None for attribute in rule.lacks)
            ):
                yield rule

    def matrices(self, labels: Sequence[str], others: Sequence[str] = ()) -> Matrices:
        """Any label suits those of the `others` that the table does not know."""
        functions = list(dict.fromkeys([*self.suits, *others]))
        suits = [[_weight(label, self.suits[f]) if f in self.suits else 1 for f in functions] for label in labels]
        licenses = [[is_among(label, self.licenses.get(function, ())) for function in functions] for label in labels]
        floating = [is_among(label, self.floating) for label in labels]
        return Matrices(functions, *(np.array(table, np.float32) for table in (suits, licenses, floating)))


def is_among(label: str, labels: Collection[str]) -> bool:
    return label in labels or label.partition(":")[0] in labels


def _weight(label: str, weights: Mapping[str, float]) -> float:
    return weights.get(label, weights.get(label.partition(":")[0], 0.0))


def lemma_of(structure: FStructure) -> str:
    return predicate.lemma if (predicate := structure.predicate) else ""


def fits(structure: FStructure, lemmas: Collection[str], features: Mapping[str, str]) -> bool:
    """A value that is still open (`acc|gen`) fits each that it may be; a coordination has what its first member has."""
    for attribute, wanted in features.items():
        value = structure.get(attribute)
        if value is None and structure.members and isinstance(first := structure.members[0], FStructure):
            value = first.get(attribute)
        if value is None or not (wanted == ANY or (isinstance(value, str) and wanted in value.split("|"))):
            return False
    return not lemmas or lemma_of(structure).lower() in lemmas


def read_conversion(path: FilePath) -> Conversion:
    try:
        table = tomllib.loads(read_text(path))
        if table.get("format") != FORMAT:
            raise LambentError(f"expected conversion rules that begin with `format = {FORMAT}`", name_of(path))
        return msgspec.convert(table, Conversion)
    except (ValueError, msgspec.ValidationError, RecursionError) as error:
        raise LambentError(f"expected conversion rules in TOML: {error}", name_of(path)) from None


@cache
def polish_conversion() -> Conversion:
    return read_conversion(POLISH)
