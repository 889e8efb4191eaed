"""The parser for directional grammars, Lambek or CCG: a network scores supertags and arcs for the chart."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from operator import attrgetter

import numpy as np

from lambent.logic.errors import LambentError
from lambent.logic.notation import Calculus, show_type
from lambent.logic.terms import Term
from lambent.logic.types import Atom, Type, subformulas
from lambent.network.scorer import Batch, Network
from lambent.parsing.calculi import DirectionalGrammar
from lambent.parsing.chart import Chart, Search
from lambent.parsing.engine import Options
from lambent.parsing.scores import Matrix, Scores
from lambent.record import Reading, Record, is_word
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
        self.network, self._grammar = network, DirectionalGrammar(manifest.calculus, manifest.logic)
        self.calculus: Calculus = manifest.calculus
        rules = self._grammar.rules
        usual, accurate = TEMPERATURES[self.calculus]
        self._temperature = accurate if manifest.encoder else usual
        *narrow, widest = rules.levels
        power = self._temperature / usual  # a surer network puts the same choices further below its best
        self.chart = Chart(rules, [*narrow, widest._replace(beta=widest.beta**power, arc_beta=widest.arc_beta**power)])
        self.types = network.types if None in network.types else [*network.types, None]
        self._columns = {type_: column for column, type_ in enumerate(self.types)}
        self._skip = self._columns[None]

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
        if options.goal:
            self._check_goal(options.goal, (type_ for _, type_ in options.pins))
        for record, tags, heads in self.scored(records):
            self.parse_scored(record, tags, heads, options)

    def scored(self, records: Sequence[Record]) -> Iterator[tuple[Record, Matrix, Matrix]]:
        """Each record with the log probabilities of its supertags and heads. Only a mark may go without a type."""
        for batch in self.network.annotate(records):
            yield from self._scored(records, batch)

    def _scored(self, records: Sequence[Record], batch: Batch) -> Iterator[tuple[Record, Matrix, Matrix]]:
        scores = batch.tags["type"]
        if scores.shape[-1] < len(self.types):
            scores = np.pad(scores, ((0, 0), (0, 0), (0, 1)), constant_values=-np.inf)
        words = [[is_word(token.form) for token in records[row].tokens] for row in batch.rows]
        scores[..., self._skip][np.array(words)] = -np.inf
        return zip((records[row] for row in batch.rows), scores, batch.heads, strict=True)

    def parse_scored(self, record: Record, tags: Matrix, heads: Matrix, options: Options) -> None:
        """Give a record its readings, best first and each term once."""
        self._allow_skips(record, tags, options)
        scores = Scores(self.types, tags, heads, dict(options.pins))
        levels = None if options.beta is None else [self.chart.levels[-1]._replace(beta=options.beta)]
        record.logic = self._grammar.logic_source
        readings: dict[Term, Reading] = {}
        for derivations in _derivations_to_keep(options.nbest):
            search = self.chart.search(scores, options.goal, derivations, levels)
            for parse in search:
                if reading := self._grammar.reading(parse.proof, record, parse.score):
                    readings.setdefault(reading.term, reading)
                if len(readings) == min(options.nbest, derivations):
                    break
            if len(readings) in (0, options.nbest):
                break
        record.status, record.readings = "proved", sorted(readings.values(), key=attrgetter("score"), reverse=True)
        if not readings:
            self._glue(record, search, options)

    def _allow_skips(self, record: Record, tags: Matrix, options: Options) -> None:
        """Any mark may be skipped at a cost. The full stop goes free, if it might stand in the way of a goal."""
        for place, token in enumerate(record.tokens):
            if not is_word(token.form):
                is_free = options.goal is not None and not is_word(record.text[token.end :])
                floor = tags[place].max() if is_free else -SKIP_COST
                tags[place, self._skip] = max(tags[place, self._skip], floor)

    def _check_goal(self, goal: Type, pins: Iterable[Type]) -> None:
        """A goal in the notation of the other calculus, such as `s` for `S`, would get every sentence glued."""
        if unknown := _atom_names([goal]) - self._atoms - _atom_names(pins):
            known = ", ".join(sorted(name for name in self._atoms if name.isalpha()))
            raise LambentError(f"the goal has the atom {min(unknown)}, and this model knows only {known}")

    @cached_property
    def _atoms(self) -> set[str]:
        return _atom_names(filter(None, self.types))

    def _glue(self, record: Record, search: Search, options: Options) -> None:
        wanted = f"no proof of {show_type(options.goal, self.calculus)}" if options.goal else "no proof"
        why = "was found within the budget of steps" if search.exhausted else "follows from the likely supertags"
        parses = (parse for words_only in (False, True) if (parse := search.glue(words_only)))
        readings = (self._grammar.reading(parse.proof, record, parse.score) for parse in parses)
        reading = next(filter(None, readings), None)
        record.status, record.readings = ("glued", [reading]) if reading else ("failed", [])
        record.reason = f"{wanted} that spans the sentence {why}"


def _derivations_to_keep(nbest: int) -> list[int]:
    """For each phrase, in one search after another. With many, the budget can run out before any proof is complete."""
    return [1] if nbest == 1 else sorted({1, _SPARE * min(nbest, 5), _SPARE * nbest})


def _atom_names(types: Iterable[Type]) -> set[str]:
    """Without subcategories, which a model's supertags may abbreviate."""
    return {part.name.partition("_")[0] for type_ in types for part in subformulas(type_) if isinstance(part, Atom)}
