"""A query is conditions on words and sentences, joined by `and`, `or` and `not`.

Conditions in square brackets must hold of one and the same word.

>>> read_query("lemma:zijn or length<=3", "linear")
Or(parts=(Glob(field='lemma', pattern='zijn'), Between(field='length', low=0, high=3.0)))
"""

import math
import re
from fnmatch import fnmatchcase
from typing import Literal, NoReturn, get_args

from msgspec import Struct

from lambent.logic.errors import LimitError, NotationError
from lambent.logic.notation import read_type, scan_type
from lambent.logic.scanner import Scanner
from lambent.logic.types import Atom, CalculusName, Type
from lambent.record import Status
from lambent.text.cleaning import clean_word

Field = Literal[
    "word", "lemma", "pos", "type", "order", "label", "rule", "goal", "length", "status", "id", "confidence"
]
FIELDS: tuple[Field, ...] = get_args(Field)
OF_SENTENCES: frozenset[Field] = frozenset({"rule", "goal", "length", "status", "id", "confidence"})
MAX_QUERY = 2000  # characters
MAX_DEPTH = 40  # of brackets and negations


class Glob(Struct, frozen=True):
    """A field's value fits a pattern of SQL's GLOB."""

    field: Field
    pattern: str


class Between(Struct, frozen=True):
    field: Field
    low: float
    high: float


class Fits(Struct, frozen=True):
    """A type or goal is an instance of a pattern."""

    field: Field
    pattern: Type


class And(Struct, frozen=True):
    parts: tuple["Query", ...]


class Or(Struct, frozen=True):
    parts: tuple["Query", ...]


class Not(Struct, frozen=True):
    body: "Query"


class SameWord(Struct, frozen=True):
    body: "Query"


Condition = Glob | Between | Fits
Query = Condition | And | Or | Not | SameWord

_AND, _OR, _NOT = (re.compile(rf"(?:{signs})(?![^\s(\[])", re.IGNORECASE) for signs in ("and|&&?", r"or|\|\|?", "not"))
_END = re.compile(r"[)\]]|\Z")
_FIELD = re.compile(r"([A-Za-z]+)\s*(?:[:=]|(?=[<>≤≥]|!=|≠))")
_COMPARISON = re.compile("[<>≤≥]")
_BROKEN_ARROW = re.compile(r"(?:[-─]\w+[-─>]|[-=─]+>)(?=\s+[\w?(])")
_UNEQUAL = re.compile("!=|≠")
_QUOTED = re.compile(r'["“]((?:[^"”]|"")*)["”]')
_BARE = re.compile(r'(?:\[\]|[^\s()\[\]"])+')
_NUMBERS = re.compile(r"([<>]=?|[≤≥])\s*(\d{1,9})\b|(\d{1,9})(?:\s*(?:\.\.|-)\s*(\d{1,9}))?\b")
_SHARE = r"(?:0?\.\d{1,9}|1\.0{1,9}|[01])"
_SHARES = re.compile(rf"(?:([<>]=?|[≤≥])\s*({_SHARE})|({_SHARE})(?:\s*(?:\.\.|-)\s*({_SHARE}))?)(?![\w.,%])")
_CONNECTIVE = re.compile(r"->|[→⊸/\\]")
_NO_TYPE = re.compile(r"\[|\w+\*\s")  # though they could begin a box and a product
_RULE_SIGNS = str.maketrans({"→": "->", "◇": "<>", "□": "[]", "•": "*"})
_WHOLE = _NUMBERS, "a number, a range such as 5..10, or >=5"
_NUMERIC = {"order": _WHOLE, "length": _WHOLE, "confidence": (_SHARES, "a share from 0 to 1, as in >=0.9 or 0.2..0.5")}


def key_of(value: str) -> str:
    """What is compared of a text: its clean word, without letter case."""
    return clean_word(value).casefold()


def read_query(text: str, calculus: CalculusName) -> Query:
    """Types are read in the notation of `calculus`. The empty query finds every sentence."""
    if len(text) > MAX_QUERY:
        raise LimitError(f"the query is longer than the limit of {MAX_QUERY} characters")
    if not text.strip():
        return And(())
    reader = _Reader(Scanner(text), calculus)
    try:
        query = reader.alternatives(0)
    except RecursionError:
        raise LimitError("a type in the query is nested too deeply") from None
    reader.scanner.finish()
    return query


class _Reader(Struct):
    scanner: Scanner
    calculus: CalculusName

    def alternatives(self, depth: int) -> Query:
        parts = [self.conjunction(depth)]
        while self.scanner.take(_OR):
            parts.append(self.conjunction(depth))
        return Or(tuple(parts)) if parts[1:] else parts[0]

    def conjunction(self, depth: int) -> Query:
        parts = [self.operand(depth)]
        while self.scanner.take(_AND) or not (self.scanner.peek(_OR) or self.scanner.peek(_END)):
            parts.append(self.operand(depth))
        return And(tuple(parts)) if parts[1:] else parts[0]

    def operand(self, depth: int) -> Query:
        scanner = self.scanner
        if depth > MAX_DEPTH:
            scanner.fail(f"nested more than {MAX_DEPTH} deep")
        if scanner.take(_NOT):
            return Not(self.operand(depth + 1))
        if scanner.peek(_AND) or scanner.peek(_OR):
            scanner.fail("expected a condition; to find this word, put it in double quotes")
        if found := scanner.peek(_FIELD):
            field = next((field for field in FIELDS if field == found[1].lower()), None)
            if field is None:
                scanner.fail(f"there is no field {found[1]}; the fields are {', '.join(FIELDS)}")
            scanner.take(_FIELD)
            if scanner.peek(_UNEQUAL) and found[0][-1] not in ":=":
                scanner.fail(f"write this as [not {field}:...]")
            if scanner.peek(_COMPARISON) and found[0][-1] not in ":=" and field not in _NUMERIC:
                scanner.fail(f"only {', '.join(_NUMERIC)} can be compared; write {field}:...")
            return self.condition(field)
        if scanner.position and (found := scanner.peek(_BROKEN_ARROW)):
            scanner.fail(f"an arrow is written -> or -label->; to find {found[0]} as a word, put it in double quotes")
        if pattern := self.complex_type():
            return Fits("type", pattern)
        if scanner.take("("):
            query = self.alternatives(depth + 1)
            scanner.expect(")", "')'")
            return query
        if scanner.take("["):
            query = self.alternatives(depth + 1)
            scanner.expect("]", "']'")
            return SameWord(query)
        return self.condition("word")

    def complex_type(self) -> Type | None:
        """A type with an arrow or a slash needs no `type:` before it."""
        if self.scanner.peek(_NO_TYPE):
            return None
        start = self.scanner.position
        try:
            type_ = scan_type(self.scanner, self.calculus)
            if not isinstance(type_, Atom) and _CONNECTIVE.search(self.scanner.text, start, self.scanner.position):
                return type_
        except NotationError:
            if _CONNECTIVE.search(read := self.scanner.text[start : self.scanner.position]) and read[0] not in "([":
                raise
        self.scanner.position = start
        return None

    def condition(self, field: Field) -> Condition:
        start = self.scanner.position
        if field in _NUMERIC:
            low, high = _range(found := self.scanner.expect(*_NUMERIC[field]))
            if low > high and found[4]:
                self.fail_at(start, "a range goes from low to high")
            return Between(field, low, high)
        quoted = self.scanner.take(_QUOTED)
        if field in ("type", "goal"):
            pattern = read_type(quoted[1], self.calculus) if quoted else scan_type(self.scanner, self.calculus)
            return Fits(field, pattern)
        value = quoted[1].replace('""', '"') if quoted else self.scanner.expect(_BARE, f"the {field} to find")[0]
        if field == "status" and not any(fnmatchcase(status, value.lower()) for status in get_args(Status)):
            self.fail_at(start, f"there is no status {value}; there are {', '.join(get_args(Status))}")
        if field == "rule":
            value = value.translate(_RULE_SIGNS)
        literal = r"[\[?*]" if quoted or field == "rule" else r"[\[?]"
        return Glob(field, re.sub(literal, r"[\g<0>]", key_of(value)))

    def fail_at(self, position: int, cause: str) -> NoReturn:
        self.scanner.position = position
        self.scanner.fail(cause)


def _range(found: re.Match[str]) -> tuple[float, float]:
    sign, number, low, high = found.groups()
    if not sign:
        return float(low), float(high or low)
    is_upper = sign[0] in "<≤"
    bound = math.nextafter(float(number), -math.inf if is_upper else math.inf) if sign in "<>" else float(number)
    return (0, bound) if is_upper else (bound, math.inf)
