"""What a server offers: the models and banks that it was started with, by the names that requests use."""

import tomllib
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from typing import TypeVar

from msgspec import Struct

from lambent.bundle import bundled_languages, language_file
from lambent.grammars import example_grammars, load_logic
from lambent.logic.errors import LambentError
from lambent.logic.postulates import bundled_logics
from lambent.search.query import FIELDS
from lambent.web.messages import About

T = TypeVar("T")
LFG_LANGUAGE = "pl"
_TRY = "# try: "


class Catalogue(Struct, frozen=True):
    """This is the only way from a request to a file. It has the folder of each model, and the index of each bank."""

    models: dict[str, Path] = {}
    banks: dict[str, Path] = {}

    def model(self, name: str) -> Path | None:
        """The folder of a model, or None for a bundled language."""
        return _find("language", name, {**dict.fromkeys(_languages()), **self.models})

    def index(self, name: str | None) -> Path:
        if not self.banks:
            raise LambentError("this server has no bank; start it with --bank FILE")
        return _find("bank", name or next(iter(self.banks)), self.banks)

    def about(self, time_limit: float) -> About:
        table = tomllib.loads((files(__package__) / "examples.toml").read_text("utf-8"))
        names, examples = table["languages"], table["examples"]
        codes = sorted(_languages(), key=lambda code: [*names, code].index(code))
        languages = {name: name for name in self.models} | {code: names.get(code, code) for code in codes}
        examples["sentence"] = [example for example in examples["sentence"] if example["lang"] in languages]
        examples["grammar"][:0] = [_grammar_example(name, text) for name, text in example_grammars().items()]
        return About(
            languages=languages,
            entailment=sorted(code for code in codes if language_file(code, "facts.txt")),
            logics=sorted(filter(_is_provable, bundled_logics()), key=lambda name: (name != "NL", name)),
            banks=list(self.banks),
            fields=list(FIELDS),
            examples=examples,
            time_limit=time_limit,
        )


def _languages() -> set[str]:
    return {*bundled_languages(), LFG_LANGUAGE}


def _is_provable(logic: str) -> bool:
    try:
        load_logic(logic)
    except LambentError:
        return False
    return True


def _find(what: str, name: str, known: Mapping[str, T]) -> T:
    if name not in known:
        raise LambentError(f"there is no {what} {name!r} here, only {', '.join(sorted(known))}")
    return known[name]


def _grammar_example(name: str, text: str) -> dict[str, str]:
    sentence = text.partition(_TRY)[2].partition("\n")[0]
    return {"title": name, "grammar": text, "formalism": "categorial", "text": sentence}
