"""A sentence of CoNLL-U as one decision a word: all that extraction uses of its features and enhanced edges.

>>> from lambent.corpora.conllu import read_sentences
>>> rows = ["1 Ada _ PROPN _ _ 2 nsubj _ _", "2 reads _ VERB _ VerbForm=Fin 0 root _ _",
...         "3 and _ CCONJ _ _ 4 cc _ _", "4 laughs _ VERB _ VerbForm=Fin 2 conj _ _"]
>>> arcs_of(next(read_sentences(rows, "example.conllu")))
Arcs(heads=[1, -1, 3, 1], labels=['nsubj', 'root', 'cc', 'conj'], categories=['', 's', '', 's'], \
extra=[(3, 'nsubj', 0)])
"""

import re
from collections.abc import Iterator

from lambent.corpora.conllu import Sentence, Word
from lambent.corpora.graph import MAX_GAPS
from lambent.extraction.universal.relations import RELATIVE, SHAREABLE, SUBJECTS, VERB_FORMS, VERBAL, base
from lambent.logic.errors import LimitError
from lambent.record import Arcs, Dependency

_LABEL = re.compile(r"\w+(?::\w+)*")


def arcs_of(sentence: Sentence) -> Arcs:
    """The basic tree, a category for verbs and relative pronouns, and the further roles of shared words."""
    words = sentence.words
    enhanced = any(word.enhanced for word in words)
    extra = list(_further_edges(words) if enhanced else _shared_subjects(words))
    if len(extra) > MAX_GAPS:
        raise LimitError(f"the sentence has more than the limit of {MAX_GAPS:,} enhanced edges beside its tree")
    return Arcs([word.head for word in words], [word.relation for word in words], [*map(_category, words)], extra)


def _category(word: Word) -> str:
    if "Rel" in word.features.get("PronType", "") or any(relation == "ref" for _, relation in word.enhanced):
        return RELATIVE
    return VERB_FORMS.get(word.features.get("VerbForm", ""), "") if word.upos in VERBAL else ""


def _further_edges(words: list[Word]) -> Iterator[Dependency]:
    """The enhanced edges between words that the basic tree does not join.

    One such as `obl:in`, which names a preposition, gets the word's basic relation.
    """
    for dependent, word in enumerate(words):
        for head, label in word.enhanced:
            if not 0 <= head < len(words) or head in (word.head, dependent):
                continue
            if base(label) in SHAREABLE and _LABEL.fullmatch(label):
                yield head, label, dependent
            elif base(label) == base(word.relation):
                yield head, word.relation, dependent


def _shared_subjects(words: list[Word]) -> Iterator[Dependency]:
    """Without enhanced edges, a verb that has no subject shares that of the conjunct before it."""
    subjects = {word.head: index for index, word in enumerate(words) if base(word.relation) in SUBJECTS}
    expletive = {word.head for word in words if word.relation in ("expl", "expl:subj", "expl:impers")}
    latest = dict(subjects)
    for index, word in enumerate(words):
        if word.relation != "conj" or word.features.get("Mood") == "Imp":
            continue
        if index in subjects:
            latest[word.head] = subjects[index]
        elif word.upos in VERBAL and word.head in latest and index not in expletive:
            yield index, words[latest[word.head]].relation, latest[word.head]
