"""The types of a bank as a table of numbered nodes, in which a pattern is matched without reading any notation.

A variable matches any type, the same one each time. What a pattern leaves out is free: the features of an atom, and
the label of a linear arrow.

>>> from lambent.logic.notation import read_type
>>> table = TypeTable()
>>> [table.number(read_type(text)) for text in ("np -mod-> np", "n -mod-> np")]
[1, 3]
>>> instances(read_type("?a -> ?a"), table.nodes)
[1]
"""

from collections.abc import Callable, Sequence
from operator import call

from lambent.logic.types import Arrow, Atom, Box, Diamond, Product, Type, Variable, parts

Node = tuple[str, str, tuple[int, ...]]  # a connective; its name, label or mode; the numbers of its parts
_FUNCTORS = {"->": "arrows", "/": "slashes", "\\": "slashes"}
_Test = Callable[[int, dict[Type, int]], bool]


class TypeTable:
    """Equal types get one number, so a variable that occurs twice only has to compare numbers."""

    def __init__(self) -> None:
        self.nodes: list[Node] = []
        self._numbers: dict[Type, int] = {}

    def number(self, type_: Type) -> int:
        if type_ not in self._numbers:
            self.nodes.append((*_connective(type_), tuple(map(self.number, parts(type_)))))
            self._numbers[type_] = len(self.nodes) - 1
        return self._numbers[type_]


def instances(pattern: Type, nodes: Sequence[Node]) -> list[int]:
    """The numbers of the types that a pattern matches."""

    def compiled(part: Type) -> _Test:
        if isinstance(part, Variable):
            return lambda number, bound: bound.setdefault(part, number) == number
        (connective, name), tests = _connective(part), [compiled(inner) for inner in parts(part)]

        def test(number: int, bound: dict[Type, int]) -> bool:
            found, label, inner = nodes[number]
            if found != connective or (name and label != name):
                return False
            return not tests or (len(inner) == len(tests) and all(map(call, tests, inner, [bound] * len(tests))))

        return test

    matches = compiled(pattern)
    return [number for number in range(len(nodes)) if matches(number, {})]


def misfit(pattern: Type, nodes: Sequence[Node]) -> str | None:
    """Why a pattern cannot be in the notation of these types.

    >>> from lambent.logic.notation import read_type
    >>> misfit(read_type("np/n", "lambek"), [("Atom", "np", ()), ("->", "", (0, 0))])
    'the types of this bank have arrows, not slashes'
    """
    (own := TypeTable()).number(pattern)
    wanted, present = ({_FUNCTORS[kind] for kind, _, _ in each if kind in _FUNCTORS} for each in (own.nodes, nodes))
    if present and wanted - present:
        return f"the types of this bank have {min(present)}, not {min(wanted - present)}"
    atoms = {name for kind, name, _ in nodes if kind == Atom.__name__}
    for name in (name for kind, name, _ in own.nodes if kind == Atom.__name__ and name not in atoms):
        if similar := [atom for atom in atoms if atom.lower() == name.lower()]:
            return f"this bank has no atom {name}; it writes {min(similar)}"
    return None


def _connective(type_: Type) -> tuple[str, str]:
    match type_:
        case Atom(name) | Variable(name):
            return type(type_).__name__, name
        case Arrow(_, _, label, ""):
            return "->", label
        case Arrow(direction=direction):
            return direction, type_.mode
        case Product(mode=mode) | Diamond(mode=mode) | Box(mode=mode):
            return type(type_).__name__, mode
    return type(type_).__name__, ""
