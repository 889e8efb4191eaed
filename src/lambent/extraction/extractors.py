"""Which extraction serves which treebank and calculus."""

import importlib

from lambent.certify import check_typed
from lambent.corpora.graph import Tree
from lambent.corpora.sources import Piece, read_piece
from lambent.extraction.settings import Settings
from lambent.limits import MAX_TOKENS
from lambent.logic.errors import LambentError, LimitError
from lambent.logic.notation import Calculus
from lambent.record import Record, Status

# Each module has `extract(tree, settings) -> Record`. A scheme's first calculus is its usual one.
EXTRACTORS: dict[str, dict[Calculus, str]] = {
    "alpino": {"linear": "lambent.extraction.linear.trees"},
    "ftb": {"lambek": "lambent.extraction.french"},
    "tlgbank": {"lambek": "lambent.parsing.lambek.supertagged"},
    "ccg-supertags": {"ccg": "lambent.parsing.given_categories"},
    "penn": {"ccg": "lambent.extraction.ccg"},
    "ud": {
        "linear": "lambent.extraction.linear.universal",
        "lambek": "lambent.extraction.lambek.universal",
        "ccg": "lambent.extraction.ccg",
    },
}


def extract_piece(piece: Piece | LambentError, settings: Settings) -> Record:
    """The record of one tree of a source, which says why if the tree is broken."""
    try:
        found = read_piece(piece)
    except LambentError as error:
        status: Status = "refused" if isinstance(error, LimitError) else "error"
        name = f"{error.file}:{error.line}" if error.line else str(error.file)
        return Record(id=name, text="", calculus=settings.calculus or "linear", status=status, reason=str(error))
    if not all(token.form for token in found.tokens):
        reason = f"sentence {found.id} has an empty word"
        return Record(id=found.id, text="", calculus=settings.calculus or "linear", status="error", reason=reason)
    return found if isinstance(found, Record) else extract_tree(found, settings)


def extract_tree(tree: Tree, settings: Settings) -> Record:
    """The record of a tree; `LambentError` only if its treebank cannot give the calculus at all."""
    modules = EXTRACTORS[tree.scheme]
    calculus = settings.calculus or next(iter(modules))
    if calculus not in modules:
        raise LambentError(f"{tree.scheme} trees give the calculus {' or '.join(modules)}, not {calculus}")
    record = Record(id=tree.id, text=tree.text, calculus=calculus, status="empty")
    if len(tree.tokens) > MAX_TOKENS:
        record.status, record.reason = "refused", f"{len(tree.tokens)} tokens; the limit is {MAX_TOKENS}"
    elif tree.tokens:
        try:
            extracted: Record = importlib.import_module(modules[calculus]).extract(tree, settings)
            for reading in extracted.readings:
                check_typed(extracted.tokens, reading.types)
            return extracted
        except LambentError as error:
            record.status, record.reason, record.tokens = "error", str(error), tree.tokens
    return record
