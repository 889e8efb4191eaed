"""`lambent test`."""

import os
from pathlib import Path

import click

from lambent.files import STANDARD_STREAM, name_of, read_lines, write_atomically
from lambent.logic.errors import LambentError

_PATH = click.Path(path_type=Path)


@click.command()
@click.argument("suite", required=False, type=click.Path(allow_dash=True))
@click.option(
    "--grammar", type=_PATH, required=True, metavar="FILE", help="A categorial grammar, or one in LFG (.lfg)."
)
@click.option("--update", is_flag=True, help="Record today's counts in SUITE. A new one gets the grammar's examples.")
@click.option("--budget", type=click.IntRange(1), metavar="N", help="The steps that a search may take.")
@click.option("-v", "--verbose", is_flag=True, help="Print the result of every sentence.")
def test(suite: str | None, grammar: Path, update: bool, budget: int | None, verbose: bool) -> None:
    """Parse a grammar's test suite, or its own examples, and print what differs from the expected.

    A sentence should have a reading; none after `*`; and as many as a count after it says: `Ada sings (2)`.
    The exit status is 1 if a result is not the expected one.

    \b
    Examples:
      lambent test --grammar mine.lfg testfile.lfg
      lambent test --grammar mine.grammar
    """
    from lambent.api import suites
    from lambent.api.parser import load
    from lambent.formats.characters import printable

    if update and suite in (None, STANDARD_STREAM):
        raise click.UsageError("--update needs a SUITE file to write to")
    parser = load(grammar=grammar)
    if suite is None:
        lines, cases = [], suites.own_examples(parser)
    else:
        is_new = update and not os.path.lexists(suite)
        lines = suites.suite_lines(parser, suites.own_examples(parser)) if is_new else _suite(suite)
        cases = suites.read_suite(lines)
    name = name_of(suite or grammar)
    if not cases:
        raise LambentError("there is no sentence to test" + "; give a SUITE" * (suite is None), name)
    counted, differing = [], 0
    for case in cases:
        count, record = suites.run_case(parser, case, budget)
        counted.append((case, count))
        differing += (differs := not count.meets(case.expected))
        if differs or verbose:
            click.echo(printable(f"{name}, line {case.line}: {case.text}"))
            found = f"expected {case.expected}, found {'at least ' * (not count.certain)}{count}"
            click.echo(printable(f"  {found}: {record.reason}" if record.reason else f"  {found}"))
    click.echo(f"{len(cases) - differing:,} of {len(cases):,} as expected")
    if update and suite:
        line_end = "\r\n" if os.path.isfile(suite) and b"\r\n" in Path(suite).read_bytes() else "\n"  # noqa: PTH113
        with write_atomically(suite) as stream:
            stream.write("".join(line + line_end for line in suites.with_counts(lines, counted)).encode())
        click.echo(f"{name} now has {sum(count.certain for _, count in counted):,} counts")
    elif differing:
        raise click.exceptions.Exit(1)


def _suite(path: str) -> list[str]:
    lines = list(read_lines(path))
    for number, line in enumerate(lines, 1):
        if line.rstrip().endswith("(1.0)") and line.split()[-2:-1] in (["CONFIG"], ["RULES"], ["LEXICON"]):
            raise LambentError("expected a test suite, but this is a grammar", name_of(path), number)
    return lines
