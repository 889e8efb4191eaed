"""A discourse representation structure is a box: some referents, and the conditions that they meet (Kamp and Reyle).

>>> barks = Drs([Referent("e1")], [Predication("bark", ("e1",), "verb"), Predication("Subject", ("e1", "x1"))])
>>> box = Drs([], [Complex("every", (Drs([Referent("x1")], [Predication("dog", ("x1",), "noun")]), barks), ("x1",))])
>>> [condition.predicate for condition in predications(box)]
['dog', 'bark', 'Subject']
>>> read_drs(plain(box)) == box
True
"""

from typing import Any, Literal

import msgspec
from msgspec import Struct

from lambent.logic.errors import LambentError

Argument = str | int | float  # the name of a referent, a constant or a number
Kind = Literal["logic", "noun", "verb", "adjective", "adverb", "preposition", "name", "anaphor", "discourse"]
Degree = Literal["", "more", "less", "as", "most", "least"]
Operator = Literal["not", "or", "if", "iff", "content", "every", "most", "few", "at_most", "fewer_than", "exactly"]


class Referent(Struct, omit_defaults=True, gc=False, forbid_unknown_fields=True):
    """An individual `x1`, an event or state `e1`, or a proposition `p1`. No two in a structure have one name.

    `features` say how it was worded, such as `plural` or `passive`, and have no truth conditions.
    """

    name: str
    tokens: tuple[int, ...] = ()
    features: tuple[str, ...] = ()


class Predication(Struct, tag=str.lower, omit_defaults=True, gc=False, forbid_unknown_fields=True):
    """A word's lemma, or a predicate of the logic such as `Subject`, `Past` or `=`, with its arguments.

    `degree` makes a comparison of an adjective or adverb. `state` is the copula's, if this is what a copula says.
    """

    predicate: str
    arguments: tuple[Argument, ...]
    kind: Kind = "logic"
    tokens: tuple[int, ...] = ()
    degree: Degree = ""
    state: str = ""


class Complex(Struct, tag=str.lower, omit_defaults=True, gc=False, forbid_unknown_fields=True):
    """A condition made of boxes.

    `not` has one box, and `or` two or more. In `if` and in a quantifier the second box sees the referents of the
    first. A quantifier's arguments are its referent, which the first box declares, and any number. `content` says
    that its argument is the proposition that its box expresses.
    """

    operator: Operator
    boxes: tuple["Drs", ...]
    arguments: tuple[Argument, ...] = ()
    tokens: tuple[int, ...] = ()


Condition = Predication | Complex


class Drs(Struct, gc=False):
    referents: list[Referent]
    conditions: list[Condition]


def boxes(drs: Drs) -> list[Drs]:
    """A box and all the boxes in it, outermost first."""
    found = [drs]
    for box in found:
        for condition in box.conditions:
            if type(condition) is Complex:
                found += condition.boxes
    return found


def predications(drs: Drs) -> list[Predication]:
    return [condition for box in boxes(drs) for condition in box.conditions if type(condition) is Predication]


def plain(drs: Drs) -> dict[str, Any]:
    """The structure as the plain data that a record holds."""
    data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(drs))
    return data


def read_drs(data: object) -> Drs:
    """The structure in a record's `drs`."""
    try:
        return msgspec.convert(data, Drs)
    except msgspec.ValidationError as error:
        raise LambentError(f"the drs is no discourse representation structure: {error}") from None
    except RecursionError:
        raise LambentError("the drs is nested too deeply") from None
