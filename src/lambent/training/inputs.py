"""The two kinds of word vector in training: a table that is learnt, and a frozen encoder's cached output."""

import io
from collections import Counter
from collections.abc import Callable, Container, Sequence

import numpy as np
import torch
from sentencepiece import SentencePieceProcessor, SentencePieceTrainer, sentencepiece_model_pb2
from torch import Tensor
from torch.nn import functional

from lambent.network.conversion import WORD_TABLE, tensor_reader
from lambent.network.embedding import OWN_PIECES
from lambent.network.hub import encoder_file
from lambent.network.words import Vocabulary, WordVectors, plain, spelling_features, without_headline_case
from lambent.training.vectors import VectorCache

Sentences = Sequence[Sequence[str]]
Inputs = Callable[[Tensor, Tensor | None, float], Tensor]  # from places in a corpus, the table and the noise to vectors
WIDTH = 192
_MOST_PIECES, _MOST_FEATURES = 22_000, 11_000
_MOST_FEATURES_IN_ALL = 16_000  # of a model that was continued
_ROWS_A_WORD = 16


def build_vocabulary(sentences: Sentences, encoder: str | None) -> tuple[Vocabulary, Tensor]:
    """The pieces and spelling features that the text needs most, and their first vectors [rows, WIDTH].

    Pieces and their vectors are taken from `encoder`, a model of XLM-R's kind; without one they are learnt afresh.
    """
    words = Counter(plain(word) for sentence in sentences for word in sentence)
    kept = _common_features(words, _MOST_FEATURES, ())
    pieces, table = _pretrained_pieces(words, encoder) if encoder else _fresh_pieces(words)
    return Vocabulary(pieces, kept), torch.cat([table, 0.05 * torch.randn(len(kept), WIDTH)])


def extend_vocabulary(sentences: Sentences, stored: WordVectors) -> tuple[Vocabulary, Tensor]:
    """A stored model's vocabulary and vectors, with vectors of zeros for the features that it lacks most."""
    words, old = Counter(plain(word) for sentence in sentences for word in sentence), stored.vocabulary
    added = _common_features(words, max(0, _MOST_FEATURES_IN_ALL - len(old.features)), old.features)
    table = functional.pad(torch.from_numpy(stored.table * stored.scales[:, None]), (0, 0, 0, len(added)))
    return Vocabulary(old.pieces, [*old.features, *added]), table


def _common_features(words: Counter[str], most: int, known: Container[str]) -> list[str]:
    features: Counter[str] = Counter()
    for word, count in words.items():
        features.update({feature: count for feature in spelling_features(word) if feature not in known})
    return [feature for feature, count in features.most_common(most) if count >= 3]


def _fresh_pieces(words: Counter[str]) -> tuple[SentencePieceProcessor, Tensor]:
    model = io.BytesIO()
    SentencePieceTrainer.train(
        sentence_iterator=iter(words), model_writer=model, vocab_size=8000, hard_vocab_limit=False, minloglevel=2
    )
    pieces = SentencePieceProcessor(model_proto=model.getvalue())
    return pieces, 0.3 * torch.randn(pieces.get_piece_size(), WIDTH)


def _pretrained_pieces(words: Counter[str], encoder: str) -> tuple[SentencePieceProcessor, Tensor]:
    whole = sentencepiece_model_pb2.ModelProto()  # type: ignore[attr-defined]
    whole.ParseFromString(encoder_file(encoder, OWN_PIECES).read_bytes())
    splitter = SentencePieceProcessor(model_proto=whole.SerializeToString())
    used: Counter[int] = Counter()
    for pieces in splitter.encode(list(words)):
        used.update(pieces)
    for word, count in words.most_common(_MOST_PIECES):
        used.update(dict.fromkeys(splitter.encode(word), count))
    letters = {splitter.piece_to_id(letter) for letter in {"▁", *"".join(words)}}
    rows = sorted({0, 1, 2} | letters | {piece for piece, _ in used.most_common(_MOST_PIECES)})
    kept = [whole.pieces[row] for row in rows]
    del whole.pieces[:]
    whole.pieces.extend(kept)
    every = tensor_reader(encoder)(WORD_TABLE)
    table = torch.from_numpy(every[np.array(rows) + 1])  # XLM-R numbers its pieces one higher
    table -= table.mean(0)
    table = table @ torch.linalg.eigh(table.T @ table).eigenvectors[:, -WIDTH:]
    return SentencePieceProcessor(model_proto=whole.SerializeToString()), 0.3 * table / table.std()


class TableInputs:
    """For each word of a corpus, the rows and weights that make up its vector."""

    def __init__(self, sentences: Sentences, vocabulary: Vocabulary) -> None:
        numbers: dict[str, int] = {}
        recased = (without_headline_case(words, vocabulary.features) for words in sentences)
        self.words = torch.tensor([numbers.setdefault(word, len(numbers)) for words in recased for word in words])
        rows, weights, starts = vocabulary.bags(list(numbers))
        places = starts[:, None] + np.arange(_ROWS_A_WORD)
        inside = places < np.append(starts[1:], len(rows))[:, None]
        places *= inside
        self.rows, self.weights = torch.from_numpy(rows[places]), torch.from_numpy(weights[places] * inside)

    def __call__(self, places: Tensor, table: Tensor | None, noise: float) -> Tensor:
        """[b, n] places in the corpus -> [b, n, WIDTH]. `noise` is the chance that a row is left out."""
        assert table is not None
        words = self.words[places.flatten()]
        weights = functional.dropout(self.weights[words], noise)
        kept = weights != 0
        starts = kept.sum(1).cumsum(0) - kept.sum(1)
        rows, starts, weights = (part.to(table.device) for part in (self.rows[words][kept], starts, weights[kept]))
        sums = functional.embedding_bag(rows, table, starts, mode="sum", sparse=True, per_sample_weights=weights)
        return sums.view(*places.shape, -1)


class FrozenInputs:
    """For each word of a corpus, the vector that a pretrained encoder gave it."""

    def __init__(self, sentences: Sentences, cache: VectorCache) -> None:
        self.vectors = torch.from_numpy(cache(sentences))

    def __call__(self, places: Tensor, table: Tensor | None, noise: float) -> Tensor:
        """[b, n] places in the corpus -> [b, n, width]. `noise` is the chance that a word is left out."""
        return self.vectors[places].float() * (torch.rand(*places.shape, 1) >= noise / 2)
