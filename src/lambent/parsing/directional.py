"""The parser for directional grammars, Lambek or CCG: a network scores supertags and arcs for the chart."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from operator import attrgetter

import numpy as np
from msgspec import UNSET

from lambent.calculi import CALCULI
from lambent.calculi.lambek.multimodal import CHART_LOGIC
from lambent.calculi.lambek.supertags import expand
from lambent.certify import Claim, certify
from lambent.logic.categories import PUNCTUATION
from lambent.logic.postulates import find_logic
from lambent.logic.types import Atom, Type, subformulas
from lambent.network.scorer import Batch, Network
from lambent.parsing.chart import Chart, Parse, Search
from lambent.parsing.confidence import calibration_of, doubts_of
from lambent.parsing.engine import Options
from lambent.parsing.rules import rules_of
from lambent.parsing.scores import Matrix, Scores
from lambent.record import Record, is_word
from lambent.tagging.tagger import DEFAULT_BETA, select

SKIP_COST = 6.0  # the most that it costs to skip a mark, whatever the network says
PARSE_SHARE = 0.5  # of the probability that `tag` gives to the supertags of the best parse
# What undoes a network's overconfidence: for a default model, and for one over a pretrained encoder.
TEMPERATURES = {"lambek": (1.6, 2.1), "ccg": (1.3, 1.3)}
_SPARE = 2  # derivations that are kept for each reading, since several may have one term


class DirectionalParser:
    """An `Engine`. Where no proof spans a sentence, the best pieces are glued."""

    def __init__(self, network: Network) -> None:
        manifest = network.model.manifest
        self.network, self._calibration = network, calibration_of(network.model)
        self.calculus = CALCULI[manifest.calculus].with_logic(find_logic(manifest.logic or CHART_LOGIC))
        rules = rules_of(self.calculus)
        usual, accurate = TEMPERATURES[manifest.calculus]
        self._temperature = accurate if manifest.encoder else usual
        *narrow, widest = rules.levels
        power = self._temperature / usual  # a surer network puts the same choices further below its best
        self.chart = Chart(rules, [*narrow, widest._replace(beta=widest.beta**power, arc_beta=widest.arc_beta**power)])
        self.types = network.types if None in network.types else [*network.types, None]
        self._columns = {type_: column for column, type_ in enumerate(self.types)}
        self._skip = self._columns[None]
        self._marks = [column for type_, column in self._columns.items() if type_ is None or type_ in PUNCTUATION]

    def tag(self, records: Sequence[Record], options: Options) -> None:
        for batch in self.network.annotate(records):
            self.tag_batch(records, batch, DEFAULT_BETA if options.beta is None else options.beta)

    def tag_batch(self, records: Sequence[Record], batch: Batch, beta: float) -> None:
        """The network's probabilities, softened, and mixed with the supertags of the best parse, which fit together."""
        narrow = self.chart.levels[:-1]  # the widest level is slow, and its parses add nothing to the network's tags
        for record, tags, heads in self._scored(records, batch):
            mixture = np.exp(tags / self._temperature)
            mixture /= mixture.sum(1, keepdims=True)
            if parse := next(iter(self.chart.search(Scores(self.types, tags, heads), levels=narrow)), None):
                chosen = [self._columns[type_] for type_ in parse.supertags(len(tags))]
                mixture *= 1 - PARSE_SHARE
                mixture[range(len(tags)), chosen] += PARSE_SHARE
            for token, supertags in zip(record.tokens, select(mixture, self.types, beta), strict=True):
                token.supertags = supertags
            record.status = "tagged"

    def parse(self, records: Sequence[Record], options: Options) -> None:
        if options.goal or options.pins:
            options.check_types(self.calculus, self._atoms)
        for batch in self.network.annotate(records):
            doubts = doubts_of(batch)
            for record, tags, heads in self._scored(records, batch):
                self.parse_scored(record, tags, heads, options)
            self._calibration.assess((records[row] for row in batch.rows), doubts)

    def scored(self, records: Sequence[Record]) -> Iterator[tuple[Record, Matrix, Matrix]]:
        """Each record with the log probabilities of its supertags and heads. Only a mark may go without a type."""
        for batch in self.network.annotate(records):
            yield from self._scored(records, batch)

    def _scored(self, records: Sequence[Record], batch: Batch) -> Iterator[tuple[Record, Matrix, Matrix]]:
        scores = batch.tags["type"]
        if scores.shape[-1] < len(self.types):
            scores = np.pad(scores, ((0, 0), (0, 0), (0, 1)), constant_values=-np.inf)
        words = [[is_word(token.form) for token in records[row].tokens] for row in batch.rows]
        scores[..., self._marks] = np.where(np.array(words)[..., None], -np.inf, scores[..., self._marks])
        return zip((records[row] for row in batch.rows), scores, batch.heads, strict=True)

    def parse_scored(self, record: Record, tags: Matrix, heads: Matrix, options: Options) -> None:
        """Give a record its readings, best first and each term once."""
        self._allow_skips(record, tags, options)
        scores = Scores(self.types, tags, heads, dict(options.pins))
        levels = None if options.beta is None else [self.chart.levels[-1]._replace(beta=options.beta)]
        record.readings = []
        for derivations in _derivations_to_keep(options.nbest):
            search = self.chart.search(scores, options.goal, derivations, levels)
            certify(record, self._claims(search, record), self.calculus, min(options.nbest, derivations))
            record.rejected = (record.rejected or 0) + search.unproved or UNSET
            if len(record.readings) in (0, options.nbest):
                break
        record.readings.sort(key=attrgetter("score"), reverse=True)
        if not record.readings:
            self._glue(record, search, options)

    def _claims(self, parses: Iterable[Parse], record: Record) -> Iterator[Claim]:
        for parse in parses:
            yield Claim(self.chart.rules.complete(parse.proof, record.words), round(parse.score, 4))

    def _allow_skips(self, record: Record, tags: Matrix, options: Options) -> None:
        """Any mark may be skipped at a cost. The full stop goes free, if it might stand in the way of a goal."""
        for place, token in enumerate(record.tokens):
            if not is_word(token.form):
                is_free = options.goal is not None and not is_word(record.text[token.end :])
                floor = tags[place].max() if is_free else -SKIP_COST
                tags[place, self._skip] = max(tags[place, self._skip], floor)

    @cached_property
    def _atoms(self) -> set[Type]:
        """With those that the supertags abbreviate."""
        spelled = [each for type_ in self.types if type_ for each in (type_, expand(type_))]
        return {part for type_ in spelled for part in subformulas(type_) if isinstance(part, Atom)}

    def _glue(self, record: Record, search: Search, options: Options) -> None:
        parses = (parse for words_only in (False, True) if (parse := search.glue(words_only)))
        why = "was found within the budget of steps" if search.exhausted else "follows from the likely supertags"
        wanted = f"no proof of {self.calculus.show_type(options.goal)}" if options.goal else "no proof"
        pinned = [f"{record.words[index]} : {self.calculus.show_type(type_)}" for index, type_ in options.pins]
        reason = f"{wanted} that spans the sentence {why}" + f" with the pinned {', '.join(pinned)}" * bool(pinned)
        certify(record, (claim._replace(caveat=reason) for claim in self._claims(parses, record)), self.calculus, 1)
        record.reason = reason


def _derivations_to_keep(nbest: int) -> list[int]:
    """For each phrase, in one search after another. With many, the budget can run out before any proof is complete."""
    return [1] if nbest == 1 else sorted({1, _SPARE * min(nbest, 5), _SPARE * nbest})
