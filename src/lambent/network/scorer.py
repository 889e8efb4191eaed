"""Sentences to scores: for each word its tags and its head, and for any arc its label."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from lambent.logic.notation import read_type
from lambent.logic.types import Type
from lambent.network.lemmas import LEMMAS, Lemmatiser, Rules
from lambent.network.model import MANIFEST, Model
from lambent.network.words import VECTORS, WordVectors
from lambent.record import Record
from lambent.text.classes import classify
from lambent.text.cleaning import clean_words

ENCODER, LABELLER = "encoder.onnx", "labeller.onnx"
Floats = NDArray[np.float32]
Indices = NDArray[np.integer[Any]]
Embed = Callable[[Sequence[Sequence[str]]], NDArray[np.floating[Any]]]  # [words, width] for sentences end to end
_Item = TypeVar("_Item")
_WORDS_A_BATCH = 1500
_ARC_OUTPUTS = {"heads", "extra", "states", "dependent", "governor"}


def in_stretches(items: Iterable[_Item], size: Callable[[_Item], int], room: int) -> Iterator[list[_Item]]:
    """Consecutive items, as many at a time as fit the room, and at least one.

    >>> list(in_stretches(["a", "bc", "defg", "h"], len, 3))
    [['a', 'bc'], ['defg'], ['h']]
    """
    stretch: list[_Item] = []
    used = 0
    for item in items:
        used += size(item)
        if stretch and used > room:
            yield stretch
            stretch, used = [], size(item)
        stretch.append(item)
    if stretch:
        yield stretch


def _same_lengths(sentences: Sequence[Sequence[str]]) -> Iterator[list[int]]:
    """The rows of the sentences, in batches of one length."""
    by_length = defaultdict(list)
    for row, words in enumerate(sentences):
        by_length[len(words)].append(row)
    for length, rows in by_length.items():
        size = max(1, _WORDS_A_BATCH // length)
        yield from (rows[start : start + size] for start in range(0, len(rows), size))


def _widths(nodes: Sequence[Any]) -> dict[str, object]:
    return {node.name: node.shape[-1] if node.shape else None for node in nodes}


class Batch:
    """The scores of b sentences of n words; `rows` says which of the caller's sentences they are.

    `tags[name]` is [b, n, values] and `heads` is [b, n, 1 + n], both log probabilities; head 0 is the root and head
    i + 1 is word i. `extra` has the shape of `heads`, and holds the log odds of a further arc. `states` is
    [b, n, width]: the words in context, for other networks to build on.
    """

    def __init__(self, network: "Network", rows: list[int], outputs: dict[str, Floats]) -> None:
        self._labeller, self.rows, self._outputs = network.labeller, rows, outputs
        self.tags = {name: outputs[f"tag_{name}"] for name in network.model.manifest.tags}
        self.heads, self.extra, self.states = outputs["heads"], outputs["extra"], outputs["states"][:, 1:]

    def labels(self, sentences: Indices, words: Indices, heads: Indices, extra: bool = False) -> Floats:
        """[..., labels]: the log probabilities of the labels of arcs. The three index arrays are broadcast."""
        sentences, words, heads = np.broadcast_arrays(sentences, words, heads)
        # One more row, because a matrix of a single row is multiplied in another order and so rounds differently.
        within = np.append(sentences, 0)
        sides = {
            "dependent": self._outputs["dependent"][within, np.append(words, 0) + 1],
            "governor": self._outputs["governor"][within, np.append(heads, 0)],
        }
        scores: Floats = self._labeller.run(["extra" if extra else "labels"], sides)[0]
        return scores[:-1].reshape(*sentences.shape, scores.shape[-1])


class Network:
    """A model's network. `embed` gives the word vectors of a model that stands on a pretrained encoder."""

    def __init__(self, model: Model, embed: Embed | None = None) -> None:
        self.model, self.embed = model, embed or WordVectors(model)
        self.encoder, self.labeller = model.session(ENCODER), model.session(LABELLER)
        self._names = [output.name for output in self.encoder.get_outputs()]
        self._check_fit()

    def _check_fit(self) -> None:
        """The files of a model must agree on the names and the widths of what they hand each other."""
        model, manifest, gives = self.model, self.model.manifest, _widths(self.encoder.get_outputs())
        tags = {f"tag_{name}": len(values) for name, values in manifest.tags.items()}
        labels = dict.fromkeys(("labels", "extra"), max(1, len(manifest.labels)))
        model.require_fit(tags.items() <= gives.items() and gives.keys() >= _ARC_OUTPUTS, ENCODER, MANIFEST)
        model.require_fit(_widths(self.labeller.get_outputs()) == labels, LABELLER, MANIFEST)
        model.require_fit(_widths(self.labeller.get_inputs()).items() <= gives.items(), LABELLER, ENCODER)
        if isinstance(self.embed, WordVectors):
            takes = _widths(self.encoder.get_inputs())
            model.require_fit(takes == {"vectors": self.embed.table.shape[1]}, ENCODER, VECTORS)

    @cached_property
    def types(self) -> list[Type | None]:
        """The values of the classifier `type`."""
        manifest = self.model.manifest
        return [read_type(text, manifest.calculus) if text else None for text in manifest.tags["type"]]

    @cached_property
    def lemmatiser(self) -> Lemmatiser:
        return Lemmatiser(self.model.table(self.model.spoken(LEMMAS), Rules), self.model.manifest.language)

    @cached_property
    def _parts_of_speech(self) -> list[tuple[str, str | None, str | None]]:
        """Each value of the classifier `pos`, with its UPOS and its tag."""
        parts = ((both, *both.partition("\t")) for both in self.model.manifest.tags["pos"])
        return [(both, pos or None, tag or None) for both, pos, _, tag in parts]

    def batches(self, sentences: Sequence[Sequence[str]]) -> Iterator[Batch]:
        """Score sentences, those of one length together. No sentence's scores depend on the others."""

        def words_in(rows: list[int]) -> int:
            return len(rows) * len(sentences[rows[0]])

        for stretch in in_stretches(_same_lengths(sentences), words_in, _WORDS_A_BATCH):
            clean = [clean_words(sentences[row]) for rows in stretch for row in rows]
            vectors = self.embed(clean).astype(np.float32, copy=False)
            for rows in stretch:
                own, vectors = vectors[: words_in(rows)], vectors[words_in(rows) :]
                outputs = self.encoder.run(None, {"vectors": own.reshape(len(rows), -1, own.shape[1])})
                yield Batch(self, rows, dict(zip(self._names, outputs, strict=True)))

    def annotate(self, records: Sequence[Record]) -> Iterator[Batch]:
        """Score records, and give their tokens a part of speech, a tag and a lemma on the way."""
        lemma, parts_of_speech = self.lemmatiser, self._parts_of_speech
        for batch in self.batches([record.words for record in records]):
            for row, best in zip(batch.rows, batch.tags["pos"].argmax(-1).tolist(), strict=True):
                for token, choice in zip(records[row].tokens, best, strict=True):
                    both, token.pos, token.tag = parts_of_speech[choice]
                    token.lemma = lemma(token.form, both)
                classify(records[row].tokens, self.model.manifest.language)
            yield batch
