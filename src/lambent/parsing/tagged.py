"""Engines around a supertagger: they tag with it, and parse backward from its types or from the user's own."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial

from lambent.calculi import CALCULI, Calculus
from lambent.logic.errors import LambentError
from lambent.network.model import Model
from lambent.network.scorer import Batch, Network
from lambent.parsing.backward import learnt
from lambent.parsing.backward.learnt import LearntSplitter
from lambent.parsing.backward.parser import SplitterFor, parse_backward
from lambent.parsing.engine import Engine, NetworkParser, Options
from lambent.record import Record
from lambent.tagging import constructive
from lambent.tagging.constructive import ConstructiveTagger
from lambent.tagging.ensemble import mix
from lambent.tagging.heads import encoder_of, has_head
from lambent.tagging.store import load_tagger
from lambent.tagging.tagger import DEFAULT_BETA, Tagger

PARSING_BETA = 0.002
# The parser's weight in the mixture with a constructive tagger. Beside a default network the search for more readings
# would take most of the time, and the tagger knows nearly the same alternatives.
_PARSER_SHARE, _SHARE_OF_ONE_READING = 0.6, 0.4
Derive = Callable[[Sequence[Record], Batch, float], None]  # a `tag_batch`


class TaggerEngine:
    """A model with the baseline or the maximum entropy tagger, which need no network."""

    def __init__(self, model: Model) -> None:
        self.tagger: Tagger = load_tagger(model)
        self.calculus = CALCULI[model.manifest.calculus]

    def tag(self, records: Sequence[Record], options: Options) -> None:
        self.tagger.tag(records, DEFAULT_BETA if options.beta is None else options.beta)
        for record in records:
            record.status = "tagged"

    def parse(self, records: Sequence[Record], options: Options) -> None:
        if self.calculus.directional:
            raise LambentError("this folder has a supertagger and no parser: use `lambent tag`")
        for record in records:
            _parse_backward(self, record, options, None)


class WithHeads:
    """A parser with the heads that its folder has, over the parser's encoder. They are loaded when first used.

    With a constructive tagger, `tag` mixes that tagger's types with those that `derive` gives, which have the given
    `share`. The backward parser, with the splitter if there is one, serves the method `backward` and the pinned types
    that a linear parser cannot give.
    """

    def __init__(self, parser: NetworkParser, derive: Derive | None = None, share: float = _PARSER_SHARE) -> None:
        self.derive, self.share = derive or parser.tag_batch, share
        self.parser, self.network, self.calculus = parser, parser.network, parser.calculus
        self.folder, self.encode = self.network.model.folder, encoder_of(self.network)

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
        widest = min(beta, DEFAULT_BETA)  # so that the best type is the same for every larger β
        for batch in self.network.annotate(records):
            self.derive(records, batch, widest)
            for record, states in zip((records[row] for row in batch.rows), batch.states, strict=True):
                built = self.tagger.distributions(record.words, states, widest)
                for token, distribution in zip(record.tokens, built, strict=True):
                    token.supertags = mix(distribution, token.supertags or [], self.share, beta)

    def parse(self, records: Sequence[Record], options: Options) -> None:
        if options.method == "backward":
            for record in records:
                _parse_backward(self, record, options, self.splitter_for(record))
            return
        self.parser.parse(records, options)
        for record in [record for record in records if record.status == "undecided" and not self.calculus.directional]:
            reason = record.reason
            _parse_backward(self, record, options, self.splitter_for(record))
            if record.status == "failed":  # with the likely types, which leaves the others untried
                record.status, record.reason = "undecided", f"{reason}, and {record.reason}"

    def splitter_for(self, record: Record) -> SplitterFor | None:
        return self.splitter.over(self.encode(record.words)) if self.splitter else None


def network_engine(network: Network) -> Engine:
    """The parser for a network's calculus, with whatever the heads in its folder and the backward parser add to it."""
    if not CALCULI[network.model.manifest.calculus].directional:
        from lambent.parsing.graphs import GraphParser  # each calculus starts without the other's code

        graphs = GraphParser(network)
        if network.model.manifest.encoder:
            return WithHeads(graphs)
        return WithHeads(graphs, partial(graphs.tag_batch, readings=1), _SHARE_OF_ONE_READING)
    from lambent.parsing.directional import DirectionalParser

    parser = DirectionalParser(network)
    return WithHeads(parser) if has_head(network.model.folder, constructive.NAME) else parser


def check_linear(calculus: Calculus) -> None:
    if calculus.directional:
        raise LambentError(f"the backward parser works on linear types, and this model's are {calculus.name}")


def _parse_backward(engine: Engine, record: Record, options: Options, splitter: SplitterFor | None) -> None:
    """Parse from the tokens' own supertags, and from the engine's for the tokens that have none."""
    check_linear(engine.calculus)
    own = [token.supertags for token in record.tokens]
    if not all(own):
        engine.tag([record], Options(beta=PARSING_BETA if options.beta is None else options.beta))
        for token, supertags in zip(record.tokens, own, strict=True):
            token.supertags = supertags or token.supertags
    parse_backward(record, options, splitter)
    for token in record.tokens:
        token.supertags = None
