"""Running an engine on the tokens of a gold bank: the reports of `lambent evaluate`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from tqdm import tqdm

from lambent.bank import read_bank
from lambent.corpora.sources import pieces
from lambent.evaluation.eliminations import score_eliminations
from lambent.evaluation.parsing import parsing_report
from lambent.evaluation.tagging import BETAS, align, tagging_report, untagged
from lambent.extraction.settings import Settings
from lambent.files import STANDARD_STREAM, FilePath, name_of, open_bytes
from lambent.limits import MAX_TOKENS
from lambent.logic.errors import LambentError
from lambent.logic.types import CalculusName, Type
from lambent.parsing.backward.splitter import Contiguity
from lambent.parsing.banks import extract_piece
from lambent.parsing.engine import Engine, Options
from lambent.parsing.tagged import WithHeads
from lambent.record import Record
from lambent.tagging.tagger import best_types

_BATCH_SIZE = 128  # sentences


def read_gold(source: FilePath, calculus: CalculusName) -> Iterator[Record]:
    """The records of a bank, or those that extraction gives for a treebank."""
    if not _is_bank(source):
        yield from (extract_piece(piece, Settings(calculus)) for piece in pieces([source]))
        return
    for record in read_bank(source):
        if record.calculus != calculus and record.tokens:
            raise LambentError(f"the bank is {record.calculus}, and the model is {calculus}", name_of(source))
        yield record


def _is_bank(source: FilePath) -> bool:
    if source == STANDARD_STREAM or not Path(source).is_file():
        return not Path(source).is_dir()
    with open_bytes(source) as stream:
        return stream.read(1 << 12).removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"{")


def is_scorable(record: Record, max_words: int | None = None) -> bool:
    """Whether a record has a type for each word, and at most `max_words` tokens with one."""
    types = best_types(record)
    return len(types) == len(record.tokens) <= MAX_TOKENS and 0 < sum(map(bool, types)) <= (max_words or MAX_TOKENS)


def evaluate_tagging(gold: Sequence[Record], engine: Engine, counts: Mapping[Type, int] | None) -> str:
    """The tables for any engine's supertags and, if it mixes them from two sources, for its tagger alone."""
    tagged = _run(gold, partial(engine.tag, options=Options(beta=min(BETAS))), "tagging")
    tables = tagging_report(align(gold, tagged), counts)
    if isinstance(engine, WithHeads) and engine.tagger:
        tagged = _run(gold, partial(engine.tagger.tag, beta=min(BETAS)), "tagging")
        tables += f"\n\nThe constructive tagger alone\n{tagging_report(align(gold, tagged), counts)}"
    return tables


def evaluate_parsing(gold: Sequence[Record], engine: Engine, options: Options) -> str:
    return parsing_report(gold, _run(gold, partial(engine.parse, options=options), "parsing"))


def evaluate_backward(gold: Sequence[Record], engine: Engine) -> str:
    """The backward parser's scores on gold types, with the engine's splitter if it has one."""
    learnt = engine.splitter_for if isinstance(engine, WithHeads) else lambda _: None
    cases = (
        (reading, splitter(reading.types) if (splitter := learnt(record)) else Contiguity())
        for record in tqdm(gold, "proving", unit=" sentences", disable=None, leave=False)
        for reading in record.readings[:1]
    )
    return str(score_eliminations(cases))


def _run(gold: Sequence[Record], work: Callable[[list[Record]], None], name: str) -> list[Record]:
    copies = [untagged(record) for record in gold]
    with tqdm(desc=name, total=len(copies), unit=" sentences", disable=None, leave=False) as progress:
        for start in range(0, len(copies), _BATCH_SIZE):
            work(batch := copies[start : start + _BATCH_SIZE])
            progress.update(len(batch))
    return copies
