"""`lambent tag`."""

import sys

import click

from lambent.api.source import Source
from lambent.cli._parsing import analyse, source_options
from lambent.cli._reading import input_options, read_sentences
from lambent.cli._running import running_options
from lambent.cli._writing import format_option
from lambent.run import Plan


@click.command()
@input_options
@source_options
@format_option
@click.option(
    "--beta",
    type=click.FloatRange(0, 1, min_open=True),
    metavar="B",
    help="Keep each type that is at least B times as likely as the best. [default: 0.01]",
)
@running_options
def tag(
    text: str | None,
    path: str | None,
    lines: bool,
    tokenized: bool,
    source: Source,
    format_: str | None,
    beta: float | None,
    plan: Plan,
) -> None:
    """Give each word its likely types, as JSON or, on a terminal, as text.

    \b
    Example:
      lambent tag --lang nl --beta 0.1 "Ada leest boeken."
    """
    sentences = read_sentences(text, path, lines or tokenized, source)
    default = "text" if sys.stdout.isatty() else "json"
    analyse(source, sentences, plan, format_, default, task="tag", beta=beta, tokenized=tokenized)
