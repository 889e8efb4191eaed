"""What schemata may ask about the c-structure: categories, mothers and sisters, and the order of heads.

The node after that of a constituent's f-structure stands for the constituent, so these facts are part of the graph.

>>> from lambent.lfg.solving.feature_graphs import Workspace
>>> graph = Graph(Workspace())
>>> add_constituent(graph, 0, "NP", [2, 4])
>>> categories_of(graph, 0), graph.follow(5, ("LEFT_SISTER", "MOTHER"))
(['NP'], 1)
"""

from collections.abc import Sequence
from itertools import pairwise

from lambent.lfg.solving.feature_graphs import PRED, Graph, Predicate, Term

_CATEGORY, _PHI = "category::", "f::"


def add_constituent(graph: Graph, node: int, category: str, daughters: Sequence[int]) -> None:
    graph.assign(node + 1, _CATEGORY, category)
    graph.assign(node + 1, _PHI, node)
    for daughter in daughters:
        graph.assign(daughter + 1, "MOTHER", node + 1)
    for left, right in pairwise(daughters):
        graph.assign(left + 1, "RIGHT_SISTER", right + 1)
        graph.assign(right + 1, "LEFT_SISTER", left + 1)
    if daughters:
        graph.update(node + 1, {"LEFT_DAUGHTER": daughters[0] + 1, "RIGHT_DAUGHTER": daughters[-1] + 1})


def categories_of(graph: Graph, term: Term) -> list[str]:
    """The categories of the nodes that map to an f-structure."""
    return [cell[_CATEGORY] for _, cell in graph.structures() if _CATEGORY in cell and graph.find(cell[_PHI]) == term]


def head_position(graph: Graph, term: Term, above: tuple[Term, ...] = ()) -> int:
    """The word that brought the PRED of an f-structure, or the first such in a set; -1 if there is none."""
    if isinstance(predicate := graph.follow(term, (PRED,)), Predicate):
        return predicate.word
    members = (member for member in graph.members(term) if member not in above)
    return min((head_position(graph, member, (*above, term)) for member in members), default=-1)
