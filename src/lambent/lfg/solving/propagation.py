"""What one f-structure passes on to others: a set to its members, and one side of a subsumption or restriction.

>>> from lambent.lfg.notation.schemata import Path
>>> from lambent.lfg.solving.feature_graphs import Workspace
>>> graph = Graph(Workspace(), {0: {"CASE": "nom", "NUM": "sg"}})
>>> graph.space.steps = 100
>>> propagate(graph, [(Sharing(Path("^"), Path("!"), frozenset({"CASE"}), mutual=True), {"^": 0, "!": 2})])
>>> graph.attributes(2)
{'NUM': 'sg'}
"""

from collections.abc import Sequence

from lambent.lfg.notation.schemata import MEMBER, Path, Sharing
from lambent.lfg.solving.feature_graphs import PRED, Bindings, Clash, Graph, Term


def propagate(graph: Graph, sharings: Sequence[tuple[Sharing, Bindings]]) -> None:
    """Pass attributes on until nothing changes."""
    _distribute(graph)
    while sharings:
        before = graph.copy().cells
        for sharing, bindings in sharings:
            one, other = sides(graph, sharing, bindings)
            _share(graph, one, other, sharing)
            if sharing.mutual:
                _share(graph, graph.find(other), graph.find(one), sharing)
        _distribute(graph)
        if graph.cells == before:
            return


def sides(graph: Graph, sharing: Sharing, bindings: Bindings) -> tuple[Term, Term]:
    def term(path: Path) -> Term:
        return graph.find(graph.reach(bindings.get(path.base, path.base), path.attributes))

    return term(sharing.left), term(sharing.right)


def _share(graph: Graph, giver: Term, taker: Term, sharing: Sharing) -> None:
    if type(giver) is not int:
        graph.unify(giver, taker)
        return
    for attribute, value in graph.attributes(giver).items():
        graph.space.spend(1)
        if attribute == MEMBER:
            _include_members(graph, giver, taker)
        elif attribute not in sharing.without and sharing.mutual:
            graph.assign(taker, attribute, value)
        elif attribute not in sharing.without and (type(own := graph.find(value)) is not int or own in graph.cells):
            _impose(graph, taker, attribute, own, ())


def _include_members(graph: Graph, giver: Term, taker: Term) -> None:
    for element in graph.members(giver):
        if element not in graph.members(graph.find(taker)):
            graph.include(taker, element)


def _distribute(graph: Graph) -> None:
    """Give each member of a set the distributive attributes of the set."""
    graph.space.spend(1 + (len(graph.cells) >> 4))
    for node in [n for n, cell in graph.cells.items() if type(cell) is dict and MEMBER in cell and len(cell) > 1]:
        _distribute_over(graph, node, ())


def _distribute_over(graph: Graph, node: Term, above: tuple[Term, ...]) -> None:
    node = graph.find(node)
    if node in above:
        raise Clash
    for member in graph.members(node):
        graph.space.spend(2)
        for attribute, value in graph.attributes(node).items():
            if attribute != MEMBER and attribute not in graph.space.nondistributive:
                _impose(graph, member, attribute, graph.find(value), ())
        _distribute_over(graph, member, (*above, node))


def _impose(graph: Graph, member: Term, attribute: str, value: Term, above: tuple[Term, ...]) -> None:
    """A value with a PRED is shared. One without is only a description, which each member meets in its own way."""
    description = graph.attributes(value)
    is_coordination = MEMBER in description and (len(description) > 1 or attribute in graph.space.governable)
    if not description or PRED in description or is_coordination or value in above:
        graph.assign(member, attribute, value)
    elif (own := graph.find(graph.reach(member, (attribute,)))) != value:
        for name, inner in description.items():
            if name != MEMBER:
                _impose(graph, own, name, graph.find(inner), (*above, value))
        _include_members(graph, value, own)
