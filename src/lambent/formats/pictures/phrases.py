"""The words that a step of a proof is about, shortened so that a picture stays readable.

>>> phrase("de eieren die de kippen in het hok leggen".split())
'de eieren … leggen'
"""

from collections.abc import Container, Sequence

from lambent.formats.characters import shortened as shortened
from lambent.logic.structures import Bracket, Join, Leaf, Structure, leaves
from lambent.logic.terms import Var, Word
from lambent.logic.types import PLAIN
from lambent.record import Record

_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_MAX_WORDS = 4  # of a phrase that is shown whole


def names_of(record: Record) -> list[str]:
    """What terms and antecedents call the tokens. Those of a sequent are formulas, and are called w₀, w₁ and so on."""
    return [f"w{lowered(n)}" if token.tag == "formula" else token.form for n, token in enumerate(record.tokens)]


def phrase(words: Sequence[str], kept: Container[str] = ()) -> str:
    """A few words whole, or else the first two, those that must be `kept`, and the last."""
    if len(words) <= _MAX_WORDS:
        return " ".join(words)
    shown = [*words[:2], *(word if word in kept else "…" for word in words[2:-1]), words[-1]]
    return " ".join(word for word, before in zip(shown, ["", *shown], strict=False) if not word == before == "…")


def lowered(number: int | str) -> str:
    return str(number).translate(_LOWERED)


def show_leaf(leaf: Leaf, words: Sequence[str]) -> str:
    match leaf:
        case Word(index):
            return words[index]
        case Var(index):
            return f"x{lowered(index)}"
    return leaf


def show_antecedent(structure: Structure, words: Sequence[str], room: float, outermost: bool = True) -> str:
    """A structure with about `room` words spelled out: its top keeps its brackets, and the rest become phrases.

    >>> structure = Join(Word(0), Join(Word(1), Bracket(Var(1), "1")))
    >>> show_antecedent(structure, ["Ada", "reads"], 6)
    'Ada ∘ (reads ∘ ⟨x₁⟩₁)'
    """
    match structure:
        case Bracket(body, mode):
            return f"⟨{show_antecedent(body, words, room)}⟩{_mode(mode)}"
        case Join(left, right, mode):
            sizes = [sum(1 for _ in leaves(side)) for side in (left, right)]
            if sum(sizes) > room and room < _MAX_WORDS + 1:
                hypotheses = [show_leaf(leaf, words) for leaf in leaves(structure) if isinstance(leaf, Var)]
                shown = phrase([show_leaf(leaf, words) for leaf in leaves(structure)], hypotheses)
            else:
                first = show_antecedent(left, words, max(room / 2, room - sizes[1]), False)
                second = show_antecedent(right, words, max(room / 2, room - sizes[0]), False)
                shown = f"{first} ∘{_mode(mode)} {second}"
            return shown if outermost else f"({shown})"
    return show_leaf(structure, words)


def _mode(mode: str) -> str:
    return lowered(mode) if mode.isdigit() and mode != PLAIN else "" if not mode[:1].isalpha() else mode
