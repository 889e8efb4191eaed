r"""A sequent asks whether a goal follows from some formulas: `np, np\s => s`.

Commas allow any bracketing. Round brackets make a constituent, `,1` joins in one mode, and `<1>(a, b)` is a bracket.

>>> sequent = read_sequent(r"np, ((np\s)/np, np) => s")
>>> sequent.words, sequent.antecedent.numbers(), sequent.goal
([[np], [(np\s)/np], [np]], [0, 1, 2], s)
"""

import re
from collections.abc import Iterator

from msgspec import Struct

from lambent.logic.notation import Calculus, scan_type
from lambent.logic.scanner import Scanner
from lambent.logic.types import PLAIN, Arrow, Atom, Box, Diamond, Product, Star, Type, parts


class Group(Struct, frozen=True):
    """Formulas, by number, that form a constituent: joined in `mode` if one is given, and perhaps in a `bracket`."""

    parts: tuple["Group | int", ...]
    mode: str | None = None
    bracket: str | None = None

    def numbers(self) -> list[int]:
        return [number for part in self.parts for number in ([part] if isinstance(part, int) else part.numbers())]


class Sequent(Struct, frozen=True):
    """`words` holds the types that each formula of the antecedent may have, and `spans` where it was written."""

    words: list[list[Type]]
    antecedent: Group
    goal: Type
    spans: list[tuple[int, int]] = []


def row(start: int, end: int) -> Group:
    """The antecedent that allows any bracketing of a stretch of words."""
    return Group(tuple(range(start, end)))


def subformulas(type_: Type) -> Iterator[Type]:
    """A type and every type in it. Features are not types."""
    pending = [type_]
    while pending:
        yield (type_ := pending.pop())
        if not isinstance(type_, Atom):
            pending.extend(reversed(parts(type_)))


def calculus_of(*types: Type) -> Calculus | None:
    """`linear` for types with `->`, `lambek` for the others, and None for a mixture, which no calculus has."""
    found = [part for type_ in types for part in subformulas(type_)]
    linear = [part for part in found if isinstance(part, Arrow) and not part.direction]
    others = sum(isinstance(part, Arrow | Product | Diamond | Box) for part in found) - len(linear)
    if (linear and others) or any(isinstance(part, Star) for part in found):
        return None
    return "linear" if linear else "lambek"


_TURNSTILE = re.compile(r"=>|⇒|⊢|\|-")
_COMMA, _OPEN, _CLOSE = re.compile(r"[,∘]([0-9]*)"), re.compile(r"\("), re.compile(r"\)")
_BRACKET = re.compile(r"(?:<([\w:-]*)>|◇([0-9]*))\s*")
_SIGN = re.compile(r"[(),∘]")
_BRACKETS = re.compile(rf"(?:{_BRACKET.pattern})*\(")


def read_sequent(text: str) -> Sequent:
    reader = _Reader(text)
    if reader.scanner.peek(_TURNSTILE):
        reader.scanner.fail("a sequent needs at least one formula before '=>'")
    antecedent = reader.group()
    reader.scanner.expect(_TURNSTILE, "',' or '=>'")
    goal = scan_type(reader.scanner, "lambek")
    reader.scanner.finish()
    return Sequent(reader.words, antecedent, goal, reader.spans)


class _Reader:
    def __init__(self, text: str) -> None:
        self.scanner = Scanner(text)
        self.words: list[list[Type]] = []
        self.spans: list[tuple[int, int]] = []
        self.groups = _group_openings(text)

    def group(self) -> Group:
        members, modes = [self.member()], []
        while comma := self.scanner.take(_COMMA):
            modes.append(comma[1])
            members.append(self.member())
        if any(modes) and len(modes) > 1:
            self.scanner.fail("a comma with a mode joins two parts: add round brackets")
        return Group(tuple(members), modes[0] if any(modes) else None)

    def member(self) -> Group | int:
        scanner = self.scanner
        opening = scanner.peek(_BRACKETS)
        if not opening or opening.end() - 1 not in self.groups:
            start = scanner.position
            self.words.append([scan_type(scanner, "lambek")])
            self.spans.append((start, len(scanner.text[: scanner.position].rstrip())))
            return len(self.words) - 1
        with scanner.nested():
            if bracket := scanner.take(_BRACKET):
                return Group((self.member(),), bracket=bracket[1] or bracket[2] or PLAIN)
            scanner.take(_OPEN)
            group = self.group()
            scanner.expect(_CLOSE, "',' or ')'")
            return group


def _group_openings(text: str) -> set[int]:
    """Where the round brackets open that hold a comma, other than one between features."""
    found: set[int] = set()
    opened: list[int | None] = []
    for sign in _SIGN.finditer(text):
        before = text[max(0, sign.start() - 20) : sign.start()]
        if sign[0] == "(":
            opened.append(None if re.search(r"[^\W\d][\w']*$", before) else sign.start())
        elif sign[0] == ")":
            if opened and opened.pop() in found and opened and opened[-1] is not None:
                found.add(opened[-1])
        elif opened and opened[-1] is not None:
            found.add(opened[-1])
    return found
