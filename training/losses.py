"""How wrong each network is on a batch."""

import torch
from torch import Tensor
from torch.nn import functional

from .network import ObjectNetwork, UNet
from .object_examples import UNKNOWN_KIND
from .street import BACKGROUND

_EACH_EXAMPLE = (1, 2, 3)
_WHOLE_BATCH = (0, 2, 3)  # For skin: an example with none would swamp the gradient.


def skin_loss(network: UNet, image: Tensor, right: Tensor, weight: Tensor) -> Tensor:
    return _mask_loss(network(image), right, weight, _WHOLE_BATCH)


def object_loss(
    network: ObjectNetwork, image: Tensor, right: Tensor, weight: Tensor, kinds: Tensor, taught: Tensor
) -> Tensor:
    logits, named, imitated = network.all_outputs(image)
    logits, right, weight = (
        logits.contiguous(),
        right.contiguous(),
        weight.contiguous(),
    )  # Slices are faster so.
    thing = _mask_loss(logits[:, :1], right[:, :1], weight[:, :1], _EACH_EXAMPLE)
    person = _mask_loss(logits[:, 1:], right[:, 1:], weight[:, 1:], _WHOLE_BATCH)
    naming = functional.cross_entropy(named, kinds[:, 0].long(), ignore_index=UNKNOWN_KIND, reduction="none")
    attention = torch.where(kinds == BACKGROUND, 0.3, 1) * (kinds != UNKNOWN_KIND)
    imitating = attention * (imitated - taught) ** 2
    return thing + 0.5 * person + 0.4 * naming.mean() + 1.5 * imitating.mean()


def _mask_loss(logits: Tensor, right: Tensor, weight: Tensor, overlap_axes: tuple[int, ...]) -> Tensor:
    """Cross-entropy, and a soft overlap so that a small thing counts as much as a large one."""
    entropy = functional.binary_cross_entropy_with_logits(logits, right, weight)
    found = logits.sigmoid()
    both = (weight * found * right).sum(overlap_axes)
    either = (weight * (found + right)).sum(overlap_axes) - both
    return 2 * entropy + (1 - (both + 100) / (either + 100)).mean()
