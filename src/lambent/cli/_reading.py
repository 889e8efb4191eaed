"""What the commands that take text share: TEXT, -i and standard input, as numbered sentences."""

import os
import re
from collections.abc import Callable, Iterator
from io import BytesIO

import click

from lambent.api.source import Source
from lambent.cli._files import FILE
from lambent.files import STANDARD_STREAM, decode_lines, name_of, read_lines
from lambent.logic.errors import LambentError
from lambent.text.sentences import split_sentences

_INPUT_OPTIONS = (
    click.argument("text", required=False),
    click.option(
        "-i", "--input", "path", type=FILE, metavar="FILE", help="Read this file. [default: TEXT, or standard input]"
    ),
    click.option("--lines", is_flag=True, help="Each line is one sentence."),
    click.option("--tokenized", is_flag=True, help="Each line is one sentence, with spaces between its tokens."),
)
# How the first line gives away a file that is not plain text.
_OTHER_FORMATS = {
    "XML": re.compile(r"<\?xml |<alpino_ds[ >]"),
    "CoNLL-U": re.compile(r"# (?:sent_id|newdoc|global\.columns)\b|1(?:-\d+)?(?:\t[^\t]*){9}$"),
    "a bank of records": re.compile(r'\{\s*"format"\s*:'),
}


def input_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command TEXT, -i, --lines and --tokenized."""
    for option in reversed(_INPUT_OPTIONS):
        option(command)
    return command


def read_sentences(text: str | None, path: str | None, by_line: bool, source: Source) -> Iterator[tuple[int, str]]:
    """The numbered sentences of TEXT, a file or standard input."""
    if text is None:
        lines = _plain_lines(path or STANDARD_STREAM)
    elif path is not None:
        raise click.UsageError("give TEXT or -i FILE, not both")
    else:
        if text == STANDARD_STREAM or os.path.isfile(text):  # noqa: PTH113 (`Path` fails on a long text)
            click.echo(f"`{text}` is taken as the text itself; to read that file, give -i {text}", err=True)
        lines = decode_lines(BytesIO(os.fsencode(text + "\n")), "TEXT")
    return enumerate(lines if by_line else split_sentences(lines, source.tokeniser()), 1)


def _plain_lines(path: str) -> Iterator[str]:
    for number, line in enumerate(read_lines(path), 1):
        for name, sign in _OTHER_FORMATS.items() if number == 1 else ():
            if sign.match(line):
                cause = f"expected plain text, but this is {name}; `lambent extract` reads treebanks, `convert` banks"
                raise LambentError(cause, name_of(path), 1)
        yield line
