"""The options of every command that works through a stream of sentences."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from lambent.cli._files import output_option, refuse_inputs
from lambent.run.checkpoints import working_files
from lambent.run.job import Plan

jobs_option = click.option(
    "-j", "--jobs", type=click.IntRange(1, 1024), metavar="N", help="Processes. [default: all cores if it pays]"
)


def running_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command -o, --jobs, --cluster, --resume and --quiet, which reach it as the one argument `plan`."""

    @output_option
    @jobs_option
    @click.option("--cluster", metavar="ADDRESS", help="Run on the Dask scheduler at this address.")
    @click.option("--resume", is_flag=True, help="Go on with the -o FILE of a run that was broken off.")
    @click.option("-q", "--quiet", is_flag=True, help="Show no progress bar.")
    @wraps(command)
    def planned(**arguments: Any) -> None:
        plan = Plan(**{name: arguments.pop(name) for name in Plan.__struct_fields__})
        if plan.cluster and plan.jobs:
            raise click.UsageError("--jobs is for this machine: with --cluster, every worker of the cluster is used")
        if plan.resume and not plan.output:
            raise click.UsageError("--resume needs a file to go on with: name it with -o")
        if plan.output:
            refuse_inputs(working_files(plan.output), "a run works in that file, so rename it or give -o another name")
        command(plan=plan, **arguments)

    return planned
