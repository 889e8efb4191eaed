"""The lattice of a tagger that looks two tags back, with the Viterbi and forward-backward algorithms over it.

A state is a pair of adjacent tags. With at most m states and k candidate tags a word, n words take O(n·m·k) steps.

>>> def step(position, histories):  # two tags, and a word likes to repeat the tag before it
...     return np.array([0, 1]), np.array([[0.2, 0.8] if last == 1 else [0.6, 0.4] for _, last in histories])
>>> lattice = build_lattice(2, step)
>>> viterbi(lattice), [round(shares[0], 2) for shares in marginals(lattice)]
([0, 0], [0.6, 0.44])
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

History = tuple[int, int]  # the tag before the last, and the last
Step = Callable[[int, Sequence[History]], tuple[NDArray[np.intp], NDArray[np.float64]]]
"""For a position and m histories: its k candidate tags, and their probabilities after each history, [m, k]."""

START = -1  # the tag before the first word
BEAM = 1e-5
MAX_STATES = 128


class Column(NamedTuple):
    """The states at one word: their last tags [m], the ways into them [states before, m], their forward mass [m]."""

    tags: list[int]
    transitions: NDArray[np.float64]
    forward: NDArray[np.float64]


def build_lattice(length: int, step: Step, beam: float = BEAM, max_states: int = MAX_STATES) -> list[Column]:
    """The forward pass. It drops the states whose mass is under `beam` times the best one's."""
    histories, forward, columns = [(START, START)], np.ones(1), []
    for position in range(length):
        candidates, probabilities = step(position, histories)
        lasts, group = np.unique([last for _, last in histories], return_inverse=True)
        members = group == np.arange(len(lasts))[:, None]
        mass = ((members * forward) @ probabilities).ravel()
        kept = np.flatnonzero(mass >= beam * mass.max())
        kept = kept[np.argsort(-mass[kept], kind="stable")[:max_states]]
        source, target = np.divmod(kept, len(candidates))
        tags, forward = candidates[target].tolist(), mass[kept] / mass[kept].sum()
        histories = list(zip(lasts[source].tolist(), tags, strict=True))
        columns.append(Column(tags, probabilities[:, target] * members[source].T, forward))
    return columns


def viterbi(lattice: Sequence[Column]) -> list[int]:
    """The most probable sequence of tags."""
    best, pointers = np.ones(1), []
    for column in lattice:
        paths = best[:, None] * column.transitions
        pointers.append(paths.argmax(axis=0))
        best = paths.max(axis=0) / paths.max()
    state, tags = int(best.argmax()), []
    for column, pointer in zip(reversed(lattice), reversed(pointers), strict=True):
        tags.append(column.tags[state])
        state = pointer[state]
    return tags[::-1]


def marginals(lattice: Sequence[Column]) -> list[dict[int, float]]:
    """The backward pass: for each word, the probability of each tag, summed over all sequences."""
    found: list[dict[int, float]] = []
    backward = np.ones(len(lattice[-1].tags) if lattice else 0)
    for column in reversed(lattice):
        mass = column.forward * backward
        shares: defaultdict[int, float] = defaultdict(float)
        for tag, share in zip(column.tags, (mass / mass.sum()).tolist(), strict=True):
            if share:
                shares[tag] += share
        found.append(dict(shares))
        backward = column.transitions @ backward
        backward /= backward.max()
    return found[::-1]
