"""The files that a command names: what it reads, and `-o`, which may not be one of those."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any

import click

from lambent.files import STANDARD_STREAM, FilePath, is_same_file, open_bytes, replacing, walk_folder
from lambent.logic.errors import LambentError

FILE = click.Path(allow_dash=True, readable=False)  # whoever opens it says what is wrong with it
_PACKAGE = Path(__file__).resolve().parents[1]
_OUTPUTS = ("output", "split")
_RECORD = re.compile(rb'\{"format":\d+,"id":')


def output_option(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command -o, which may be none of its inputs.

    Those are standard input, the other parameters whose type is a `click.Path`, all that is in such a folder, the
    bundled files, and whatever the command goes on to read. But only a name makes a bank an input, so that the
    result of an earlier run can lie in a folder that is read.
    """

    @click.option(
        "-o", "--output", type=FILE, metavar="FILE", help="Write here, and not to standard output. `.gz` is packed."
    )
    @wraps(command)
    def guarded(output: str | None, **arguments: Any) -> None:
        at_risk = output if output and output != STANDARD_STREAM and os.path.isfile(output) else None  # noqa: PTH113
        if at_risk:
            refuse_inputs([at_risk], "give -o another name")
            at_risk = None if _is_bank(at_risk) else at_risk
        if at_risk and (Path(at_risk).resolve().is_relative_to(_PACKAGE) or _is_in_input_folder(at_risk)):
            raise click.UsageError(f"the output would replace the input {output}; give -o another name")
        with replacing(at_risk):
            command(output=output, **arguments)

    return guarded


def refuse_inputs(outputs: Iterable[FilePath], advice: str) -> None:
    """Stop a command that names one of these files as an input."""
    inputs = list(_inputs())
    for output in outputs:
        if any(is_same_file(output, path) for path in inputs):
            raise click.UsageError(f"the output would replace the input {output}; {advice}")


def _inputs() -> Iterator[FilePath]:
    context = click.get_current_context()
    for parameter in context.command.params:
        if isinstance(parameter.type, click.Path) and parameter.name not in _OUTPUTS:
            value = context.params[str(parameter.name)]
            yield from value if isinstance(value, tuple) else filter(None, [value])
    yield STANDARD_STREAM


def _is_in_input_folder(output: str) -> bool:
    folders = [Path(path) for path in _inputs() if os.path.isdir(path)]  # noqa: PTH112 (`Path` fails on a long name)
    with suppress(OSError):  # whoever reads the folder says what is wrong with it
        return any(is_same_file(output, path) for folder in folders for path in walk_folder(folder))
    return False


def _is_bank(path: str) -> bool:
    with suppress(LambentError), open_bytes(path) as stream:
        return bool(_RECORD.match(stream.read(32)))
    return False
