"""What a run is made of: a job, a plan of where to run it, and a result for each batch.

A job takes no arguments, loads what it needs, and returns the function that works on a batch. A worker calls it
once, unless it is a copy of a process that has. It must be picklable, as `functools.partial(start_parser,
Path("model"))` is, and so must the items. Every `pathlib.Path` in it, however deep, names a file or folder that travels
with it to the workers of a cluster.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import IO, Any, Protocol, TypeVar

from msgspec import Struct

from lambent.files import FilePath
from lambent.logic.errors import LambentError

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")
Job = Callable[[], Callable[[list[Item]], Outcome]]
Assembler = Callable[[IO[bytes]], Iterable[bytes]]
"""Makes a document, such as one image, from a seekable file of all the data that a job gave."""


class Plan(Struct, frozen=True, kw_only=True):
    """Where a job runs and where it writes. None of this changes what it writes.

    Without `jobs`, all cores are used as soon as that pays. `cluster` is the address of a Dask scheduler.
    Without `output`, the results go to standard output.
    """

    output: FilePath | None = None
    jobs: int | None = None
    cluster: str | None = None
    resume: bool = False
    quiet: bool = False


class Result(Struct, frozen=True):
    """What a batch gives: `data` for the output, `counts` to be added up, and `messages` for standard error."""

    data: bytes
    counts: Mapping[str, int] = {}
    messages: Sequence[str] = ()


class Workers(Protocol):
    """Other processes that have started a job. `count` is the number of batches that they can work on at once."""

    @property
    def count(self) -> int: ...

    def submit(self, batch: list[Any]) -> Callable[[], Any]:
        """Hand out a batch, and give the function that waits for its outcome."""


class WorkerError(LambentError):
    """A worker that died or cannot be reached."""
