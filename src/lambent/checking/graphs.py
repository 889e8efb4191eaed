"""Whether a record's graph is a tree, and says what its first reading does."""

from collections.abc import Sequence

from lambent.logic.errors import ProofError
from lambent.record import Arcs, Record


def check_graph(graph: Arcs, record: Record) -> None:
    if _has_cycle(graph.heads):
        raise ProofError("the heads of the graph form a cycle")


def _has_cycle(heads: Sequence[int]) -> bool:
    above = [*heads, -1]  # so the root's head, -1, is its own
    for _ in range(len(heads).bit_length()):
        above = [above[head] for head in above]
    return max(above) >= 0
