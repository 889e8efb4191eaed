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
from lambent.network.model import MANIFEST, Model
from lambent.network.scorer import Network
from lambent.record import Record
from lambent.tagging import constructive
from lambent.tagging.frequency import FrequencyTagger, observations, type_totals
from lambent.tagging.heads import PROBE, Encoder, States, encoder_of, save_head
from lambent.tagging.store import Header, save_counts, save_tagger
from lambent.tagging.tagger import best_types, type_counts


def train_tagger(kind: str, bank: Iterable[Record], folder: Path, language: str | None = None) -> None:
    """Train a tagger that needs no encoder: `frequency`, which reads the bank as a stream, or `maxent`."""
    if (folder / MANIFEST).exists():
        raise LambentError("this folder has a parser; give the tagger a folder of its own", str(folder))
    records, header = _typed(bank, language)
    if kind == "frequency":
        seen = observations(records)
        save_tagger(folder, header, FrequencyTagger.of(seen))
        save_counts(folder, header, type_totals(seen))
    else:
        require("train", "scipy")
        from lambent.training.maxent import train_maxent

        save_tagger(folder, header, train_maxent(listed := list(records)))
        save_counts(folder, header, type_counts(listed))


def train_head(kind: str, bank: Iterable[Record], folder: Path, cache: Path, device: str, **settings: Any) -> None:
    """Train the `constructive` tagger or the `splitter` over the encoder of the parser in `folder`."""
    if not (folder / MANIFEST).exists():
        raise LambentError("this stands on a parser's encoder: train a parser into the folder first", str(folder))
    require("train", "torch", "onnx")
    from lambent.training.vectors import cached_network

    typed, header = _typed(bank)
    if (calculus := (model := Model(folder)).manifest.calculus) != header.calculus:
        raise LambentError(f"the bank is {header.calculus}, and the model is {calculus}", str(folder))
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

    header, states = Header(bank[0].calculus), [encode(record.words) for record in bank]
    run = msgspec.json.encode([kind, settings], order="sorted")
    checkpoint = checkpoint_for(cache, run, states[0].tobytes(), *map(encode_record, bank))
    if kind == "constructive":
        trained = decoding.train_constructive(bank, states, decoding.Recipe(**settings), checkpoint)
        save_head(folder, constructive.NAME, header, *trained, encode)
        save_counts(folder, header, type_counts(bank))
    elif not CALCULI[header.calculus].directional:
        examples, recipe = splitter.gather_examples(bank, states), splitter.Recipe(**settings)
        save_head(folder, learnt.NAME, header, *splitter.train_splitter(examples, recipe, checkpoint), encode)
    else:
        raise LambentError(f"a splitter learns from linear proofs, and this bank is {header.calculus}")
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


def _typed(bank: Iterable[Record], language: str | None = None) -> tuple[Iterator[Record], Header]:
    """The records that have types, as a stream, and the header for a model of them."""
    records = (record for record in bank if record.readings or any(best_types(record)))
    if (first := next(records, None)) is None:
        raise LambentError("the bank has no record with types; `lambent extract` makes one that has")

    def checked(record: Record) -> Record:
        if record.calculus != first.calculus:
            raise LambentError(f"the bank mixes the calculi {first.calculus} and {record.calculus}; train on one")
        return record

    return chain([first], map(checked, records)), Header(first.calculus, language)
