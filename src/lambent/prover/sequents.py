r"""A sequent asks whether a goal follows from some formulas: `np, np\s => s`.

Commas allow any bracketing. Round brackets make a constituent, `,1` joins in one mode, and `<1>(a, b)` is a bracket.

>>> sequent = read_sequent(r"np, ((np\s)/np, np) => s")
>>> sequent.formulas, sequent.antecedent.numbers(), sequent.goal
([np, (np\s)/np, np], [0, 1, 2], s)
"""

import re

from msgspec import Struct

from lambent.logic.notation import read_mode, scan_type, show_mode, show_type
from lambent.logic.postulates import BRACKET, COMMA
from lambent.logic.scanner import Scanner
from lambent.logic.structures import Group
from lambent.logic.types import PLAIN, Type


class Sequent(Struct, frozen=True):
    """`antecedent` arranges the `formulas` by their numbers, and `spans` says where each was written.

    An empty antecedent has the span of the turnstile, since a record needs a token.
    """

    formulas: list[Type]
    antecedent: Group
    goal: Type
    spans: list[tuple[int, int]] = []


_TURNSTILE = re.compile(r"=>|⇒|⊢|\|-")
_ARROW = re.compile("->|→")
_SIGN = re.compile(r"[(),∘]")
_BRACKETS = re.compile(rf"(?:(?:{BRACKET.pattern})\s*)*\(")


def read_sequent(text: str) -> Sequent:
    reader = _Reader(text)
    if turnstile := reader.scanner.peek(_TURNSTILE):
        reader.spans.append(turnstile.span())
    antecedent = Group(()) if turnstile else reader.group()
    if not _TURNSTILE.search(text) and (arrows := [*_ARROW.finditer(text)]):
        reader.scanner.position = arrows[-1].start()
        reader.scanner.fail("a sequent has '=>' before its goal; '->' is the linear arrow")
    reader.scanner.expect(_TURNSTILE, "',' or '=>'")
    goal = scan_type(reader.scanner, "lambek")
    reader.scanner.finish()
    return Sequent(reader.formulas, antecedent, goal, reader.spans)


def show_sequent(sequent: Sequent) -> str:
    """The sequent with all the brackets that its formulas were read with."""

    def show(group: Group | int, outermost: bool = False) -> str:
        if isinstance(group, int):
            return show_type(sequent.formulas[group], "lambek")
        comma = ", " if group.mode is None else f" ,{show_mode(group.mode) or PLAIN} "
        if group.bracket is not None:
            return f"<{group.bracket}>{show(group.parts[0])}"
        return comma.join(map(show, group.parts)) if outermost else f"({comma.join(map(show, group.parts))})"

    return f"{show(sequent.antecedent, True)} => {show_type(sequent.goal, 'lambek')}".lstrip()


class _Reader:
    def __init__(self, text: str) -> None:
        self.scanner = Scanner(text)
        self.formulas: list[Type] = []
        self.spans: list[tuple[int, int]] = []
        self.groups = _group_openings(text)

    def group(self) -> Group:
        members, modes = [self.member()], []
        while comma := self.scanner.take(COMMA):
            modes.append(comma[1])
            members.append(self.member())
        if any(modes) and len(modes) > 1:
            self.scanner.fail("a comma with a mode joins two parts: add round brackets")
        return Group(tuple(members), read_mode(modes[0]) if any(modes) else None)

    def member(self) -> Group | int:
        scanner = self.scanner
        opening = scanner.peek(_BRACKETS)
        if not opening or opening.end() - 1 not in self.groups:
            start = scanner.position
            self.formulas.append(scan_type(scanner, "lambek"))
            self.spans.append((start, len(scanner.text[: scanner.position].rstrip())))
            return len(self.formulas) - 1
        with scanner.nested():
            if bracket := scanner.take(BRACKET):
                return Group((self.member(),), bracket=read_mode(bracket[1] or bracket[2]))
            scanner.take("(")
            group = self.group()
            scanner.expect(")", "',' or ')'")
            return group


def _group_openings(text: str) -> set[int]:
    """Where the round brackets open that hold a comma, other than one between features."""
    found: set[int] = set()
    opened: list[int | None] = []  # None for a bracket of features
    for sign in _SIGN.finditer(text):
        before = text[max(0, sign.start() - 20) : sign.start()]
        if sign[0] == "(":
            opened.append(None if re.search(r"[^\W\d][\w']*$", before) else sign.start())
        elif sign[0] == ")":
            closes_group = bool(opened) and opened.pop() in found
            if closes_group and opened and opened[-1] is not None:
                found.add(opened[-1])
        elif opened and opened[-1] is not None:
            found.add(opened[-1])
    return found
