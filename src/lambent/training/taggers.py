"""From a bank to a supertagger or a splitter in a model's folder. Only the heads import PyTorch."""

from collections.abc import Iterable, Sequence
from typing import Literal

from tqdm import tqdm

from lambent.extras import require
from lambent.files import FilePath
from lambent.logic.errors import LambentError
from lambent.parsing.backward import learnt
from lambent.record import Record
from lambent.tagging import constructive
from lambent.tagging.frequency import FrequencyTagger
from lambent.tagging.heads import Encoder, States, save_head
from lambent.tagging.store import Header, save_counts, save_tagger
from lambent.tagging.tagger import best_types, type_counts


def add_tagger(
    bank: Iterable[Record], folder: FilePath, kind: Literal["frequency", "maxent"], language: str | None
) -> None:
    """Train a tagger that needs no encoder."""
    records, header = _typed(bank, language)
    if kind == "frequency":
        save_tagger(folder, header, FrequencyTagger.count(records))
    else:
        require("train", "scipy")
        from lambent.training.maxent import train_maxent

        save_tagger(folder, header, train_maxent(records))
    save_counts(folder, header, type_counts(records))


def add_constructive_tagger(
    bank: Iterable[Record],
    folder: FilePath,
    encode: Encoder,
    merges: int | None = 0,
    sequential: bool = False,
    epochs: float | None = None,
    seed: int = 0,
) -> None:
    """Train a constructive tagger over the encoder of the model in `folder`; `merges` None is all."""
    require("train", "torch", "onnx")
    from lambent.training.constructive import Recipe, train_constructive

    records, header = _typed(bank)
    recipe = Recipe(merges, sequential, epochs or Recipe().epochs, seed=seed)
    save_head(folder, constructive.NAME, header, *train_constructive(records, _states(records, encode), recipe), encode)
    save_counts(folder, header, type_counts(records))


def add_splitter(
    bank: Iterable[Record], folder: FilePath, encode: Encoder, epochs: float | None = None, seed: int = 0
) -> None:
    """Train the backward parser's splitter over the encoder of the model in `folder`."""
    require("train", "torch", "onnx")
    from lambent.training.splitter import Recipe, gather_examples, train_splitter

    records, header = _typed(bank)
    if header.calculus != "linear":
        raise LambentError(f"a splitter learns from linear proofs, and this bank is {header.calculus}")
    examples = gather_examples(records, _states(records, encode))
    recipe = Recipe(epochs or Recipe().epochs, seed=seed)
    save_head(folder, learnt.NAME, header, *train_splitter(examples, recipe), encode)


def _typed(bank: Iterable[Record], language: str | None = None) -> tuple[list[Record], Header]:
    records = [record for record in bank if any(best_types(record))]
    if not records:
        raise LambentError("the bank has no record with types; `lambent extract` makes one that has")
    if len(calculi := sorted({record.calculus for record in records})) > 1:
        raise LambentError(f"the bank mixes the calculi {' and '.join(calculi)}; train on one of them")
    return records, Header(calculi[0], language)


def _states(records: Sequence[Record], encode: Encoder) -> list[States]:
    return [encode(record.words).astype("float16") for record in tqdm(records, "encoding", disable=None)]
