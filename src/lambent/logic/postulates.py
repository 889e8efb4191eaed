"""A logic is the base Lambek calculus plus the postulates and non-logical rules that its logic file declares.

A postulate leads from the antecedent of a premise to the antecedent of the conclusion.

>>> logic = read_logic('''
... postulate extract: ((A, B), <1>C) <= (A, (B, <1>C))
... rule bare: n => np
... ''')
>>> list(logic.postulates), logic.rules
(['extract'], {'bare': (n, np)})
"""

import re
from collections import Counter
from functools import lru_cache
from importlib.resources import files

from msgspec import Struct

from lambent.logic.errors import LambentError
from lambent.logic.notation import scan_type
from lambent.logic.scanner import Scanner
from lambent.logic.structures import Structure, leaves, scan_structure
from lambent.logic.types import Type


class Logic(Struct, frozen=True, eq=False):
    """`source` is what a record stores so that it can be checked: a bundled logic's name, or the file's text."""

    source: str
    postulates: dict[str, tuple[Structure, Structure]]
    rules: dict[str, tuple[Type, Type]]


_DECLARATION = re.compile(r"(postulate|rule)\s+([\w'-]+)\s*:", re.IGNORECASE)
_ARROW = re.compile(r"=>|⇒|<=|⇐")
_BUNDLED = files("lambent.logic") / "logics"


def bundled_logics() -> list[str]:
    return sorted(entry.name.removesuffix(".logic") for entry in _BUNDLED.iterdir())


@lru_cache(maxsize=64)
def find_logic(source: str) -> Logic:
    """The logic that a record names or spells out."""
    for name in bundled_logics():
        if name.lower() == source.lower():
            logic = read_logic((_BUNDLED / f"{name}.logic").read_text("utf-8"))
            return Logic(name, logic.postulates, logic.rules)
    return read_logic(source)


def read_logic(text: str, file: str | None = None) -> Logic:
    logic = Logic(text, {}, {})
    for number, line in enumerate(text.splitlines(), 1):
        if line := line.partition("#")[0].rstrip():
            try:
                _declare(logic, Scanner(line))
            except LambentError as error:
                raise error.at(file, number) from None
    return logic


def _declare(logic: Logic, scanner: Scanner) -> None:
    kind, name = scanner.expect(_DECLARATION, "'postulate NAME:' or 'rule NAME:'").groups()
    if name in logic.postulates or name in logic.rules:
        scanner.fail(f"{name} is declared twice")
    if kind.lower() == "rule":
        first, arrow, second = scan_type(scanner, "lambek"), _is_forward(scanner), scan_type(scanner, "lambek")
        logic.rules[name] = (first, second) if arrow else (second, first)
    else:
        left, arrow, right = scan_structure(scanner), _is_forward(scanner), scan_structure(scanner)
        names = Counter(leaves(left))
        if names != Counter(leaves(right)) or max(names.values()) > 1:
            scanner.fail(f"the postulate {name} is not linear: each name must occur once on either side")
        logic.postulates[name] = (left, right) if arrow else (right, left)
    scanner.finish()


def _is_forward(scanner: Scanner) -> bool:
    return scanner.expect(_ARROW, "'=>'")[0] in ("=>", "⇒")
