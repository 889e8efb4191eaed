"""Where a parser comes from: a bundled language, a model folder or a written grammar."""

from pathlib import Path

from msgspec import Struct

from lambent.bundle import bundled_languages, language_table, model_folder
from lambent.logic.errors import LambentError
from lambent.network.model import ACCURATE, MANIFEST, MULTILINGUAL, NO_LANGUAGE, Model
from lambent.network.scorer import Network
from lambent.parsing.engine import Engine
from lambent.text.tokeniser import Tokeniser


class Source(Struct, frozen=True, kw_only=True):
    """Small enough to send to a worker, which then loads the parser for itself."""

    lang: str | None = None
    model: Path | None = None
    grammar: Path | None = None
    accurate: bool = False
    device: str = "cpu"

    def __post_init__(self) -> None:
        if [self.lang, self.model, self.grammar].count(None) != 2:
            languages = "|".join(bundled_languages())
            raise LambentError(f"name exactly one of a language (--lang {languages}), a --model and a --grammar")
        if self.lang is not None and self.lang.lower() not in bundled_languages():
            self._check_multilingual(self.lang.lower())
        if self.grammar and self.accurate:
            raise LambentError("--accurate chooses a model, and a written grammar has none")

    def _check_multilingual(self, code: str) -> None:
        known, names = ", ".join(bundled_languages()), language_table(MULTILINGUAL).get("serves", {})
        if code not in names:
            cause = f"there is no bundled model for {self.lang!r}, only for {known}"
            raise LambentError(f"{cause} and, with --accurate, for {', '.join(names)}; see `lambent train`")
        if not self.accurate:
            advice = "add --accurate (in Python, accurate=True) for the slower model that serves many languages"
            raise LambentError(f"{names[code]} has no model of its own, as {known} have: {advice}")

    def folder(self) -> Path:
        code = str(self.lang).lower()
        folder = self.model or model_folder(code if code in bundled_languages() else MULTILINGUAL)
        if not self.accurate or (folder / ACCURATE).is_dir():
            return folder / ACCURATE if self.accurate else folder
        if not Model(folder).manifest.encoder:
            raise LambentError(f"there is no accurate model: train one into {folder / ACCURATE} with --accurate")
        return folder

    def tokeniser(self) -> Tokeniser:
        if self.grammar:
            return Tokeniser(NO_LANGUAGE)
        manifest = self._model().manifest
        return Tokeniser(manifest.language, manifest.multiword)

    def language(self) -> str | None:
        """The code of the language that is parsed. A written grammar names none."""
        return None if self.grammar else (self.lang or self._model().manifest.language).lower()

    def engine(self) -> Engine:
        """Load the parser. Only the code that it needs is imported, which keeps the start quick."""
        if self.grammar:
            from lambent.grammars import load_grammar

            return load_grammar(self.grammar)
        from lambent.parsing.tagged import TaggerEngine, network_engine

        model = self._model()
        return TaggerEngine(model) if model.manifest.kind == "tagger" else network_engine(self.network())

    def network(self) -> Network:
        model = self._model()
        if model.manifest.kind == "tagger":
            raise LambentError("this folder has a supertagger and no parser", str(model.folder))
        if not model.manifest.encoder:
            if self.device != "cpu":
                raise LambentError("--device is for --accurate: the default models run on the processor")
            return Network(model)
        from lambent.network.ensemble import Ensemble, has_vote
        from lambent.network.pretrained import Pretrained

        embed, above = Pretrained(model.manifest.encoder, self.device), model.folder.parent
        if model.folder.name == ACCURATE and (above / MANIFEST).exists() and has_vote(Model(above), model):
            return Ensemble(model, embed, Model(above))
        return Network(model, embed)

    def _model(self) -> Model:
        return Model(self.folder(), self.lang and self.lang.lower())
