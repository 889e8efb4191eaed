"""`lambent plot`."""

from pathlib import Path

import click

from lambent.cli._files import FILE
from lambent.extras import require


@click.command()
@click.argument("kind", type=click.Choice(["frequency", "ambiguity", "symbols"], case_sensitive=False))
@click.argument("source", type=FILE)
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help="An .svg, .png or .pdf file.")
def plot(kind: str, source: str, output: Path) -> None:
    """Plot the frequency of a bank's types, the ambiguity of its words, or a tagger's symbol embeddings.

    SOURCE is a bank or, for `symbols`, a model's folder or a bundled language.

    \b
    Example:
      lambent plot frequency train.jsonl -o frequency.svg
      lambent plot symbols nl -o symbols.png
    """
    require("train", "matplotlib", "onnx")
    from lambent.api.source import Source
    from lambent.bank import read_bank
    from lambent.evaluation.plots import plot_ambiguity, plot_frequency, plot_symbols, save_plot

    if kind == "symbols":
        figure = plot_symbols(source if Path(source).exists() else Source(lang=source).folder())
    else:
        figure = (plot_frequency if kind == "frequency" else plot_ambiguity)(read_bank(source))
    save_plot(figure, output)
