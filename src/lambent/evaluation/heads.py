"""What `lambent evaluate` says about a model's supertagger and backward parser."""

from collections.abc import Callable, Sequence

from lambent.evaluation.eliminations import score_eliminations
from lambent.evaluation.tagging import BETAS, align, tagging_report, untagged
from lambent.files import FilePath
from lambent.logic.errors import LambentError
from lambent.parsing.backward.splitter import Contiguity
from lambent.parsing.engine import Engine, Options
from lambent.parsing.tagged import WithHeads
from lambent.record import Record
from lambent.tagging.store import load_counts
from lambent.tagging.tagger import best_types


def evaluate_tagging(gold: Sequence[Record], engine: Engine, folder: FilePath, max_words: int | None = None) -> str:
    """The tables for any engine's supertags and, if it mixes them from two sources, for its tagger alone."""
    gold, counts, beta = [record for record in gold if any(best_types(record))], load_counts(folder), min(BETAS)

    def report(tag: Callable[[list[Record]], None]) -> str:
        tag(copies := [untagged(record) for record in gold])
        return tagging_report(align(gold, copies, max_words), counts)

    tables = report(lambda records: engine.tag(records, Options(beta=beta)))
    if isinstance(engine, WithHeads) and (tagger := engine.tagger):
        tables += f"\n\nThe constructive tagger alone:\n{report(lambda records: tagger.tag(records, beta))}"
    return tables


def evaluate_backward(gold: Sequence[Record], engine: Engine) -> str:
    """The backward parser's scores on gold types, with the engine's splitter if it has one."""
    if any(record.calculus != "linear" for record in gold):
        raise LambentError("the backward parser works on linear types; leave out --method backward")
    cases = []
    for record in gold:
        for reading in record.readings[:1]:
            splitter = engine.splitter_for(record) if isinstance(engine, WithHeads) else None
            cases.append((reading, splitter(reading.types) if splitter else Contiguity()))
    return str(score_eliminations(cases))
