"""Taggers and splitters on disk: a file of JSON with a format version, in a model's folder."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct

from lambent.files import FilePath, explained, read_bytes, write_folder
from lambent.logic.errors import LambentError
from lambent.logic.notation import read_type, show_type
from lambent.logic.types import CalculusName, Type
from lambent.network.model import FORMAT, check_format
from lambent.tagging.frequency import FrequencyTagger
from lambent.tagging.maxent import MaxentTagger

TAGGER_FILE = "tagger.json"
COUNTS_FILE = "type-counts.json.gz"

_Content = TypeVar("_Content")


class Header(Struct):
    """`language` names the tokeniser for raw text."""

    calculus: CalculusName
    language: str | None = None
    format: int = FORMAT


class _File(Struct, Generic[_Content]):
    header: Header
    content: _Content


def encode_model(header: Header, content: object) -> bytes:
    return msgspec.json.encode(_File(header, content), enc_hook=lambda type_: show_type(type_, header.calculus))


def read_model(path: Path, schema: Any) -> tuple[Header, Any]:
    """The header of a stored model, and its content as an instance of `schema`."""
    with explained(path):  # a tagger for a large bank may pass the limit that guards packed files
        stored = read_bytes(path) if path.suffix == ".gz" else path.read_bytes()
    try:
        file = msgspec.json.decode(stored, type=_File[msgspec.Raw])
        header = file.header
        check_format(header.format, path)
        decoder = msgspec.json.Decoder(schema, dec_hook=lambda _, text: read_type(text, header.calculus))
        return header, decoder.decode(file.content)
    except (msgspec.DecodeError, RecursionError) as error:
        raise LambentError(f"this is not a whole model as `lambent train` writes it: {error}", str(path)) from None
    except LambentError as error:
        raise error.at(str(path)) from None


def save_tagger(folder: FilePath, header: Header, tagger: FrequencyTagger | MaxentTagger) -> None:
    write_folder(Path(folder), {TAGGER_FILE: encode_model(header, tagger)})


def load_tagger(folder: FilePath) -> tuple[Header, FrequencyTagger | MaxentTagger]:
    return read_model(Path(folder) / TAGGER_FILE, FrequencyTagger | MaxentTagger)


def tagger_header(folder: FilePath) -> Header:
    return read_model(Path(folder) / TAGGER_FILE, msgspec.Raw)[0]


def save_counts(folder: FilePath, header: Header, counts: Mapping[Type, int]) -> None:
    write_folder(Path(folder), {COUNTS_FILE: encode_model(header, list(counts.items()))})


def load_counts(folder: FilePath) -> dict[Type, int] | None:
    """How often each type occurred in the bank that a folder's tagger learnt from, if the folder says."""
    path = Path(folder) / COUNTS_FILE
    return dict(read_model(path, list[tuple[Type, int]])[1]) if path.exists() else None
