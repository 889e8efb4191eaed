r"""A regime is what a logic comes to for the formulas at hand: the postulates that apply, and what they move.

>>> from lambent.logic.notation import read_type
>>> from lambent.logic.postulates import find_logic
>>> regime = regime_of(find_logic("L"), [read_type(r"np\s", "lambek")], [])
>>> list(regime.associative), regime.postulates, regime.order.moving
(['0'], {}, frozenset())
"""

from collections.abc import Iterable
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from msgspec import Struct

from lambent.logic.errors import LambentError
from lambent.logic.structures import UNIT, Join, Logic, StructuralConstant, Structure, leaves, rewrite
from lambent.logic.types import Atom, Product, Type
from lambent.logic.unification import variables
from lambent.prover.order import BRACKET, JOIN, OCCURS, Node, Order, Postulate, Use, edges_of, nodes, order_of, uses_of


class UnitLaws(NamedTuple):
    """The names of the postulates that add the unit on the left and on the right, and that drop it there."""

    add: tuple[str, ...]
    drop: tuple[str, ...]


class Regime(Struct, frozen=True, eq=False):
    """Associativity, commutativity and units are built into the shapes, by mode; `postulates` are the others.

    `associative` names the postulates that bracket to the left and to the right. With `empty`, a phrase may hold
    nothing but constants. With `endless`, a postulate adds to a structure and takes nothing in return.
    """

    logic: Logic
    associative: dict[str, tuple[str, str]]
    commutative: dict[str, str]
    units: dict[str, UnitLaws]
    postulates: dict[str, Postulate]
    order: Order
    empty: bool
    endless: bool


def associativity(mode: str) -> list[Postulate]:
    """The laws that bracket to the left and to the right."""
    right, left = Join("A", Join("B", "C", mode), mode), Join(Join("A", "B", mode), "C", mode)
    return [(right, left), (left, right)]


def commutativity(mode: str) -> list[Postulate]:
    return [(Join("A", "B", mode), Join("B", "A", mode))]


def unit_laws(mode: str) -> list[Postulate]:
    """In the order of `UnitLaws`."""
    padded = Join(UNIT, "A", mode), Join("A", UNIT, mode)
    return [*(("A", join) for join in padded), *((join, "A") for join in padded)]


def regime_of(logic: Logic, offered: Iterable[Type], goals: Iterable[Type], sentence: bool = False) -> Regime:
    """The regime for sequents made of these types; `LambentError` if the prover cannot search the logic."""
    uses = [*(uses_of(type_, True) for type_ in offered), *(uses_of(type_, False) for type_ in goals)]
    return _regime(logic, frozenset[Use]().union(*uses), sentence)


@lru_cache(maxsize=64)
def check_logic(logic: Logic) -> None:
    """Refuse, by name, each rule with which the search might not end."""
    order: TopologicalSorter[str] = TopologicalSorter()
    for name, (given, made) in logic.rules.items():
        if not (isinstance(given, Atom) and isinstance(made, Atom)) or variables(Product(given, made)):
            raise LambentError(f"the prover takes the rule {name} only if it leads from one fixed atom to another")
        order.add(made.name, given.name)
    try:
        order.prepare()
    except CycleError as cycle:
        names = [name for name, (given, _) in logic.rules.items() if _name(given) in cycle.args[1]]
        raise LambentError(f"the rules {', '.join(names)} run in a circle, so the readings have no end") from None


def _name(type_: Type) -> str:
    return type_.name if isinstance(type_, Atom) else ""


@lru_cache(maxsize=256)
def _regime(logic: Logic, uses: frozenset[Use], sentence: bool) -> Regime:
    check_logic(logic)
    occurring = {node for kind, node in uses if kind == OCCURS}
    every = _usable(logic.postulates, occurring)
    usable, joins = dict(every), sorted(mode for mode, sides in occurring if sides == JOIN)
    associative, commutative, units = {}, {}, {}
    for mode in joins:
        if names := _taken(usable, unit_laws(mode)):
            units[mode] = UnitLaws(names[:2], names[2:])
    # Shapes tell the parts of an associative or commutative join apart by their words, and a constant has none.
    for mode in () if any(map(_has_constant, usable.values())) else joins:
        if names := _taken(usable, associativity(mode)):
            associative[mode] = names[0], names[1]
        if names := _taken(usable, commutativity(mode)):
            commutative[mode] = names[0]
    banned = frozenset(node for node in occurring if sentence and not _may_stay(node, logic))
    unordered = frozenset(edge for mode in commutative for edge in edges_of((mode, JOIN)))
    order = order_of(list(every.values()), uses, banned, unordered)
    empty = any(_constants(target) > _constants(source) for source, target in every.values())
    return Regime(logic, associative, commutative, units, usable, order, empty, any(map(_only_adds, usable.values())))


def _may_stay(node: Node, logic: Logic) -> bool:
    mode, sides = node
    return mode in logic.external if sides == BRACKET else mode not in logic.internal


def _usable(postulates: dict[str, Postulate], occurring: set[Node]) -> dict[str, Postulate]:
    """The postulates whose premise can arise from the given nodes, to which those of their conclusions are added."""
    usable: dict[str, Postulate] = {}
    while True:
        more = {name: rule for name, rule in postulates.items() if occurring.issuperset(nodes(rule[0]))}
        if len(more) == len(usable):
            return usable
        usable = more
        occurring.update(node for _, target in usable.values() for node in nodes(target))


def _constants(pattern: Structure) -> int:
    return sum(isinstance(leaf, StructuralConstant) for leaf in leaves(pattern))


def _has_constant(postulate: Postulate) -> bool:
    return any(map(_constants, postulate))


def _only_adds(postulate: Postulate) -> bool:
    source, target = postulate
    return isinstance(source, str) or (nodes(source) < nodes(target) and not _constants(target))


def _taken(postulates: dict[str, Postulate], laws: list[Postulate]) -> tuple[str, ...]:
    """If there is a postulate for each law, whatever it calls the parts: take them out, and give their names."""
    found = [[name for name, rule in postulates.items() if rewrite(source, *rule) == target] for source, target in laws]
    if not all(found):
        return ()
    for name in {name for names in found for name in names}:
        del postulates[name]
    return tuple(names[0] for names in found)
