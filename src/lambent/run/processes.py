"""Worker processes on this machine. A thread of the caller waits for each, at the end of a pipe of its own.

The process pools of the standard library and of loky share one pipe, and hang when a worker is killed while it writes.
"""

import os
import pickle
import signal
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from multiprocessing import get_context, parent_process, resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

from lambent.garbage import collect_rarely
from lambent.run.job import Job, WorkerError

_SPAWN = get_context("spawn")  # a fork would copy locks that other threads hold


class Processes:
    """Up to `count` workers, started as they are needed."""

    def __init__(self, job: Job[Any, Any], count: int) -> None:
        self.job, self.count = pickle.dumps(job), count
        self.threads = ThreadPoolExecutor(count)
        self.own = threading.local()  # each thread's worker
        self.processes: list[BaseProcess] = []
        self.closed = False

    def submit(self, batch: list[Any]) -> Callable[[], Any]:
        return self.threads.submit(self._ask, batch).result

    def close(self) -> None:
        self.closed = True
        for process in self.processes:
            process.kill()
        self.threads.shutdown(cancel_futures=True)
        for process in self.processes:
            process.join()

    def _start_worker(self) -> tuple[BaseProcess, Connection]:
        if hasattr(signal, "pthread_sigmask"):  # the worker inherits the mask, or Ctrl-C would break off its imports
            resource_tracker.ensure_running()  # its first start lifts the mask
            signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            pipe, far_end = _SPAWN.Pipe()
            with far_end:
                (process := _SPAWN.Process(target=_serve, args=(far_end,), daemon=True)).start()
            self.processes.append(process)
            if self.closed:
                process.kill()
            pipe.send_bytes(self.job)
        except OSError as error:
            raise WorkerError(f"a worker process cannot start ({error.strerror}); try fewer --jobs") from None
        return process, pipe

    def _ask(self, batch: list[Any]) -> Any:
        if not hasattr(self.own, "worker"):
            self.own.worker = self._start_worker()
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


def _serve(pipe: Connection) -> None:
    """A worker's life: it gets the job, and then answers each batch with an outcome or an error."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_rarely()
    threading.Thread(target=_end_with_caller, daemon=True).start()
    with suppress(EOFError, OSError):
        job = pipe.recv_bytes()
        start = cache(lambda: pickle.loads(job)())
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
