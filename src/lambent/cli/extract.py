"""`lambent extract`."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import get_args

import click

from lambent.bank import encode_record
from lambent.calculi import CALCULI
from lambent.cli._files import FILE
from lambent.cli._running import running_options
from lambent.corpora.sources import Piece, pieces
from lambent.extraction.lexicon import COUNTED_TREES, count_entries, describe_lexicon
from lambent.extraction.settings import Settings
from lambent.files import read_text
from lambent.logic.errors import LambentError
from lambent.logic.types import CalculusName
from lambent.parsing.banks import extract_piece
from lambent.record import Record, Status
from lambent.run import Plan, Result, run

_NAMED = 20  # of the files that are skipped for one reason
_Batch = list[tuple[int, Piece | LambentError]]


@click.command()
@click.argument("sources", type=FILE, nargs=-1, required=True)
@click.option(
    "--calculus", type=click.Choice(CALCULI, case_sensitive=False), help="[default: the treebank's usual one]"
)
@click.option("--tables", type=FILE, metavar="FILE", help="TOML that replaces atoms, labels or other tables (linear).")
@click.option("--erase-labels", is_flag=True, help="Leave the arrows without dependency labels (linear).")
@click.option("--grammar", type=click.Choice(["raw", "cleaned", "compact"]), help="For French. [default: cleaned]")
@running_options
def extract(
    sources: tuple[str, ...],
    calculus: CalculusName | None,
    tables: str | None,
    erase_labels: bool,
    grammar: str | None,
    plan: Plan,
) -> None:
    """Turn treebanks into a bank of checked proofs, and describe its lexicon.

    SOURCES are files, folders, .zip or .gz: Alpino or Lassy XML, CoNLL-U, French Treebank XML, Sequoia or Penn
    brackets, CCGbank AUTO, TLGbank or supertagged text. The lexicon is that of the first 100,000 trees; with --quiet
    it is not counted.

    \b
    Example:
      lambent extract treebank.zip -o bank.jsonl
    """
    settings = Settings(calculus, read_text(tables) if tables else "", erase_labels, grammar)
    if tables:
        from lambent.extraction.linear.tables import tables_of

        try:
            tables_of("alpino", settings.tables)
        except LambentError as error:
            raise error.at(tables) from None
    job = partial(_start, settings, 0 if plan.quiet else COUNTED_TREES)
    skipped: Counter[str] = Counter()
    try:
        counts = run(job, enumerate(pieces(sources, partial(_tell, skipped))), plan, size=256, unit="trees")
    finally:
        for why, count in skipped.items():
            if count > _NAMED:
                click.echo(f"skipped {count - _NAMED:,} more: {why}", err=True)
    statuses = {status: counts.pop(status) for status in get_args(Status) if status in counts}
    if not plan.quiet:
        listed = ", ".join(f"{count:,} {status}" for status, count in statuses.items())
        sample = f" The lexicon is that of the first {COUNTED_TREES:,}." * (sum(statuses.values()) > COUNTED_TREES)
        click.echo("\n".join([f"Trees: {listed}.{sample}", *describe_lexicon(counts)]), err=True)
    if statuses.keys() == {"error"}:
        raise LambentError("none of the trees could be read")


def _tell(skipped: Counter[str], name: str, why: str) -> None:
    skipped[why] += 1
    if skipped[why] <= _NAMED:
        click.echo(f"skipped {name}: {why}", err=True)


def _start(settings: Settings, counted: int) -> Callable[[_Batch], Result]:
    def work(batch: _Batch) -> Result:
        records = [extract_piece(piece, settings) for _, piece in batch]
        counts = count_entries(record for (number, _), record in zip(batch, records, strict=True) if number < counted)
        counts.update(record.status for record in records)
        messages = [_complaint(record) for record in records if record.status in ("error", "refused")]
        return Result(b"".join([encode_record(record) + b"\n" for record in records]), counts, messages)

    return work


def _complaint(record: Record) -> str:
    """The reason of a tree that could not be read names its file and line; another needs the tree's id."""
    return f"{record.status}: {f'sentence {record.id}: ' if record.text else ''}{record.reason}"
