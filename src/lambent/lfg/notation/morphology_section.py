"""The MORPHOLOGY section: the files of the transducers that cut words into tokens, and tokens into stems and tags."""

import re
from pathlib import Path
from typing import NamedTuple

from lambent.bundle import language_files, language_table
from lambent.files import name_of, open_bytes
from lambent.lfg.notation.configuration import Configuration
from lambent.lfg.notation.sections import XleToken, read_morphology_file

BUNDLED = "lfg/morphology.toml"  # the table of a language that brings a morphology
OPEN_SUFFIXES = (".att", ".pl", ".prolog")
_OPEN_FORMAT = re.compile(rb"^(?:network\(|\d+\t\d+\t)", re.MULTILINE)
_USE = re.compile(r"(?:([PG]+)!)?(.*)")

Cascade = tuple[Path, ...]


class Transducers(NamedTuple):
    """Of the cascades in `first`, only the first that knows a token counts; those in `every` all do."""

    tokenisers: Cascade = ()
    first: tuple[Cascade, ...] = ()
    every: tuple[Cascade, ...] = ()


def bundled_language(configuration: Configuration) -> str | None:
    """The language whose own morphology the configuration names."""
    names = configuration.names("MORPHOLOGY")
    codes = (path.parent.parent.name for path in language_files(BUNDLED)) if names else ()
    return next((code for code in codes if language_table(code, BUNDLED)["name"] == names), None)


def read_transducers(configuration: Configuration) -> Transducers:
    """The cascades for parsing whose files are all there in an open format. One warning names the other files."""
    cascades: dict[str, list[Cascade]] = {"TOKENIZE": [], "USEFIRST": [], "USEALL": []}
    heading, lacking = "", []
    for line in _lines(configuration):
        if colon := next((place for place, word in enumerate(line, 1) if word.text.endswith(":")), 0):
            heading, line = line[colon - 1].text[:-1].upper().replace("ANALYZE", "USEFIRST"), line[colon:]
        names = [name for word in line if (name := _for_parsing(word))] if heading in cascades else []
        files = [_open_file(name, configuration) for name in names]
        lacking += [name for name, file in zip(names, files, strict=True) if not file]
        if files and all(files):
            cascades[heading].append(tuple(filter(None, files)))
    if lacking:
        listed = ", ".join(dict.fromkeys(name.text for name in lacking))
        configuration.warn(
            lacking[0],
            f"missing, or in XLE's closed format: {listed}. lambent goes on with its own tokeniser and the full-form"
            f" entries; it reads AT&T and Prolog text under the same name with {' or '.join(OPEN_SUFFIXES)}",
        )
    tokenisers = tuple(file for cascade in cascades["TOKENIZE"] for file in cascade)
    return Transducers(tokenisers, tuple(cascades["USEFIRST"]), tuple(cascades["USEALL"]))


def _lines(configuration: Configuration) -> list[list[XleToken]]:
    """The setting names a section, or a file that has only its lines."""
    if len(configuration.names("MORPHOLOGY")) != 1:
        return [line for section in list(configuration.chosen("MORPHOLOGY"))[-1:] for line in section.statements]
    name = next(token for token in configuration.settings["MORPHOLOGY"][1:] if token.kind == "name")
    if path := configuration.locate(name):
        return read_morphology_file(configuration.text_of(path), name_of(path))
    configuration.warn(name, f"there is no file {name.text}; the grammar goes on without it")
    return []


def _for_parsing(word: XleToken) -> XleToken | None:
    use, name = _USE.findall(word.text)[0]
    return word._replace(text=name) if name and "P" in (use or "P") else None


def _open_file(name: XleToken, configuration: Configuration) -> Path | None:
    stem = name.text.rpartition(".")[0] or name.text
    for candidate in (name.text, *(base + suffix for base in (stem, name.text) for suffix in OPEN_SUFFIXES)):
        if path := configuration.locate(name._replace(text=candidate)):
            with open_bytes(path) as stream:
                if _OPEN_FORMAT.search(stream.read(4096)):
                    return path
    return None
