r"""The categories that text stands for: a spelled category, or a punctuation mark.

>>> category(r"(S[dcl]\NP)/NP").result
S[dcl]\NP
"""

from lambent.logic.categories import COLON
from lambent.logic.notation import read_type
from lambent.logic.types import Atom, Type

_MARKS = {
    sign: Atom(name)
    for name, signs in {
        ",": ",",
        ";": ";",
        ".": ".?!",
        "LRB": "([{",
        "RRB": ")]}",
        "LQU": "`“‘«„",
        "RQU": "'\"”’»",
    }.items()
    for sign in signs
}


def category(text: str) -> Type:
    """The category that `text` spells, result first."""
    return read_type(text, "ccg")


def mark_category(form: str) -> Type:
    """The category of a punctuation mark that does no work.

    >>> [mark_category(form) for form in ("?", "(", "--")]
    [., LRB, :]
    """
    return _MARKS.get(form[:1], COLON) if form not in ("...", "…") else COLON
