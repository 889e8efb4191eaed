"""From a record to its sequence: the discourse representation is drafted, labelled and expanded."""

from functools import cache
from itertools import accumulate, pairwise

from lambent.record import Record
from lambent.sbn.amounts import add_clock_times
from lambent.sbn.drafting import Drafter
from lambent.sbn.drafts import Draft
from lambent.sbn.expansion import expand
from lambent.sbn.glossaries import glossary
from lambent.sbn.labelling import label
from lambent.sbn.placing import drop_tag, place
from lambent.sbn.senses import Senses
from lambent.sbn.sequences import Box, quoted
from lambent.sbn.tables import load_tables
from lambent.semantics.drs import read_drs

_KINDS = {"NOUN": "noun", "VERB": "verb", "ADJ": "adjective", "PROPN": "name"}


def sequence_of(record: Record, language: str) -> str:
    """The meaning of a sentence's first reading, or of a discourse, in the notation of the Parallel Meaning Bank."""
    draft = draft_of(record, language)
    label(draft, senses_of(language))
    return expand(draft)


@cache
def senses_of(language: str) -> Senses:
    return Senses(language, load_tables())


def draft_of(record: Record, language: str) -> Draft:
    sentences, listed = record.sentences or [record], glossary(language)
    tokens = [token for sentence in sentences for token in sentence.tokens]
    lemmas = ((token.lemma or token.form).lower() for token in tokens)
    draft = Draft(tokens, [listed.get(lemma, [lemma])[0] for lemma in lemmas], [], [Box()])
    if drs := record.drs or (record.readings and record.readings[0].drs):
        Drafter(draft, read_drs(drs)).run()
    bounds = [0, *accumulate(len(sentence.tokens) for sentence in sentences)]
    for sentence, (start, end) in zip(sentences, pairwise(bounds), strict=True):
        if not (sentence.readings and sentence.readings[0].drs):
            _add_words(draft, start, end)
        add_clock_times(draft, start, end)
        drop_tag(draft, end)
    place(draft, bounds[:-1])
    return draft


def _add_words(draft: Draft, start: int, end: int) -> None:
    """A sentence without a meaning still has the concepts of its words."""
    for number, token in enumerate(draft.tokens[start:end], start):
        if kind := _KINDS.get(token.pos or ""):
            node = draft.add(kind, (token.lemma or token.form).lower(), number, draft.boxes[0])
            node.value = quoted(token.form)
