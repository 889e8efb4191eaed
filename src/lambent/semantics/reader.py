r"""The reader of lexicons of meanings: one declaration a line, in any order.

>>> [(line.kind, line.names, line.type) for line in read_declarations(r"every, each : NP/N {universal}")]
[('word', ['every', 'each'], NP/N)]
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lambent.logic.errors import LambentError, located
from lambent.logic.notation import CALCULI, Calculus, scan_type
from lambent.logic.scanner import Scanner
from lambent.logic.types import Type
from lambent.logic.words import BARE_WORD, scan_word, uncommented
from lambent.semantics.formulas import Formula
from lambent.semantics.notation import scan_formula

FORMAT = 1
SETTINGS = ("format", "calculus", "include")
ATOMS = ("type", "atom")
ENTRIES = ("word", "lemma", "pos", "rule", "default")
_KEYWORD = re.compile(
    rf"default(?=\s*:)|(?:{'|'.join((*SETTINGS, *ATOMS, *ENTRIES, 'define', 'case'))})(?=\s+[^\s:,])", re.IGNORECASE
)
_ATOM, _SETTING = re.compile(r'[^\s,="#]+'), re.compile(r"\S+")
_CAPITAL_FIRST = re.compile(r"(?:[\s(]|\?\w+|[/\\)])*[A-Z]")


class Declaration(NamedTuple):
    """`kind` is the keyword. Only a `define` whose cases follow, and what is not an entry, have no formula."""

    kind: str
    names: list[str]
    type: Type | None
    formula: Formula | None
    file: str | None
    line: int


def read_declarations(text: str, file: str | None = None) -> Iterator[Declaration]:
    for number, line in enumerate(text.splitlines(), 1):
        if (content := uncommented(line)).strip():
            with located(file, number):
                declaration = Declaration(*_declaration(Scanner(content)), file, number)
            yield declaration


def _declaration(scanner: Scanner) -> tuple[str, list[str], Type | None, Formula | None]:
    kind = keyword[0].lower() if (keyword := scanner.take(_KEYWORD)) else "word"
    type_, formula = None, None
    if kind in SETTINGS:
        names = [_setting(kind, scanner)]
    elif kind in ATOMS:
        names = scanner.listed(lambda: scan_word(scanner, _ATOM))
        scanner.expect("=", "'=' and a type")
        type_ = _type(scanner)
    else:
        names = [""] if kind == "default" else scanner.listed(lambda: scan_word(scanner, BARE_WORD))
        scanner.expect(":", r"':', as in  dog : n {\x.dog(x)}")
        type_ = _type(scanner)
        if kind != "define" or scanner.peek("{"):
            scanner.expect("{", "a formula in braces")
            formula = scan_formula(scanner)
            scanner.expect("}", "'}'")
    scanner.finish()
    return kind, names, type_, formula


def _setting(kind: str, scanner: Scanner) -> str:
    value = scanner.expect(_SETTING, "a name")[0].lower()
    if kind == "format" and value != str(FORMAT):
        raise LambentError(f"the lexicon has format {value}, and this lambent reads format {FORMAT}")
    if kind == "calculus" and value not in CALCULI:
        raise LambentError(f"expected one of the calculi {', '.join(CALCULI)}, not {value}")
    return value


def _type(scanner: Scanner) -> Type:
    """A type whose first atom has a capital is read as in CCG, result first."""
    calculus: Calculus = "ccg" if _CAPITAL_FIRST.match(scanner.text, scanner.position) else "lambek"
    return scan_type(scanner, calculus)
