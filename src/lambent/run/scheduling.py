"""Deciding who works on a batch, and putting the outcomes back in order.

>>> [total for _, total in map_batches(lambda: sum, range(10), size=4)]
[6, 22, 17]
"""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import AbstractContextManager, closing
from functools import cache
from itertools import chain

from lambent.extras import require
from lambent.run.batches import full_batches, prompt_batches
from lambent.run.job import Item, Job, Outcome, Plan, Workers

BATCH_SIZE = 64
SMALL_INPUT = 8  # batches that are not worth starting workers for
_BATCHES_A_WORKER = 4  # in flight, so that one slow batch does not leave the others idle
_DEFAULT = Plan()


def map_batches(
    job: Job[Item, Outcome], items: Iterable[Item], plan: Plan = _DEFAULT, size: int = BATCH_SIZE, prompt: bool = False
) -> Generator[tuple[list[Item], Outcome], None, None]:
    """Each batch of at most `size` items with its outcome, in order.

    With `prompt`, input that comes slowly does not wait for a full batch.
    """
    with closing((prompt_batches if prompt else full_batches)(items, size)) as batches:
        waiting: list[list[Item]] = []
        if not plan.cluster:
            waiting = yield from _while_small(job, batches, plan.jobs)
        if waiting or plan.cluster:
            with _start_workers(job, plan) as workers:
                yield from _in_order(workers, chain(waiting, batches))


def _count_processes(jobs: int | None) -> int:
    """Without `jobs`, one for each core that this process may use, within its container's quota."""
    if jobs:
        return jobs
    from joblib import cpu_count  # late, because a small input should not wait for it

    return int(cpu_count())


def _while_small(
    job: Job[Item, Outcome], batches: Iterator[list[Item]], jobs: int | None
) -> Generator[tuple[list[Item], Outcome], None, list[list[Item]]]:
    """Work in this process until enough batches are waiting to call for workers, and return those."""
    start, alone = cache(job), jobs == 1
    waiting: list[list[Item]] = []
    for batch in chain(batches, [[]]):
        if batch:
            waiting.append(batch)
        if len(waiting) > (1 if jobs else SMALL_INPUT):
            if _count_processes(jobs) > 1:
                break
            alone = True
        if alone or not batch:
            work = start()
            yield from ((ready, work(ready)) for ready in waiting)
            waiting = []
    return waiting


def _start_workers(job: Job[Item, Outcome], plan: Plan) -> AbstractContextManager[Workers]:
    # Imported late, because a single sentence needs neither and should not wait for them.
    if plan.cluster:
        require("cluster", "distributed")
        from lambent.run.cluster import cluster_workers

        return cluster_workers(job, plan.cluster)
    from lambent.run.processes import Processes

    return closing(Processes(job, _count_processes(plan.jobs)))


def _in_order(workers: Workers, batches: Iterable[list[Item]]) -> Iterator[tuple[list[Item], Outcome]]:
    pending: deque[tuple[list[Item], Callable[[], Outcome]]] = deque()
    for batch in chain(batches, [[]]):
        if batch:
            pending.append((batch, workers.submit(batch)))
        while pending and (not batch or len(pending) >= _BATCHES_A_WORKER * workers.count):
            oldest, outcome = pending.popleft()
            yield oldest, outcome()
