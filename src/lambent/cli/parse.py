"""`lambent parse`."""

from functools import partial
from pathlib import Path
from typing import get_args

import click

from lambent.api.parser import Keywords, Method, start_typed
from lambent.api.source import Source
from lambent.cli._files import FILE
from lambent.cli._parsing import SLOW_BATCH_SIZE, analyse, source_options
from lambent.cli._reading import input_options, read_sentences
from lambent.cli._running import running_options
from lambent.cli._writing import format_option, meanings_option, width_option, write_records
from lambent.limits import MAX_READINGS
from lambent.run import Plan


@click.command()
@input_options
@source_options
@format_option
@width_option
@meanings_option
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
    meanings: Path | str | None,
    nbest: int | None,
    goal: str | None,
    beta: float | None,
    method: Method,
    types: str | None,
    pin: tuple[tuple[int, str], ...],
    plan: Plan,
) -> None:
    """Give each sentence its types, a checked proof, a λ-term and dependencies.

    \b
    Examples:
      lambent parse --lang nl "De eieren die de kippen leggen zijn groot."
      lambent parse --lang en -i corpus.txt -o corpus.jsonl
    """
    keywords = Keywords(
        nbest=nbest, goal=goal, pins=dict(pin), beta=beta, method=method, tokenized=tokenized, meanings=meanings
    )
    if types is None:
        sentences = read_sentences(text, path, lines or tokenized, source)
        analyse("parse", source, sentences, keywords, plan, format_, "text", width)
    elif text is not None or path is not None:
        raise click.UsageError("--types has the sentences too, so leave out TEXT and -i")
    else:
        from lambent.parsing.backward.typed_text import read_typed

        keywords["method"] = "backward"
        job, records = partial(start_typed, source, keywords), enumerate(read_typed(types), 1)
        write_records(job, records, plan, format_, "text", SLOW_BATCH_SIZE, width)
