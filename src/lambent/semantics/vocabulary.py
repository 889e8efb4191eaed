"""The tables of a lexicon: the classes that words belong to, and the numbers that they stand for.

>>> from lambent.semantics.reader import read_declarations
>>> lines = ["tags past = VBD", "lemmas factive = know", "value 20 = twenty", "value 5 = five", "value 100 = hundred"]
>>> vocabulary = Vocabulary(list(read_declarations("\\n".join(lines))))
>>> sorted(vocabulary.classes(Token("knew", 0, 4, "know", "VERB", "VBD")))
['factive', 'past']
>>> [vocabulary.number(Token(form, 0, 0, pos="NUM")) for form in ("twenty-five", "1,500.25", "4th", "many")]
[25, 1500.25, 4, None]
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from fnmatch import translate
from functools import lru_cache

from lambent.logic.errors import LambentError, located
from lambent.record import Token
from lambent.semantics.contexts import spellings
from lambent.semantics.reader import Declaration
from lambent.text.words import folded

_SIGNS = {"point": ".", "comma": ","}
_DIGITS = re.compile(r"([-+]?[0-9][0-9., ]{0,30})[^\W\d]{0,4}")  # the letters are an ordinal's
_FRACTION = re.compile(r"([0-9]{1,9})/([1-9][0-9]{0,8})")
_THOUSANDS = re.compile(r"[., ](?=[0-9]{3}(?![0-9]))")


class _Table:
    """The classes of a spelling. A member with a `*` is a pattern, and `member/POS` asks for a UPOS tag too."""

    def __init__(self, lines: Iterable[Declaration]) -> None:
        self.listed: dict[str, list[str]] = defaultdict(list)
        patterns: dict[str, list[str]] = defaultdict(list)
        for line in lines:
            for member in map(folded, line.members):
                for name in map(folded, line.names):
                    if "*" in member:
                        patterns[name].append(translate(member if "/" in member else f"{member}/*"))
                    else:
                        self.listed[member].append(name)
        self.patterns = [(name, re.compile("|".join(members))) for name, members in patterns.items()]
        self.any = re.compile("|".join(pattern.pattern for _, pattern in self.patterns))

    def classes(self, spelling: str, pos: str) -> list[str]:
        tagged = f"{spelling}/{pos}"
        fitting = [name for name, pattern in self.patterns if pattern.match(tagged)] if self.any.match(tagged) else []
        return [*self.listed.get(spelling, ()), *self.listed.get(tagged, ()), *fitting]


class Vocabulary:
    def __init__(self, declarations: Sequence[Declaration]) -> None:
        tables = (_Table(line for line in declarations if line.kind == kind) for kind in ("words", "lemmas", "tags"))
        self._words, self._lemmas, tags = tables
        self._of_tag = lru_cache(1 << 12)(tags.classes)
        self._decimal = next((_SIGNS[line.names[0]] for line in declarations if line.kind == "decimal"), ".")
        lines = [line for line in declarations if line.kind == "value"]
        self._values = {folded(member): _value(line) for line in reversed(lines) for member in line.members}
        self._parts = re.compile("|".join(map(re.escape, sorted(self._values, key=len, reverse=True))) or "$.")

    def classes(self, token: Token) -> frozenset[str]:
        """The token's own classes, and those of its form, lemma and tag."""
        (form, lemma), pos = spellings(token.form, token.lemma), (token.pos or "").lower()
        tagged = self._of_tag((token.tag or "").lower(), pos)
        return frozenset(
            [
                *token.classes,
                *_spelling(token),
                *self._words.classes(form, pos),
                *self._lemmas.classes(lemma, pos),
                *tagged,
            ]
        )

    def number(self, token: Token) -> float | None:
        """What a token stands for, if it is in digits, has a `value`, or is a numeral made of words that have."""
        form, lemma = spellings(token.form, token.lemma)
        if (listed := self._values.get(form, self._values.get(lemma))) is not None:
            return listed
        if form.isalpha() and token.pos != "NUM":
            return None
        if found := _FRACTION.fullmatch(form):
            return _tidy(int(found[1]) / int(found[2]))
        if found := _DIGITS.fullmatch(form):
            return self._in_digits(found[1].rstrip("., "))
        if token.pos not in ("NUM", "ADJ") or len(form) > 100 or self._parts.sub("", form).strip("-"):
            return None
        return total([self._values[part] for part in self._parts.findall(form)])

    def _in_digits(self, digits: str) -> float | None:
        whole, _, decimals = digits.partition(self._decimal)
        try:
            return _tidy(float(f"{_THOUSANDS.sub('', whole)}.{decimals}".rstrip(".").replace(",", ".")))
        except ValueError:
            return None


def _spelling(token: Token) -> list[str]:
    """The classes of an uninflected noun that may be a name which the tagger missed."""
    form = token.form
    if (
        not form[:1].isupper()
        or token.pos not in ("NOUN", "X", "PRON")
        or form.lower() != (token.lemma or form).lower()
    ):
        return []
    return ["capitals"] if form.isupper() and len(form) > 2 else ["capitalised"] * (token.pos != "PRON")


def total(parts: Sequence[float]) -> float:
    """The number that a row of numerals spells: hundreds and more multiply what is smaller before them.

    >>> total([2, 100, 5, 1000, 40]), total([3.5, 10**6])
    (205040, 3500000)
    """
    terms: list[float] = []
    for part in parts:
        factor = 0.0
        while part >= 100 and terms and terms[-1] < part:
            factor += terms.pop()
        terms.append((factor or 1) * part)
    return _tidy(sum(terms))


def _tidy(number: float) -> float:
    return int(number) if number == int(number) and abs(number) < 2**63 else round(number, 6)


def _value(line: Declaration) -> float:
    with located(line.file, line.line):
        if len(line.names) > 1 or not re.fullmatch(r"-?[0-9]{1,18}(\.[0-9]+)?", line.names[0]):
            raise LambentError("expected one number, as in  value 2 = two, both")
    return _tidy(float(line.names[0]))
