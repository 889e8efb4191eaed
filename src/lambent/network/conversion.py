"""From a pretrained encoder's files to the folder that `network.pretrained` runs. PyTorch is not needed."""

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from tqdm import tqdm

from lambent.logic.errors import LambentError
from lambent.network.embedding import GENERAL_PIECES, OWN_PIECES, PLACES, TABLE, Embedding
from lambent.network.hub import CONFIG, WEIGHTS, encoder_file
from lambent.network.transformer import Transformer

_KINDS = ("xlm-roberta", "roberta", "camembert", "bert")
_LONGEST_WINDOW = 502
_ROWS_AT_ONCE, _ALL = 16_384, slice(None)
WORD_TABLE = "embeddings.word_embeddings.weight"
TensorReader = Callable[..., NDArray[Any]]
# Any running text shows which of a layer's numbers are large; this has digits, marks and several scripts.
_SAMPLE = """
On 3 May 1999 , the committee said : " We ca n't go on like this . " Le vieux pont qui traverse la rivière sera fermé
jusqu' à l' été . Wczoraj sąsiedzi znaleźli klucze pod schodami . Warum hat niemand den Brief gelesen ? Он вернулся
домой поздно ( около 23:00 ) . Zij wil dat de kinderen morgen op tijd komen !
"""


class _Config(msgspec.Struct):
    model_type: str
    num_hidden_layers: int = 0
    num_attention_heads: int = 0
    vocab_size: int = 0
    hidden_act: str = "gelu"
    layer_norm_eps: float = 1e-12
    pad_token_id: int = 1


def convert(encoder: str, folder: Path) -> None:
    """Fill `folder` with the lower two thirds of an encoder, which is where syntax is clearest."""
    config = _config(encoder)
    depth = max(1, config.num_hidden_layers * 2 // 3)
    bands = range(depth * 3 // 8, depth * 5 // 8 + 1), range(depth * 3 // 4 + 1, depth + 1)
    _copy_tokeniser(encoder, config, folder)
    tensor = tensor_reader(encoder)
    first = 0 if config.model_type == "bert" else config.pad_token_id + 1
    places = tensor("embeddings.position_embeddings.weight")[first:][:_LONGEST_WINDOW]
    if len(places) < 3:
        raise LambentError("the encoder's window has no room for a word", encoder)
    np.save(folder / PLACES, places + tensor("embeddings.token_type_embeddings.weight")[0])
    _write_table(folder / TABLE, tensor, (config.vocab_size, places.shape[1]))
    embedding = Embedding(folder)
    sample = embedding(embedding.windows(_SAMPLE.split())[0])
    with tqdm(desc="preparing the encoder, once", total=depth, unit=" layers", disable=None) as progress:
        Transformer(tensor, config.num_attention_heads, config.layer_norm_eps).write(
            folder, bands, sample, progress.update
        )


def _write_table(path: Path, tensor: TensorReader, shape: tuple[int, int]) -> None:
    """The vectors of the pieces in 16 bits, a few at a time: together they are a gigabyte."""
    with path.open("wb") as stream:
        np.lib.format.write_array_header_1_0(stream, {"descr": "<f2", "fortran_order": False, "shape": shape})
        for start in range(0, shape[0], _ROWS_AT_ONCE):
            stream.write(tensor(WORD_TABLE, slice(start, min(start + _ROWS_AT_ONCE, shape[0]))).astype("<f2").tobytes())


def _config(encoder: str) -> _Config:
    try:
        config = msgspec.json.decode((path := encoder_file(encoder, CONFIG)).read_bytes(), type=_Config)
    except msgspec.DecodeError as error:
        raise LambentError(f"this is not an encoder's configuration: {error}", str(path)) from None
    if config.model_type not in _KINDS or config.hidden_act != "gelu" or config.num_attention_heads < 1:
        raise LambentError(f"the encoder must be of one of these kinds, with GELU: {', '.join(_KINDS)}", encoder)
    return config


def _copy_tokeniser(encoder: str, config: _Config, folder: Path) -> None:
    """XLM-R's own file of pieces loads several times as fast as the general format, in a third of the memory."""
    has_own = Path(encoder, OWN_PIECES).exists() if Path(encoder).is_dir() else encoder.startswith("FacebookAI/")
    name = OWN_PIECES if has_own and config.model_type == "xlm-roberta" else GENERAL_PIECES
    shutil.copyfile(encoder_file(encoder, name), folder / name)


def tensor_reader(encoder: str) -> TensorReader:
    """The function from the end of a tensor's name, and perhaps a slice of its rows, to the tensor."""
    path = encoder_file(encoder, WEIGHTS)

    def tensor(name: str, rows: slice = _ALL) -> NDArray[Any]:
        spellings = name, name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta")
        try:
            with safe_open(path, "np") as file:
                found = [key for key in list(file.keys()) if key.endswith(spellings)]
                if not found:
                    raise LambentError(f"the encoder has no tensor {name}", str(path))
                return np.asarray(file.get_slice(found[0])[rows], np.float32)
        except SafetensorError:
            raise LambentError("the file is cut short or damaged", str(path)) from None

    return tensor
