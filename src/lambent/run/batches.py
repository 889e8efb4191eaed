"""Cutting a stream into batches. An empty batch is a pause: what came before it should be answered now.

>>> list(full_batches("abcde", 2))
[['a', 'b'], ['c', 'd'], ['e']]
"""

import sys
from collections.abc import Generator, Iterable
from contextlib import suppress
from queue import Empty, Queue
from threading import Event, Thread
from time import monotonic
from typing import Any

from lambent.run.job import Item

PATIENCE = 0.05  # seconds that an item waits for others to fill its batch
_READ_AHEAD = 4  # batches


def full_batches(items: Iterable[Item], size: int) -> Generator[list[Item], None, None]:
    """Batches of `size` items. If the stream fails, the items before the failure still come out, and then a pause."""
    batch: list[Item] = []
    try:
        for item in items:
            batch.append(item)
            if len(batch) == size:
                yield batch
                batch = []
    except Exception:
        yield from (batch, [])
        raise
    if batch:
        yield batch


def prompt_batches(items: Iterable[Item], size: int) -> Generator[list[Item], None, None]:
    """The same for input that may come slowly: a batch that is not soon full comes out as it is, and then a pause."""
    queue: Queue[Any] = Queue(_READ_AHEAD * size)
    stopped = Event()
    Thread(target=_read_ahead, args=(items, queue, stopped, sys.stdin), daemon=True).start()
    try:
        paused = False
        while True:
            batch = _take(queue, size, paused)
            if batch and isinstance(batch[-1], _End):
                yield from (batch[:-1], [])
                if batch[-1].error:
                    raise batch[-1].error
                return
            paused = len(batch) < size
            yield from (batch, []) if paused else (batch,)
    finally:
        stopped.set()
        _take(queue, min(1, queue.qsize()), False)  # the reader may be waiting for room


class _End:
    def __init__(self, error: BaseException | None) -> None:
        self.error = error


def _read_ahead(items: Iterable[Item], queue: Queue[Any], stopped: Event, _stdin: object) -> None:
    # Holding `_stdin` keeps Python from closing it at exit, which is fatal while this thread is reading it.
    try:
        for item in items:
            queue.put(item)
            if stopped.is_set():
                return
        queue.put(_End(None))
    except BaseException as error:
        queue.put(_End(error))


def _take(queue: Queue[Any], size: int, wait: bool) -> list[Any]:
    """Up to `size` items that are there or come soon; with `wait`, at least one."""
    taken = [queue.get()] if wait else []
    deadline = monotonic() + PATIENCE
    with suppress(Empty):
        while len(taken) < size and not (taken and isinstance(taken[-1], _End)):
            taken.append(queue.get(timeout=max(0.0, deadline - monotonic())))
    return taken
