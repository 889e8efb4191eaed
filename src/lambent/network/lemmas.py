"""Lemmas by the ending of a word and its tag: the longest ending seen in training says how to rewrite the word.

>>> lemmatiser = Lemmatiser.learn([("kippen", "mv", "kip"), ("ruiten", "mv", "ruit"), ("boeken", "mv", "boek")])
>>> lemmatiser("Lippen", "mv"), lemmatiser("stoelen", "mv")
('lip', 'stoel')
>>> Lemmatiser.learn([("lambada", "PROPN", "lambada")])("Ada", "PROPN")
'Ada'
"""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from os.path import commonprefix

LEMMAS = "lemmas.json"
Edit = tuple[bool, str, int, str]  # keep the case, cut this prefix, cut so many letters off the end, add this
Rules = dict[str, dict[str, Edit]]  # by tag and ending; "^" is the start of the word
_NAME = "PROPN"  # a name keeps its capital, whichever words taught the rule for its ending
_LONGEST_PREFIX = 3
_LONGEST_WORD = 40


class Lemmatiser:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._cached = lru_cache(maxsize=1 << 17)(self._lemma)

    def __call__(self, form: str, tag: str) -> str:
        return self._cached(form, tag)

    def _lemma(self, form: str, tag: str) -> str:
        form = unicodedata.normalize("NFC", form)
        edits, marked = self.rules.get(tag, {}), "^" + form.lower().replace("’", "'")
        for start in range(max(0, len(marked) - _LONGEST_WORD), len(marked) + 1):
            if (edit := edits.get(marked[start:])) and edit[2] <= len(form):
                keep_case, prefix, cut, ending = edit
                is_name = tag.startswith(_NAME) and not form.isupper()
                stem = (form if keep_case or is_name else form.lower())[: len(form) - cut]
                return stem.removeprefix(prefix) + ending or form
        return form

    @classmethod
    def learn(cls, examples: Iterable[tuple[str, str, str]]) -> "Lemmatiser":
        """Learn from triples of form, tag and lemma. An ending is kept only if it overrules a shorter one."""
        lemmas: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for form, tag, lemma in examples:
            lemmas[form, tag][lemma] += 1
        votes: dict[tuple[str, str], Counter[Edit]] = defaultdict(Counter)
        for (form, tag), seen in lemmas.items():
            marked, edit = "^" + form.lower(), _edit(form, seen.most_common(1)[0][0])
            for length in range(edit[2], min(len(marked), _LONGEST_WORD) + 1):
                votes[tag, marked[len(marked) - length :]][edit] += seen.total() if length == len(marked) else 1
        rules: Rules = defaultdict(dict)
        for (tag, ending), counted in sorted(votes.items(), key=lambda item: len(item[0][1])):
            shorter = (rules[tag].get(ending[start:]) for start in range(1, len(ending) + 1))
            inherited, (best, count) = next(filter(None, shorter), None), counted.most_common(1)[0]
            if inherited is None or count > counted[inherited]:
                rules[tag][ending] = best
        return cls(dict(rules))


def _edit(form: str, lemma: str) -> Edit:
    keep_case = lemma != lemma.lower() and form[:1] == lemma[:1]
    form = form if keep_case else form.lower()
    shared = [len(commonprefix([form[start:], lemma])) for start in range(_LONGEST_PREFIX + 1)]  # noqa: RUF071
    start = shared.index(max(shared)) if max(shared) >= 3 else 0
    return keep_case, form[:start], len(form) - start - shared[start], lemma[shared[start] :]
