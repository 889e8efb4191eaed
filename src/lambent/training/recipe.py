"""From banks, and perhaps a teacher and plain text, to a model folder."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import msgspec
import torch
from msgspec import Struct
from msgspec.structs import replace
from torch import Tensor

from lambent.bank import read_bank
from lambent.files import read_lines
from lambent.logic.errors import LambentError
from lambent.network.hub import DEFAULT_ENCODER, pinned
from lambent.network.lemmas import LEMMAS, Lemmatiser
from lambent.network.model import MANIFEST, NO_LANGUAGE, Manifest, Model, save_model
from lambent.network.scorer import ENCODER, LABELLER
from lambent.network.words import FEATURES, PIECES, VECTORS, WordVectors
from lambent.record import Record
from lambent.text.multiword import learn_multiword
from lambent.text.tokeniser import Tokeniser, split_at_spaces
from lambent.training.architecture import Encoder, ParserNetwork
from lambent.training.devices import check_device
from lambent.training.export import export_encoder, export_labeller, export_table
from lambent.training.fitting import Material, fit
from lambent.training.inheriting import Inheritance, inherit, inheritance
from lambent.training.inputs import FrozenInputs, Inputs, Sentences, TableInputs, build_vocabulary, extend_vocabulary
from lambent.training.loop import Schedule, checkpoint_for
from lambent.training.targets import Corpus, from_bank, from_teacher, manifest_for, word_tags
from lambent.training.vectors import VectorCache, cached_network

_HIDDEN, _LAYERS = 256, 2
_LONGEST_TAUGHT = 60  # words; longer lines of plain text are mostly lists, and make slow batches


class Recipe(Struct, frozen=True, kw_only=True):
    """`accurate` trains a head over the frozen `encoder`; otherwise that only gives the first word vectors.

    `start` is a model to continue from. It fixes the encoder, and gives the language and the sizes that are left out.
    """

    banks: tuple[Path, ...]
    dev: Path | None = None
    start: Path | None = None
    language: str = NO_LANGUAGE
    encoder: str | None = None
    accurate: bool = False
    teacher: Path | None = None
    text: tuple[Path, ...] = ()
    tokenized: bool = False
    hidden: int | None = None
    layers: int | None = None
    schedule: Schedule = Schedule()


def train(recipe: Recipe, output: Path, cache: Path, device: str = "cpu") -> None:
    """Train, or go on training, and write the model. `cache` holds checkpoints and the encoder's vectors."""
    check_device(device)
    torch.manual_seed(recipe.schedule.seed)
    records, teacher = learnable(recipe.banks), Model(recipe.teacher) if recipe.teacher else None
    stored = inheritance(Model(recipe.start)) if recipe.start else None
    recipe = _continuing(recipe, stored) if stored else replace(recipe, encoder=_encoder_name(recipe, teacher))
    manifest = manifest_for(records, recipe.language, recipe.encoder if recipe.accurate else None)
    manifest.multiword = learn_multiword(record.tokens for record in records)
    if stored:
        manifest.multiword = stored.manifest.multiword | manifest.multiword
    manifest, taught = _teach(recipe, teacher, manifest, cache, device) if teacher else (manifest, None)
    gold = from_bank(records, manifest)
    held_out = from_bank(learnable([recipe.dev]), manifest) if recipe.dev else None
    learnt = [gold, taught] if taught else [gold]

    inputs, table, files = _word_vectors(recipe, learnt, cache, device)
    material = Material(gold, inputs(gold.sentences))
    silver, dev = (Material(corpus, inputs(corpus.sentences)) if corpus else None for corpus in (taught, held_out))
    sample = material.inputs(torch.randint(int(gold.lengths.sum()), (1, 10_000)), table, 0.0)[0]
    sizes = {name: len(values) for name, values in manifest.tags.items()}
    shape = recipe.hidden or _HIDDEN, recipe.layers or _LAYERS
    encoder = Encoder(sample, *shape, sizes, recipe.schedule.dropout, stored.width if stored else 0)
    parser = ParserNetwork(encoder, len(manifest.labels), table)
    if stored:
        inherit(parser, manifest, stored)
    checkpoint = checkpoint_for(cache, *_fingerprint(recipe, parser, learnt))
    figures = fit(parser, material, silver, dev, recipe.schedule, checkpoint, device, bool(stored))

    if parser.table is not None:
        files[VECTORS] = export_table(parser.table)
    files |= {ENCODER: export_encoder(encoder, sample.shape[1]), LABELLER: export_labeller(parser.labeller)}
    files |= {MANIFEST: manifest, LEMMAS: lemmatiser_of(records).rules}
    save_model(
        output, manifest.calculus, files | {"README.md": _card(recipe, shape, manifest, gold, taught, figures).encode()}
    )
    checkpoint.unlink()


def _continuing(recipe: Recipe, stored: Inheritance) -> Recipe:
    """The recipe with all that it takes from the model that it continues."""
    encoder = stored.manifest.encoder and pinned(stored.manifest.encoder)
    hidden, layers = recipe.hidden or stored.hidden, recipe.layers or stored.layers
    if recipe.encoder or (recipe.accurate and not encoder):
        raise LambentError("a model that is continued keeps its word vectors: leave out --encoder and --accurate")
    if hidden < stored.hidden or layers < stored.layers:
        raise LambentError(
            f"the model has {stored.layers} layers of {stored.hidden}, and can only grow", str(recipe.start)
        )
    language = stored.manifest.language if recipe.language == NO_LANGUAGE else recipe.language
    return replace(recipe, encoder=encoder, accurate=bool(encoder), hidden=hidden, layers=layers, language=language)


def _encoder_name(recipe: Recipe, teacher: Model | None) -> str | None:
    if recipe.encoder:
        return None if recipe.encoder == "none" else pinned(recipe.encoder)
    if recipe.accurate:
        return DEFAULT_ENCODER
    return pinned(teacher.manifest.encoder) if teacher and teacher.manifest.encoder else None


def _word_vectors(
    recipe: Recipe, corpora: Sequence[Corpus], cache: Path, device: str
) -> tuple[Callable[[Sentences], Inputs], Tensor | None, dict[str, object]]:
    """What gives sentences their vectors; and for a default model, its first table and the files of its vocabulary."""
    if recipe.accurate and recipe.encoder:
        return partial(FrozenInputs, cache=VectorCache(cache, recipe.encoder, device)), None, {}
    sentences = [words for corpus in corpora for words in corpus.sentences]
    if recipe.start:
        vocabulary, table = extend_vocabulary(sentences, WordVectors(Model(recipe.start)))
    else:
        vocabulary, table = build_vocabulary(sentences, recipe.encoder)
    files: dict[str, object] = {
        PIECES: vocabulary.pieces.serialized_model_proto(),
        FEATURES: list(vocabulary.features),
    }
    return partial(TableInputs, vocabulary=vocabulary), table, files


def learnable(banks: Sequence[Path]) -> list[Record]:
    """The records of the banks that have a proof or supertags."""
    records = [r for bank in banks for r in read_bank(bank) if r.tokens and (r.readings or r.status == "tagged")]
    if not records:
        raise LambentError("there is no proved or tagged sentence to learn from", str(banks[0]))
    return records


def _teach(recipe: Recipe, teacher: Model, own: Manifest, cache: Path, device: str) -> tuple[Manifest, Corpus]:
    """The student's manifest, with the teacher's tags and labels before its own, and the teacher's answers."""
    if (teacher.manifest.calculus, teacher.manifest.scheme) != (own.calculus, own.scheme):
        raise LambentError("the teacher was trained on banks of another calculus or scheme", str(teacher.folder))
    split = split_at_spaces if recipe.tokenized else Tokeniser(recipe.language, own.multiword)
    lines = (tuple(token.form for token in split(line)) for path in recipe.text for line in read_lines(path))
    sentences = [words for words in dict.fromkeys(lines) if 0 < len(words) <= _LONGEST_TAUGHT]
    if not sentences:
        raise LambentError("--text has no sentences for the teacher")
    tags = {name: list(dict.fromkeys(values + own.tags[name])) for name, values in teacher.manifest.tags.items()}
    manifest = replace(own, tags=tags, labels=list(dict.fromkeys(teacher.manifest.labels + own.labels)))
    return manifest, from_teacher(sentences, cached_network(teacher, sentences, cache, device))


def _fingerprint(recipe: Recipe, parser: ParserNetwork, corpora: Sequence[Corpus]) -> Iterator[bytes]:
    """What a checkpoint must agree on with the run that takes it up."""
    yield msgspec.json.encode((recipe.encoder, recipe.accurate, recipe.hidden, recipe.layers, recipe.schedule))
    yield parser.labeller.first.weight.detach().numpy().tobytes()
    yield parser.encoder.root.detach().numpy().tobytes()
    for corpus in corpora:
        yield msgspec.json.encode(corpus.sentences)
        yield from (answers.choices.tobytes() for answers in corpus.answers.values())


def lemmatiser_of(records: Sequence[Record]) -> Lemmatiser:
    pairs = (pair for record in records for pair in zip(record.tokens, word_tags(record)["pos"], strict=True))
    return Lemmatiser.learn((token.form, tag, token.lemma) for token, tag in pairs if token.lemma)


def _card(
    recipe: Recipe,
    shape: tuple[int, int],
    manifest: Manifest,
    gold: Corpus,
    taught: Corpus | None,
    figures: dict[str, float],
) -> str:
    names = ", ".join(bank.name for bank in recipe.banks)
    lines = [
        f"# A lambent model for the language `{manifest.language}` and the calculus `{manifest.calculus}`\n",
        f"- Network: {shape[1]} bidirectional LSTM layers of {shape[0]}, trained with {recipe.schedule}.",
        *([f"- Continued from the model `{recipe.start.name}`, whose card applies too."] if recipe.start else []),
        f"- Pretrained encoder: {recipe.encoder or 'none'}{', frozen' if recipe.accurate else ''}.",
        f"- Banks: {names}; {len(gold.lengths):,} sentences and {gold.lengths.sum():,} tokens.",
        *([f"- Model-labelled text: {taught.lengths.sum():,} tokens."] if taught else []),
        *(f"- Right on the development bank, `{name}`: {value:.2f}% of tokens." for name, value in figures.items()),
        "\nBefore you share this model, name the authors and the licence of each corpus here, and state its terms.\n",
    ]
    return "\n".join(lines)
