"""A record for each sentence of any bank: trees go to extraction, and given supertags to the chart."""

from lambent.corpora.sources import Piece, read_piece
from lambent.extraction.extractors import extract_tree
from lambent.extraction.settings import Settings
from lambent.logic.errors import LambentError, LimitError
from lambent.record import Record, Status, is_word


def extract_piece(piece: Piece | LambentError, settings: Settings) -> Record:
    """The record of one piece of a source, which says why if the piece is broken."""
    try:
        tree = read_piece(piece)
    except LambentError as error:
        status: Status = "refused" if isinstance(error, LimitError) else "error"
        name = f"{error.file}:{error.line}" if error.line else str(error.file)
        calculus = settings.calculus or (piece.calculus if isinstance(piece, Piece) else "linear")
        return Record(id=name, text="", calculus=calculus, status=status, reason=str(error))
    record = extract_tree(tree, settings)
    if record.status != "tagged" or record.reason:  # a reason says that the bank's own derivation does not hold
        return record
    for index, token in enumerate(record.tokens):
        if is_word(token.form) and not any(type_ for type_, _ in token.supertags or ()):
            record.status, record.reason = "failed", f"word {index} has no type, and is not punctuation"
            return record
    from lambent.parsing.supertagged import prove_supertags  # late, because trees need no NumPy

    return prove_supertags(record)
