"""Lemmas by the ending of a word and its tag: the longest ending seen in training says how to rewrite the word.

A language's dictionary, which is stored as rules of the same kind, is asked before the rules that a model learnt.

>>> lemmatiser = Lemmatiser.learn([("kippen", "mv", "kip"), ("ruiten", "mv", "ruit"), ("boeken", "mv", "boek")])
>>> lemmatiser("Lippen", "mv"), lemmatiser("stoelen", "mv")
('lip', 'stoel')
>>> Lemmatiser.learn([("lambada", "PROPN", "lambada")])("Ada", "PROPN")
'Ada'
>>> Lemmatiser({}, "nl")("ving", "VERB\\tWW(pv,verl,ev)"), Lemmatiser({}, "fr")("croient", "VERB\\tV")
('vangen', 'croire')
"""

import gzip
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from os.path import commonprefix

import msgspec

from lambent.bundle import language_file
from lambent.text.cleaning import clean_word

LEMMAS, DICTIONARY = "lemmas.json", "lemmas.json.gz"
Edit = tuple[bool, str, int, str]  # keep the case, cut this prefix, cut so many letters off the end, add this
Rules = dict[str, dict[str, Edit]]  # by tag and ending; "^" is the start of the word
_NAME = "PROPN"  # a name keeps its capital, whichever words taught the rule for its ending
_LONGEST_PREFIX = 3
_LONGEST_WORD = 40


@cache
def _dictionary(language: str) -> Rules:
    """A language's rules, by a pattern for the tags that they serve, in the order in which they are tried."""
    path = language_file(language, DICTIONARY)
    return msgspec.json.decode(gzip.decompress(path.read_bytes()), type=Rules) if path else {}


class Lemmatiser:
    def __init__(self, rules: Rules, language: str = "") -> None:
        self.rules, self._dictionary = rules, _dictionary(language)
        self._cached, self._tables = lru_cache(maxsize=1 << 15)(self._lemma), cache(self._tables_for)

    def __call__(self, form: str, tag: str) -> str:
        return self._cached(form, tag)

    def _tables_for(self, tag: str) -> list[dict[str, Edit]]:
        listed = [edits for pattern, edits in self._dictionary.items() if re.match(pattern, tag)]
        return [*listed, self.rules.get(tag, {})]

    def _lemma(self, form: str, tag: str) -> str:
        form = clean_word(form)
        marked = "^" + form.lower()
        is_plain = form.replace("-", "").isalpha() and (form.isupper() or form[1:] == marked[2:])
        for edits in self._tables(tag)[0 if is_plain else -1 :]:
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
