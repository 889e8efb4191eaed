"""Downloading open corpora, each file from a pinned commit and only if it has the checksum of the catalogue.

>>> corpus = catalogue()["pl/ud-pud"]
>>> corpus.licence, [file.name for file in corpus.files]
('CC BY-SA 4.0', ['test.conllu.gz'])
"""

import hashlib
import zipfile
from collections.abc import Callable, Iterator
from http.client import HTTPException
from importlib.resources import files
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import urlopen

import msgspec

from lambent.files import explained, open_bytes, write_atomically
from lambent.logic.errors import LambentError

HOST = "https://raw.githubusercontent.com"
ATTEMPTS = 3
TIMEOUT = 30.0  # seconds of silence
_CHUNK = 1 << 16


class File(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The file at `path` in a repository, saved as `name`. A `part` is only its first `size` bytes."""

    name: str
    path: str
    size: int
    sha256: str
    part: bool = False


class OpenCorpus(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One `for_nltk` belongs with NLTK's data, where any copy of its archives that NLTK has installed will do."""

    about: str
    licence: str
    repository: str
    commit: str
    files: list[File]
    for_nltk: bool = False


class _ConnectionError(LambentError):
    """A failure that another attempt may not have."""


def catalogue() -> dict[str, OpenCorpus]:
    """The corpora that can be fetched, by the name of their folder."""
    return msgspec.toml.decode((files(__package__) / "catalogue.toml").read_bytes(), type=dict[str, OpenCorpus])


def fetch_file(corpus: OpenCorpus, file: File, folder: Path, host: str, advance: Callable[[int], object]) -> bool:
    """Put a file in `folder`, and say whether it had to be downloaded. `advance` hears of each chunk's size."""
    if not host.lower().startswith(("http://", "https://")):
        raise LambentError(f"expected an address that starts with http:// or https://, not `{host}`")
    target, url = folder / file.name, f"{host.rstrip('/')}/{corpus.repository}/{corpus.commit}/{file.path}"
    with explained(folder):
        if target.exists():
            if not (corpus.for_nltk and zipfile.is_zipfile(target)):
                _check_present(target, file)
            return False
        folder.mkdir(parents=True, exist_ok=True)
    attempts = ATTEMPTS
    while True:
        try:
            with write_atomically(target) as stream:
                for chunk in _checked_chunks(url, file):
                    stream.write(chunk)
                    advance(len(chunk))
            return True
        except _ConnectionError:
            if not (attempts := attempts - 1):
                raise


def _check_present(target: Path, file: File) -> None:
    with open_bytes(target) as stream:
        if hashlib.sha256(stream.read(file.size + 1)).hexdigest() != file.sha256:
            raise LambentError("a different file has this name: move it, or choose another folder", str(target))


def _checked_chunks(url: str, file: File) -> Iterator[bytes]:
    """The file's bytes. If they are not the right ones, an error follows the last of them."""
    digest, size, start = hashlib.sha256(), 0, b""
    for chunk in _chunks(url, file.size if file.part else file.size + 1):
        digest.update(chunk)
        size, start = size + len(chunk), start or chunk
        yield chunk
    if digest.hexdigest() == file.sha256:
        return
    if start.lstrip().lower().startswith((b"<!doctype html", b"<html")):
        raise LambentError("the server sent a web page, not the corpus; is there a login or a proxy in the way?", url)
    if size < file.size:
        raise _ConnectionError(f"the download ended after {size:,} of {file.size:,} bytes", url)
    raise LambentError(f"this is not the right file: its SHA-256 checksum should be {file.sha256}", url)


def _chunks(url: str, limit: int) -> Iterator[bytes]:
    try:
        with urlopen(url, timeout=TIMEOUT) as response:
            while chunk := response.read(min(_CHUNK, limit)):
                limit -= len(chunk)
                yield chunk
    except HTTPError as error:
        kind = _ConnectionError if error.code >= 500 else LambentError
        raise kind(f"the server answered {error.code} {error.reason}", url) from None
    except (OSError, HTTPException, ValueError) as error:
        raise _ConnectionError(f"the download failed: {getattr(error, 'reason', error)}", url) from None
