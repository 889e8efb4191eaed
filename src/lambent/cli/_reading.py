"""What the commands that take text share: TEXT, -i and standard input, as numbered sentences or paragraphs."""

import os
import re
from collections.abc import Callable, Iterator
from io import BytesIO

import click

from lambent.api.source import Source
from lambent.cli._files import FILE
from lambent.files import STANDARD_STREAM, decode_lines, name_of, read_lines, suffix_of
from lambent.limits import MAX_LINE_BYTES
from lambent.logic.errors import LambentError, LimitError
from lambent.text.layout import unwrapped
from lambent.text.sentences import Passage, split_paragraphs, split_sentences
from lambent.text.spreadsheets import MissingColumnError, is_table, table_rows

_COLUMN = "lambent.column"  # in the context's `meta`
_INPUT_OPTIONS = (
    click.argument("text", required=False),
    click.option(
        "-i", "--input", "path", type=FILE, metavar="FILE", help="Read this file. [default: TEXT, or standard input]"
    ),
    click.option(
        "--column",
        metavar="NAME",
        expose_value=False,
        callback=lambda context, _, name: context.meta.update({_COLUMN: name}),
        help="Read a table, with a sentence a row in this column. [default for .csv, .tsv and .jsonl: text]",
    ),
    click.option("--lines", is_flag=True, help="Each line is one sentence."),
    click.option("--tokenized", is_flag=True, help="Each line is one sentence, with spaces between its tokens."),
)
_SAVE_AS_TEXT, _OTHER_COMMANDS = "save it as plain text", "`lambent extract` reads treebanks, `convert` banks"
# How the first line gives away a file that is not plain text: what it is, its sign, and what to do about it.
_OTHER_FORMATS = (
    ("HTML", r"(?i)<!doctype html|<(?:html|head|body)[\s>]", _SAVE_AS_TEXT),
    ("RTF", r"\{\\rtf", _SAVE_AS_TEXT),
    ("XML", r"<\?xml |<alpino_ds[ >]", _OTHER_COMMANDS),
    ("CoNLL-U", r"# (?:sent_id|newdoc|global\.columns)\b|1(?:-\d+)?(?:\t[^\t]*){9}$", _OTHER_COMMANDS),
    ("a bank of records", r'\{\s*"format"\s*:\s*\d', _OTHER_COMMANDS),
)
_DOCUMENTS = {
    "HTML": (".htm", ".html", ".xhtml", ".mht", ".mhtml"),
    "RTF": (".rtf",),
    "a Word file": (".doc", ".docx"),
    "an OpenDocument text": (".odt",),
    "a workbook": (".xls", ".xlsx", ".ods"),
}

_Inputs = Iterator[tuple[int, str | Passage]]


def input_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command TEXT, -i, --column, --lines and --tokenized."""
    for option in reversed(_INPUT_OPTIONS):
        option(command)
    return command


def read_sentences(text: str | None, path: str | None, by_line: bool, source: Source) -> _Inputs:
    """The numbered sentences of TEXT, a file or standard input. Each row of a table is one, with its id."""
    lines = _lines(text, path)
    if column := _column(path):
        tokeniser = source.tokeniser()
        rows = _rows(lines, path, column)
        return enumerate((Passage(id_, unwrapped(cell, tokeniser)) for id_, cell in rows), 1)
    return enumerate(lines if by_line else split_sentences(lines, source.tokeniser()), 1)


def read_paragraphs(text: str | None, path: str | None, by_line: bool) -> _Inputs:
    """As `read_sentences`, for paragraphs, lines or rows. They keep their line ends, for `Parser.sentences`."""
    lines = _lines(text, path)
    if column := _column(path):
        return enumerate(_rows(lines, path, column), 1)
    return enumerate(lines if by_line else (_whole(lines, path) for lines in split_paragraphs(lines)), 1)


def _column(path: str | None) -> str | None:
    """The column that has the text, if the input is a table."""
    named: str | None = click.get_current_context().meta.get(_COLUMN)
    return named or ("text" if path and is_table(path) else None)


def _rows(lines: Iterator[str], path: str | None, column: str) -> Iterator[Passage]:
    try:
        for row in table_rows(lines, name_of(path or STANDARD_STREAM), [column]):
            yield Passage(row.id, row.cells[0])
    except MissingColumnError as error:
        raise LambentError(f"{error.cause}. Name the one with the text by --column", error.file, error.line) from None


def _whole(paragraph: Iterator[str], path: str | None) -> str:
    lines, size = [], 0
    for line in paragraph:
        lines.append(line)
        if (size := size + len(line) + 1) > MAX_LINE_BYTES:
            cause = (
                f"a paragraph is longer than the limit of {MAX_LINE_BYTES >> 20} MB; if each line is one, give --lines"
            )
            raise LimitError(cause, name_of(path or STANDARD_STREAM))
    return "\n".join(lines)


def _lines(text: str | None, path: str | None) -> Iterator[str]:
    if text is None:
        return _plain_lines(path or STANDARD_STREAM)
    if path is not None:
        raise click.UsageError("give TEXT or -i FILE, not both")
    if text == STANDARD_STREAM or os.path.isfile(text):  # noqa: PTH113 (`Path` fails on a long text)
        click.echo(f"`{text}` is taken as the text itself; to read that file, give -i {text}", err=True)
    return decode_lines(BytesIO(os.fsencode(text + "\n")), "TEXT")


def _plain_lines(path: str) -> Iterator[str]:
    for kind, suffixes in _DOCUMENTS.items():
        if suffix_of(path) in suffixes:
            raise LambentError(f"expected plain text, but this is {kind}; {_SAVE_AS_TEXT} or CSV", path)
    started = False
    for number, line in enumerate(read_lines(path), 1):
        for kind, sign, advice in () if started else _OTHER_FORMATS:
            if re.match(sign, line.lstrip()):
                raise LambentError(f"expected plain text, but this is {kind}; {advice}", name_of(path), number)
        started = started or bool(line.strip())
        yield line
