"""Running a job over a stream: in batches, in order and in constant memory, on one core, on all or on a cluster.

>>> def start():
...     return lambda words: Result(" ".join(words).upper().encode(), {"words": len(words)})
>>> [result for _, result in map_batches(start, ["ada", "leest", "boeken"], size=2)]
[Result(data=b'ADA LEEST', counts={'words': 2}, messages=()), Result(data=b'BOEKEN', counts={'words': 1}, messages=())]
"""

from lambent.run.job import Assembler, Job, Plan, Result
from lambent.run.runner import run
from lambent.run.scheduling import map_batches

__all__ = ["Assembler", "Job", "Plan", "Result", "map_batches", "run"]
