"""The options that `prove` and `learn` share."""

from collections.abc import Callable

import click

from lambent.cli._files import FILE


def logic_option(default: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    described = f"NL, L, NLP, LP, NL1, L1, LP1, extraction, french, or a logic file. [default: {default}]"
    return click.option("--logic", type=FILE, metavar="NAME|FILE", help=described)


def budget_option(default: int) -> Callable[[Callable[..., None]], Callable[..., None]]:
    described = f"Cut the search short after so many steps. [default: {default:,}]"
    return click.option("--budget", type=click.IntRange(1), default=default, metavar="STEPS", help=described)
