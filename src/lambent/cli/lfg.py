"""`lambent lfg`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal

import click

from lambent.cli._files import FILE
from lambent.cli._reading import input_options, read_sentences
from lambent.cli._running import running_options
from lambent.limits import MAX_READINGS
from lambent.run import Plan

_PATH = click.Path(path_type=Path)


@click.command()
@input_options
@click.option("--lang", metavar="CODE", help="The bundled grammar and dependency model: pl.")
@click.option("--grammar", type=_PATH, metavar="FILE", help="A grammar in XLE's notation.")
@click.option("--xle", type=FILE, multiple=True, metavar="FILE", help="Read XLE's Prolog output; repeatable.")
@click.option("--trees", type=FILE, metavar="FILE", help="Glue along these trees in CoNLL-U. Alone, the input too.")
@click.option("--model", type=_PATH, metavar="DIR", help="Glue with a dependency model that `lambent train` made.")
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
    type=click.Choice(["both", "fstructure", "cstructure", "fragments"], case_sensitive=False),
    default="both",
    help="What a picture shows; `fragments` is the f-structure before gluing.",
)
@click.option("--nbest", type=click.IntRange(1, MAX_READINGS), metavar="N", help="Readings. [default: all; pruned, 1]")
@click.option("--prune/--no-prune", default=None, help="Let the tree prune the search. [default: for Polish]")
@click.option("--no-marks", is_flag=True, help="Do not rank by optimality marks.")
@click.option("--no-glue", is_flag=True, help="Leave fragments chained as FIRST and REST.")
@click.option("--steps", type=click.IntRange(1), metavar="N", help="The budget of each stage of a sentence.")
@running_options
def lfg(
    text: str | None,
    path: str | None,
    lines: bool,
    tokenized: bool,
    grammar: Path | None,
    xle: tuple[str, ...],
    trees: str | None,
    format_: str | None,
    show: Literal["both", "fstructure", "cstructure", "fragments"],
    plan: Plan,
    **setup: object,
) -> None:
    """Give each sentence a c-structure and one connected f-structure.

    Where the grammar has no whole parse, its fragments are glued along a dependency tree.

    \b
    Examples:
      lambent lfg --lang pl "Wyznaczone zostaną również miejsca parkingowe."
      lambent lfg --grammar mine.lfg --lines -i sentences.txt --format json
      lambent lfg --xle fragments.pl --trees fragments.conllu
    """
    from lambent.api.lfg import Input, Setup, items_of, write
    from lambent.api.source import Source
    from lambent.lfg.notation.compiling import included_files
    from lambent.lfg.xle import MAX_SOLUTIONS, read_xle

    if not (xle or setup["lang"] or grammar):
        raise click.UsageError("give --lang pl, --grammar FILE or --xle FILE")
    has_text = text is not None or path is not None
    if xle and (has_text or grammar):
        raise click.UsageError("--xle reads finished parses, so it takes no TEXT, -i or --grammar")
    included = included_files(grammar) if grammar else ()
    settings = Setup(**setup, grammar=grammar, included=included, parses=not xle, has_trees=trees is not None)  # type: ignore[arg-type]
    sentences: Iterable[Input] | None = None
    if xle:
        sentences = (analysis for file in xle for analysis in read_xle(file, max(MAX_SOLUTIONS, settings.nbest or 0)))
    elif has_text or trees is None:
        source = Source(lang=settings.lang) if settings.lang else Source(grammar=grammar)
        sentences = (sentence for _, sentence in read_sentences(text, path, lines or tokenized, source))
    write(settings, items_of(sentences, trees), tokenized, format_, show, plan)
