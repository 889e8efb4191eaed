"""What `parse`, `tag` and `evaluate` share: choosing a parser, and reading sentences."""

import re
from collections.abc import Callable, Iterator
from functools import partial, wraps
from io import BytesIO
from os import fsencode
from pathlib import Path
from typing import Any

import click

from lambent.api.parser import BATCH_SIZE, Task, Wishes, start
from lambent.api.source import Source
from lambent.cli._writing import write_records
from lambent.files import STANDARD_STREAM, decode_lines, name_of, read_lines
from lambent.logic.errors import LambentError
from lambent.network.model import bundled_languages
from lambent.run import Plan
from lambent.text.sentences import split_sentences

_SOURCE_OPTIONS = (
    click.option(
        "--lang",
        metavar="CODE",
        shell_complete=lambda _, __, start: [code for code in bundled_languages() if code.startswith(start)],
        help="A bundled model: nl, fr, en or pl.",
    ),
    click.option("--model", type=click.Path(path_type=Path), metavar="DIR", help="A model that `lambent train` made."),
    click.option("--grammar", type=click.Path(path_type=Path), metavar="FILE", help="A written grammar."),
    click.option("--accurate", is_flag=True, help="The slower model over a pretrained encoder (extra `accurate`)."),
    click.option("--device", type=click.Choice(["cpu", "cuda"]), default="cpu", help="Where that encoder runs."),
)
_INPUT_OPTIONS = (
    click.argument("text", required=False),
    click.option("-i", "--input", "path", metavar="FILE", help="Read this file. [default: TEXT, or standard input]"),
    click.option("--lines", is_flag=True, help="Each line is one sentence."),
    click.option("--tokenized", is_flag=True, help="Each line is one sentence, with spaces between its tokens."),
)
# How the first line gives away a file that is not plain text.
_OTHER_FORMATS = {
    "XML": re.compile(r"<\?xml |<alpino_ds[ >]"),
    "CoNLL-U": re.compile(r"# (?:sent_id|newdoc|global\.columns)\b|1(?:-\d+)?(?:\t[^\t]*){9}$"),
    "a bank of records": re.compile(r'\{\s*"format"\s*:'),
}


def source_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command --lang, --model, --grammar, --accurate and --device, which reach it as the argument `source`."""

    @wraps(command)
    def sourced(**arguments: Any) -> None:
        command(source=Source(**{name: arguments.pop(name) for name in Source.__struct_fields__}), **arguments)

    for option in reversed(_SOURCE_OPTIONS):
        option(sourced)
    return sourced


def input_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_INPUT_OPTIONS):
        option(command)
    return command


def read_sentences(text: str | None, path: str | None, by_line: bool, source: Source) -> Iterator[tuple[int, str]]:
    """The numbered sentences of TEXT, a file or standard input."""
    if text is not None and path is not None:
        raise click.UsageError("give TEXT or -i FILE, not both")
    lines = (
        _plain_lines(path or STANDARD_STREAM) if text is None else decode_lines(BytesIO(fsencode(text + "\n")), "TEXT")
    )
    return enumerate(lines if by_line else split_sentences(lines, source.tokeniser()), 1)


def analyse(
    task: Task,
    source: Source,
    sentences: Iterator[tuple[int, str]],
    wishes: Wishes,
    plan: Plan,
    format_: str | None,
    default: str,
) -> None:
    slow = source.accurate or source.grammar or wishes.get("method") == "backward"
    counts = write_records(
        partial(start, source, task, wishes), sentences, plan, format_, default, 32 if slow else BATCH_SIZE
    )
    if counts["refused"] and not plan.quiet:
        click.echo(
            f"{counts['refused']:,} of {counts.total():,} sentences were refused; their records say why.", err=True
        )


def _plain_lines(path: str) -> Iterator[str]:
    for number, line in enumerate(read_lines(path), 1):
        for name, sign in _OTHER_FORMATS.items() if number == 1 else ():
            if sign.match(line):
                cause = f"expected plain text, but this is {name}; `lambent extract` reads treebanks, `convert` banks"
                raise LambentError(cause, name_of(path), 1)
        yield line
