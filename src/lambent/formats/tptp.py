r"""Meanings in TPTP's first-order form, which E, Vampire, SPASS and other provers read. Each record is one axiom.

A symbol has one arity in TPTP, so a constant starts with `c_`, and a word with several arguments ends in their number.

>>> tptp_formula("all x.(café(x) -> -exists e.(in(e,x) & Subject(e,ada)))")
"! [X] : ('caf_e9_'(X) => ~ ? [E] : (in_2(E,X) & 'Subject'(E,c_ada)))"
"""

import re

from lambent.formats.characters import one_line
from lambent.formats.entries import Entry, Omitted, entry_of, no_reading
from lambent.logic.errors import LambentError
from lambent.record import Record
from lambent.semantics.notation import VARIABLE

_PART = re.compile(
    r"(?P<quantifier>exists|all) (?P<bound>[\w ]+)\.|(?P<name>\w+)(?:\((?P<arguments>[\w,]+)\))?(?P<more>\()?|<->|->|\S"
)
_SIGNS = {"<->": "<=>", "->": "=>", "-": "~ ", **{sign: sign for sign in "()&|="}}
_PLAIN = re.compile(r"[a-z]\w*", re.ASCII)
_HIGHER_ORDER = "its meaning is no first-order formula"


def entry(record: Record, number: int) -> Entry:
    comment = f"% {one_line(f'[{record.id}] {record.text}').encode('unicode_escape').decode()}\n"
    formula = record.meaning or (record.readings[0].meaning if record.readings else None)
    try:
        if formula:
            return Entry(f"{comment}fof(sentence_{number}, axiom, {tptp_formula(formula)}).\n")
        missing = Omitted(record.reason or "it has no meaning: add --meanings")
    except LambentError as error:
        missing = Omitted(error.cause)
    return entry_of(comment, [missing if record.readings or record.sentences else no_reading(record)])


def tptp_formula(formula: str) -> str:
    """A formula as lambent spells it, which is with all its brackets."""
    return _PART.sub(_part, formula)


def _part(found: re.Match[str]) -> str:
    if found["quantifier"]:
        return f"{'?' if found['quantifier'] == 'exists' else '!'} [{','.join(map(_term, found['bound'].split()))}] : "
    if found["arguments"] and not found["more"] and not VARIABLE.fullmatch(name := found["name"]):
        arguments = found["arguments"].split(",")
        suffix = f"_{len(arguments)}" * (len(arguments) > 1 and not name[0].isupper())
        return f"{_symbol(name + suffix)}({','.join(map(_term, arguments))})"
    text, start, end = found.string, *found.span()
    if found[0] == found["name"] and (text.startswith(" = ", end) or text.endswith(" = ", 0, start)):
        return _term(found[0])
    if found[0] == found["name"] and not VARIABLE.fullmatch(found[0]):
        return _symbol(f"{found[0]}_0")
    if found[0] not in _SIGNS:
        raise LambentError(_HIGHER_ORDER)
    return _SIGNS[found[0]]


def _term(name: str) -> str:
    if VARIABLE.fullmatch(name):
        return name.upper() if name.islower() else f"{name}_"
    return _symbol(f"c_{name}")


def _symbol(name: str) -> str:
    spelt = "".join(letter if letter.isascii() else f"_{ord(letter):x}_" for letter in name)
    return spelt if _PLAIN.fullmatch(name) else f"'{spelt}'"
