"""Problems from files: tables with a premise and a hypothesis, SICK's own tables, and FraCaS's XML."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple
from xml.etree import ElementTree

from lambent.files import FilePath, name_of, read_lines
from lambent.logic.errors import LambentError
from lambent.text.spreadsheets import table_rows

_COLUMNS, _OPTIONAL = ("premise", "hypothesis"), ("label",)
_SICK, _SICK_OPTIONAL = ("sentence_A", "sentence_B"), ("entailment_judgment", "entailment_label", "pair_ID")
_HEAD_LINES = 20
_LABELS = {
    **dict.fromkeys(("entailment", "yes"), "entailment"),
    **dict.fromkeys(("contradiction", "no"), "contradiction"),
    **dict.fromkeys(("neutral", "unknown"), "neutral"),
    **dict.fromkeys(("", "-", "undef")),
}


class TextPair(NamedTuple):
    """Each text is running text, in which a blank line ends a sentence."""

    id: str
    premise: str
    hypothesis: str
    label: str | None = None


def read_pairs(path: FilePath) -> Iterator[TextPair]:
    """The problems of a file or of standard input, as a stream."""
    file, lines = name_of(path), read_lines(path)
    head = list(islice(lines, _HEAD_LINES))
    if "".join(head).lstrip().startswith("<"):
        yield from _fracas("\n".join(chain(head, lines)), file)
        return
    is_sick = any(re.search(rf"\b{_SICK[0]}\b", line, re.IGNORECASE) for line in head)
    for row in table_rows(chain(head, lines), file, *((_SICK, _SICK_OPTIONAL) if is_sick else (_COLUMNS, _OPTIONAL))):
        premise, hypothesis, *others = row.cells
        id_ = (is_sick and others.pop()) or row.id
        yield TextPair(id_, premise, hypothesis, _label(max(others), file, row.line))


def _label(text: str, file: str, line: int | None = None) -> str | None:
    if (key := text.strip().lower()) not in _LABELS:
        raise LambentError(f"the label is `{text[:30]}`; expected entailment, contradiction or neutral", file, line)
    return _LABELS[key]


def _fracas(text: str, file: str) -> Iterator[TextPair]:
    try:
        problems = list(ElementTree.fromstring(text.lstrip()).iter("problem"))
    except ElementTree.ParseError as error:
        raise LambentError(f"the XML is broken: {error}", file, error.position[0]) from None
    if not problems:
        raise LambentError("expected FraCaS's XML, with a <problem> for each problem", file)
    for number, problem in enumerate(problems, 1):
        premise, hypothesis = (
            "\n\n".join(" ".join("".join(part.itertext()).split()) for part in problem.iter(tag)) for tag in "ph"
        )
        yield TextPair(
            problem.get("id", str(number)), premise, hypothesis, _label(problem.get("fracas_answer", ""), file)
        )
