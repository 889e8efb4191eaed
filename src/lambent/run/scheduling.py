"""Deciding who works on a batch, and putting the outcomes back in order.

>>> [total for _, total in map_batches(lambda: sum, range(10), Plan(jobs=1), size=4)]
[6, 22, 17]
"""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import AbstractContextManager, closing
from itertools import chain, islice
from time import monotonic, process_time
from typing import Generic

from lambent.extras import require
from lambent.run.batches import full_batches, prompt_batches
from lambent.run.job import Item, Job, Outcome, Plan, Workers
from lambent.run.machine import can_fork, count_cores

BATCH_SIZE = 64
NEW_PROCESS = 0.5  # seconds that Python and its imports take to start
_BATCHES_A_WORKER = 4  # in flight, so that one slow batch does not leave the others idle
_BUSY = 1.5  # cores, which a job keeps busy only if it has threads of its own
_DEFAULT = Plan()


def map_batches(
    job: Job[Item, Outcome], items: Iterable[Item], plan: Plan = _DEFAULT, size: int = BATCH_SIZE, prompt: bool = False
) -> Generator[tuple[list[Item], Outcome], None, None]:
    """Each batch of at most `size` items with its outcome, in order.

    With `prompt`, input that comes slowly does not wait for a full batch.
    """
    with closing((prompt_batches if prompt else full_batches)(items, size)) as batches:
        if plan.cluster:
            with _cluster(job, plan.cluster) as workers:
                yield from _in_order(workers, batches)
        else:
            yield from _on_this_machine(job, batches, plan.jobs)


def _on_this_machine(
    job: Job[Item, Outcome], batches: Iterator[list[Item]], jobs: int | None
) -> Iterator[tuple[list[Item], Outcome]]:
    """Work in this process until two batches are waiting, and workers are worth their start.

    A copy of this process, with the job loaded, starts at once. A new process must load it again, which pays only
    when the work has taken longer than that.
    """
    count, here = jobs or count_cores(), _Here(job)
    while True:
        read = _until_pause(batches, count)
        waiting = list(filter(None, read))
        if len(waiting) > 1:
            work = here.start() if can_fork() or not jobs else None
            copied = work if can_fork() else None  # loading may have started threads
            if copied or jobs or here.has_earned_workers():
                from lambent.run.processes import Processes  # late, because a single sentence should not wait for it

                has_ended = len(read) < count and bool(read[-1])
                with closing(Processes(job, len(waiting) if has_ended else count, copied)) as workers:
                    yield from _in_order(workers, chain(read, batches))
                return
        here.start()  # even without input, so that a job that cannot start says so
        yield from ((batch, here.work(batch)) for batch in waiting)
        if not read:
            return


def _until_pause(batches: Iterator[list[Item]], most: int) -> list[list[Item]]:
    """The next batches, with the pause that ends them if there is one."""
    read = []
    for batch in islice(batches, most):
        read.append(batch)
        if not batch:
            break
    return read


class _Here(Generic[Item, Outcome]):
    """The job in this process, with the seconds that it has taken."""

    def __init__(self, job: Job[Item, Outcome]) -> None:
        self.job = job
        self.started: Callable[[list[Item]], Outcome] | None = None
        self.loading = self.working = self.computing = 0.0

    def start(self) -> Callable[[list[Item]], Outcome]:
        if self.started is None:
            began = monotonic()
            self.started, self.loading = self.job(), monotonic() - began
        return self.started

    def work(self, batch: list[Item]) -> Outcome:
        work, began, computed = self.start(), monotonic(), process_time()
        outcome = work(batch)
        self.working += monotonic() - began
        self.computing += process_time() - computed
        return outcome

    def has_earned_workers(self) -> bool:
        return self.working > NEW_PROCESS + self.loading and self.computing < _BUSY * self.working


def _cluster(job: Job[Item, Outcome], address: str) -> AbstractContextManager[Workers]:
    require("cluster", "distributed")
    from lambent.run.cluster import cluster_workers

    return cluster_workers(job, address)


def _in_order(workers: Workers, batches: Iterable[list[Item]]) -> Iterator[tuple[list[Item], Outcome]]:
    pending: deque[tuple[list[Item], Callable[[], Outcome]]] = deque()
    for batch in chain(batches, [[]]):
        if batch:
            pending.append((batch, workers.submit(batch)))
        while pending and (not batch or len(pending) >= _BATCHES_A_WORKER * workers.count):
            oldest, outcome = pending.popleft()
            yield oldest, outcome()
