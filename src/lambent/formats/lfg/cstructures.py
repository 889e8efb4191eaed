"""A c-structure as a tree that hangs from its root, or as an outline where that would be too wide.

>>> from lambent.formats.pictures.terminal import TERMINAL
>>> clause = Constituent("S", 0, 2, (Constituent("N", 0, 1, form="Ada"), Constituent("V", 1, 2, form="sings")))
>>> print(TERMINAL.render(tree(clause, TERMINAL, 80)))
    S
 ╭──┴──╮
 N     V
Ada  sings
>>> print(TERMINAL.render(tree(clause, TERMINAL, 5)))
S
├─ N Ada
╰─ V sings
"""

from math import ceil

from lambent.formats.characters import shortened
from lambent.formats.pictures.drawing import Label, Line, Mark, Medium, Span, Text
from lambent.lfg.fstructures import Constituent

_GAP = 2  # cells between sisters


def tree(root: Constituent, medium: Medium, width: float) -> list[Mark]:
    marks: list[Mark] = []
    if _hang(root, 0, 0, medium, marks)[1] > width:
        _outline(root, 0, 0, marks := [])
    return marks


def _hang(
    node: Constituent, left: int, row: int, medium: Medium, marks: list[Mark], size: int = 0
) -> tuple[float, int]:
    """Draw from a column on; returns the middle of the node's label and the column after the subtree.

    An only daughter takes the `size` of her mother, so that she stands right below her.
    """
    labels: list[Label] = [(Span(node.category, "type"),)]
    labels += [] if node.daughters else [(Span(shortened(node.form), "word"),)]
    size = max(size, ceil(max(map(medium.measure, labels))))
    middles, right = [], left - _GAP
    for daughter in node.daughters:
        middle, right = _hang(daughter, right + _GAP, row + 2, medium, marks, size * (len(node.daughters) == 1))
        middles.append(middle)
    middle = max(left + size // 2, int(middles[0] + middles[-1]) // 2 if middles else 0) + 0.5
    for below in middles:
        corners = (middle, row + 0.95), (middle, row + 1.5), (below, row + 1.5), (below, row + 2.05)
        marks.append(Line(corners if below != middle else corners[::3]))
    for line, label in enumerate(labels):
        marks.append(Text(middle - medium.measure(label) / 2, row + line + 0.5, label, centred=True))
    return middle, max(right, ceil(middle + size / 2))


def _outline(node: Constituent, x: int, row: int, marks: list[Mark]) -> int:
    """Draw from a row on, with a non-branching chain in one row; returns the row after the subtree."""
    chain = [node.category]
    while len(node.daughters) == 1:
        chain.append((node := node.daughters[0]).category)
    word = () if node.daughters else (Span(f" {shortened(node.form)}", "word"),)
    marks.append(Text(x, row + 0.5, (Span(" › ".join(chain), "type"), *word)))
    below = row + 1
    for daughter in node.daughters:
        marks.append(Line(((x + 0.5, row + 0.95), (x + 0.5, below + 0.5), (x + 1.9, below + 0.5))))
        below = _outline(daughter, x + 3, below, marks)
    return below
