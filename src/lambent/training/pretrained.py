"""Word vectors from a frozen pretrained encoder: the input of the accurate models, and of every teacher."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np
import torch
import transformers
from numpy.typing import NDArray

from lambent.logic.errors import LambentError
from lambent.training.devices import check_device, fast_precision

Words = Sequence[str]
_PIECES_A_WORD = 12
_PIECES_A_WINDOW = 500
_PIECES_A_BATCH = 2048


class Pretrained:
    """The lower two thirds of an encoder from the Hugging Face hub, which is where syntax is clearest.

    A word's vector is the mean over its pieces of two bands of layers, a middle one and the top one.
    """

    def __init__(self, name: str, device: str = "cpu") -> None:
        check_device(device)
        transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
        transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        self.name, self.device = name, device
        try:
            config = transformers.AutoConfig.from_pretrained(name, trust_remote_code=False)
            config.num_hidden_layers = depth = max(1, config.num_hidden_layers * 2 // 3)
            self.tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
            model = transformers.AutoModel.from_pretrained(
                name, config=config, use_safetensors=True, trust_remote_code=False, dtype=fast_precision(device)
            )
        except (OSError, ValueError) as error:
            raise LambentError(f"cannot load the encoder {name}: {str(error).splitlines()[0]}") from None
        self.model = model.to(device).eval()
        self.bands = range(depth * 3 // 8, depth * 5 // 8 + 1), range(depth * 3 // 4 + 1, depth + 1)
        self.width = len(self.bands) * config.hidden_size
        self._pieces: dict[str, list[int]] = {}

    def __call__(self, words: Words) -> NDArray[np.float32]:
        """[words, width] for one sentence, which is encoded alone so that no neighbour can change its rounding."""
        return np.concatenate([self._encode([window])[0] for window in self._windows(words)]).astype(np.float32)

    def embed(self, sentences: Sequence[Words]) -> NDArray[np.float32]:
        """[sentences, words, width] for sentences of one length."""
        return np.stack([self(words) for words in sentences])

    def encode_all(self, sentences: Sequence[Words]) -> Iterator[tuple[Words, NDArray[np.float16]]]:
        """Each sentence with its vectors, in batches of one length and so not in order."""
        jobs = []
        for words in sentences:
            if len(windows := self._windows(words)) > 1:
                yield words, self(words).astype(np.float16)
            else:
                jobs.append((sum(map(len, windows[0])) + 2, words, windows[0]))
        jobs.sort(key=lambda job: job[0])
        for length, same in groupby(jobs, key=lambda job: job[0]):
            group, size = list(same), max(1, _PIECES_A_BATCH // length)
            for start in range(0, len(group), size):
                _, batch, pieces = zip(*group[start : start + size], strict=True)
                yield from zip(batch, self._encode(pieces), strict=True)

    def _windows(self, words: Words) -> list[list[list[int]]]:
        """The pieces of each word, in stretches that fit the encoder."""
        if len(self._pieces) > 500_000:
            self._pieces.clear()
        if new := [word for word in words if word not in self._pieces]:
            for word, pieces in zip(new, self.tokenizer(new, add_special_tokens=False)["input_ids"], strict=True):
                self._pieces[word] = pieces[:_PIECES_A_WORD] or [self.tokenizer.unk_token_id]
        windows: list[list[list[int]]] = [[]]
        used = 0
        for word in words:
            pieces = self._pieces[word]
            if (used := used + len(pieces)) > _PIECES_A_WINDOW:
                windows.append([])
                used = len(pieces)
            windows[-1].append(pieces)
        return windows

    @torch.inference_mode()
    def _encode(self, windows: Sequence[list[list[int]]]) -> list[NDArray[np.float16]]:
        first, last = self.tokenizer.cls_token_id, self.tokenizer.sep_token_id
        ids = torch.tensor([[first, *(piece for word in window for piece in word), last] for window in windows])
        layers = self.model(input_ids=ids.to(self.device), output_hidden_states=True).hidden_states
        bands = [torch.stack([layers[layer][:, 1:-1] for layer in band]).mean(0) for band in self.bands]
        states = torch.cat(bands, -1).float().cpu()
        return [
            torch.segment_reduce(rows, "mean", lengths=torch.tensor([len(word) for word in window])).half().numpy()
            for rows, window in zip(states, windows, strict=True)
        ]
