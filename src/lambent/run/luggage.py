"""A job together with the files that it names, so that it can go to another machine or be recognised later."""

import hashlib
import io
import pickle
from collections.abc import Callable
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

from lambent.files import explained
from lambent.run.job import Job


def pack(job: Job[Any, Any]) -> bytes:
    """The job as a message, with the content of each `Path` in the place of that path."""
    return _pickle(job, lambda value: _contents(value, Path.read_bytes))


def unpack(message: bytes, folder: Path) -> Job[Any, Any]:
    """The job of a message from `pack`, with its paths leading to copies in `folder`."""

    class Unpacker(pickle.Unpickler):
        def persistent_load(self, pid: tuple[str, dict[str, bytes]]) -> Path:
            name, files = pid
            place = folder / str(len(list(folder.iterdir())))
            place.mkdir()
            for file, content in files.items():
                (copy := place / file).parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(content)
            return place / name

    job: Job[Any, Any] = Unpacker(io.BytesIO(message)).load()
    return job


def fingerprint(job: object) -> str:
    """A digest that changes when the job, or a file that it names, does."""

    def describe(value: object) -> object:
        if isinstance(value, set | frozenset):  # their order differs from one process to the next
            return sorted(map(repr, value))
        if isinstance(value, partial):  # its pickle changes once it has been inspected
            return value.func, value.args, value.keywords
        return _contents(value, _digest)

    return hashlib.sha256(_pickle(job, describe)).hexdigest()


def _pickle(job: object, stand_in: Callable[[object], object]) -> bytes:
    class Packer(pickle.Pickler):
        def persistent_id(self, obj: object) -> object:
            return stand_in(obj)

    Packer(message := io.BytesIO()).dump(job)
    return message.getvalue()


def _contents(path: object, read: Callable[[Path], bytes]) -> tuple[str, dict[str, bytes]] | None:
    """The name of a file or folder, and what `read` gives for each file in it.

    Anything else gives None and stays as it is: a pipe can be read only once, and a bare name may be a bundled one.
    """
    if not isinstance(path, Path):
        return None
    with explained(path):
        if not (path.is_file() or path.is_dir()):
            return None
        name = path.absolute().name.strip(".") or "folder"
        files = sorted(filter(_belongs, path.rglob("*"))) if path.is_dir() else [path]
        return name, {str(PurePosixPath(name, *file.relative_to(path).parts)): read(file) for file in files}


def _belongs(file: Path) -> bool:
    """A run may be writing its own output into the folder."""
    return file.is_file() and file.suffix not in (".partial", ".progress")


def _digest(file: Path) -> bytes:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").digest()
