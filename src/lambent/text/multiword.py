"""Multi-word tokens: what a treebank writes as one and analyses as several, learnt from that treebank.

A table maps a written form, in lower case, to its words. An entry that starts with `-` is for an ending.

>>> from lambent.text.tokeniser import split_at_spaces
>>> table = {"du": ["de", "le"], "-łem": ["ł", "em"]}
>>> [(token.form, token.surface) for token in MultiwordSplitter(table)(split_at_spaces("Du czytałem"))]
[('De', 'Du'), ('le', 'Du'), ('czytał', None), ('em', None)]
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

from lambent.record import Token

Table = dict[str, list[str]]
_LONGEST_ENDING = 8  # letters
_STEM_LETTERS = (1, 2)  # that an ending has in front of its clitics
_LEAST_FORMS, _LEAST_SHARE = 3, 0.8  # of the forms with an ending, those that must be split there


def learn_multiword(sentences: Iterable[Sequence[Token]]) -> Table:
    """The endings that are nearly always split off, and each form whose usual words those do not give."""
    seen: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for tokens in sentences:
        for written, words in _written_forms(tokens):
            seen[written.lower()][tuple(word.lower() for word in words)] += 1
    usual = {form: counts.most_common(1)[0][0] for form, counts in seen.items()}
    endings = Counter(
        (words[0][-letters:], *words[1:])
        for form, words in usual.items()
        for letters in _STEM_LETTERS
        if len(words) > 1 and len(words[0]) > letters and "".join(words) == form
    )
    forms = Counter(form[-length:] for form in usual for length in range(2, min(len(form), _LONGEST_ENDING + 1)))
    table = {
        f"-{''.join(words)}": list(words)
        for words, count in endings.items()
        if count >= _LEAST_FORMS and 0 < _LEAST_SHARE * forms["".join(words)] <= count
    }
    return table | {form: list(words) for form, words in usual.items() if _words(table, form) != words}


def _written_forms(tokens: Sequence[Token]) -> Iterator[tuple[str, list[str]]]:
    """Each written word with its words: those of one range, or those whose letters touch."""
    written, words = "", []
    for before, token in zip([None, *tokens], tokens, strict=False):
        if before and before.start == token.start:
            words.append(token.form)
        elif before and before.end == token.start and written[-1].isalpha() and token.form[0].isalpha():
            written, words = written + (token.surface or token.form), [*words, token.form]
        else:
            if written[:1].isalpha():
                yield written, words
            written, words = token.surface or token.form, [token.form]
    if written[:1].isalpha():
        yield written, words


def _words(table: Table, form: str) -> tuple[str, ...]:
    """The words of a form, with its capitals."""
    lower = form.lower()
    words = table.get(lower) if form[0] != "-" else None
    for length in range(min(len(lower) - 1, _LONGEST_ENDING), 1, -1):
        if not words and (ending := table.get(f"-{lower[-length:]}")):
            words = [lower[:-length] + ending[0], *ending[1:]]
    if not words or not all(words):
        return (form,)
    if "".join(words) == lower and len(lower) == len(form):
        return tuple(form[start:end] for start, end in pairwise(accumulate(map(len, words), initial=0)))
    return (words[0].capitalize() if form[0].isupper() else words[0], *words[1:])


class MultiwordSplitter:
    """Splits the multi-word tokens of a sentence. Words that are not slices of their token name it as `surface`."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._words = lru_cache(maxsize=1 << 15)(lambda form: _words(table, form))

    def __call__(self, tokens: list[Token]) -> list[Token]:
        if not self.table:
            return tokens
        found = []
        for token in tokens:
            words, start = self._words(token.form), token.start
            if len(words) == 1:
                found.append(token)
            elif "".join(words) == token.form:
                found += [Token(word, start, start := start + len(word)) for word in words]
            else:
                found += [Token(word, start, token.end, surface=token.form) for word in words]
        return found
