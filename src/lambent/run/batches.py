"""Cutting a stream into batches. An empty batch is a pause: what came before it should be answered now.

A batch is full when it has `size` items, or sooner if they are large.

>>> list(full_batches("abcde", 2))
[['a', 'b'], ['c', 'd'], ['e']]
"""

import pickle
import sys
from collections.abc import Generator, Iterable
from threading import Condition, Thread
from typing import Generic

from lambent.run.job import Item

FULL_BYTES = 1 << 20  # of the items, as they are sent to a worker
PATIENCE = 0.05  # seconds that a batch waits for its next item
_MOST_WAITS = 20  # of that length, for one batch


def full_batches(items: Iterable[Item], size: int) -> Generator[list[Item], None, None]:
    """Full batches, and the rest. If the stream fails, the items before the failure come out, and then a pause."""
    batch: _Batch[Item] = _Batch(size)
    try:
        for item in items:
            batch.add(item)
            if batch.is_full():
                yield batch.take()
    except Exception:
        yield from (batch.take(), [])
        raise
    if batch.items:
        yield batch.take()


def prompt_batches(items: Iterable[Item], size: int) -> Generator[list[Item], None, None]:
    """The same for input that may come slowly: when it stalls, the batch comes out as it is, and then a pause."""
    reader = ReadAhead(items, size)
    reader.start()
    try:
        ended = False
        while not ended:
            batch, full, ended = reader.take()
            yield from (batch,) if full or ended else (batch, [])
        reader.join()
        if reader.error:
            yield []
            raise reader.error
    finally:
        reader.end()


class _Batch(Generic[Item]):
    def __init__(self, size: int) -> None:
        self.items: list[Item] = []
        self.size, self.bytes = size, 0

    def add(self, item: Item) -> None:
        self.bytes += len(pickle.dumps(item))
        self.items.append(item)

    def is_full(self) -> bool:
        return len(self.items) >= self.size or self.bytes >= FULL_BYTES

    def take(self) -> list[Item]:
        items, self.items, self.bytes = self.items, [], 0
        return items


class ReadAhead(Thread, Generic[Item]):
    """Fills the next batch in the background, since a read cannot be given a time limit."""

    def __init__(self, items: Iterable[Item], size: int) -> None:
        super().__init__(daemon=True)
        self.items, self.changed, self.ended = items, Condition(), False
        self.batch: _Batch[Item] = _Batch(size)
        self.error: BaseException | None = None
        self.stdin = sys.stdin  # or Python would close it at exit, which is fatal while this thread is reading it

    def run(self) -> None:
        try:
            for item in self.items:
                with self.changed:
                    self.changed.wait_for(lambda: self.ended or not self.batch.is_full())
                    if self.ended:
                        return
                    self.batch.add(item)
                    if len(self.batch.items) == 1 or self.batch.is_full():
                        self.changed.notify()
        except BaseException as error:
            self.error = error
        self.end()

    def take(self) -> tuple[list[Item], bool, bool]:
        """The next batch, whether it is full, and whether it is the last."""
        with self.changed:
            self.changed.wait_for(lambda: self.ended or self.batch.items)
            for _ in range(_MOST_WAITS):  # a pause makes the workers wait, so a steady flow should bring none
                before = len(self.batch.items)
                if self.changed.wait_for(lambda: self.ended or self.batch.is_full(), PATIENCE):
                    break
                if len(self.batch.items) == before:
                    break
            self.changed.notify()
            full = self.batch.is_full()
            return self.batch.take(), full, self.ended

    def end(self) -> None:
        with self.changed:
            self.ended = True
            self.changed.notify()
