"""Reading users' text files, and writing files so that a failure leaves nothing half-written."""

import gzip
import io
import os
import re
import stat
import sys
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import IO, Any, cast
from uuid import uuid4

from lambent.limits import FREELY_PACKED_BYTES, MAX_FILE_BYTES, MAX_LINE_BYTES, MAX_PACKING
from lambent.logic.errors import LambentError, LimitError

FilePath = str | os.PathLike[str]
STANDARD_STREAM = "-"
PACKED = (".gz", ".dz")  # Lassy Large comes in dictzip, which gzip reads
_NOT_TEXT = {
    b"PK\3\4": "a zip archive or an office document, such as a Word file",
    b"\xd0\xcf\x11\xe0": "an office document, such as a Word file",
    b"\x1f\x8b": "packed with gzip",
    b"%PDF-": "a PDF",
}
_OWNER = stat.S_IRUSR | stat.S_IWUSR
_output: ContextVar[FilePath | None] = ContextVar("output", default=None)


def name_of(path: FilePath) -> str:
    """What messages call a file."""
    return "standard input" if path == STANDARD_STREAM else str(path)


def suffix_of(path: FilePath | None) -> str:
    """The suffix that says what a file holds, packed or not.

    >>> suffix_of("Bank.CSV.gz"), suffix_of("v1.2/notes"), suffix_of(None)
    ('.csv', '', '')
    """
    _, dot, suffix = Path(path or "").name.lower().removesuffix(".gz").rpartition(".")
    return dot and dot + suffix


@contextmanager
def explained(path: FilePath) -> Iterator[None]:
    """Turn a failure to read or write `path` into a `LambentError` that names it."""
    try:
        yield
    except BrokenPipeError:
        raise
    except (OSError, EOFError, zlib.error, zipfile.BadZipFile) as error:
        raise LambentError(getattr(error, "strerror", None) or str(error), name_of(path)) from None


@contextmanager
def replacing(output: FilePath | None) -> Iterator[None]:
    """Within the block, reading `output` is an error, since it will be replaced: a grammar may include any file."""
    token = _output.set(output)
    try:
        yield
    finally:
        _output.reset(token)


def check_input(path: FilePath) -> None:
    """Refuse to read the file that is being replaced."""
    if (output := _output.get()) and is_same_file(path, output):
        raise LambentError(f"the output would replace the input {path}; give -o another name")


@contextmanager
def open_bytes(path: FilePath) -> Iterator[IO[bytes]]:
    """Open a file for reading; `-` is standard input, and `.gz` is unpacked."""
    check_input(path)
    with explained(path):
        if path == STANDARD_STREAM:
            yield sys.stdin.buffer
        else:
            with Path(path).open("rb") as stream:
                yield unpacked(stream, str(path))


def unpacked(stream: IO[bytes], name: str) -> IO[bytes]:
    """The stream itself or, if its name says that it is packed, what it holds."""
    return io.BufferedReader(_Gunzipped(stream, name), 1 << 16) if name.lower().endswith(PACKED) else stream


def check_packing(packed: int, whole: int, name: str) -> None:
    """Refuse an archive that unpacks to far more than any text does."""
    if whole > max(FREELY_PACKED_BYTES, MAX_PACKING * packed):
        cause = f"it unpacks to more than the limit of {MAX_PACKING} times its size; if that is right, unpack it first"
        raise LimitError(cause, name)


class _Gunzipped(io.RawIOBase):
    def __init__(self, packed: IO[bytes], name: str) -> None:
        self.packed, self.whole, self.name = packed, gzip.GzipFile(fileobj=packed), name

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size = self.whole.readinto1(buffer)
        if self.packed.seekable():
            check_packing(self.packed.tell(), self.whole.tell(), self.name)
        return size


def decode_lines(stream: IO[bytes], name: str) -> Iterator[str]:
    """The lines of a UTF-8 stream, without line ends or a byte-order mark."""
    number = 0
    while chunk := stream.readline(MAX_LINE_BYTES + 1):
        if len(chunk) > MAX_LINE_BYTES:
            raise LimitError(f"the line is longer than the limit of {MAX_LINE_BYTES >> 20} MB", name, number + 1)
        for sign, kind in () if number else _NOT_TEXT.items():
            if chunk.startswith(sign):
                raise LambentError(f"expected text, but this is {kind}", name)
        for line in chunk.splitlines():
            number += 1
            try:
                text = line.decode().removeprefix("\ufeff")
            except UnicodeDecodeError:
                raise LambentError("this is not UTF-8 text; save the file as UTF-8", name, number) from None
            if "\0" in text:
                raise LambentError("this is not UTF-8 text: it has a NUL character, as UTF-16 does", name, number)
            yield text


def read_lines(path: FilePath) -> Iterator[str]:
    """The lines of a text file, as a stream."""
    with open_bytes(path) as stream:
        yield from decode_lines(stream, name_of(path))


def read_text(path: FilePath) -> str:
    """A whole text file, such as a grammar, with `\\n` for line ends."""
    return "".join(f"{line}\n" for line in decode_lines(io.BytesIO(read_bytes(path)), name_of(path)))


def read_bytes(path: FilePath) -> bytes:
    """A whole file, unpacked."""
    data = bytearray()
    with open_bytes(path) as stream:
        while block := stream.read(1 << 20):
            data += block
            if len(data) > MAX_FILE_BYTES:
                raise LimitError(f"the file is larger than the limit of {MAX_FILE_BYTES >> 20} MB", name_of(path))
    return bytes(data)


def open_like(path: Path, mode: str, like: FilePath) -> IO[bytes]:
    """Open a file for writing. If `like` exists, no one else may ever do more with this file than with that."""
    if not Path(like).is_file():
        return path.open(mode)
    permissions = stat.S_IMODE(Path(like).stat().st_mode) & 0o666 | _OWNER
    stream = open(path, mode, opener=lambda name, flags: os.open(name, flags, permissions))  # noqa: SIM115
    with suppress(OSError):  # some file systems have no permissions
        path.chmod(permissions)
    return stream


@contextmanager
def write_atomically(path: FilePath | None, like: FilePath | None = None) -> Iterator[IO[bytes]]:
    """Open a file that takes its name only once it is complete. None and `-` are standard output; `.gz` is packed.

    It gets the permissions of the file `like`, or else of the one that it replaces.
    """
    if path is None or path == STANDARD_STREAM:
        with explained("standard output"):
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
        return
    with explained(path):
        if Path(path).exists() and not Path(path).is_file():  # a device or a pipe must not be replaced
            with Path(path).open("wb") as device:
                yield device
            return
        target = Path(path).resolve()
        partial = target.with_name(f".{target.name}.{uuid4().hex[:8]}.partial")
        try:
            with open_like(partial, "wb", like or target) as raw:
                packed = target.suffix.lower() == ".gz"
                with gzip.GzipFile("", "wb", 6, raw, 0) if packed else nullcontext(raw) as stream:
                    yield cast(IO[bytes], stream)
            if target.exists() and not like:
                partial.chmod(target.stat().st_mode)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


def is_same_file(path: FilePath, other: FilePath) -> bool:
    """Whether both are one ordinary file, by whatever names. `-` is standard input."""
    try:
        first, second = (os.fstat(0) if each == STANDARD_STREAM else Path(each).stat() for each in (path, other))
    except OSError:
        return False
    return stat.S_ISREG(first.st_mode) and os.path.samestat(first, second)


def walk_folder(folder: Path, above: tuple[Path, ...] = ()) -> Iterator[Path]:
    """Everything in a folder but its folders, in natural order. Links are followed, unless that would never end.

    Such a link, a hidden folder and one that cannot be listed come out as they are.
    """
    above = (*above, folder.resolve())
    for path in sorted(folder.iterdir(), key=_in_natural_order):
        enters = path.is_dir() and not path.name.startswith(".") and os.access(path, os.R_OK | os.X_OK)
        if enters and not any(outer.is_relative_to(path.resolve()) for outer in above):
            yield from walk_folder(path, above)
        else:
            yield path


def _in_natural_order(path: Path) -> list[int | str]:
    return [int(part) if place % 2 else part for place, part in enumerate(re.split(r"([0-9]+)", path.name))]


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write files into a folder, where none takes its name until all are complete. Other files in it stay."""
    with explained(folder), ExitStack() as pending:
        folder.mkdir(parents=True, exist_ok=True)
        for name, data in files.items():
            stream = pending.enter_context(write_atomically(folder / name))
            stream.write(data)
            stream.flush()
