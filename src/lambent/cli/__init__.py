"""The command line. Each command is the function of its name in the module of its name, imported only when used."""

import importlib
import os
import pkgutil
import sys
from collections.abc import Iterator, Mapping

import click

from lambent.garbage import collect_rarely
from lambent.logic.errors import LambentError

INTERRUPTED = 130  # the status that shells give to Ctrl-C


class _Commands(Mapping[str, click.Command]):
    def __init__(self) -> None:
        self.names = [module.name for module in pkgutil.iter_modules(__path__) if not module.name.startswith("_")]

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __len__(self) -> int:
        return len(self.names)

    def __getitem__(self, name: str) -> click.Command:
        if name not in self.names:
            raise KeyError(name)
        command: click.Command = getattr(importlib.import_module(f"{__name__}.{name}"), name)
        command.short_help = command.get_short_help_str(limit=200)  # the whole first sentence, however narrow the list
        return command


class _Group(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except LambentError as error:
            raise click.ClickException(str(error)) from None
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            raise click.exceptions.Exit(INTERRUPTED) from None


@click.group(
    cls=_Group,
    commands=_Commands(),
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="lambent")
def lambent() -> None:
    """Parsing as deduction: text or a treebank in; types, a checked proof and a λ-term out.

    \b
    Example:
      lambent parse --lang nl "De eieren die de kippen leggen zijn groot."
    """


def main() -> None:
    # Work is spread over processes, so a pool of threads in each would only slow the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    collect_rarely()
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    lambent(prog_name="lambent", windows_expand_args=False)  # a `*`, `$` or `%` in a sentence or query is text
