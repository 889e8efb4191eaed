"""The sentences in each kind of file that raw text is taken from."""

import io
import json
import re
import zipfile
from collections.abc import Iterator
from functools import cache

from lambent.text.sentences import split_sentences
from lambent.text.tokeniser import Tokeniser


def lines(data: bytes, _language: str) -> Iterator[str]:
    return (line.decode(errors="replace") for line in data.splitlines())


def prose(data: bytes, language: str) -> Iterator[str]:
    """A paragraph a line."""
    return (sentence for line in lines(data, language) for sentence in _split(line, language))


def passages(data: bytes, language: str) -> Iterator[str]:
    """The contexts of questions, in SQuAD's JSON."""
    paragraphs = (paragraph for article in json.loads(data)["data"] for paragraph in article["paragraphs"])
    return (sentence for paragraph in paragraphs for sentence in _split(paragraph["context"], language))


def columns(data: bytes, language: str) -> Iterator[str]:
    """A token a line, and an empty line after a sentence."""
    for block in "\n".join(lines(data, language)).split("\n\n"):
        words = " ".join(row.split("\t")[0] for row in block.splitlines() if "\t" in row)
        yield re.sub(r" (?=[.,;:!?)”])|(?<=[(„]) ", "", words)


def originals(data: bytes, _language: str) -> Iterator[str]:
    """The English side of Tatoeba's pairs."""
    return (pair[0] for pair in _pairs(data))


def translations(data: bytes, _language: str) -> Iterator[str]:
    return (pair[1] for pair in _pairs(data))


def _pairs(data: bytes) -> Iterator[list[str]]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        [name] = [name for name in archive.namelist() if not name.startswith("_")]
        return (line.split("\t") for line in archive.read(name).decode().splitlines())


def _split(paragraph: str, language: str) -> Iterator[str]:
    return split_sentences([paragraph], _tokeniser(language))


_tokeniser = cache(Tokeniser)
