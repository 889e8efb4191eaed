"""A frozen encoder's vectors on disk, so that each sentence is encoded once however often training starts."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from lambent.files import explained
from lambent.network.hub import cache_name
from lambent.network.model import Model
from lambent.network.pretrained import Pretrained, has_cuda
from lambent.network.scorer import Network, in_stretches
from lambent.text.cleaning import clean_words

Words = Sequence[str]
_WORDS_A_COMMIT = 5000


def cached_network(model: Model, sentences: Sequence[Words], cache: Path, device: str = "cpu") -> Network:
    """A model's network. If it stands on a pretrained encoder, the vectors of these sentences are made ready."""
    if model.manifest.encoder is None:
        return Network(model)
    vectors = VectorCache(cache, model.manifest.encoder, device)
    vectors.fill(list(map(clean_words, sentences)))
    return Network(model, vectors)


class VectorCache:
    """Any number of processes may share one folder."""

    def __init__(self, folder: Path, encoder: str, device: str = "cpu") -> None:
        with explained(folder):
            folder.mkdir(parents=True, exist_ok=True)
        self.encoder, self.device = encoder, device if has_cuda() else "cpu"
        self.path = folder / f"{cache_name(encoder)}.sqlite"

    def __call__(self, sentences: Sequence[Words]) -> NDArray[np.float16]:
        """[words, width] for sentences end to end."""
        self.fill(sentences)
        data = bytearray()
        with closing(self._connect()) as table:
            for words in sentences:
                data += table.execute("SELECT data FROM vectors WHERE words = ?", (_key(words),)).fetchone()[0]
        return np.frombuffer(data, np.float16).reshape(sum(map(len, sentences)), -1)

    def fill(self, sentences: Sequence[Words]) -> None:
        """Encode the sentences that are not there yet."""
        with closing(self._connect()) as table:
            missing = [
                words
                for words in dict.fromkeys(map(tuple, sentences))
                if not table.execute("SELECT 1 FROM vectors WHERE words = ?", (_key(words),)).fetchone()
            ]
            total = sum(map(len, missing))
            with tqdm(desc="encoding", total=total, unit=" words", disable=total < _WORDS_A_COMMIT or None) as progress:
                for stretch in in_stretches(missing, len, _WORDS_A_COMMIT):
                    vectors = self._encode(stretch)
                    blobs = map(np.ndarray.tobytes, np.split(vectors, np.cumsum(list(map(len, stretch)))[:-1]))
                    with table:
                        rows = zip(map(_key, stretch), blobs, strict=True)
                        table.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows)
                    progress.update(len(vectors))

    @cached_property
    def _encode(self) -> Pretrained:
        return Pretrained(self.encoder, self.device)

    def _connect(self) -> sqlite3.Connection:
        table = sqlite3.connect(self.path, timeout=600)
        table.execute("CREATE TABLE IF NOT EXISTS vectors (words TEXT PRIMARY KEY, data BLOB)")
        return table


def _key(words: Words) -> str:
    return "\t".join(words)
