"""The processor or graphics card on which PyTorch works."""

import torch

from lambent.logic.errors import LambentError


def fast_precision(device: str) -> torch.dtype:
    """bfloat16 where the hardware has it, which is several times as fast, and float32 elsewhere."""
    fast = torch.cuda.is_bf16_supported() if device != "cpu" else torch.ops.mkldnn._is_mkldnn_bf16_supported()
    return torch.bfloat16 if fast else torch.float32


def check_device(device: str) -> None:
    if device != "cpu" and not torch.cuda.is_available():
        raise LambentError(f"PyTorch finds no device {device}; leave out --device to use the processor")
