"""The optimisers of every network."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn


def optimisers_for(model: nn.Module, hidden: Sequence[Tensor], rate: float) -> list[torch.optim.Optimizer]:
    """Muon for the `hidden` matrices, where it is known to need fewer steps, and Adam for the other parameters."""
    rest = [weights for weights in model.parameters() if not any(weights is matrix for matrix in hidden)]
    return [
        torch.optim.Muon(hidden, rate, weight_decay=0.05, momentum=0.9, ns_steps=4, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(rest, rate, betas=(0.9, 0.98), weight_decay=0.0, fused=True),
    ]
