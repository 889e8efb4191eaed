"""`lambent check`."""

from collections import Counter
from collections.abc import Callable, Iterator

import click

from lambent.certify import check_record
from lambent.files import name_of, read_lines
from lambent.logic.errors import LambentError
from lambent.record import check_layout, decode_record
from lambent.run import Plan, Result, run

_Line = tuple[str, int, str]


@click.command()
@click.argument("banks", nargs=-1, required=True)
@click.option(
    "-j", "--jobs", type=click.IntRange(1, 1024), metavar="N", help="Processes. [default: all cores if it pays]"
)
def check(banks: tuple[str, ...], jobs: int | None) -> None:
    """Verify every proof of a bank, and all that its record says of it. The exit status is 1 if any is rejected.

    \b
    Example:
      lambent check bank.jsonl
    """
    counts = run(_start, bank_lines(banks), Plan(jobs=jobs), size=512, unit="records")
    rejected, proofs = counts.pop("rejected", 0), counts.pop("proofs", 0)
    listed = "".join(f", {count:,} {status}" for status, count in counts.most_common())
    click.echo(
        f"{counts.total() + rejected:,} records{listed}; {proofs:,} proofs pass, {rejected:,} records are rejected."
    )
    if rejected:
        raise click.exceptions.Exit(1)


def bank_lines(banks: tuple[str, ...]) -> Iterator[_Line]:
    for bank in banks:
        lines = ((name_of(bank), number, line) for number, line in enumerate(read_lines(bank), 1) if line.strip())
        if (first := next(lines, None)) is None:
            raise LambentError("the bank is empty", name_of(bank))
        try:
            check_layout(first[2])
        except LambentError as error:
            raise error.at(*first[:2]) from None
        if not first[2].lstrip().startswith("{"):
            other = "XML" if first[2].lstrip().startswith("<") else "a treebank or plain text"
            raise LambentError(
                f"expected a bank of JSON records, but this is {other}; see `lambent extract`", *first[:2]
            )
        yield first
        yield from lines


def _start() -> Callable[[list[_Line]], Result]:
    return _check


def _check(batch: list[_Line]) -> Result:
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
