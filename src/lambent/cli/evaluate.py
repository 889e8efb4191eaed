"""`lambent evaluate`."""

from typing import Literal

import click

from lambent.api.source import Source
from lambent.cli._files import FILE
from lambent.cli._parsing import source_options
from lambent.logic.errors import LambentError


@click.command()
@click.argument("gold", nargs=-1, required=True, type=FILE)
@source_options
@click.option("--only", type=click.Choice(["tagging", "parsing"], case_sensitive=False), help="[default: both]")
@click.option(
    "--method",
    type=click.Choice(["default", "backward"], case_sensitive=False),
    default="default",
    help="`backward` scores the backward parser, from gold types and from the tagger's.",
)
@click.option("--max-words", type=click.IntRange(1), metavar="N", help="Only sentences with at most N typed tokens.")
@click.option(
    "--train", type=FILE, metavar="BANK", help="For accuracy by type frequency. [default: the model's own counts]"
)
@click.option("--calibrate", is_flag=True, help="First fit the confidence of your --model to GOLD, and store it there.")
def evaluate(
    gold: tuple[str, ...],
    source: Source,
    only: str | None,
    method: Literal["default", "backward"],
    max_words: int | None,
    train: str | None,
    calibrate: bool,
) -> None:
    """Score a model's supertags and parses against GOLD: banks, or treebanks to extract. It gets the gold tokens.

    \b
    Example:
      lambent evaluate --lang nl test.jsonl
    """
    from lambent.evaluation import engines
    from lambent.parsing.engine import Options
    from lambent.parsing.tagged import TaggerEngine, check_linear
    from lambent.tagging.store import load_counts
    from lambent.tagging.tagger import type_counts

    if calibrate and not source.model:
        raise click.UsageError("--calibrate changes a model, so name its folder with --model")
    engine = source.engine()
    if method == "backward":
        check_linear(engine.calculus)
    read = [record for path in gold for record in engines.read_gold(path, engine.calculus.name)]
    if not (records := [record for record in read if engines.is_scorable(record, max_words)]):
        raise LambentError(
            f"none of the {len(read):,} sentences has gold types{' and is that short' * bool(max_words)}"
        )
    if calibrate:
        from lambent.evaluation import calibration

        calibration.calibrate(source.network(), engine, records)
        engine = source.engine()
    click.echo(f"Scored: {len(records):,} of {len(read):,} sentences.")
    by_default = only is None and method == "default"
    if only == "tagging" or by_default:
        stored = None if source.grammar else load_counts(source.folder())
        counts = type_counts(engines.read_gold(train, engine.calculus.name)) if train else stored
        click.echo(f"\nSupertags\n{engines.evaluate_tagging(records, engine, counts)}")
    if only == "tagging" or (by_default and isinstance(engine, TaggerEngine)):
        return
    if method == "backward":
        click.echo(f"\nProofs from gold types\n{engines.evaluate_backward(records, engine)}")
    click.echo(f"\nParses\n{engines.evaluate_parsing(records, engine, Options(method=method))}")
