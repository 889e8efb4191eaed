"""Which extraction serves which treebank and calculus."""

import importlib
from collections.abc import Collection

from lambent.certify import check_typed
from lambent.corpora.conllu import Sentence
from lambent.corpora.graph import Tree
from lambent.extraction.settings import Settings
from lambent.limits import MAX_TOKENS
from lambent.logic.errors import LambentError, LimitError, ProofError
from lambent.logic.notation import Calculus
from lambent.record import Record, Status

MAX_SYMBOLS = 1_000_000  # in the types of a sentence, so that its record fits on a line
# Each module has `extract(tree, settings) -> Record`. A scheme's first calculus is its usual one.
EXTRACTORS: dict[str, dict[Calculus, str]] = {
    "alpino": {"linear": "lambent.languages.nl.treebank"},
    "ftb": {"lambek": "lambent.languages.fr.treebank"},
    "penn": {"ccg": "lambent.extraction.ccg"},
    "ud": {
        "linear": "lambent.extraction.linear.universal",
        "lambek": "lambent.extraction.lambek.universal",
        "ccg": "lambent.extraction.ccg",
    },
}


def extract_tree(tree: Tree | Sentence | Record, settings: Settings) -> Record:
    """The record of a tree, proved or with the reason why not. What is a record already stays as it is.

    `LambentError` is raised only for settings that no tree of its treebank can meet.
    """
    calculus = _calculus([tree.calculus] if isinstance(tree, Record) else EXTRACTORS[tree.scheme], settings)
    record = Record(id=tree.id, text=tree.text, calculus=calculus, status="empty")
    if len(tree.tokens) > MAX_TOKENS:
        record.status, record.reason = "refused", f"it has {len(tree.tokens):,} tokens; the limit is {MAX_TOKENS}"
    elif not all(token.form for token in tree.tokens):
        record.status, record.reason = "error", "a word is empty"
    elif isinstance(tree, Record):
        return tree
    elif tree.tokens:
        try:
            extracted: Record = importlib.import_module(EXTRACTORS[tree.scheme][calculus]).extract(tree, settings)
            for reading in extracted.readings:
                check_typed(extracted.tokens, reading.types)
                if sum([type_.size for type_ in reading.types if type_]) > MAX_SYMBOLS:
                    raise LimitError(f"the types have more than the limit of {MAX_SYMBOLS:,} symbols")
            return extracted
        except LambentError as error:
            record.status, record.reason = _status(error), str(error)
            record.tokens = [] if record.status == "refused" else tree.tokens
    return record


def _status(error: LambentError) -> Status:
    return "refused" if isinstance(error, LimitError) else "failed" if isinstance(error, ProofError) else "error"


def _calculus(possible: Collection[Calculus], settings: Settings) -> Calculus:
    calculus = settings.calculus or next(iter(possible))
    if calculus not in possible:
        raise LambentError(f"this kind of treebank gives the calculus {' or '.join(possible)}, not {calculus}")
    return calculus
