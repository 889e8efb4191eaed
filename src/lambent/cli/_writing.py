"""What the commands that write records share: `--format`, `--width` and `--meanings`, and running a job into a file."""

import shutil
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from io import BytesIO
from itertools import count, takewhile
from pathlib import Path
from typing import Any

import click

from lambent.cli._files import FILE, refuse_inputs
from lambent.files import STANDARD_STREAM, FilePath, explained, write_folder
from lambent.formats.registry import FORMATS, assembler, entry, format_for, frame, omissions
from lambent.limits import MAX_READINGS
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
width_option = click.option(
    "--width",
    type=click.IntRange(0),
    metavar="N",
    callback=lambda _context, _option, width: float("inf") if width == 0 else width,
    help="Fold pictures to N characters; 0 never folds.",
)


def _checked_lexicon(_context: click.Context, _option: click.Parameter, source: str | None) -> Path | str | None:
    """Read the lexicon once before any work is done. A user's file becomes a `Path`, which travels to a cluster."""
    if source is None:
        return None
    from lambent.semantics.lexicon import bundled_lexicons, load_lexicon

    load_lexicon(source)
    return Path(source) if source.lower() not in bundled_lexicons() and Path(source).exists() else source


meanings_option = click.option(
    "--meanings",
    type=FILE,
    metavar="FILE",
    callback=_checked_lexicon,
    help="Give each reading a meaning, by this lexicon or a bundled one: nl, fr, en, pl, or ud for any language.",
)
scopes_option = click.option(
    "--scopes",
    type=click.IntRange(0, MAX_READINGS),
    default=0,
    metavar="N",
    help="List up to N other scopes of each meaning.",
)


def fitted(width: float | None, name: str, output: FilePath | None) -> float | None:
    """The width that was asked for or else, for a picture in characters that goes to a terminal, the terminal's."""
    on_screen = output in (None, STANDARD_STREAM) and sys.stdout.isatty()
    if width is None and on_screen and FORMATS[name].module == "pictures.terminal":
        return shutil.get_terminal_size().columns
    return width


def write_records(
    job: Job[Any, list[Record]],
    items: Iterable[Numbered],
    plan: Plan,
    format_: str | None,
    default: str,
    size: int,
    width: float | None,
) -> Counter[str]:
    """Run a job that gives a record for each item, write the records, and count them by status."""
    name = format_for(plan.output, format_, default)
    header, footer = frame(name)
    entries = partial(_formatting, job, name, fitted(width, name, plan.output))
    return run(entries, items, plan, header=header, footer=footer, assemble=assembler(name), size=size)


def write_each(
    job: Job[Any, list[Record]],
    items: Iterable[Numbered],
    plan: Plan,
    name: str,
    size: int,
    width: float | None,
    folder: Path,
) -> Counter[str]:
    """As `write_records`, but each record is a whole file in `folder`, named by its number.

    The files of an earlier, longer run go: those whose numbers follow on without a gap.
    """
    counts: Counter[str] = Counter()
    suffix = FORMATS[name].suffix
    refuse_inputs((path for path in folder.glob(f"*{suffix}") if path.name[0].isdigit()), "give --split another folder")
    (header, footer), assemble = frame(name), assembler(name)
    for batch, records in map_batches(job, items, plan, size):
        for (number, _), record in zip(batch, records, strict=True):
            data, reasons = entry(record, 1, name, width)
            document = b"".join(assemble(BytesIO(data))) if assemble else header + data + footer
            write_folder(folder, {f"{number}{suffix}": document})
            counts[record.status] += 1
            for message in omissions(record, number, name, reasons):
                click.echo(message, err=True)
    with explained(folder):
        for stale in takewhile(Path.is_file, (folder / f"{number}{suffix}" for number in count(counts.total() + 1))):
            stale.unlink()
    return counts


def _formatting(job: Job[Any, list[Record]], name: str, width: float | None) -> Callable[[list[Numbered]], Result]:
    work = job()

    def formatted(batch: list[Numbered]) -> Result:
        records, entries, messages = work(batch), [], []
        for (number, _), record in zip(batch, records, strict=True):
            data, reasons = entry(record, number, name, width)
            entries.append(data)
            messages += omissions(record, number, name, reasons)
            if record.rejected:
                messages.append(f"sentence {number}: the checker rejected {record.rejected} of lambent's own proofs")
        return Result(b"".join(entries), Counter(record.status for record in records), messages)

    return formatted
