"""`lambent prove`."""

from collections.abc import Iterable, Iterator

import click

from lambent.cli._writing import format_option
from lambent.files import STANDARD_STREAM, name_of, read_lines, write_atomically
from lambent.formats.registry import format_for, write
from lambent.grammars import proving
from lambent.logic.errors import LambentError
from lambent.logic.postulates import Logic
from lambent.logic.prover.budget import DEFAULT_BUDGET
from lambent.record import Record

logic_option = click.option(
    "--logic", default="NL", metavar="NAME|FILE", help="NL, L, NLP, LP, extraction, or a logic file. [default: NL]"
)


@click.command()
@click.argument("sequent", required=False)
@click.option("-i", "--input", "path", metavar="FILE", help="Read one sequent a line. [default: standard input]")
@logic_option
@format_option
@click.option("--nbest", type=click.IntRange(1), metavar="N", help="Stop after so many readings. [default: all]")
@click.option("--budget", type=click.IntRange(1), default=DEFAULT_BUDGET, metavar="STEPS", show_default=True)
@click.option("-o", "--output", metavar="FILE", help="Write here, and not to standard output.")
def prove(
    sequent: str | None,
    path: str | None,
    logic: str,
    format_: str | None,
    nbest: int | None,
    budget: int,
    output: str | None,
) -> None:
    r"""List each distinct reading of a sequent once, with a checked proof.

    Commas allow any bracketing. The status is `failed` only if there is no proof, and `undecided` if the budget ran
    out first. The format `proof` draws natural deduction, and `gentzen` the sequent calculus.

    Example: lambent prove "np, (np\s)/np => s/np" --logic L --format gentzen
    """
    if sequent is not None and path is not None:
        raise click.UsageError("give SEQUENT or -i FILE, not both")
    loaded = proving.load_logic(logic)
    records: Iterable[Record]
    if sequent is None:
        records = _prove_lines(path or STANDARD_STREAM, loaded, nbest, budget)
    else:
        records = [proving.prove(sequent, loaded, nbest, budget)]
    name = format_ or ("text" if output in (None, STANDARD_STREAM) else format_for(str(output)))
    with write_atomically(output) as stream:
        stream.writelines(write(records, name))


def _prove_lines(path: str, logic: Logic, nbest: int | None, budget: int) -> Iterator[Record]:
    """A record for each line that is not blank or a comment, with the line's number for its id."""
    for number, line in enumerate(read_lines(path), 1):
        if text := line.partition("#")[0].strip():
            try:
                yield proving.prove(text, logic, nbest, budget, str(number))
            except LambentError as error:
                reason = str(error.at(name_of(path), number)).partition("\n")[0]
                yield Record(id=str(number), text=text, calculus="lambek", status="error", reason=reason)
