"""What a run shows on standard error: its messages, and a progress bar once it has taken a while."""

import sys
from collections.abc import Sequence
from time import monotonic
from typing import Any

DELAY = 1.0  # seconds before the bar appears


class Progress:
    """The bar is drawn only on a terminal, and only if `wanted`."""

    def __init__(self, unit: str, done: int, wanted: bool) -> None:
        self.unit, self.done = unit, done
        self.wanted, self.started = wanted and sys.stderr.isatty(), monotonic()
        self.bar: Any = None

    def advance(self, items: int, messages: Sequence[str]) -> None:
        self.done += items
        if self.bar is not None:
            self.bar.update(items)
        elif self.wanted and monotonic() - self.started >= DELAY:
            from tqdm import tqdm  # late, because a short run should not wait for it

            tqdm.monitor_interval = 0  # its thread would keep this process from being copied
            self.bar = tqdm(initial=self.done, unit=f" {self.unit}", smoothing=0.05, leave=False)
        for message in messages:
            (print if self.bar is None else self.bar.write)(message, file=sys.stderr)

    def close(self) -> None:
        if self.bar is not None:
            self.bar.close()
