"""The tables that taggers keep in a model's folder."""

from collections.abc import Mapping
from typing import Any

from lambent.files import FilePath
from lambent.logic.types import Type
from lambent.network.model import MANIFEST, TAGGER, Manifest, Model, save_model
from lambent.tagging.frequency import FrequencyTagger
from lambent.tagging.maxent import MaxentTagger

COUNTS = "type-counts.json.gz"
Stored = FrequencyTagger | MaxentTagger


def save_tagger(folder: FilePath, manifest: Manifest, tagger: Stored, counts: Mapping[Type, int]) -> None:
    save_model(folder, manifest.calculus, {MANIFEST: manifest, TAGGER: tagger, COUNTS: list(counts.items())})


def load_tagger(model: Model) -> Stored:
    either: Any = Stored
    tagger: Stored = model.table(TAGGER, either)
    return tagger


def load_counts(folder: FilePath) -> dict[Type, int] | None:
    """How often each type occurred in the bank that a folder's tagger learnt from, if the folder says."""
    model = Model(folder)
    return dict(model.table(COUNTS, list[tuple[Type, int]])) if model.has(COUNTS) else None
