r"""Sentences with Grail's formulas, one a line: TLGbank's `word|POS|formula|entity`, and what GrailLight reads.

That is `word|POS|count`, followed by so many formulas, each with its probability.

>>> record = read(("example.txt", 1, "Ada|NPP-NAM|np|I-PER dort|V-VER:pres|2|dl(0,np,s)|0.9|n|0.1"))
>>> record.tokens[1].supertags
[(np\s, 0.9), (n, 0.1)]
>>> show_line(record)
'Ada|NPP-NAM|1|np|1.0 dort|V-VER:pres|2|dl(0,np,s)|0.9|n|0.1'
"""

import re

from lambent.calculi import CALCULI
from lambent.corpora.excerpts import Excerpt, sentence_id, tagged_lines
from lambent.corpora.french.grail import read_formula, show_formula
from lambent.corpora.french.tags import grail_tag, universal_pos
from lambent.corpora.graph import spaced_tokens
from lambent.logic.errors import LambentError, NotationError
from lambent.logic.types import Type
from lambent.record import Record, Token

_ITEM = re.compile(r"\S+")
_PROBABILITY = re.compile(r"\d*\.?\d+([eE]-?\d{1,3})?")
_UNWRITABLE = str.maketrans({"|": "¦"})


split = tagged_lines


def read(excerpt: Excerpt) -> Record:
    name, number, line = excerpt
    try:
        items = [_item(found) for found in _ITEM.finditer(line)]
    except LambentError as error:
        raise error.at(name, number) from None
    text, tokens = spaced_tokens([form for form, _, _ in items])
    for token, (form, tag, supertags) in zip(tokens, items, strict=True):
        token.tag, token.pos, token.supertags = tag, universal_pos(tag, form), supertags
    return Record(id=sentence_id(name, number), text=text, calculus="lambek", status="tagged", tokens=tokens)


def _item(item: re.Match[str]) -> tuple[str, str, list[tuple[Type | None, float]]]:
    fields = item[0].split("|")

    def fail(cause: str, field: int, offset: int = 0) -> NotationError:
        column = item.start() + sum(len(before) + 1 for before in fields[:field]) + offset + 1
        return NotationError(cause, column=column, excerpt=item.string)

    def formula(field: int) -> Type | None:
        try:
            return read_formula(fields[field])
        except NotationError as error:
            raise fail(error.cause, field, (error.column or 1) - 1) from None

    def probability(field: int) -> float:
        if not _PROBABILITY.fullmatch(fields[field]) or float(fields[field]) > 1:
            raise fail("expected a probability", field)
        return float(fields[field])

    counted = len(fields) > 2 and fields[2].isdecimal()
    if len(fields) < 3 or not fields[0] or (len(fields) > 4 and not counted):
        raise fail("expected word|POS|formula", 0)
    if not counted:
        return fields[0], fields[1], [(formula(2), 1.0)]
    if len(fields) < 5 or fields[2] != f"{(len(fields) - 3) / 2:g}":
        raise fail("expected the number of formulas that follow, each with its probability", 2)
    return fields[0], fields[1], [(formula(field), probability(field + 1)) for field in range(3, len(fields), 2)]


def show_line(record: Record) -> str:
    """A record's supertags as GrailLight reads them; if it has none, the types of its first reading."""
    if not CALCULI[record.calculus].modal:
        raise LambentError(f"Grail's formulas are those of the Lambek calculus, and this record is {record.calculus}")
    types = record.readings[0].types if record.readings else [None] * len(record.tokens)
    if not (record.readings or all(token.supertags for token in record.tokens)):
        return ""
    return " ".join(map(_show_token, record.tokens, types))


def _show_token(token: Token, type_: Type | None) -> str:
    supertags = token.supertags or [(type_, 1.0)]
    pairs = (f"{show_formula(formula)}|{_show_probability(share)}" for formula, share in supertags)
    form = "_".join(token.form.translate(_UNWRITABLE).split())
    return "|".join([form, grail_tag(token.tag, token.pos), str(len(supertags)), *pairs])


def _show_probability(share: float) -> str:
    """Prolog wants a full stop in every float, so no exponent is written."""
    return re.sub(r"(?<=\d)0+$", "", f"{share:.10f}")
