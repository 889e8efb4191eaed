"""A structure is the antecedent of a sequent: words and hypotheses, in pairs and brackets.

The two sides of a postulate are structures too, with names for leaves.

>>> from lambent.logic.postulates import read_structure, show_structure
>>> rule = read_structure("(A, (B, <1>C))"), read_structure("((A, B), <1>C)")
>>> show_structure(rewrite(read_structure("(x, (y, <1>z))"), *rule))
'((x, y), <1>z)'
"""

from collections.abc import Callable, Iterator

from msgspec import Struct, field

from lambent.logic.terms import Var, Word
from lambent.logic.types import PLAIN, Type


class Join(Struct, frozen=True, gc=False):
    """Two structures side by side: the counterpart of the product."""

    left: "Structure"
    right: "Structure"
    mode: str = PLAIN


class Bracket(Struct, frozen=True, gc=False):
    """A structure in a bracket: the counterpart of the diamond."""

    body: "Structure"
    mode: str = PLAIN


class StructuralConstant(Struct, frozen=True, gc=False):
    """A leaf that only postulates bring in and take away."""

    name: str

    def __str__(self) -> str:
        return f"'{self.name}'"


UNIT = StructuralConstant("I")  # the empty antecedent
Leaf = Word | Var | StructuralConstant | str
Structure = Leaf | Join | Bracket


class Group(Struct, frozen=True):
    """Words, by number, as one constituent of any bracketing: joined in `mode` if given, and perhaps in a `bracket`."""

    parts: tuple["Group | int", ...]
    mode: str | None = None
    bracket: str | None = None

    def numbers(self) -> list[int]:
        return [number for part in self.parts for number in ([part] if isinstance(part, int) else part.numbers())]


class Logic(Struct, frozen=True, eq=False):
    """`source` is what a record stores so that it can be checked: a bundled logic's name, or the file's text."""

    source: str
    postulates: dict[str, tuple[Structure, Structure]]
    rules: dict[str, tuple[Type, Type]]
    internal: set[str] = field(default_factory=set)
    forms: list[Type] = field(default_factory=list)
    external: set[str] = field(default_factory=set)


def leaves(structure: Structure) -> Iterator[Leaf]:
    """The leaves from left to right."""
    pending = [structure]
    while pending:
        match pending.pop():
            case Join(left, right):
                pending += (right, left)
            case Bracket(body):
                pending.append(body)
            case leaf:
                yield leaf


def rewrite(structure: Structure, source: Structure, target: Structure) -> Structure | None:
    """`target` with its names filled in by matching `source` against `structure`; None if that does not match."""
    found: dict[str, Structure] = {}
    return _filled(target, found) if _matches(source, structure, found) else None


def _matches(pattern: Structure, part: Structure, found: dict[str, Structure]) -> bool:
    if isinstance(pattern, str):
        return found.setdefault(pattern, part) == part
    if isinstance(pattern, Join) and isinstance(part, Join) and pattern.mode == part.mode:
        return _matches(pattern.left, part.left, found) and _matches(pattern.right, part.right, found)
    if isinstance(pattern, Bracket) and isinstance(part, Bracket) and pattern.mode == part.mode:
        return _matches(pattern.body, part.body, found)
    return pattern == part


def _filled(pattern: Structure, found: dict[str, Structure]) -> Structure:
    if isinstance(pattern, str):
        return found[pattern]
    if isinstance(pattern, Join):
        return Join(_filled(pattern.left, found), _filled(pattern.right, found), pattern.mode)
    return Bracket(_filled(pattern.body, found), pattern.mode) if isinstance(pattern, Bracket) else pattern


def change_at(structure: Structure, path: str, change: Callable[[Structure], Structure | None]) -> Structure | None:
    """Change the part that `path` leads to: `l` is left, `r` is right and `d` is down into a bracket."""
    match path[:1], structure:
        case "", _:
            return change(structure)
        case "l", Join(left, right, mode) if new := change_at(left, path[1:], change):
            return Join(new, right, mode)
        case "r", Join(left, right, mode) if new := change_at(right, path[1:], change):
            return Join(left, new, mode)
        case "d", Bracket(body, mode) if new := change_at(body, path[1:], change):
            return Bracket(new, mode)
    return None


def path_to(structure: Structure, part: Structure) -> str | None:
    """Where `part` stands in `structure`, if it does."""
    pending = [(structure, "")]
    while pending:
        structure, path = pending.pop()
        if structure == part:
            return path
        if isinstance(structure, Join):
            pending += ((structure.right, path + "r"), (structure.left, path + "l"))
        elif isinstance(structure, Bracket):
            pending.append((structure.body, path + "d"))
    return None
