"""A frozen encoder's vectors on disk, so that each sentence is encoded once however often training starts."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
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
    """A model's network, for these sentences only if it stands on a pretrained encoder."""
    if model.manifest.encoder is None:
        return Network(model)
    vectors = VectorCache(cache, model.manifest.encoder, device)
    vectors.fill(list(map(clean_words, sentences)))
    return Network(model, lambda batch: np.concatenate(list(vectors.vectors(batch))))


class VectorCache:
    def __init__(self, folder: Path, encoder: str, device: str = "cpu") -> None:
        with explained(folder):
            folder.mkdir(parents=True, exist_ok=True)
        self.encoder, self.device = encoder, device if has_cuda() else "cpu"
        self.path = folder / f"{cache_name(encoder)}.sqlite"

    def fill(self, sentences: Sequence[Words]) -> None:
        """Encode the sentences that are not there yet."""
        with closing(self._connect()) as table:
            known = {key for (key,) in table.execute("SELECT words FROM vectors")}
            missing = [words for words in dict.fromkeys(map(tuple, sentences)) if "\t".join(words) not in known]
            if not missing:
                return
            encode = Pretrained(self.encoder, self.device)
            with tqdm(desc="encoding", total=sum(map(len, missing)), unit=" words", disable=None) as progress:
                for stretch in in_stretches(missing, len, _WORDS_A_COMMIT):
                    vectors = encode(stretch)
                    blobs = map(np.ndarray.tobytes, np.split(vectors, np.cumsum(list(map(len, stretch)))[:-1]))
                    with table:
                        rows = zip(map("\t".join, stretch), blobs, strict=True)
                        table.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows)
                    progress.update(len(vectors))

    def vectors(self, sentences: Sequence[Words]) -> Iterator[NDArray[np.float16]]:
        """[words, width] for each of the sentences, which `fill` has seen."""
        with closing(self._connect()) as table:
            for words in sentences:
                (blob,) = table.execute("SELECT data FROM vectors WHERE words = ?", ("\t".join(words),)).fetchone()
                yield np.frombuffer(blob, np.float16).reshape(len(words), -1)

    def _connect(self) -> sqlite3.Connection:
        table = sqlite3.connect(self.path, timeout=600)
        table.execute("CREATE TABLE IF NOT EXISTS vectors (words TEXT PRIMARY KEY, data BLOB)")
        return table
