"""`lambent search`: find words and sentences in a bank."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

import click

from lambent.cli._files import FILE, output_option
from lambent.cli._writing import fitted, format_option, width_option
from lambent.files import FilePath, name_of, write_atomically
from lambent.formats.characters import flush_left, flush_right, printable
from lambent.formats.registry import format_for, write
from lambent.formats.tables import separator_for, write_table
from lambent.logic.errors import LambentError
from lambent.record import Record
from lambent.search.query import FIELDS, Field

if TYPE_CHECKING:
    from lambent.search.matches import Hit

_LINES = 25  # shown by default
_ID, _BEFORE, _AFTER = 12, 32, 44  # the widths of the columns of a concordance


@click.command()
@click.argument("bank", type=FILE)
@click.argument("query", nargs=-1)
@click.option("--count", "-c", is_flag=True, help="Print only how many sentences and words match.")
@click.option("--count-by", type=click.Choice(FIELDS, False), help="Print the values of a field, by frequency.")
@format_option
@width_option
@click.option("--limit", "-n", type=click.IntRange(0), help=f"At most so many; 0 is all. [default: {_LINES} lines]")
@click.option("--index", "index_path", type=FILE, metavar="FILE", help="Where the index is. [default: BANK.index]")
@output_option
def search(
    bank: str,
    query: tuple[str, ...],
    count: bool,
    count_by: Field | None,
    format_: str | None,
    width: float | None,
    limit: int | None,
    index_path: str | None,
    output: str | None,
) -> None:
    """Find words and sentences in a bank, and show them as a concordance.

    A query joins conditions with and, or, not and (...). Those in [...] must hold of the same word. The first
    search of a bank makes its index. With --format, the matching records are written instead. An output named .csv
    or .tsv is a table for a spreadsheet.

    \b
      word:kip*  lemma:zijn  pos:NOUN       type:?a -mod-> ?a   order>=2   label:obj1
      rule:->I   goal:whq    length:5..10   status:glued        id:cdb*      confidence>0.9

    \b
    Examples:
      lambent search bank.jsonl '[lemma:zijn and order>=2] and not goal:smain'
      lambent search bank.jsonl '?a -mod-> ?a' --count-by type
    """
    from lambent.search import matches
    from lambent.search.index import open_index

    if sum(map(bool, (count, count_by, format_))) > 1:
        raise click.UsageError("give only one of --count, --count-by and --format")
    separator = separator_for(output)
    if format_:
        format_ = format_for(output, format_)
    elif output and not (count or count_by or separator) and format_for(output, default="text") != "text":
        format_ = format_for(output)
    most = (_LINES if limit is None and not (format_ or output) else limit) or None
    with closing(open_index(bank, index_path, indexing(bank))) as index, write_atomically(output) as stream:
        found = matches.search(index, " ".join(query))
        sentences, words = found.counts
        if count:
            stream.writelines(write_table([(sentences, "sentences"), (words, "words")], separator or "\t"))
            return
        rest: Iterator[Any]
        of_all = ""
        if format_:
            records = map(_checked, islice(rest := found.records(), most))
            stream.writelines(write(records, format_, fitted(width, format_, output)))
        elif count_by:
            values = found.frequencies(count_by)
            stream.writelines(_frequencies(islice(rest := iter(values), most), separator))
            of_all = f" of {len(values):,} values"
        else:
            stream.writelines(_concordance(islice(rest := found.hits(), most), separator))
        more = f"; only the first {most}{of_all} are shown, and --limit 0 shows all" if next(rest, None) else ""
    within = f"{words:,} word{'s' * (words > 1)} in " if words else ""
    click.echo(f"{within}{sentences:,} of {len(index):,} sentences{more}", err=True)


def _checked(record: Record) -> Record:
    from lambent.checking import check_record

    try:
        check_record(record)
    except LambentError as error:
        raise LambentError(f"the record {record.id} is not valid: {error}") from None
    return record


def indexing(bank: FilePath) -> Callable[[Iterable[str]], Iterator[str]]:
    """A progress bar, which costs nothing where the index is there already."""

    def shown(lines: Iterable[str]) -> Iterator[str]:
        from tqdm import tqdm

        yield from tqdm(lines, f"indexing {name_of(bank)}", unit=" records", leave=False, disable=None)

    return shown


def _frequencies(counted: Iterable[tuple[str, int]], separator: str | None) -> Iterator[bytes]:
    rows = ((number, value) for value, number in counted)
    return write_table(rows, separator) if separator else (f"{n}\t{printable(value)}\n".encode() for n, value in rows)


def _concordance(hits: Iterable["Hit"], separator: str | None) -> Iterator[bytes]:
    """A table with the whole of each sentence or, without a separator, lines in which the hits are aligned."""
    if separator:
        rows = ((hit.record.id, *hit.context, hit.shown_type) for hit in hits)
        yield from write_table(chain([("sentence", "before", "hit", "after", "type")], rows), separator)
        return
    for hit in hits:
        before, word, after = hit.context
        if hit.word is None:
            text = flush_left(after, _BEFORE + 1 + _AFTER)
        else:
            text = f"{flush_right(before, _BEFORE)} {flush_left(f'[{word}] {after}', _AFTER)}"
        yield f"{flush_right(hit.record.id, _ID)}  {text}  {hit.shown_type}".rstrip().encode() + b"\n"
