"""Where a pretrained encoder's files come from: a folder, or one revision on the Hugging Face hub.

An encoder on the hub is named `OWNER/NAME@REVISION`. A file that is in the hub's cache is never asked for again.

>>> pinned("FacebookAI/xlm-roberta-large") == DEFAULT_ENCODER
True
"""

import os
from hashlib import sha256
from pathlib import Path

from lambent.logic.errors import LambentError

DEFAULT_ENCODER = "FacebookAI/xlm-roberta-large@c23d21b0620b635a76227c604d44e43a9f0ee389"
CONFIG, WEIGHTS = "config.json", "model.safetensors"


def cache_folder() -> Path:
    """Where lambent keeps what it can make again: `LAMBENT_CACHE`, or else the user's cache folder."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("LAMBENT_CACHE") or user_cache_path("lambent"))


def pinned(encoder: str) -> str:
    """The name with its revision, or a folder's name as it is."""
    if "@" in encoder or Path(encoder).is_dir():
        return encoder
    if DEFAULT_ENCODER.startswith(f"{encoder}@"):
        return DEFAULT_ENCODER
    return f"{encoder}@{encoder_file(encoder, CONFIG).parent.name}"


def cache_name(encoder: str) -> str:
    """A file name that changes when the encoder's weights do."""
    identity = pinned(encoder)
    name = Path(identity.partition("@")[0]).name
    if Path(encoder).is_dir():
        weights = encoder_file(encoder, WEIGHTS).resolve()
        identity = f"{weights} {weights.stat().st_size} {weights.stat().st_mtime_ns}"
    return f"{name}-{sha256(identity.encode()).hexdigest()[:12]}"


def encoder_file(encoder: str, name: str) -> Path:
    """One of an encoder's files. A download shows its progress."""
    if Path(encoder).is_dir():
        if not Path(encoder, name).is_file():
            raise LambentError(f"expected an encoder's folder, with a {name} in it", encoder)
        return Path(encoder, name)
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    repository, _, revision = encoder.partition("@")
    try:
        cached = try_to_load_from_cache(repository, name, revision=revision or None)
        return Path(cached if isinstance(cached, str) else hf_hub_download(repository, name, revision=revision or None))
    except Exception as error:  # the hub's client and the HTTP library under it share no narrower class
        cause = str(error).strip().partition("\n")[0]
        raise LambentError(f"cannot get {name} of the encoder {repository}: {cause}") from None
