"""`lambent check`."""

from collections import Counter
from collections.abc import Callable

import click

from lambent.bank import BankLine, bank_lines, decode_record
from lambent.checking import check_record
from lambent.cli._files import FILE
from lambent.cli._running import jobs_option
from lambent.files import STANDARD_STREAM
from lambent.logic.errors import LambentError
from lambent.run import Plan, Result, run


@click.command()
@click.argument("banks", nargs=-1, type=FILE)
@jobs_option
def check(banks: tuple[str, ...], jobs: int | None) -> None:
    """Verify every proof of a bank, and all that its record says of it.

    Without BANKS, standard input is read. The exit status is 1 if any record is rejected.

    \b
    Example:
      lambent check bank.jsonl
    """
    counts = run(_start, bank_lines(banks or [STANDARD_STREAM]), Plan(jobs=jobs), size=512, unit="records")
    rejected, proofs = counts.pop("rejected", 0), counts.pop("proofs", 0)
    listed = "".join(f", {count:,} {status}" for status, count in counts.most_common())
    click.echo(
        f"{counts.total() + rejected:,} records{listed}; {proofs:,} proofs pass, {rejected:,} records are rejected."
    )
    if rejected:
        raise click.exceptions.Exit(1)


def _start() -> Callable[[list[BankLine]], Result]:
    return _check


def _check(batch: list[BankLine]) -> Result:
    counts: Counter[str] = Counter()
    messages = []
    for name, number, line in batch:
        try:
            check_record(record := decode_record(line))
            counts.update({record.status: 1, "proofs": len(record.readings)})
        except LambentError as error:
            counts["rejected"] += 1
            messages.append(str(LambentError(error.cause, name, number)))
    return Result(b"", counts, messages)
