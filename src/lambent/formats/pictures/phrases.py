"""The words that a step of a proof is about, shortened so that a picture stays readable.

>>> phrase("de eieren die de kippen in het hok leggen".split(), [4])
'de eieren … kippen … leggen'
"""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import pairwise

from lambent.logic.gentzen import mode_sign
from lambent.logic.notation import subscript
from lambent.logic.structures import Bracket, Join, Structure
from lambent.logic.terms import Var, Word
from lambent.record import FORMULA, Record

_MAX_WORDS = 4  # of a phrase that is shown whole


def names_of(record: Record) -> list[str]:
    """What terms and antecedents call the tokens. Those of a sequent are formulas, and are called w₀, w₁ and so on."""
    return [subscript(f"w{n}") if token.tag == FORMULA else token.form for n, token in enumerate(record.tokens)]


def phrase(words: Sequence[str], kept: Iterable[int] = ()) -> str:
    """A few words whole, or else the first two, the last, and those at the places that must be `kept`."""
    if len(words) <= _MAX_WORDS:
        return " ".join(words)
    places = sorted({0, 1, *kept, len(words) - 1})
    return words[0] + "".join(f"{' … ' if at - before > 1 else ' '}{words[at]}" for before, at in pairwise(places))


def hypothesis_name(index: int) -> str:
    return subscript(f"x{index}")


def joins(pattern: Structure, path: str = "") -> Iterator[str]:
    """The path to each join of a structure, in the letters of `change_at`."""
    match pattern:
        case Join(left, right):
            yield from (path, *joins(left, f"{path}l"), *joins(right, f"{path}r"))
        case Bracket(body):
            yield from joins(body, f"{path}d")


class Antecedents:
    """Spells the antecedents of one proof, which share most of their parts.

    >>> structure = Join(Word(0), Join(Word(1), Bracket(Var(1), "1")))
    >>> Antecedents(["Ada", "reads"]).show(structure, 6), Antecedents(["Ada", "reads"]).show(structure, 2)
    ('Ada ∘ (reads ∘ ⟨x₁⟩₁)', 'Ada reads ⟨x₁⟩₁')
    """

    def __init__(self, words: Sequence[str]) -> None:
        self.words = words
        self._known: dict[int, tuple[Structure, list[Structure]]] = {}  # by id, which lasts while the structure is kept

    def show(self, structure: Structure, room: float, opened: Container[str] = (), path: str = "") -> str:
        """A structure with about `room` words spelled out: its top keeps its brackets, and the rest become phrases.

        So do the joins whose paths are `opened`, however little room there is.
        """
        match structure:
            case Word(index):
                return self.words[index]
            case Var(index):
                return hypothesis_name(index)
            case Bracket(body, mode):
                return f"⟨{self.show(body, room, opened, f'{path}d')}⟩{mode_sign(mode)}"
            case Join(left, right, mode):
                sizes = len(self._units(left)), len(self._units(right))
                is_cramped = sum(sizes) > max(room, 2) and room < _MAX_WORDS + 1
                if is_cramped and path not in opened:
                    shown = self._phrase(self._units(structure))
                else:
                    first = self.show(left, max(room / 2, room - sizes[1]), opened, f"{path}l")
                    second = self.show(right, max(room / 2, room - sizes[0]), opened, f"{path}r")
                    shown = f"{first} ∘{mode_sign(mode)} {second}"
                return f"({shown})" if path.endswith(("l", "r")) else shown
        return str(structure)

    def _phrase(self, units: list[Structure]) -> str:
        names = [self.words[unit.index] if type(unit) is Word else self.show(unit, 0) for unit in units]
        return phrase(names, (place for place, unit in enumerate(units) if type(unit) is not Word))

    def _units(self, structure: Structure) -> list[Structure]:
        """The leaves from left to right. A hypothesis keeps its bracket."""
        if isinstance(structure, Bracket) and not isinstance(structure.body, Var):
            return self._units(structure.body)
        if not isinstance(structure, Join):
            return [structure]
        if id(structure) not in self._known:
            self._known[id(structure)] = structure, self._units(structure.left) + self._units(structure.right)
        return self._known[id(structure)][1]
