"""A whole run: the results of a job, written in order to standard output or to a file."""

import gzip
import sys
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from msgspec.structs import replace

from lambent.files import STANDARD_STREAM, FilePath, explained, write_atomically
from lambent.logic.errors import LambentError
from lambent.run.checkpoints import ResumableFile
from lambent.run.job import Assembler, Item, Job, Plan, Result, WorkerError
from lambent.run.progress import Progress
from lambent.run.scheduling import BATCH_SIZE, map_batches
from lambent.run.shipping import fingerprint

_Results = Generator[tuple[list[Any], Result], None, None]


def run(
    job: Job[Item, Result],
    items: Iterable[Item],
    plan: Plan,
    *,
    header: bytes = b"",
    footer: bytes = b"",
    assemble: Assembler | None = None,
    size: int = BATCH_SIZE,
    unit: str = "sentences",
) -> Counter[str]:
    """Write the data of each batch of `size` items between `header` and `footer`, and return the sum of the counts.

    With `assemble`, the output is what that makes of all this at the end. `unit` is for the progress bar. A resumed
    run recognises its input by the `repr` of the items.
    """
    file = _file_of(plan.output)
    on_screen = file is None and sys.stdout.isatty()

    def results(job: Job[Item, Result], items: Iterable[Item], done: int) -> _Results:
        with (
            closing(Progress(unit, done, wanted=not (plan.quiet or on_screen))) as progress,
            closing(map_batches(job, items, plan, size, prompt=not (file or assemble))) as batches,
        ):
            for batch, result in batches:
                yield batch, result
                progress.advance(len(batch), result.messages)

    if file is None:
        if plan.resume:
            raise LambentError("--resume needs a file to go on with: name it with -o")
        with write_atomically(plan.output) as stream:
            if not assemble:
                return _to_stream(stream, results(job, items, 0), header, footer)
            with TemporaryFile() as spool:
                counts = _to_stream(spool, results(job, items, 0), header, footer)
                spool.seek(0)
                stream.writelines(assemble(spool))
            return counts
    if Path(file).suffix.lower() == ".gz" and not assemble:
        job, header, footer = partial(_compressing, job), _compress(header), _compress(footer)
    output, items = ResumableFile(file, fingerprint((_version(), job, header, footer)), header), iter(items)
    with _kept_on_failure(output):
        if plan.resume:
            output.resume(items)
        with closing(results(job, items, output.reached.items)) as batches:
            for batch, result in batches:
                output.add(batch, result)
        output.finish(footer, assemble)
    return output.reached.total()


def _file_of(output: FilePath | None) -> FilePath | None:
    """The output if it is an ordinary file, and not standard output, a pipe or a device."""
    if output is None or output == STANDARD_STREAM:
        return None
    with explained(output):
        return output if Path(output).is_file() or not Path(output).exists() else None


def _to_stream(stream: IO[bytes], results: _Results, header: bytes, footer: bytes) -> Counter[str]:
    counts: Counter[str] = Counter()
    with closing(results):
        for _, result in results:
            stream.write(header + result.data)  # not sooner, so that a job that cannot start writes nothing
            stream.flush()
            counts.update(result.counts)
            header = b""
        stream.write(header + footer)
    return counts


@contextmanager
def _kept_on_failure(output: ResumableFile) -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        if output.abandon(keep=isinstance(error, KeyboardInterrupt | WorkerError)):
            print(f"The work so far is kept in {output.partial.name}: add --resume to go on.", file=sys.stderr)
        raise


def _compressing(job: Job[Item, Result]) -> Callable[[list[Item]], Result]:
    """The job with each batch as a gzip member: the workers do the packing, and a file can be cut between batches."""
    work = job()
    return lambda batch: replace(result := work(batch), data=_compress(result.data))


def _compress(data: bytes) -> bytes:
    return gzip.compress(data, 6, mtime=0)


def _version() -> str:
    from importlib.metadata import version  # late, because it is slow to import and only a file needs it

    return version("lambent")
