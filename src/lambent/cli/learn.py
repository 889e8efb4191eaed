"""`lambent learn`."""

from itertools import islice
from pathlib import Path

import click

from lambent import learning
from lambent.cli._files import FILE, output_option
from lambent.cli._proving import budget_option, logic_option
from lambent.files import STANDARD_STREAM, suffix_of, write_atomically
from lambent.learning.learner import DEFAULT_BUDGET

MOST_LEXICONS = 100
_BY_SUFFIX = {".json": "json", ".grammar": "grammar"}


@click.command()
@click.argument("sample", type=FILE)
@logic_option("NL; for a bank its own")
@click.option("--apart", multiple=True, metavar="ATOM", help="Give no name or noun this atom, such as s.")
@click.option(
    "-f",
    "--format",
    "format_",
    type=click.Choice(["text", "json", "grammar"], case_sensitive=False),
    help="`grammar` is the first lexicon, for `parse --grammar`. With -o, the default goes by the file's suffix.",
)
@click.option("--steps", is_flag=True, help="Show the typings, the proofs and the general form lexicons too.")
@click.option("--nbest", type=click.IntRange(1), metavar="N", help="Most lexicons. [default: 100; for a bank 1]")
@budget_option(DEFAULT_BUDGET)
@output_option
def learn(
    sample: str,
    logic: str | None,
    apart: tuple[str, ...],
    format_: str | None,
    steps: bool,
    nbest: int | None,
    budget: int,
    output: str | None,
) -> None:
    r"""Learn lexicons from sentences with their λ-terms, by optimal unification, the smallest first.

    A line of SAMPLE is `loves(a(man))(Mary) : Mary loves a man`, with `\x.` for abstraction and `=> goal` if that is
    not s. SAMPLE may also be a bank, and `-` is standard input. A bad line is reported and skipped.

    Example: lambent learn sample.txt --logic NL -o learnt.grammar
    """
    from lambent.formats.learnt import learnt_json, learnt_text

    name = format_ or _BY_SUFFIX.get(suffix_of(output), "text")
    if steps and name == "grammar":
        raise click.UsageError("--steps needs the format text or json")
    learner = learning.learn(
        sample if sample == STANDARD_STREAM else Path(sample),
        logic,
        budget,
        [atom for listed in apart for atom in listed.split(",")],
    )
    if learner.skipped or learner.is_bank:
        click.echo(f"{learner.accepted:,} of {learner.accepted + len(learner.skipped):,} lines accepted", err=True)
    found = learner.lexicons()
    if name == "grammar":
        lexicon = next(found)
        text = lexicon.grammar()
        if not lexicon.ranked:
            click.echo("This is the best lexicon found: a smaller one may exist.", err=True)
    else:
        lexicons = list(islice(found, nbest or (1 if learner.is_bank else MOST_LEXICONS)))
        complete = learner.complete and next(found, None) is None
        text = (learnt_json if name == "json" else learnt_text)(learner, lexicons, complete, steps)
    with write_atomically(output) as stream:
        stream.write(text.encode())
