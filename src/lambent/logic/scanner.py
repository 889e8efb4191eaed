"""A cursor over one line of notation, which turns a mistake into an error with a column and a caret."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from lambent.logic.errors import NotationError

MAX_NESTING = 1000
_SPACE = re.compile(r"\s*")


class Scanner:
    """Reads `text` from left to right, skipping white space.

    >>> scanner = Scanner("a , b")
    >>> scanner.expect(re.compile(r"\\w+"), "a name")[0], bool(scanner.take(re.compile(",")))
    ('a', True)
    """

    def __init__(self, text: str, position: int = 0) -> None:
        self.text, self.position, self._depth = text, position, 0

    def peek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        space = _SPACE.match(self.text, self.position)
        self.position = space.end() if space else self.position
        return pattern.match(self.text, self.position)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := self.peek(pattern):
            self.position = match.end()
        return match

    def expect(self, pattern: re.Pattern[str], what: str) -> re.Match[str]:
        return self.take(pattern) or self.fail(f"expected {what}")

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
