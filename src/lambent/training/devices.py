"""The processor or graphics card on which PyTorch works."""

import ctypes
import platform

import torch

from lambent.logic.errors import LambentError

_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3  # glibc's numbers for two settings of its allocator


def fast_precision(device: str) -> torch.dtype:
    """bfloat16 where the hardware has it, which is several times as fast, and float32 elsewhere."""
    if device != "cpu":
        fast = torch.cuda.is_bf16_supported()
    else:  # PyTorch has no oneDNN on Apple Silicon, and then lacks the operator too
        fast = torch.backends.mkldnn.is_available() and torch.ops.mkldnn._is_mkldnn_bf16_supported()  # type: ignore[no-untyped-call]
    return torch.bfloat16 if fast else torch.float32


def keep_freed_memory() -> None:
    """glibc hands each large tensor's memory back at once, and taking it again would be a third of a step's time."""
    if platform.libc_ver()[0] == "glibc":
        for setting in _TRIM_THRESHOLD, _MMAP_THRESHOLD:
            ctypes.CDLL(None).mallopt(setting, 1 << 28)


def check_device(device: str) -> None:
    if device != "cpu" and not torch.cuda.is_available():
        raise LambentError(f"PyTorch finds no device {device}; leave out --device to use the processor")
