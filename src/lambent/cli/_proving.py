"""The options that `prove` and `learn` share."""

from collections.abc import Callable

import click

from lambent.cli._files import FILE

logic_option = click.option(
    "--logic",
    type=FILE,
    default="NL",
    metavar="NAME|FILE",
    help="NL, L, NLP, LP, extraction, french, or a logic file. [default: NL]",
)


def budget_option(default: int) -> Callable[[Callable[..., None]], Callable[..., None]]:
    described = f"Cut the search short after so many steps. [default: {default:,}]"
    return click.option("--budget", type=click.IntRange(1), default=default, metavar="STEPS", help=described)
