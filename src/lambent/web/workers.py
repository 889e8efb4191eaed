"""Work is done in other processes, because only a process can be stopped in the middle of any computation."""

from collections.abc import Callable
from importlib import import_module
from typing import TypeVar, TypeVarTuple

import anyio
from anyio import to_process
from fastapi import HTTPException

from lambent.logic.errors import LimitError

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")


class TaskPool:
    """At most `count` processes at a time. One that has finished is used again, and keeps its models."""

    def __init__(self, count: int, seconds: float) -> None:
        self.seconds = seconds
        self._turns = anyio.Semaphore(count)
        self._processes = anyio.CapacityLimiter(count)

    async def run(self, task: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """The result of a task. It may wait as long as the time limit, and once it runs, is killed at the limit."""
        with anyio.move_on_after(self.seconds) as waiting:
            await self._turns.acquire()
        if waiting.cancelled_caught:
            raise HTTPException(503, "the server is busy; try again later")
        try:
            # The process that finished last gets the next task, so starting one is not charged to that task.
            await to_process.run_sync(_attempt, _load_code, cancellable=True, limiter=self._processes)
            with anyio.fail_after(self.seconds):
                return await to_process.run_sync(_attempt, task, *arguments, cancellable=True, limiter=self._processes)
        except TimeoutError:
            raise HTTPException(504, f"the work was stopped at the time limit of {self.seconds:g} seconds") from None
        except anyio.BrokenWorkerProcess:
            raise HTTPException(503, "the process that did the work has died, perhaps for lack of memory") from None
        finally:
            self._turns.release()


def _load_code() -> None:
    import_module("lambent.web.views")


def _attempt(task: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    try:
        return task(*arguments)
    except RecursionError:
        raise LimitError("the input is nested too deeply") from None
    except KeyboardInterrupt:  # Ctrl-C reaches the workers too
        raise HTTPException(503, "the server is stopping") from None
