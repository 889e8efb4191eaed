"""What `parse`, `tag` and `evaluate` share: choosing a parser, and running it."""

from collections.abc import Callable, Iterable
from functools import partial, wraps
from pathlib import Path
from typing import Any

import click

from lambent.api.parser import BATCH_SIZE, Numbered, source_of, start
from lambent.api.source import Source
from lambent.bundle import bundled_languages
from lambent.cli._writing import write_records
from lambent.logic.errors import LambentError
from lambent.run import Plan

SLOW_BATCH_SIZE = 32  # sentences, for parsers that take long over each


def source_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command --lang, --model, --grammar, --accurate and --device, which reach it as the argument `source`."""

    @click.option(
        "--lang",
        metavar="CODE",
        shell_complete=lambda _, __, start: [code for code in bundled_languages() if code.startswith(start)],
        help="A bundled model: nl, fr, en or pl. With --accurate, most other languages too.",
    )
    @click.option("--model", type=click.Path(path_type=Path), metavar="DIR", help="A model that `lambent train` made.")
    @click.option("--grammar", type=click.Path(path_type=Path), metavar="FILE", help="A written grammar.")
    @click.option("--accurate", is_flag=True, help="The slower model over a pretrained encoder (extra `accurate`).")
    @click.option("--device", type=click.Choice(["cpu", "cuda"], False), default="cpu", help="Where that encoder runs.")
    @wraps(command)
    def sourced(**arguments: Any) -> None:
        try:
            source = source_of(**{name: arguments.pop(name) for name in Source.__struct_fields__})
        except LambentError as error:
            raise click.UsageError(str(error)) from None
        command(source=source, **arguments)

    return sourced


def analyse(
    source: Source,
    items: Iterable[Numbered],
    plan: Plan,
    format_: str | None,
    default: str,
    width: float | None = None,
    **asked: Any,
) -> None:
    """Parse or tag the items as `asked`, and write their records."""
    size = SLOW_BATCH_SIZE if source.accurate or source.grammar or asked.get("method") == "backward" else BATCH_SIZE
    counts = write_records(partial(start, source, **asked), items, plan, format_, default, size, width)
    if counts["refused"] and not plan.quiet:
        click.echo(
            f"{counts['refused']:,} of {counts.total():,} sentences were refused; their records say why.", err=True
        )
