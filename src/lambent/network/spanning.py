"""The best dependency tree under given arc scores, crossing arcs allowed (Chu, Liu and Edmonds).

>>> best_tree(np.array([[1.0, 0.0, 9.0], [2.0, 8.0, 0.0]])).tolist()
[2, 0]
"""

import numpy as np
from numpy.typing import NDArray

Heads = NDArray[np.intp]
Scores = NDArray[np.floating]
_SECOND_ROOT = 1e7  # what each arc from the root costs, so that there is only one


def best_trees(scores: Scores) -> Heads:
    """[b, n] heads for scores [b, n, 1 + n], where head 0 is the root. Most words' first choices already are a tree."""
    heads: Heads = scores.argmax(-1)
    count, length = heads.shape
    above = np.concatenate([np.zeros((count, 1), np.intp), heads], 1)
    for _ in range(length.bit_length()):
        above = np.take_along_axis(above, above, 1)
    for sentence in np.flatnonzero(above.any(1) | ((heads == 0).sum(1) != 1)):
        heads[sentence] = best_tree(scores[sentence])
    return heads


def best_tree(scores: Scores) -> Heads:
    """The heads of the best tree with one root, for scores [n, 1 + n]. Takes O(n²) time."""
    size = len(scores) + 1
    table = np.full((size, size), -np.inf)
    table[1:] = np.maximum(scores, -_SECOND_ROOT / size)
    np.fill_diagonal(table, -np.inf)
    roots = table[1:, 0].copy()
    heads = _arborescence(table.copy())
    if heads.count(0) > 2:
        table[1:, 0] = roots - _SECOND_ROOT
        heads = _arborescence(table)
    return np.array(heads[1:])


def _arborescence(table: Scores) -> list[int]:
    """Contract each cycle of first choices into its first node, and then undo that from the last to the first."""
    heads: list[int] = table.argmax(1).tolist()
    settled, contractions = {0}, []
    for start in range(1, len(table)):
        path, node = [], start
        while node not in settled:
            if node not in path:
                path.append(node)
                node = heads[node]
                continue
            cycle = path[path.index(node) :]
            del path[path.index(node) :]
            inner = [heads[member] for member in cycle]
            entering = table[cycle] - table[cycle, inner][:, None]
            leaving = table[:, cycle]
            contractions.append((cycle, inner, entering.argmax(0), leaving.argmax(1)))
            table[node], table[:, node] = entering.max(0), leaving.max(1)
            table[:, cycle[1:]] = table[node, node] = -np.inf
            settled.update(cycle[1:])
            heads = [node if head in cycle else head for head in heads]
            heads[node] = int(table[node].argmax())
        settled.update(path)
    for cycle, inner, entering, leaving in reversed(contractions):
        source = heads[cycle[0]]
        heads = [cycle[leaving[node]] if head == cycle[0] else head for node, head in enumerate(heads)]
        for member, head in zip(cycle, inner, strict=True):
            heads[member] = head
        heads[cycle[entering[source]]] = source
    return heads
