r"""CCGbank's AUTO format: a header and a line of brackets for each reading.

>>> from lambent.corpora.auto import read
>>> line = r"(<T S[dcl] 1 2> (<L NP PRP PRP I NP>) (<L S[dcl]\NP VBP VBP sing S[dcl]\NP>) )"
>>> "".join(write_auto([read(("example.auto", 2, "7", line))])) == f"ID=7 PARSER=lambent NUMPARSE=1\n{line}\n"
True
"""

from collections.abc import Iterable, Iterator

from lambent.calculi import CALCULI
from lambent.calculi.ccg.derivations import head_side
from lambent.corpora.auto import CONJUNCT
from lambent.corpora.brackets import ESCAPES
from lambent.formats.derivations import ccg_derivation, lemma_and_tag
from lambent.formats.entries import Entry, Omitted, entry_of, spell_readings
from lambent.logic.categories import CONJ, PUNCTUATION
from lambent.logic.errors import LambentError
from lambent.logic.notation import show_type
from lambent.logic.proofs import Proof
from lambent.logic.types import Arrow
from lambent.record import Record

_ESCAPED = str.maketrans({sign: escape for escape, sign in ESCAPES.items() if sign in "(){}"})
_FEATURELESS = tuple(map(str, {CONJ, *PUNCTUATION}))  # depccg cannot read `[conj]` after these


def entry(record: Record, number: int) -> Entry:
    """The headers bear the record's own id. A sentence without a derivation has `NUMPARSE=0` and an empty line."""
    spelt = spell_readings(record, lambda reading: _show(ccg_derivation(record, reading), record))
    lines = [line for line in spelt if not isinstance(line, Omitted)]
    header = f"ID={_field(record.id)} PARSER=lambent NUMPARSE={len(lines)}"
    return entry_of("".join(f"{header}\n{line}\n" for line in lines or [""]), spelt)


def write_auto(records: Iterable[Record]) -> Iterator[str]:
    for number, record in enumerate(records, 1):
        if not CALCULI[record.calculus].directional:
            raise LambentError(f"AUTO holds CCG derivations, and sentence {record.id} is in the linear calculus")
        yield entry(record, number).text


def _show(step: Proof, record: Record) -> str:
    shown = show_type(step.type, "ccg")
    if not step.premises:
        token = record.tokens[step.index or 0]
        tag = _field(lemma_and_tag(token)[1])
        return f"(<L {shown} {tag} {tag} {_field(token.form)} {shown}>)"
    if step.rule == "glue":
        return _show_pieces(step.premises, step.index or 0, shown, record)
    if _is_conjunct(step) and isinstance(step.type, Arrow) and not shown.rstrip(")").endswith(_FEATURELESS):
        shown = show_type(step.type.result, "ccg") + CONJUNCT
    head = head_side(step.rule, step.premises[0].type, step.premises[1].type) if len(step.premises) == 2 else 0
    return f"(<T {shown} {head} {len(step.premises)}> {' '.join(_show(part, record) for part in step.premises)} )"


def _show_pieces(pieces: tuple[Proof, ...], head: int, shown: str, record: Record) -> str:
    """Glued pieces branch to the left, under the category of the piece that gives the type."""
    text = _show(pieces[0], record)
    for number, piece in enumerate(pieces[1:], 1):
        label = shown if number >= head else show_type(pieces[0].type, "ccg")
        text = f"(<T {label} {int(number == head)} 2> {text} {_show(piece, record)} )"
    return text


def _is_conjunct(step: Proof) -> bool:
    return step.rule == "conj" or (step.rule in ("lp", "rp") and _is_conjunct(step.premises[step.rule == "lp"]))


def _field(text: str) -> str:
    return "_".join(text.translate(_ESCAPED).split())
