"""What `parse`, `tag` and `evaluate` share: choosing a parser, and reading sentences."""

import os
import re
from collections.abc import Callable, Iterator
from functools import partial, wraps
from io import BytesIO
from pathlib import Path
from typing import Any

import click

from lambent.api.parser import BATCH_SIZE, Keywords, Task, start
from lambent.api.source import Source
from lambent.cli._files import FILE
from lambent.cli._writing import write_records
from lambent.files import STANDARD_STREAM, decode_lines, name_of, read_lines
from lambent.logic.errors import LambentError
from lambent.network.model import bundled_languages
from lambent.run import Plan
from lambent.text.sentences import split_sentences

SLOW_BATCH_SIZE = 32  # sentences, for parsers that take long over each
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


def source_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command --lang, --model, --grammar, --accurate and --device, which reach it as the argument `source`."""

    @click.option(
        "--lang",
        metavar="CODE",
        shell_complete=lambda _, __, start: [code for code in bundled_languages() if code.startswith(start)],
        help="A bundled model: nl, fr, en or pl.",
    )
    @click.option("--model", type=click.Path(path_type=Path), metavar="DIR", help="A model that `lambent train` made.")
    @click.option("--grammar", type=click.Path(path_type=Path), metavar="FILE", help="A written grammar.")
    @click.option("--accurate", is_flag=True, help="The slower model over a pretrained encoder (extra `accurate`).")
    @click.option("--device", type=click.Choice(["cpu", "cuda"], False), default="cpu", help="Where that encoder runs.")
    @wraps(command)
    def sourced(**arguments: Any) -> None:
        try:
            source = Source(**{name: arguments.pop(name) for name in Source.__struct_fields__})
        except LambentError as error:
            raise click.UsageError(str(error)) from None
        command(source=source, **arguments)

    return sourced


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


def analyse(
    task: Task,
    source: Source,
    sentences: Iterator[tuple[int, str]],
    keywords: Keywords,
    plan: Plan,
    format_: str | None,
    default: str,
    width: float | None = None,
) -> None:
    """Parse or tag the sentences, and write their records."""
    size = SLOW_BATCH_SIZE if source.accurate or source.grammar or keywords.get("method") == "backward" else BATCH_SIZE
    counts = write_records(partial(start, source, task, keywords), sentences, plan, format_, default, size, width)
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
