"""From a bank to a supertagger or a splitter in a model's folder. Only the heads import PyTorch."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from lambent.extras import require
from lambent.files import FilePath
from lambent.logic.errors import LambentError
from lambent.network.model import MANIFEST, Model
from lambent.network.scorer import Embed, Network
from lambent.parsing.backward import learnt
from lambent.record import Record, read_bank
from lambent.tagging import constructive
from lambent.tagging.frequency import FrequencyTagger
from lambent.tagging.heads import Encoder, States, encoder_of, save_head
from lambent.tagging.store import Header, save_counts, save_tagger
from lambent.tagging.tagger import best_types, type_counts


def train_part(
    kind: str, banks: Sequence[Path], folder: Path, cache: Path, device: str, settings: dict[str, Any]
) -> None:
    """Train the tagger `frequency`, `maxent` or `constructive`, or the `splitter`, into `folder`."""
    is_head = kind in ("constructive", "splitter")
    if is_head and not (folder / MANIFEST).exists():
        raise LambentError("this stands on a parser's encoder: train a parser into the folder first", str(folder))
    if not is_head and (folder / MANIFEST).exists():
        raise LambentError("this folder has a parser; give the tagger a folder of its own", str(folder))
    records, header = _typed(record for bank in banks for record in read_bank(bank))
    if not is_head:
        return add_tagger(records, folder, kind, **settings)
    require("train", "torch", "onnx")
    if (calculus := (model := Model(folder)).manifest.calculus) != header.calculus:
        raise LambentError(f"the bank is {header.calculus}, and the model is {calculus}", str(folder))
    encode = frozen_encoder(model, [record.words for record in records], cache, device)
    (add_splitter if kind == "splitter" else add_constructive_tagger)(records, folder, encode, **settings)


def add_tagger(bank: Iterable[Record], folder: FilePath, kind: str, language: str | None = None) -> None:
    """Train a tagger that needs no encoder: `frequency` or `maxent`."""
    records, header = _typed(bank, language)
    if kind == "frequency":
        save_tagger(folder, header, FrequencyTagger.count(records))
    else:
        require("train", "scipy")
        from lambent.training.maxent import train_maxent

        save_tagger(folder, header, train_maxent(records))
    save_counts(folder, header, type_counts(records))


def add_constructive_tagger(bank: Iterable[Record], folder: FilePath, encode: Encoder, **settings: Any) -> None:
    """Train a constructive tagger over the encoder of the model in `folder`. `settings` are those of its `Recipe`."""
    from lambent.training.constructive import Recipe, train_constructive

    records, header = _typed(bank)
    trained = train_constructive(records, [encode(record.words) for record in records], Recipe(**settings))
    save_head(folder, constructive.NAME, header, *trained, encode)
    save_counts(folder, header, type_counts(records))


def add_splitter(bank: Iterable[Record], folder: FilePath, encode: Encoder, **settings: Any) -> None:
    """Train a splitter over the encoder of the model in `folder`. `settings` are those of its `Recipe`."""
    from lambent.training.splitter import Recipe, gather_examples, train_splitter

    records, header = _typed(bank)
    if header.calculus != "linear":
        raise LambentError(f"a splitter learns from linear proofs, and this bank is {header.calculus}")
    examples = gather_examples(records, [encode(record.words) for record in records])
    save_head(folder, learnt.NAME, header, *train_splitter(examples, Recipe(**settings)), encode)


def frozen_encoder(model: Model, sentences: Sequence[Sequence[str]], cache: Path, device: str = "cpu") -> Encoder:
    """A model's encoder, which has the states of `sentences` ready. A pretrained encoder's vectors go to `cache`."""
    network = Network(model, _cached_vectors(model.manifest.encoder, sentences, cache, device))
    known: dict[tuple[str, ...], States] = {}
    with tqdm(desc="encoding", total=len(sentences), unit=" sentences", disable=None) as progress:
        for batch in network.batches(sentences):
            known.update(
                zip((tuple(sentences[row]) for row in batch.rows), batch.states.astype(np.float16), strict=True)
            )
            progress.update(len(batch.rows))
    return lambda words: known[key] if (key := tuple(words)) in known else encoder_of(network)(words)


def _cached_vectors(encoder: str | None, sentences: Sequence[Sequence[str]], cache: Path, device: str) -> Embed | None:
    if encoder is None:
        return None
    require("train", "transformers")
    from lambent.training.pretrained import VectorCache

    (vectors := VectorCache(cache, encoder, device)).fill(sentences)
    return lambda batch: np.array(list(vectors.vectors(batch)), np.float32)


def _typed(bank: Iterable[Record], language: str | None = None) -> tuple[list[Record], Header]:
    records = [record for record in bank if any(best_types(record))]
    if not records:
        raise LambentError("the bank has no record with types; `lambent extract` makes one that has")
    if len(calculi := sorted({record.calculus for record in records})) > 1:
        raise LambentError(f"the bank mixes the calculi {' and '.join(calculi)}; train on one of them")
    return records, Header(calculi[0], language)
