r"""Learning a lexicon from sentences with their λ-terms, by optimal unification (OUTL; Fulop 2002).

>>> lexicon = next(learn("sings(Mary) : Mary sings\nsings(Susan) : Susan sings").lexicons())
>>> lexicon.entries
{'Mary': [?a], 'sings': [?a\s], 'Susan': [?a]}
"""

import os
import re
from collections.abc import Collection, Iterable, Iterator
from logging import getLogger

from lambent.bank import decode_record, encode_record
from lambent.calculi import LAMBEK, Calculus
from lambent.files import FilePath, name_of, read_lines
from lambent.grammars.proving import load_logic
from lambent.learning.learner import DEFAULT_BUDGET, Learner
from lambent.learning.lexicons import LearntLexicon
from lambent.learning.proved import example_of, own_calculus
from lambent.learning.samples import Example, read_example
from lambent.logic.errors import LambentError
from lambent.logic.structures import Logic
from lambent.record import Record
from lambent.text.words import uncommented

__all__ = ["Learner", "LearntLexicon", "learn"]

_TEXT = re.compile(r"\n|\s:|:\s|\):")  # what a line of a sample has, and the name of a file seldom
_RECORD = re.compile(r'\s*\{\s*"')


def learn(
    sample: FilePath | Iterable[str | Record],
    logic: Logic | FilePath | None = None,
    budget: int = DEFAULT_BUDGET,
    apart: Collection[str] = (),
) -> Learner:
    """The learner for a sample or a bank: its text, its lines or records, or the path of its file.

    The logic is NL by default, and for a bank its own. No word that is only an argument gets one of the atoms `apart`.
    A bad line is a warning of the logger `lambent`, unless every line is bad.
    """
    file = None
    if isinstance(sample, str) and _TEXT.search(sample) and not os.path.isfile(sample):  # noqa: PTH113 (long names)
        sample = sample.removeprefix("\ufeff").splitlines()
    elif isinstance(sample, str | os.PathLike):
        file, sample = name_of(sample), read_lines(sample)
    lines = [line if isinstance(line, str) else encode_record(line).decode() for line in sample]
    calculus = LAMBEK.with_logic(load_logic(logic)) if logic else own_calculus(filter(_RECORD.match, lines))

    learner = Learner(_examples(lines, calculus), calculus, budget, file, [apart] if isinstance(apart, str) else apart)
    for error in learner.skipped:
        getLogger("lambent").warning("%s; the line is skipped", str(error).partition("\n")[0])
    return learner


def _examples(lines: Iterable[str], calculus: Calculus) -> Iterator[Example | LambentError]:
    """The example on each line that has one, or what is wrong with it."""
    for number, line in enumerate(lines, 1):
        try:
            if _RECORD.match(line):
                yield example_of(decode_record(line), number, calculus)
            elif (text := uncommented(line)).strip():
                yield read_example(text, number)
        except LambentError as error:
            yield error.at(None, number)
