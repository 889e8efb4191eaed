"""`lambent prove`."""

from collections.abc import Iterable, Iterator

import click

from lambent.cli._files import FILE, output_option
from lambent.cli._proving import budget_option, logic_option
from lambent.cli._writing import fitted, format_option, width_option
from lambent.files import STANDARD_STREAM, name_of, read_lines, write_atomically
from lambent.formats.registry import format_for, write
from lambent.grammars import proving
from lambent.logic.errors import LambentError
from lambent.logic.structures import Logic
from lambent.prover.budget import DEFAULT_BUDGET
from lambent.record import Record


@click.command()
@click.argument("sequent", required=False)
@click.option("-i", "--input", "path", type=FILE, metavar="FILE", help="One sequent a line. [default: standard input]")
@logic_option("NL")
@format_option
@width_option
@click.option("--nbest", type=click.IntRange(1), metavar="N", help="Stop after so many readings. [default: all]")
@budget_option(DEFAULT_BUDGET)
@output_option
def prove(
    sequent: str | None,
    path: str | None,
    logic: str | None,
    format_: str | None,
    width: float | None,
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
    loaded = proving.load_logic("NL" if logic is None else logic)
    records: Iterable[Record]
    if sequent is None:
        records = _prove_lines(path or STANDARD_STREAM, loaded, nbest, budget)
    else:
        records = [proving.prove(sequent, loaded, nbest, budget)]
    name = format_for(output, format_, "text")
    with write_atomically(output) as stream:
        stream.writelines(write(records, name, fitted(width, name, output)))


def _prove_lines(path: str, logic: Logic, nbest: int | None, budget: int) -> Iterator[Record]:
    """A record for each line that is not blank or a comment, with the line's number for its id."""
    statuses = set()
    for number, line in enumerate(read_lines(path), 1):
        if text := line.partition("#")[0].strip():
            try:
                record = proving.prove(text, logic, nbest, budget, str(number))
            except LambentError as error:
                reason = str(error.at(name_of(path), number)).partition("\n")[0]
                record = Record(id=str(number), text=text, calculus="lambek", status="error", reason=reason)
            statuses.add(record.status)
            yield record
    if statuses == {"error"}:
        raise LambentError(r"no line is a sequent, such as  np, np\s => s", name_of(path))
