"""Worker processes on this machine. A thread of the caller waits for each, at the end of a pipe of its own.

The process pools of the standard library and of loky share one pipe, and hang when a worker is killed while it writes.
"""

import gc
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache
from multiprocessing import get_context, parent_process, resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

from lambent.garbage import collect_rarely
from lambent.run.job import Job, WorkerError

_Work = Callable[[list[Any]], Any]
_Worker = tuple[BaseProcess, Connection]


class Processes:
    """Up to `count` workers: copies of this process if it has the job's `work` loaded, or else new ones as needed."""

    def __init__(self, job: Job[Any, Any], count: int, work: _Work | None = None) -> None:
        self.job, self.count = b"" if work else pickle.dumps(job), count
        self.threads = ThreadPoolExecutor(count)
        self.own = threading.local()  # each thread's worker
        self.processes: list[BaseProcess] = []
        self.closed = False
        self.copies: list[_Worker] = []
        if work:
            self._make_copies(work)

    def submit(self, batch: list[Any]) -> Callable[[], Any]:
        return self.threads.submit(self._ask, batch).result

    def close(self) -> None:
        self.closed = True
        for process in self.processes:
            process.kill()
        self.threads.shutdown(cancel_futures=True)
        for process in self.processes:
            process.join()

    def _make_copies(self, work: _Work) -> None:
        """All at once, since a process with threads cannot be copied."""
        stdin, sys.stdin = sys.stdin, None  # a copy would close it, and wait for the thread that is reading it
        try:
            with _interrupts_held():
                self.copies.extend(self._start_worker(work) for _ in range(self.count))
        except BaseException:
            self.close()
            raise
        finally:
            sys.stdin = stdin

    def _start_new(self) -> _Worker:
        if sys.platform != "win32":
            resource_tracker.ensure_running()  # its first start lifts the mask of signals
        with _interrupts_held():
            return self._start_worker(None)

    def _start_worker(self, work: _Work | None) -> _Worker:
        context: Any = get_context("fork" if work else "spawn")
        try:
            pipe, far_end = context.Pipe()
            with far_end:
                (process := context.Process(target=_serve, args=(far_end, work), daemon=True)).start()
            self.processes.append(process)
            if self.closed:
                process.kill()
            pipe.send_bytes(self.job)
        except OSError as error:
            raise WorkerError(f"a worker process cannot start ({error.strerror}); try fewer --jobs") from None
        return process, pipe

    def _ask(self, batch: list[Any]) -> Any:
        if not hasattr(self.own, "worker"):
            self.own.worker = self.copies.pop() if self.copies else self._start_new()
        process, pipe = self.own.worker
        try:
            pipe.send(batch)
            outcome, error = pipe.recv()
        except (EOFError, OSError):
            process.join(5)
            if (code := process.exitcode or 0) >= 0:
                raise WorkerError(f"a worker process ended with status {code}") from None
            cause = f"a worker process was killed by signal {-code}; if memory ran out, try fewer --jobs"
            raise WorkerError(cause) from None
        if error:
            raise error
        return outcome


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker inherits the mask, or Ctrl-C would break off its start with a traceback."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Connection, work: _Work | None) -> None:
    """A worker's life: it gets the job, and then answers each batch with an outcome or an error."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.freeze()  # or the collector would touch, and so copy, every page that it shares with the caller
    collect_rarely()
    threading.Thread(target=_end_with_caller, daemon=True).start()
    with suppress(EOFError, OSError):
        job = pipe.recv_bytes()
        start = cache(lambda: work or pickle.loads(job)())
        while batch := pipe.recv_bytes():
            try:
                answer = pickle.dumps((start()(pickle.loads(batch)), None))
            except Exception as error:
                error.add_note(f"In a worker:\n{traceback.format_exc()}")
                answer = pickle.dumps((None, error))
            pipe.send_bytes(answer)


def _end_with_caller() -> None:
    if caller := parent_process():
        caller.join()
        os._exit(0)
