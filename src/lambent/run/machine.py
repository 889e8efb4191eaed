"""What this machine offers a run: how many cores, and whether this process can be copied.

>>> count_cores() >= 1
True
"""

import math
import os
import sys
import threading
from contextlib import suppress
from pathlib import Path

from lambent.run.batches import ReadAhead

CGROUP = Path("/sys/fs/cgroup")
_QUOTAS = (("cpu.max",), ("cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"))  # of versions 2 and 1


def count_cores() -> int:
    """The cores that this process may use, within its container's quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    for names in _QUOTAS:
        with suppress(OSError, ValueError):  # there is no such file, or its quota is `max`
            quota, period = (int(number) for name in names for number in (CGROUP / name).read_text().split())
            if quota > 0:
                cores = min(cores, math.ceil(quota / period))
    return cores


def can_fork() -> bool:
    """Whether a copy of this process would work. It would lack the other threads, and wait for their locks for ever.

    The thread that reads ahead does no harm, since a worker reads no input. Only Linux lists the threads of libraries.
    """
    if sys.platform != "linux":
        return False
    readers = sum(isinstance(thread, ReadAhead) for thread in threading.enumerate())
    try:
        return len(list(Path("/proc/self/task").iterdir())) <= 1 + readers
    except OSError:
        return False
