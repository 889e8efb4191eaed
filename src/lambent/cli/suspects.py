"""`lambent suspects`: the entries of a bank's lexicon that deserve a second look."""

import click

from lambent.bank import read_bank
from lambent.cli._files import FILE, output_option
from lambent.evaluation.suspects import MOST, SHARE, find_suspects, lexicon_of
from lambent.files import write_atomically
from lambent.formats.tables import separator_for, write_table
from lambent.logic.notation import show_type

_COLUMNS = ("view", "word", "tag", "formula", "occurrences", "among", "sentence")


@click.command()
@click.argument("banks", metavar="BANK...", nargs=-1, required=True, type=FILE)
@click.option("--share", type=click.FloatRange(0, 1), default=SHARE, show_default=True, help="Rare is at most this.")
@click.option("--most", type=click.IntRange(1), default=MOST, show_default=True, help="And at most so many times.")
@output_option
def suspects(banks: tuple[str, ...], share: float, most: int, output: str | None) -> None:
    """List the entries of a bank that are rare for their word, tag or formula, as a table.

    They are mostly mistakes in the treebank or in the extraction. Cells are separated by tabs, or in a .csv file by
    commas. The size of the lexicon goes to standard error.

    \b
    Example:
      lambent suspects bank.jsonl -o suspects.tsv
    """
    lexicon = lexicon_of(record for bank in banks for record in read_bank(bank))
    found = list(find_suspects(lexicon, share, most))
    rows = [
        (view, word, tag, show_type(formula, lexicon.calculus), *rest) for view, (word, tag, formula), *rest in found
    ]
    with write_atomically(output) as stream:
        stream.writelines(write_table([_COLUMNS, *rows], separator_for(output) or "\t"))
    sizes = f"{len(lexicon.formulas):,} formulas in {len(lexicon.counts):,} entries"
    click.echo(f"{sizes}; {len({suspect.entry for suspect in found}):,} entries are suspect", err=True)
