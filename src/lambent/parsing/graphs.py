"""The graph parser: predict a sentence's graph, and let extraction derive its types and its proof."""

from collections.abc import Iterable, Sequence

import numpy as np

from lambent.extraction.linear.scheme import find_scheme
from lambent.extraction.linear.tables import tables_of
from lambent.logic.errors import LambentError
from lambent.logic.types import Type, is_linear
from lambent.network.scorer import Network
from lambent.parsing.decoding import Decoder, Guess
from lambent.parsing.engine import Options
from lambent.record import Reading, Record

_TRIES_A_READING, _TRIES_FOR_A_PIN, _TRIES_FOR_A_GOAL = 10, 150, 15
_MOST_WORDS_TRIED = 100_000  # tries times tokens, so that a long sentence takes seconds at most


class GraphParser:
    """Always finds a proof, unless types are pinned that none of the likelier graphs gives."""

    def __init__(self, network: Network) -> None:
        manifest = network.model.manifest
        self.network, self.scheme = network, find_scheme(manifest.scheme or "")
        self.tables = tables_of(self.scheme.name)
        self.decoder = Decoder(manifest, self.tables)

    def parse(self, records: Sequence[Record], options: Options) -> None:
        if options.goal and not is_linear(options.goal):
            raise LambentError(f"the goal must be a linear type, such as `smain`, and not `{options.goal}`")
        searching = options.nbest > 1 or options.pins or options.goal
        for batch in self.network.annotate(records):
            tokens = (token for row in batch.rows for token in records[row].tokens)
            wordy = np.array([any(map(str.isalnum, token.form)) for token in tokens]).reshape(len(batch.rows), -1)
            for sentence, (row, best) in enumerate(zip(batch.rows, self.decoder.best(batch, wordy), strict=True)):
                record = records[row]
                record.scheme = self.scheme.name
                if searching:
                    tries = _tries(options, len(record.tokens))
                    self._search(record, self.decoder.ranked(batch, sentence, wordy, best, tries), options)
                else:
                    record.status, record.graph, record.readings = "proved", best.arcs, [self._reading(record, best)]

    def _reading(self, record: Record, guess: Guess, goal: Type | None = None) -> Reading:
        reading = self.scheme.reading_of(guess.arcs, record.tokens, self.tables, goal)
        reading.score = round(guess.score, 3) + 0.0
        return reading

    def _search(self, record: Record, guesses: Iterable[Guess], options: Options) -> None:
        """Keep the distinct readings that fit. A goal is imposed only if no graph has it of itself."""
        natural: dict[object, tuple[Guess, Reading]] = {}
        imposed: dict[object, tuple[Guess, Reading]] = {}
        for guess in guesses:
            reading, kept = self._reading(record, guess), natural
            if options.goal and reading.goal is not options.goal:
                reading, kept = self._reading(record, guess, options.goal), imposed
            if all(reading.types[index] is type_ for index, type_ in options.pins):
                kept.setdefault(tuple(reading.dependencies), (guess, reading))
            if len(natural) == options.nbest:
                break
        found = list((natural or imposed).values())[: options.nbest]
        # The best graph is found heads first, so a rival can come out slightly higher; it still ranks below.
        record.readings = [reading for _, reading in found]
        record.readings[1:] = sorted(record.readings[1:], key=lambda reading: -reading.score)
        for reading in record.readings:
            reading.score = min(reading.score, record.readings[0].score)
        if found:
            record.status, record.graph = "proved", found[0][0].arcs
        else:
            record.status, record.reason = "undecided", "none of the likelier graphs gives the pinned types"


def _tries(options: Options, length: int) -> int:
    wanted = _TRIES_A_READING * options.nbest + _TRIES_FOR_A_PIN * bool(options.pins)
    return min(wanted + _TRIES_FOR_A_GOAL * bool(options.goal), _MOST_WORDS_TRIED // length)
