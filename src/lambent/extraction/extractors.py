"""Which extraction serves which treebank and calculus.

A language's own treebank has its rules in that language's package `treebank`. Other trees go to the module that their
calculus names. Either has `extract(tree, settings) -> Record`.
"""

from collections.abc import Sequence
from functools import cache
from importlib import import_module
from types import ModuleType

from lambent.bundle import language_module, language_of, language_table
from lambent.calculi import CALCULI, Calculus
from lambent.corpora.conllu import Sentence
from lambent.corpora.graph import Tree
from lambent.extraction.settings import Settings
from lambent.limits import MAX_TOKENS
from lambent.logic.errors import LambentError, LimitError, ProofError
from lambent.record import Record, Status
from lambent.text.classes import classify

MAX_SYMBOLS = 1_000_000  # in the types of a sentence, so that its record fits on a line
_UNIVERSAL = "ud"  # the scheme of any language, which every calculus serves


@cache
def calculi_of(scheme: str) -> Sequence[Calculus]:
    """The calculi that a scheme's trees can give, the usual one first."""
    if language := language_of(scheme):
        return [CALCULI[language_table(language)["calculus"]]]
    return list(CALCULI.values()) if scheme == _UNIVERSAL else []


@cache
def extractor(scheme: str, calculus: Calculus) -> ModuleType:
    language = language_of(scheme)
    return language_module(language, "treebank") if language else import_module(f"{__package__}.{calculus.extraction}")


def blank_record(tree: Tree | Sentence | Record, calculus: Calculus) -> Record:
    return Record(id=tree.id, text=tree.text, calculus=calculus.name, status="empty", tokens=tree.tokens)


def extract_tree(tree: Tree | Sentence | Record, settings: Settings) -> Record:
    """The record of a tree, proved or with the reason why not. What is a record already stays as it is.

    `LambentError` is raised only for settings that no tree of its treebank can meet.
    """
    calculus = _chosen([CALCULI[tree.calculus]] if isinstance(tree, Record) else calculi_of(tree.scheme), settings)
    try:
        return _extracted(tree, calculus, settings)
    except LambentError as error:
        record = blank_record(tree, calculus)
        record.status, record.reason = _status(error), str(error)
        if record.status == "refused" or not all(record.words):
            record.tokens = []
        return record


def _extracted(tree: Tree | Sentence | Record, calculus: Calculus, settings: Settings) -> Record:
    if len(tree.tokens) > MAX_TOKENS:
        raise LimitError(f"it has {len(tree.tokens):,} tokens; the limit is {MAX_TOKENS}")
    if not all(token.form for token in tree.tokens):
        raise LambentError("a word is empty")
    if isinstance(tree, Record):
        return tree
    if not tree.tokens:
        return blank_record(tree, calculus)
    classify(tree.tokens, language_of(tree.scheme) or "")
    record: Record = extractor(tree.scheme, calculus).extract(tree, settings)
    if any(sum([type_.size for type_ in reading.types if type_]) > MAX_SYMBOLS for reading in record.readings):
        raise LimitError(f"the types have more than the limit of {MAX_SYMBOLS:,} symbols")
    return record


def _status(error: LambentError) -> Status:
    return "refused" if isinstance(error, LimitError) else "failed" if isinstance(error, ProofError) else "error"


def _chosen(possible: Sequence[Calculus], settings: Settings) -> Calculus:
    calculus = CALCULI[settings.calculus] if settings.calculus else possible[0]
    if calculus not in possible:
        names = " or ".join(each.name for each in possible)
        raise LambentError(f"this kind of treebank gives the calculus {names}, not {calculus.name}")
    return calculus
