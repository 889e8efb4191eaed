"""A cursor over one line of notation, which turns a mistake into an error with a column and a caret."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import NoReturn, TypeVar

from lambent.logic.errors import NotationError

MAX_NESTING = 1000
_SPACE = re.compile(r"\s*")
_Item = TypeVar("_Item")

Sought = re.Pattern[str] | str  # a string stands for itself


class Scanner:
    """Reads `text` from left to right, skipping white space.

    >>> scanner = Scanner("a , b : c")
    >>> scanner.listed(lambda: scanner.expect(re.compile("[a-z]+"), "a name")[0]), bool(scanner.take(":"))
    (['a', 'b'], True)
    """

    def __init__(self, text: str) -> None:
        self.text, self.position, self._depth = text, 0, 0

    def peek(self, pattern: Sought) -> re.Match[str] | None:
        space = _SPACE.match(self.text, self.position)
        self.position = space.end() if space else self.position
        return (_literal(pattern) if isinstance(pattern, str) else pattern).match(self.text, self.position)

    def take(self, pattern: Sought) -> re.Match[str] | None:
        if match := self.peek(pattern):
            self.position = match.end()
        return match

    def expect(self, pattern: Sought, what: str) -> re.Match[str]:
        return self.take(pattern) or self.fail(f"expected {what}")

    def listed(self, scan: Callable[[], _Item], separator: str = ",") -> list[_Item]:
        """One or more items, with a separator between them."""
        items = [scan()]
        while self.take(separator):
            items.append(scan())
        return items

    def finish(self) -> None:
        self.peek(_SPACE)
        if self.position < len(self.text):
            self.fail(f"unexpected {self.text[self.position]!r}")

    def fail(self, cause: str) -> NoReturn:
        raise NotationError(cause, column=self.position + 1, excerpt=self.text)

    @contextmanager
    def nested(self) -> Iterator[None]:
        """Count a level of nesting, and refuse text that is nested past the limit."""
        if self._depth >= MAX_NESTING:
            self.fail(f"nested more than {MAX_NESTING} deep")
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1


@cache
def _literal(sign: str) -> re.Pattern[str]:
    return re.compile(re.escape(sign))
