"""The CONFIG section: which files a grammar has, and which of their sections count.

>>> faults = Faults()
>>> configuration = configure_text("A B CONFIG (1.0) ROOTCAT S. RULES (A B). ---- A B RULES (1.0) ----", None, faults)
>>> configuration.names("ROOTCAT"), [section.version for section in configuration.chosen("RULES")]
(['S'], ['A'])
"""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from lambent.files import FilePath, name_of, read_bytes, read_text
from lambent.lfg.notation.faults import Faults
from lambent.lfg.notation.sections import Section, XleToken, read_sections
from lambent.logic.errors import LambentError

_LISTS = {
    "RULES": "RULES",
    "TEMPLATES": "TEMPLATES",
    "LEXICON": "LEXENTRIES",
    "FEATURES": "FEATURES",
    "MORPHOLOGY": "MORPHOLOGY",
}
_SETTINGS = {
    *_LISTS.values(),
    *("ROOTCAT", "REPARSECAT", "FILES", "BASECONFIGFILE", "EPSILON", "OPTIMALITYORDER", "OPTIMALITYRANKING"),
    *("GOVERNABLERELATIONS", "NONDISTRIBUTIVES", "CHARACTERENCODING"),
    # These change nothing in parsing.
    *("SEMANTICFUNCTIONS", "GRAMMARVERSION", "GENOPTIMALITYORDER", "GENOPTIMALITYRANKING", "EXTERNALATTRIBUTES"),
    *("PARAMETERS", "PERFORMANCEVARSFILE", "ENCRYPTFILES", "OTHERFILES"),
}
_ENCODING = re.compile(rb"(?:CHARACTERENCODING\s+|coding: *)((?:iso|latin|cp|windows|koi)[\w-]+)", re.IGNORECASE)
_MAX_BASES = 8  # configurations that build on one another

Settings = dict[str, list[XleToken]]


class Configuration:
    """`settings` are statements by their keyword. Without a `path` the grammar is only text, and opens no file.

    `copies` stand in for the files that they were made of, and `opened` are those that were found.
    """

    def __init__(self, path: Path | None, name: str | None, faults: Faults, copies: Sequence[Path] = ()) -> None:
        self.path, self.name, self.faults, self.copies = path, name, faults, copies
        self.sections: list[Section] = []
        self.settings: Settings = {}
        self.opened: list[Path] = []

    def names(self, keyword: str) -> list[str]:
        return [token.text for token in self.settings.get(keyword, [])[1:] if token.kind == "name"]

    def warn(self, place: XleToken, cause: str) -> None:
        self.faults.warnings.append(place.fault(cause))

    def locate(self, name: XleToken) -> Path | None:
        """The file that a token names, beside the file in which it stands or beside the main one."""
        if self.path is None:
            return None
        folders = Path(name.file or self.path).parent, self.path.parent
        candidates = [folder / name.text for folder in folders]
        if (named := Path(name.text)).is_absolute():
            candidates[:0] = [copy for copy in self.copies if copy.parts[1 - len(named.parts) :] == named.parts[1:]]
        found = next(filter(os.path.isfile, candidates), None)
        self.opened += [found] if found else []
        return found

    def text_of(self, path: FilePath) -> str:
        """A file is UTF-8, or else in the encoding that it or the main file declares; XLE's default is Latin-1."""
        try:
            return read_text(path)
        except LambentError:
            data = read_bytes(path) if os.path.isfile(path) else b""  # noqa: PTH113 (it may be standard input)
            if not _has_section(data):
                raise
        declared = _ENCODING.search(data)
        encoding = declared[1].decode() if declared else (self.names("CHARACTERENCODING") or ["latin-1"])[0]
        try:
            return data.decode(encoding)
        except (LookupError, UnicodeError):
            raise LambentError(f"the file is not in {encoding}, which the grammar declares", name_of(path)) from None

    def read(self, text: str, name: str | None) -> None:
        """Take the sections and settings of the main file, and then the FILES."""
        self.settings = self._settings_in(text, name, _MAX_BASES)
        for file in self.settings.get("FILES", [])[1:]:
            if file.kind == "name" and (path := self._needed(file)) and self.opened.count(path) == 1:
                self._include(path)

    def _needed(self, name: XleToken) -> Path | None:
        if self.path is None:
            name.fail("a grammar that is given as text cannot include FILES")
        if not (path := self.locate(name)):
            self.warn(name, f"there is no file {name.text}; the grammar goes on without it")
        return None if path and self.path.exists() and path.samefile(self.path) else path

    def _include(self, path: Path) -> None:
        try:
            self.sections += read_sections(self.text_of(path), name_of(path), self.faults)
        except LambentError as error:
            self.faults.errors.append(error)

    def _settings_in(self, text: str, name: str | None, bases: int) -> Settings:
        sections = list(read_sections(text, name, self.faults))
        config = next((section for section in sections if section.kind == "CONFIG"), None)
        if config is None:
            raise LambentError("the grammar has no section such as `TOY ENGLISH CONFIG (1.0)`", name)
        own = {statement[0].text.upper(): statement for statement in self._statements(config)}
        base: Settings = {}
        for file in own.get("BASECONFIGFILE", [])[1:2] if bases else ():
            if path := self._needed(file):
                base = self._settings_in(self.text_of(path), name_of(path), bases - 1)
        self.sections += sections
        return base | {keyword: _edited(base.get(keyword), statement) for keyword, statement in own.items()}

    def _statements(self, config: Section) -> Iterator[list[XleToken]]:
        """A keyword at the start of a line opens a statement, also where the full stop before it is missing."""
        for tokens in config.statements:
            starts = [
                i for i, own in enumerate(tokens) if i and own.text in _SETTINGS and own.line > tokens[i - 1].line
            ]
            for start, end in zip([0, *starts], [*starts, len(tokens)], strict=True):
                if tokens[start].text.upper() in _SETTINGS:
                    yield [token for token in tokens[start:end] if token.kind != "fault"]
                else:
                    self.warn(tokens[start], f"there is no setting {tokens[start].text}; it is skipped")

    def chosen(self, kind: str) -> Iterator[Section]:
        """The sections of a kind that the configuration lists, in its order: a later one overrides an earlier one."""
        available = [section for section in self.sections if section.kind == kind]
        if _LISTS[kind] not in self.settings:
            yield from available
            return
        keyword, *values = self.settings[_LISTS[kind]]
        names = [token for token in values if token.kind == "name"]
        if len(names) % 2:
            self.faults.errors.append(keyword.fault(f"{keyword.text} lists sections as (VERSION LANGUAGE)"))
        for version, language in zip(names[::2], names[1::2], strict=False):
            found = [own for own in available if _fits(version, own.version) and _fits(language, own.language)]
            if not found and "all" not in (version.text, language.text):
                self.warn(version, f"there is no section {version.text} {language.text} {kind}")
            yield from found


def configure_text(text: str, name: str | None, faults: Faults) -> Configuration:
    (configuration := Configuration(None, name, faults)).read(text, name)
    return configuration


def configure_file(path: FilePath, faults: Faults, copies: Iterable[FilePath] = ()) -> Configuration:
    configuration = Configuration(Path(path), name_of(path), faults, [Path(copy) for copy in copies])
    configuration.read(configuration.text_of(path), name_of(path))
    return configuration


def _has_section(data: bytes) -> bool:
    return b"(1.0)" in data and b"\0" not in data


def _fits(wanted: XleToken, name: str) -> bool:
    return wanted.text.upper() in ("ALL", name.upper())


def _edited(base: list[XleToken] | None, statement: list[XleToken]) -> list[XleToken]:
    """A setting replaces that of the base configuration, unless its items add to it (+) or take from it (-)."""
    keyword, *values = statement
    if base is None or not values or values[0].text[0] not in "+-" or keyword.text.startswith("OPTIMALITY"):
        return statement
    items = _items(base[1:])
    for item in _items(values):
        sign, first = item[0].text[0], item[0]._replace(text=item[0].text[1:])
        own = ([first] if first.text else []) + item[1:]
        items = [other for other in items if [token.text for token in other] != [token.text for token in own]]
        items += [own] if sign == "+" else [] if sign == "-" else [item]
    return [keyword, *(token for item in items for token in item)]


def _items(tokens: list[XleToken]) -> list[list[XleToken]]:
    """Single names, and names in brackets, each with the sign before it."""
    items: list[list[XleToken]] = []
    is_open = False
    for token in tokens:
        if is_open:
            items[-1].append(token)
        else:
            items.append([token])
        is_open = token.text in ("(", "+", "-") or (is_open and token.text != ")" and items[-1][-2].text not in "+-")
    return items
