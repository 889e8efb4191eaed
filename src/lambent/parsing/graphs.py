"""The graph parser: predict a sentence's graph, and let extraction derive its types and its proof."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from math import inf, log

import numpy as np
from msgspec import UNSET

from lambent.calculi import Calculus
from lambent.calculi.linear import is_linear
from lambent.certify import Claim, TypedTerm, certify
from lambent.extraction.linear.scheme import find_scheme
from lambent.extraction.linear.tables import tables_of
from lambent.logic.errors import LambentError, located
from lambent.logic.proofs import Proof
from lambent.logic.types import Type
from lambent.network.model import MANIFEST
from lambent.network.scorer import Batch, Network
from lambent.parsing.confidence import calibration_of, doubts_of
from lambent.parsing.decoding import Decoder, Guess
from lambent.parsing.engine import Options
from lambent.parsing.rivals import ranked_graphs
from lambent.record import Arcs, Reading, Record, Token, is_word
from lambent.tagging.ensemble import derived_supertags
from lambent.tagging.tagger import DEFAULT_BETA

TAGGING_READINGS = 8
_TRIES_A_READING, _TRIES_FOR_A_PIN, _TRIES_FOR_A_GOAL = 10, 150, 15
_MOST_WORDS_TRIED = 100_000  # tries times tokens, so that a long sentence takes seconds at most


class GraphParser:
    """Always finds a reading, unless types are pinned that none of the likelier graphs gives."""

    def __init__(self, network: Network) -> None:
        manifest = network.model.manifest
        with located(str(network.model.folder / MANIFEST)):
            self.network, self.scheme = network, find_scheme(manifest.scheme or "")
        self.tables = tables_of(self.scheme.name)
        self.calculus: Calculus = self.tables.calculus
        self.decoder, self.calibration = Decoder(manifest, self.tables), calibration_of(network.model)

    def parse(self, records: Sequence[Record], options: Options) -> None:
        if options.goal and not is_linear(options.goal):
            raise LambentError(f"the goal must be a linear type, such as `smain`, and not `{options.goal}`")
        if options.goal or options.pins:
            options.check_types(self.calculus, self._atoms)
        for batch in self.network.annotate(records):
            own = [records[row] for row in batch.rows]
            self._parse_batch(own, batch, options)
            self.calibration.assess(own, doubts_of(batch))

    def tag(self, records: Sequence[Record], options: Options) -> None:
        for batch in self.network.annotate(records):
            self.tag_batch(records, batch, DEFAULT_BETA if options.beta is None else options.beta)

    def tag_batch(self, records: Sequence[Record], batch: Batch, beta: float, readings: int = TAGGING_READINGS) -> None:
        """Give the tokens the types that they have in the best readings, each with those readings' share."""
        own = [records[row] for row in batch.rows]
        self._parse_batch(own, batch, Options(nbest=readings), margin=-log(min(beta, DEFAULT_BETA)))
        for record in own:
            for token, supertags in zip(record.tokens, derived_supertags(record.readings, beta), strict=True):
                token.supertags = supertags
            record.status, record.readings, record.graph = "tagged", [], UNSET

    def _parse_batch(self, records: Sequence[Record], batch: Batch, options: Options, margin: float = inf) -> None:
        """`records` are the batch's own, in its order. No rival is further than `margin` below the best graph."""
        wordy = np.array([[is_word(token.form) for token in record.tokens] for record in records])
        for sentence, (record, best) in enumerate(zip(records, self.decoder.best(batch, wordy), strict=True)):
            record.scheme, record.readings = self.scheme.name, []
            if options.nbest > 1 or options.pins or options.goal:
                tries = _tries(options, len(record.tokens))
                self._search(record, ranked_graphs(self.decoder, batch, sentence, wordy, best, tries, margin), options)
            else:
                certify(record, [self._claim(record, best)], self.calculus).graph = best.arcs

    @cached_property
    def _atoms(self) -> set[Type]:
        """Those of the phrases, of the tables, and of a word of each part of speech by itself."""
        manifest, tables = self.network.model.manifest, self.tables
        tags = manifest.tags
        words = [Token("word", 0, 0, None, pos, tag) for pos, _, tag in (both.partition("\t") for both in tags["pos"])]
        alone = (self.scheme.claim_of(Arcs([-1], ["root"], [""]), [word], tables).proof for word in words)
        named = (*tables.atoms.values(), *tables.relation_atoms.values(), *tables.gap_atoms.values())
        layers = (label.split("/")[2] for label in manifest.labels if label.count("/") == 2)
        phrases = (tables.atom_of[category] for category in (*tags["category"], *layers) if category)
        return {*(_typed(proof).goal for proof in alone), *map(self.calculus.read_type, named), *phrases}

    def _claim(self, record: Record, guess: Guess, goal: Type | None = None) -> Claim:
        proof, _, caveat, _ = self.scheme.claim_of(guess.arcs, record.tokens, self.tables, goal)
        return Claim(proof, round(guess.score, 3) + 0.0, caveat)

    def _search(self, record: Record, guesses: Iterable[Guess], options: Options) -> None:
        """Keep the distinct readings that fit. A goal is imposed only if no graph has it of itself."""
        imposed: list[Guess] = []

        def fitting(guesses: Iterable[Guess], goal: Type | None) -> Iterator[Claim]:
            for guess in guesses:
                claim = self._claim(record, guess, goal)
                _, types, found = _typed(claim.proof)
                if options.goal and found is not options.goal:
                    imposed.append(guess)
                elif all(types[index] is type_ for index, type_ in options.pins):
                    record.graph = record.graph if record.readings else guess.arcs
                    yield claim

        if not certify(record, fitting(guesses, None), self.calculus, options.nbest, _arcs).readings:
            certify(record, fitting(imposed, options.goal), self.calculus, options.nbest, _arcs)
        # The best graph is found heads first, so a rival can come out slightly higher; it still ranks below.
        record.readings[1:] = sorted(record.readings[1:], key=lambda reading: -reading.score)
        for reading in record.readings:
            reading.score = min(reading.score, record.readings[0].score)
        if not record.readings:
            record.status, record.reason = "undecided", "none of the likelier graphs gives the pinned types"


def _typed(proof: Proof | TypedTerm) -> TypedTerm:
    assert isinstance(proof, TypedTerm)
    return proof


def _arcs(reading: Reading) -> Hashable:
    return tuple(reading.dependencies)


def _tries(options: Options, length: int) -> int:
    wanted = _TRIES_A_READING * options.nbest + _TRIES_FOR_A_PIN * bool(options.pins)
    return min(wanted + _TRIES_FOR_A_GOAL * bool(options.goal), _MOST_WORDS_TRIED // length)
