r"""The three notations for types. Reading what was printed gives back the same type, in ASCII or in Unicode.

>>> print(show_type(read_type("(np -obj1-> ssub) -> np", "linear"), unicode=True))
(np ─obj1→ ssub) → np
>>> print(show_type(read_type(r"(n\n)/(s/◇₁□₁np)", "lambek")))
(n\n)/(s/<1>[1]np)
>>> print(show_type(read_type(r"(S[dcl]\NP)/NP", "ccg"), "lambek"))
(NP\S(dcl))/NP
"""

import re
from functools import lru_cache
from typing import NamedTuple

from lambent.logic.scanner import MAX_NESTING, Scanner
from lambent.logic.types import (
    PLAIN,
    Arrow,
    Atom,
    Box,
    CalculusName,
    Diamond,
    Product,
    Star,
    Type,
    Variable,
    over,
    parts,
    under,
)


class Notation(NamedTuple):
    """How a calculus writes its types, and which connectives it has besides arrows."""

    slashes: bool
    modal: bool  # products, diamonds and boxes
    result_first: bool
    marks: bool  # whether punctuation marks are atoms
    feature_brackets: tuple[str, str]


NOTATIONS: dict[CalculusName, Notation] = {
    "linear": Notation(slashes=False, modal=False, result_first=False, marks=False, feature_brackets=("(", ")")),
    "lambek": Notation(slashes=True, modal=True, result_first=False, marks=False, feature_brackets=("(", ")")),
    "ccg": Notation(slashes=True, modal=False, result_first=True, marks=True, feature_brackets=("[", "]")),
}

_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_RAISED = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_NAME = re.compile(r"[^\W\d₀-₉][\w']*")
_FEATURE = re.compile(r"\w+")
_PUNCTUATION = re.compile(r"[,.;:]")
_VARIABLE = re.compile(r"\?(\w+)")
_LINEAR = re.compile(r"[-─]([\w:-]+?)(?:->|→)|->|→|⊸")
MODE = r"\{\w+\}|⟨\w+⟩|[0-9₀-₉]*"  # after a slash, a product or a comma
_SLASH = re.compile(rf"([/\\])({MODE})")
_PRODUCT = re.compile(rf"[*•⊗]({MODE})")
_DIAMOND = re.compile(r"<([\w:-]*)>|[◇♦◊](?:⟨([\w:-]+)⟩|([0-9₀-₉]*))")
_BOX = re.compile(r"\[([\w:-]*)\]|[□☐](?:⟨([\w:-]+)⟩|([0-9₀-₉]*))")
_STAR = re.compile(r"[*⋆]")


@lru_cache(maxsize=1 << 14)
def belongs_to(type_: Type, calculus: CalculusName) -> bool:
    """Whether a type has only the connectives of a calculus. The notations read those of the others too."""
    if isinstance(type_, Atom | Variable):
        return True
    if isinstance(type_, Arrow):
        allowed = bool(type_.direction) == NOTATIONS[calculus].slashes
    else:
        allowed = NOTATIONS[calculus].modal and not isinstance(type_, Star)
    return allowed and all(belongs_to(part, calculus) for part in parts(type_))


@lru_cache(maxsize=1 << 16)
def read_type(text: str, calculus: CalculusName = "linear") -> Type:
    """The type that `text` spells in the notation of `calculus`."""
    scanner = Scanner(text)
    type_ = scan_type(scanner, calculus)
    scanner.finish()
    return type_


def scan_type(scanner: Scanner, calculus: CalculusName) -> Type:
    """Read one type inside a longer line, such as a sequent or a lexical entry."""
    type_ = _scan_arrows(scanner, calculus)
    if type_.size > MAX_NESTING and _depth(type_) > MAX_NESTING:  # a row of slashes nests without brackets
        scanner.fail(f"nested more than {MAX_NESTING} deep")
    return type_


def _depth(type_: Type) -> int:
    depth, level = 0, {type_}
    while level := {part for whole in level for part in parts(whole)}:
        depth += 1
    return depth


def _scan_arrows(scanner: Scanner, calculus: CalculusName) -> Type:
    with scanner.nested():
        type_ = _scan_factors(scanner, calculus)
        if arrow := scanner.take(_LINEAR):
            return Arrow(type_, _scan_arrows(scanner, calculus), arrow[1] or "")
        return type_


def _scan_factors(scanner: Scanner, calculus: CalculusName) -> Type:
    """A product with a space before it joins whole functors: `a/b * b/c` is `(a/b)*(b/c)`."""
    left = _scan_slashes(scanner, calculus)
    if not (product := scanner.take(_PRODUCT)):
        return left
    with scanner.nested():
        return Product(left, _scan_factors(scanner, calculus), read_mode(product[1]))


def _scan_slashes(scanner: Scanner, calculus: CalculusName) -> Type:
    operands = [_scan_product(scanner, calculus)]
    slashes: list[tuple[str, str]] = []
    while slash := scanner.peek(_SLASH):
        if not NOTATIONS[calculus].result_first and slashes and slashes[0][0] != slash[1]:
            scanner.fail("/ and \\ side by side are ambiguous: add brackets")
        if len(slashes) >= MAX_NESTING:
            scanner.fail(f"nested more than {MAX_NESTING} deep")
        scanner.take(_SLASH)
        slashes.append((slash[1], read_mode(slash[2])))
        operands.append(_scan_product(scanner, calculus, after_slash=True))
    if not NOTATIONS[calculus].result_first and slashes and slashes[0][0] == "\\":
        type_ = operands.pop()
        for argument, (_, mode) in zip(reversed(operands), reversed(slashes), strict=True):
            type_ = under(argument, type_, mode)
        return type_
    type_ = operands[0]
    for argument, (sign, mode) in zip(operands[1:], slashes, strict=True):
        type_ = over(type_, argument, mode) if sign == "/" else under(argument, type_, mode)
    return type_


def _scan_product(scanner: Scanner, calculus: CalculusName, after_slash: bool = False) -> Type:
    left = _scan_operand(scanner, calculus)
    if not scanner.peek(_PRODUCT) or scanner.text[scanner.position - 1].isspace():
        return left
    with scanner.nested():
        mode, right = read_mode(scanner.expect(_PRODUCT, "'*'")[1]), _scan_product(scanner, calculus)
    if after_slash and scanner.peek(_SLASH):
        scanner.fail("a product between two slashes is ambiguous: add brackets, or spaces around it")
    return Product(left, right, mode)


def _scan_operand(scanner: Scanner, calculus: CalculusName) -> Type:
    if name := scanner.take(_NAME):
        return Atom(name[0], _scan_features(scanner, calculus))
    if variable := scanner.take(_VARIABLE):
        return Variable(variable[1])
    if NOTATIONS[calculus].marks and (mark := scanner.take(_PUNCTUATION)):
        return Atom(mark[0])
    if scanner.take("("):
        type_ = _scan_arrows(scanner, calculus)
        scanner.expect(")", "')'")
        return type_
    with scanner.nested():
        if sign := scanner.take(_DIAMOND):
            return Diamond(_scan_operand(scanner, calculus), read_mode(sign[1] or sign[2] or sign[3]))
        if sign := scanner.take(_BOX):
            return Box(_scan_operand(scanner, calculus), read_mode(sign[1] or sign[2] or sign[3]))
        if scanner.take(_STAR):
            return Star(_scan_operand(scanner, calculus))
    scanner.fail("expected a type")


def _scan_features(scanner: Scanner, calculus: CalculusName) -> tuple[Type, ...]:
    """The features of an atom, whose bracket must touch its name."""
    opening, closing = NOTATIONS[calculus].feature_brackets
    if not scanner.text.startswith(opening, scanner.position):
        return ()
    scanner.take(opening)
    with scanner.nested():
        features = scanner.listed(lambda: _scan_feature(scanner, calculus))
    scanner.expect(closing, "a comma or the end of the features")
    return tuple(features)


def _scan_feature(scanner: Scanner, calculus: CalculusName) -> Type:
    if variable := scanner.take(_VARIABLE):
        return Variable(variable[1])
    return Atom(scanner.expect(_FEATURE, "a feature")[0], _scan_features(scanner, calculus))


def read_mode(written: str | None) -> str:
    return written.strip("{}⟨⟩").translate(_RAISED) if written else PLAIN


def show_mode(mode: str, unicode: bool = False) -> str:
    if mode.isascii() and mode.isdigit():
        return "" if mode == PLAIN else subscript(mode) if unicode else mode
    return f"⟨{mode}⟩" if unicode else f"{{{mode}}}"


@lru_cache(maxsize=1 << 16)
def show_type(type_: Type, calculus: CalculusName | None = None, unicode: bool = False) -> str:
    """Spell a type. Without `calculus`, a type that starts with a capital atom is shown as in CCG."""
    calculus = calculus or _usual_notation(type_)

    def operand(part: Type) -> str:
        shown = show_type(part, calculus, unicode)
        return f"({shown})" if isinstance(part, Arrow | Product) else shown

    match type_:
        case Atom(name, ()):
            return name
        case Atom(name, features):
            listed = ",".join(show_type(feature, calculus) for feature in features)
            return name + listed.join(NOTATIONS[calculus].feature_brackets)
        case Variable(name):
            return f"?{name}"
        case Arrow(argument, result, label, ""):
            arrow = (f"─{label}→" if label else "→") if unicode else (f"-{label}->" if label else "->")
            return f"{operand(argument)} {arrow} {show_type(result, calculus, unicode)}"
        case Arrow(argument, result, label, direction):
            left, right = (
                (argument, result) if direction == "\\" and not NOTATIONS[calculus].result_first else (result, argument)
            )
            return f"{operand(left)}{direction}{show_mode(label or PLAIN, unicode)}{operand(right)}"
        case Product(left, right, mode):
            return f"{operand(left)}{'•' if unicode else '*'}{show_mode(mode, unicode)}{operand(right)}"
        case Diamond(body, mode) | Box(body, mode):
            sign, opening, closing = "◇<>" if isinstance(type_, Diamond) else "□[]"
            if not unicode:
                return f"{opening}{mode}{closing}{operand(body)}"
            return f"{sign}{show_mode(mode, unicode)}{operand(body)}"
        case Star(body):
            return f"{'⋆' if unicode else '*'}{operand(body)}"
    raise TypeError(f"not a type: {type(type_).__name__}")


def subscript(text: str) -> str:
    """The text with its digits lowered."""
    return text.translate(_LOWERED)


def _usual_notation(type_: Type) -> CalculusName:
    while not isinstance(type_, Atom | Variable):
        type_ = parts(type_)[0]
    return "ccg" if isinstance(type_, Atom) and not type_.name[0].islower() else "lambek"
