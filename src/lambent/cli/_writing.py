"""What the commands that write records share: `--format`, and running a job into it."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import click

from lambent.files import STANDARD_STREAM, write_atomically
from lambent.formats.registry import FORMATS, format_for, write
from lambent.logic.errors import LambentError
from lambent.record import Record
from lambent.run import Job, Plan, Result, map_batches, run

format_option = click.option(
    "-f",
    "--format",
    "format_",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    metavar="FORMAT",
    help=f"{', '.join(FORMATS)}. With -o, the default goes by the file's suffix.",
)


def write_records(
    job: Job[Any, list[Record]], items: Iterable[Any], plan: Plan, format_: str | None, default: str, size: int
) -> Counter[str]:
    """Run a job that gives records, write them, and count them by status."""
    name = format_ or (default if plan.output in (None, STANDARD_STREAM) else format_for(str(plan.output)))
    if not FORMATS[name].whole:
        return run(partial(_formatting, job, name), items, plan, size=size)
    if plan.resume:
        raise LambentError(f"a file in the format {name} cannot be resumed: write json, and then convert that")
    counts: Counter[str] = Counter()
    records = (record for _, batch in map_batches(job, items, plan, size) for record in batch)
    with write_atomically(plan.output) as stream:
        stream.writelines(write((counts.update([record.status]) or record for record in records), name))  # type: ignore[func-returns-value]
    return counts


def _formatting(job: Job[Any, list[Record]], name: str) -> Callable[[list[Any]], Result]:
    work = job()

    def formatted(batch: list[Any]) -> Result:
        records = work(batch)
        return Result(b"".join(write(records, name)), Counter(record.status for record in records))

    return formatted
