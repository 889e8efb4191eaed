"""`lambent train`."""

from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from lambent.extras import require
from lambent.network.hub import cache_folder

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_FOLDER = click.Path(file_okay=False, path_type=Path)
_TAGGERS = ("frequency", "maxent", "constructive")
_DECODER = {"merges", "sequential", "smoothing"}
_SCHEDULE = {"epochs", "seed", "dropout", "rate"}
_TAKES = {
    "frequency": {"language"},
    "maxent": {"language"},
    "constructive": {"hidden", *_SCHEDULE, *_DECODER},
    "splitter": {"hidden", *_SCHEDULE},
}


def _merges(_context: click.Context, _option: click.Parameter, text: str) -> int | None:
    if text.lower() != "all" and not (text.isdecimal() and len(text) < 10):
        raise click.BadParameter("give a number, or `all`")
    return int(text) if text.isdecimal() else None


def _given(settings: dict[str, Any], kind: str) -> dict[str, Any]:
    """The settings that the user gave, each of which must mean something for this kind of training."""
    context = click.get_current_context()
    names = {name for name in settings if context.get_parameter_source(name) is not ParameterSource.DEFAULT} - {"banks"}
    for option in context.command.params:
        if option.name in names - _TAKES.get(kind, settings.keys() - _DECODER):
            raise click.UsageError(f"{option.opts[0]} does not apply to a {kind}{' tagger' * (kind in _TAGGERS)}")
    return {"width" if name == "hidden" else name: settings[name] for name in names}


@click.command()
@click.argument("banks", nargs=-1, required=True, type=_FILE)
@click.option("-o", "--output", required=True, type=_FOLDER, help="The model folder to write.")
@click.option("--dev", type=_FILE, help="A bank to report accuracy on after each epoch.")
@click.option(
    "--from", "start", type=_FOLDER, help="A model to continue from. Its tags may change, and its layers may grow."
)
@click.option("--lang", "language", default="und", metavar="CODE", help="The language, which chooses the tokeniser.")
@click.option("--accurate", is_flag=True, help="Train a head over the frozen encoder: a teacher, or an accurate model.")
@click.option(
    "--encoder",
    metavar="NAME",
    help="A pretrained encoder of XLM-R's kind, on the hub or in a folder; without --accurate it gives the first word "
    "vectors. [default: XLM-R large with --accurate, the teacher's with --teacher, and otherwise none]",
)
@click.option("--teacher", type=_FOLDER, help="A model to distil, over --text.")
@click.option("--text", multiple=True, type=_FILE, help="Plain sentences for the teacher, one a line.")
@click.option("--tokenized", is_flag=True, help="That text has spaces between its tokens.")
@click.option("--epochs", type=click.IntRange(1), default=20, show_default=True)
@click.option("--layers", type=click.IntRange(1, 8), help="[default: 2, or as in --from]")
@click.option("--hidden", type=click.IntRange(8, 2048), help="[default: 256, or as in --from]")
@click.option("--dropout", type=click.FloatRange(0, 0.9), default=0.25, show_default=True)
@click.option("--rate", type=click.FloatRange(0, 1, min_open=True), default=0.004, show_default=True)
@click.option("--seed", type=click.IntRange(0, 10**9), default=1, show_default=True)
@click.option("--device", type=click.Choice(["cpu", "cuda"]), default="cpu", show_default=True)
@click.option(
    "--cache", type=_FOLDER, help="For checkpoints and the encoder's vectors. [default: lambent's own folder]"
)
@click.option(
    "--tagger",
    type=click.Choice(_TAGGERS, case_sensitive=False),
    help="Train a supertagger and no parser. A constructive one is added to the parser that is in the output folder.",
)
@click.option("--merges", default="0", metavar="N|all", callback=_merges, help="Its digram merges. [default: 0]")
@click.option("--sequential", is_flag=True, help="It decodes word by word, and sees the earlier words' types.")
@click.option("--smoothing", type=click.FloatRange(0, 0.9), help="Its label smoothing. [default: 0.1]")
@click.option("--splitter", is_flag=True, help="Add the backward parser's splitter to the parser in the output folder.")
def train(output: Path, device: str, cache: Path | None, tagger: str | None, splitter: bool, **settings: Any) -> None:
    """Train a parser on banks that `lambent extract` made. Run the same command again to go on after a break.

    A constructive tagger and a splitter have their own defaults for --epochs, --hidden, --dropout and --rate.

    \b
    Example:
      lambent train train.jsonl --dev dev.jsonl --lang pl -o polish
      lambent train train.jsonl --tagger constructive -o polish
    """
    if tagger and splitter:
        raise click.UsageError("train the --tagger and the --splitter one after the other")
    kind = tagger or ("splitter" if splitter else "parser")
    given = _given(settings, kind)
    if kind == "parser":
        return _train_parser(settings, output, _cache(cache), device)
    from lambent.bank import read_bank
    from lambent.training.taggers import train_head, train_tagger

    records = (record for bank in settings["banks"] for record in read_bank(bank))
    if kind in ("frequency", "maxent"):
        train_tagger(kind, records, output, **given)
    else:
        train_head(kind, records, output, _cache(cache), device, **given)


def _cache(chosen: Path | None) -> Path:
    require("train", "platformdirs")
    return chosen or cache_folder()


def _train_parser(settings: dict[str, Any], output: Path, cache: Path, device: str) -> None:
    if bool(settings["teacher"]) != bool(settings["text"]):
        raise click.UsageError("--teacher and --text go together")
    require("train", "torch", "onnx", "safetensors")
    from lambent.training import recipe
    from lambent.training.loop import Schedule

    schedule = Schedule(**{name: settings[name] for name in _SCHEDULE})
    rest = {name: value for name, value in settings.items() if name not in _SCHEDULE | _DECODER}
    recipe.train(recipe.Recipe(schedule=schedule, **rest), output, cache, device)
    if settings["dev"]:
        _calibrate(output, settings["dev"], cache, device)


def _calibrate(output: Path, dev: Path, cache: Path, device: str) -> None:
    from lambent.evaluation.calibration import calibrate
    from lambent.network.model import Model
    from lambent.parsing.tagged import network_engine
    from lambent.training.recipe import learnable
    from lambent.training.vectors import cached_network

    network = cached_network(Model(output), [], cache, device)
    calibrate(network, network_engine(network), learnable([dev]))
