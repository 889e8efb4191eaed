"""The time and memory that a command takes.

A process inherits the peak memory of the one that starts it, so each is started by this small script.
"""

import os
import resource
import subprocess
import sys
import time
from typing import NamedTuple

LAMBENT = [sys.executable, "-m", "lambent"]


class Usage(NamedTuple):
    """`megabytes` is the peak of the largest process: with workers, that of one worker."""

    seconds: float
    cpu_seconds: float
    megabytes: float
    status: int
    output: str


def measure(command, folder=None, most_seconds=0, most_megabytes=0):
    """Run a command, perhaps under caps on its CPU time and its address space."""
    arguments = [sys.executable, "-S", __file__, str(most_seconds), str(most_megabytes), *map(str, command)]
    done = subprocess.run(arguments, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, check=True)
    output, _, figures = done.stdout.decode(errors="replace").rpartition("\n")
    *amounts, status = figures.split()
    return Usage(*map(float, amounts), int(status), output)


def _run(most_seconds, most_megabytes, *command):
    for kind, most in {resource.RLIMIT_CPU: int(most_seconds), resource.RLIMIT_AS: int(most_megabytes) * 10**6}.items():
        if most:
            resource.setrlimit(kind, (most, most))
    start = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(command, stderr=subprocess.STDOUT).pid, 0)
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    figures = time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes, os.waitstatus_to_exitcode(status)
    print("\n", *figures, end="")


if __name__ == "__main__":
    _run(*sys.argv[1:])
