"""The faults of a grammar, gathered so that its writer hears of all at once.

>>> faults = Faults()
>>> faults.errors += [NotationError("one", "a.lfg", 7), NotationError("another", "a.lfg", 2)]
>>> faults.settle()
Traceback (most recent call last):
lambent.logic.errors.NotationError: a.lfg, line 2: another
a.lfg, line 7: one
"""

from collections.abc import Iterable

from lambent.logic.errors import LambentError, NotationError


class Faults:
    """`errors` keep a grammar from loading. `warnings` are about what a sentence need not touch."""

    def __init__(self) -> None:
        self.errors: list[LambentError] = []
        self.warnings: list[LambentError] = []

    def settle(self) -> tuple[str, ...]:
        """The warnings, each once and in the order of the files. If there are errors, one is raised that has all."""
        warnings = tuple(map(str, _in_order(self.warnings)))
        if not self.errors:
            return warnings
        first, *others = _in_order(self.errors)
        rest = [*map(str, others), *(f"warning: {warning}" for warning in warnings)]
        raise NotationError("\n".join([first.cause, *rest]), first.file, first.line)


def _in_order(faults: Iterable[LambentError]) -> list[LambentError]:
    distinct = {str(fault): fault for fault in faults}.values()
    return sorted(distinct, key=lambda fault: (fault.file or "", fault.line or 0))
