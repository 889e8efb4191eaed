r"""A theory is what a logic comes to for the formulas at hand: which postulates can apply, and what they can move.

>>> from lambent.logic.notation import read_type
>>> from lambent.logic.postulates import find_logic
>>> theory = theory_of(find_logic("L"), [read_type(r"np\s", "lambek")])
>>> list(theory.associative), theory.postulates, theory.ordered
(['0'], {}, True)
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter

from msgspec import Struct

from lambent.logic.errors import LambentError
from lambent.logic.structures import Bracket, Join, Leaf, Logic, Structure, leaves, rewrite
from lambent.logic.types import PLAIN, Arrow, Atom, Box, Diamond, Product, Type, parts
from lambent.logic.unification import variables

Postulate = tuple[Structure, Structure]
Mode = tuple[str, str]  # JOIN, BRACKET or LOOSE, and the mode's name

JOIN, BRACKET = "join", "bracket"
LOOSE = "loose"  # marks a unary mode that occurs outside the pair ◇□, so that its bracket may hold a whole phrase


class Theory(Struct, frozen=True, eq=False):
    """Associativity and commutativity are built into the shapes, by mode; `postulates` are the others.

    `associative` names the postulates that bracket to the left and to the right. If the theory is `ordered`, no
    postulate changes the order of anything but hypotheses `◇□A` of the `floating` modes.
    """

    logic: Logic
    associative: dict[str, tuple[str, str]]
    commutative: dict[str, str]
    postulates: dict[str, Postulate]
    ordered: bool
    floating: frozenset[str]


def theory_of(logic: Logic, types: Iterable[Type]) -> Theory:
    """The theory for sequents made of these types; `LambentError` if the prover cannot be complete for the logic."""
    return _theory(logic, frozenset().union(*map(_modes, types)))


@lru_cache(maxsize=64)
def check_logic(logic: Logic) -> None:
    """Refuse, by name, each rule with which the search might not end."""
    for name, (source, target) in logic.postulates.items():
        if len(_brackets(target)) > len(_brackets(source)):
            raise LambentError(f"the postulate {name} adds a unary bracket, so the prover cannot be complete for it")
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
def _theory(logic: Logic, modes: frozenset[Mode]) -> Theory:
    check_logic(logic)
    usable = _usable(logic.postulates, set(modes))
    floating = frozenset(
        mode
        for kind, mode in modes
        if kind == BRACKET and (LOOSE, mode) not in modes and all(_is_sealed(rule, mode) for rule in usable.values())
    )
    ordered = all(_fixed(source, floating) == _fixed(target, floating) for source, target in usable.values())
    if all(list(leaves(source)) == list(leaves(target)) for source, target in usable.values()):
        floating = frozenset()
    associative, commutative = {}, {}
    for mode in sorted({source.mode for source, _ in usable.values() if isinstance(source, Join)}):
        right, left = Join("A", Join("B", "C", mode), mode), Join(Join("A", "B", mode), "C", mode)
        leftwards, rightwards = _named(usable, right, left), _named(usable, left, right)
        if leftwards and rightwards:
            associative[mode] = leftwards, rightwards
            del usable[leftwards], usable[rightwards]
        if swap := _named(usable, Join("A", "B", mode), Join("B", "A", mode)):
            commutative[mode] = swap
            del usable[swap]
    return Theory(logic, associative, commutative, usable, ordered, floating)


@lru_cache(maxsize=1 << 14)
def _modes(type_: Type) -> frozenset[Mode]:
    match type_:
        case Diamond(Box(body, inner), mode) if inner == mode:
            return _modes(body) | {(BRACKET, mode)}
        case Diamond(body, mode) | Box(body, mode):
            return _modes(body) | {(BRACKET, mode), (LOOSE, mode)}
        case Arrow() | Product():
            return frozenset({(JOIN, join_mode(type_))}).union(*map(_modes, parts(type_)))
    return frozenset()


def join_mode(type_: Arrow | Product) -> str:
    """The mode in which a connective joins its parts. The label of a linear arrow is no mode."""
    return PLAIN if isinstance(type_, Arrow) and not type_.direction else type_.mode


def _usable(postulates: dict[str, Postulate], modes: set[Mode]) -> dict[str, Postulate]:
    """The postulates whose premise can arise from the given modes."""
    usable: dict[str, Postulate] = {}
    while True:
        more = {name: rule for name, rule in postulates.items() if set(_pattern_modes(rule[0])) <= modes}
        if len(more) == len(usable):
            return usable
        usable = more
        modes.update(mode for _, target in usable.values() for mode in _pattern_modes(target))


def _nodes(pattern: Structure) -> Iterator[Join | Bracket]:
    if isinstance(pattern, Join):
        yield from (pattern, *_nodes(pattern.left), *_nodes(pattern.right))
    elif isinstance(pattern, Bracket):
        yield from (pattern, *_nodes(pattern.body))


def _pattern_modes(pattern: Structure) -> list[Mode]:
    return [(JOIN if isinstance(node, Join) else BRACKET, node.mode) for node in _nodes(pattern)]


def _brackets(pattern: Structure) -> list[Bracket]:
    return [node for node in _nodes(pattern) if isinstance(node, Bracket)]


def _is_sealed(postulate: Postulate, mode: str) -> bool:
    """Whether the postulate puts nothing into a bracket of this mode that was not in one before."""
    source, target = postulate
    return all(node in _brackets(source) for node in _brackets(target) if node.mode == mode)


def _fixed(pattern: Structure, floating: frozenset[str]) -> list[Leaf]:
    afloat = {leaf for node in _brackets(pattern) if node.mode in floating for leaf in leaves(node)}
    return [leaf for leaf in leaves(pattern) if leaf not in afloat]


def _named(postulates: dict[str, Postulate], source: Structure, target: Structure) -> str | None:
    """The name of the postulate from `source` to `target`, whatever it calls their parts."""
    return next((name for name, rule in postulates.items() if rewrite(source, *rule) == target), None)
