"""The command line. Each command is the function of its name in the module of its name, imported only when used."""

import importlib
import os
import pkgutil
import sys

import click

from lambent.logic.errors import LambentError


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(__path__) if not module.name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = getattr(importlib.import_module(f"{__name__}.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except LambentError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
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
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    lambent(prog_name="lambent")
