"""The tasks that parse and prove. A worker keeps its latest parsers and results, so a second view costs little."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from lambent import grammars, lfg
from lambent.api.parser import Parser
from lambent.api.source import Source
from lambent.bank import encode_record
from lambent.formats.lfg import to_json
from lambent.lfg.analysis import Analysis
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

    def __post_init__(self) -> None:
        pass

    def tokeniser(self) -> Tokeniser:
        return Tokeniser("und")

    def engine(self) -> Engine:
        return grammars.read_grammar(self.text, "the grammar")


def parse(catalogue: Catalogue, request: Parse) -> Record | Analysis:
    pins = tuple(sorted(request.pins.items()))
    return _parsed(_parser(catalogue, request), request.text, request.nbest, request.goal, pins)


def prove(request: Prove) -> Record:
    return _proved(request.sequent, request.logic, request.nbest)


def alternatives(catalogue: Catalogue, request: Types) -> list[Alternative]:
    parser = _parser(catalogue, request)
    if not isinstance(parser, Parser):
        raise LambentError("in LFG, words have no types")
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


def encoded(task: Callable[..., Record | Analysis], *arguments: object) -> bytes:
    """The JSON of a task's result."""
    result = task(*arguments)
    return encode_record(result) if isinstance(result, Record) else to_json(result)


def _parser(catalogue: Catalogue, request: Sentence) -> Parser | lfg.LfgParser:
    if request.lang is not None and request.grammar is None:
        return _trained(request.lang, catalogue.model(request.lang))
    if request.grammar is not None and request.lang is None:
        return _written(request.grammar, request.formalism)
    raise LambentError("give either lang or grammar")


@lru_cache(maxsize=8)
def _trained(lang: str, folder: Path | None) -> Parser | lfg.LfgParser:
    if folder:
        return Parser(Source(model=folder))
    return lfg.load(lang) if lang == LFG_LANGUAGE else Parser(Source(lang=lang))


@lru_cache(maxsize=4)
def _written(text: str, formalism: str) -> Parser | lfg.LfgParser:
    return lfg.LfgParser(lfg.read_grammar(text)) if formalism == "lfg" else Parser(_Written(text=text))


@lru_cache(maxsize=8)
def _parsed(
    parser: Parser | lfg.LfgParser, text: str, nbest: int, goal: str | None, pins: tuple[tuple[int, str], ...]
) -> Record | Analysis:
    if isinstance(parser, Parser):
        return parser(text, nbest=nbest, goal=goal, pins=dict(pins))
    if goal or pins:
        raise LambentError("in LFG there are no types, so there is neither a goal nor a pin")
    parser.options = replace(parser.options, nbest=nbest)
    return parser(text)


@lru_cache(maxsize=8)
def _proved(sequent: str, logic: str, nbest: int) -> Record:
    return grammars.prove(sequent, find_logic(logic), nbest)  # given a string, `prove` would look for a file
