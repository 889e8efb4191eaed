"""`lambent search`: find words and sentences in a bank."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import islice
from typing import TYPE_CHECKING

import click

from lambent.files import name_of, write_atomically
from lambent.logic.notation import show_type
from lambent.record import encode_record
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
@click.option("--format", "format_", type=click.Choice(["json"]), help="Write the matching records in this format.")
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
    search of a bank makes its index.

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
    most = (_LINES if limit is None and not (format_ or output) else limit) or None
    with closing(open_index(bank, index_path, lambda lines: _progress(lines, bank))) as index:
        found = matches.search(index, " ".join(query))
        sentences, words = found.counts
        lines: Iterator[str]
        if count:
            lines = iter((f"{sentences}\tsentences", f"{words}\twords"))
        elif count_by:
            lines = (f"{number}\t{value}" for value, number in found.frequencies(count_by))
        elif format_:
            lines = (encode_record(record).decode() for record in found.records())
        else:
            lines = _concordance(found.hits())
        with write_atomically(output) as stream:
            stream.writelines(f"{line}\n".encode() for line in islice(lines, None if count else most))
        if not count:
            more = f"; only the first {most} are shown, and --limit 0 shows all" if next(lines, None) else ""
            within = f"{words:,} words in " if words else ""
            click.echo(f"{within}{sentences:,} of {len(index):,} sentences{more}", err=True)


def _progress(lines: Iterable[str], bank: str) -> Iterator[str]:
    from tqdm import tqdm

    yield from tqdm(lines, f"indexing {name_of(bank)}", unit=" records", leave=False, disable=None)


def _concordance(hits: Iterable["Hit"]) -> Iterator[str]:
    from lambent.formats.pictures.terminal import cells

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
