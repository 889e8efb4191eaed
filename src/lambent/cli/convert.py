"""`lambent convert`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from lambent.bank import bank_lines, decode_record
from lambent.checking import check_record
from lambent.cli._files import FILE
from lambent.cli._running import running_options
from lambent.cli._writing import (
    Numbered,
    format_option,
    meanings_option,
    scopes_option,
    width_option,
    write_each,
    write_records,
)
from lambent.files import STANDARD_STREAM
from lambent.logic.errors import LambentError
from lambent.record import Record
from lambent.run import Plan

_BATCH_SIZE = 256


@click.command()
@click.argument("banks", nargs=-1, type=FILE)
@format_option
@meanings_option
@scopes_option
@width_option
@click.option("--split", type=click.Path(path_type=Path), metavar="DIR", help="Write a file for each sentence here.")
@running_options
def convert(
    banks: tuple[str, ...],
    format_: str | None,
    meanings: Path | str | None,
    scopes: int,
    width: float | None,
    split: Path | None,
    plan: Plan,
) -> None:
    """Write the records of `parse`, `extract`, `tag` or `prove` in another format, or add meanings to them.

    BANKS are files of JSON records; without any, standard input is read. Every proof is checked first. What a format
    cannot hold gets that format's empty entry, and the reason goes to standard error.

    \b
    Examples:
      lambent convert bank.jsonl --format lambeq -o trees.jsonl
      lambent convert bank.jsonl --format latex --split proofs
    """
    if scopes and not meanings:
        raise click.UsageError("--scopes needs --meanings")
    job, lines = partial(_start, meanings, scopes), enumerate(bank_lines(banks or (STANDARD_STREAM,)), 1)
    if split is None:
        counts = write_records(job, lines, plan, format_, "text", _BATCH_SIZE, width)
    elif plan.output or plan.resume or not format_:
        raise click.UsageError("--split needs --format, and goes with neither -o nor --resume")
    else:
        counts = write_each(job, lines, plan, format_, _BATCH_SIZE, width, split)
    if counts.keys() == {"error"}:
        raise LambentError("none of the records could be used; `lambent check` says why")
    if counts["error"]:
        click.echo(f"{counts['error']:,} of {counts.total():,} records are errors; `lambent check` says why.", err=True)


def _start(meanings: Path | str | None, scopes: int) -> Callable[[list[Numbered]], list[Record]]:
    def work(batch: list[Numbered]) -> list[Record]:
        records = [_checked(number, *line) for number, line in batch]
        if meanings:
            from lambent.semantics.sentences import add_meanings

            add_meanings(records, meanings, scopes)
        return records

    return work


def _checked(number: int, file: str, line_number: int, line: str) -> Record:
    """The record on a line, or one that says what is wrong with it."""
    try:
        check_record(record := decode_record(line))
    except LambentError as error:
        reason = str(LambentError(error.cause, file, line_number))
        return Record(id=str(number), text="", calculus="linear", status="error", reason=reason)
    return record
