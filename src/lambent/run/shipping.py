"""A job together with the files that it names, so that it can go to another machine or be recognised later."""

import hashlib
import io
import os
import pickle
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from lambent.files import check_input, explained
from lambent.run.job import Job

_Parts = tuple[str, ...]


def pack(job: Job[Any, Any]) -> bytes:
    """The job as a message, with the content of each `Path` in the place of that path."""

    def load(value: object) -> object:
        if isinstance(value, Path) and (contents := _contents(value, Path.read_bytes)) is not None:
            return Path(os.path.normpath(value.absolute())).parts[1:], contents
        return None

    return _pickle(job, load)


def unpack(message: bytes, folder: Path) -> Job[Any, Any]:
    """The job of a message from `pack`, with its paths leading to copies in `folder`.

    The copies lie as the originals did, so a grammar finds a file that it includes if the job names that too.
    """

    class Unpacker(pickle.Unpickler):
        def persistent_load(self, pid: tuple[_Parts, dict[_Parts, bytes]]) -> Path:
            place, contents = pid
            for parts, content in contents.items():
                (copy := folder.joinpath(*place, *parts)).parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(content)
            return folder.joinpath(*place)

    job: Job[Any, Any] = Unpacker(io.BytesIO(message)).load()
    return job


def fingerprint(job: object) -> str:
    """A digest that changes when the job, or a file that it names, does."""

    def describe(value: object) -> object:
        if isinstance(value, set | frozenset):  # their order differs from one process to the next
            return sorted(map(repr, value))
        if isinstance(value, partial):  # its pickle changes once it has been inspected
            return value.func, value.args, value.keywords
        return _contents(value, _digest) if isinstance(value, Path) else None

    return hashlib.sha256(_pickle(job, describe)).hexdigest()


def _pickle(job: object, stand_in: Callable[[object], object]) -> bytes:
    class Packer(pickle.Pickler):
        def persistent_id(self, obj: object) -> object:
            return stand_in(obj)

    Packer(message := io.BytesIO()).dump(job)
    return message.getvalue()


def _contents(path: Path, read: Callable[[Path], bytes]) -> dict[_Parts, bytes] | None:
    """What `read` gives for a file, or for each file in a folder.

    Anything else gives None and stays as it is: a pipe can be read only once, and a bare name may be a bundled one.
    """
    with explained(path):
        if path.is_dir():
            return {file.relative_to(path).parts: read(file) for file in sorted(filter(_belongs, path.rglob("*")))}
        check_input(path)
        return {(): read(path)} if path.is_file() else None


def _belongs(file: Path) -> bool:
    """A run may be writing its own output into the folder."""
    return file.is_file() and file.suffix not in (".partial", ".progress")


def _digest(file: Path) -> bytes:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").digest()
