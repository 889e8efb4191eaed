"""`lambent lfg`."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import click

from lambent.api.parser import start
from lambent.cli._files import FILE
from lambent.cli._reading import input_options, read_sentences
from lambent.cli._running import running_options
from lambent.cli._writing import width_option, write_records
from lambent.formats.registry import format_for
from lambent.limits import MAX_READINGS
from lambent.run import Plan

_PATH = click.Path(path_type=Path)


@click.command()
@input_options
@click.option("--lang", metavar="CODE", help="The bundled grammar and dependency model: pl.")
@click.option("--grammar", type=_PATH, metavar="FILE", help="A grammar in XLE's notation.")
@click.option("--analyser", type=_PATH, metavar="FILE", help="Its finite-state analyser, as AT&T or Prolog text.")
@click.option("--xle", type=FILE, multiple=True, metavar="FILE", help="Read XLE's Prolog output; repeatable.")
@click.option("--trees", type=FILE, metavar="FILE", help="Glue along these trees in CoNLL-U. Alone, the input too.")
@click.option("--model", type=_PATH, metavar="DIR", help="Glue with a dependency model that `lambent train` made.")
@click.option("--accurate", is_flag=True, help="Glue with the slower model over a pretrained encoder.")
@click.option("--rules", type=_PATH, metavar="FILE", help="Your own rules from dependency labels to functions.")
@click.option(
    "-f",
    "--format",
    "format_",
    type=click.Choice(["text", "json", "svg", "latex", "prolog"], case_sensitive=False),
    help="With -o, the default goes by the file's suffix.",
)
@click.option(
    "--show",
    type=click.Choice(["both", "fstructure", "cstructure", "fragments", "meanings", "glue"], case_sensitive=False),
    default="both",
    help="What a picture shows; `fragments` is the f-structure before gluing, `glue` the proofs of meanings.",
)
@width_option
@click.option("--goal", metavar="CATEGORY", help="Parse as this category, as a prefix `NP:` does.")
@click.option("--nbest", type=click.IntRange(1, MAX_READINGS), metavar="N", help="Readings. [default: all; pruned, 1]")
@click.option("--prune/--no-prune", default=None, help="Let the tree prune the search. [default: for Polish]")
@click.option("--no-marks", "marks", flag_value=False, default=True, help="Do not rank by optimality marks.")
@click.option(
    "--fragments/--no-fragments", default=None, help="Failing a whole parse. [default: with a REPARSECAT or with trees]"
)
@click.option("--no-glue", "glue", flag_value=False, default=True, help="Leave fragments chained as FIRST and REST.")
@click.option("--budget", "--steps", type=click.IntRange(1), metavar="N", help="The steps of each stage of a sentence.")
@running_options
def lfg(
    text: str | None,
    path: str | None,
    lines: bool,
    lang: str | None,
    grammar: Path | None,
    model: Path | None,
    analyser: Path | None,
    rules: Path | None,
    accurate: bool,
    xle: tuple[str, ...],
    trees: str | None,
    format_: str | None,
    show: str,
    width: float | None,
    plan: Plan,
    **asked: Any,
) -> None:
    """Give each sentence a c-structure and one connected f-structure.

    Where the grammar has no whole parse, you are told why, or its fragments are glued along a dependency tree.

    \b
    Examples:
      lambent lfg --lang pl "Wyznaczone zostaną również miejsca parkingowe."
      lambent lfg --grammar mine.lfg --lines -i sentences.txt --format json
      lambent lfg --xle fragments.pl --trees fragments.conllu
    """
    from lambent.api.lfg import Input, LfgSource, with_trees
    from lambent.lfg.parser import BATCH_SIZE

    if not (xle or lang or grammar):
        raise click.UsageError("give --lang pl, --grammar FILE or --xle FILE")
    has_text = text is not None or path is not None
    if xle and (has_text or grammar):
        raise click.UsageError("--xle reads finished parses, so it takes no TEXT, -i or --grammar")
    files = {"grammar": grammar, "model": model, "analyser": analyser, "rules": rules}
    source = LfgSource(lang=lang, accurate=accurate, parses=not xle, has_trees=trees is not None, **files).checked()  # type: ignore[arg-type]
    inputs: Iterable[Input] | None = None
    if xle:
        inputs = _read_xle(xle, asked["nbest"])
    elif has_text or trees is None:
        inputs = (sentence for _, sentence in read_sentences(text, path, lines or asked["tokenized"], source))
    if trees and asked["prune"] is None and not xle and (source.morphology or not grammar):
        asked["prune"] = True
    items = enumerate(with_trees(inputs, trees) if trees else inputs or (), 1)
    write_records(partial(start, source, **asked), items, plan, _format(format_, show, plan), "text", BATCH_SIZE, width)


def _read_xle(files: Iterable[str], nbest: int | None) -> Iterator[Any]:
    """Analyses that XLE only numbered are numbered through all files."""
    from lambent.lfg.xle import MAX_SOLUTIONS, read_xle

    for number, analysis in enumerate(
        (own for file in files for own in read_xle(file, max(MAX_SOLUTIONS, nbest or 0))), 1
    ):
        analysis.id = str(number) if analysis.id.isdigit() else analysis.id
        yield analysis


def _format(chosen: str | None, show: str, plan: Plan) -> str:
    """The name in the table of formats: a picture of one thing is called after that thing."""
    name = format_for(plan.output, chosen, "text")
    if name in ("text", "svg", "latex"):
        return name if show == "both" else f"{show}-{name}".removesuffix("-text")
    return "xle" if name in ("prolog", "xle") else "json"
