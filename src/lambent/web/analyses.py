"""The tasks that parse and prove. A worker keeps its latest parsers and results, so a second view costs little."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from lambent import grammars, lfg
from lambent.api.parser import Parser, load
from lambent.api.source import Source
from lambent.formats.registry import entry
from lambent.logic.errors import LambentError
from lambent.logic.notation import show_type
from lambent.logic.postulates import find_logic
from lambent.parsing.engine import Engine
from lambent.record import Record
from lambent.text.tokeniser import Tokeniser
from lambent.web.catalogue import LFG_LANGUAGE, Catalogue
from lambent.web.messages import Alternative, Parse, Prove, Sentence, Types

_BETA = 0.0001  # of the best type's probability, down to which the others are offered
_MAX_ALTERNATIVES = 10


class _Written(Source, frozen=True, kw_only=True):
    """A grammar that is given as text, and not as a file."""

    text: str
    is_lfg: bool = False

    def __post_init__(self) -> None:
        pass

    def tokeniser(self) -> Tokeniser:
        return Tokeniser("und")

    def engine(self) -> Engine:
        if self.is_lfg:
            return lfg.LfgParser(lfg.read_grammar(self.text))
        return grammars.read_grammar(self.text, "the grammar")


def parse(catalogue: Catalogue, request: Parse) -> Record:
    pins = tuple(sorted(request.pins.items()))
    return _parsed(_parser(catalogue, request), request.text, request.nbest, request.goal, pins)


def prove(request: Prove) -> Record:
    return _proved(request.sequent, request.logic, request.nbest)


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
    return entry(task(*arguments), 1, "json")[0].rstrip()


def _parser(catalogue: Catalogue, request: Sentence) -> Parser:
    if request.lang is not None and request.grammar is None:
        return _trained(request.lang, catalogue.model(request.lang))
    if request.grammar is not None and request.lang is None:
        return _written(request.grammar, request.formalism)
    raise LambentError("give either lang or grammar")


@lru_cache(maxsize=8)
def _trained(lang: str, folder: Path | None) -> Parser:
    if folder:
        return Parser(Source(model=folder))
    return load(lang, lfg=lang == LFG_LANGUAGE)


@lru_cache(maxsize=4)
def _written(text: str, formalism: str) -> Parser:
    return Parser(_Written(text=text, is_lfg=formalism == "lfg"))


@lru_cache(maxsize=8)
def _parsed(parser: Parser, text: str, nbest: int, goal: str | None, pins: tuple[tuple[int, str], ...]) -> Record:
    return parser(text, nbest=nbest, goal=goal, pins=dict(pins))


@lru_cache(maxsize=8)
def _proved(sequent: str, logic: str, nbest: int) -> Record:
    return grammars.prove(sequent, find_logic(logic), nbest)  # given a string, `prove` would look for a file
