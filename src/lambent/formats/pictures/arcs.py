"""Dependencies as labelled arrows from heads to their dependents.

>>> from lambent.formats.pictures.terminal import TERMINAL
>>> row = arc_row([(1, "su", 0), (1, "obj1", 2)], ["Ada", "leest", "boeken"], TERMINAL)
>>> print(TERMINAL.render(row.draw(TERMINAL, 80)[0]))
 ╭─su─╮╭─obj1─╮
 ▼    ││      ▼
Ada  leest  boeken
"""

from collections.abc import Sequence

from lambent.formats.pictures.drawing import Medium, Span
from lambent.formats.pictures.phrases import shortened
from lambent.formats.pictures.rows import Column, End, Link, Row
from lambent.logic.dependencies import Dependency

_MAX_NAME = 10  # letters of a word in the margin


def arc_row(dependencies: Sequence[Dependency], words: Sequence[str], medium: Medium) -> Row:
    """Each arc has a foot of its own on a word, and the feet are so ordered that arcs nest."""
    partners: list[list[tuple[bool, int, int]]] = [[] for _ in words]
    for number, (head, _, dependent) in enumerate(dependencies):
        for word, other in ((head, dependent), (dependent, head)):
            partners[word].append((other > word, -other, number if other > word else -number))
    columns = [Column((Span(word, "word"),), width=len(feet)) for word, feet in zip(words, partners, strict=True)]
    ends = {}
    for word, feet in enumerate(partners):
        first = (medium.measure(columns[word].top) - len(feet)) / 2 + 0.49
        for position, (_, _, number) in enumerate(sorted(feet)):
            ends[word, abs(number)] = End(word, first + position, shortened(words[word], _MAX_NAME))
    arcs = enumerate(dependencies)
    return Row(columns, [Link(ends[head, n], ends[dependent, n], label, True) for n, (head, label, dependent) in arcs])
