"""`lambent entail`."""

from functools import partial
from pathlib import Path

import click

from lambent.api.source import Source
from lambent.cli._files import FILE
from lambent.cli._running import running_options
from lambent.files import STANDARD_STREAM, write_atomically
from lambent.run import Plan, run


@click.command()
@click.argument("premise", required=False)
@click.argument("hypothesis", required=False)
@click.option("-i", "--input", "path", type=FILE, metavar="FILE", help="A table of problems, or FraCaS's XML.")
@click.option("--lang", required=True, metavar="CODE", help="nl, fr or en.")
@click.option("--accurate", is_flag=True, help="Parse with the slower model (extra `accurate`).")
@click.option("--same-scene", is_flag=True, help="Both texts describe one picture.")
@click.option(
    "--knowledge", type=click.Path(path_type=Path), multiple=True, metavar="FILE", help="Your own facts; repeatable."
)
@click.option("--learn", is_flag=True, help="Write the facts that the labels call for, in place of verdicts.")
@click.option("--budget", type=click.IntRange(1), metavar="N", help="The prover's steps for one question.")
@click.option(
    "-f",
    "--format",
    "format_",
    type=click.Choice(["text", "json"], case_sensitive=False),
    help="[default: text; json for an -o FILE that is no .txt]",
)
@running_options
def entail(
    premise: str | None,
    hypothesis: str | None,
    path: str | None,
    lang: str,
    accurate: bool,
    same_scene: bool,
    knowledge: tuple[Path, ...],
    learn: bool,
    budget: int | None,
    format_: str | None,
    plan: Plan,
) -> None:
    """Say whether a hypothesis follows from a premise, and why.

    \b
    Examples:
      lambent entail --lang en "No dog barks. Fido is a poodle." "Fido does not bark."
      lambent entail --lang nl -i pairs.tsv --format json
      lambent entail --lang en -i labelled.tsv --learn -o facts.txt
    """
    from lambent.api.entail import BATCH_SIZE, BUDGET, Inquiry, learn_facts, start
    from lambent.formats.registry import format_for
    from lambent.inference.pairs import TextPair, read_pairs
    from lambent.inference.verdicts import show_scores

    if premise is not None and (hypothesis is None or path is not None):
        raise click.UsageError("give a PREMISE and a HYPOTHESIS, each in quotes, or else -i FILE")
    if learn and (plan.resume or format_):
        raise click.UsageError("--learn writes one file of facts at its end, so it takes no --resume or --format")
    pairs = [TextPair("1", premise, str(hypothesis))] if premise is not None else read_pairs(path or STANDARD_STREAM)
    inquiry = Inquiry(Source(lang=lang, accurate=accurate), same_scene, knowledge, budget or BUDGET)
    if learn:
        with write_atomically(plan.output) as stream:
            stream.write("".join(learn_facts(inquiry, pairs, plan)).encode())
        return
    job = partial(start, inquiry, format_for(plan.output, format_, "text") != "text")
    if counts := run(job, pairs, plan, size=BATCH_SIZE, unit="problems"):
        click.echo(show_scores(counts), err=True)
