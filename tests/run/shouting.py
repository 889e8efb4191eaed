"""A small command for the tests of `lambent.run`: it writes each line in capitals, after the content of a file."""

import os
import signal
import sys
from functools import partial
from pathlib import Path

import click

from lambent.cli import lambent
from lambent.cli._running import running_options
from lambent.files import read_lines
from lambent.logic.errors import LambentError
from lambent.run import Result, checkpoints, run


def start(model=None):
    prefix = (model / "data" / "prefix.txt").read_text() if model else ""
    return partial(shout, prefix)


def shout(prefix, lines):
    for line in lines:
        obey(line)
    data = "".join(f"{prefix}{line.upper()}\n" for line in lines).encode()
    return Result(data, {"lines": len(lines)}, [line for line in lines if line.startswith("note")])


def obey(line):
    """A line `ORDER FILE` brings a fault about once: it removes the file, and does nothing when that is gone."""
    order, _, file = line.partition(" ")
    if order == "refuse":
        raise LambentError("refused", "input", 3)
    if order in ("die", "kill-caller", "interrupt") and Path(file).exists():
        caller = int(Path(file).read_text() or 0)
        Path(file).unlink()
        if order == "interrupt":
            os.killpg(caller, signal.SIGINT)
        else:
            os.kill(caller if order == "kill-caller" else os.getpid(), signal.SIGKILL)


def whereabouts():
    started = []
    return lambda batch: (os.getpid(), id(started))


@click.command()
@click.argument("source")
@click.option("--model", type=Path)
@click.option("--fuse", type=Path, help="A file to write the number of this process in.")
@running_options
def main(source, model, fuse, plan):
    from run.shouting import start  # by a name that workers know

    checkpoints.INTERVAL = checkpoints._RESTS = 0
    if fuse:
        fuse.write_text(str(os.getpid()))
    counts = run(partial(start, model), read_lines(source), plan, header=b"<\n", footer=b">\n", size=4)
    print(dict(counts), file=sys.stderr)


if __name__ == "__main__":
    type(lambent)(commands=[main])(["main", *sys.argv[1:]])
