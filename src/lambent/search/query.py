"""A query is conditions on words and sentences, joined by `and`, `or` and `not`.

Conditions in square brackets must hold of one and the same word.

>>> read_query("lemma:zijn or length<=3", "linear")
Or(parts=(Text(field='lemma', pattern='zijn'), Between(field='length', low=0, high=3)))
"""

import re
import unicodedata
from typing import Literal, get_args

from msgspec import Struct

from lambent.logic.errors import LimitError, NotationError
from lambent.logic.notation import read_type, scan_type
from lambent.logic.scanner import Scanner
from lambent.logic.types import Atom, CalculusName, Type

Field = Literal["word", "lemma", "pos", "type", "order", "label", "rule", "goal", "length", "status", "id"]
FIELDS: tuple[Field, ...] = get_args(Field)
OF_SENTENCES: frozenset[Field] = frozenset({"rule", "goal", "length", "status", "id"})
MAX_QUERY = 2000  # characters
MAX_DEPTH = 40  # of brackets and negations


class Text(Struct, frozen=True):
    """A field's value fits a pattern of SQL's GLOB."""

    field: Field
    pattern: str


class Between(Struct, frozen=True):
    field: Field
    low: int
    high: int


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


Condition = Text | Between | Fits
Query = Condition | And | Or | Not | SameWord

_AND, _OR, _NOT = (re.compile(rf"(?:{signs})(?![^\s(\[])", re.IGNORECASE) for signs in ("and|&&?", r"or|\|\|?", "not"))
_END = re.compile(r"[)\]]|\Z")
_FIELD = re.compile(r"([A-Za-z]+)\s*(?:[:=]|(?=(?:[<>]=?|[≤≥])\s*\d|!=|≠))")
_UNEQUAL = re.compile("!=|≠")
_QUOTED = re.compile(r'["“]((?:[^"”]|"")*)["”]')
_BARE = re.compile(r'(?:\[\]|[^\s()\[\]"])+')
_NUMBERS = re.compile(r"([<>]=?|[≤≥])\s*(\d{1,9})\b|(\d{1,9})(?:\s*(?:\.\.|-)\s*(\d{1,9}))?\b")
_CONNECTIVE = re.compile(r"->|[→⊸/\\]")
_NO_TYPE = re.compile(r"\[|\w+\*\s")  # though they could begin a box and a product
_RULE_SIGNS = str.maketrans({"→": "->", "◇": "<>", "□": "[]", "•": "*"})
_ANY = 1 << 31


def key_of(value: str) -> str:
    """What is compared of a text: neither its letter case nor the way its accents are encoded."""
    return unicodedata.normalize("NFC", value.casefold())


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
            return self.condition(field)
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
        if field in ("order", "length"):
            return Between(field, *_range(self.scanner.expect(_NUMBERS, "a number, a range such as 5..10, or >=5")))
        quoted = self.scanner.take(_QUOTED)
        if field in ("type", "goal"):
            pattern = read_type(quoted[1], self.calculus) if quoted else scan_type(self.scanner, self.calculus)
            return Fits(field, pattern)
        value = quoted[1].replace('""', '"') if quoted else self.scanner.expect(_BARE, f"the {field} to find")[0]
        if field == "rule":
            value = value.translate(_RULE_SIGNS)
        literal = r"[\[?*]" if quoted or field == "rule" else r"[\[?]"
        return Text(field, re.sub(literal, r"[\g<0>]", key_of(value)))


def _range(found: re.Match[str]) -> tuple[int, int]:
    sign, bound, low, high = found.groups()
    if not sign:
        return int(low), int(high or low)
    strict = sign in "<>"
    return (0, int(bound) - strict) if sign[0] in "<≤" else (int(bound) + strict, _ANY)
