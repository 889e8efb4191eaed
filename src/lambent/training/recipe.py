"""From banks, and perhaps a teacher and plain text, to a model folder."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import msgspec
import numpy as np
import torch
from msgspec import Struct

from lambent.files import explained, read_lines, write_folder
from lambent.logic.errors import LambentError
from lambent.network.lemmas import LEMMAS, Lemmatiser
from lambent.network.model import DEFAULT_ENCODER, MANIFEST, Manifest, Model
from lambent.network.scorer import ENCODER, LABELLER, Floats, Network
from lambent.network.words import FEATURES, PIECES, VECTORS
from lambent.record import Record, read_bank
from lambent.text.multiword import learn_multiword
from lambent.text.tokeniser import Tokeniser, split_at_spaces
from lambent.training.architecture import Encoder, Parser
from lambent.training.export import export_encoder, export_labeller, export_table
from lambent.training.fitting import Material, Schedule, fit
from lambent.training.inputs import FrozenInputs, Sentences, TableInputs, build_vocabulary
from lambent.training.pretrained import VectorCache, check_device
from lambent.training.targets import Corpus, from_bank, from_teacher, manifest_for, word_tags

_LONGEST_TAUGHT = 60  # words; longer lines of plain text are mostly lists, and make slow batches


class Recipe(Struct, frozen=True, kw_only=True):
    """`accurate` trains a head over the frozen `encoder`; otherwise that only gives the first word vectors."""

    banks: tuple[Path, ...]
    dev: Path | None = None
    language: str = "und"
    encoder: str | None = None
    accurate: bool = False
    teacher: Path | None = None
    text: tuple[Path, ...] = ()
    tokenized: bool = False
    hidden: int = 256
    layers: int = 2
    schedule: Schedule = Schedule()


def train(recipe: Recipe, output: Path, cache: Path, device: str = "cpu") -> None:
    """Train, or go on training, and write the model. `cache` holds checkpoints and the encoder's vectors."""
    check_device(device)
    torch.manual_seed(recipe.schedule.seed)
    records = learnable(recipe.banks)
    teacher, taught = recipe.teacher and Model(recipe.teacher), None
    usual = DEFAULT_ENCODER if recipe.accurate else teacher and teacher.manifest.encoder
    recipe = msgspec.structs.replace(recipe, encoder=None if recipe.encoder == "none" else recipe.encoder or usual)
    manifest = manifest_for(records, recipe.language, recipe.encoder if recipe.accurate else None)
    manifest.multiword = learn_multiword(record.tokens for record in records)
    if teacher:
        manifest, taught = _teach(recipe, teacher, manifest, cache, device)
    held_out = from_bank(learnable([recipe.dev]), manifest) if recipe.dev else None
    corpora = [from_bank(records, manifest), taught, held_out]
    files, table = {}, None
    if manifest.encoder:
        vectors = VectorCache(cache, manifest.encoder, device)
        materials = [Material(c, FrozenInputs(c.sentences, vectors)) if c else None for c in corpora]
    else:
        seen = [words for corpus in corpora[:2] if corpus for words in corpus.sentences]
        vocabulary, table = build_vocabulary(seen, recipe.encoder)
        files[PIECES] = vocabulary.pieces.serialized_model_proto()
        files[FEATURES] = msgspec.json.encode(list(vocabulary.features))
        materials = [Material(c, TableInputs(c.sentences, vocabulary)) if c else None for c in corpora]
    gold, silver, dev = materials
    assert gold
    sample = gold.inputs(torch.randint(int(gold.corpus.lengths.sum()), (1, 10_000)), table, 0.0)[0]
    sizes = {name: len(values) for name, values in manifest.tags.items()}
    encoder = Encoder(sample, recipe.hidden, recipe.layers, sizes, recipe.schedule.dropout)
    parser = Parser(encoder, len(manifest.labels), table)
    with explained(cache):
        cache.mkdir(parents=True, exist_ok=True)
    checkpoint = cache / f"{_fingerprint(recipe, corpora[:2])}.checkpoint"
    figures = fit(parser, gold, silver, dev, recipe.schedule, checkpoint, device)
    if parser.table is not None:
        files[VECTORS] = export_table(parser.table)
    files |= {ENCODER: export_encoder(encoder, sample.shape[1]), LABELLER: export_labeller(parser.labeller)}
    files |= {MANIFEST: msgspec.json.encode(manifest), LEMMAS: msgspec.json.encode(_lemmatiser(records).rules)}
    write_folder(output, files | {"README.md": _card(recipe, manifest, gold.corpus, taught, figures).encode()})
    checkpoint.unlink()


def learnable(banks: Sequence[Path]) -> list[Record]:
    """The records of the banks that have a proof or supertags."""
    records = [r for bank in banks for r in read_bank(bank) if r.tokens and (r.readings or r.status == "tagged")]
    if not records:
        raise LambentError("there is no proved or tagged sentence to learn from", str(banks[0]))
    return records


def _teach(recipe: Recipe, teacher: Model, own: Manifest, cache: Path, device: str) -> tuple[Manifest, Corpus]:
    """The student's manifest, which has the teacher's tags and labels, and the teacher's answers for the text."""
    if (teacher.manifest.calculus, teacher.manifest.scheme) != (own.calculus, own.scheme):
        raise LambentError("the teacher was trained on banks of another calculus or scheme", str(teacher.folder))
    split = split_at_spaces if recipe.tokenized else Tokeniser(recipe.language, own.multiword)
    lines = (tuple(token.form for token in split(line)) for path in recipe.text for line in read_lines(path))
    sentences = [words for words in dict.fromkeys(lines) if 0 < len(words) <= _LONGEST_TAUGHT]
    if not sentences:
        raise LambentError("--text has no sentences for the teacher")
    embed = None
    if teacher.manifest.encoder:
        vectors = VectorCache(cache, teacher.manifest.encoder, device)
        vectors.fill(sentences)

        def embed(batch: Sentences) -> Floats:
            return np.array(list(vectors.vectors(batch)), np.float32)

    manifest = msgspec.structs.replace(own, tags=teacher.manifest.tags, labels=teacher.manifest.labels)
    return manifest, from_teacher(sentences, Network(teacher, embed))


def _fingerprint(recipe: Recipe, corpora: Sequence[Corpus | None]) -> str:
    """What a checkpoint must agree on with the run that takes it up."""
    digest = hashlib.sha256(
        repr((recipe.encoder, recipe.accurate, recipe.hidden, recipe.layers, recipe.schedule)).encode()
    )
    for corpus in filter(None, corpora):
        digest.update(msgspec.json.encode(corpus.sentences))
        for answers in corpus.answers.values():
            digest.update(answers.choices.tobytes())
    return digest.hexdigest()[:16]


def _lemmatiser(records: Sequence[Record]) -> Lemmatiser:
    pairs = (pair for record in records for pair in zip(record.tokens, word_tags(record)["pos"], strict=True))
    return Lemmatiser.learn((token.form, tag, token.lemma) for token, tag in pairs if token.lemma)


def _card(recipe: Recipe, manifest: Manifest, gold: Corpus, taught: Corpus | None, figures: dict[str, float]) -> str:
    names = ", ".join(bank.name for bank in recipe.banks)
    lines = [
        f"# A lambent model for the language `{manifest.language}` and the calculus `{manifest.calculus}`\n",
        f"- Network: {recipe.layers} bidirectional LSTM layers of {recipe.hidden}, trained with {recipe.schedule}.",
        f"- Pretrained encoder: {recipe.encoder or 'none'}{', frozen' if recipe.accurate else ''}.",
        f"- Banks: {names}; {len(gold.lengths):,} sentences and {gold.lengths.sum():,} tokens.",
        *([f"- Model-labelled text: {taught.lengths.sum():,} tokens."] if taught else []),
        *(f"- Right on the development bank, `{name}`: {value:.2f}% of tokens." for name, value in figures.items()),
        "\nBefore you share this model, name the authors and the licence of each corpus here.\n",
    ]
    return "\n".join(lines)
