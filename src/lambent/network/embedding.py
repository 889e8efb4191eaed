"""What comes before a pretrained encoder's layers: words to pieces, and pieces to vectors."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from sentencepiece import SentencePieceProcessor

from lambent.logic.errors import LambentError
from lambent.network.scorer import Floats, in_stretches

TABLE, PLACES, OVERFLOW = "table.npy", "places.npy", "overflow.onnx"  # in a converted encoder's folder
OWN_PIECES, GENERAL_PIECES = "sentencepiece.bpe.model", "tokenizer.json"
Window = list[list[int]]  # the pieces of each word in a stretch that fits the encoder
_PIECES_A_WORD = 12


class Embedding:
    """The table stays on disk, and only the rows that are used come into memory."""

    def __init__(self, folder: Path) -> None:
        self.table, self.places = np.load(folder / TABLE, mmap_mode="r"), np.load(folder / PLACES)
        split, self.first, self.last, unknown = _tokeniser(folder)
        self.room = len(self.places) - 2
        most = min(_PIECES_A_WORD, self.room)
        self.pieces = lru_cache(1 << 15)(lambda word: split(word)[:most] or [unknown])

    def windows(self, words: Sequence[str]) -> list[Window]:
        return list(in_stretches(map(self.pieces, words), len, self.room))

    def __call__(self, window: Window) -> Floats:
        """[2 + pieces, width], with the marks for the start and the end."""
        pieces = [self.first, *(piece for word in window for piece in word), self.last]
        embedded: Floats = self.table[pieces] + self.places[: len(pieces)]
        return embedded


def _tokeniser(folder: Path) -> tuple[Callable[[str], list[int]], int, int, int]:
    """The function from a word to its pieces, and the pieces for the start, the end and an unknown word."""
    if (own := folder / OWN_PIECES).exists():
        pieces = SentencePieceProcessor(model_proto=own.read_bytes())
        # XLM-R numbers its pieces one higher, and puts four special ones first.
        return lambda word: [piece + 1 if piece else 3 for piece in pieces.encode(word)], 0, 2, 3
    from tokenizers import Tokenizer

    general = Tokenizer.from_file(str(folder / GENERAL_PIECES))
    general.no_padding()
    for names in ("<s>", "</s>", "<unk>"), ("[CLS]", "[SEP]", "[UNK]"):
        first, last, unknown = map(general.token_to_id, names)
        if first is not None and last is not None and unknown is not None:
            return lambda word: general.encode(word, add_special_tokens=False).ids, first, last, unknown
    raise LambentError("the encoder's tokeniser has no pieces for the start, the end and an unknown word")
