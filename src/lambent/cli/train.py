"""`lambent train`."""

from pathlib import Path
from typing import Any

import click

from lambent.extras import require
from lambent.network.model import DEFAULT_ENCODER

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.argument("banks", nargs=-1, required=True, type=_FILE)
@click.option("-o", "--output", required=True, type=_FOLDER, help="The model folder to write.")
@click.option("--dev", type=_FILE, help="A bank to report accuracy on after each epoch.")
@click.option("--lang", "language", default="und", metavar="CODE", help="The language, which chooses the tokeniser.")
@click.option("--accurate", is_flag=True, help="Train a head over the frozen encoder: a teacher, or an accurate model.")
@click.option(
    "--encoder",
    metavar="NAME",
    help=f"A pretrained encoder of XLM-R's kind, on the hub or in a folder; without --accurate it gives the first word "
    f"vectors. [default: {DEFAULT_ENCODER} with --accurate, the teacher's with --teacher, and otherwise none]",
)
@click.option("--teacher", type=_FOLDER, help="A model to distil, over --text.")
@click.option("--text", multiple=True, type=_FILE, help="Plain sentences for the teacher, one a line.")
@click.option("--tokenized", is_flag=True, help="That text has spaces between its tokens.")
@click.option("--epochs", type=click.IntRange(1), default=20, show_default=True)
@click.option("--layers", type=click.IntRange(1, 8), default=2, show_default=True)
@click.option("--hidden", type=click.IntRange(8, 2048), default=256, show_default=True)
@click.option("--dropout", type=click.FloatRange(0, 0.9), default=0.25, show_default=True)
@click.option("--rate", type=click.FloatRange(0, 1, min_open=True), default=0.004, show_default=True)
@click.option("--seed", type=click.IntRange(0, 10**9), default=1, show_default=True)
@click.option("--device", type=click.Choice(["cpu", "cuda"]), default="cpu", show_default=True)
@click.option(
    "--cache", type=_FOLDER, help="For checkpoints and the encoder's vectors. [default: lambent's own folder]"
)
def train(output: Path, device: str, cache: Path | None, **settings: Any) -> None:
    """Train a parser on banks that `lambent extract` made. Run the same command again to go on after a break.

    \b
    Example:
      lambent train train.jsonl --dev dev.jsonl --lang pl -o polish
    """
    require("train", "torch", "transformers", "onnx")
    if bool(settings["teacher"]) != bool(settings["text"]):
        raise click.UsageError("--teacher and --text go together")
    from platformdirs import user_cache_path

    from lambent.training.fitting import Schedule
    from lambent.training.recipe import Recipe, train

    schedule = Schedule(**{name: settings.pop(name) for name in ("epochs", "seed", "dropout", "rate")})
    train(Recipe(schedule=schedule, **settings), output, cache or user_cache_path("lambent"), device)
