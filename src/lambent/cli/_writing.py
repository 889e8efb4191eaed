"""What the commands that write records share: `--format` and `--meanings`, and running a job into a file."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import click

from lambent.files import STANDARD_STREAM, write_atomically, write_folder
from lambent.formats.registry import FORMATS, entry, format_for, frame, omissions, suffix_of, write
from lambent.logic.errors import LambentError
from lambent.record import Record
from lambent.run import Job, Plan, Result, map_batches, run

Numbered = tuple[int, Any]  # an input, with its number from 1

format_option = click.option(
    "-f",
    "--format",
    "format_",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    metavar="FORMAT",
    help=f"{', '.join(FORMATS)}. With -o, the default goes by the file's suffix.",
)


def _checked_lexicon(_context: click.Context, _option: click.Parameter, source: str | None) -> Path | str | None:
    """Read the lexicon once before any work is done. A user's file becomes a `Path`, which travels to a cluster."""
    if source is None:
        return None
    from lambent.semantics.lexicon import bundled_lexicons, load_lexicon

    load_lexicon(source)
    return source if source.lower() in bundled_lexicons() else Path(source)


meanings_option = click.option(
    "--meanings",
    metavar="FILE",
    callback=_checked_lexicon,
    help="Give each reading a formula, by this lexicon or by a bundled one: nl, fr or en.",
)


def write_records(
    job: Job[Any, list[Record]],
    items: Iterable[Numbered],
    plan: Plan,
    format_: str | None,
    default: str,
    size: int,
    width: float | None = None,
) -> Counter[str]:
    """Run a job that gives a record for each item, write the records, and count them by status."""
    name = format_ or (default if plan.output in (None, STANDARD_STREAM) else format_for(str(plan.output)))
    if not FORMATS[name].whole:
        header, footer = frame(name)
        return run(partial(_formatting, job, name, width), items, plan, header=header, footer=footer, size=size)
    if plan.resume:
        raise LambentError(f"a file in the format {name} cannot be resumed: write json, and then convert that")
    counts: Counter[str] = Counter()

    def counted() -> Iterator[Record]:
        for _, records in map_batches(job, items, plan, size):
            counts.update(record.status for record in records)
            yield from records

    with write_atomically(plan.output) as stream:
        stream.writelines(write(counted(), name, width))
    return counts


def write_each(
    job: Job[Any, list[Record]],
    items: Iterable[Numbered],
    plan: Plan,
    name: str,
    size: int,
    width: float | None,
    folder: Path,
) -> Counter[str]:
    """As `write_records`, but each record is a whole file in `folder`, named by its number."""
    counts: Counter[str] = Counter()
    for batch, records in map_batches(job, items, plan, size):
        for (number, _), record in zip(batch, records, strict=True):
            data, reasons = entry(record, 1, name, width)
            header, footer = frame(name)
            write_folder(folder, {f"{number}{suffix_of(name)}": header + data + footer})
            counts[record.status] += 1
            for message in omissions(record, number, name, reasons):
                click.echo(message, err=True)
    return counts


def _formatting(job: Job[Any, list[Record]], name: str, width: float | None) -> Callable[[list[Numbered]], Result]:
    work = job()

    def formatted(batch: list[Numbered]) -> Result:
        records, entries, messages = work(batch), [], []
        for (number, _), record in zip(batch, records, strict=True):
            data, reasons = entry(record, number, name, width)
            entries.append(data)
            messages += omissions(record, number, name, reasons)
        return Result(b"".join(entries), Counter(record.status for record in records), messages)

    return formatted
