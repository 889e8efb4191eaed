"""From a bank to a supertagger or a splitter in a model's folder. Only the heads import PyTorch."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from tqdm import tqdm

from lambent.bank import encode_record
from lambent.calculi import CALCULI
from lambent.extras import require
from lambent.logic.errors import LambentError
from lambent.logic.types import CalculusName
from lambent.network.model import NO_LANGUAGE, Manifest, Model, is_model, save_model
from lambent.network.scorer import Network
from lambent.record import Record
from lambent.tagging import constructive
from lambent.tagging.frequency import FrequencyTagger, observations, type_totals
from lambent.tagging.heads import PROBE, Encoder, States, encoder_of, save_head
from lambent.tagging.store import COUNTS, save_tagger
from lambent.tagging.tagger import best_types, type_counts


def train_tagger(kind: str, bank: Iterable[Record], folder: Path, language: str = NO_LANGUAGE) -> None:
    """Train a tagger that needs no encoder: `frequency`, which reads the bank as a stream, or `maxent`."""
    if _has_parser(folder):
        raise LambentError("this folder has a parser; give the tagger a folder of its own", str(folder))
    records, calculus = _typed(bank)
    manifest = Manifest(kind="tagger", calculus=calculus, language=language)
    if kind == "frequency":
        seen = observations(records)
        save_tagger(folder, manifest, FrequencyTagger.of(seen), type_totals(seen))
    else:
        require("train", "scipy")
        from lambent.training.maxent import train_maxent

        save_tagger(folder, manifest, train_maxent(listed := list(records)), type_counts(listed))


def train_head(kind: str, bank: Iterable[Record], folder: Path, cache: Path, device: str, **settings: Any) -> None:
    """Train the `constructive` tagger or the `splitter` over the encoder of the parser in `folder`."""
    if not _has_parser(folder):
        raise LambentError("this stands on a parser's encoder: train a parser into the folder first", str(folder))
    require("train", "torch", "onnx")
    from lambent.training.vectors import cached_network

    (typed, calculus), model = _typed(bank), Model(folder)
    if calculus != model.manifest.calculus:
        raise LambentError(f"the bank is {calculus}, and the model is {model.manifest.calculus}", str(folder))
    records = list(typed)
    sentences = [record.words for record in records]
    encode = frozen_encoder(cached_network(model, [*sentences, PROBE], cache, device), sentences)
    add_head(kind, records, folder, encode, cache, **settings)


def add_head(kind: str, bank: Sequence[Record], folder: Path, encode: Encoder, cache: Path, **settings: Any) -> None:
    """Train a head over `encode`, and store it. `settings` are those of its `Recipe`."""
    from lambent.parsing.backward import learnt
    from lambent.training import constructive as decoding
    from lambent.training import splitter
    from lambent.training.loop import checkpoint_for

    calculus, states = bank[0].calculus, [encode(record.words) for record in bank]
    run = msgspec.json.encode([kind, settings], order="sorted")
    checkpoint = checkpoint_for(cache, run, states[0].tobytes(), *map(encode_record, bank))
    if kind == "constructive":
        trained = decoding.train_constructive(bank, states, decoding.Recipe(**settings), checkpoint)
        save_head(folder, constructive.NAME, *trained, encode)
        save_model(folder, calculus, {COUNTS: list(type_counts(bank).items())})
    elif not CALCULI[calculus].directional:
        examples, recipe = splitter.gather_examples(bank, states), splitter.Recipe(**settings)
        save_head(folder, learnt.NAME, *splitter.train_splitter(examples, recipe, checkpoint), encode)
    else:
        raise LambentError(f"a splitter learns from linear proofs, and this bank is {calculus}")
    checkpoint.unlink()


def frozen_encoder(network: Network, sentences: Sequence[Sequence[str]]) -> Encoder:
    """A network's encoder, which has the states of `sentences` ready."""
    known: dict[tuple[str, ...], States] = {}
    with tqdm(desc="encoding", total=len(sentences), unit=" sentences", disable=None) as progress:
        for batch in network.batches(sentences):
            for row, states in zip(batch.rows, batch.states.astype(np.float16), strict=True):
                known[tuple(sentences[row])] = states
            progress.update(len(batch.rows))
    return lambda words: known[key] if (key := tuple(words)) in known else encoder_of(network)(words)


def _has_parser(folder: Path) -> bool:
    return is_model(folder) and Model(folder).manifest.kind == "network"


def _typed(bank: Iterable[Record]) -> tuple[Iterator[Record], CalculusName]:
    """The records that have types, as a stream, and their calculus."""
    records = (record for record in bank if record.readings or any(best_types(record)))
    if (first := next(records, None)) is None:
        raise LambentError("the bank has no record with types; `lambent extract` makes one that has")

    def checked(record: Record) -> Record:
        if record.calculus != first.calculus:
            raise LambentError(f"the bank mixes the calculi {first.calculus} and {record.calculus}; train on one")
        return record

    return chain([first], map(checked, records)), first.calculus
