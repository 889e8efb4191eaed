"""Dependencies as labelled arrows from heads to their dependents.

>>> from lambent.formats.pictures.terminal import TERMINAL
>>> row = arc_row([(1, "su", 0), (1, "obj1", 2)], ["Ada", "leest", "boeken"], TERMINAL)
>>> print(TERMINAL.render(row.draw(TERMINAL, 80)[0]))
 ╭─su─╮╭─obj1─╮
 ▼    ││      ▼
Ada  leest  boeken
"""

from collections.abc import Sequence
from itertools import groupby

from lambent.formats.characters import shortened
from lambent.formats.pictures.drawing import Medium, Span
from lambent.formats.pictures.rows import Column, End, Link, Row
from lambent.record import Dependency

_MAX_NAME = 10  # letters of a word in the margin


def arc_row(dependencies: Sequence[Dependency], words: Sequence[str], medium: Medium) -> Row:
    """The feet of the arcs on a word are so ordered that arcs nest, and neighbouring arcs that leave it share one."""
    partners: list[list[tuple[bool, int, int, bool]]] = [[] for _ in words]
    for number, (head, _, dependent) in enumerate(dependencies):
        for word, other in ((head, dependent), (dependent, head)):
            partners[word].append((other > word, -other, number if other > word else -number, word == head))
    columns, ends = [], {}
    for word, form in enumerate(words):
        feet = [list(arcs) for _, arcs in groupby(sorted(partners[word]), lambda arc: (arc[0], arc[3] or [arc[2]]))]
        columns.append(Column((Span(form, "word"),), width=len(feet)))
        first = (medium.measure(columns[word].top) - len(feet)) / 2 + 0.49
        for position, foot in enumerate(feet):
            for _, _, number, _ in foot:
                ends[word, abs(number)] = End(word, first + position, shortened(form, _MAX_NAME))
    arcs = enumerate(dependencies)
    return Row(columns, [Link(ends[head, n], ends[dependent, n], label, True) for n, (head, label, dependent) in arcs])
