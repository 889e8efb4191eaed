"""The tasks that parse, prove and infer. A worker keeps its latest parsers and results, so a second view is cheap."""

from collections.abc import Callable
from functools import lru_cache
from logging import getLogger
from logging.handlers import BufferingHandler
from pathlib import Path
from sys import maxsize

import msgspec

from lambent import grammars, lfg
from lambent.api.parser import Parser, load
from lambent.api.source import Source
from lambent.formats.dispatch import encode_record
from lambent.logic.errors import LambentError
from lambent.logic.notation import show_type
from lambent.logic.postulates import find_logic
from lambent.parsing.engine import Engine, Options
from lambent.record import Record
from lambent.semantics.lexicon import bundled_lexicons, load_lexicon
from lambent.text.tokeniser import Tokeniser
from lambent.web.catalogue import LFG_LANGUAGE, Catalogue
from lambent.web.messages import Alternative, Entail, Judged, Parse, Prove, Sentence, Types

_BETA = 0.0001  # of the best type's probability, down to which the others are offered
_MAX_ALTERNATIVES = 10
_LOG = getLogger("lambent")


class _Written(Source, frozen=True, kw_only=True):
    """A grammar that is given as text, and not as a file."""

    text: str
    is_lfg: bool = False

    def __post_init__(self) -> None:
        pass

    def tokeniser(self) -> Tokeniser:
        return Tokeniser("und")

    def language(self) -> None:
        return None

    def engine(self) -> Engine:
        if not self.is_lfg:
            return grammars.read_grammar(self.text, "the grammar")
        grammar = lfg.read_grammar(self.text)
        for warning in grammar.warnings:
            _LOG.warning("%s", warning)
        return lfg.LfgParser(grammar)


def parse(catalogue: Catalogue, request: Parse) -> Record:
    parser = _parser(catalogue, request)
    asked = request.model_dump(include={"nbest", "goal", "pins", "discourse"})
    if (request.meanings or request.scopes) and (lexicon := _lexicon(parser, request.meanings)):
        asked |= {"meanings": lexicon, "scopes": request.scopes}
    return _parsed(parser, request.text, parser.options(**asked))


def sentences(catalogue: Catalogue, request: Sentence) -> list[str]:
    return _parser(catalogue, request).sentences(request.text)


def warnings(request: Sentence) -> list[str]:
    return [] if request.grammar is None else _written(request.grammar, request.formalism)[1]


def prove(request: Prove) -> Record:
    return _proved(request.sequent, request.logic, request.nbest)


def judge(request: Entail) -> Judged:
    from lambent.api.entail import entail  # late, since it needs an extra

    judgement = entail(request.premise, request.hypothesis, request.lang, same_scene=request.same_scene)
    return Judged(**msgspec.to_builtins(judgement))


def alternatives(catalogue: Catalogue, request: Types) -> list[Alternative]:
    parser = _parser(catalogue, request)
    record = parser.tag(request.text, beta=_BETA)
    if request.word >= len(record.tokens):
        raise LambentError(f"there is no token {request.word}: the sentence has {len(record.tokens)}, counted from 0")
    return [
        Alternative(
            type=show_type(type_, record.calculus), shown=show_type(type_, record.calculus, True), probability=p
        )
        for type_, p in (record.tokens[request.word].supertags or [])[:_MAX_ALTERNATIVES]
        if type_
    ]


def encoded(task: Callable[..., Record], *arguments: object) -> bytes:
    """The JSON of a task's result."""
    return encode_record(task(*arguments))


def _parser(catalogue: Catalogue, request: Sentence) -> Parser:
    if request.lang is not None and request.grammar is None:
        return _trained(request.lang, catalogue.model(request.lang))
    if request.grammar is not None and request.lang is None:
        return _written(request.grammar, request.formalism)[0]
    raise LambentError("give either lang or grammar")


def _lexicon(parser: Parser, named: bool | str) -> str | None:
    """The lexicon that is named, or else the one that suits the parser, if any does. A grammar has its own meanings."""
    if isinstance(named, str):
        if named not in bundled_lexicons():  # any other name would be a file's
            raise LambentError(f"there is no lexicon {named!r} here, only {', '.join(bundled_lexicons())}")
        return named
    if isinstance(parser.engine, lfg.LfgParser) or not (language := parser.source.language()):
        return None
    try:
        return language if load_lexicon(language).calculus in (None, parser.engine.calculus.name) else None
    except LambentError:
        return None


@lru_cache(maxsize=8)
def _trained(lang: str, folder: Path | None) -> Parser:
    if folder:
        return Parser(Source(model=folder))
    return load(lang, lfg=lang == LFG_LANGUAGE)


@lru_cache(maxsize=4)
def _written(text: str, formalism: str) -> tuple[Parser, list[str]]:
    """A grammar's parser and its warnings. A worker does one task at a time, so all that is logged is of this one."""
    _LOG.addHandler(heard := BufferingHandler(maxsize))
    try:
        parser = Parser(_Written(text=text, is_lfg=formalism == "lfg"))
        return parser, [record.getMessage() for record in heard.buffer]
    finally:
        _LOG.removeHandler(heard)


@lru_cache(maxsize=16)
def _parsed(parser: Parser, text: str, options: Options) -> Record:
    return parser.records([(1, text.removeprefix("\ufeff"))], options)[0]


@lru_cache(maxsize=8)
def _proved(sequent: str, logic: str, nbest: int) -> Record:
    return grammars.prove(sequent, find_logic(logic), nbest)  # given a string, `prove` would look for a file
