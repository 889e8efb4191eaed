"""`lambent search`: find words and sentences in a bank."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from lambent.cli._writing import format_option
from lambent.files import FilePath, name_of, write_atomically
from lambent.formats.characters import cells, printable
from lambent.formats.registry import format_for, write
from lambent.logic.errors import LambentError
from lambent.logic.notation import show_type
from lambent.record import Record
from lambent.search.query import FIELDS, Field

if TYPE_CHECKING:
    from lambent.search.matches import Hit

_LINES = 25  # shown by default
_CONTEXT = 32  # characters on either side of a hit


@click.command()
@click.argument("bank")
@click.argument("query", nargs=-1)
@click.option("--count", "-c", is_flag=True, help="Print only how many sentences and words match.")
@click.option("--count-by", type=click.Choice(FIELDS, False), help="Print the values of a field, by frequency.")
@format_option
@click.option("--limit", "-n", type=click.IntRange(0), help=f"At most so many; 0 is all. [default: {_LINES} lines]")
@click.option("--index", "index_path", metavar="FILE", help="Where the index is kept. [default: BANK.index]")
@click.option("--output", "-o", metavar="FILE", help="Write here instead of to standard output.")
def search(
    bank: str,
    query: tuple[str, ...],
    count: bool,
    count_by: Field | None,
    format_: str | None,
    limit: int | None,
    index_path: str | None,
    output: str | None,
) -> None:
    """Find words and sentences in a bank, and show them as a concordance.

    A query joins conditions with and, or, not and (...). Those in [...] must hold of the same word. The first
    search of a bank makes its index. With --format, the matching records are written instead.

    \b
      word:kip*  lemma:zijn  pos:NOUN       type:?a -mod-> ?a   order>=2   label:obj1
      rule:->I   goal:whq    length:5..10   status:glued        id:cdb*

    \b
    Examples:
      lambent search bank.jsonl '[lemma:zijn and order>=2] and not goal:smain'
      lambent search bank.jsonl '?a -mod-> ?a' --count-by type
    """
    from lambent.search import matches
    from lambent.search.index import open_index

    if sum(map(bool, (count, count_by, format_))) > 1:
        raise click.UsageError("give only one of --count, --count-by and --format")
    if output and Path(output).resolve() == Path(bank).resolve():
        raise click.UsageError("the output would replace the bank")
    if output and not (count or count_by or format_) and format_for(output) != "text":
        format_ = format_for(output)
    most = (_LINES if limit is None and not (format_ or output) else limit) or None
    with closing(open_index(bank, index_path, indexing(bank))) as index:
        found = matches.search(index, " ".join(query))
        sentences, words = found.counts
        items: Iterator[Any]
        if count:
            items, most = iter((f"{sentences}\tsentences", f"{words}\twords")), None
        elif count_by:
            items = (f"{number}\t{printable(value)}" for value, number in found.frequencies(count_by))
        else:
            items = map(_checked, found.records()) if format_ else _concordance(found.hits())
        with write_atomically(output) as stream:
            shown: Iterator[Any] = islice(items, most)
            stream.writelines(write(shown, format_) if format_ else (f"{line}\n".encode() for line in shown))
        if not count:
            more = f"; only the first {most} are shown, and --limit 0 shows all" if next(items, None) else ""
            within = f"{words:,} words in " if words else ""
            click.echo(f"{within}{sentences:,} of {len(index):,} sentences{more}", err=True)


def _checked(record: Record) -> Record:
    from lambent.certify import check_record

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


def _concordance(hits: Iterable["Hit"]) -> Iterator[str]:
    def fit(text: str, width: int, side: str) -> str:
        shown = list(cells(text))
        if len(shown) > width:
            shown = ["…", *shown[1 - width :]] if side == ">" else [*shown[: width - 1], "…"]
        padding = " " * (width - len(shown))
        return padding + "".join(shown) if side == ">" else "".join(shown) + padding

    for hit in hits:
        before, word, after = hit.context
        text = fit(after, 2 * _CONTEXT + 13, "<")
        if hit.word is not None:
            text = f"{fit(before, _CONTEXT, '>')} {fit(f'[{word}] {after}', _CONTEXT + 12, '<')}"
        type_ = show_type(hit.type, hit.record.calculus, unicode=True) if hit.type else ""
        yield f"{fit(hit.record.id, 12, '>')}  {text}  {type_}".rstrip()
