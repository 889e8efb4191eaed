r"""Suspect entries of an extracted lexicon: those that are rare where something else is usual.

An entry is a word with its tag and formula. As in Moot's (2010) clean-up, the lexicon is read in three ways: the
formulas of each frequent word, the formulas of each tag, and the tags of each formula.

>>> from lambent.logic.notation import read_type
>>> usual, odd = (TypedWord("le", "DET", read_type(text, "lambek")) for text in ("np/n", r"n\n"))
>>> lexicon = CountedLexicon(Counter({usual: 99, odd: 1}), {usual: "1", odd: "42"})
>>> [(suspect.view, suspect.entry.formula, suspect.sentence) for suspect in find_suspects(lexicon)]
[('word', n\n, '42'), ('tag', n\n, '42')]
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import NamedTuple

from lambent.logic.types import CalculusName, Type
from lambent.record import Record
from lambent.tagging.tagger import best_types

SHARE = 0.02  # of its word, tag or formula, below which an entry is suspect
MOST = 2  # occurrences, above which it is not


class TypedWord(NamedTuple):
    word: str
    tag: str
    formula: Type


class CountedLexicon(NamedTuple):
    """How often each entry occurs, and the id of the first sentence that has it. Formulas are shown in `calculus`."""

    counts: Counter[TypedWord]
    sentences: dict[TypedWord, str]
    calculus: CalculusName = "lambek"

    @property
    def formulas(self) -> set[Type]:
        return {entry.formula for entry in self.counts}


class Suspect(NamedTuple):
    """In the `view`, `occurrences` out of `among` are like this entry. `sentence` has an example."""

    view: str
    entry: TypedWord
    occurrences: int
    among: int
    sentence: str


# Each view groups the entries by one field, and asks which values of another are rare in the group.
_VIEWS: dict[str, Callable[[TypedWord], tuple[Hashable, Hashable]]] = {
    "word": lambda entry: (entry.word, entry.formula),
    "tag": lambda entry: (entry.tag, entry.formula),
    "formula": lambda entry: (entry.formula, entry.tag),
}


def lexicon_of(records: Iterable[Record]) -> CountedLexicon:
    lexicon = CountedLexicon(Counter(), {})
    for record in records:
        if record.calculus != lexicon.calculus:
            lexicon = lexicon._replace(calculus=record.calculus)
        for token, formula in zip(record.tokens, best_types(record), strict=False):
            if formula:
                entry = TypedWord(token.form.lower(), token.tag or token.pos or "", formula)
                lexicon.counts[entry] += 1
                lexicon.sentences.setdefault(entry, record.id)
    return lexicon


def find_suspects(lexicon: CountedLexicon, share: float = SHARE, most: int = MOST) -> Iterator[Suspect]:
    """The suspects of each view in turn, the least likely first."""
    for view, fields in _VIEWS.items():
        groups: Counter[Hashable] = Counter()
        pairs: Counter[Hashable] = Counter()
        for entry, count in lexicon.counts.items():
            groups[fields(entry)[0]] += count
            pairs[fields(entry)] += count
        every = (
            Suspect(view, entry, pairs[fields(entry)], groups[fields(entry)[0]], sentence)
            for entry, sentence in lexicon.sentences.items()
        )
        rare = [suspect for suspect in every if suspect.occurrences <= min(most, share * suspect.among)]
        yield from sorted(rare, key=lambda suspect: suspect.occurrences / suspect.among)
