r"""The meanings of sentences and of texts: from each proof to a discourse representation, and from that to a formula.

>>> from lambent.grammars import read_grammar
>>> from lambent.semantics.lexicon import read_lexicon
>>> record = read_grammar("every : np/n\ndog : n\nbarks : np\\s")("every dog barks")
>>> add_meanings([record], read_lexicon("include common\nevery : np/n {universal}"))
>>> record.readings[0].meaning
'all x1.(dog(x1) -> barks(x1))'
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice

from msgspec import UNSET
from msgspec.structs import replace

from lambent.files import FilePath
from lambent.logic.errors import LambentError, LimitError
from lambent.record import Reading, Record
from lambent.semantics.construction import Discourse
from lambent.semantics.drs import Drs, Predication, plain, predications
from lambent.semantics.evaluation import evaluate
from lambent.semantics.first_order import formula_text
from lambent.semantics.lexicon import MeaningLexicon, lexicon_for, load_lexicon
from lambent.semantics.notation import show_formula
from lambent.semantics.scopes import Order, chains_of, other_orders, reorder
from lambent.semantics.simplifying import simplified
from lambent.semantics.unfolding import Unfolder
from lambent.semantics.values import Value, read_back

NO_MEANING = "no meaning"
LexiconSource = MeaningLexicon | FilePath


def add_meanings(records: Iterable[Record], lexicon: LexiconSource, scopes: int = 0) -> None:
    """Give each reading its `drs`, its `meaning` and up to `scopes` other formulas, by a lexicon, its file or its name.

    Where there is no meaning, `reason` says why. The record of a discourse gets a meaning across its sentences.
    """
    lexicon = _loaded(lexicon)
    for record in records:
        if record.sentences is not UNSET:
            add_meanings(record.sentences, lexicon, scopes)
            _add_discourse(record, record.sentences, lexicon)
            continue
        _check_calculus(record, lexicon)
        causes, record.guessed = [], UNSET
        for reading in record.readings:
            reading.meaning, reading.drs, reading.scopes = None, None, ()
            try:
                with _bounded():
                    _interpret(record, reading, lexicon, scopes)
            except LambentError as error:
                causes.append(error.cause)
        _explain(record, causes)


def structures_of(
    records: Sequence[Record], lexicon: LexiconSource, readings: Sequence[int] | None = None
) -> list[Drs]:
    """What each sentence of a text adds to its structure, in its first reading or the one that `readings` names.

    A later box may use the referents of an earlier one, and token numbers run on. A sentence without a meaning adds
    an empty box.
    """
    lexicon = _loaded(lexicon)
    if not lexicon.representational:
        raise LambentError("a discourse representation needs a lexicon that includes a bundled one, such as `common`")
    unfolder, discourse, offset, found = Unfolder(), Discourse(), 0, []
    for record, number in zip(records, readings or [0] * len(records), strict=True):
        _check_calculus(record, lexicon)
        found.append(Drs([], []))
        if record.readings:
            known = len(discourse.homes)
            try:
                with _bounded():
                    items = unfolder.unfold(evaluate(record, record.readings[number], lexicon, offset).value)
                    found[-1] = discourse.sentence(items, unfolder.names)
            except LambentError:
                discourse.homes = dict(islice(discourse.homes.items(), known))
        offset += len(record.tokens)
    return found


def discourse_of(records: Sequence[Record], lexicon: LexiconSource, readings: Sequence[int] | None = None) -> Drs:
    """One structure for all the sentences of a text."""
    parts = structures_of(records, lexicon, readings)
    return Drs([own for part in parts for own in part.referents], [own for part in parts for own in part.conditions])


def meaning(text: Record | Sequence[Record], lexicon: LexiconSource | None = None) -> str:
    """The formula of a sentence's first reading, or of several sentences as one discourse. No record is changed.

    Without a `lexicon` it is the formula that the record has, or else that of the bundled lexicon for its types.
    """
    records = [text] if isinstance(text, Record) else text
    if not records:
        raise LambentError("there is no sentence to give a meaning")
    if lexicon is None:
        first = records[0]
        stored = first.meaning or (first.readings[0].meaning if first.readings else None)
        if stored and len(records) == 1:
            return stored
        lexicon = lexicon_for(first.sentences[0] if first.sentences else first)
    given = (sentence for record in records for sentence in record.sentences or [record])
    sentences = [replace(sentence, readings=[*map(replace, sentence.readings[:1])]) for sentence in given]
    whole = Record(id="", text="", calculus="linear", status="parsed", sentences=sentences)
    add_meanings([whole], lexicon)
    if whole.meaning is UNSET:
        raise LambentError(next((own.reason for own in sentences if own.reason), "no sentence has a reading"))
    return whole.meaning


def _interpret(record: Record, reading: Reading, lexicon: MeaningLexicon, scopes: int) -> None:
    value, guessed = evaluate(record, reading, lexicon)
    if lexicon.representational:
        drs = _structure(value)
        reading.meaning, reading.drs = formula_text(drs), plain(drs)
        if "Related(" in reading.meaning:
            guessed = sorted({*guessed, *_vaguely_related(predications(drs))})
        if scopes:
            reading.scopes = tuple(islice(_other_scopes(value, reading.meaning), scopes))
    else:
        reading.meaning = show_formula(simplified(read_back(value)))
    if guessed and reading is record.readings[0]:
        record.guessed = guessed


def _structure(value: Value, order: Order | None = None) -> Drs:
    items = (unfolder := Unfolder()).unfold(value)
    if order:
        reorder(items, order)
    return Discourse().sentence(items, unfolder.names)


def _other_scopes(value: Value, first: str) -> Iterator[str]:
    seen = {first}
    with suppress(LimitError):
        for order in other_orders(list(chains_of(Unfolder().unfold(value)))):
            if (formula := formula_text(_structure(value, order))) not in seen:
                seen.add(formula)
                yield formula


def _vaguely_related(conditions: Iterable[Predication]) -> Iterator[int]:
    return (token for condition in conditions if condition.predicate == "Related" for token in condition.tokens)


def _add_discourse(record: Record, sentences: Sequence[Record], lexicon: MeaningLexicon) -> None:
    readings = [sentence.readings[0] for sentence in sentences if sentence.readings]
    formulas = [reading.meaning for reading in readings if reading.meaning]
    lacking = sum(bool(sentence.tokens) for sentence in sentences) - len(formulas)
    record.meaning, record.drs = UNSET, UNSET
    if formulas and lexicon.representational:
        drs = discourse_of(sentences, lexicon)
        record.meaning, record.drs = formula_text(drs), plain(drs)
    elif formulas:
        record.meaning = f"({' & '.join(formulas)})" if len(formulas) > 1 else formulas[0]
    _explain(record, [f"{lacking} of the sentences, which the discourse leaves out"] * bool(lacking))


def _explain(record: Record, causes: Sequence[str]) -> None:
    if causes or record.reason:
        earlier = (record.reason or "").partition(f"{NO_MEANING}: ")[0].removesuffix("; ")
        record.reason = "; ".join(filter(None, [earlier, *(f"{NO_MEANING}: {cause}" for cause in causes[:1])])) or None


def _loaded(lexicon: LexiconSource) -> MeaningLexicon:
    return lexicon if isinstance(lexicon, MeaningLexicon) else load_lexicon(lexicon)


def _check_calculus(record: Record, lexicon: MeaningLexicon) -> None:
    if record.readings and lexicon.calculus not in (None, record.calculus):
        raise LambentError(f"the lexicon is for the {lexicon.calculus} calculus, and this is {record.calculus}")


@contextmanager
def _bounded() -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise LimitError("it is nested too deeply, or a definition does not come to an end") from None
