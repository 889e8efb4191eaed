r"""Sentences with Grail's formulas, one a line: TLGbank's `word|POS|formula|entity`, and what GrailLight reads.

That is `word|POS|count`, followed by so many formulas, each with its probability.

>>> record = read(("example.txt", 1, "Ada|NPP-NAM|np|I-PER dort|V-VER:pres|2|dl(0,np,s)|0.9|n|0.1"))
>>> record.tokens[1].supertags
[(np\s, 0.9), (n, 0.1)]
>>> show_line(record)
'Ada|NPP-NAM|1|np|1.0 dort|V-VER:pres|2|dl(0,np,s)|0.9|n|0.1'
"""

import re
from collections import defaultdict

from lambent.calculi import CALCULI
from lambent.calculi.lambek.supertags import SHORTHAND
from lambent.corpora.excerpts import Excerpt, sentence_id, tagged_lines
from lambent.corpora.french.grail import read_formula, show_formula
from lambent.corpora.french.tags import grail_tag, universal_pos
from lambent.corpora.graph import spaced_tokens
from lambent.logic.errors import LambentError, NotationError
from lambent.logic.types import Atom, Type, map_parts
from lambent.record import Record, Token

_ITEM = re.compile(r"\S+")
_PROBABILITY = re.compile(r"\d*\.?\d+([eE]-?\d{1,3})?")
_UNWRITABLE = str.maketrans({"|": "¦"})
_INFINITIVE, _OTHER_INFINITIVES = Atom("s_inf"), (Atom("s_pourinf"), Atom("s_parinf"))  # which GrailLight lacks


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


def grail_supertags(record: Record) -> list[list[tuple[str, str]]]:
    """Each token's formulas and their probabilities, as GrailLight knows them: without TLGbank's shorthand.

    They are the record's supertags or else the types of its first reading. If it has neither, the list is empty.
    """
    if not CALCULI[record.calculus].modal:
        raise LambentError(f"Grail's formulas are those of the Lambek calculus, and this record is {record.calculus}")
    if not (record.readings or all(token.supertags for token in record.tokens)):
        return []
    types = record.readings[0].types if record.readings else [None] * len(record.tokens)
    spelt = []
    for token, type_ in zip(record.tokens, types, strict=True):
        shares: defaultdict[str, float] = defaultdict(float)
        for supertag, share in token.supertags or [(type_, 1.0)]:
            shares[show_formula(supertag and _for_grail(supertag))] += share
        spelt.append([(formula, _show_probability(min(share, 1))) for formula, share in shares.items()])
    return spelt


def _for_grail(type_: Type) -> Type:
    if type_ in SHORTHAND:
        return _for_grail(SHORTHAND[type_])
    return _INFINITIVE if type_ in _OTHER_INFINITIVES else map_parts(_for_grail, type_)


def show_line(record: Record) -> str:
    """A record in the form that GrailLight's `supertag2pl` reads."""
    return " ".join(map(_show_token, record.tokens, grail_supertags(record)))


def _show_token(token: Token, supertags: list[tuple[str, str]]) -> str:
    form = "_".join(token.form.translate(_UNWRITABLE).split())
    return "|".join([form, grail_tag(token.tag, token.pos), str(len(supertags)), *map("|".join, supertags)])


def _show_probability(share: float) -> str:
    """Prolog wants a full stop in every float, so no exponent is written."""
    return re.sub(r"(?<=\d)0+$", "", f"{share:.10f}")
