"""What the learner finds, as text or JSON: the lexicons, and on request the steps that lead to them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from math import log10

import msgspec

from lambent.certify import certify, claim_of
from lambent.corpora.graph import spaced_tokens
from lambent.formats.pictures.picture import draw
from lambent.formats.text import table
from lambent.learning import Learner, LearntLexicon
from lambent.learning.samples import Example, show_recipe
from lambent.logic.notation import show_type
from lambent.logic.terms import show_term
from lambent.logic.types import Type
from lambent.record import Record

FORMAT = 1
MAX_SHOWN = 20  # general form lexicons, and proofs of one sentence in text
_JSON = msgspec.json.Encoder(enc_hook=lambda type_: show_type(type_, "lambek"))


def learnt_json(learner: Learner, lexicons: Sequence[LearntLexicon], complete: bool, steps: bool) -> str:
    """`ranked` counts the lexicons, from the first, that are known to be in their place in the order by size."""
    found: dict[str, object] = {
        "format": FORMAT,
        "lexicons": [lexicon.entries for lexicon in lexicons],
        "ranked": sum(lexicon.ranked for lexicon in lexicons),
        "complete": complete,
        "accepted": learner.accepted,
        "skipped": [{"line": error.line, "cause": error.cause} for error in learner.skipped],
    }
    if steps:
        sentences = [
            {"line": one.line, "words": one.words, "typing": learner.typing(one), "proofs": learner.proofs(one)}
            for one in learner.sample
        ]
        found["steps"] = {"sentences": sentences, "general_forms": list(islice(learner.general_forms(), MAX_SHOWN))}
    return _JSON.encode(found).decode() + "\n"


def learnt_text(learner: Learner, lexicons: Sequence[LearntLexicon], complete: bool, steps: bool) -> str:
    lines = [*_steps(learner), "4. Optimal unifications", ""] if steps else []
    for number, lexicon in enumerate(lexicons, 1):
        mark = "" if lexicon.ranked else ", the best found: a smaller one may exist"
        lines += [f"Lexicon {number}: {lexicon.size} entries{mark}", *_entries(lexicon.entries), ""]
    lines.append("There is no other lexicon." if complete else "There may be further lexicons.")
    return "".join(f"{line.rstrip()}\n" for line in lines)


def _steps(learner: Learner) -> Iterator[str]:
    yield from ("1. Most general typings", "")
    for example in learner.sample:
        show = show_term if example.pattern.proof else show_recipe
        yield f"line {example.line}: {show(example.pattern.term, list(example.constants))}"
        yield from table([(word, show_type(type_, "lambek")) for word, type_ in learner.typing(example)])
    yield from ("", "2. Proofs that fit the term and the word order", "")
    for example in learner.sample:
        record = _record(learner, example)
        for number in range(min(len(record.readings), MAX_SHOWN)):
            yield f"line {example.line}, proof {number + 1} of {len(record.readings)}"
            yield from (*draw(record, reading=number).text().splitlines(), "")
    yield from ("3. General form lexicons", "")
    digits = sum(log10(len(proofs)) for proofs in learner.sentences)
    total = f"{round(10**digits):,}" if digits < 9 else f"about 10^{round(digits)}"
    for number, entries in enumerate(islice(learner.general_forms(), MAX_SHOWN), 1):
        yield from (f"General form {number} of {total}", *_entries(entries), "")


def _record(learner: Learner, example: Example) -> Record:
    calculus = learner.fitter.calculus
    text, tokens = spaced_tokens(example.words)
    record = Record(id=str(example.line), text=text, calculus=calculus.name, status="empty", tokens=tokens)
    return certify(record, map(claim_of, learner.proofs(example)), calculus, identity=id)


def _entries(entries: Mapping[str, Sequence[Type]]) -> Iterator[str]:
    return table([(word, ", ".join(show_type(type_, "lambek") for type_ in types)) for word, types in entries.items()])
