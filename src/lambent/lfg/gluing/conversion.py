"""The correspondence between dependency labels and grammatical functions, which is data: see `universal.toml`.

>>> next(universal_conversion().matching("nsubj:pass", FStructure(), FStructure())).function
'SUBJ'
"""

import tomllib
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from operator import itemgetter
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
import numpy as np

from lambent.bundle import language_file
from lambent.files import FilePath, name_of, read_text
from lambent.lfg.fstructures import FStructure, FValue, SemanticForm
from lambent.lfg.gluing.tree_scores import Floats
from lambent.logic.errors import LambentError

FORMAT = 1
UNIVERSAL = Path(__file__).with_name("universal.toml")
ANY = "*"

Weights = dict[str, float]


class _Table(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Inversion(_Table, frozen=True):
    """In the tree, the `function` of a word with this `lemma` is the head, and the word has the `role` under it."""

    function: str
    role: str
    lemma: list[str] = []
    has: dict[str, str] = {}


class ConversionRule(_Table, frozen=True):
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
    governed: bool = False
    weight: float = 1.0

    def __post_init__(self) -> None:
        if self.action in ("attach", "promote") and not self.function:
            raise ValueError(f"a rule to {self.action} needs a function")


class PieceKind(_Table, frozen=True):
    """The labels that a piece of this `category`, which `has` these values, is likely to have.

    They are given with weights for each class of head: on either side of it, and `after` or `before` it.
    """

    category: list[str]
    has: dict[str, str] = {}
    under: dict[str, Weights] = {}
    after: dict[str, Weights] = {}
    before: dict[str, Weights] = {}


class Matrices(NamedTuple):
    """`suits` and `licenses` are [labels, functions], and `floating` is [labels]."""

    functions: list[str]
    suits: Floats
    licenses: Floats
    floating: Floats


class Conversion(_Table, frozen=True, dict=True):
    format: int
    extends: Literal["", "universal"] = ""
    rules: list[ConversionRule] = []
    sets: list[str] = []
    repeats: list[str] = []
    relative: str = ""
    relative_label: str = "acl:relcl"
    nominal: str = ""
    subordinate: str = ""
    agreement: list[str] = []
    open: tuple[str, ...] = ("XCOMP", "XCOMP-PRED")
    link: str = ""
    finite: dict[str, list[str]] = {}
    outer: list[str] = []
    floating: list[str] = []
    inversions: list[Inversion] = []
    heads: dict[str, list[dict[str, str]]] = {}
    kinds: list[PieceKind] = []
    suits: dict[str, Weights] = {}
    licenses: dict[str, list[str]] = {}

    @cached_property
    def _rules_for(self) -> Callable[[str], list[ConversionRule]]:
        return lru_cache(maxsize=256)(lambda label: [rule for rule in self.rules if is_among(label, rule.label)])

    def matching(self, label: str, head: FStructure, dependent: FStructure) -> Iterator[ConversionRule]:
        for rule in self._rules_for(label):
            if rule.governed and not may_govern(head, rule.function):
                continue
            is_bare = all(dependent.get(attribute) is None for attribute in rule.lacks)
            if is_bare and fits(dependent, rule.lemma, rule.has) and fits(head, rule.head_lemma, rule.head_has):
                yield rule

    def is_finite(self, structure: FStructure) -> bool:
        return any(feature(structure, attribute) in values for attribute, values in self.finite.items())

    def expected(self, category: str, dependent: FStructure, head: FStructure, is_after: bool) -> Weights | None:
        """The labels that a piece is likely to have under a head; None if it is of no known kind."""
        if not (kinds := [kind for kind in self.kinds if category in kind.category and fits(dependent, (), kind.has)]):
            return None
        classes = (name for name, options in self.heads.items() if any(fits(head, (), has) for has in options))
        name = next(classes, "other")
        tables = (table for kind in kinds for table in (kind.under, kind.after if is_after else kind.before))
        return dict(sorted((pair for table in tables for pair in table.get(name, {}).items()), key=itemgetter(1)))

    def matrices(self, labels: Sequence[str], others: Sequence[str] = ()) -> Matrices:
        """Any label suits those of the `others` that the table does not know."""
        functions = list(dict.fromkeys([*self.suits, *others]))
        suits = [[weight_of(label, self.suits[f]) if f in self.suits else 1 for f in functions] for label in labels]
        licenses = [[is_among(label, self.licenses.get(function, ())) for function in functions] for label in labels]
        floating = [is_among(label, self.floating) for label in labels]
        return Matrices(functions, *(np.array(table, np.float32) for table in (suits, licenses, floating)))


def is_among(label: str, labels: Collection[str]) -> bool:
    return label in labels or label.partition(":")[0] in labels


def weight_of(label: str, weights: Mapping[str, float]) -> float:
    return weights.get(label, weights.get(label.partition(":")[0], 0.0))


def lemma_of(structure: FStructure) -> str:
    return predicate.lemma if (predicate := structure.predicate) else ""


def may_govern(structure: FStructure, function: str) -> bool:
    """Whether a function is among the arguments, also the absent ones, of the PRED or of the first conjunct's."""
    form = feature(structure, "PRED")
    return isinstance(form, SemanticForm) and function in (*form.arguments, *form.nonthematic, *form.absent)


def feature(structure: FStructure, attribute: str) -> FValue | None:
    """A coordination has what its first member has."""
    value = structure.get(attribute)
    if value is None and structure.members and isinstance(first := structure.members[0], FStructure):
        return first.get(attribute)
    return value


def fits(structure: FStructure, lemmas: Collection[str], features: Mapping[str, str]) -> bool:
    """A value that is still open (`acc|gen`) fits each that it may be."""
    for attribute, wanted in features.items():
        value = feature(structure, attribute)
        if value is None or not (wanted == ANY or (isinstance(value, str) and wanted in value.split("|"))):
            return False
    return not lemmas or lemma_of(structure).lower() in lemmas


def read_conversion(path: FilePath) -> Conversion:
    try:
        table = tomllib.loads(read_text(path))
        if table.get("format") != FORMAT:
            raise LambentError(f"expected conversion rules that begin with `format = {FORMAT}`", name_of(path))
        if table.get("extends") == "universal":
            base = tomllib.loads(read_text(UNIVERSAL))
            table = base | table | {"rules": [*table.get("rules", ()), *base["rules"]]}
        return msgspec.convert(table, Conversion)
    except (ValueError, TypeError, msgspec.ValidationError, RecursionError) as error:
        raise LambentError(f"expected conversion rules in TOML: {error}", name_of(path)) from None


@cache
def universal_conversion() -> Conversion:
    return read_conversion(UNIVERSAL)


@cache
def conversion_for(language: str | None) -> Conversion:
    """The rules that a language brings, or else those for any treebank in Universal Dependencies."""
    own = language_file(language or "", "lfg/conversion.toml")
    return read_conversion(own) if own else universal_conversion()
