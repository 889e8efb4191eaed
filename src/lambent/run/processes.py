"""Worker processes on this machine, each at the end of a pipe of its own.

The standard library's pools share one pipe, and so can hang when a worker is killed while it writes, and leave
their workers behind when the caller is killed. Here either death closes a pipe, which the other end sees at once.
"""

import os
import pickle
import signal
import traceback
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from multiprocessing import get_context, resource_tracker
from multiprocessing.connection import Connection, wait
from queue import SimpleQueue
from threading import Thread
from typing import Any

from lambent.run.job import Job, WorkerError

_Answer = tuple[Any, Exception | None]


class Processes:
    """Up to `count` workers, started as they are needed."""

    def __init__(self, job: Job[Any, Any], count: int) -> None:
        self.job, self.count = pickle.dumps(job), count
        self.workers: dict[Any, _Worker] = {}

    def submit(self, batch: list[Any]) -> Callable[[], Any]:
        self._collect(0)
        if len(self.workers) < self.count and all(worker.owed for worker in self.workers.values()):
            fresh = _Worker(self.job)
            self.workers[fresh.pipe] = fresh
        return partial(self._outcome, min(self.workers.values(), key=lambda worker: len(worker.owed)).ask(batch))

    def close(self) -> None:
        for worker in self.workers.values():
            worker.stop()

    def _collect(self, timeout: float | None) -> None:
        for pipe in wait(list(self.workers), timeout):
            self.workers[pipe].receive()

    def _outcome(self, slot: list[_Answer]) -> Any:
        while not slot:
            self._collect(None)
        outcome, error = slot[0]
        if error:
            raise error
        return outcome


class _Worker:
    """The caller's end. `owed` has an empty slot for each batch that the worker has yet to answer."""

    def __init__(self, job: bytes) -> None:
        context = get_context("spawn")  # a fork would copy locks that other threads hold
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(far_end,), daemon=True)
        self.owed: deque[list[_Answer]] = deque()
        with _interrupts_held(), far_end:
            self.process.start()
        with self._alive():
            self.pipe.send_bytes(job)

    def ask(self, batch: list[Any]) -> list[_Answer]:
        with self._alive():
            self.pipe.send(batch)
        self.owed.append([])
        return self.owed[-1]

    def receive(self) -> None:
        with self._alive():
            answer = self.pipe.recv()
        self.owed.popleft().append(answer)

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()

    @contextmanager
    def _alive(self) -> Iterator[None]:
        try:
            yield
        except (EOFError, OSError):
            self.process.join(5)
            code = self.process.exitcode or 0
            how = f"was killed by signal {-code}" if code < 0 else f"ended with status {code}"
            raise WorkerError(f"a worker process {how}; if memory ran out, try fewer --jobs") from None


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Keep Ctrl-C from a process that is started here, which would print a traceback while it imports."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    resource_tracker.ensure_running()  # its first start lifts the mask
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Connection) -> None:
    """A worker's life: the first message is the job, and each further one is a batch."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    inbox: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=(pipe, inbox), daemon=True).start()
    job = inbox.get()
    start = cache(lambda: pickle.loads(job)())
    with suppress(OSError):
        while batch := inbox.get():
            try:
                answer = pickle.dumps((start()(pickle.loads(batch)), None))
            except Exception as error:
                error.add_note(f"In a worker:\n{traceback.format_exc()}")
                answer = pickle.dumps((None, error))
            pipe.send_bytes(answer)


def _listen(pipe: Connection, inbox: SimpleQueue[bytes]) -> None:
    """Take messages as they come, so that the caller never waits to send; and end the process when the caller ends."""
    with suppress(EOFError, OSError):
        while True:
            inbox.put(pipe.recv_bytes())
    os._exit(0)
