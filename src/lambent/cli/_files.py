"""The files that a command names: what it reads, and `-o`, which may not be one of those."""

from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any

import click

from lambent.files import STANDARD_STREAM, FilePath, is_same_file

FILE = click.Path(allow_dash=True, readable=False)  # whoever opens it says what is wrong with it


def output_option(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command -o. Its inputs are standard input and the other parameters whose type is a `click.Path`."""

    @click.option(
        "-o", "--output", type=FILE, metavar="FILE", help="Write here, and not to standard output. `.gz` is packed."
    )
    @wraps(command)
    def guarded(output: str | None, **arguments: Any) -> None:
        if output and output != STANDARD_STREAM and any(is_same_file(output, path) for path in _inputs()):
            raise click.UsageError(f"the output would replace the input {output}; give -o another name")
        command(output=output, **arguments)

    return guarded


def _inputs() -> Iterator[FilePath]:
    context = click.get_current_context()
    for parameter in context.command.params:
        if isinstance(parameter.type, click.Path) and parameter.name != "output":
            value = context.params[str(parameter.name)]
            yield from value if isinstance(value, tuple) else filter(None, [value])
    yield STANDARD_STREAM
