"""From a record to its sequence: the discourse representation is drafted, labelled and expanded."""

from functools import cache
from itertools import accumulate, pairwise

from lambent.bundle import bundled_languages, language_of, language_table
from lambent.record import Record
from lambent.sbn.amounts import add_clock_times
from lambent.sbn.drafting import Drafter
from lambent.sbn.drafts import SequenceDraft
from lambent.sbn.expansion import expand
from lambent.sbn.glossaries import PIVOT, glossary
from lambent.sbn.idioms import (
    add_expletives,
    add_intervals,
    add_portions,
    add_times,
    drop_tag,
    join_idioms,
    name_titles,
    nest_compounds,
    turn_participles,
)
from lambent.sbn.labelling import label
from lambent.sbn.placing import generalise, place
from lambent.sbn.ranking import load_tables
from lambent.sbn.senses import Senses
from lambent.sbn.sequences import SequenceBox, quoted
from lambent.semantics.drs import read_drs

_KINDS = {"NOUN": "noun", "VERB": "verb", "ADJ": "adjective", "PROPN": "name"}


def sequence_of(record: Record, language: str | None = None) -> str:
    """The meaning of a sentence's first reading, or of a discourse, in the notation of the Parallel Meaning Bank."""
    language = language or record.language or _language(record.sentences[0] if record.sentences else record)
    draft = draft_of(record, language)
    label(draft, senses_of(language))
    return expand(draft)


def _language(sentence: Record) -> str:
    """That of a bank which does not name its own, by its scheme of annotation or else by its calculus."""
    fitting = (code for code in bundled_languages() if language_table(code).get("calculus") == sentence.calculus)
    return (language_of(sentence.scheme) if sentence.scheme else next(fitting, None)) or PIVOT


def has_meaning(sentence: Record) -> bool:
    return bool(sentence.readings and sentence.readings[0].drs)


@cache
def senses_of(language: str) -> Senses:
    return Senses(language, load_tables())


def draft_of(record: Record, language: str) -> SequenceDraft:
    sentences, listed = record.sentences or [record], glossary(language)
    tokens = [token for sentence in sentences for token in sentence.tokens]
    lemmas = ((token.lemma or token.form).lower() for token in tokens)
    draft = SequenceDraft(tokens, [listed.get(lemma, [lemma])[0] for lemma in lemmas], [], [SequenceBox()])
    if drs := record.drs or (record.readings and record.readings[0].drs):
        Drafter(draft, read_drs(drs)).run()
    join_idioms(draft, listed)
    add_expletives(draft)
    nest_compounds(draft)
    add_portions(draft)
    turn_participles(draft)
    add_times(draft)
    add_intervals(draft)
    bounds = [0, *accumulate(len(sentence.tokens) for sentence in sentences)]
    for sentence, (start, end) in zip(sentences, pairwise(bounds), strict=True):
        if not has_meaning(sentence):
            _add_words(draft, start, end)
        add_clock_times(draft, start, end)
        name_titles(draft, start, end)
        drop_tag(draft, end)
    place(draft, bounds[:-1])
    generalise(draft)
    return draft


def _add_words(draft: SequenceDraft, start: int, end: int) -> None:
    """A sentence without a meaning still has the concepts of its words."""
    for number, token in enumerate(draft.tokens[start:end], start):
        if kind := _KINDS.get(token.pos or ""):
            node = draft.add(kind, (token.lemma or token.form).lower(), number, draft.boxes[0])
            node.value = quoted(token.form)
