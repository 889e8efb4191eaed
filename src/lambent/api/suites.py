"""Test suites for written grammars, in the layout of XLE's test files: sentences with the counts that they should have.

>>> [(case.text, str(case.expected)) for case in read_suite(["# verbs", "Ada sings (2+1 0.03 17)", "*NP: sings"])]
[('Ada sings', '2+1'), ('NP: sings', '0')]
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import inf
from typing import NamedTuple

from lambent.api.parser import Parser
from lambent.files import read_bytes
from lambent.lfg import Analysis, LfgParser
from lambent.logic.errors import LambentError
from lambent.logic.types import Type
from lambent.record import Record

# (optimal+suboptimal seconds subtrees); a number before `!` is the expected one, and `~` marks fragments.
_RESULT = re.compile(r"\s*\((?:(\d{1,9})!\s*)?(?:([~*]*)(-?\d{1,9})(?:\+(\d{1,12}))?(?:\s+[\d.]+){0,2})?\s*\)\s*$")
_STAR = re.compile(r"^(\S+:\s+)?\*\s*")
_PREFIX = re.compile(r"(\S+):\s+(?=\S)")
_VERDICT = re.compile(r"^(?:ERROR|MISMATCH)\b[^:]*:\s*")
_OWN_EXAMPLE = re.compile(r'"\s*(try|fails):([^"]+)"')


class Expectation(NamedTuple):
    """The range of the number of readings, and the number that should lose by optimality marks, if one is given."""

    least: int = 1
    most: float = inf
    suboptimal: int | None = None

    def __str__(self) -> str:
        return "a reading" if self.most == inf else str(Count(self.least, self.suboptimal or 0))


class Count(NamedTuple):
    """It is not `certain` if a search was cut short."""

    optimal: int
    suboptimal: int = 0
    certain: bool = True

    def __str__(self) -> str:
        return f"{self.optimal}+{self.suboptimal}" if self.suboptimal else str(self.optimal)

    def meets(self, expected: Expectation) -> bool:
        is_within = expected.least <= self.optimal <= expected.most and (self.certain or expected.most == inf)
        return is_within and expected.suboptimal in (None, self.suboptimal)


class SuiteCase(NamedTuple):
    """A sentence on the lines from `line` to `last_line`, counted from 1."""

    text: str
    expected: Expectation
    line: int
    last_line: int
    goal: Type | None = None


def read_suite(lines: Sequence[str]) -> list[SuiteCase]:
    """As in XLE, an empty line ends a sentence. But where most paragraphs have several lines, each line is one."""
    paragraphs = [list(own) for is_text, own in groupby(_uncommented(lines), key=lambda pair: bool(pair[1])) if is_text]
    joins = 2 * sum(len(paragraph) == 1 for paragraph in paragraphs) > len(paragraphs)
    cases = []
    for paragraph in paragraphs:
        start = 0
        for end, (_, text) in enumerate(paragraph, 1):
            if not joins or end == len(paragraph) or _RESULT.search(text) or _opens_case(paragraph[end][1]):
                whole = " ".join(text for _, text in paragraph[start:end])
                cases.append(_case(whole, paragraph[start][0], paragraph[end - 1][0]))
                start = end
    return [case for case in cases if case.text]


def _opens_case(line: str) -> bool:
    return bool(_STAR.match(line) or _PREFIX.match(line))


def _uncommented(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """A comment is a line that begins with `#`, or lines that stand in quotation marks from beginning to end."""
    texts, last = [line.strip() for line in lines], 0
    for number, text in enumerate(texts, 1):
        if number > last and text.startswith('"'):
            closes = (end for end in range(number, len(texts) + 1) if '"' in texts[end - 1][end == number :])
            end = next(closes, 0)
            last = end if end and texts[end - 1].count('"') == 1 + (end == number) and texts[end - 1][-1] == '"' else 0
        yield number, "" if number <= last or text.startswith("#") else text


def _case(text: str, line: int, last_line: int) -> SuiteCase:
    """A count outweighs a star. XLE's negative counts stand for a search that failed, and expect nothing."""
    text, stars = _STAR.subn(r"\1", _VERDICT.sub("", text))
    expected = Expectation(0, 0) if stars else Expectation()
    if (result := _RESULT.search(text)) and (result[1] or result[3]):
        wanted, marks, optimal, suboptimal = result.groups()
        text = text[: result.start()]
        if wanted or "~" in marks:
            expected = Expectation(*[int(wanted or 0)] * 2)
        else:
            count = int(optimal)
            expected = (
                Expectation(count, count, int(suboptimal) if suboptimal else None) if count >= 0 else Expectation(0)
            )
    return SuiteCase(text, expected, line, last_line)


def own_examples(parser: Parser) -> list[SuiteCase]:
    """The examples in a grammar's file: in LFG, comments such as `"try: Ada sings"` and `"fails: sings Ada"`."""
    if not isinstance(parser.engine, LfgParser):
        trials = getattr(getattr(parser.engine, "grammar", None), "examples", ())
        expectations = {True: Expectation(), False: Expectation(0, 0)}
        return [SuiteCase(own.text, expectations[own.parses], own.line, own.line, own.goal) for own in trials]
    lines = read_bytes(parser.source.grammar).decode(errors="replace").splitlines() if parser.source.grammar else []
    found = ((number, match) for number, line in enumerate(lines, 1) for match in _OWN_EXAMPLE.finditer(line))
    return [_case("*" * (match[1] == "fails") + match[2].strip(), number, number) for number, match in found]


def run_case(parser: Parser, case: SuiteCase, budget: int | None = None) -> tuple[Count, Record]:
    """Only whole parses count. A prefix such as `NP:` names the goal, if the grammar has such a category or type."""
    text, goal = case.text, case.goal
    if prefix := _PREFIX.match(text):
        try:
            text, goal = text[prefix.end() :], parser.options(goal=prefix[1]).goal
        except LambentError:
            text = case.text
    record = parser(text, goal=goal, budget=budget, fragments=False)
    if isinstance(record, Analysis):
        return Count(record.count, record.suboptimal, not record.out_of_steps and record.status != "refused"), record
    is_certain = record.status in ("failed", "empty") or (record.status == "proved" and not record.reason)
    return Count(len(record.readings) if record.status == "proved" else 0, certain=is_certain), record


def with_counts(lines: Sequence[str], counted: Sequence[tuple[SuiteCase, Count]]) -> list[str]:
    """The lines of a suite with these counts in the place of the old. An uncertain count is not recorded."""
    found = list(lines)
    for case, count in counted:
        if count.certain:
            found[case.last_line - 1] = f"{_RESULT.sub('', found[case.last_line - 1]).rstrip()} ({count})"
    return found


def suite_lines(parser: Parser, cases: Sequence[SuiteCase]) -> list[str]:
    """A suite that has a grammar's own examples."""
    goals = (f"{parser.engine.calculus.show_type(case.goal).replace(' ', '')}: " if case.goal else "" for case in cases)
    texts = (goal + "*" * (not case.expected.most) + case.text for case, goal in zip(cases, goals, strict=True))
    return [line for text in texts for line in (text, "")]
