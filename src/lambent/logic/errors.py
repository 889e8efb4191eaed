"""The errors that lambent raises: one root, which knows where in the input the fault lies."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self


class LambentError(Exception):
    """Bad input, with its place as far as that is known. Lines and columns count from 1.

    >>> print(LambentError("expected a type", column=4, excerpt="np/").at("toy.grammar", 7))
    toy.grammar, line 7, column 4: expected a type
      np/
         ^
    """

    def __init__(
        self,
        cause: str,
        file: str | None = None,
        line: int | None = None,
        column: int | None = None,
        excerpt: str | None = None,
    ) -> None:
        super().__init__(cause)
        self.cause, self.file, self.line, self.column, self.excerpt = cause, file, line, column, excerpt

    def at(self, file: str | None, line: int | None = None) -> Self:
        """Add the file and line, for a caller that knows them where the raiser did not."""
        self.file = self.file or file
        self.line = self.line or line
        return self

    def __str__(self) -> str:
        places = (self.file, self.line and f"line {self.line}", self.column and f"column {self.column}")
        place = ", ".join(part for part in places if part)
        message = f"{place}: {self.cause}" if place else self.cause
        if self.excerpt is None or not self.column:
            return message
        start = max(0, self.column - 60)
        return f"{message}\n  {self.excerpt[start : start + 110]}\n  {' ' * (self.column - 1 - start)}^"


class NotationError(LambentError):
    """Text that is not in the notation it should be in."""


class ProofError(LambentError):
    """A proof that the checker rejects."""


class LimitError(LambentError):
    """Input past a stated limit."""


@contextmanager
def located(file: str | None, line: int | None = None) -> Iterator[None]:
    """Give the errors of a block their file and line."""
    try:
        yield
    except LambentError as error:
        raise error.at(file, line) from None
