"""Where the bundled languages keep their files. An engine asks for a file by name, and so knows no language.

>>> language_file("nl", "tokens.toml").is_file(), language_file("tlh", "tokens.toml")
(True, None)
"""

import tomllib
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

LANGUAGES = Path(__file__).parent / "languages"


@cache
def _folders() -> dict[str, Path]:
    return {path.parent.name: path.parent for path in sorted(LANGUAGES.glob("*/language.toml"))}


def language_file(code: str, name: str) -> Path | None:
    """The file or folder of this name that a language has, if it has one."""
    folder = _folders().get(code.lower())
    return folder / name if folder and (folder / name).exists() else None


def language_files(pattern: str) -> list[Path]:
    """The files of all languages whose names fit a pattern such as `*.logic`."""
    return [path for folder in _folders().values() for path in sorted(folder.glob(pattern))]


@cache
def language_table(code: str, name: str = "language.toml") -> dict[str, Any]:
    """The entries of one of a language's tables; none if it has no such table."""
    path = language_file(code, name)
    return tomllib.loads(path.read_text("utf-8")) if path else {}


def model_folder(code: str) -> Path:
    """The folder of a language's bundled model."""
    return LANGUAGES / code.lower() / "model"


@cache
def bundled_languages() -> list[str]:
    """The languages that have a default model."""
    return [code for code in _folders() if (model_folder(code) / "model.json").is_file()]


@cache
def language_of(scheme: str) -> str | None:
    """The language whose own treebank has this scheme of annotation."""
    return next((code for code in _folders() if language_table(code).get("scheme") == scheme), None)


def language_module(code: str, name: str) -> ModuleType:
    """Code that a language brings, such as the rules of its `treebank`."""
    return import_module(f"lambent.languages.{code}.{name}")
