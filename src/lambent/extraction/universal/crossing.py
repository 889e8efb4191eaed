"""Crossing arcs, which a calculus with word order cannot follow: the dependent goes to a higher head, or none will do.

In `a talk is planned on logic`, the modifier `on logic` goes from `talk` to `planned`:

>>> arcs = Arcs([1, 3, 3, -1, 5, 1], ["det", "nsubj", "aux", "root", "case", "nmod"])
>>> uncross(arcs, range(6), lambda relation: relation == "nmod")
>>> arcs.heads
[1, 3, 3, -1, 5, 3]
"""

from collections.abc import Callable, Sequence

from lambent.extraction.ancestry import crossing_words
from lambent.extraction.universal.relations import base, level
from lambent.logic.errors import ProofError
from lambent.record import Arcs


def uncross(arcs: Arcs, words: Sequence[int], modifies: Callable[[str], bool]) -> None:
    """Make every phrase a span of `words`, in place.

    A modifier goes up as far as it must. So do a function word, a conjunct and the complement of a degree word
    (`more hens than eggs`), which then only modify. Another argument goes up only from a verb's open complement to
    that verb, as a climbing clitic does; elsewhere it is a `ProofError`.
    """
    for word in crossing_words(words, arcs.heads.__getitem__):
        head, relation = arcs.heads[word], arcs.labels[word]
        of_degree = base(arcs.labels[head]) in ("advmod", "amod") and not modifies(relation)
        if level(relation) or relation == "conj" or of_degree:
            arcs.labels[word] = "dep"
        elif not modifies(relation) and base(arcs.labels[head]) != "xcomp":
            raise ProofError("an argument's arc crosses another")
        arcs.heads[word] = arcs.heads[head]
