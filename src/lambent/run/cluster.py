"""Workers on a Dask cluster. They need the package, and get all else with the job."""

import pickle
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any
from uuid import uuid4

import dask.config
import distributed
from distributed.comm.addressing import get_address_host_port

from lambent.logic.errors import LambentError
from lambent.run.job import Job, WorkerError, Workers
from lambent.run.shipping import pack, unpack

PATIENCE = 20.0  # seconds to wait for a scheduler to answer, or for a cluster without workers to get one
_POLL = 1.0  # seconds between looks at the number of workers
_JOBS_KEPT = 2  # by each thread of a worker, so that two callers can share a cluster without reloading
_SETTINGS = {"distributed.admin.large-graph-warning-threshold": "1TB"}  # a model is large, and is sent once
_thread = threading.local()


@contextmanager
def cluster_workers(job: Job[Any, Any], address: str) -> Iterator[Workers]:
    """Connect to the scheduler at `address` and send it the job."""
    try:
        get_address_host_port(address)  # a client that fails on its address takes long to close
    except ValueError:
        raise LambentError(f"expected a scheduler's address, such as tcp://127.0.0.1:8786, not `{address}`") from None
    packed_job = pack(job)
    with dask.config.set(_SETTINGS):
        try:
            client = distributed.Client(address, timeout=PATIENCE, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError, TypeError) as error:
            raise WorkerError(f"there is no Dask scheduler at {address}: {error}") from None
        with client:
            yield _Cluster(client, address, packed_job)


class _Cluster:
    def __init__(self, client: Any, address: str, packed_job: bytes) -> None:
        self.client, self.address, self.name, self.version = client, address, uuid4().hex, version("lambent")
        self.count, self.counted, self.staffed = 1, monotonic() - _POLL, monotonic()
        with self._explained():
            # As a task and not as scattered data, it outlives the workers that hold it, and not the caller.
            self.packed_job = client.submit(bytes, packed_job, key=f"lambent-job-{self.name}")

    def submit(self, batch: list[Any]) -> Callable[[], Any]:
        with self._explained():
            self._count_workers()
            # Pickled here, because Dask would search a list for tasks.
            arguments = self.name, self.version, self.packed_job, pickle.dumps(batch)
            return partial(self._outcome, self.client.submit(_work, *arguments, key=f"lambent-{uuid4().hex}"))

    def _outcome(self, future: Any) -> Any:
        with self._explained():
            while True:
                try:
                    outcome, error = pickle.loads(future.result(_POLL))
                    break
                except TimeoutError:
                    self._count_workers()
        if error:
            raise error
        return outcome

    def _count_workers(self) -> None:
        if monotonic() - self.counted < _POLL:
            return
        self.counted = monotonic()
        if threads := sum(self.client.nthreads().values()):
            self.count, self.staffed = threads, self.counted
        elif self.counted - self.staffed > PATIENCE:
            raise WorkerError(f"the cluster at {self.address} has had no workers for {PATIENCE:.0f} seconds")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except LambentError:
            raise
        except distributed.KilledWorker:
            raise WorkerError(f"one batch killed several workers at {self.address}; they may lack memory") from None
        except Exception as error:
            cause = str(error).strip().partition("\n")[0] or type(error).__name__
            advice = "the scheduler and its workers must be running, with this version of lambent installed"
            raise WorkerError(f"the cluster at {self.address} failed ({cause}); {advice}") from None


def _work(name: str, wanted: str, packed_job: bytes, batch: bytes) -> bytes:
    """The task that a worker runs. Our own errors come back as values, which sets them apart from the cluster's."""
    try:
        return pickle.dumps((_started(name, wanted, packed_job)(pickle.loads(batch)), None))
    except LambentError as error:
        return pickle.dumps((None, error))


def _started(name: str, wanted: str, packed_job: bytes) -> Callable[[list[Any]], Any]:
    """The job's function, loaded once in each thread, since a parser's caches are not made to be shared."""
    jobs: dict[str, tuple[Callable[[list[Any]], Any], TemporaryDirectory[str]]] = vars(_thread).setdefault("jobs", {})
    if name not in jobs:
        if (found := version("lambent")) != wanted:
            raise WorkerError(f"a worker has lambent {found}, and this is lambent {wanted}")
        if len(jobs) == _JOBS_KEPT:
            jobs.pop(next(iter(jobs)))[1].cleanup()
        folder = TemporaryDirectory(prefix="lambent-", dir=distributed.get_worker().local_directory)
        jobs[name] = unpack(packed_job, Path(folder.name))(), folder
    return jobs[name][0]
