"""Treebanks as users have them (files, folders, zip, gz), cut into pieces of one tree each.

Cutting is cheap and reading is not, so a job cuts in one process and reads in many.
"""

import importlib
import io
import os
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import IO, Any, NamedTuple, cast

from lambent.files import FilePath, check_packing, explained, name_of, open_bytes, unpacked, walk_folder
from lambent.logic.errors import LambentError
from lambent.logic.types import CalculusName


class TreebankFormat(NamedTuple):
    """A kind of file, known by a `sign` near its start.

    Its `module` has `split(stream, name)`, which gives picklable pieces, and `read(piece)`, which gives a `Tree`, a
    `Sentence` of CoNLL-U or a `Record` of proofs or supertags, or raises a `LambentError` with file and line.
    A format without a module is known only so that a message can name it. `calculus` is the one that it usually gives.
    """

    name: str
    sign: bytes
    module: str = ""
    calculus: CalculusName = "linear"


# The first whose sign is there counts. XML comes before tar, since its trees can be cut out of any stream.
FORMATS = (
    TreebankFormat("packed, and must be unpacked first", rb"\A(?:\x1f\x8b|BZh\d1AY|\xfd7zXZ|PK\x03\x04)"),
    TreebankFormat("a bank of lambent records", rb'\A\W*\{\s*"format"'),
    TreebankFormat("Alpino XML", rb"<alpino_ds[\s>]", "alpino"),
    TreebankFormat("French Treebank XML", rb"<SENT[\s>]", "french.treebank_xml", "lambek"),
    TreebankFormat("a tar archive, which must be unpacked first", rb"(?s)\A.{257}ustar"),
    TreebankFormat("French Treebank brackets", rb"\(\s*SENT[\s(-]", "french.treebank", "lambek"),
    TreebankFormat("TLGbank proofs", rb"^[^\w\n]{0,99}proof\(\w+,\s*rule\(", "french.proofs", "lambek"),
    TreebankFormat(
        "Grail supertags",
        rb"^[^\w\n|]{0,99}+[^\s|]*\|.*\|(?:d[rl]\(|(?:np?|let)(?:[|\s]|$))",
        "french.supertags",
        "lambek",
    ),
    TreebankFormat("CCGbank AUTO", rb"^[^\w\n]{0,99}\(<[LT] \S+ ", "auto", "ccg"),
    TreebankFormat("Penn brackets", rb"^[^\w\n#]{0,99}\((?!SENT\b)[A-Z][\w$=-]*\s*\(", "penn", "ccg"),
    TreebankFormat("word|POS|category", rb"^[^\s|]+\|[^\s|]+\|\(*(?:NP?|S|PP|conj|LRB|LQU)\b", "supertagged", "ccg"),
    TreebankFormat("PMB columns", rb"^(?:[^\t\n]+\t){3,4}\(*(?:np?|s|pp)(?::\w+)?[/\\]", "pmb", "ccg"),
    TreebankFormat(
        "CoNLL-U",
        rb"(?:^|\xbb\xbf) *(?:\x22?# *(?:sent_id|global\.columns)"
        rb"|\x22?[0-9]+\x22?(?:(?:\t[^\t\n]*){9}|(?: +\S+){5} +[0-9]+(?: +\S+){3}\s*$))",
        "conllu",
    ),
    TreebankFormat("XML of another kind", rb"\A\W*<\?xml"),
)
_TREEBANK_SUFFIXES = frozenset({".xml", ".conllu", ".conll", ".mrg", ".ptb", ".tree", ".auto", ".pl", ".data", ".dz"})
_HIDDEN = re.compile(r"(?:^|/)(?:\.[^./]|__MACOSX/)")
_SNIFFED = 1 << 16


class Piece(NamedTuple):
    """One tree of a file, not yet read."""

    module: str
    calculus: CalculusName
    content: Any


Skipped = Callable[[str, str], object]


def pieces(sources: Iterable[FilePath], skipped: Skipped = lambda _name, _why: None) -> Iterator[Piece | LambentError]:
    """The pieces of all sources, in order. A file in a folder or archive that cannot be read gives its error.

    `skipped` hears the name of each that is passed over, and why.
    """
    for source in sources:
        path, found = Path(source), False
        with explained(source):
            for piece in _folder(path, skipped) if path.is_dir() else _file(source, skipped):
                found = True
                yield piece
        if not found:
            raise LambentError("there are no trees in it", name_of(source))


def read_piece(piece: Piece | LambentError) -> Any:
    """The `Tree`, `Sentence` or `Record` in a piece; `LambentError` if it is broken."""
    if isinstance(piece, LambentError):
        raise piece
    return _function(piece.module, "read")(piece.content)


def read_trees(*sources: FilePath) -> Iterator[Any]:
    """What `read_piece` gives for every piece of the sources; the first broken one raises its error."""
    return map(read_piece, pieces(sources))


def _file(path: FilePath, skipped: Skipped) -> Iterator[Piece | LambentError]:
    if Path(path).suffix.lower() == ".zip":
        yield from _archive(Path(path), skipped)
        return
    with open_bytes(path) as stream:
        yield from _split(stream, name_of(path))


def _folder(folder: Path, skipped: Skipped) -> Iterator[Piece | LambentError]:
    for path in walk_folder(folder):
        if path.name.startswith("."):
            skipped(str(path), "hidden")
        elif path.is_dir():
            skipped(str(path), "a link to a folder around it" if os.access(path, os.R_OK | os.X_OK) else "not readable")
        elif path.exists() and not path.is_file():  # reading a pipe might never end
            skipped(str(path), "not an ordinary file")
        else:
            yield from _tolerantly(_file(path, skipped), str(path), skipped)


def _archive(path: Path, skipped: Skipped) -> Iterator[Piece | LambentError]:
    with explained(path), _understood(str(path)), zipfile.ZipFile(path) as archive:
        check_packing(path.stat().st_size, sum(member.file_size for member in archive.infolist()), str(path))
        for member in (member for member in archive.infolist() if not member.is_dir()):
            name = f"{path}/{member.filename}"
            if _HIDDEN.search(member.filename):
                skipped(name, "hidden")
            else:
                yield from _tolerantly(_member(archive, member, name), name, skipped)


def _member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str) -> Iterator[Piece]:
    if member.flag_bits & 1:
        raise LambentError("the file is encrypted", name)
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # the others unpack without a bound
        raise LambentError("the file is not packed by zip's usual method, deflate; unpack the archive first", name)
    with explained(name), _understood(name), archive.open(member) as stream:
        yield from _split(unpacked(stream, name), name)


@contextmanager
def _understood(name: str) -> Iterator[None]:
    try:
        yield
    except (NotImplementedError, UnicodeDecodeError) as error:
        raise LambentError(f"the archive is damaged, or of a kind that cannot be read: {error}", name) from None


class _NoTreebankError(LambentError):
    kind = ""


def _tolerantly(found: Iterator[Piece | LambentError], name: str, skipped: Skipped) -> Iterator[Piece | LambentError]:
    """Pass over a file that is plainly something else, such as a licence, and go on after one that is broken."""
    try:
        yield from found
    except _NoTreebankError as error:
        if _TREEBANK_SUFFIXES.intersection(Path(name.lower()).suffixes):
            yield error
        else:
            skipped(name, error.kind)
    except LambentError as error:
        yield error


def _split(stream: IO[bytes], name: str) -> Iterator[Piece]:
    head = stream.read(_SNIFFED)
    lines = head.replace(b"\r", b"\n")
    found = next((format_ for format_ in FORMATS if re.search(format_.sign, lines, re.MULTILINE)), None)
    if not (found and found.module):
        known = ", ".join(format_.name for format_ in FORMATS if format_.module)
        other = found.name if found else "not UTF-8" if b"\0" in head else "plain text" if head.strip() else "empty"
        error = _NoTreebankError(
            f"expected a treebank, but this is {other}. The formats that can be read: {known}", name
        )
        error.kind = other
        raise error
    whole = io.BytesIO(head) if len(head) < _SNIFFED else io.BufferedReader(_Rejoined(head, stream))
    for content in _function(found.module, "split")(whole, name):
        yield Piece(found.module, found.calculus, content)


class _Rejoined(io.RawIOBase):
    """A stream with the bytes that were already read from it put back."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self.head, self.rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self.head.read(len(buffer)) or self.rest.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


@cache
def _function(module: str, name: str) -> Callable[..., Any]:
    return cast(Callable[..., Any], getattr(importlib.import_module(f".{module}", __package__), name))
