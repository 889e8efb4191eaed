"""`lambent parse`."""

from typing import Any, get_args

import click

from lambent.api.source import Source
from lambent.cli._files import FILE
from lambent.cli._parsing import analyse, source_options
from lambent.cli._reading import input_options, read_paragraphs, read_sentences
from lambent.cli._running import running_options
from lambent.cli._writing import format_option, meanings_option, scopes_option, width_option
from lambent.formats.registry import FORMATS, format_for
from lambent.limits import MAX_READINGS
from lambent.parsing.engine import Method
from lambent.run import Plan


@click.command()
@input_options
@source_options
@format_option
@width_option
@meanings_option
@scopes_option
@click.option(
    "--discourse", is_flag=True, help="One record and one meaning for each paragraph, or with --lines each line."
)
@click.option(
    "--nbest", type=click.IntRange(1, MAX_READINGS), metavar="N", help="Readings. [default: 1; for a grammar all]"
)
@click.option("--goal", metavar="TYPE", help="The type of the whole sentence.")
@click.option(
    "--beta",
    type=click.FloatRange(0, 1, min_open=True),
    metavar="B",
    help="Search only supertags within B of the best.",
)
@click.option(
    "--method",
    type=click.Choice(get_args(Method), case_sensitive=False),
    default="default",
    help="`backward` searches for a linear proof from the supertags.",
)
@click.option(
    "--types", type=FILE, metavar="FILE", help="Parse backward from your own types: records, or `word : type` lines."
)
@click.option("--budget", type=click.IntRange(1), metavar="N", help="The steps that a grammar's search may take.")
@click.option("--pin", type=(int, str), multiple=True, metavar="N TYPE", help="Fix the type of token N, from 0.")
@running_options
def parse(
    text: str | None,
    path: str | None,
    lines: bool,
    tokenized: bool,
    source: Source,
    format_: str | None,
    width: float | None,
    types: str | None,
    pin: tuple[tuple[int, str], ...],
    plan: Plan,
    **asked: Any,
) -> None:
    """Give each sentence its types, a checked proof, a λ-term and dependencies.

    \b
    Examples:
      lambent parse --lang nl "De eieren die de kippen leggen zijn groot."
      lambent parse --lang en -i corpus.txt -o corpus.jsonl
    """
    asked |= {"pins": dict(pin), "tokenized": tokenized}
    if FORMATS[format_for(plan.output, format_, "text")].semantic:
        asked["meanings"] = asked["meanings"] or True
    if types is None:
        by_line = lines or tokenized
        items = (
            read_paragraphs(text, path, by_line) if asked["discourse"] else read_sentences(text, path, by_line, source)
        )
        analyse(source, items, plan, format_, "text", width, **asked)
    elif text is not None or path is not None or asked["discourse"]:
        raise click.UsageError("--types has the sentences too, so leave out TEXT, -i and --discourse")
    else:
        from lambent.parsing.backward.typed_text import read_typed

        analyse(source, enumerate(read_typed(types), 1), plan, format_, "text", width, **asked | {"method": "backward"})
