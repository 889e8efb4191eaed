"""A whole run: the results of a job, written in order to standard output or to a file."""

import gzip
import sys
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from lambent.files import STANDARD_STREAM, FilePath, explained, write_atomically
from lambent.logic.errors import LambentError
from lambent.run.checkpoints import ResumableFile
from lambent.run.job import Item, Job, Plan, Result, WorkerError
from lambent.run.luggage import fingerprint
from lambent.run.progress import Progress
from lambent.run.scheduling import BATCH_SIZE, map_batches

_Results = Generator[tuple[list[Any], Result], None, None]


def run(
    job: Job[Item, Result],
    items: Iterable[Item],
    plan: Plan,
    *,
    header: bytes = b"",
    footer: bytes = b"",
    size: int = BATCH_SIZE,
    unit: str = "sentences",
    total: int | None = None,
) -> Counter[str]:
    """Write the data of each batch of `size` items between `header` and `footer`, and return the sum of the counts.

    `unit` and `total` are for the progress bar. A resumed run recognises its input by the `repr` of the items.
    """
    file = _file_of(plan.output)
    on_screen = file is None and sys.stdout.isatty()

    def results(job: Job[Item, Result], items: Iterable[Item], done: int) -> _Results:
        with (
            closing(Progress(unit, total, done, wanted=not (plan.quiet or on_screen))) as progress,
            closing(map_batches(job, items, plan, size, prompt=file is None)) as batches,
        ):
            for batch, result in batches:
                yield batch, result
                progress.advance(len(batch), result.messages)

    if file is None:
        if plan.resume:
            raise LambentError("--resume needs a file to go on with: name it with -o")
        return _to_stream(plan.output, results(job, items, 0), header, footer)
    if Path(file).suffix.lower() == ".gz":
        job, header, footer = partial(_compressing, job), _compress(header), _compress(footer)
    output = ResumableFile(file, fingerprint((_version(), job, header, footer)))
    return _to_file(output, partial(results, job), iter(items), plan.resume, header, footer)


def _file_of(output: FilePath | None) -> FilePath | None:
    """The output if it is an ordinary file, and not standard output, a pipe or a device."""
    if output is None or output == STANDARD_STREAM:
        return None
    with explained(output):
        return output if Path(output).is_file() or not Path(output).exists() else None


def _to_stream(output: FilePath | None, results: _Results, header: bytes, footer: bytes) -> Counter[str]:
    counts: Counter[str] = Counter()
    with write_atomically(output) as stream, closing(results):
        for _, result in results:
            stream.write(header + result.data)  # not sooner, so that a job that cannot start writes nothing
            stream.flush()
            counts.update(result.counts)
            header = b""
        stream.write(header + footer)
    return counts


def _to_file(
    output: ResumableFile,
    results: Callable[[Iterable[Item], int], _Results],
    items: Iterator[Item],
    resume: bool,
    header: bytes,
    footer: bytes,
) -> Counter[str]:
    try:
        if resume:
            output.resume(items)
        else:
            output.restart()
        if not output.reached.items:
            output.add([], Result(header))
        with closing(results(items, output.reached.items)) as batches:
            for batch, result in batches:
                output.add(batch, result)
        output.finish(footer)
    except BaseException as error:
        if output.abandon(keep=isinstance(error, KeyboardInterrupt | WorkerError)):
            print(f"The work so far is kept in {output.partial.name}: add --resume to go on.", file=sys.stderr)
        raise
    return output.reached.total()


def _compressing(job: Job[Item, Result]) -> Callable[[list[Item]], Result]:
    """The job with each batch as a gzip member: the workers do the packing, and a file can be cut between batches."""
    work = job()
    return lambda batch: replace(result := work(batch), data=_compress(result.data))


def _compress(data: bytes) -> bytes:
    return gzip.compress(data, 6, mtime=0)


def _version() -> str:
    from importlib.metadata import version  # late, because it is slow to import and only a file needs it

    return version("lambent")
