"""Engines around a supertagger: they tag with it, and parse backward from its types or from the user's own."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path

from msgspec import UNSET

from lambent.files import FilePath
from lambent.logic.errors import LambentError
from lambent.logic.notation import Calculus
from lambent.parsing.backward import learnt
from lambent.parsing.backward.learnt import LearntSplitter
from lambent.parsing.backward.parser import SplitterFor, parse_backward
from lambent.parsing.engine import Engine, Options
from lambent.record import Record
from lambent.tagging import constructive
from lambent.tagging.constructive import ConstructiveTagger
from lambent.tagging.ensemble import PARSER_SHARE, derived_supertags, mix
from lambent.tagging.heads import Encoder, has_head
from lambent.tagging.store import load_tagger
from lambent.tagging.tagger import DEFAULT_BETA, Tagger

PARSING_BETA = 0.002
_READINGS = 4  # of the parser, in the mixture of supertags


class TaggerEngine:
    """A folder with the baseline or the maximum entropy tagger, which need no network."""

    def __init__(self, folder: FilePath) -> None:
        self.tagger: Tagger
        header, self.tagger = load_tagger(folder)
        self.calculus: Calculus = header.calculus
        self.language = header.language

    def tag(self, records: Sequence[Record], options: Options) -> None:
        self.tagger.tag(records, DEFAULT_BETA if options.beta is None else options.beta)
        for record in records:
            record.status = "tagged"

    def parse(self, records: Sequence[Record], options: Options) -> None:
        for record in records:
            _parse_backward(self, record, options, None)


class WithHeads:
    """A parser with the heads that its folder has, over the parser's encoder. They are loaded when first used.

    With a constructive tagger, `tag` mixes that tagger's types with those of the parser's readings, which get
    `parser_share` of the probability. The method `backward` uses the splitter if there is one.
    """

    def __init__(self, parser: Engine, folder: FilePath, encode: Encoder, parser_share: float = PARSER_SHARE) -> None:
        self.parser, self.folder, self.calculus, self.parser_share = parser, Path(folder), parser.calculus, parser_share
        cached = lru_cache(1)(encode)
        self.encode: Encoder = lambda words: cached(tuple(words))

    @cached_property
    def tagger(self) -> ConstructiveTagger | None:
        return ConstructiveTagger.load(self.folder, self.encode) if has_head(self.folder, constructive.NAME) else None

    @cached_property
    def splitter(self) -> LearntSplitter | None:
        return LearntSplitter.load(self.folder, self.encode) if has_head(self.folder, learnt.NAME) else None

    def tag(self, records: Sequence[Record], options: Options) -> None:
        if self.tagger is None:
            return self.parser.tag(records, options)
        beta = DEFAULT_BETA if options.beta is None else options.beta
        self.parser.parse(records, Options(nbest=_READINGS))
        self.tagger.tag(records, min(beta, DEFAULT_BETA))
        for record in records:
            derived = derived_supertags(record.readings) or [[] for _ in record.tokens]
            for token, types in zip(record.tokens, derived, strict=True):
                token.supertags = mix(token.supertags or [], types, self.parser_share if types else 0, beta)
            record.status, record.reason, record.readings, record.graph = "tagged", None, [], UNSET

    def parse(self, records: Sequence[Record], options: Options) -> None:
        if options.method != "backward":
            return self.parser.parse(records, options)
        for record in records:
            _parse_backward(self, record, options, self.splitter_for(record))

    def splitter_for(self, record: Record) -> SplitterFor | None:
        return self.splitter.over(self.encode(record.words)) if self.splitter else None


def _parse_backward(engine: Engine, record: Record, options: Options, splitter: SplitterFor | None) -> None:
    """Parse from the tokens' own supertags, and from the engine's for the tokens that have none."""
    if engine.calculus != "linear" or record.calculus != "linear":
        raise LambentError("the backward parser works on linear types; leave out --method backward")
    own = [token.supertags for token in record.tokens]
    if not all(own):
        engine.tag([record], Options(beta=PARSING_BETA if options.beta is None else options.beta))
        for token, supertags in zip(record.tokens, own, strict=True):
            token.supertags = supertags or token.supertags
    parse_backward(record, options, splitter)
    for token in record.tokens:
        token.supertags = None
