"""`lambent check`."""

from collections import Counter
from collections.abc import Callable
from functools import partial

import click

from lambent.bank import BankLine, bank_lines, decode_record
from lambent.checking import check_record
from lambent.cli._files import FILE
from lambent.cli._running import jobs_option
from lambent.files import STANDARD_STREAM
from lambent.logic.errors import LambentError
from lambent.logic.postulates import is_bundled
from lambent.record import Record
from lambent.run import Plan, Result, run


@click.command()
@click.argument("banks", nargs=-1, type=FILE)
@click.option("--logic", metavar="LOGIC", help="Demand this logic, bundled or in a file, of every Lambek proof.")
@jobs_option
def check(banks: tuple[str, ...], logic: str | None, jobs: int | None) -> None:
    """Verify every proof of a bank, and all that its record says of it.

    Without BANKS, standard input is read. The exit status is 1 if any record is rejected. A record may
    spell out a logic of its own, in which anything can be proved: the summary counts those, and --logic overrules them.

    \b
    Example:
      lambent check bank.jsonl
    """
    demanded = None
    if logic:
        from lambent.grammars.proving import open_logic

        demanded = open_logic(logic).source
    job = partial(_start, demanded)
    counts = run(job, bank_lines(banks or [STANDARD_STREAM]), Plan(jobs=jobs), size=512, unit="records")
    rejected, proofs, own = (counts.pop(name, 0) for name in ("rejected", "proofs", "own"))
    listed = "".join(f", {count:,} {status}" for status, count in counts.most_common())
    click.echo(
        f"{counts.total() + rejected:,} records{listed}; {proofs:,} proofs pass, {rejected:,} records are rejected."
    )
    if own:
        click.echo(f"{own:,} of these proofs rest on a logic of their own, which is not bundled; see --logic.")
    if rejected:
        raise click.exceptions.Exit(1)


def _start(logic: str | None) -> Callable[[list[BankLine]], Result]:
    return partial(_check, logic)


def _check(logic: str | None, batch: list[BankLine]) -> Result:
    counts: Counter[str] = Counter()
    messages = []
    for name, number, line in batch:
        try:
            record = decode_record(line)
            parts = [part for part in record.sentences or [record] if part.readings]
            for part in parts:
                part.logic = logic or part.logic
            check_record(record)
            counts[record.status] += 1
            for part in parts:
                counts["proofs"] += len(part.readings)
                counts["own"] += len(part.readings) * (not logic and _has_own_logic(part))
        except LambentError as error:
            counts["rejected"] += 1
            messages.append(str(LambentError(error.cause, name, number)))
    return Result(b"", counts, messages)


def _has_own_logic(record: Record) -> bool:
    """A grammar that only includes a bundled logic has none of its own."""
    lines = (line.partition("#")[0].split() for line in (record.logic or "").splitlines())
    return not is_bundled(record.logic or "NL") and any(line and line[0].lower() != "include" for line in lines)
