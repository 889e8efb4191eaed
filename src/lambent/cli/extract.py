"""`lambent extract`."""

from collections.abc import Callable
from functools import partial
from typing import get_args

import click

from lambent.cli._running import running_options
from lambent.corpora.sources import Piece, pieces
from lambent.extraction.extractors import extract_piece
from lambent.extraction.lexicon import count_entries, describe_lexicon
from lambent.extraction.settings import Settings
from lambent.files import read_text
from lambent.logic.errors import LambentError
from lambent.logic.notation import CALCULI, Calculus
from lambent.record import Status, encode_record
from lambent.run import Plan, Result, run


@click.command()
@click.argument("sources", nargs=-1, required=True)
@click.option(
    "--calculus", type=click.Choice(CALCULI, case_sensitive=False), help="[default: the treebank's usual one]"
)
@click.option("--tables", metavar="FILE", help="TOML that replaces atoms, labels or other tables (linear).")
@click.option("--erase-labels", is_flag=True, help="Leave the arrows without dependency labels (linear).")
@click.option("--grammar", type=click.Choice(["raw", "cleaned", "compact"]), help="For French. [default: cleaned]")
@running_options
def extract(
    sources: tuple[str, ...],
    calculus: Calculus | None,
    tables: str | None,
    erase_labels: bool,
    grammar: str | None,
    plan: Plan,
) -> None:
    """Turn treebanks into a bank of checked proofs, and describe its lexicon.

    SOURCES are files, folders, .zip or .gz: Alpino or Lassy XML, CoNLL-U, French Treebank XML, Sequoia or Penn
    brackets, CCGbank AUTO, TLGbank or supertagged text. With --quiet the lexicon is not counted.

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
    counts = run(partial(_start, settings, not plan.quiet), pieces(sources), plan, size=256, unit="trees")
    statuses = {status: counts.pop(status) for status in get_args(Status) if status in counts}
    if not plan.quiet:
        listed = ", ".join(f"{count:,} {status}" for status, count in statuses.items())
        click.echo("\n".join([f"Trees: {listed}.", *describe_lexicon(counts)]), err=True)
    if statuses.keys() == {"error"}:
        raise LambentError("none of the trees could be read")


def _start(settings: Settings, counting: bool) -> Callable[[list[Piece | LambentError]], Result]:
    def work(batch: list[Piece | LambentError]) -> Result:
        records = [extract_piece(piece, settings) for piece in batch]
        counts = count_entries(records if counting else ())
        counts.update(record.status for record in records)
        messages = [f"{record.status}: {record.reason}" for record in records if record.status in ("error", "refused")]
        return Result(b"".join([encode_record(record) + b"\n" for record in records]), counts, messages)

    return work
